#pragma once

#include "model/compare/comparison.h"

#include <QSet>

namespace rankline {

/// What makes work the same in two runs. The names are comparable ones.
struct WorkName {
    enum class Sort : std::uint8_t { Host, Device, Transfer, Latency, Waiting, Unrecorded };

    Sort sort = Sort::Host;
    QString range; ///< the user's innermost
    QString op;    ///< the innermost operator within that range
    QString leaf;  ///< the kernel, or on the host the operator or call; empty for a range's own time

    bool isWork() const { return sort == Sort::Host || sort == Sort::Device || sort == Sort::Transfer; }
    bool operator<(const WorkName& other) const
    {
        if (sort != other.sort)
            return sort < other.sort;
        for (const QString WorkName::*part : {&WorkName::range, &WorkName::op}) {
            if (this->*part != other.*part)
                return this->*part < other.*part;
        }
        return leaf < other.leaf;
    }
};

/// One rank's time under one name, by compared step.
struct RankTally {
    std::vector<Time> work;
    std::vector<Time> onPath;
    Time besideTransfers = 0; ///< the part of its kernels' work, over all steps, during which a transfer ran
    /// Its longest stretch on the path, and what shows it: the range around it, else the operator or the slice itself.
    TimeRange longest;
    Destination place;
    int lane = 0;
};

using NameTally = std::map<int, RankTally>;

/// Where the time of one side's steps goes: all that each rank does, and the part of it that the step waits for. That
/// is the job's critical path or, where ranks are chosen, the mean of their own paths.
class Tally {
public:
    /// `steps` are numbers. Work in `ignoredRanges` counts for the range around them. Throws Error or Cancelled.
    Tally(const Side& side, const QList<int>& steps, const QSet<QString>& ignoredRanges, const CancelToken& cancel);

    const std::map<WorkName, NameTally>& names() const { return m_names; }
    /// Empty for a name that the side lacks.
    const NameTally& of(const WorkName& name) const;
    const std::vector<Time>& stepTimes() const { return m_stepTimes; }
    const std::vector<int>& stepKinds() const { return m_stepKinds; }
    const PathShares& pathShares() const { return m_shares; }
    /// The transfer that runs beside kernels for longest; empty without any.
    const QString& overlappedTransfer() const { return m_overlappedTransfer; }
    /// As meanWork() of all ranks.
    double meanBesideTransfers(const NameTally& tally) const;
    const QList<int>& ranks() const { return m_ranks; }
    std::size_t stepCount() const { return m_stepTimes.size(); }
    /// How many paths RankTally::onPath sums up in that step.
    int pathCount(std::size_t step) const { return std::max(m_pathCounts[step], 1); }

    /// The time on the path in each step.
    std::vector<Time> pathSeries(const NameTally& tally) const;
    /// The mean over these ranks, each in the steps that it recorded.
    double meanWork(const NameTally& tally, const QList<int>& ranks) const;

private:
    class Entering;

    QList<int> m_ranks;
    std::map<WorkName, NameTally> m_names;
    std::map<int, int> m_stepsOfRank;
    std::vector<Time> m_stepTimes;
    std::vector<int> m_stepKinds;
    std::vector<int> m_pathCounts;
    PathShares m_shares;
    QString m_overlappedTransfer;
};

} // namespace rankline
