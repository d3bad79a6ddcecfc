#include "model/graph/replay/job_graph.h"

#include "model/align/match/unknown_kernels.h"
#include "model/base/text.h"
#include "model/graph/build/builder.h"
#include "model/graph/replay/graph_work.h"

#include <numeric>
#include <set>

namespace rankline {
namespace {

TimeRange timeThatAllRecorded(const JobGraph& job)
{
    if (job.steps().areRecorded || job.matching().ops().empty())
        return TimeRange::all();
    std::map<int, TimeRange> ends;
    for (const MatchedGroup& group : job.matching().groups()) {
        for (const MatchedOp& op : job.matching().opsOf(group)) {
            for (const Member& member : op.members) {
                const Time end = job.clocks().clock(member.rank).toAligned(member.call->range.end);
                ends[member.rank].include({end, end});
            }
        }
    }
    TimeRange shared = TimeRange::all();
    for (const int rank : job.steps().mainRanks)
        shared = ends.contains(rank) ? shared.clippedTo(ends[rank]) : shared;
    if (shared.length() > 0)
        return shared;
    // With a single collective, what all did before it since the last of them began.
    shared = TimeRange::all();
    for (const int rank : job.steps().mainRanks)
        shared = shared.clippedTo(job.steps().byRank.at(rank).front().extent);
    return shared;
}

std::vector<Diagnostic> findUnknownCommunication(const Capture& capture, const Alignment& clocks,
                                                 const CancelToken& cancel)
{
    const auto offset = [&](int from, int to, Time time) -> std::optional<Time> {
        if (!clocks.shareClock(from, to))
            return std::nullopt;
        return clocks.clock(to).toRecorded(clocks.clock(from).toAligned(time)) - time;
    };
    return noticeUnknownCommunication(capture, offset, cancel);
}

std::int64_t threadSlicesOf(const Rank& rank)
{
    std::int64_t slices = 0;
    for (const Lane& lane : rank.summary().lanes) {
        for (const Row& row : lane.rows)
            slices += lane.kind == LaneKind::Thread ? row.count : 0;
    }
    return slices;
}

} // namespace

JobGraph::JobGraph(const Matching& matching, const Alignment& clocks, std::int64_t slicesOfWholeRun)
    : waits([this](const CancelToken& cancel) { return CallWaits(m_matching, m_clocks, cancel); }),
      peers([this](const CancelToken&) { return Peers(m_matching, m_clocks, m_steps); }),
      work([this](const CancelToken& cancel) { return tabulateWork(*this, cancel); }),
      unknownCommunication(
          [this](const CancelToken& cancel) { return findUnknownCommunication(capture(), m_clocks, cancel); }),
      m_matching(matching), m_clocks(clocks), m_steps(findJobSteps(matching.capture(), clocks)),
      m_comparable(timeThatAllRecorded(*this)), m_names(matching.capture())
{
    for (const Rank& rank : capture().ranks)
        m_slices += threadSlicesOf(rank);
    const std::int64_t steps = std::max(m_steps.count(), 1);
    if (m_slices <= slicesOfWholeRun * (steps <= threshold::stepsOfShortRun ? threshold::allowanceOfShortRun : 1)) {
        m_stepsPerWindow = int(steps);
        return;
    }
    // Each window also holds the step before it, so one of a single step would double the work.
    constexpr int leastSteps = 2;
    constexpr int leastWindows = 2;
    const std::int64_t stepsThatFit = slicesOfWholeRun * steps / m_slices;
    const auto sampledSteps = std::int64_t(threshold::sampledShare * double(stepsThatFit));
    m_stepsPerWindow = std::max(int(sampledSteps / threshold::sampledWindows) - 1, leastSteps);
    m_sampledWindows = std::min(std::max(int(sampledSteps + 1) / (m_stepsPerWindow + 1), leastWindows), windowCount());
}

QString JobGraph::recordedName(const Frame& frame) const
{
    return frame.role == Role::Other ? name(frame.name)
                                     : capture().at(frame.slice.rank).file->labels()->at(frame.label).name;
}

std::shared_ptr<const StepGraph> JobGraph::graphOf(int step, const CancelToken& cancel) const
{
    if (!canBeBuilt()) {
        throw Error(fill(Text::tr("Two steps of this job hold more than %1 slices, which is too many to follow. Name "
                                  "shorter steps with --step-range, or open fewer ranks."),
                         threshold::mostSlicesAtOnce));
    }
    const int first = step / m_stepsPerWindow * m_stepsPerWindow;
    {
        const std::lock_guard lock(m_mutex);
        if (auto known = m_windows[first].lock())
            return m_latest = std::move(known);
        m_latest.reset();
    }
    // Outside the lock, so that another thread can still be cancelled.
    const int last = std::min(first + m_stepsPerWindow, m_steps.count()) - 1;
    auto graph =
        std::make_shared<const StepGraph>(buildStepGraph(m_matching, m_clocks, m_steps, first, last, m_names, cancel));
    const std::lock_guard lock(m_mutex);
    m_windows[first] = graph;
    return m_latest = std::move(graph);
}

std::vector<std::shared_ptr<const StepGraph>> JobGraph::sampleGraphs(const std::vector<bool>& counted,
                                                                     const CancelToken& cancel) const
{
    const WorkTable& table = work(cancel);
    std::vector<std::size_t> steps;
    for (std::size_t step = 0; step < counted.size(); ++step) {
        if (counted[step])
            steps.push_back(step);
    }
    // Windows are tried at even distances among the kinds and lengths. The one that most lowers the error is taken.
    std::ranges::sort(steps, {},
                      [&](std::size_t step) { return std::pair(table.stepKinds()[step], table.stepTime(step)); });
    constexpr std::size_t triedSteps = 64;
    std::set<int> untaken;
    for (std::size_t n = 0; n <= triedSteps && !steps.empty(); ++n)
        untaken.insert(int(steps[n * (steps.size() - 1) / triedSteps]) / m_stepsPerWindow * m_stepsPerWindow);
    std::vector<double> errors(steps.size(), double(timeLimit));
    const auto errorsWith = [&](int first) {
        std::vector<double> lowered = errors;
        const int stride = m_stepsPerWindow / int(triedSteps) + 1;
        for (int own = first; own < std::min(first + m_stepsPerWindow, m_steps.count()); own += stride) {
            for (std::size_t n = 0; n < steps.size() && counted[std::size_t(own)]; ++n)
                lowered[n] = std::min(lowered[n], double(distanceOfSteps(table, steps[n], std::size_t(own))));
        }
        return lowered;
    };
    std::set<int> firstSteps;
    const double allowedError = threshold::errorOfSample * double(table.meanStepTime(counted)) * double(steps.size());
    while (std::ssize(firstSteps) < m_sampledWindows && !untaken.empty() &&
           std::reduce(errors.begin(), errors.end()) > allowedError) {
        const int best = std::ranges::min(untaken, {}, [&](int first) {
            const std::vector<double> lowered = errorsWith(first);
            return std::reduce(lowered.begin(), lowered.end());
        });
        errors = errorsWith(best);
        firstSteps.insert(untaken.extract(best));
    }

    std::vector<std::shared_ptr<const StepGraph>> graphs;
    graphs.reserve(firstSteps.size());
    for (const int first : firstSteps) {
        cancel.checkAt(graphs.size(), firstSteps.size());
        graphs.push_back(graphOf(first, cancel));
    }
    if (const std::lock_guard lock(m_mutex); windowCount() > 1)
        m_latest.reset(); // nobody is looking at that part of the run
    return graphs;
}

void JobGraph::forEachPart(const CancelToken& cancel, const std::function<void(const StepGraph&)>& visit) const
{
    if (windowCount() <= 1 || !canBeBuilt())
        return forEachGraph(cancel, visit);
    const std::vector<std::vector<const Rank*>> processes = ranksByProcess(capture());
    std::int64_t largest = 1;
    for (const std::vector<const Rank*>& ranks : processes) {
        largest = std::max(largest, std::transform_reduce(ranks.begin(), ranks.end(), std::int64_t{0}, std::plus(),
                                                          [](const Rank* rank) { return threadSlicesOf(*rank); }));
    }
    // As many at once as make up one window of the whole job.
    const std::int64_t stepsAtOnce = m_stepsPerWindow * m_slices / largest;
    const auto threads = int(std::clamp<std::int64_t>(stepsAtOnce / m_stepsPerWindow, 1, availableCores()));
    const auto stepsPerPart = int(std::min<std::int64_t>(stepsAtOnce / threads, m_steps.count()));
    const std::size_t count = processes.size() * std::size_t((m_steps.count() + stepsPerPart - 1) / stepsPerPart);
    std::atomic<std::size_t> done = 0;
    parallelFor(count, threads, [&](std::size_t part) {
        cancel.checkAt(done++, count);
        const int first = int(part / processes.size()) * stepsPerPart;
        visit(buildProcessGraph(capture(), processes[part % processes.size()], m_clocks, m_steps, first,
                                std::min(first + stepsPerPart, m_steps.count()) - 1, m_names));
    });
}

Time distanceOfSteps(const WorkTable& table, std::size_t a, std::size_t b)
{
    const Time kind = table.stepKinds()[a] == table.stepKinds()[b] ? 0 : table.stepTime(a);
    return std::abs(table.stepTime(a) - table.stepTime(b)) + kind;
}

void JobGraph::forEachGraph(const CancelToken& cancel, const std::function<void(const StepGraph&)>& visit) const
{
    for (int step = 0; step < m_steps.count(); step += m_stepsPerWindow) {
        cancel.check();
        visit(*graphOf(step, cancel));
    }
}

} // namespace rankline
