#pragma once

#include "model/import/ingest/sink/trace_sink.h"
#include "model/import/ingest/staging/staging.h"
#include "model/import/ingest/staging/time_filter.h"
#include "model/store/rank_writer.h"

#include <unordered_set>

namespace rankline {

/// The sink of every import. It packs the events by thread, and keeps none of their arguments for long.
class Stager : public TraceSink {
public:
    Stager(RankWriter& writer, SpillFile& spill) : m_writer(writer), m_trace{spill} {}

    void add(EventBatch& batch) override;
    void catchUp() override;
    Outline& outline() override { return m_trace.outline; }

    /// Call it after the last batch. It pairs begins with ends, and returns the index of the arguments.
    SeriesId finish();
    StagedTrace& trace() { return m_trace; }
    const TimeFilter& filter() const { return m_filter; }

private:
    std::uint32_t threadIndex(EventBatch& batch, std::uint32_t local);
    LabelId labelId(EventBatch& batch, LabelId local);
    void stage(EventBatch& batch, const RawEvent& event);
    void noteUse(std::uint32_t thread, LabelId label);
    void applyMetadata(const Metadata& metadata, ThreadOutline& thread);
    void countLane();
    /// Under m_writingMutex, which keeps the blocks in the order in which SQLite appends fastest.
    void writeArguments();

    RankWriter& m_writer;
    StagedTrace m_trace;
    TimeFilter m_filter;
    Interner m_threadKeys;
    Interner m_labelKeys;
    std::vector<std::uint32_t> m_latestThreadOfLabel;
    std::unordered_set<std::uint64_t> m_uses;
    std::vector<BlockRef> m_argumentBlocks;
    std::mutex m_unwrittenMutex;
    std::vector<std::pair<BlockId, QByteArray>> m_unwritten;
    std::mutex m_writingMutex;
    EventId m_lastEvent = 0;
    std::uint32_t m_flowEndCount = 0;
    std::size_t m_laneCount = 0;
    StagedLane* m_latestLane = nullptr;
    DiagnosticLog m_diagnostics;
};

} // namespace rankline
