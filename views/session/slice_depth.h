#pragma once

#include "model/store/rank_summary.h"

namespace rankline {

/// The row of its lane in which a slice lies, without reading a block. 0 for one that is in none.
inline int depthInLane(const Lane& lane, SliceId id)
{
    const auto row =
        std::ranges::find_if(lane.rows, [id](const Row& r) { return id >= r.firstId && id - r.firstId < r.count; });
    return row == lane.rows.end() ? 0 : int(row - lane.rows.begin());
}

} // namespace rankline
