#include "model/store/rank_file.h"

#include "model/base/error.h"
#include "model/base/json.h"
#include "model/store/file_format.h"
#include "model/store/rank_tables.h"

namespace rankline {
namespace {

/// Block ids are positive, which leaves 0 for the labels and the negatives for the offsets into argument blocks.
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
    for (RankSummary& summary : readSummaries(database)) {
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
    try {
        return decompress(frame);
    } catch (const Error& error) {
        throw Error(fill(Text::tr("The workspace file %1 is damaged: %2. Run \"rankline import\" on the profile to "
                                  "replace it."),
                         m_path, error.message()));
    }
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

std::string RankFile::eventArguments(EventId event) const
{
    if (event == 0)
        return {};
    const auto index = block<BlockRef>(m_summary.arguments);
    const auto ref = firstReaching(*index, event);
    if (ref == index->end() || ref->summary.start > event)
        return {};
    // A block holds one NUL-terminated text for each event of its range.
    const auto text = cached<char>(ref->block, Fetch::Load, [&] {
        const std::string bytes = readBlock(ref->block);
        return std::vector<char>(bytes.begin(), bytes.end());
    });
    const auto offsets = cached<std::uint32_t>(-ref->block, Fetch::Load, [&] {
        std::vector<std::uint32_t> starts;
        for (std::size_t at = 0; at < text->size(); at += std::string_view(&(*text)[at]).size() + 1)
            starts.push_back(static_cast<std::uint32_t>(at));
        return starts;
    });
    return compactJson(&(*text)[offsets->at(static_cast<std::size_t>(event - ref->summary.start))]);
}

std::string RankFile::arguments(const Slice& slice) const
{
    return mergeJsonObjects(eventArguments(slice.event), eventArguments(slice.endEvent));
}

std::vector<Flow> RankFile::flows(SeriesId series, SliceId Flow::*key, SliceId first, SliceId last, Fetch fetch) const
{
    std::vector<Flow> found;
    const auto index = block<BlockRef>(series);
    for (auto ref = firstReaching(*index, first); ref != index->end() && ref->summary.start <= last; ++ref) {
        const auto all = block<Flow>(ref->block, fetch);
        auto flow = std::partition_point(all->begin(), all->end(), [&](const Flow& f) { return f.*key < first; });
        for (; flow != all->end() && (*flow).*key <= last; ++flow)
            found.push_back(*flow);
    }
    return found;
}

std::vector<Flow> RankFile::flowsFrom(SliceId first, SliceId last) const
{
    return flows(m_summary.flowsBySource, &Flow::source, first, last, Fetch::Load);
}

std::vector<Flow> RankFile::flowsInto(SliceId first, SliceId last, Fetch fetch) const
{
    return flows(m_summary.flowsByTarget, &Flow::target, first, last, fetch);
}

std::vector<MemoryEvent> RankFile::memoryEvents() const
{
    std::vector<MemoryEvent> events;
    if (m_summary.memory == 0)
        return events;
    const auto index = block<BlockRef>(m_summary.memory);
    for (const BlockRef& ref : *index) {
        const auto records = block<MemoryEvent>(ref.block, Fetch::Stream);
        events.insert(events.end(), records->begin(), records->end());
    }
    return events;
}

} // namespace rankline
