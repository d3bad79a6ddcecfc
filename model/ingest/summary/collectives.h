#pragma once

#include "model/ingest/rows/lane_builder.h"
#include "model/ingest/sink/job_facts.h"

namespace rankline {

/// Fills the summary's groups and collectives from what the lanes found.
void describeCollectives(const std::vector<BuiltLane>& lanes, const std::vector<Label>& labels, const JobFacts& job,
                         RankSummary& summary);

/// Lists the ops whose duration in communication.json is not the timeline's.
void compareWithSummary(const std::vector<Collective>& collectives, const JobFacts& job, DiagnosticLog& diagnostics);

} // namespace rankline
