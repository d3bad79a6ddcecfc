#pragma once

#include "model/ingest/rows/lane_builder.h"

namespace rankline {

/// A launch of a collective, and the lanes of the thread that made it.
struct CallLaunch {
    Time time = 0;
    const BuiltLane* lane = nullptr;
};
using CallLaunches = std::multimap<SliceId, CallLaunch>;

/// Fills the summary's groups and collectives from what its lanes found. A call's lane is its place in `lanes`.
void describeCollectives(std::span<const BuiltLane* const> lanes, const CallLaunches& launches, const Outline& outline,
                         RankSummary& summary);

} // namespace rankline
