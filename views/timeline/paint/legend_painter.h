#pragma once

#include "views/timeline/paint/style.h"

namespace rankline {

struct LegendEntry {
    enum class Swatch { Box, Hatched, Line, Outline };

    QString text;
    QColor color;
    QList<Role> roles; ///< of the slices that call for it; none if something else does
    Swatch swatch = Swatch::Box;
};

constexpr int legendLineHeight = 20;

/// The colours with a meaning. Waiting and blame are among them only where the story has any.
QList<LegendEntry> meaningsOfColors(const Theme& theme, const Story* story);

/// From the top left of `box`, in as many lines as it takes. Returns their height. Without a painter it only measures.
int paintLegendEntries(QPainter* painter, const QList<LegendEntry>& entries, const QRect& box, TimelineStyle& style);

} // namespace rankline
