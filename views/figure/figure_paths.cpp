#include "views/figure/figure_paths.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <QSet>

#include <set>

namespace rankline {
namespace {

/// Enough for the step, the user's range and the operator. Deeper rows would push the ranks apart.
constexpr int rowsUnfoldedForPath = 3;

bool isTrackWithSlices(const Track& track)
{
    return track.heading == Track::Heading::None && track.content != Track::Content::Nothing;
}

bool passesThrough(TimeRange part, TimeRange range)
{
    return part.start < range.end && part.end > range.start;
}

/// The indices of the steps whose paths can lie in the range. A path begins where the step before it ended.
std::set<int> stepsReaching(const JobGraph& job, const Alignment& alignment, TimeRange range)
{
    std::set<int> indices;
    for (const auto& [rank, steps] : job.steps().byRank) {
        const TimeRange onClocks = job.clocks().clock(rank).toAligned(alignment.clock(rank).toRecorded(range));
        Time previousEnd = timeLimit;
        for (const RankStep& step : steps) {
            if (passesThrough({std::min(previousEnd, step.extent.start), step.extent.end}, onClocks))
                indices.insert(step.index);
            previousEnd = step.extent.end;
        }
    }
    return indices;
}

void unhideForPath(const Lane& lane, UserState& state, QStringList& morePatterns)
{
    for (const QString& key : {laneKey(lane), processKey(lane)}) {
        if (state.tracks.contains(key))
            state.tracks[key].hidden = false;
    }
    if (lane.kind == LaneKind::Python)
        state.tracks[laneKey(lane)].togglesStacks = state.hideStacks;
    if (!laneMatches(lane, QRegularExpression(state.laneFilter)))
        morePatterns << QRegularExpression::anchoredPattern(QRegularExpression::escape(lane.path()));
}

/// Of a process that is unfolded only for the path, these lanes stay: those on it, and those that its summary showed.
QSet<QString> laneKeysToKeep(const Layout& folded, const std::set<std::pair<int, int>>& onPath, const Capture& capture)
{
    QSet<QString> keys;
    for (const auto& [rank, id] : onPath)
        keys << laneKey(capture.at(rank).file->lane(id));
    for (const Track& track : folded.tracks()) {
        if (!isTrackWithSlices(track))
            continue;
        for (const int id : track.lanes)
            keys << laneKey(track.file().lane(id));
    }
    return keys;
}

std::shared_ptr<const Layout> layoutWithExcerpts(const std::shared_ptr<const Capture>& capture, UserState state,
                                                 const LayoutOptions& options, const QSet<QString>& processes,
                                                 const QSet<QString>& keptLanes)
{
    for (const Rank& rank : capture->ranks) {
        for (const Lane& lane : rank.summary().lanes) {
            if (processes.contains(processKey(lane)) && !keptLanes.contains(laneKey(lane)))
                state.tracks[laneKey(lane)].hidden = true;
        }
    }
    const std::shared_ptr<const Layout> layout = Layout::ofShownRanks(capture, state, options);
    std::vector<Track> tracks = layout->tracks();
    for (Track& track : tracks) {
        if (processes.contains(track.processKey) && track.content == Track::Content::Rows && track.rowCount > 0) {
            track.rowCount = std::min(track.rowCount, rowsUnfoldedForPath);
            track.hasInstants = false;
        }
    }
    return std::make_shared<Layout>(capture, std::move(tracks), layout->labels());
}

} // namespace

std::vector<CriticalPath> pathsIn(const JobGraph& job, const Alignment& alignment, TimeRange range,
                                  const CancelToken& cancel)
{
    const std::set<int> steps = stepsReaching(job, alignment, range);
    if (std::ssize(steps) > mostStepsWithPaths) {
        throw Error(fill(Text::tr("The figure holds %1 steps, and a critical path is drawn for at most %2. Choose a "
                                  "step or a shorter time."),
                         steps.size(), mostStepsWithPaths));
    }
    std::vector<CriticalPath> paths;
    for (const int step : steps) {
        CriticalPath path = criticalPath(job, step, cancel);
        std::erase_if(path.segments, [&](const PathSegment& segment) {
            return !passesThrough(alignment.clock(segment.slice.rank).toAligned(segment.recorded), range);
        });
        if (!path.segments.empty())
            paths.push_back(std::move(path));
    }
    if (paths.empty())
        throw Error(Text::tr("No step's work lies in the time of the figure, so it has no critical path."));
    return paths;
}

std::shared_ptr<const Layout> layoutShowingPaths(const std::shared_ptr<const Capture>& capture, UserState state,
                                                 LayoutOptions options, std::span<const CriticalPath> paths)
{
    std::set<std::pair<int, int>> lanes;
    for (const CriticalPath& path : paths) {
        for (const PathSegment& segment : path.segments) {
            if (state.showsRank(segment.slice.rank))
                lanes.emplace(segment.slice.rank, segment.lane);
        }
    }
    QStringList morePatterns;
    for (const auto& [rank, id] : lanes) {
        unhideForPath(capture->at(rank).file->lane(id), state, morePatterns);
        if (options.folds)
            options.folds->insert(rankKey(rank), false);
    }
    morePatterns.removeDuplicates();
    // The user's pattern comes last, since its options, such as (?i), hold to the end.
    if (!morePatterns.isEmpty())
        state.laneFilter = morePatterns.join(u'|') + u'|' + state.laneFilter;

    std::shared_ptr<const Layout> layout = Layout::ofShownRanks(capture, state, options);
    if (!options.folds || lanes.empty())
        return layout;
    const QSet<QString> keptLanes = laneKeysToKeep(*layout, lanes, *capture);
    // A folded process stays so if one of its summaries has the lane.
    for (const Track& track : layout->tracks()) {
        if (isTrackWithSlices(track)) {
            for (const int id : track.lanes)
                lanes.erase({track.rank->number, id});
        }
    }
    QSet<QString> processes;
    for (const auto& [rank, id] : lanes)
        processes << processKey(capture->at(rank).file->lane(id));
    for (const QString& key : std::as_const(processes))
        options.folds->insert(key, false);
    return layoutWithExcerpts(capture, state, options, processes, keptLanes);
}

std::vector<PathSegment> joinedSegments(std::span<const CriticalPath> paths)
{
    std::vector<PathSegment> segments;
    for (const CriticalPath& path : paths) {
        // One step's path does not lead to the next one's. A segment on no rank keeps a line from joining them.
        if (!segments.empty())
            segments.push_back({.slice = {.rank = -1}, .recorded = {0, 0}});
        segments.insert(segments.end(), path.segments.begin(), path.segments.end());
    }
    return segments;
}

QString hiddenRanksSentence(std::span<const CriticalPath> paths, const UserState& state)
{
    std::set<int> hidden;
    for (const CriticalPath& path : paths) {
        for (const PathSegment& segment : path.segments) {
            if (!state.showsRank(segment.slice.rank))
                hidden.insert(segment.slice.rank);
        }
    }
    if (hidden.empty())
        return {};
    return fill(Text::tr("The critical path also passes through ranks that are not shown: %1."),
                formatRanks(QList<int>(hidden.begin(), hidden.end())));
}

} // namespace rankline
