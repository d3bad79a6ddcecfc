#pragma once

#include "model/analysis/report.h"

namespace rankline {

/// What the late rank spent more time on than the typical ones before these arrivals, the most telling first.
/// `instances` begins with the worst.
std::vector<Cause> findCauses(const Capture& capture, const std::vector<Instance>& instances, Time wholeDelay,
                              const CancelToken& cancel);

} // namespace rankline
