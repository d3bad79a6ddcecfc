#pragma once

#include "model/base/intervals.h"
#include "model/ingest/staging/staging.h"
#include "model/store/rank_writer.h"

namespace rankline {

/// Computing, communication and what is left, as Ascend's profiler defines them.
class Overlap {
public:
    Overlap(IntervalSet computing, const std::vector<Collective>& collectives);

    bool empty() const { return m_computing.empty() && m_communication.empty(); }
    /// The sums of the intervals that start within `range`, its end excluded. They are not clipped.
    Breakdown breakdown(TimeRange range) const;
    void setExposedBefore(std::vector<Collective>& collectives) const;
    /// Lanes like those of the profiler's own "Overlap Analysis".
    std::vector<Lane> writeLanes(RankWriter& writer, StagedRank& rank, SliceId firstId) const;

private:
    IntervalSet m_computing;
    IntervalSet m_communication;
    IntervalSet m_notOverlapped;
    IntervalSet m_free;
};

} // namespace rankline
