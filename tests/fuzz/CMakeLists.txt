if(RANKLINE_FUZZ)
    add_executable(trace_fuzzer trace_fuzzer.cpp)
    target_link_libraries(trace_fuzzer PRIVATE rankline_model)
    target_link_options(trace_fuzzer PRIVATE -fsanitize=fuzzer)
else()
    # Still compiled, so that it is linted and cannot rot.
    add_library(trace_fuzzer OBJECT trace_fuzzer.cpp)
    target_link_libraries(trace_fuzzer PRIVATE rankline_model)
endif()
