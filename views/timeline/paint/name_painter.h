#pragma once

#include "views/timeline/paint/path_overlay.h"
#include "views/timeline/paint/strip_ink.h"

namespace rankline {

/// A slice that does not show its whole name.
struct ShortenedName {
    QRectF rect;
    QString name;
};

/// The captions of the slices that are wide enough, in a colour that reads on what lies under them. `path` is the one
/// whose veil has been painted, if any. `shortened` may be null.
void paintNames(QPainter& painter, std::span<StripInk> strips, const PathDrawing* path, TimelineStyle& style,
                std::vector<ShortenedName>* shortened);

} // namespace rankline
