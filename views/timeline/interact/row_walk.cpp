#include "views/timeline/interact/row_walk.h"

namespace rankline {
namespace {

/// The slice of a strip that starts first of those that touch `recorded`.
std::optional<SliceId> firstSliceIn(const Track& track, int strip, TimeRange recorded)
{
    const Block<Label> labels = track.file().labels();
    std::optional<SliceId> found;
    Time earliest = timeLimit;
    for (const RowRef row : track.rowsOf(strip)) {
        track.file().scan(track.file().row(row.lane, row.depth), recorded, Fetch::Load,
                          [&](SliceId id, const Slice& slice) {
                              if (!track.shows(labels->at(slice.label).role))
                                  return true;
                              if (slice.start < earliest) {
                                  earliest = slice.start;
                                  found = id;
                              }
                              return false;
                          });
    }
    return found;
}

} // namespace

void selectInNextRow(TimelineView& view, int direction)
{
    Document& document = view.document();
    const Pane pane = view.lanes();
    const Place from = view.selectedPlace();
    const Track* first = from.track ? from.track : pane.layout->trackAt(pane.scroll);
    if (!first)
        return;
    const TimeRange shown = view.scale().range;
    const TimeRange selected = document.selection().range().clippedTo(shown);
    const Time time = (selected.isValid() ? selected : shown).middle();
    direction = from.track ? direction : 1;
    const std::vector<Track>& tracks = pane.layout->tracks();
    try {
        for (auto index = first - tracks.data(); index >= 0 && index < std::ssize(tracks); index += direction) {
            const Track& track = tracks[std::size_t(index)];
            if (track.content == Track::Content::Counter || track.content == Track::Content::Nothing)
                continue;
            const ClockMapping clock = document.edits().clock(track.rank->number);
            int strip = direction > 0 ? 0 : track.stripCount() - 1;
            if (&track == from.track)
                strip = from.strip.value_or(track.stripCount()) + direction;
            for (; strip >= 0 && strip < track.stripCount(); strip += direction) {
                auto id = firstSliceIn(track, strip, clock.toRecorded(TimeRange{time, shown.end}));
                id = id ? id : firstSliceIn(track, strip, clock.toRecorded(shown));
                if (!id)
                    continue;
                document.selection().select({track.rank->number, *id});
                const int top = track.stripTop(strip);
                view.scrollTo(std::clamp(pane.scroll,
                                         top + 2 * track.rowHeight - std::max(pane.height, 5 * track.rowHeight),
                                         top - 2 * track.rowHeight));
                return;
            }
        }
    } catch (const Error& error) {
        document.messages().warn(error.message());
    }
}

void toggleSelectedProcess(TimelineView& view)
{
    const Pane pane = view.lanes();
    const Track* track = view.selectedPlace().track;
    if (!track)
        return;
    const bool isRank = track->heading == Track::Heading::Rank;
    Folds folds = view.folds();
    folds[isRank ? track->key : track->processKey] = !isRank && track->processFold == Fold::Unfolded;
    view.setFolds(folds, track);
}

} // namespace rankline
