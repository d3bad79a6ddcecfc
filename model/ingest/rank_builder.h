#pragma once

#include "model/base/parallel.h"
#include "model/ingest/sink/job_facts.h"
#include "model/ingest/staging/staging.h"
#include "model/ingest/staging/time_filter.h"
#include "model/store/rank_writer.h"

namespace rankline {

/// Every reader feeds this. It takes batches in file order and writes the rank file.
class RankBuilder {
public:
    explicit RankBuilder(const QString& rankFile) : m_writer(rankFile) {}

    /// Takes the events of a sealed batch. Throws Error past a limit.
    void merge(EventBatch& batch);
    /// `baseTime` is added to every time. Findings without a source get `source`.
    void finish(Time baseTime, const JobFacts& job, const QString& source, int threads, const CancelToken& cancel);

private:
    std::uint32_t threadIndex(EventBatch& batch, std::uint32_t local);
    LabelId labelId(EventBatch& batch, LabelId local);
    void stage(EventBatch& batch, const RawEvent& event);
    void applyMetadata(const Metadata& metadata, StagedThread& thread);
    void countLane();

    RankWriter m_writer;
    StagedRank m_rank;
    TimeFilter m_filter;
    Interner m_threadKeys;
    Interner m_labelKeys;
    std::vector<BlockRef> m_argumentBlocks;
    EventId m_lastEvent = 0;
    std::uint32_t m_flowEndCount = 0;
    std::size_t m_laneCount = 0;
    StagedLane* m_latestLane = nullptr;
    DiagnosticLog m_diagnostics;
};

} // namespace rankline
