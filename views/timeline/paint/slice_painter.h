#pragma once

#include "views/timeline/layout/draw_list.h"
#include "views/timeline/paint/style.h"

namespace rankline {

/// The slices, instants and counters of a draw list, with their names.
void paintDrawList(QPainter& painter, const DrawList& list, TimelineStyle& style);

/// "1.25 GiB" for bytes, else the number with the lane's unit.
QString formatCounter(double value, const QString& unit);

} // namespace rankline
