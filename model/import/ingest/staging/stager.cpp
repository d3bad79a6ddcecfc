#include "model/import/ingest/staging/stager.h"

#include "model/base/limits.h"
#include "model/import/ingest/staging/begins_and_ends.h"

#include <cmath>

namespace rankline {

namespace {

constexpr std::uint32_t unmapped = std::numeric_limits<std::uint32_t>::max();

} // namespace

void Stager::countLane()
{
    if (++m_laneCount > 2 * limits::lanesPerRank) // the exact count comes with the plan; this bounds the memory
        throw Error(fill(Text::tr("it has more than %1 lanes"), limits::lanesPerRank));
}

std::uint32_t Stager::threadIndex(EventBatch& batch, std::uint32_t local)
{
    std::uint32_t& index = batch.m_stagedThreads[local];
    if (index == unmapped) {
        index = m_threadKeys.intern(batch.m_threads.text(local));
        if (index == m_trace.threads.size()) {
            countLane();
            m_trace.threads.emplace_back();
            outline().threads.push_back({toText(m_threadKeys.field(index, 0)), toText(m_threadKeys.field(index, 1))});
            outline().processes.try_emplace(outline().threads.back().pid);
        }
    }
    return index;
}

LabelId Stager::labelId(EventBatch& batch, LabelId local)
{
    LabelId& id = batch.m_stagedLabels[local];
    if (id == unmapped) {
        id = m_labelKeys.intern(batch.m_labels.text(local));
        if (id == outline().labels.size()) {
            const Meaning& meaning = batch.m_meanings[local];
            outline().addLabel({toText(m_labelKeys.field(id, 0)), toText(m_labelKeys.field(id, 1)),
                                toText(m_labelKeys.field(id, 2)), meaning.role, meaning.link, meaning.stepNumber,
                                meaning.effect});
            m_latestThreadOfLabel.push_back(unmapped);
        }
    }
    return id;
}

void Stager::noteUse(std::uint32_t thread, LabelId label)
{
    if (std::exchange(m_latestThreadOfLabel[label], thread) != thread &&
        m_uses.insert(std::uint64_t{thread} << 32 | label).second)
        outline().threads[thread].labels.push_back({label, label});
}

void Stager::add(EventBatch& batch)
{
    batch.m_stagedThreads.resize(batch.m_threads.size(), unmapped);
    batch.m_stagedLabels.resize(batch.m_labels.size(), unmapped);
    const EventId firstEvent = m_lastEvent + 1;
    for (const RawEvent& event : batch.m_events)
        stage(batch, event);
    for (MemoryEvent event : batch.m_memory) {
        event.lane = int(threadIndex(batch, std::uint32_t(event.lane)));
        for (LabelId* name : {&event.allocator, &event.op})
            *name = *name == noLabel ? noLabel : labelId(batch, *name);
        m_trace.memory.add(event, m_trace.spill);
    }
    for (const Metadata& metadata : batch.m_metadata)
        applyMetadata(metadata, outline().threads[threadIndex(batch, metadata.thread)]);
    if (m_lastEvent > limits::eventsPerRank)
        throw Error(fill(Text::tr("it has more than %1 events"), limits::eventsPerRank));
    m_diagnostics.addAll(batch.m_diagnostics);
    if (m_lastEvent < firstEvent)
        return;
    m_argumentBlocks.push_back({m_writer.newBlockId(), {firstEvent, m_lastEvent - firstEvent}, {}});
    constexpr std::size_t mostUnwritten = 64;
    std::unique_lock lock(m_unwrittenMutex);
    m_unwritten.emplace_back(m_argumentBlocks.back().block, std::move(batch.m_packedArguments));
    if (m_unwritten.size() > mostUnwritten) {
        lock.unlock();
        const std::lock_guard turn(m_writingMutex);
        writeArguments();
    }
}

void Stager::catchUp()
{
    if (const std::unique_lock turn(m_writingMutex, std::try_to_lock); turn)
        writeArguments();
}

void Stager::writeArguments()
{
    std::unique_lock lock(m_unwrittenMutex);
    const auto blocks = std::exchange(m_unwritten, {});
    lock.unlock();
    for (const auto& [id, frame] : blocks)
        m_writer.writeBlock(id, frame);
}

void Stager::stage(EventBatch& batch, const RawEvent& event)
{
    const std::uint32_t index = threadIndex(batch, event.thread);
    StagedThread& thread = m_trace.threads[index];
    const LabelId label = labelId(batch, event.label);
    if (hasEventId(event.phase)) {
        ++m_lastEvent;
        m_filter.observe(event.time);
        m_latestLane = batch.role(event.label) == Role::PythonFrame ? &thread.python : &thread.own;
        if (event.phase == Phase::Slice || event.phase == Phase::Begin || event.phase == Phase::AsyncBegin)
            noteUse(index, label);
    }
    const StagedMark mark{event.time, event.value, label, m_lastEvent, event.phase};
    switch (event.phase) {
    case Phase::Slice:
        return m_latestLane->slices.add({event.time, event.value, label, m_lastEvent}, m_trace.spill);
    case Phase::Begin:
    case Phase::End:
        return thread.beginsAndEnds.add(mark, m_trace.spill);
    case Phase::AsyncBegin:
    case Phase::AsyncEnd:
        m_latestLane = &thread.async;
        m_trace.asyncThreads.push_back(index);
        return m_trace.asyncMarks.add(mark, m_trace.spill);
    case Phase::Instant:
        return thread.instants.add({event.time, 0, label, m_lastEvent}, m_trace.spill);
    case Phase::Counter: {
        auto& samples = thread.counters[label];
        if (samples.empty())
            countLane();
        return samples.add({event.time, std::bit_cast<double>(event.value)}, m_trace.spill);
    }
    case Phase::FlowStart:
    case Phase::FlowStep:
    case Phase::FlowEnd:
    case Phase::FlowEndAtNextSlice:
        return thread.flowEnds.add({event.time, event.value, label, ++m_flowEndCount, event.phase}, m_trace.spill);
    case Phase::Call:
    case Phase::MoreFacts:
    case Phase::Request:
        m_latestLane->additions.add({0, std::ssize(m_trace.facts), 0, m_lastEvent, event.phase}, m_trace.spill);
        return m_trace.facts.push_back(std::move(batch.m_facts[static_cast<std::size_t>(event.value)]));
    default:
        return m_latestLane->additions.add(mark, m_trace.spill);
    }
}

void Stager::applyMetadata(const Metadata& metadata, ThreadOutline& thread)
{
    constexpr qsizetype namesKept = 4;
    const QString text = toText(std::string_view(metadata.value));
    const double order = std::isfinite(text.toDouble()) ? text.toDouble() : 0;
    ProcessOutline& process = m_trace.outline.processOf(thread);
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

SeriesId Stager::finish()
{
    catchUp();
    m_writer.syncMeanwhile();
    m_filter.settle(outline().baseTime);
    m_labelKeys = {};
    m_uses = {};
    for (Diagnostic diagnostic : m_diagnostics.entries()) {
        if (diagnostic.time)
            *diagnostic.time += outline().baseTime;
        outline().diagnostics.add(diagnostic);
    }
    pairBeginsAndEnds(m_trace, m_filter, outline().diagnostics);
    return m_writer.writeIndex(m_argumentBlocks);
}

} // namespace rankline
