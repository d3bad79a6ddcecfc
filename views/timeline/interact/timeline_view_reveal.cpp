// The part of TimelineView that answers the document's requests to bring something into view.

#include "views/timeline/interact/timeline_view.h"

namespace rankline {

Place TimelineView::selectedPlace() const
{
    const std::optional<SelectedSlice>& slice = m_document.selection().slice;
    return slice ? m_lanes->place(slice->ref.rank, {slice->placed.lane, slice->placed.depth}, slice->label.role)
                 : Place();
}

void TimelineView::unhide(const Lane& lane)
{
    m_document.edit(tr("Show Lane"), [&](UserState& state) {
        for (const QString& key : {laneKey(lane), processKey(lane)}) {
            if (state.tracks.value(key).hidden)
                state.tracks[key].hidden = false;
        }
        if (lane.kind == LaneKind::Python && state.hideStacks != state.tracks.value(laneKey(lane)).togglesStacks)
            state.tracks[laneKey(lane)].togglesStacks = state.hideStacks;
        if (!laneMatches(lane, QRegularExpression(state.laneFilter)))
            state.laneFilter.clear();
    });
}

void TimelineView::unfoldSelection(int rank, const Lane& lane)
{
    // No more than it takes, since every fold that opens pushes the other ranks away.
    for (const QString& key : {rankKey(rank), processKey(lane), laneKey(lane), QString()}) {
        const Place place = selectedPlace();
        if (place.strip && place.track->heading == Track::Heading::None)
            return;
        Folds opened = folds();
        // Packed streams go by the key of the first.
        opened[key.isEmpty() && place.track ? place.track->key : key] = false;
        setFolds(opened);
    }
}

void TimelineView::scrollToSelection()
{
    const Place place = selectedPlace();
    if (!place.track)
        return;
    const Pane pane = lanes();
    const int y = place.track->stripTop(place.strip.value_or(0));
    const int headingRoom = pane.scroll > 0 ? 24 : 0;
    if (y < pane.scroll + headingRoom || y + place.track->rowHeight > pane.scroll + pane.height)
        scrollTo(y - pane.height / 2);
}

void TimelineView::revealSelection()
{
    const std::optional<SelectedSlice> slice = m_document.selection().slice;
    if (!slice)
        return;
    if (!comparedRanks().contains(slice->ref.rank))
        endComparison();
    const Lane& lane = m_document.capture()->at(slice->ref.rank).file->lane(slice->placed.lane);
    unhide(lane);
    unfoldSelection(slice->ref.rank, lane);
    scrollToSelection();

    const TimeRange range = m_document.selectedRange();
    const TimeScale time = scale();
    const bool isTiny = range.length() > 0 && double(range.length()) < 6 * time.timePerPixel();
    if (isTiny)
        setRange(range.widened(range.length() * 6));
    else if (range.length() > time.range.length())
        zoomTo(range);
    else if (range.clippedTo(time.range) != range)
        setRange({range.middle() - time.range.length() / 2, range.middle() + (time.range.length() + 1) / 2});
}

void TimelineView::revealRange(TimeRange range, std::optional<int> rank)
{
    if (rank && !comparedRanks().contains(*rank))
        endComparison();
    zoomTo(range);
    if (const Track* track = rank ? m_lanes->firstTrackOf(*rank) : nullptr)
        scrollTo(m_lanes->headingOf(*track)->top +
                 std::max(0, track->top - m_lanes->headingOf(*track)->top - lanes().height / 2));
}

void TimelineView::compare(int typicalRank, TimeRange range)
{
    const std::optional<SelectedSlice> slice = m_document.selection().slice;
    if (!slice)
        return;
    const Lane& lane = m_document.capture()->at(slice->ref.rank).file->lane(slice->placed.lane);
    unhide(lane);
    m_comparison = {.ranks = {slice->ref.rank, typicalRank}};
    layOut();
    if (!selectedPlace().strip) {
        m_comparison->excerpt = {laneKey(lane), slice->placed.depth};
        layOut();
    }
    scrollTo(0);
    scrollToSelection();
    const TimeRange selected = m_document.selectedRange();
    zoomTo(range.isValid() ? range : selected.widened(selected.length() / 2));
}

void TimelineView::endComparison()
{
    if (std::exchange(m_comparison, std::nullopt))
        layOutAround(nullptr);
}

} // namespace rankline
