# Everything in these folders is compiled into the program, under ":/<folder>/<file>".
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} icons/* sample/* colors/*)
add_library(rankline_resources STATIC)
target_link_libraries(rankline_resources PUBLIC Qt6::Core)
qt_add_resources(rankline_resources files PREFIX / OPTIONS --no-compress FILES ${files})
