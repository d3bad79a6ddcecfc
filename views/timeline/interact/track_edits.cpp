#include "views/timeline/interact/track_edits.h"

namespace rankline {
namespace {

bool areLanesOfOneProcess(const Track& a, const Track& b)
{
    return a.processKey == b.processKey && a.processFold != Fold::Folded;
}

/// Top to bottom, whatever the arrangement.
std::vector<const Track*> tracksOfRank(const Layout& layout, const Rank* rank)
{
    std::vector<const Track*> tracks;
    for (const Track& track : layout.tracks()) {
        if (track.rank == rank && track.heading != Track::Heading::Rank)
            tracks.push_back(&track);
    }
    return tracks;
}

} // namespace

SelectedArea areaOf(const Run& run, std::span<const Track> tracks, TimeRange range)
{
    SelectedArea area{range};
    for (const Track& track : tracks) {
        if (track.content == Track::Content::Nothing)
            continue;
        for (const int lane : track.lanes)
            area.rolesByRankAndLane.try_emplace({track.rank->number, lane}, RoleSet{0}).first->second.bits |=
                track.shownRoles().bits;
    }
    for (const auto& [lane, roles] : area.rolesByRankAndLane)
        area.lanes.push_back(run.laneRef(lane.first, lane.second));
    return area;
}

std::vector<RunLaneRef> everyLane(const TimelineView& view)
{
    Document& document = view.document();
    std::vector<RunLaneRef> lanes =
        areaOf(*document.profile().run(),
               Layout::ofShownRanks(document.profile().capture(), document.edits().state(), {})->tracks(), {})
            .lanes;
    if (const QList<int> compared = view.comparedRanks(); !compared.isEmpty())
        std::erase_if(lanes, [&](RunLaneRef lane) { return !compared.contains(lane.rank); });
    return lanes;
}

std::optional<FoldKey> foldKeyAt(const Hit& hit)
{
    if (!hit.track || (!hit.isInGutter() && hit.track->content != Track::Content::Nothing))
        return std::nullopt;
    const Track& track = *hit.track;
    if (track.heading == Track::Heading::None && hit.pane.layout->labels() == Layout::Labels::RankAndOffset)
        return std::nullopt;
    if (track.fold != Fold::None && (hit.zone != Hit::Zone::FirstColumn || track.processFold == Fold::None))
        return FoldKey{track.key, track.fold == Fold::Folded};
    if (track.processFold == Fold::Folded ||
        (track.processFold == Fold::Unfolded && hit.zone == Hit::Zone::FirstColumn))
        return FoldKey{track.processKey, track.processFold == Fold::Folded};
    return std::nullopt;
}

void toggleFold(TimelineView& view, const Hit& hit, const FoldKey& fold)
{
    Folds folds = view.folds();
    folds[fold.key] = !fold.isFolded;
    view.setFolds(folds, hit.pane.layout == view.lanes().layout ? hit.track : nullptr);
}

void setRowHeight(Edits& edits, const QString& key, int height)
{
    edits.edit(Text::tr("Resize Lane"), [&](UserState& state) { state.tracks[key].rowHeight = height; });
}

void moveTrack(Edits& edits, const Layout& layout, const Track& track, const Track& target)
{
    const bool movesLane = areLanesOfOneProcess(track, target);
    const QString Track::*key = movesLane ? &Track::key : &Track::processKey;
    QStringList order;
    for (const Track* sibling : tracksOfRank(layout, track.rank)) {
        if (!movesLane || sibling->processKey == track.processKey)
            order << sibling->*key;
    }
    order.removeDuplicates();
    const qsizetype from = order.indexOf(track.*key);
    const qsizetype to = order.indexOf(target.*key);
    if (from < 0 || to < 0 || from == to)
        return;
    order.move(from, to);
    edits.edit(Text::tr("Move Lane"), [&](UserState& state) {
        for (int i = 0; i < order.size(); ++i)
            state.tracks[order[i]].position = i + 1;
    });
}

const Track* neighbourOf(const Layout& layout, const Track& track, int direction)
{
    std::vector<const Track*> tracks = tracksOfRank(layout, track.rank);
    if (direction < 0)
        std::reverse(tracks.begin(), tracks.end());
    const auto own = std::ranges::find(tracks, track.key, &Track::key);
    const auto next = std::find_if(own, tracks.end(), [&](const Track* other) {
        return other->processKey != track.processKey ||
               (areLanesOfOneProcess(track, *other) && other->key != track.key);
    });
    return next == tracks.end() ? nullptr : *next;
}

void hideTrack(Edits& edits, const Track& track)
{
    edits.edit(Text::tr("Hide Lane"), [&](UserState& state) {
        if (track.processFold == Fold::Folded) {
            state.tracks[track.processKey].hidden = true;
            return;
        }
        for (const int lane : track.lanes)
            state.tracks[laneKey(track.file().lane(lane))].hidden = true;
    });
}

bool hidesLanes(const UserState& state)
{
    return !state.laneFilter.isEmpty() || std::ranges::any_of(state.tracks, &TrackSetting::hidden);
}

void showAllLanes(Edits& edits)
{
    edits.edit(Text::tr("Show All Lanes"), [](UserState& state) {
        state.laneFilter.clear();
        for (TrackSetting& track : state.tracks)
            track.hidden = false;
    });
}

const Lane* stackLaneOf(const Track& track)
{
    if (track.lanes.size() != 1)
        return nullptr;
    const Lane& own = track.file().lane(track.lanes.front());
    const std::vector<Lane>& lanes = track.file().summary().lanes;
    const auto found = std::ranges::find_if(lanes, [&](const Lane& lane) {
        return lane.kind == LaneKind::Python && lane.pid == own.pid && lane.tid == own.tid;
    });
    return found == lanes.end() ? nullptr : &*found;
}

} // namespace rankline
