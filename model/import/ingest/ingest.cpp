#include "model/import/ingest/ingest.h"

#include "model/base/parallel_sort.h"
#include "model/import/ingest/launches/launches.h"
#include "model/import/ingest/links/repeated_range.h"
#include "model/import/ingest/rows/lane_keys.h"
#include "model/import/ingest/rows/stream_packing.h"
#include "model/import/ingest/staging/stager.h"
#include "model/import/ingest/structure/structure.h"
#include "model/import/ingest/summary/collectives.h"
#include "model/import/ingest/summary/memory_events.h"
#include "model/import/ingest/summary/omissions.h"
#include "model/import/ingest/summary/overlap.h"

#include <QFileInfo>
#include <set>

namespace rankline {

namespace {

/// Largest first, for balance. Huge lanes take turns.
std::vector<BuiltLane> buildLanes(const std::vector<LanePlan>& plans, const LaneContext& context,
                                  const ReadOptions& options)
{
    std::vector<std::pair<std::size_t, std::size_t>> bySize;
    bySize.reserve(plans.size());
    for (const LanePlan& plan : plans)
        bySize.emplace_back(plan.size(), bySize.size());
    std::sort(bySize.rbegin(), bySize.rend());
    const auto hugeCount =
        std::size_t(std::count_if(bySize.begin(), bySize.end(), [](const std::pair<std::size_t, std::size_t>& lane) {
            return lane.first > LanePlan::hugeSize;
        }));
    std::vector<BuiltLane> lanes(plans.size());
    const auto build = [&](std::size_t position) {
        options.cancel.check();
        lanes[bySize[position].second] = buildLane(plans[bySize[position].second], context);
    };
    parallelFor(plans.size() - hugeCount, options.threads, [&](std::size_t i) { build(hugeCount + i); });
    for (std::size_t position = hugeCount; position-- > 0;)
        build(position);
    return lanes;
}

void storeFlows(std::vector<Flow> flows, RankWriter& writer, RankSummary& summary, int threads)
{
    std::set<LabelId> categories;
    for (const Flow& flow : flows)
        categories.insert(flow.category);
    summary.flowCategories.assign(categories.begin(), categories.end());
    summary.flowsBySource = writer.writeSeries(flows, &Flow::source, threads);
    parallelSort(flows, threads, [](const Flow& a, const Flow& b) { return a.target < b.target; });
    summary.flowsByTarget = writer.writeSeries(flows, &Flow::target, threads);
}

/// The range is that of the slices. Counters are often sampled long before and after them.
void measure(RankSummary& summary)
{
    TimeRange everything;
    for (const Lane& lane : summary.lanes) {
        for (const Row& row : lane.rows) {
            everything.include(row.range);
            if (lane.holdsRecordedSlices()) {
                summary.range.include(row.range);
                summary.sliceCount += row.count;
            }
        }
        if (lane.instants)
            everything.include(lane.instants->range);
    }
    if (!summary.range.isValid())
        summary.range = everything.isValid() ? everything : TimeRange{0, 0};
}

void adoptStepTotals(const std::map<int, Breakdown>& totals, RankSummary& summary)
{
    for (Step& step : summary.steps) {
        const auto own = totals.find(step.number);
        if (own == totals.end())
            continue;
        step.breakdown = own->second;
        step.work = step.range;
        for (const auto part :
             {&Breakdown::computing, &Breakdown::communication, &Breakdown::notOverlapped, &Breakdown::free})
            summary.breakdown.*part += step.breakdown.*part;
    }
}

/// Turns a staged trace into stored lanes and flows, and says what each of its ranks holds.
class Assembly {
public:
    Assembly(StagedTrace& trace, const TimeFilter& filter, RankWriter& writer, const ReadOptions& options)
        : m_outline(trace.outline), m_writer(writer), m_threads(options.threads), m_plans(planLanes(trace, m_nextId)),
          m_ranks(m_outline.ranks.size()), m_binder(trace.spill)
    {
        findSteps(filter);
        const bool hasDevice = std::ranges::any_of(m_plans, [](const LanePlan& plan) {
            return plan.lane.role != LaneRole::Host && plan.lane.role != LaneRole::Extra;
        });
        std::vector<LoopSignal> loopSignals(m_outline.labels.size());
        std::ranges::transform(m_outline.labels, loopSignals.begin(), m_outline.vocabulary.loopSignalOf);
        m_lanes = buildLanes(
            m_plans, {trace, filter, m_steps, writer, m_binder, hasDevice, m_threads, std::move(loopSignals)}, options);
        packStreams(m_lanes);
    }

