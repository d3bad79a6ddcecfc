#include "model/ingest/summary/overlap.h"

namespace rankline {
namespace {

IntervalSet unionOf(const std::vector<Collective>& collectives)
{
    std::vector<TimeRange> ranges;
    ranges.reserve(collectives.size());
    for (const Collective& op : collectives)
        ranges.push_back(op.range);
    return IntervalSet(std::move(ranges));
}

Time lengthStartingIn(const IntervalSet& set, TimeRange range)
{
    const std::vector<TimeRange>& all = set.ranges();
    Time sum = 0;
    auto next = std::partition_point(all.begin(), all.end(), [&](TimeRange own) { return own.start < range.start; });
    for (; next != all.end() && next->start < range.end; ++next)
        sum += next->length();
    return sum;
}

} // namespace

Overlap::Overlap(IntervalSet computing, const std::vector<Collective>& collectives)
    : m_computing(std::move(computing)), m_communication(unionOf(collectives)),
      m_notOverlapped(m_communication.minus(m_computing))
{
    const IntervalSet busy = m_computing.united(m_communication);
    m_free = IntervalSet({busy.extent()}).minus(busy);
}

Breakdown Overlap::breakdown(TimeRange range) const
{
    return {lengthStartingIn(m_computing, range), lengthStartingIn(m_communication, range),
            lengthStartingIn(m_notOverlapped, range), lengthStartingIn(m_free, range)};
}

void Overlap::setExposedBefore(std::vector<Collective>& collectives) const
{
    auto next = m_notOverlapped.ranges().begin();
    const auto last = m_notOverlapped.ranges().end();
    Time whole = 0;
    for (Collective& op : collectives) {
        for (; next != last && next->end <= op.range.start; ++next)
            whole += next->length();
        op.exposedBefore = whole + (next == last ? 0 : TimeRange{next->start, op.range.start}.length());
    }
}

std::vector<Lane> Overlap::writeLanes(RankWriter& writer, Outline& outline, SliceId& nextId) const
{
    std::vector<Lane> lanes;
    const auto write = [&](const QString& name, Role role, const IntervalSet& set) {
        if (set.empty())
            return;
        const LabelId label = outline.addLabel({name, {}, {}, role});
        const std::vector<TimeRange>& ranges = set.ranges();
        Lane lane{.kind = LaneKind::Derived,
                  .role = LaneRole::Overlap,
                  .pid = u"Overlap Analysis"_s,
                  .tid = name,
                  .process = u"Overlap Analysis"_s,
                  .thread = name};
        lane.rows.push_back(writer.writeRow(nextId, ranges.size(), [&](std::size_t i) {
            return Slice{ranges[i].start, ranges[i].length(), ranges[i].length(), label};
        }));
        nextId += static_cast<SliceId>(ranges.size());
        lanes.push_back(std::move(lane));
    };
    write(u"Computing"_s, Role::Computing, m_computing);
    write(u"Communication"_s, Role::Communication, m_communication);
    write(u"Communication(Not Overlapped)"_s, Role::NotOverlapped, m_notOverlapped);
    write(u"Free"_s, Role::Free, m_free);
    return lanes;
}

} // namespace rankline
