#pragma once

#include "model/clock/alignment.h"
#include "model/match/matching.h"

namespace rankline {

/// Fits every rank's clock to the ends of all matched ops. Offsets are given at each rank's start. Without
/// `reference`, it is the lowest of the largest set of ranks that collectives connect. Throws Error if there is no
/// such rank.
Alignment alignAutomatically(const Matching& matching, std::optional<int> reference = {},
                             const CancelToken& cancel = {});

/// How far the recorded clocks lie apart, if that is clearly more than the error of `automatic`.
std::optional<Time> clockDisagreement(const Capture& capture, const Alignment& automatic);

} // namespace rankline
