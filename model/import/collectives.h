#pragma once

#include "model/import/job_facts.h"
#include "model/import/lane_builder.h"

namespace rankline {

/// Fills the summary's groups and collectives from what the lanes found.
void describeCollectives(const std::vector<BuiltLane>& lanes, const std::vector<Label>& labels, const JobFacts& job,
                         RankSummary& summary);

/// Lists the ops whose duration in communication.json is not the timeline's.
void compareWithSummary(const std::vector<Collective>& collectives, const JobFacts& job, DiagnosticLog& diagnostics);

} // namespace rankline
