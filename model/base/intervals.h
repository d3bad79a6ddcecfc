#pragma once

#include "model/base/time.h"

#include <vector>

namespace rankline {

/// Sorted, disjoint ranges.
class IntervalSet {
public:
    IntervalSet() = default;
    /// The union of `ranges`, which may overlap and come in any order.
    explicit IntervalSet(std::vector<TimeRange> ranges);

    const std::vector<TimeRange>& ranges() const { return m_ranges; }
    bool empty() const { return m_ranges.empty(); }
    TimeRange extent() const { return empty() ? TimeRange() : TimeRange{m_ranges.front().start, m_ranges.back().end}; }
    Time length() const;
    Time lengthIn(TimeRange range) const;
    bool overlaps(TimeRange range) const;
    IntervalSet united(const IntervalSet& other) const;
    IntervalSet minus(const IntervalSet& other) const;

private:
    void joinNeighbours();

    std::vector<TimeRange> m_ranges;
};

} // namespace rankline
