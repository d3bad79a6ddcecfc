#include "tests/support/rank_program.h"

#include <QByteArrayList>

namespace rankline::test {

QByteArray JobGroup::memberText() const
{
    QByteArrayList numbers;
    for (const int member : members)
        numbers << QByteArray::number(member);
    return '[' + numbers.join(", ") + ']';
}

QByteArray JobGroup::arguments(const QByteArray& kind, int elements) const
{
    const QByteArray count = QByteArray::number(elements);
    return R"(,"Collective name":")" + kind + R"(","In msg nelems":)" + count + R"(,"Out msg nelems":)" + count +
           R"(,"dtype":"BFloat16","Group size":)" + QByteArray::number(members.size()) + R"(,"Process Group Name":")" +
           QByteArray::number(number) + R"(","Process Group Ranks":")" + memberText() + '"';
}

RankProgram::RankProgram(const TrainingJob& job, const JobShape& shape, int rank)
    : m_shape(shape), m_rank(rank), m_dice(shape.seed, 1, rank)
{
    const auto groupOf = [&](int role, int stride, int size) {
        const int first = rank - rank / stride % size * stride;
        JobGroup group{1 + 3 * first + role, {}};
        for (int n = 0; n < size; ++n)
            group.members << first + n * stride;
        return group;
    };
    m_tensor = groupOf(0, 1, shape.tensor);
    m_data = groupOf(1, shape.tensor * (shape.stagesBeforeData ? shape.stages : 1), shape.data);
    m_pipeline = groupOf(2, shape.tensor * (shape.stagesBeforeData ? 1 : shape.data), shape.stages);
    for (int step = 0; step < shape.steps; ++step) {
        m_instructions.push_back({Kind::BeginStep});
        m_instructions.push_back(
            {Kind::HostRange, "load_batch", {}, jittered(200 * microsecond) + shape.faults.extraLoading.value(rank)});
        if (shape.faults.pause > 0 && job.pausingRank(step) == rank)
            m_instructions.push_back({Kind::HostRange, "gc_collect", {}, shape.faults.pause});
        if (rank == shape.faults.hangingRank && step == shape.steps - 1)
            m_instructions.push_back({Kind::Hang, "read_shard"});
        passes();
        reduceGradients();
        m_instructions.push_back({Kind::Kernel, "adam", "aten::_fused_adam_", jittered(millisecond)});
        m_instructions.push_back({Kind::EndStep});
    }
}

Time RankProgram::jittered(Time duration)
{
    const double roll = m_dice.between(-1, 1);
    return Time(double(duration) * (1 + m_shape.jitter * (roll + m_dice.between(-2, 2))));
}

void RankProgram::addCall(Instruction call)
{
    call.lag = Time(m_dice.between(0, 10 * microsecond));
    call.isLost = m_dice.between(0, 1) < m_shape.lostShare;
    m_instructions.push_back(std::move(call));
}

Instruction RankProgram::allReduce(const JobGroup& group, bool isNamed, int elements, Time transfer, int stream)
{
    const MeetingKey key = next(-1, group.number);
    QByteArray arguments = isNamed ? group.arguments("allreduce", elements) : QByteArray();
    if (isNamed && m_shape.recordsSequenceNumbers)
        arguments += R"(,"Seq":)" + QByteArray::number(std::get<2>(key));
    return {.kind = Kind::Call,
            .name = "ncclDevKernel_AllReduce_Sum_bf16_RING_LL",
            .op = "nccl:all_reduce",
            .duration = transfer,
            .stream = stream,
            .arguments = arguments,
            .meetings = {key},
            .members = int(group.members.size())};
}

void RankProgram::layers(const QByteArray& name, Time duration, bool queuesGradients)
{
    for (int layer = 0; layer < m_shape.layers; ++layer) {
        const double factor = m_shape.faults.matmulFactors.value(m_rank, 1);
        m_instructions.push_back({Kind::Kernel, name, "aten::mm", Time(double(jittered(duration)) * factor)});
        if (m_shape.tensor > 1) {
            Instruction call = allReduce(m_tensor, m_shape.namesTensorGroup, 4 << 20, 300 * microsecond, 20);
            if (!m_shape.tensorKernel.isEmpty())
                std::tie(call.name, call.op, call.stream, call.arguments) =
                    std::tuple(m_shape.tensorKernel.toUtf8(), "custom::op", computingStream, QByteArray());
            addCall(std::move(call));
        }
        if (queuesGradients && m_shape.data > 1)
            m_instructions.push_back({Kind::QueueGradient, {}, "nccl:all_reduce"});
    }
}

void RankProgram::reduceGradients()
{
    const double factor = m_data.members.contains(m_shape.faults.slowLinkRank) ? m_shape.faults.slowLinkFactor : 1;
    for (int layer = 0; m_shape.data > 1 && layer < m_shape.layers; ++layer) {
        Instruction call = allReduce(m_data, m_shape.namesDataGroup, 32 << 20, Time(factor * 3 * millisecond), 24);
        call.kind = Kind::Gradient;
        addCall(std::move(call));
    }
}

void RankProgram::exchange(int sendTo, int receiveFrom)
{
    Instruction call{.kind = Kind::Call,
                     .name = "ncclDevKernel_SendRecv",
                     .op = "nccl:coalesced",
                     .duration = 250 * microsecond,
                     .stream = 28,
                     .members = 2};
    if (sendTo >= 0)
        call.meetings.push_back(next(m_rank, sendTo));
    if (receiveFrom >= 0)
        call.meetings.push_back(next(receiveFrom, m_rank));
    if (call.meetings.size() == 1 && !m_shape.batchesMessages) {
        const bool sends = sendTo >= 0;
        call.op = sends ? "nccl:send" : "nccl:recv";
        call.arguments = m_pipeline.arguments(sends ? "send" : "recv", 2 << 20) +
                         (sends ? R"(,"Dst Rank":)" : R"(,"Src Rank":)") +
                         QByteArray::number(std::max(sendTo, receiveFrom));
    }
    if (!call.meetings.empty())
        addCall(std::move(call));
}

void RankProgram::passes()
{
    const int stage = int(m_pipeline.members.indexOf(m_rank));
    const int previous = m_pipeline.members.value(stage - 1, -1);
    const int following = m_pipeline.members.value(stage + 1, -1);
    const int warmUp = std::min(m_shape.stages - 1 - stage, m_shape.microBatches);
    const int steady = m_shape.microBatches - warmUp;
    const auto forward = [&] { layers("matmul_forward", 3 * millisecond); };
    const auto backward = [&](int batch) {
        layers("matmul_backward", 6 * millisecond, batch == m_shape.microBatches - 1);
    };
    for (int batch = 0; batch < warmUp; ++batch) {
        exchange(-1, previous);
        forward();
        exchange(following, -1);
    }
    exchange(-1, steady > 0 ? previous : -1);
    for (int batch = 0; batch < steady; ++batch) {
        forward();
        exchange(following, following);
        backward(batch);
        exchange(previous, batch + 1 < steady ? previous : -1);
    }
    for (int batch = steady; batch < m_shape.microBatches; ++batch) {
        exchange(-1, following);
        backward(batch);
        exchange(previous, -1);
    }
}

} // namespace rankline::test
