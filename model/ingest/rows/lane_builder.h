#pragma once

#include "model/base/intervals.h"
#include "model/ingest/links/flow_binder.h"
#include "model/ingest/rows/lane_plan.h"
#include "model/ingest/staging/time_filter.h"
#include "model/store/rank_writer.h"

namespace rankline {

struct FoundCollective {
    SliceId slice = 0;
    TimeRange range;
    LabelId label = 0;
    const CollectiveFacts* facts = nullptr;
};

/// A stored lane, and what the rank as a whole needs to know of it.
struct BuiltLane {
    Lane lane;
    IntervalSet computing; ///< its kernels or, on a host thread, its ops
    IntervalSet busy;      ///< of a stream, for packing
    std::vector<FoundCollective> collectives;
    std::vector<Step> steps;
    DiagnosticLog diagnostics;
};

struct LaneContext {
    const StagedRank& rank;
    const TimeFilter& filter;
    RankWriter& writer;
    FlowBinder& flows;
    bool computesOnHost = false;
};

/// Lays out and stores one lane, emptying its staged events. Lanes may be built in parallel.
BuiltLane buildLane(const LanePlan& plan, const LaneContext& context);

} // namespace rankline
