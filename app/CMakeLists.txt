rankline_library(rankline_app HEADERS <QtWidgets> EXCEPT main.cpp)
target_link_libraries(rankline_app PUBLIC rankline_views)
target_compile_definitions(rankline_app PRIVATE RANKLINE_VERSION="${PROJECT_VERSION}")

add_executable(rankline main.cpp)
target_link_libraries(rankline PRIVATE rankline_app)
set_target_properties(rankline PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
