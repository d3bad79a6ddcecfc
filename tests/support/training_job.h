#pragma once

#include "model/base/time.h"

#include <QList>
#include <QMap>
#include <QString>

#include <map>

namespace rankline::test {

/// What is wrong with a job. The same seed without it gives the fixed job, with every other duration unchanged.
struct JobFaults {
    QMap<int, double> matmulFactors; ///< by rank, on matmul_forward and matmul_backward
    QMap<int, Time> extraLoading;    ///< by rank, in each step's load_batch
    Time pause = 0;                  ///< in gc_collect, on another rank in each step
    int slowLinkRank = -1;           ///< the gradients of its data group take `slowLinkFactor` times as long
    double slowLinkFactor = 5;
    int hangingRank = -1; ///< it stays in read_shard in the last step, until a watchdog ends the job
};

/// A job as Kineto records it. The host launches ahead of the device and synchronises at the end of each step. Layers
/// end in an all-reduce of the tensor group, stages run one forward and one backward pass in turn, and the gradients'
/// all-reduces overlap the last backward pass on a stream of their own. Members leave an op within 10 µs.
struct JobShape {
    struct Jump {
        int host = 0;
        Time at = 0; ///< since the job began
        Time size = 0;
    };

    int tensor = 1; ///< ranks count through these first
    int data = 4;
    int stages = 1;
    bool stagesBeforeData = false; ///< in the numbering
    int steps = 6;
    int layers = 3;
    int microBatches = 1;
    unsigned seed = 1;
    double jitter = 0.01;
    JobFaults faults;

    bool batchesMessages = false; ///< without group or peer. A send and a receive in one call are always recorded so
    bool namesTensorGroup = true; ///< in the arguments of its calls
    bool namesDataGroup = true;
    bool declaresGroups = true;
    QByteArray stepMarker = "ProfilerStep#"; ///< the number follows a #; empty for none
    bool recordsSequenceNumbers = false;
    QString tensorKernel;   ///< a kernel of its own for the tensor group, recorded like any that computes
    double lostShare = 0;   ///< of calls that a rank fails to record
    double unevenShare = 0; ///< of ranks that miss the first step, and of those that miss the last
    QList<int> missingRanks;

    int ranksPerHost = 8;
    bool namesHosts = false;
    Time skew = 5 * second; ///< the most by which a host's clock is off
    double drift = 20e-6;   ///< and by which it runs fast or slow
    QList<Jump> jumps;

    int ranks() const { return tensor * data * stages; }
};

/// Runs a job, and knows what really happened. Unlike Cluster, it has what a critical path needs.
class TrainingJob {
public:
    explicit TrainingJob(JobShape shape);

    /// As rank0.pt.trace.json and so on. Returns `folder`.
    QString write(const QString& folder) const;

    /// Over all ranks and steps.
    Time meanStepTime() const { return m_meanStepTime; }
    Time length() const { return m_length; }
    /// What the clock of `rank` showed at a time since the job began.
    Time clock(int rank, Time trueTime) const;
    int pausingRank(int step) const;
    /// A number for each op that the recorded call took part in.
    QList<int> opsOfCall(int rank, TimeRange recorded) const { return m_opsByCall.at({rank, recorded}); }
    /// The calls that share an op with another recorded call.
    int matchableCalls() const;

private:
    friend class JobRun;

    struct HostClock {
        Time offset = 0;
        double drift = 0;
    };

    JobShape m_shape;
    std::vector<HostClock> m_hostClocks;
    std::map<int, QByteArray> m_traces;
    std::map<std::pair<int, TimeRange>, QList<int>> m_opsByCall;
    Time m_meanStepTime = 0;
    Time m_length = 0;
};

} // namespace rankline::test
