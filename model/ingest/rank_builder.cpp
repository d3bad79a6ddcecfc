#include "model/ingest/rank_builder.h"

#include "model/base/limits.h"
#include "model/ingest/rank_assembly.h"
#include "model/ingest/staging/begins_and_ends.h"

namespace rankline {
namespace {

constexpr std::uint32_t unmapped = std::numeric_limits<std::uint32_t>::max();

} // namespace

void RankBuilder::countLane()
{
    if (++m_laneCount > 2 * limits::lanesPerRank) // the exact count comes with the plan; this bounds the memory
        throw Error(fill(Text::tr("it has more than %1 lanes"), limits::lanesPerRank));
}

std::uint32_t RankBuilder::threadIndex(EventBatch& batch, std::uint32_t local)
{
    std::uint32_t& index = batch.m_builderThreads[local];
    if (index == unmapped) {
        index = m_threadKeys.intern(batch.m_threads.text(local));
        if (index == m_rank.threads.size()) {
            countLane();
            m_rank.threads.push_back({toText(m_threadKeys.field(index, 0)), toText(m_threadKeys.field(index, 1))});
        }
    }
    return index;
}

LabelId RankBuilder::labelId(EventBatch& batch, LabelId local)
{
    LabelId& id = batch.m_builderLabels[local];
    if (id == unmapped) {
        id = m_labelKeys.intern(batch.m_labels.text(local));
        if (id == m_rank.labels.size()) {
            m_rank.addLabel({toText(m_labelKeys.field(id, 0)), toText(m_labelKeys.field(id, 1)),
                             toText(m_labelKeys.field(id, 2)), batch.role(local)});
        }
    }
    return id;
}

void RankBuilder::merge(EventBatch& batch)
{
    batch.m_builderThreads.resize(batch.m_threads.size(), unmapped);
    batch.m_builderLabels.resize(batch.m_labels.size(), unmapped);
    const EventId firstEvent = m_lastEvent + 1;
    for (const RawEvent& event : batch.m_events)
        stage(batch, event);
    for (const Metadata& metadata : batch.m_metadata)
        applyMetadata(metadata, m_rank.threads[threadIndex(batch, metadata.thread)]);
    if (m_lastEvent > limits::eventsPerRank)
        throw Error(fill(Text::tr("it has more than %1 events"), limits::eventsPerRank));
    if (m_lastEvent >= firstEvent)
        m_argumentBlocks.push_back(
            {m_writer.writeBlock(batch.m_packedArguments), {firstEvent, m_lastEvent - firstEvent}, {}});
    m_diagnostics.addAll(batch.m_diagnostics);
}

void RankBuilder::stage(EventBatch& batch, const RawEvent& event)
{
    const std::uint32_t index = threadIndex(batch, event.thread);
    StagedThread& thread = m_rank.threads[index];
    const LabelId label = labelId(batch, event.label);
    const Role role = batch.role(event.label);
    if (event.phase <= Phase::Instant) {
        ++m_lastEvent;
        m_filter.observe(event.time);
        m_latestLane = role == Role::PythonFrame ? &thread.python : &thread.own;
        thread.hasSteps |= role == Role::Step;
        thread.hasDeviceWork |= role == Role::Kernel || role == Role::Copy ||
                                (role == Role::Collective && !m_rank.labels[label].name.startsWith(u"gloo:"));
    }
    const StagedMark mark{event.time, event.value, label, m_lastEvent, event.phase};
    switch (event.phase) {
    case Phase::Slice:
        return m_latestLane->slices.add({event.time, event.value, label, m_lastEvent});
    case Phase::Begin:
    case Phase::End:
        return thread.beginsAndEnds.add(mark);
    case Phase::AsyncBegin:
    case Phase::AsyncEnd:
        m_latestLane = &thread.async;
        m_rank.asyncThreads.push_back(index);
        return m_rank.asyncMarks.add(mark);
    case Phase::Instant:
        return thread.instants.add({event.time, 0, label, m_lastEvent});
    case Phase::Counter: {
        auto& samples = thread.counters[label];
        if (samples.empty())
            countLane();
        return samples.add({event.time, std::bit_cast<double>(event.value)});
    }
    case Phase::FlowStart:
    case Phase::FlowStep:
    case Phase::FlowEnd:
    case Phase::FlowEndAtNextSlice:
        return thread.flowEnds.add({event.time, event.value, label, ++m_flowEndCount, event.phase});
    case Phase::CollectiveFacts:
        m_latestLane->additions.add({0, std::ssize(m_rank.facts), 0, m_lastEvent, event.phase});
        return m_rank.facts.push_back(std::move(batch.m_facts[static_cast<std::size_t>(event.value)]));
    default:
        return m_latestLane->additions.add(mark);
    }
}

void RankBuilder::applyMetadata(const Metadata& metadata, StagedThread& thread)
{
    constexpr qsizetype namesKept = 4;
    const QString text = toText(std::string_view(metadata.value));
    const double order = std::isfinite(text.toDouble()) ? text.toDouble() : 0;
    StagedProcess& process = m_rank.processes[thread.pid];
    switch (metadata.kind) {
    case Metadata::Kind::ProcessName:
        process.name = text;
        break;
    case Metadata::Kind::ProcessLabel:
        process.label = text;
        break;
    case Metadata::Kind::ProcessOrder:
        process.order = order;
        break;
    case Metadata::Kind::ThreadName:
        thread.names.removeAll(text);
        thread.names << text;
        if (thread.names.size() > namesKept)
            thread.names.removeFirst();
        break;
    case Metadata::Kind::ThreadOrder:
        thread.order = order;
        break;
    }
}

void RankBuilder::finish(Time baseTime, const JobFacts& job, const QString& source, int threads,
                         const CancelToken& cancel)
{
    m_filter.settle(baseTime);
    m_labelKeys = {};
    DiagnosticLog diagnostics = job.diagnostics;
    for (Diagnostic diagnostic : m_diagnostics.entries()) {
        if (diagnostic.time)
            *diagnostic.time += baseTime;
        diagnostics.add(diagnostic);
    }
    pairBeginsAndEnds(m_rank, m_filter, diagnostics);
    RankSummary summary = assembleRank({m_rank, m_filter, job, m_writer, diagnostics, threads, cancel});
    summary.arguments = m_writer.writeIndex(m_argumentBlocks);
    DiagnosticLog sourced;
    sourced.addAll(diagnostics, source);
    summary.diagnostics = sourced.entries();
    cancel.check();
    m_writer.finish(summary, m_rank.labels);
}

} // namespace rankline
