if(isal_FOUND)
    set(gzip_library PkgConfig::isal)
    set(unused_gzip base/gzip_zlib.cpp)
else()
    set(gzip_library ZLIB::ZLIB)
    set(unused_gzip base/gzip_isal.cpp)
endif()
rankline_library(rankline_model HEADERS <QtCore> <functional> <unordered_map> EXCEPT ${unused_gzip})
# It includes windows.h, whose macros must not reach other files.
set_source_files_properties(base/process_end.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# No GUI module, so the build keeps widgets out of the model.
target_link_libraries(rankline_model
    PUBLIC Qt6::Core Qt6::Concurrent
    PRIVATE ${CSV_LIBRARY} Eigen3::Eigen SQLite::SQLite3 simdjson::simdjson PkgConfig::zstd ${gzip_library}
        PkgConfig::archive)
target_include_directories(rankline_model SYSTEM PUBLIC ${PROTOZERO_INCLUDE_DIR})

file(GLOB_RECURSE analysis_sources CONFIGURE_DEPENDS *.cpp *.h ../resources/translations/*.ts)
list(JOIN analysis_sources "\n" listed)
file(GENERATE OUTPUT analysis_sources.txt CONTENT "${listed}\n")
add_custom_command(OUTPUT analysis_version.cpp
    COMMAND ${CMAKE_COMMAND} -DSOURCE_LIST=analysis_sources.txt -DOUTPUT=analysis_version.cpp
        -P ${CMAKE_CURRENT_SOURCE_DIR}/run/analysis_version.cmake
    DEPENDS ${analysis_sources} run/analysis_version.cmake)
set(version_source ${CMAKE_CURRENT_BINARY_DIR}/analysis_version.cpp)
target_sources(rankline_model PRIVATE ${version_source})
set_source_files_properties(${version_source} PROPERTIES
    SKIP_AUTOGEN ON SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
