#include "model/ingest/rank_assembly.h"

#include "model/ingest/summary/collectives.h"
#include "model/ingest/summary/steps.h"

#include <QRegularExpression>

#include <numeric>
#include <set>

namespace rankline {
namespace {

/// Some writers give no category, and only the lane tells what its slices are.
void classifyByLane(const std::vector<LanePlan>& plans, std::vector<Label>& labels)
{
    for (const LanePlan& plan : plans) {
        const Lane& lane = plan.lane;
        const bool isXlaStream =
            lane.process.startsWith(u"/device:") && (lane.thread.startsWith(u"Stream") || lane.thread == u"XLA Ops");
        if (!plan.slices || !(isXlaStream || lane.role == LaneRole::Group || lane.role == LaneRole::Plane))
            continue;
        plan.slices->slices.forEach([&](const StagedSlice& slice) {
            Label& label = labels[slice.label];
            if (label.role != Role::Other)
                return;
            if (isXlaStream)
                label.role =
                    label.name.startsWith(u"Memcpy") || label.name.startsWith(u"Memset") ? Role::Copy : Role::Kernel;
            else if (lane.role == LaneRole::Plane)
                label.role = Role::DeviceTask;
            else if (!collectiveKindOf(label.name).isEmpty())
                label.role = Role::Collective;
        });
    }
}

bool hasRole(const std::vector<Label>& labels, Role role)
{
    return std::any_of(labels.begin(), labels.end(), [&](const Label& label) { return label.role == role; });
}

/// Largest first, for balance. Huge lanes take turns, since each needs several times its staged size.
std::vector<BuiltLane> buildLanes(const std::vector<LanePlan>& plans, const LaneContext& context,
                                  const RankParts& parts)
{
    constexpr std::size_t hugeLane = 2'000'000;
    std::vector<std::pair<std::size_t, std::size_t>> bySize;
    bySize.reserve(plans.size());
    for (const LanePlan& plan : plans)
        bySize.emplace_back(plan.size(), bySize.size());
    std::sort(bySize.rbegin(), bySize.rend());
    const auto hugeCount =
        std::size_t(std::count_if(bySize.begin(), bySize.end(), [](const std::pair<std::size_t, std::size_t>& lane) {
            return lane.first > hugeLane;
        }));
    std::vector<BuiltLane> lanes(plans.size());
    const auto build = [&](std::size_t position) {
        parts.cancel.check();
        lanes[bySize[position].second] = buildLane(plans[bySize[position].second], context);
    };
    parallelFor(plans.size() - hugeCount, parts.threads, [&](std::size_t i) { build(hugeCount + i); });
    for (std::size_t position = hugeCount; position-- > 0;)
        build(position);
    std::erase_if(lanes, [&](const BuiltLane& built) {
        parts.diagnostics.addAll(built.diagnostics);
        return built.lane.rows.empty() && !built.lane.instants;
    });
    return lanes;
}

/// Gives one number to streams that never run at the same time.
void packStreams(std::vector<BuiltLane>& lanes)
{
    constexpr std::size_t nearlyEmpty = 10'000;
    constexpr std::size_t packsTried = 16;
    std::map<QString, std::vector<std::map<Time, Time>>> packsByProcess;
    for (BuiltLane& built : lanes) {
        if (built.lane.role != LaneRole::Stream)
            continue;
        auto& packs = packsByProcess[built.lane.pid];
        const std::vector<TimeRange>& ranges = built.busy.ranges();
        const auto fits = [&](const std::map<Time, Time>& startByEnd) {
            return ranges.size() <= nearlyEmpty && std::none_of(ranges.begin(), ranges.end(), [&](TimeRange range) {
                       const auto next = startByEnd.upper_bound(range.start);
                       return next != startByEnd.end() && next->second < range.end;
                   });
        };
        auto pack = std::find_if(packs.end() - std::ptrdiff_t(std::min(packs.size(), packsTried)), packs.end(), fits);
        if (pack == packs.end())
            pack = packs.emplace(packs.end());
        built.lane.pack = int(pack - packs.begin());
        for (const TimeRange range : ranges.size() <= nearlyEmpty ? ranges : std::vector{TimeRange::all()})
            pack->emplace(range.end, range.start);
        built.busy = {};
    }
}

void storeFlows(std::vector<Flow> flows, RankWriter& writer, RankSummary& summary)
{
    std::set<LabelId> categories;
    for (const Flow& flow : flows)
        categories.insert(flow.category);
    summary.flowCategories.assign(categories.begin(), categories.end());
    summary.flowsBySource = writer.writeFlows(flows, &Flow::source);
    std::stable_sort(flows.begin(), flows.end(), [](const Flow& a, const Flow& b) { return a.target < b.target; });
    summary.flowsByTarget = writer.writeFlows(flows, &Flow::target);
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

/// Ascend writes the device into the label "NPU 3" or, under the label "NPU", into the low bits of the pid.
std::set<int> devicesOf(const StagedRank& rank)
{
    std::set<int> devices;
    for (const auto& [pid, process] : rank.processes) {
        if (process.name != u"Ascend Hardware" || !process.label.startsWith(u"NPU"))
            continue;
        if (process.label.size() > 4)
            devices.insert(process.label.sliced(4).toInt());
        else if (double(pid.toLongLong() >> 5 & 31) == process.order)
            devices.insert(int(pid.toLongLong() & 31));
    }
    return devices;
}

void reportGaps(const RankSummary& summary, const RankParts& parts)
{
    QList<int> numbers;
    for (const Step& step : summary.steps)
        numbers << step.number;
    std::sort(numbers.begin(), numbers.end());
    const std::vector<Label>& labels = parts.rank.labels;
    const bool isFromProfiler =
        hasRole(labels, Role::HostOp) || hasRole(labels, Role::Step) || hasRole(labels, Role::Kernel);
    if (summary.lanes.empty())
        parts.diagnostics.add({.problem = Problem::NoEvents});
    if (isFromProfiler && !hasRole(labels, Role::Kernel) &&
        summary.lanes.end() == std::find_if(summary.lanes.begin(), summary.lanes.end(),
                                            [](const Lane& lane) { return lane.role == LaneRole::Group; }))
        parts.diagnostics.add({.problem = Problem::NoDeviceWork, .detail = formatRanks(numbers)});
    if (isFromProfiler && summary.collectives.empty())
        parts.diagnostics.add({.problem = Problem::NoCollectives, .detail = formatRanks(numbers)});

    const std::set<int> devices = devicesOf(parts.rank);
    for (const auto& [claim, device] : parts.job.claimedDevices) {
        if (!devices.empty() && !devices.contains(device)) {
            parts.diagnostics.add(
                {.problem = Problem::DeviceMismatch,
                 .source = claim.section(u'\n', 0, 0),
                 .detail = fill(u"%1 = %2, NPU %3"_s, claim.section(u'\n', 1), device, *devices.begin())});
        }
    }
}

} // namespace

RankSummary assembleRank(const RankParts& parts)
{
    StagedRank& rank = parts.rank;
    SliceId nextId = 0;
    const std::vector<LanePlan> plans = planLanes(rank, nextId);
    classifyByLane(plans, rank.labels);
    // A job that communicates through Gloo and has no kernels computes on its CPUs.
    const bool computesOnHost =
        !hasRole(rank.labels, Role::Kernel) &&
        std::any_of(rank.labels.begin(), rank.labels.end(), [](const Label& l) { return l.name.startsWith(u"gloo:"); });
    FlowBinder binder;
    std::vector<BuiltLane> lanes = buildLanes(plans, {rank, parts.filter, parts.writer, binder, computesOnHost}, parts);
    packStreams(lanes);

    RankSummary summary{.recordedRank = parts.job.rank, .worldSize = parts.job.worldSize, .host = parts.job.host};
    describeCollectives(lanes, rank.labels, parts.job, summary);
    compareWithSummary(summary.collectives, parts.job, parts.diagnostics);
    std::vector<Step> steps;
    std::vector<TimeRange> computing;
    for (BuiltLane& built : lanes) {
        steps.insert(steps.end(), built.steps.begin(), built.steps.end());
        computing.insert(computing.end(), built.computing.ranges().begin(), built.computing.ranges().end());
        summary.lanes.push_back(std::move(built.lane));
    }
    lanes.clear();

    StepTracker tracker(std::move(steps), summary.collectives);
    const auto observer = [&](const FlowEnd& launch, const FlowEnd& work) { tracker.observeLaunch(launch, work); };
    storeFlows(binder.bind(rank, observer, parts.diagnostics), parts.writer, summary);
    const Overlap overlap(IntervalSet(std::move(computing)), summary.collectives);
    overlap.setExposedBefore(summary.collectives);
    summary.breakdown = overlap.breakdown(TimeRange::all());
    summary.steps = tracker.finish(overlap, summary.collectives);

    if (std::none_of(summary.lanes.begin(), summary.lanes.end(),
                     [](const Lane& lane) { return lane.role == LaneRole::Overlap; })) {
        const auto lastWork = std::find_if(summary.lanes.rbegin(), summary.lanes.rend(),
                                           [](const Lane& lane) { return lane.role != LaneRole::Extra; });
        const auto place = lastWork == summary.lanes.rend()
                               ? summary.lanes.end()
                               : std::find_if(lastWork.base(), summary.lanes.end(),
                                              [&](const Lane& lane) { return lane.pid != lastWork->pid; });
        const std::vector<Lane> derived = overlap.writeLanes(parts.writer, rank, nextId);
        summary.lanes.insert(place, derived.begin(), derived.end());
    }
    std::map<QString, QString> groupRoles;
    for (const DeclaredGroup& group : parts.job.groups) {
        if (!group.role.isEmpty())
            groupRoles[group.name] = groupRoles[hcclGroupHash(group.name)] = group.role;
    }
    assignLaneKeys(summary.lanes, groupRoles);
    measure(summary);
    reportGaps(summary, parts);
    return summary;
}

} // namespace rankline
