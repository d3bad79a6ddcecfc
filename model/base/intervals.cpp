#include "model/base/intervals.h"

namespace rankline {

IntervalSet::IntervalSet(std::vector<TimeRange> ranges) : m_ranges(std::move(ranges))
{
    if (!std::is_sorted(m_ranges.begin(), m_ranges.end()))
        std::stable_sort(m_ranges.begin(), m_ranges.end());
    joinNeighbours();
}

void IntervalSet::joinNeighbours()
{
    std::size_t kept = 0;
    for (const TimeRange range : m_ranges) {
        if (range.length() == 0)
            continue;
        if (kept > 0 && range.start <= m_ranges[kept - 1].end)
            m_ranges[kept - 1].include(range);
        else
            m_ranges[kept++] = range;
    }
    m_ranges.resize(kept);
}

Time IntervalSet::length() const
{
    Time sum = 0;
    for (const TimeRange range : m_ranges)
        sum += range.length();
    return sum;
}

Time IntervalSet::lengthIn(TimeRange range) const
{
    Time sum = 0;
    auto next =
        std::partition_point(m_ranges.begin(), m_ranges.end(), [&](TimeRange own) { return own.end <= range.start; });
    for (; next != m_ranges.end() && next->start < range.end; ++next)
        sum += next->clippedTo(range).length();
    return sum;
}

bool IntervalSet::overlaps(TimeRange range) const
{
    const auto next =
        std::partition_point(m_ranges.begin(), m_ranges.end(), [&](TimeRange own) { return own.end <= range.start; });
    return next != m_ranges.end() && next->start < std::max(range.end, range.start + 1);
}

IntervalSet IntervalSet::united(const IntervalSet& other) const
{
    IntervalSet both;
    both.m_ranges.resize(m_ranges.size() + other.m_ranges.size());
    std::merge(m_ranges.begin(), m_ranges.end(), other.m_ranges.begin(), other.m_ranges.end(), both.m_ranges.begin());
    both.joinNeighbours();
    return both;
}

IntervalSet IntervalSet::minus(const IntervalSet& other) const
{
    IntervalSet rest;
    rest.m_ranges.reserve(m_ranges.size() + other.m_ranges.size());
    auto hole = other.m_ranges.begin();
    for (TimeRange range : m_ranges) {
        for (; hole != other.m_ranges.end() && hole->start < range.end; ++hole) {
            if (hole->start > range.start)
                rest.m_ranges.push_back({range.start, hole->start});
            range.start = std::max(range.start, hole->end);
            if (hole->end > range.end)
                break;
        }
        if (range.start < range.end)
            rest.m_ranges.push_back(range);
    }
    return rest;
}

} // namespace rankline
