#pragma once

#include "model/ingest/staging/staging.h"
#include "model/ingest/staging/time_filter.h"
#include "model/store/rank_writer.h"

namespace rankline {

/// Stores each memory event with the rank of its device. The lanes of all `ranks` must be settled.
void storeMemoryEvents(StagedTrace& trace, const TimeFilter& filter, RankWriter& writer,
                       std::vector<RankSummary>& ranks, int threads);

} // namespace rankline
