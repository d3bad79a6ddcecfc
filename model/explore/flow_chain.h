#pragma once

#include "model/store/rank_file.h"

// These read blocks and can throw Error, so call them off the GUI thread.

namespace rankline {

struct FlowLink {
    enum class Kind {
        Recorded,
        Inferred, ///< from correlation or connection ids
        Nested    ///< the target runs inside the source, on its thread
    };

    PlacedSlice source;
    PlacedSlice target;
    Kind kind = Kind::Recorded;
    LabelId category = 0; ///< of the flow; meaningless for Nested
};

/// What led to a slice and what it led to: Python op, queue, runtime call, kernel or collective.
struct FlowChain {
    std::vector<PlacedSlice> slices; ///< causes before effects, the asked one among them; empty if it has no links
    std::vector<FlowLink> links;
    bool truncated = false; ///< it launched more than can be shown
};

FlowChain flowChain(const RankFile& file, SliceId id);

enum class Direction { Backward, Forward };

/// The neighbour of `id` in its chain, for the keys [ and ].
std::optional<SliceId> followChain(const RankFile& file, SliceId id, Direction direction);

/// Why a slice on the device has no arrow from the host. Empty if it has one or needs none.
QString whyNoLaunch(const RankFile& file, SliceId id);

} // namespace rankline
