#pragma once

#include "tests/support/training_job.h"

#include <random>
#include <tuple>
#include <vector>

namespace rankline::test {

/// Its numbers, unlike those of the standard distributions, are the same everywhere.
class JobDice {
public:
    JobDice(unsigned seed, unsigned purpose, int index)
    {
        std::seed_seq seeds{seed, purpose, unsigned(index)};
        m_engine.seed(seeds);
    }
    double between(double low, double high) { return low + (high - low) * double(m_engine()) / double(UINT32_MAX); }

private:
    std::mt19937 m_engine;
};

struct JobGroup {
    int number = 0;
    QList<int> members;

    QByteArray memberText() const;
    QByteArray arguments(const QByteArray& kind, int elements) const;
};

/// A communicator or a direction between two ranks, and the count of the call in it.
using MeetingKey = std::tuple<int, int, int>;

struct Instruction {
    enum class Kind {
        BeginStep,
        HostRange,
        Kernel,
        Call,          ///< which the computing stream waits for
        QueueGradient, ///< launches the next Gradient
        Gradient,
        EndStep,
        Hang
    };

    Kind kind = Kind::Kernel;
    QByteArray name;
    QByteArray op;     ///< that launches it
    Time duration = 0; ///< for a call, of its transfer
    Time lag = 0;      ///< after which this member leaves
    int stream = 0;
    QByteArray arguments;
    std::vector<MeetingKey> meetings;
    int members = 0;
    bool isLost = false;
};

/// Writes down what one rank does, with all its durations.
class RankProgram {
public:
    static constexpr int computingStream = 7;

    RankProgram(const TrainingJob& job, const JobShape& shape, int rank);

    const std::vector<Instruction>& instructions() const { return m_instructions; }
    std::vector<JobGroup> groups() const { return {m_tensor, m_data, m_pipeline}; }

private:
    using Kind = Instruction::Kind;

    Time jittered(Time duration);
    MeetingKey next(int first, int other) { return {first, other, m_counts[{first, other}]++}; }

    void addCall(Instruction call);
    Instruction allReduce(const JobGroup& group, bool isNamed, int elements, Time transfer, int stream);
    void layers(const QByteArray& name, Time duration, bool queuesGradients = false);
    void reduceGradients();
    /// Either peer may be -1.
    void exchange(int sendTo, int receiveFrom);
    void passes();

    const JobShape& m_shape;
    int m_rank;
    JobDice m_dice;
    JobGroup m_tensor;
    JobGroup m_data;
    JobGroup m_pipeline;
    std::map<std::pair<int, int>, int> m_counts;
    std::vector<Instruction> m_instructions;
};

} // namespace rankline::test
