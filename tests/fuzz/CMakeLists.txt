if(RANKLINE_FUZZ)
    # Only the reader is built, which keeps the instrumented program small and quick.
    set(model ${PROJECT_SOURCE_DIR}/model)
    set(reader batch_parser chrome_event chrome_reader event_batch json_mender roles trace_framer)
    list(TRANSFORM reader REPLACE ".+" "${model}/import/\\0.cpp")
    file(GLOB base ${model}/base/*.cpp)
    add_executable(trace_fuzzer trace_fuzzer.cpp ${reader} ${base} ${model}/sources/byte_stream.cpp ${model}/store/codec.cpp)
    target_link_libraries(trace_fuzzer PRIVATE Qt6::Core SQLite::SQLite3 simdjson::simdjson PkgConfig::zstd PkgConfig::isal)
    target_link_options(trace_fuzzer PRIVATE -fsanitize=fuzzer)
else()
    # Still compiled, so that it is linted and cannot rot.
    add_library(trace_fuzzer OBJECT trace_fuzzer.cpp)
    target_link_libraries(trace_fuzzer PRIVATE rankline_model)
endif()
