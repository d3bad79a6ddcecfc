#pragma once

#include "model/base/time.h"

#include <QList>
#include <QString>

#include <map>

namespace rankline::test {

/// A tensor- by data- by pipeline-parallel job. No collective spans all ranks, and each ends on its members within
/// 10 µs. Ranks count through a tensor-parallel group first and through the pipeline stages last.
struct ClusterShape {
    enum class Format { Ascend, Kineto, KinetoWithSeq };

    int tensor = 4;
    int data = 4;
    int stages = 1;
    int steps = 8;
    int layers = 4;
    unsigned seed = 1;
    Format format = Format::Ascend;

    QList<int> slowKernelRanks; ///< their matmul takes a quarter longer
    QList<int> slowHostRanks;   ///< they spend 40 ms more a step in load_batch
    double jitter = 0.01;       ///< of every duration; 0 makes all steps identical

    int ranksPerHost = 8;
    Time skew = 300 * second; ///< the most by which a host's clock is off
    double drift = 40e-6;     ///< and by which it runs fast or slow

    bool shiftsCounters = true;
    double unevenShare = 0.2; ///< of ranks that miss the first step, and of those that miss the last
    double dropShare = 0;     ///< of calls that a rank fails to record
    QList<int> missingRanks;
    bool recordsSteps = true;
    bool recordsGroups = true; ///< otherwise only HCCL's three digits tell them apart
    bool hashesCollide = false;

    int ranks() const { return tensor * data * stages; }
};

/// Writes a job's traces, as a profiler would, and knows what really happened.
class Cluster {
public:
    Cluster(const QString& folder, const ClusterShape& shape);

    const QString& folder() const { return m_folder; }
    /// What the clock of `rank` showed at a time since the job began.
    Time clock(int rank, Time trueTime) const;
    Time length() const { return m_length; }
    /// The same number for all calls that are one op.
    int opEndingAt(int rank, Time recordedEnd) const { return m_ops.at({rank, recordedEnd}); }
    /// The calls that another rank recorded too.
    int matchableCalls() const;

private:
    friend class ClusterRun;

    struct HostClock {
        Time offset = 0;
        double drift = 0;
    };

    QString m_folder;
    std::vector<HostClock> m_clocks; ///< by rank
    std::map<std::pair<int, Time>, int> m_ops;
    Time m_length = 0;
};

} // namespace rankline::test
