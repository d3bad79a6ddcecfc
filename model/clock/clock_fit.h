#pragma once

#include "model/clock/chaining.h"

namespace rankline {

/// Refines chained `offsets` so that all matched ends agree as well as they can, with outliers discounted. A rank gets
/// a drift of its own only where it clearly differs from that of its parent in the chain. The reference stays as it is.
std::map<int, ClockMapping> fitClocks(const Matching& matching, int reference, const std::map<int, Time>& offsets,
                                      const std::vector<ChainLink>& chain, const CancelToken& cancel);

} // namespace rankline
