#pragma once

#include "model/ingest/sink/outline.h"

namespace rankline {

/// Notes what a profile of a distributed job should hold and this rank lacks.
void reportOmissions(const RankSummary& summary, const Outline& outline, DiagnosticLog& diagnostics);

} // namespace rankline
