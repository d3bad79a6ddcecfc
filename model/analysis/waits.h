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

/// In the order of the op's members.
std::vector<Wait> waitsIn(const MatchedOp& op, const Alignment& alignment);

/// A row of the SQL table `collectives`. A call without a counterpart has an id of its own and no wait.
struct CollectiveRow {
    std::int64_t id = 0;
    int rank = 0;
    SliceId slice = noSlice;
    QString groupName;
    QString kind;
    std::optional<Time> wait;
};

/// By id, which follows time. Uses `saved`, or an automatic alignment where nobody has chosen one.
std::vector<CollectiveRow> collectiveRows(const Capture& capture, const Alignment& saved);

} // namespace rankline
