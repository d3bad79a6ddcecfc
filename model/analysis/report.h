#pragma once

#include "model/clock/alignment.h"
#include "model/match/matching.h"

namespace rankline {

/// Something on which a late rank spent more time than its peers before it arrived.
struct Cause {
    enum class Kind { Annotation, HostOp, PythonFrame, Kernel, Idle };

    Kind kind = Kind::Idle;
    QString name;
    Time excess = 0;  ///< over a typical rank; found in the worst instances, and scaled to the whole delay
    double share = 0; ///< of the delay
    SliceRef slice;   ///< its longest slice before the worst instance; noSlice for idle time

    TimeRange range; ///< of that slice, as recorded

    QString kindText() const;
};

/// One arrival of a late rank, beside that of a typical one. Each range is in its rank's recorded time, and leads
/// from its arrival at the group's previous op to its arrival at this one.
struct Instance {
    SliceRef late;
    SliceRef typical;
    TimeRange lateRange;
    TimeRange typicalRange;
    Time delay = 0;
};

struct Straggler {
    int rank = 0;
    Time delay = 0;
    int steps = 0; ///< in how many it was late; 0 where no steps are recorded
    Instance worst;
    std::vector<Cause> causes; ///< the most telling first

    /// "Rank 2 delayed the others by 180 ms over 3 steps, mostly in load_batch."
    QString sentence() const;
    /// The slice to show: that of its first cause, or else its late op.
    SliceRef culprit() const;
    /// The stretch of the common clock that shows the worst instance on both ranks, and `cause` if one is given.
    TimeRange scene(const Capture& capture, const Alignment& alignment, const Cause* cause = nullptr) const;
};

/// A matched op, summed up over its members.
struct OpSummary {
    std::uint32_t op = 0; ///< in Matching::ops()
    Time start = 0;       ///< the first arrival, on the common clock
    Time longestWait = 0;
    Time transfer = 0; ///< the median over the members
    SliceRef last;     ///< the member that arrived last
    Time lateness = 0; ///< of that member
    int step = -1;
};

struct RankWaits {
    int rank = 0;
    Time waiting = 0;
    Time transfer = 0;
    Time delay = 0; ///< that it caused by itself, whether or not that stands out
};

/// Who kept the others waiting, and why.
struct Report {
    enum class Outcome {
        OneRank,
        NoCollectives,
        NoMatches,
        Healthy,
        Incomplete, ///< no rank stands out, but not all could be judged
        Stragglers
    };

    Outcome outcome = Outcome::OneRank;
    Alignment
        alignment; ///< on which the waits were measured; for the recorded clocks, with each rank's matches and error
    std::vector<Straggler> stragglers; ///< the worst first
    std::vector<RankWaits> ranks;      ///< in the order of Capture::ranks
    std::vector<OpSummary> ops;        ///< by start
    QList<int> missingRanks;
    QList<int> uncomparedRanks; ///< they are here, but share no op with another rank
    int unreadSources = 0;

    /// The worst straggler, that the job is healthy, or what cannot be known; then what was left out.
    QString verdict() const;
};

/// Reads blocks to find the causes, so keep it off the GUI thread. Throws Error or Cancelled.
/// `alignment` is Run::clocks, never the user's.
Report analyse(const Matching& matching, const Alignment& alignment, const CancelToken& cancel = {});

} // namespace rankline
