#pragma once

#include "views/session/document.h"
#include "views/timeline/interact/timeline_view.h"

namespace rankline {

/// Answers the requests to bring something into view: it unhides, unfolds, scrolls and zooms the timeline.
class TimelineRevealer : public QObject {
    Q_OBJECT

public:
    explicit TimelineRevealer(TimelineView& view);

    /// Shows the timeline with the lane unfolded, and selects its longest slice in view, from which the keys go on.
    void revealLane(int rank, int lane);

private:
    void revealSelection();
    void revealRange(TimeRange range, std::optional<int> rank);
    void compare(int typicalRank, TimeRange range);
    void unhide(const Lane& lane);
    void unfoldSelection(int rank, const Lane& lane);
    void scrollToSelection();
    void scrollToStrip(const Track& track, int strip);
    /// Zooms only if the range is too long, or narrower than `leastPixels`.
    void bringIntoView(TimeRange range, double leastPixels);
    void revealPath();
    void revealPathPart();

    TimelineView& m_view;
    const OpenProfile& m_profile;
    Edits& m_edits;
    Selection& m_selection;
    Navigation& m_navigation;
    const PathTracer& m_tracer;
};

} // namespace rankline
