#pragma once

#include "model/analysis/report.h"

namespace rankline {

/// The delay that a rank caused by itself, in the group where that is largest.
struct Blame {
    int rank = 0;
    Time delay = 0;
    bool standsOut = false;
    int lateSteps = 0;
    std::vector<Instance> instances; ///< the few worst, worst first; only where it stands out
};

/// In the order of Capture::ranks.
///
/// Between two ops of a group, a rank's own time is what passed minus what it spent in exposed communication. A rank
/// that is late because it waited in another group has no more own time than its peers, and so gets no blame.
std::vector<Blame> assignBlame(const Matching& matching, const Alignment& alignment, const CancelToken& cancel);

} // namespace rankline
