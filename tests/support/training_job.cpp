#include "tests/support/training_job.h"

#include "model/base/text.h"
#include "tests/support/profiles.h"
#include "tests/support/rank_program.h"

#include <deque>

namespace rankline::test {

/// Lets each rank go on until it must wait for another.
class JobRun {
public:
    explicit JobRun(TrainingJob& job) : m_job(job), m_shape(job.m_shape)
    {
        for (int rank = 0; rank < m_shape.ranks(); ++rank) {
            JobDice dice(m_shape.seed, 2, rank);
            const int firstStep = dice.between(0, 1) < m_shape.unevenShare ? 1 : 0;
            const int lastStep = m_shape.steps - (dice.between(0, 1) < m_shape.unevenShare ? 2 : 1);
            m_ranks.push_back({rank, RankProgram(job, m_shape, rank), firstStep, lastStep});
        }
    }

    void run()
    {
        for (bool hasMoved = true; std::exchange(hasMoved, false);) {
            for (RankState& rank : m_ranks) {
                for (; rank.next < rank.program.instructions().size() && execute(rank); ++rank.next)
                    hasMoved = true;
                hasMoved |= std::exchange(m_someoneArrived, false);
            }
        }
        for (RankState& rank : m_ranks) {
            if (rank.next < rank.program.instructions().size())
                endByWatchdog(rank);
            m_job.m_length = std::max(m_job.m_length, rank.host);
            m_job.m_meanStepTime += rank.host / (Time{m_shape.steps} * m_shape.ranks());
            if (!m_shape.missingRanks.contains(rank.number))
                m_job.m_traces[rank.number] = header(rank) + rank.events.join(",\n") + "]}";
        }
    }

private:
    using Kind = Instruction::Kind;

    struct Launch {
        Time ready = 0;
        int correlation = 0;
    };
    struct RankState {
        int number = 0;
        RankProgram program;
        int firstStep = 0;
        int lastStep = 0;
        std::size_t next = 0;
        int step = -1;
        Time stepStart = 0;
        Time host = 0;
        Time computingFree = 0;
        Time gradientsFree = 0;
        int launches = 0;
        std::deque<Launch> queuedGradients;
        std::optional<Launch> waitingCall;
        QByteArrayList events;
    };
    struct MeetingState {
        int number = 0;
        int arrived = 0;
        Time lastArrival = 0;
    };

    static constexpr Time latency = 2 * microsecond;

    bool isRecording(const RankState& rank) const
    {
        return rank.step >= rank.firstStep && rank.step <= rank.lastStep && !m_shape.missingRanks.contains(rank.number);
    }

    TimeRange recorded(const RankState& rank, TimeRange range) const
    {
        const Time start = m_job.clock(rank.number, range.start);
        return {start, std::max(start, m_job.clock(rank.number, range.end))};
    }

    /// On the host without a stream.
    void record(RankState& rank, const char* category, const QByteArray& name, TimeRange range, int stream = 0,
                const QByteArray& arguments = {})
    {
        if (!isRecording(rank))
            return;
        const TimeRange shown = recorded(rank, range);
        rank.events << R"({"ph":"X","cat":")" + QByteArray(category) + R"(","name":")" + name +
                           (stream ? R"(","pid":0,"tid":)" + QByteArray::number(stream)
                                   : QByteArray(R"(","pid":700,"tid":700)")) +
                           R"(,"ts":)" + formatDecimal(shown.start, microsecond).toLatin1() + R"(,"dur":)" +
                           formatDecimal(shown.length(), microsecond).toLatin1() + R"(,"args":{)" + arguments + "}}";
    }

    static QByteArray tie(const Launch& launch) { return R"("correlation":)" + QByteArray::number(launch.correlation); }

    Launch launch(RankState& rank, const QByteArray& op)
    {
        const Time start = std::exchange(rank.host, rank.host + 20 * microsecond);
        const Launch launched{std::max(rank.host, rank.computingFree + latency), ++rank.launches};
        record(rank, "cpu_op", op, {start + microsecond, start + 19 * microsecond});
        record(rank, "cuda_runtime", "cudaLaunchKernel", {start + 10 * microsecond, start + 15 * microsecond}, 0,
               tie(launched));
        return launched;
    }

    void arrive(RankState& rank, const Instruction& call)
    {
        if (call.kind == Kind::Gradient) {
            rank.waitingCall = rank.queuedGradients.front();
            rank.waitingCall->ready = std::max(rank.waitingCall->ready, rank.gradientsFree + latency);
            rank.queuedGradients.pop_front();
        } else {
            rank.waitingCall = launch(rank, call.op);
        }
        for (const MeetingKey& key : call.meetings) {
            MeetingState& meeting = m_meetings.try_emplace(key, MeetingState{int(m_meetings.size())}).first->second;
            ++meeting.arrived;
            meeting.lastArrival = std::max(meeting.lastArrival, rank.waitingCall->ready);
        }
        m_someoneArrived = true;
    }

    void leave(RankState& rank, const Instruction& call, Time end)
    {
        const Launch launched = *std::exchange(rank.waitingCall, std::nullopt);
        (call.kind == Kind::Gradient ? rank.gradientsFree : rank.computingFree) = end;
        if (call.isLost || !isRecording(rank))
            return;
        record(rank, "kernel", call.name, {launched.ready, end}, call.stream, tie(launched) + call.arguments);
        for (const MeetingKey& key : call.meetings)
            m_job.m_opsByCall[{rank.number, recorded(rank, {launched.ready, end})}] << m_meetings.at(key).number;
    }

