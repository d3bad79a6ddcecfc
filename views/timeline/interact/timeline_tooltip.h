#pragma once

#include "views/timeline/interact/timeline_canvas.h"

namespace rankline {

/// Rich text about what lies under `point`, or nothing. It reads no blocks.
QString timelineTooltip(TimelineView& view, TimelineCanvas& canvas, QPoint point);

} // namespace rankline
