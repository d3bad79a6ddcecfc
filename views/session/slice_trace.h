#pragma once

#include "views/session/path_tracer.h"

namespace rankline {

/// The chain that a slice waited for. It has no segments if nothing of that was recorded. Throws Error or Cancelled.
TracedPath traceToSlice(const JobGraph& job, const SelectedSlice& target, const CancelToken& cancel);

} // namespace rankline
