#include "model/ingest/rows/lane_builder.h"

#include "model/ingest/rows/row_layout.h"
#include "model/ingest/staging/begins_and_ends.h"

namespace rankline {
namespace {

class LaneBuilder {
public:
    LaneBuilder(const LanePlan& plan, const LaneContext& context)
        : m_plan(plan), m_context(context), m_nextId(plan.firstId)
    {
        m_built.lane = plan.lane;
    }

    BuiltLane build()
    {
        if (m_plan.samples) {
            storeCounter();
        } else {
            storeSlices();
            if (m_plan.lane.kind == LaneKind::Thread)
                storeInstants();
        }
        return std::move(m_built);
    }

private:
    const Label& label(LabelId id) const { return m_context.rank.labels[id]; }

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

    void storeInstants()
    {
        std::vector<StagedSlice> instants = takePlausible(m_plan.thread->instants);
        if (instants.empty())
            return;
        std::stable_sort(instants.begin(), instants.end(),
                         [](const auto& a, const auto& b) { return a.start < b.start; });
        m_built.lane.instants = m_context.writer.writeRow(m_nextId, instants.size(), [&](std::size_t i) {
            return Slice{instants[i].start, 0, 0, instants[i].label, instants[i].event, 0};
        });
    }

    void storeSlices()
    {
        const RowLayout layout(takePlausible(m_plan.slices->slices), m_context.rank.labels);
        m_additions = m_plan.slices->additions.take();
        std::stable_sort(m_additions.begin(), m_additions.end(),
                         [](const auto& a, const auto& b) { return a.event < b.event; });
        const bool hasEndArguments = std::any_of(m_additions.begin(), m_additions.end(), [](const StagedMark& mark) {
            return mark.phase == Phase::EndArguments;
        });
        const bool needsIds = m_plan.lane.kind != LaneKind::Python || m_plan.bindsFlows || !m_additions.empty();
        m_ids.resize(needsIds ? layout.slices().size() : 0);
        for (const std::vector<std::uint32_t>& row : layout.rows()) {
            if (row.empty())
                continue;
            m_built.lane.rows.push_back(m_context.writer.writeRow(m_nextId, row.size(), [&](std::size_t i) {
                const StagedSlice& slice = layout.slices()[row[i]];
                return Slice{slice.start, slice.duration, layout.selfTime(row[i]),
                             slice.label, slice.event,    hasEndArguments ? endEventOf(slice) : 0};
            }));
            for (std::size_t i = 0; needsIds && i < row.size(); ++i)
                m_ids[row[i]] = m_nextId + static_cast<SliceId>(i);
            m_nextId += static_cast<SliceId>(row.size());
        }
        if (m_plan.lane.kind != LaneKind::Async) // where overlapping is the point
            report(Problem::CrossingSlices, layout, layout.crossing());
        report(Problem::SuspectDuration, layout, layout.suspect());
        if (needsIds)
            survey(layout);
        if (m_plan.bindsFlows)
            placeFlowEnds(layout);
        m_context.flows.add(m_ends);
    }

    std::span<const StagedMark> additionsOf(const StagedSlice& slice) const
    {
        const auto first = std::partition_point(m_additions.begin(), m_additions.end(),
                                                [&](const StagedMark& mark) { return mark.event < slice.event; });
        return {first, std::find_if(first, m_additions.end(),
                                    [&](const StagedMark& mark) { return mark.event != slice.event; })};
    }

    EventId endEventOf(const StagedSlice& slice) const
    {
        const auto additions = additionsOf(slice);
        return !additions.empty() && additions.back().phase == Phase::EndArguments ? EventId(additions.back().value)
                                                                                   : 0;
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

    /// Gathers what analysis needs: steps, computing, collectives and links.
    void survey(const RowLayout& layout)
    {
        const LaneRole laneRole = m_plan.lane.role;
        const Role computingRole = m_context.computesOnHost ? Role::HostOp : Role::Kernel;
        std::vector<TimeRange> computing;
        std::vector<TimeRange> busy;
        for (std::uint32_t index = 0; index < layout.slices().size(); ++index) {
            const StagedSlice& slice = layout.slices()[index];
            const Role role = label(slice.label).role;
            if (role == Role::Step)
                m_built.steps.push_back({stepNumberOf(label(slice.label).name).value_or(0), slice.range(), {}});
            if (role == computingRole)
                computing.push_back(slice.range());
            if (laneRole == LaneRole::Stream)
                busy.push_back({slice.start, std::max(slice.end(), slice.start + 1)});
            const CollectiveFacts* facts = nullptr;
            for (const StagedMark& addition : additionsOf(slice)) {
                if (addition.phase == Phase::CollectiveFacts)
                    facts = &m_context.rank.facts[static_cast<std::size_t>(addition.value)];
                else if (addition.phase != Phase::EndArguments)
                    addEnd({addition.value, slice.start, m_ids[index], slice.event, addition.label, addition.phase,
                            false, role});
            }
            if (role == Role::Collective && laneRole != LaneRole::Plane)
                m_built.collectives.push_back({m_ids[index], slice.range(), slice.label, facts});
        }
        m_built.computing = IntervalSet(std::move(computing));
        m_built.busy = IntervalSet(std::move(busy));
    }

    void placeFlowEnds(const RowLayout& layout)
    {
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
            addEnd(end);
        });
    }

    void addEnd(FlowEnd end)
    {
        constexpr std::size_t endsPerHandOver = 4096;
        end.isOnHost = m_plan.lane.role == LaneRole::Host;
        m_ends.push_back(end);
        if (m_ends.size() == endsPerHandOver) {
            m_context.flows.add(m_ends);
            m_ends.clear();
        }
    }

    const LanePlan& m_plan;
    const LaneContext& m_context;
    SliceId m_nextId;
    BuiltLane m_built;
    std::vector<StagedMark> m_additions;
    std::vector<SliceId> m_ids;
    std::vector<FlowEnd> m_ends;
};

} // namespace

BuiltLane buildLane(const LanePlan& plan, const LaneContext& context)
{
    return LaneBuilder(plan, context).build();
}

} // namespace rankline
