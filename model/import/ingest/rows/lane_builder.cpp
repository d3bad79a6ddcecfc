#include "model/import/ingest/rows/lane_builder.h"

#include "model/base/parallel_sort.h"
#include "model/import/ingest/rows/row_layout.h"
#include "model/import/ingest/staging/begins_and_ends.h"

#include <map>

namespace rankline {
namespace {

class LaneBuilder {
public:
    LaneBuilder(const LanePlan& plan, const LaneContext& context)
        : m_plan(plan), m_context(context), m_nextId(plan.firstId)
    {
        m_built.lane = plan.lane;
        m_built.plan = &plan;
    }

    BuiltLane build()
    {
        if (m_plan.samples) {
            storeCounter();
        } else {
            storeSlices();
            storeInstants();
        }
        return std::move(m_built);
    }

private:
    const Label& label(LabelId id) const { return m_context.trace.outline.labels[id]; }

    std::vector<StagedSlice> takePlausible(PackedLog<StagedSlice>& log)
    {
        std::vector<StagedSlice> slices = log.take();
        std::size_t kept = 0;
        for (StagedSlice slice : slices) {
            if (m_context.filter.isPlausible(slice.start, slice.duration)) {
                slice.start += m_context.filter.baseTime();
                slices[kept++] = slice;
            } else {
                reportImpossibleTime(m_built.diagnostics, label(slice.label), slice.start);
            }
        }
        slices.resize(kept);
        return slices;
    }

    void storeCounter()
    {
        std::vector<StagedSample> samples = m_plan.samples->take();
        std::erase_if(samples, [&](const StagedSample& sample) {
            const bool isStray = !m_context.filter.isPlausible(sample.time);
            if (isStray)
                reportImpossibleTime(m_built.diagnostics, {m_plan.lane.thread}, sample.time);
            return isStray;
        });
        if (samples.empty())
            return;
        std::stable_sort(samples.begin(), samples.end(),
                         [](StagedSample a, StagedSample b) { return a.time < b.time; });
        const auto [low, high] = std::minmax_element(samples.begin(), samples.end(),
                                                     [](StagedSample a, StagedSample b) { return a.value < b.value; });
        m_built.lane.low = low->value;
        m_built.lane.high = high->value;
        m_built.lane.rows.push_back(m_context.writer.writeCounter(samples.size(), [&](std::size_t i) {
            const double value = samples[i].value;
            return Sample{samples[i].time + m_context.filter.baseTime(), value, value, value};
        }));
    }

    /// Beside the slices, or after them where memory is scarce. A second call finds none.
    void storeInstants()
    {
        if (m_plan.lane.kind != LaneKind::Thread)
            return;
        std::vector<StagedSlice> instants = takePlausible(m_plan.thread->instants);
        if (instants.empty())
            return;
        std::stable_sort(instants.begin(), instants.end(),
                         [](const auto& a, const auto& b) { return a.start < b.start; });
        m_built.lane.instants = m_context.writer.writeRow(
            m_nextId, instants.size(),
            [&](std::size_t i) {
                return Slice{instants[i].start, 0, 0, instants[i].label, instants[i].event};
            },
            m_context.threads);
        for (const StagedSlice& instant : instants)
            noteStep(m_nextId++, instant);
    }

    void storeSlices()
    {
        std::vector<StagedSlice> slices = takePlausible(m_plan.slices->slices);
        if (const auto restated = m_plan.restatedLabels(); !restated.empty()) {
            for (StagedSlice& slice : slices) {
                if (const auto found = restated.find(slice.label); found != restated.end())
                    slice.label = found->second;
            }
        }
        constexpr std::size_t leastSlicesToShare = 20'000; // fewer are done before another thread has woken
        const int threads = slices.size() < leastSlicesToShare ? 1 : m_context.threads;
        const RowLayout layout(std::move(slices), m_context.trace.outline.labels, threads);
        m_additions = m_plan.slices->additions.take();
        parallelSort(m_additions, threads, [](const StagedMark& a, const StagedMark& b) { return a.event < b.event; });
        numberSlices(layout);
        // For async slices overlapping is the point, and a device may begin a task before the one ahead has ended.
        if (m_plan.lane.kind != LaneKind::Async && m_plan.lane.role == LaneRole::Host)
            report(Problem::CrossingSlices, layout, layout.crossing());
        report(Problem::SuspectDuration, layout, layout.suspect());

        // Each of these fills a part of m_built of its own.
        std::vector<std::function<void()>> tasks;
        if (m_plan.lane.kind != LaneKind::Python || !m_additions.empty())
            tasks.emplace_back([&] { survey(layout); });
        if (m_plan.bindsFlows)
            tasks.emplace_back([&] { placeFlowEnds(layout); });
        if (m_context.hasDevice && m_plan.lane.role == LaneRole::Host)
            tasks.emplace_back([&] { keepHostSlices(layout); });
        tasks.emplace_back([&] {
            noteSteps(layout);
            if (!m_isHuge)
                storeInstants();
        });
        const bool hasEndings = std::any_of(m_additions.begin(), m_additions.end(), [](const StagedMark& mark) {
            return mark.phase == Phase::EndArguments || mark.phase == Phase::Unfinished;
        });
        std::multimap<std::size_t, std::function<void()>, std::greater<>> longestFirst;
        for (const std::vector<std::uint32_t>& row : layout.rows()) {
            if (row.empty())
                continue;
            longestFirst.emplace(row.size(), [&, depth = m_built.lane.rows.size()] {
                m_built.lane.rows[depth] = storeRow(layout, row, hasEndings);
            });
            m_built.lane.rows.emplace_back();
        }
        for (auto& [size, task] : longestFirst)
            tasks.push_back(std::move(task));
        parallelInvoke(threads, tasks);
    }

