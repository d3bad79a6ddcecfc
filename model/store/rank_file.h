#pragma once

#include "model/store/block_cache.h"
#include "model/store/codec.h"
#include "model/store/launch.h"
#include "model/store/memory_event.h"
#include "model/store/rank_summary.h"

#include <functional>

namespace rankline {

enum class Fetch {
    Cached, ///< never touches the disk, and gives null for what is not in memory
    Load,
    Stream ///< loads without keeping, so that a long scan does not push the view out of the cache
};

template <class Record>
using Block = std::shared_ptr<const std::vector<Record>>;

/// A slice or instant, and where it lies.
struct PlacedSlice {
    SliceId id = noSlice;
    int lane = 0;
    int depth = 0; ///< instantDepth for an instant
    Slice slice;
};

/// The arguments of consecutive events, as they were recorded.
struct ArgumentBlock {
    std::string texts;
    std::vector<std::uint32_t> starts; ///< of each event's text, and one more
};

/// An imported rank, open for reading from any thread.
class RankFile {
public:
    /// The ranks that the file at `path` holds. Throws Error if it is damaged. Without `verify`, damage in a block
    /// shows only when that block is read.
    static std::vector<std::shared_ptr<const RankFile>>
    open(const QString& path, const std::shared_ptr<BlockCache>& cache, bool verify = true);
    /// `fileId` comes from the cache, and is the same for all ranks of the file.
    RankFile(QString path, std::shared_ptr<BlockCache> cache, quint64 fileId, RankSummary summary);

    /// Whether both were imported from one source, so that a flow of one can begin in the other.
    bool sharesFileWith(const RankFile& other) const { return m_cache == other.m_cache && m_id == other.m_id; }

    const QString& path() const { return m_path; }
    const RankSummary& summary() const { return m_summary; }
    const Lane& lane(int id) const { return m_summary.lanes[static_cast<std::size_t>(id)]; }
    int laneCount() const { return static_cast<int>(m_summary.lanes.size()); }
    const Row& row(int laneId, int depth) const;
    Block<Label> labels(Fetch fetch = Fetch::Load) const;

    template <class Record>
    Block<Record> block(BlockId id, Fetch fetch = Fetch::Load) const
    {
        return cached<Record>(id, fetch, [&] { return decodeBlock<Record>(readBlock(id)); });
    }

    /// Calls `visit(id, record)` for the records of `row` that touch `range`, in time order, until it returns false.
    template <class Record = Slice, class Visitor>
    void scan(const Row& row, TimeRange range, Fetch fetch, Visitor visit, const LabelMask* wanted = nullptr) const
    {
        if (!row.range.touches(range))
            return;
        const auto index = block<BlockRef>(row.levels.front().series);
        for (auto ref = firstReaching(*index, range.start); ref != index->end() && ref->summary.start <= range.end;
             ++ref) {
            if (wanted && !wanted->intersects(ref->labels))
                continue;
            const auto records = block<Record>(ref->block, fetch);
            const SliceId firstId = row.firstId + SliceId(std::size_t(ref - index->begin()) * recordsPerBlock);
            for (auto record = firstReaching(*records, range.start); record != records->end(); ++record) {
                if (record->range().start > range.end || !visit(firstId + SliceId(record - records->begin()), *record))
                    return;
            }
        }
    }

    /// Nothing for a slice of another rank.
    std::optional<PlacedSlice> slice(SliceId id) const;
    /// The step in which a host slice began, or which launched a device slice; else noStep.
    int stepOf(SliceId id) const;
    /// The slice of a row that touches `range` and is longest.
    std::optional<PlacedSlice> longestSlice(int laneId, int depth, TimeRange range) const;
    /// Compact JSON, or nothing for a slice without arguments.
    std::string arguments(const Slice& slice) const;
    /// One NUL-terminated JSON text for each event in the range of this entry of `summary().arguments`. It is not
    /// cached.
    std::string argumentTexts(const BlockRef& ref) const { return readBlock(ref.block); }
    /// The same, cached.
    std::shared_ptr<const ArgumentBlock> argumentBlock(const BlockRef& ref) const;
    std::vector<Flow> flowsFrom(SliceId first, SliceId last) const;
    std::vector<Flow> flowsInto(SliceId first, SliceId last, Fetch fetch = Fetch::Load) const;
    /// Those of the slices from `first` to `last` that have a recorded launch, in their order.
    std::vector<Launch> launches(SliceId first, SliceId last, Fetch fetch = Fetch::Load) const;
    /// Calls `visit` for at least the launches that were asked for or made in `range`.
    void scanLaunchesNear(TimeRange range, const std::function<void(const Launch&)>& visit) const;
    /// Callers are shared by all ranks of the file.
    Caller caller(CallerId id) const;
    std::vector<Caller> callers() const;
    const Collective* collective(SliceId id) const { return m_summary.collectives.find(id); }
    /// Of all its allocators, in time order.
    std::vector<MemoryEvent> memoryEvents() const;

private:
    struct RowPlace {
        SliceId firstId;
        int lane;
        int depth;
    };

    template <class Record, class Loader>
    Block<Record> cached(qint64 id, Fetch fetch, Loader load, std::size_t recordBytes = sizeof(Record)) const
    {
        auto found = std::static_pointer_cast<const std::vector<Record>>(m_cache->find({m_id, id}));
        if (found || fetch == Fetch::Cached)
            return found;
        found = std::make_shared<const std::vector<Record>>(load());
        if (fetch == Fetch::Load)
            m_cache->insert({m_id, id}, found, found->size() * recordBytes);
        return found;
    }

    void read(const std::function<void(BlockCache::Connection&)>& reader) const;
    std::string readBlock(BlockId id) const;
    template <class Record>
    std::vector<Record> between(SeriesId series, SliceId Record::*key, SliceId first, SliceId last, Fetch fetch) const;
    template <class Record>
    std::vector<Record> whole(SeriesId series) const;

    QString m_path;
    std::shared_ptr<BlockCache> m_cache;
    quint64 m_id;
    RankSummary m_summary;
    std::vector<RowPlace> m_rowsById;
};

} // namespace rankline
