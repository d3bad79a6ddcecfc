rankline_library(rankline_app HEADERS <QtWidgets> EXCEPT main.cpp)
# It includes windows.h, whose macros must not reach other files.
set_source_files_properties(commands/console.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(rankline_app PUBLIC rankline_views)
target_compile_definitions(rankline_app PRIVATE RANKLINE_VERSION="${PROJECT_VERSION}")

add_executable(rankline main.cpp)
target_link_libraries(rankline PRIVATE rankline_app)
set_target_properties(rankline PROPERTIES MACOSX_BUNDLE ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Windows gives a program either a console or none. Its shells prefer rankline.com, and Explorer starts rankline.exe.
if(WIN32)
    enable_language(RC)
    add_executable(rankline_console main.cpp)
    target_link_libraries(rankline_console PRIVATE rankline_app)
    set_target_properties(rankline_console PROPERTIES OUTPUT_NAME rankline SUFFIX .com PDB_NAME rankline_console
        ARCHIVE_OUTPUT_NAME rankline_console RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    set_target_properties(rankline PROPERTIES WIN32_EXECUTABLE ON)
    configure_file(../packaging/windows/rankline.rc.in rankline.rc)
    foreach(program rankline rankline_console)
        target_sources(${program} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/rankline.rc)
    endforeach()
endif()
