#pragma once

#include "model/base/intervals.h"
#include "model/ingest/sink/outline.h"
#include "model/store/rank_writer.h"

namespace rankline {

/// Computing, communication and what is left, as the profilers that report them define them.
class Overlap {
public:
    Overlap(IntervalSet computing, const std::vector<Collective>& collectives);

    bool empty() const { return m_computing.empty() && m_communication.empty(); }
    /// The sums of the intervals that start within `range`, its end excluded. They are not clipped.
    Breakdown breakdown(TimeRange range) const;
    void setExposedBefore(std::vector<Collective>& collectives) const;
    /// Lanes like those of the profiler's own "Overlap Analysis".
    std::vector<Lane> writeLanes(RankWriter& writer, Outline& outline, SliceId& nextId) const;

private:
    IntervalSet m_computing;
    IntervalSet m_communication;
    IntervalSet m_notOverlapped;
    IntervalSet m_free;
};

} // namespace rankline
