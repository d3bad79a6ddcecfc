# The programs that `run` drives.
foreach(name frames explore make_cluster make_job)
    add_executable(bench_${name} ${name}.cpp)
    set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD OFF)
endforeach()
target_link_libraries(bench_frames PRIVATE rankline_app)
target_link_libraries(bench_explore PRIVATE rankline_model)
target_link_libraries(bench_make_cluster PRIVATE rankline_test_support)
