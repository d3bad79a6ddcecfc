#pragma once

#include "model/ingest/sink/event_batch.h"
#include "model/ingest/sink/job_facts.h"
#include "model/input/source.h"

#include <functional>

// The files that Ascend's profilers write beside the timeline.

namespace rankline {

/// A side file that cannot be read becomes a diagnostic.
void readSideFiles(const Source& source, JobFacts& job);

/// For a rank without a timeline: the collectives of communication.json and the kernels of the CSV summary.
void readSummaryEvents(const Source& source, JobFacts& job, const std::function<void(EventBatch&)>& merge);

} // namespace rankline
