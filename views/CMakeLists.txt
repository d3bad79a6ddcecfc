rankline_library(rankline_views HEADERS <QtWidgets>)
target_link_libraries(rankline_views
    PUBLIC rankline_model rankline_resources Qt6::Widgets
    PRIVATE Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)
target_compile_definitions(rankline_views PRIVATE QCUSTOMPLOT_USE_LIBRARY)
