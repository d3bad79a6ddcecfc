#include "views/session/predicted_step.h"

#include "views/session/slice_depth.h"

namespace rankline {
namespace {

/// Below the step's marker: enough for the user's ranges and the operators in them.
constexpr int predictedHostRows = 2;

/// The part and depth of the strip that shows a slice, if any does.
std::optional<std::pair<PredictedStep::Part, int>> predictedStripOf(const RankFile& file, const PredictedSlice& slice)
{
    using enum PredictedStep::Part;
    const Lane& lane = file.lane(slice.lane);
    if (slice.role == Role::Collective)
        return std::pair(Communication, 0);
    if (lane.hostThread.isEmpty())
        return std::pair(Compute, 0);
    if (!lane.isMain || slice.role == Role::Step)
        return std::nullopt;
    return std::pair(MainThread, depthInLane(lane, slice.slice.id));
}

} // namespace

PredictedStep predictStep(const JobGraph& job, const QList<Change>& changes, int step, const CancelToken& cancel)
{
    PredictedStep predicted;
    if (job.steps().areRecorded)
        predicted.number = job.steps().numbers.at(std::size_t(step));
    std::map<std::tuple<int, PredictedStep::Part, int>, std::vector<PredictedStep::Bar>> strips;
    const PredictedWork work = predictWork(job, changes, step, cancel);
    for (const PredictedSlice& slice : work.slices) {
        const int rank = slice.slice.rank;
        const TimeRange range = job.clocks().clock(rank).toRecorded(slice.range);
        if (const auto strip = predictedStripOf(*job.capture().at(rank).file, slice))
            strips[{rank, strip->first, strip->second}].push_back({range, slice.label});
    }
    std::map<int, int> hostRows;
    for (auto& [key, bars] : strips) {
        const auto [rank, part, depth] = key;
        if (part == PredictedStep::Part::MainThread && ++hostRows[rank] > predictedHostRows)
            continue;
        std::sort(bars.begin(), bars.end(), [](const auto& a, const auto& b) { return a.range < b.range; });
        predicted.strips.push_back({rank, part, job.capture().at(rank).file->labels(), std::move(bars)});
    }
    for (const auto& [rank, steps] : job.steps().byRank) {
        const auto own = std::ranges::find(steps, step, &RankStep::index);
        const ClockMapping clock = job.clocks().clock(rank);
        if (own != steps.end() && work.stepEnds.contains(rank))
            predicted.ends[rank] = {clock.toRecorded(own->extent.end), clock.toRecorded(work.stepEnds.at(rank))};
    }
    return predicted;
}

} // namespace rankline
