#include "views/timeline/interact/timeline_revealer.h"

#include "views/session/slice_depth.h"
#include "views/timeline/paint/path_overlay.h"

namespace rankline {
namespace {

/// A lane opens down to the target and to the pieces that are long enough to be read, but leaves room for the others.
NeededLanes lanesNeededBy(const TracedPath& traced, const Capture& capture)
{
    constexpr int mostRows = 8;
    const Time readable = traced.path.range.length() / 20;
    NeededLanes lanes;
    const auto need = [&](int rank, int lane, int depth) {
        int& rows = lanes[rank][lane];
        rows = std::max(rows, std::min(depth + 1, mostRows));
    };
    for (const PathSegment& segment : traced.path.segments) {
        const Lane& lane = capture.at(segment.slice.rank).file->lane(segment.lane);
        need(segment.slice.rank, segment.lane,
             segment.range.length() < readable ? 0 : depthInLane(lane, segment.slice.id));
    }
    if (const std::optional<SelectedSlice>& target = traced.target)
        need(target->ref.rank, target->placed.lane, target->placed.depth);
    return lanes;
}

} // namespace

TimelineRevealer::TimelineRevealer(TimelineView& view)
    : m_view(view), m_profile(view.document().profile()), m_edits(view.document().edits()),
      m_selection(view.document().selection()), m_navigation(view.document().navigation()),
      m_tracer(view.document().pathTracer())
{
    connect(&m_navigation, &Navigation::selectionRevealed, this, &TimelineRevealer::revealSelection);
    connect(&m_navigation, &Navigation::rangeRevealed, this, &TimelineRevealer::revealRange);
    connect(&m_navigation, &Navigation::comparisonRevealed, this, &TimelineRevealer::compare);
    connect(&m_tracer, &PathTracer::pathChanged, this, &TimelineRevealer::revealPath);
    connect(&m_tracer, &PathTracer::visited, this, &TimelineRevealer::revealPathPart);
}

void TimelineRevealer::unhide(const Lane& lane)
{
    m_edits.edit(tr("Show Lane"), [&](UserState& state) {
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

void TimelineRevealer::unfoldSelection(int rank, const Lane& lane)
{
    // No more than it takes, since every fold that opens pushes the other ranks away.
    const QString group = isFiller(lane) ? QString(fillerKey) : processKey(lane);
    for (const QString& key : {rankKey(rank), group, processKey(lane), laneKey(lane), QString()}) {
        const Place place = m_view.selectedPlace();
        if (place.strip && place.track->heading == Track::Heading::None)
            return;
        Folds opened = m_view.folds();
        // Packed streams go by the key of the first.
        opened[key.isEmpty() && place.track ? place.track->key : key] = false;
        m_view.setFolds(opened);
    }
}

void TimelineRevealer::scrollToSelection()
{
    const Place place = m_view.selectedPlace();
    if (place.track)
        scrollToStrip(*place.track, place.strip.value_or(0));
}

void TimelineRevealer::scrollToStrip(const Track& track, int strip)
{
    const Pane pane = m_view.lanes();
    const int y = track.stripTop(strip);
    const int headingRoom = pane.scroll > 0 ? 24 : 0;
    if (y < pane.scroll + headingRoom || y + track.rowHeight > pane.scroll + pane.height)
        m_view.scrollTo(y - pane.height / 2);
}

void TimelineRevealer::revealSelection()
{
    const std::optional<SelectedSlice> slice = m_selection.slice();
    if (!slice)
        return;
    m_view.admitRank(slice->ref.rank);
    const Lane& lane = m_profile.capture()->at(slice->ref.rank).file->lane(slice->placed.lane);
    unhide(lane);
    unfoldSelection(slice->ref.rank, lane);
    scrollToSelection();
    bringIntoView(m_selection.range(), 6);
}

void TimelineRevealer::revealLane(int rank, int lane)
{
    emit m_navigation.timelineNeeded();
    m_navigation.revealRank(rank);
    const RankFile& file = *m_profile.capture()->at(rank).file;
    const Lane& shown = file.lane(lane);
    unhide(shown);
    const auto track = [&] { return m_view.lanes().layout->trackOfLane(rank, lane, Role::Other); };
    for (const QString& key : {rankKey(rank), processKey(shown), laneKey(shown), QString()}) {
        Folds opened = m_view.folds();
        // Packed streams and gathered counters go by the key of their track.
        opened[key.isEmpty() && track() ? track()->key : key] = false;
        m_view.setFolds(opened);
    }
    if (const Track* own = track())
        scrollToStrip(*own, 0);
    if (shown.kind == LaneKind::Counter || shown.rows.empty())
        return;
    const ClockMapping clock = m_edits.clock(rank);
    const TimeRange seen = m_view.scale().range;
    try {
        if (const auto longest = file.longestSlice(lane, 0, {clock.toRecorded(seen.start), clock.toRecorded(seen.end)}))
            m_selection.select({rank, longest->id});
    } catch (const Error& error) {
        m_view.document().messages().warn(error.message());
    }
}

void TimelineRevealer::bringIntoView(TimeRange range, double leastPixels)
{
    const TimeScale time = m_view.scale();
    const bool isTiny = range.length() > 0 && double(range.length()) < leastPixels * time.timePerPixel();
    if (isTiny)
        m_view.setRange(range.widened(range.length() * 6));
    else if (range.length() > time.range.length())
        m_view.zoomTo(range);
    else if (range.clippedTo(time.range) != range)
        m_view.setRange({range.middle() - time.range.length() / 2, range.middle() + (time.range.length() + 1) / 2});
}

void TimelineRevealer::revealRange(TimeRange range, std::optional<int> rank)
{
    if (rank)
        m_view.admitRank(*rank);
    m_view.zoomTo(range);
    const Pane pane = m_view.lanes();
    if (const Track* track = rank ? pane.layout->firstTrackOf(*rank) : nullptr) {
        const int heading = pane.layout->headingOf(*track)->top;
        m_view.scrollTo(heading + std::max(0, track->top - heading - pane.height / 2));
    }
}

void TimelineRevealer::revealPath()
{
    const std::shared_ptr<const TracedPath>& traced = m_tracer.traced();
    if (!traced) {
        m_view.endFocus();
        return;
    }
    TimeRange range = m_tracer.drawnRange(traced->path.segments);
    const std::optional<SelectedSlice>& target = traced->target;
    if (target) {
        const TimeRange own = m_edits.clock(target->ref.rank).toAligned(target->placed.slice.range());
        range.include({own.start, std::min(own.end, own.start + range.length())});
    }
    m_view.beginFocus(lanesNeededBy(*traced, *m_profile.capture()));
    // Whoever has zoomed into a part of the step wants to see the path there.
    const TimeRange shown = m_view.scale().range;
    if (target || shown.clippedTo(range) != shown)
        m_view.zoomTo(range);
    const Pane pane = m_view.lanes();
    if (const Track* track = trackOfSegment(*pane.layout, longestSegment(traced->path.segments)))
        scrollToStrip(*track, track->stripCount() - 1);
}

void TimelineRevealer::revealPathPart()
{
    const PathSegment& longest = longestSegment(m_tracer.current());
    m_view.admitRank(longest.slice.rank);
    const Pane pane = m_view.lanes();
    if (const Track* track = trackOfSegment(*pane.layout, longest))
        scrollToStrip(*track, track->stripCount() - 1);
    bringIntoView(m_tracer.drawnRange(m_tracer.current()), narrowestPathPart / 2);
}

void TimelineRevealer::compare(int typicalRank, TimeRange range)
{
    const std::optional<SelectedSlice> slice = m_selection.slice();
    if (!slice)
        return;
    const Lane& lane = m_profile.capture()->at(slice->ref.rank).file->lane(slice->placed.lane);
    unhide(lane);
    const QList<int> ranks{slice->ref.rank, typicalRank};
    m_view.beginComparison(ranks);
    if (!m_view.selectedPlace().strip)
        m_view.beginComparison(ranks, LaneExcerpt{laneKey(lane), slice->placed.depth});
    m_view.scrollTo(0);
    scrollToSelection();
    const TimeRange selected = m_selection.range();
    m_view.zoomTo(range.isValid() ? range : selected.widened(selected.length() / 2));
}

} // namespace rankline
