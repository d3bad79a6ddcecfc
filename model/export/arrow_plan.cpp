#include "model/export/arrow_plan.h"

namespace rankline {

namespace {

/// A slice at which an arrow begins or ends.
class ArrowSlice {
public:
    ArrowSlice(const Rank& rank, const PlacedSlice& placed, const ClockMapping& clock)
        : m_rank(rank), m_placed(placed), m_clock(clock), m_lane(rank.file->lane(placed.lane))
    {
    }

    SliceId id() const { return m_placed.id; }
    Time start() const { return m_clock.toAligned(m_placed.slice.start); }
    ArrowPlan::End at(Time aligned) const { return {m_rank.number, m_placed.lane, aligned}; }

    /// Whether an `s` or `f` at this time can only mean this slice.
    bool isPlainAt(Time aligned) const
    {
        const TimeRange own = m_placed.slice.range();
        const Time time = aligned == start() ? own.start : m_clock.toRecorded(aligned);
        if (m_lane.kind == LaneKind::Async || time < own.start || (time >= own.end && time > own.start))
            return false;
        bool isPlain = true;
        const auto check = [&](const Row& row, bool isAbove) {
            m_rank.file->scan(row, {own.start, time}, Fetch::Load, [&](SliceId other, const Slice& slice) {
                const bool hasEnded = slice.start < own.start && slice.range().end <= own.start;
                const bool encloses = isAbove && slice.start <= own.start && slice.range().end >= own.end;
                isPlain = isPlain && (other == id() || hasEnded || encloses);
                return isPlain;
            });
        };
        for (int depth = 0; depth < std::ssize(m_lane.rows); ++depth)
            check(m_lane.rows[std::size_t(depth)], depth < m_placed.depth);
        if (m_lane.instants)
            check(*m_lane.instants, false);
        return isPlain;
    }

    /// The first time at which no slice inside it runs, or else its start.
    Time firstOwnTime() const
    {
        const TimeRange own = m_placed.slice.range();
        Time time = own.start;
        if (const auto below = std::size_t(m_placed.depth) + 1; below < m_lane.rows.size()) {
            m_rank.file->scan(m_lane.rows[below], own, Fetch::Load, [&](SliceId, const Slice& inner) {
                const bool covers = inner.start <= time;
                if (covers)
                    time = inner.range().end + 1;
                return covers;
            });
        }
        return m_clock.toAligned(time < own.end ? time : own.start);
    }

private:
    const Rank& m_rank;
    PlacedSlice m_placed;
    const ClockMapping& m_clock;
    const Lane& m_lane;
};

void addArrow(ArrowPlan& plan, ArrowPlan::End source, ArrowPlan::End target, LabelId category)
{
    if (target.time < source.time)
        plan.arrows.push_back({target, source, category, true});
    else
        plan.arrows.push_back({source, target, category, false});
}

/// One id serves a source and any number of its targets.
bool bindById(ArrowPlan& plan, const ArrowSlice& source, const ArrowSlice& target, LabelId category)
{
    const auto taken = plan.bindings.find(source.id());
    const bool isFree =
        taken == plan.bindings.end() || (taken->second.source == source.id() && taken->second.category == category);
    if (!isFree || plan.bindings.contains(target.id()) || target.start() <= source.start())
        return false;
    plan.bindings[source.id()] = plan.bindings[target.id()] = {source.id(), category};
    return true;
}

void planArrow(ArrowPlan& plan, const ArrowSlice& source, const ArrowSlice& target, LabelId category)
{
    if (source.isPlainAt(source.start())) {
        // A target that began first may still be running, and then the arrow keeps its direction.
        for (const Time time : {std::max(source.start(), target.start()), target.start()}) {
            if (target.isPlainAt(time))
                return addArrow(plan, source.at(source.start()), target.at(time), category);
        }
    }
    if (bindById(plan, source, target, category))
        return;
    ++plan.uncertainArrows;
    addArrow(plan, source.at(source.firstOwnTime()), target.at(target.firstOwnTime()), category);
}

} // namespace

ArrowPlan planArrows(const Capture& capture, const Alignment& alignment, const std::vector<const Rank*>& ranks,
                     const std::function<bool(const Rank&, const PlacedSlice&)>& isWritten, const CancelToken& cancel)
{
    ArrowPlan plan;
    for (const Rank* rank : ranks) {
        if (rank->summary().flowsBySource == 0)
            continue;
        const ClockMapping& clock = alignment.clock(rank->number);
        const ClockMapping& hostClock = alignment.clock(capture.hostOf(*rank).number);
        const auto index = rank->file->block<BlockRef>(rank->summary().flowsBySource);
        for (const BlockRef& ref : *index) {
            cancel.check();
            const auto flows = rank->file->block<Flow>(ref.block, Fetch::Stream);
            for (const Flow& flow : *flows) {
                const Rank& owner = capture.ownerOf(*rank, flow.source);
                const auto source = owner.file->slice(flow.source);
                const auto target = rank->file->slice(flow.target);
                if (source && target && isWritten(owner, *source) && isWritten(*rank, *target))
                    planArrow(plan, {owner, *source, &owner == rank ? clock : hostClock}, {*rank, *target, clock},
                              flow.category);
            }
        }
    }
    return plan;
}

} // namespace rankline
