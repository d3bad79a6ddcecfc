#pragma once

#include "model/explore/flow_chain.h"
#include "model/explore/statistics.h"

namespace rankline {

struct HostActivity {
    int lane = 0;        ///< of the rank that holds the host, which `work` names
    NameStatistics work; ///< within the gap
};

/// Why a device had nothing to do.
struct FreeGap {
    std::vector<HostActivity> host;      ///< the largest self times, first the largest
    std::optional<PlacedSlice> nextWork; ///< the device slice that ended the gap
    std::optional<ChainSlice> launch;    ///< the host call that launched it
};

/// `gap` is in the rank's recorded time. It reads blocks, and throws Error or Cancelled.
FreeGap explainGap(const std::shared_ptr<const Capture>& capture, int rank, TimeRange gap,
                   const CancelToken& cancel = {});

} // namespace rankline
