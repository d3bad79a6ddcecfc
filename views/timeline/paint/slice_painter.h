#pragma once

#include "views/timeline/paint/strip_ink.h"

namespace rankline {

/// The slices, instants and counters of these strips, without the slices' names.
void paintSlices(QPainter& painter, std::span<StripInk> strips, const DrawRequest& request, TimelineStyle& style);

} // namespace rankline