    void numberSlices(const RowLayout& layout)
    {
        m_ids.resize(layout.slices().size());
        for (const std::vector<std::uint32_t>& row : layout.rows()) {
            for (const std::uint32_t index : row)
                m_ids[index] = m_nextId++;
        }
    }

    void keepHostSlices(const RowLayout& layout)
    {
        for (std::size_t index = 0; index < m_ids.size(); ++index) {
            const StagedSlice& slice = layout.slices()[index];
            m_built.hostSlices.add({slice.start, slice.duration, slice.label, m_ids[index]}, m_context.trace.spill);
        }
    }

    void noteSteps(const RowLayout& layout)
    {
        for (const std::vector<std::uint32_t>& row : layout.rows()) {
            for (const std::uint32_t index : row)
                noteStep(m_ids[index], layout.slices()[index]);
        }
    }

    void noteStep(SliceId id, const StagedSlice& slice)
    {
        const StepTracker& steps = m_context.steps[std::size_t(m_plan.part)];
        const bool isOnHost = m_plan.lane.role == LaneRole::Host || m_plan.lane.role == LaneRole::Extra;
        if (isOnHost && steps.steps().empty() && (m_context.hasDevice || m_context.trace.outline.computesOnHost))
            m_built.slicesWithoutStep.add({slice.start, slice.duration, slice.label, id}, m_context.trace.spill);
        else if (isOnHost)
            m_built.steps.add(id, steps.numberAt(slice.start, m_plan.lane.isMain));
        else
            m_built.deviceSlices.add({slice.start, slice.duration, slice.label, id}, m_context.trace.spill);
    }

    Row storeRow(const RowLayout& layout, const std::vector<std::uint32_t>& row, bool hasEndings) const
    {
        return m_context.writer.writeRow(
            m_ids[row.front()], row.size(),
            [&](std::size_t i) {
                const StagedSlice& staged = layout.slices()[row[i]];
                const std::uint32_t parent = layout.parent(row[i]);
                Slice slice{staged.start,
                            staged.duration,
                            layout.selfTime(row[i]),
                            staged.label,
                            staged.event,
                            0,
                            parent == RowLayout::none ? noSlice : m_ids[parent]};
                for (const StagedMark& mark : hasEndings ? additionsOf(staged) : std::span<const StagedMark>()) {
                    slice.isUnfinished |= mark.phase == Phase::Unfinished;
                    if (mark.phase == Phase::EndArguments)
                        slice.endEvent = EventId(mark.value);
                }
                return slice;
            },
            m_context.threads);
    }

    std::span<const StagedMark> additionsOf(const StagedSlice& slice) const
    {
        const auto first = std::partition_point(m_additions.begin(), m_additions.end(),
                                                [&](const StagedMark& mark) { return mark.event < slice.event; });
        return {first, std::find_if(first, m_additions.end(),
                                    [&](const StagedMark& mark) { return mark.event != slice.event; })};
    }

    void report(Problem problem, const RowLayout& layout, const std::vector<std::uint32_t>& indexes)
    {
        if (indexes.empty())
            return;
        const StagedSlice& first = layout.slices()[indexes.front()];
        m_built.diagnostics.add({.problem = problem,
                                 .detail = label(first.label).name.left(60),
                                 .count = std::ssize(indexes),
                                 .time = first.start});
    }

