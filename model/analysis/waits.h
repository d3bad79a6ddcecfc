#pragma once

#include "model/clock/alignment.h"
#include "model/match/matching.h"

namespace rankline {

/// How one rank spent its time in a matched op.
struct Wait {
    SliceRef slice;
    TimeRange range;       ///< on the common clock
    Time waiting = 0;      ///< until the last member arrived
    Time transfer = 0;     ///< the rest of its call
    Time lateness = 0;     ///< its arrival after the latest other one; negative for all but the last
    Time behindMedian = 0; ///< its arrival after the median of the others
};

/// In the order of the op's members. The call of its continuing rank neither waits nor transfers here, since its time
/// counts in the op that ended it.
std::vector<Wait> waitsIn(const MatchedOp& op, const Alignment& alignment);

} // namespace rankline