    /// Before the first summarise().
    void link(const ReadOptions& options)
    {
        const auto observer = [this](const FlowEnd& launch, const FlowEnd& call) {
            m_callLaunches.insert({call.slice, {launch.time, &laneOf(launch.slice)}});
        };
        std::vector<Flow> flows = m_binder.bind(m_outline.labels, observer, m_outline.diagnostics, m_threads);
        LaunchFinder& launches = m_launches.emplace(m_lanes, flows, m_outline.labels);
        parallelInvoke(m_threads,
                       {[&] { launches.find(m_writer, options); }, [&] { storeFlowsByPart(std::move(flows)); }});
    }

    RankSummary summarise(std::size_t part, DiagnosticLog& diagnostics)
    {
        const RankOutline& rank = m_outline.ranks[part];
        RankSummary summary = std::move(m_ranks[part]);
        summary.recordedRank = rank.number;
        summary.worldSize = m_outline.worldSize;
        summary.host = rank.host.isEmpty() ? m_outline.host : rank.host;
        summary.part = int(part);
        summary.hostPart = rank.hostPart;
        summary.importerVersion = importerVersion;
        summary.isMerged = rank.isMerged;
        summary.kind = m_outline.kind;
        summary.callStatus = rank.callStatus;
        summary.setup = rank.setup.value_or(m_outline.setup);
        std::copy_if(m_outline.groups.begin(), m_outline.groups.end(), std::back_inserter(summary.declaredGroups),
                     [&](const DeclaredGroup& group) {
                         return m_outline.ranks.size() == 1 || group.members.contains(rank.number.value_or(-1));
                     });
        std::vector<BuiltLane*> lanes;
        std::vector<TimeRange> computing;
        for (BuiltLane& built : m_lanes) {
            if (built.plan->part != summary.part)
                continue;
            diagnostics.addAll(built.diagnostics);
            if (built.lane.rows.empty() && !built.lane.instants)
                continue;
            lanes.push_back(&built);
            summary.lanes.push_back(built.lane);
            computing.insert(computing.end(), built.computing.ranges().begin(), built.computing.ranges().end());
            built.computing = {};
        }
        std::vector<CallDescription> calls = describeCollectives(lanes, m_callLaunches, m_outline, summary);
        std::vector<const BuiltLane*> hostLanes;
        for (const BuiltLane& built : m_lanes) {
            if (built.plan->part == rank.hostPart)
                hostLanes.push_back(&built);
        }
        const RankStructure structure(lanes, hostLanes, *m_launches, calls, m_outline);
        if (m_steps[part].steps().empty() &&
            std::ranges::count(calls, noStep, &CallDescription::step) == std::ssize(calls))
            m_steps[part] = StepTracker(structure.inferredSteps());
        parallelInvoke(m_threads, {[&] { m_launches->store(lanes, m_writer, summary, m_threads); },
                                   [&] { assignSteps(lanes, calls, summary); }});

        if (part + 1 == m_ranks.size()) // what follows needs the room
            m_launches.reset();
        if (!rank.stepTotals.empty()) {
            adoptStepTotals(rank.stepTotals, summary);
        } else if (summary.kind == CaptureKind::Timeline) {
            const Overlap overlap(IntervalSet(std::move(computing)), calls);
            summary.breakdown = overlap.total();
            if (!summary.steps.empty())
                overlap.setBreakdowns(summary.steps, m_steps[part].firstStart());
            addOverlapLanes(overlap, calls, summary);
            addStructureLanes(structure.describe(summary.steps, m_writer, m_outline, m_nextId), calls, summary);
        } else if (summary.kind == CaptureKind::Snapshot) {
            for (Step& step : summary.steps)
                step.isInferred = true;
        } else {
            diagnostics.add({.problem = Problem::CallLog}); // earlier releases tell a log by this
        }
        summary.collectives = CallList(calls);
        summary.calls = m_writer.writeSeries(
            summary.collectives.stored(), [](const StoredCall& call) { return call.range.start; }, m_threads);
        assignLaneKeys(summary.lanes, m_outline);
        measure(summary);
        if (summary.kind != CaptureKind::Snapshot)
            reportOmissions(summary, lanes, m_outline, diagnostics);
        return summary;
    }

private:
    void findSteps(const TimeFilter& filter)
    {
        std::vector<std::vector<Step>> markers(m_outline.ranks.size());
        for (const LanePlan& plan : m_plans) {
            for (const Step& step : findStepMarkers(plan, m_outline, filter))
                markers[std::size_t(plan.part)].push_back(step);
        }
        for (const RankOutline& rank : m_outline.ranks) {
            const std::vector<Step>& own = markers[m_steps.size()];
            m_steps.emplace_back(own.empty() ? markers[std::size_t(rank.hostPart)] : own);
        }
    }