    /// Gathers what analysis needs: computing, collectives and links.
    void survey(const RowLayout& layout)
    {
        const LaneRole laneRole = m_plan.lane.role;
        const Role computingRole = m_context.trace.outline.computesOnHost ? Role::HostOp : Role::Kernel;
        std::vector<TimeRange> computing;
        std::vector<TimeRange> busy;
        std::vector<FlowEnd> ends;
        std::size_t launchCount = 0;
        if (laneRole == LaneRole::Stream) {
            computing.reserve(layout.slices().size());
            busy.reserve(layout.slices().size());
        }
        for (std::uint32_t index = 0; index < layout.slices().size(); ++index) {
            const StagedSlice& slice = layout.slices()[index];
            const Role role = label(slice.label).role;

            if (label(slice.label).effect == Effect::Launches && launchCount++ % BuiltLane::launchesPerSample == 0)
                m_built.launchSamples.push_back(slice.start);
            if (const LoopSignal signal = m_context.loopSignals[slice.label];
                signal != LoopSignal::None && laneRole == LaneRole::Host)
                m_built.loopSignals.push_back({slice.range(), slice.label, signal});
            if (role == computingRole)
                computing.push_back(slice.range());
            if (laneRole == LaneRole::Stream)
                busy.push_back({slice.start, std::max(slice.end(), slice.start + 1)});
            const CallFacts* facts = nullptr;
            const CallFacts* moreFacts = nullptr;
            for (const StagedMark& addition : additionsOf(slice)) {
                const auto itsFacts = [&] { return &m_context.trace.facts[std::size_t(addition.value)]; };
                if (addition.phase == Phase::Call)
                    facts = itsFacts();
                else if (addition.phase == Phase::MoreFacts)
                    moreFacts = itsFacts();
                else if (addition.phase == Phase::Request)
                    m_built.requests.push_back({m_ids[index], slice.range(), slice.label, itsFacts()});
                else if (addition.phase == Phase::AwaitsPeer)
                    m_built.peerWaits.push_back({slice.range(), int(addition.value)});
                else if (linksSlice(addition.phase))
                    addEnd({addition.value, slice.start, m_ids[index], slice.event, addition.label, addition.phase,
                            false, role},
                           ends);
            }
            if (role == Role::Collective && laneRole != LaneRole::Plane)
                m_built.collectives.push_back({m_ids[index], slice.range(), slice.label, facts, moreFacts});
        }
        m_context.flows.add(ends);
        m_built.computing = IntervalSet(std::move(computing));
        m_built.busy = IntervalSet(std::move(busy));
    }

    void placeFlowEnds(const RowLayout& layout)
    {
        std::vector<FlowEnd> ends;
        std::exchange(m_plan.thread->flowEnds, {}).forEach([&](const StagedMark& mark) {
            if (!m_context.filter.isPlausible(mark.time))
                return;
            const Time time = mark.time + m_context.filter.baseTime();
            const std::uint32_t index =
                mark.phase == Phase::FlowEndAtNextSlice ? layout.firstSliceFrom(time) : layout.sliceAt(time);
            FlowEnd end{mark.value, time, noSlice, mark.event, mark.label, mark.phase};
            if (index != RowLayout::none) {
                end.slice = m_ids[index];
                end.role = label(layout.slices()[index].label).role;
            }
            addEnd(end, ends);
        });
        m_context.flows.add(ends);
    }

    void addEnd(FlowEnd end, std::vector<FlowEnd>& ends) const
    {
        constexpr std::size_t endsPerHandOver = 4096;
        // Ranks that were merged into one file may repeat each other's ids.
        const int host = m_context.trace.outline.ranks[std::size_t(m_plan.part)].hostPart;
        end.key ^= std::int64_t(std::uint64_t(host) * flowKeySpread);
        end.isOnHost = m_plan.lane.role == LaneRole::Host;
        ends.push_back(end);
        if (ends.size() == endsPerHandOver) {
            m_context.flows.add(ends);
            ends.clear();
        }
    }

    const LanePlan& m_plan;
    const LaneContext& m_context;
    const bool m_isHuge = m_plan.size() > LanePlan::hugeSize;
    SliceId m_nextId;
    BuiltLane m_built;
    std::vector<StagedMark> m_additions;
    std::vector<SliceId> m_ids;
};

} // namespace

std::vector<Step> findStepMarkers(const LanePlan& plan, const Outline& outline, const TimeFilter& filter)
{
    std::unordered_map<LabelId, const Label*> labels;
    for (const auto [recorded, stated] : plan.outline->labels) {
        if (outline.labels[stated].role == Role::Step)
            labels[recorded] = &outline.labels[stated];
    }
    std::vector<Step> markers;
    if (labels.empty() || !plan.slices || plan.lane.kind == LaneKind::Python)
        return markers;
    QStringList names;
    plan.slices->slices.forEach([&](const StagedSlice& slice) {
        const auto label = labels.find(slice.label);
        if (label == labels.end() || !filter.isPlausible(slice.start, slice.duration))
            return;
        markers.push_back(
            {label->second->stepNumber, {slice.start + filter.baseTime(), slice.end() + filter.baseTime()}});
        names << label->second->name;
    });
    if (outline.stepNamesMayCount)
        numberByNames(markers, names);
    return markers;
}

BuiltLane buildLane(const LanePlan& plan, const LaneContext& context)
{
    return LaneBuilder(plan, context).build();
}

} // namespace rankline
