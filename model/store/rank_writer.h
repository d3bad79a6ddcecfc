#pragma once

#include "model/base/sqlite.h"
#include "model/store/pending_file.h"
#include "model/store/rank_summary.h"

#include <functional>
#include <mutex>
#include <span>

namespace rankline {

/// Writes one rank file. Blocks may come from several threads. Every failure is a StorageError.
class RankWriter {
public:
    explicit RankWriter(const QString& path);

    BlockId writeBlock(QByteArrayView frame);
    /// A series is a block that lists blocks.
    SeriesId writeIndex(std::span<const BlockRef> index);
    /// Stores the slices `sliceAt(0)` to `sliceAt(count - 1)` and their coarser levels.
    Row writeRow(SliceId firstId, std::size_t count, const std::function<Slice(std::size_t)>& sliceAt);
    Row writeCounter(std::size_t count, const std::function<Sample(std::size_t)>& sampleAt);
    /// `flows` must be sorted by `key`.
    SeriesId writeFlows(std::span<const Flow> flows, SliceId Flow::*key);
    /// Seals and syncs the file, and gives it its name.
    void finish(const std::vector<RankSummary>& ranks, const std::vector<Label>& labels);

private:
    void guarded(const std::function<void()>& write);

    PendingFile m_file;
    std::mutex m_mutex;
    std::optional<Database> m_database;
    std::optional<Statement> m_insertBlock;
    BlockId m_lastBlock = 0;
};

} // namespace rankline