    const BuiltLane& laneOf(SliceId slice) const
    {
        const auto after = std::partition_point(m_plans.begin(), m_plans.end(),
                                                [&](const LanePlan& plan) { return plan.firstId <= slice; });
        return m_lanes[std::size_t(after - m_plans.begin() - 1)];
    }

    /// Each goes to the rank of its target.
    void storeFlowsByPart(std::vector<Flow> flows)
    {
        std::vector<std::vector<Flow>> byPart(m_ranks.size());
        if (byPart.size() == 1) {
            byPart.front() = std::move(flows);
        } else {
            for (const Flow& flow : std::exchange(flows, {}))
                byPart[std::size_t(laneOf(flow.target).plan->part)].push_back(flow);
        }
        for (std::size_t part = 0; part < byPart.size(); ++part)
            storeFlows(std::move(byPart[part]), m_writer, m_ranks[part], m_threads);
    }

    void assignSteps(const std::vector<BuiltLane*>& lanes, std::vector<CallDescription>& calls, RankSummary& summary)
    {
        StepTracker& tracker = m_steps[std::size_t(summary.part)];
        m_launches->tellSteps(lanes, tracker);
        if (tracker.steps().empty())
            tracker.adoptStepsOf(calls);
        tracker.settle();
        std::set<QString> computingDevices;
        for (const BuiltLane* built : lanes) {
            const ThreadOutline* thread = built->plan->outline;
            if (thread && (m_outline.holds(*thread, Role::Kernel) || m_outline.holds(*thread, Role::Collective)))
                computingDevices.insert(built->lane.pid);
        }
        StepRuns all;
        for (BuiltLane* built : lanes) {
            for (const StepRun run : built->steps.runs())
                all.add(run.firstId, run.step);
            std::exchange(built->slicesWithoutStep, {}).forEach([&](const StagedSlice& slice) {
                all.add(slice.event, tracker.areInferred() ? tracker.numberAt(slice.start, true) : noStep);
            });
            const bool computes = computingDevices.contains(built->lane.pid);
            std::exchange(built->deviceSlices, {}).forEach([&](const StagedSlice& slice) {
                all.add(slice.event,
                        tracker.assign(slice.event, slice.range(), m_outline.labels[slice.label].role, computes));
            });
        }
        tracker.finish();
        all.add(m_nextId, noStep); // derived lanes follow
        const std::vector<StepRun>& runs = all.runs();
        for (CallDescription& op : calls) {
            if (op.step == noStep)
                op.step = std::prev(std::partition_point(runs.begin(), runs.end(), [&](StepRun run) {
                              return run.firstId <= op.slice;
                          }))->step;
        }
        summary.stepRuns = m_writer.writeBlock(encodeBlock<StepRun>(runs));
        summary.steps = tracker.steps();
    }

