#pragma once

#include "model/base/parallel.h"
#include "model/base/sqlite.h"
#include "model/store/codec.h"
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
    ~RankWriter() { m_syncing.dropWaiting(); }
    Q_DISABLE_COPY_MOVE(RankWriter)

    BlockId newBlockId() { return ++m_lastBlock; }
    void writeBlock(BlockId id, QByteArrayView frame);
    BlockId writeBlock(QByteArrayView frame);
    /// A series is a block that lists blocks.
    SeriesId writeIndex(std::span<const BlockRef> index);
    /// Stores the slices `sliceAt(0)` to `sliceAt(count - 1)` and their coarser levels. `sliceAt` is called on up to
    /// `threads` threads at once.
    Row writeRow(SliceId firstId, std::size_t count, const std::function<Slice(std::size_t)>& sliceAt, int threads = 1);
    Row writeCounter(std::size_t count, const std::function<Sample(std::size_t)>& sampleAt);
    /// Stores records that are sorted by `key`, which the index then holds in place of times.
    template <class Record, class Key>
    SeriesId writeSeries(const std::vector<Record>& records, Key key, int threads)
    {
        std::vector<BlockRef> index((records.size() + recordsPerBlock - 1) / recordsPerBlock);
        parallelFor(index.size(), threads, [&](std::size_t n) {
            const std::size_t first = n * recordsPerBlock;
            const auto block = std::span(records).subspan(first, std::min(recordsPerBlock, records.size() - first));
            const Time start = std::invoke(key, block.front());
            const Span span{start, Time(std::invoke(key, block.back())) - start, 0, 0, std::uint32_t(block.size())};
            index[n] = {writeBlock(encodeBlock(block)), span, {}};
        });
        return writeIndex(index);
    }
    /// Has the disk take what is written so far while the import goes on, so that finish() waits for less.
    void syncMeanwhile();
    /// Seals and syncs the file, and gives it its name.
    void finish(const std::vector<RankSummary>& ranks, const std::vector<Label>& labels);

private:
    void guarded(const std::function<void()>& write);

    PendingFile m_file;
    std::mutex m_mutex;
    std::optional<Database> m_database;
    std::optional<Statement> m_insertBlock;
    std::atomic<BlockId> m_lastBlock = 0;
    std::atomic<bool> m_hasSyncFailed = false;
    TaskQueue m_syncing{Urgency::Background}; ///< last, so that it ends before the file is closed
};

} // namespace rankline
