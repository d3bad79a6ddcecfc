#pragma once

#include "model/match/matching.h"

namespace rankline {

struct MatchedCalls {
    std::vector<MatchedGroup> groups;
    std::vector<MatchedOp> ops;
    std::vector<Diagnostic> ties;
};

/// Decides among the pairings of every bucket, the clearest first, so that what one group reveals about the clocks
/// settles a doubt in another.
MatchedCalls matchCalls(const Capture& capture, const CancelToken& cancel);

} // namespace rankline