    /// False if it must wait.
    bool communicate(RankState& rank, const Instruction& call)
    {
        if (!rank.waitingCall)
            arrive(rank, call);
        Time lastArrival = 0;
        for (const MeetingKey& key : call.meetings) {
            if (m_meetings.at(key).arrived < call.members)
                return false;
            lastArrival = std::max(lastArrival, m_meetings.at(key).lastArrival);
        }
        leave(rank, call, lastArrival + call.duration + call.lag);
        return true;
    }

    void endStep(RankState& rank)
    {
        const Time done = std::max({rank.host, rank.computingFree, rank.gradientsFree}) + 5 * microsecond;
        record(rank, "cuda_runtime", "cudaStreamSynchronize", {rank.host + microsecond, done});
        rank.host = done + 5 * microsecond;
        if (const QByteArray& marker = m_shape.stepMarker; !marker.isEmpty())
            record(rank, "user_annotation", marker.endsWith('#') ? marker + QByteArray::number(rank.step) : marker,
                   {rank.stepStart, rank.host});
    }

    void workOnHost(RankState& rank, const QByteArray& name, Time duration)
    {
        record(rank, "user_annotation", name, {rank.host + microsecond, rank.host + microsecond + duration});
        rank.host += duration + latency;
    }

    bool execute(RankState& rank)
    {
        const Instruction& instruction = rank.program.instructions()[rank.next];
        switch (instruction.kind) {
        case Kind::BeginStep:
            ++rank.step;
            rank.stepStart = rank.host;
            break;
        case Kind::HostRange:
            workOnHost(rank, instruction.name, instruction.duration);
            break;
        case Kind::Kernel: {
            // Gradients are reduced after the last matmul was launched, so only the optimiser waits for them.
            const Launch launched = launch(rank, instruction.op);
            const Time start = std::max(launched.ready, rank.gradientsFree + latency);
            rank.computingFree = start + instruction.duration;
            record(rank, "kernel", instruction.name, {start, rank.computingFree}, RankProgram::computingStream,
                   tie(launched));
            break;
        }
        case Kind::QueueGradient:
            rank.queuedGradients.push_back(launch(rank, instruction.op));
            break;
        case Kind::Call:
        case Kind::Gradient:
            return communicate(rank, instruction);
        case Kind::EndStep:
            endStep(rank);
            break;
        case Kind::Hang:
            return false;
        }
        return true;
    }

    void endByWatchdog(RankState& rank)
    {
        constexpr Time timeout = 600 * second;
        const Instruction& stuck = rank.program.instructions()[rank.next];
        if (rank.waitingCall)
            leave(rank, stuck, rank.waitingCall->ready + timeout);
        else
            workOnHost(rank, stuck.name, timeout);
        endStep(rank);
    }

    QByteArray header(const RankState& rank) const
    {
        JobGroup world;
        for (int member = 0; member < m_shape.ranks(); ++member)
            world.members << member;
        std::vector<JobGroup> groups = rank.program.groups();
        groups.insert(groups.begin(), world);
        QByteArrayList declared;
        for (const JobGroup& group : groups) {
            if (m_shape.declaresGroups && group.members.size() > 1)
                declared << R"({"pg_name":")" + QByteArray::number(group.number) + R"(","pg_desc":")" +
                                (group.number == 0 ? "default_pg" : "undefined") + R"(","ranks":)" +
                                group.memberText() + '}';
        }
        const QByteArray host = R"("host_name":"node)" + QByteArray::number(rank.number / m_shape.ranksPerHost) + "\",";
        return '{' + (m_shape.namesHosts ? host : QByteArray()) + R"("distributedInfo":{"backend":"nccl","rank":)" +
               QByteArray::number(rank.number) + R"(,"world_size":)" + QByteArray::number(m_shape.ranks()) +
               R"(,"pg_config":[)" + declared.join(',') + R"(]},"traceEvents":[)";
    }

    TrainingJob& m_job;
    const JobShape& m_shape;
    std::deque<RankState> m_ranks;
    std::map<MeetingKey, MeetingState> m_meetings;
    bool m_someoneArrived = false;
};

TrainingJob::TrainingJob(JobShape shape) : m_shape(std::move(shape))
{
    for (int host = 0; host * m_shape.ranksPerHost < m_shape.ranks(); ++host) {
        JobDice dice(m_shape.seed, 3, host);
        m_hostClocks.push_back({Time(dice.between(-1, 1) * double(m_shape.skew)), dice.between(-1, 1) * m_shape.drift});
    }
    JobRun(*this).run();
}

QString TrainingJob::write(const QString& folder) const
{
    for (const auto& [rank, trace] : m_traces)
        writeFile(fill(u"%1/rank%2.pt.trace.json"_s, folder, rank), trace);
    return folder;
}

Time TrainingJob::clock(int rank, Time trueTime) const
{
    constexpr Time epoch = 1'790'000'000 * second;
    const int host = rank / m_shape.ranksPerHost;
    const HostClock& own = m_hostClocks.at(std::size_t(host));
    Time shown = epoch + own.offset + trueTime + std::llround(double(trueTime) * own.drift);
    for (const JobShape::Jump& jump : m_shape.jumps)
        shown += jump.host == host && trueTime >= jump.at ? jump.size : 0;
    return shown;
}

int TrainingJob::pausingRank(int step) const
{
    return int((m_shape.seed + unsigned(step) * 7919U) % unsigned(m_shape.ranks()));
}

int TrainingJob::matchableCalls() const
{
    std::map<int, int> callsByOp;
    for (const auto& [call, ops] : m_opsByCall) {
        for (const int op : ops)
            ++callsByOp[op];
    }
    return int(std::count_if(m_opsByCall.begin(), m_opsByCall.end(), [&](const auto& call) {
        return std::any_of(call.second.begin(), call.second.end(), [&](int op) { return callsByOp[op] > 1; });
    }));
}

} // namespace rankline::test
