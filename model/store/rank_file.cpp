#include "model/store/rank_file.h"

#include "model/base/error.h"
#include "model/base/json.h"
#include "model/store/argument_reader.h"
#include "model/store/file_format.h"
#include "model/store/rank_tables.h"

namespace rankline {
namespace {

/// Block ids are positive, which leaves 0 for the labels.
constexpr qint64 labelsKey = 0;

} // namespace

std::vector<std::shared_ptr<const RankFile>> RankFile::open(const QString& path,
                                                            const std::shared_ptr<BlockCache>& cache, bool verify)
{
    const Database database(path, Database::Access::Immutable);
    checkFormat(database, rankFileId, path);
    const std::int64_t checksum = database.scalar("select checksum from seal");
    if (verify && checksum != rankFileChecksum(path))
        throw Error(Text::tr("it fails its checksum"));
    const quint64 id = cache->newFileId();
    std::vector<std::shared_ptr<const RankFile>> ranks;
    for (RankSummary& summary : readSummaries(database, path)) {
        summary.checksum = checksum;
        ranks.push_back(std::make_shared<RankFile>(path, cache, id, std::move(summary)));
    }
    return ranks;
}

RankFile::RankFile(QString path, std::shared_ptr<BlockCache> cache, quint64 fileId, RankSummary summary)
    : m_path(std::move(path)), m_cache(std::move(cache)), m_id(fileId), m_summary(std::move(summary))
{
    for (int id = 0; id < laneCount(); ++id) {
        if (lane(id).kind == LaneKind::Counter)
            continue;
        int depth = 0;
        for (const Row& row : lane(id).rows)
            m_rowsById.push_back({row.firstId, id, depth++});
        if (lane(id).instants)
            m_rowsById.push_back({lane(id).instants->firstId, id, instantDepth});
    }
    std::sort(m_rowsById.begin(), m_rowsById.end(), [](RowPlace a, RowPlace b) { return a.firstId < b.firstId; });
}

const Row& RankFile::row(int laneId, int depth) const
{
    return depth == instantDepth ? *lane(laneId).instants : lane(laneId).rows[static_cast<std::size_t>(depth)];
}

void RankFile::read(const std::function<void(BlockCache::Connection&)>& reader) const
{
    try {
        const auto connection = m_cache->connectionForRead(m_id, m_path);
        const std::lock_guard lock(connection->mutex);
        reader(*connection);
    } catch (const Error& error) {
        throw Error(fill(Text::tr("The workspace file %1 cannot be read: %2. Open the profile again."), m_path,
                         error.message()));
    }
}

std::string RankFile::readBlock(BlockId id) const
{
    std::string frame;
    read([&](BlockCache::Connection& connection) {
        if (connection.selectBlock.with(id).next())
            frame = connection.selectBlock.bytes(0);
    });
    return decompressBlockOf(m_path, frame);
}

Block<Label> RankFile::labels(Fetch fetch) const
{
    constexpr std::size_t typicalLabelBytes = 300;
    const auto load = [&] {
        std::vector<Label> labels;
        read([&](BlockCache::Connection& connection) { labels = readLabels(connection.database); });
        return labels;
    };
    return cached<Label>(labelsKey, fetch, load, typicalLabelBytes);
}

std::optional<PlacedSlice> RankFile::slice(SliceId id) const
{
    const auto after = std::partition_point(m_rowsById.begin(), m_rowsById.end(),
                                            [&](const RowPlace& place) { return place.firstId <= id; });
    if (after == m_rowsById.begin())
        return std::nullopt;
    const RowPlace& place = *std::prev(after);
    const Row& found = row(place.lane, place.depth);
    const std::size_t position = id - found.firstId;
    if (position >= found.count)
        return std::nullopt;
    const BlockId blockId = block<BlockRef>(found.levels.front().series)->at(position / recordsPerBlock).block;
    return PlacedSlice{id, place.lane, place.depth, block<Slice>(blockId)->at(position % recordsPerBlock)};
}

int RankFile::stepOf(SliceId id) const
{
    if (m_summary.stepRuns == 0)
        return noStep;
    const auto runs = block<StepRun>(m_summary.stepRuns);
    const auto after = std::partition_point(runs->begin(), runs->end(), [&](StepRun run) { return run.firstId <= id; });
    return after == runs->begin() ? noStep : std::prev(after)->step;
}

std::optional<PlacedSlice> RankFile::longestSlice(int laneId, int depth, TimeRange range) const
{
    std::optional<PlacedSlice> longest;
    scan(row(laneId, depth), range, Fetch::Load, [&](SliceId id, const Slice& slice) {
        if (!longest || slice.duration > longest->slice.duration)
            longest = PlacedSlice{id, laneId, depth, slice};
        return true;
    });
    return longest;
}

std::shared_ptr<const ArgumentBlock> RankFile::argumentBlock(const BlockRef& ref) const
{
    if (auto found = std::static_pointer_cast<const ArgumentBlock>(m_cache->find({m_id, ref.block})))
        return found;
    const auto block = std::make_shared<ArgumentBlock>(ArgumentBlock{readBlock(ref.block), {0}});
    const std::string& texts = block->texts;
    for (std::size_t end = texts.find('\0'); end != std::string::npos; end = texts.find('\0', end + 1))
        block->starts.push_back(std::uint32_t(end + 1));
    // Arguments are most of a trace and are mostly read once, so they may fill only a part of the cache.
    constexpr std::size_t costOfByte = 4;
    m_cache->insert({m_id, ref.block}, block, costOfByte * texts.size());
    return block;
}

std::string RankFile::arguments(const Slice& slice) const
{
    return std::string(ArgumentReader(*this).of(slice));
}

template <class Record>
std::vector<Record> RankFile::between(SeriesId series, SliceId Record::*key, SliceId first, SliceId last,
                                      Fetch fetch) const
{
    std::vector<Record> found;
    if (series == 0 || first > last)
        return found;
    const auto index = block<BlockRef>(series);
    for (auto ref = firstReaching(*index, first); ref != index->end() && ref->summary.start <= last; ++ref) {
        const auto all = block<Record>(ref->block, fetch);
        found.insert(found.end(), std::ranges::lower_bound(*all, first, {}, key),
                     std::ranges::upper_bound(*all, last, {}, key));
    }
    return found;
}

template <class Record>
std::vector<Record> RankFile::whole(SeriesId series) const
{
    std::vector<Record> all;
    if (series == 0)
        return all;
    const auto index = block<BlockRef>(series);
    for (const BlockRef& ref : *index) {
        const auto records = block<Record>(ref.block, Fetch::Stream);
        all.insert(all.end(), records->begin(), records->end());
    }
    return all;
}

std::vector<Flow> RankFile::flowsFrom(SliceId first, SliceId last) const
{
    return between(m_summary.flowsBySource, &Flow::source, first, last, Fetch::Load);
}

std::vector<Flow> RankFile::flowsInto(SliceId first, SliceId last, Fetch fetch) const
{
    return between(m_summary.flowsByTarget, &Flow::target, first, last, fetch);
}

std::vector<Launch> RankFile::launches(SliceId first, SliceId last, Fetch fetch) const
{
    return between(m_summary.launches, &Launch::task, first, last, fetch);
}

void RankFile::scanLaunchesNear(TimeRange range, const std::function<void(const Launch&)>& visit) const
{
    if (m_summary.launchesByTime == 0)
        return;
    const auto index = block<BlockRef>(m_summary.launchesByTime);
    for (const BlockRef& ref : *index) {
        if (ref.range().touches(range))
            std::ranges::for_each(*block<Launch>(ref.block), visit);
    }
}

Caller RankFile::caller(CallerId id) const
{
    const BlockId blockId = block<BlockRef>(m_summary.callers)->at(id / recordsPerBlock).block;
    return block<Caller>(blockId)->at(id % recordsPerBlock);
}

std::vector<Caller> RankFile::callers() const
{
    return whole<Caller>(m_summary.callers);
}

std::vector<MemoryEvent> RankFile::memoryEvents() const
{
    return whole<MemoryEvent>(m_summary.memory);
}

} // namespace rankline
