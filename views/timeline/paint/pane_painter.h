#pragma once

#include "views/timeline/paint/name_painter.h"

namespace rankline {

/// The two columns of labels that end where the time scale begins.
struct Gutter {
    int left = 0;
    int split = 0;
};

struct PaneContext {
    Gutter gutter;
    const Alignment& alignment;
    std::vector<Time> gridTimes;
    bool keepsHeadingInSight = false;
    std::span<const PathSegment> path;               ///< the rest is dimmed, unless this is empty
    std::vector<ShortenedName>* shortened = nullptr; ///< collects them
};

/// Paints a pane whole, for the screen or a figure: grid, slices, path, headings and the labels in the gutter.
void paintPane(QPainter& painter, const DrawList& list, const PaneContext& context, TimelineStyle& style);

/// The heading that stays at the top of the pane while its tracks scroll by, or null.
const Track* stickyHeading(const Pane& pane);
/// The widths that the two columns need for all labels.
std::pair<int, int> gutterWidths(const Layout& layout, const Alignment& alignment, TimelineStyle& style);
QString rankTitle(int rank, const MixedRanks* mixed = nullptr);
/// With the drift, if any. Empty for a rank that keeps its recorded clock.
QString offsetText(const Alignment& alignment, int rank);

} // namespace rankline
