#pragma once

#include "model/sources/capture_plan.h"

namespace rankline {

/// Replicas write the same rank numbers into one folder at once, and the order of their files says nothing. Finds
/// captures that ran at the same time, and moves each rank to the one that it communicated with.
void sortOutReplicas(std::vector<CapturePlan>& plans, const std::vector<Recording>& recordings);

} // namespace rankline
