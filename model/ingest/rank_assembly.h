#pragma once

#include "model/base/parallel.h"
#include "model/ingest/sink/job_facts.h"
#include "model/ingest/staging/staging.h"
#include "model/ingest/staging/time_filter.h"
#include "model/store/rank_writer.h"

namespace rankline {

struct RankParts {
    StagedRank& rank;
    const TimeFilter& filter;
    const JobFacts& job;
    RankWriter& writer;
    DiagnosticLog& diagnostics;
    int threads;
    const CancelToken& cancel;
};

/// Turns a staged rank into stored lanes and flows, and says what it holds.
RankSummary assembleRank(const RankParts& parts);

} // namespace rankline