    /// After the last process that works, unless the profiler wrote such lanes itself.
    void addOverlapLanes(const Overlap& overlap, std::vector<CallDescription>& calls, RankSummary& summary)
    {
        std::vector<Lane>& lanes = summary.lanes;
        if (std::any_of(lanes.begin(), lanes.end(), [](const Lane& lane) { return lane.role == LaneRole::Overlap; }))
            return;
        const auto lastWork =
            std::find_if(lanes.rbegin(), lanes.rend(), [](const Lane& lane) { return lane.role != LaneRole::Extra; });
        const auto place =
            lastWork == lanes.rend() ? lanes.end() : std::find_if(lastWork.base(), lanes.end(), [&](const Lane& lane) {
                return lane.pid != lastWork->pid;
            });
        const std::vector<Lane> derived = overlap.writeLanes(m_writer, m_outline, m_nextId, m_threads);
        for (CallDescription& op : calls)
            op.lane += op.lane >= place - lanes.begin() ? int(derived.size()) : 0;
        lanes.insert(place, derived.begin(), derived.end());
    }

    /// Just above the device, or else above everything.
    static void addStructureLanes(const std::vector<Lane>& derived, std::vector<CallDescription>& calls,
                                  RankSummary& summary)
    {
        std::vector<Lane>& lanes = summary.lanes;
        const auto stream = std::ranges::find(lanes, LaneRole::Stream, &Lane::role);
        const auto place = stream == lanes.end() ? lanes.begin() : std::ranges::find(lanes, stream->pid, &Lane::pid);
        for (CallDescription& op : calls)
            op.lane += op.lane >= place - lanes.begin() ? int(derived.size()) : 0;
        lanes.insert(place, derived.begin(), derived.end());
    }

    Outline& m_outline;
    RankWriter& m_writer;
    int m_threads;
    SliceId m_nextId = 0;
    std::vector<LanePlan> m_plans;
    std::vector<BuiltLane> m_lanes;   ///< one for each plan
    std::vector<StepTracker> m_steps; ///< by part, as are the summaries
    std::vector<RankSummary> m_ranks;
    FlowBinder m_binder;
    std::optional<LaunchFinder> m_launches;
    CallLaunches m_callLaunches;
};

} // namespace

void ingest(const std::function<void(TraceSink&)>& read, const QString& source, const QString& rankFile,
            const ReadOptions& options)
{
    RankWriter writer(rankFile);
    SpillFile spill(QFileInfo(rankFile).path(), options.bytesInMemory);
    Stager stager(writer, spill);
    read(stager);
    const SeriesId arguments = stager.finish();
    Outline& outline = stager.outline();

    markRepeatedRangeAsSteps(stager.trace());
    Assembly assembly(stager.trace(), stager.filter(), writer, options);
    writer.syncMeanwhile();
    std::vector<RankSummary> ranks;
    const auto summariseRanks = [&] {
        assembly.link(options);
        for (std::size_t part = 0; part < outline.ranks.size(); ++part) {
            options.cancel.check();
            DiagnosticLog own;
            RankSummary& summary = ranks.emplace_back(assembly.summarise(part, own));
            summary.arguments = arguments;
            DiagnosticLog all;
            // What concerns the file stands with its first rank.
            all.addAll(std::exchange(outline.diagnostics, {}), source);
            all.addAll(own, source);
            summary.diagnostics = all.entries();
        }
    };
    // Neither keeps many cores busy. Beside the lanes, the memory events would raise the peak.
    MemoryEventsByPart memory;
    parallelInvoke(options.threads, {summariseRanks, [&] {
                                         memory = takeMemoryEvents(stager.trace(), stager.filter(), options.threads);
                                     }});
    options.cancel.check();
    storeMemoryEvents(std::move(memory), outline, writer, ranks, options.threads);
    writer.finish(ranks, outline.labels);
}

} // namespace rankline
