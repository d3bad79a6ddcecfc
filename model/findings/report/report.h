#pragma once

#include "model/findings/report/stragglers.h"

namespace rankline {

struct RankWaits {
    int rank = 0;
    Time waiting = 0;
    Time transfer = 0;
    Time delay = 0; ///< that of its Straggler; 0 for any other rank
    bool operator==(const RankWaits&) const = default;
};

/// Why the step takes as long as it does, and who kept the others waiting.
struct Report {
    enum class Outcome {
        OneRank,
        NoCollectives,
        NoMatches,
        CallsOnly, ///< logs of calls in which nobody is to blame for a hang
        Healthy,
        Incomplete, ///< no rank stands out, but not all could be judged
        Blame,      ///< some finding holds a rank responsible
        UnknownProducer,
        MemoryOnly ///< snapshots
    };

    Outcome outcome = Outcome::OneRank;
    Explanation explanation;
    /// On which the waits were measured; for the recorded clocks, with each rank's matches and error.
    Alignment alignment;
    std::vector<Straggler> stragglers; ///< the worst first
    std::vector<RankWaits> ranks;      ///< in the order of Capture::ranks
    std::int64_t matchedOps = 0;
    QList<int> missingRanks;
    QList<int> uncomparedRanks; ///< they are here, but share no op with another rank
    int unreadSources = 0;

    bool leavesPartOut() const { return !missingRanks.isEmpty() || !uncomparedRanks.isEmpty() || unreadSources > 0; }
    /// Who is to blame, that nobody is, or that it cannot be known; then the largest gain, and what was left out.
    QString verdict() const;
    /// For a report without matched ops. Unlike the verdict, it says nothing of the step.
    QString whyUnmatched() const;
    bool operator==(const Report&) const = default;
};

/// Reads blocks and replays the graph, so keep it off the GUI thread. Throws Error or Cancelled.
Report analyse(const JobGraph& job, const CancelToken& cancel = {});

} // namespace rankline
