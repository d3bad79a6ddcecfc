#include "model/store/rank_writer.h"

#include "model/base/error.h"
#include "model/store/codec.h"
#include "model/store/file_format.h"
#include "model/store/rank_tables.h"

#include <QFileInfo>

#include <sqlite3.h>

namespace rankline {
namespace {

/// A level is worth storing when it has this many times fewer records than the one before.
constexpr std::size_t levelRatio = 4;
/// A row this short is drawn from its slices at any zoom.
constexpr std::size_t shortRow = 512;

Span spanOf(const Span& span)
{
    return span;
}

Span spanOf(const Slice& slice)
{
    return {slice.start, slice.duration, slice.duration, slice.label, 1};
}

Span spanOf(const Sample& sample)
{
    return {sample.time, 0, 0, 0, 1};
}

/// Joins consecutive spans into one that bears the label of the busiest.
class SpanJoiner {
public:
    void add(const Span& next)
    {
        if (m_span.count == 0)
            m_span.start = next.start;
        if (next.busy > m_busiest) {
            m_busiest = next.busy;
            m_span.label = next.label;
        }
        m_span.duration = next.range().end - m_span.start;
        m_span.busy += next.busy;
        m_span.count += next.count;
    }
    void add(const Slice& next) { add(spanOf(next)); }
    const Span& joined() const { return m_span; }

private:
    Span m_span;
    Time m_busiest = -1;
};

class SampleJoiner {
public:
    void add(const Sample& next)
    {
        m_sample = m_isEmpty ? next
                             : Sample{m_sample.time, next.value, std::min(m_sample.low, next.low),
                                      std::max(m_sample.high, next.high)};
        m_isEmpty = false;
    }
    const Sample& joined() const { return m_sample; }

private:
    Sample m_sample;
    bool m_isEmpty = true;
};

/// Cuts `count` records into blocks, and indexes them. `fill(first, block)` gives the records of each.
template <class Record, class Fill>
SeriesId writeTimedSeries(RankWriter& writer, std::size_t count, int threads, Fill fill)
{
    std::vector<BlockRef> index((count + recordsPerBlock - 1) / recordsPerBlock);
    parallelFor(index.size(), threads, [&](std::size_t n) {
        const std::size_t first = n * recordsPerBlock;
        std::vector<Record> block(std::min(recordsPerBlock, count - first));
        fill(first, block);
        SpanJoiner summary;
        LabelMask labels;
        for (const Record& record : block) {
            const Span span = spanOf(record);
            summary.add(span);
            labels.add(span.label);
        }
        index[n] = {writer.writeBlock(encodeBlock<Record>(block)), summary.joined(), labels};
    });
    return writer.writeIndex(index);
}

/// Writes the records, then coarser levels. At a level of n bits, neighbours join if both are shorter than 2^n ns
/// and start in the same bucket of that length, so long slices and long gaps survive at every level.
template <class Joiner, class Record>
Row writePyramid(RankWriter& writer, std::size_t count, const std::function<Record(std::size_t)>& recordAt, int threads)
{
    Row row{0, static_cast<std::uint32_t>(count), {recordAt(0).range().start, recordAt(count - 1).range().end}, {}};
    std::vector<std::uint8_t> joinsFromBits(count, 64);
    const auto fillAndCompare = [&](std::size_t first, std::span<Record> block) {
        TimeRange previous = first > 0 ? recordAt(first - 1).range() : TimeRange();
        for (std::size_t i = first; i < first + block.size(); ++i) {
            const TimeRange range = (block[i - first] = recordAt(i)).range();
            if (i > 0) {
                const Time apart = (range.start ^ previous.start) | range.length() | previous.length();
                joinsFromBits[i] = static_cast<std::uint8_t>(std::bit_width(static_cast<std::uint64_t>(apart)));
            }
            previous = range;
        }
    };
    row.levels.push_back({0, writeTimedSeries<Record>(writer, count, threads, fillAndCompare)});
    std::array<std::size_t, 65> joinsAtBits{};
    for (const std::uint8_t bits : joinsFromBits)
        ++joinsAtBits[bits];

    using Joined = std::decay_t<decltype(Joiner().joined())>;
    std::vector<Joined> finer; // each level is joined from the one before
    std::size_t remaining = count;
    for (std::uint8_t bits = 0; bits < 62 && joinsFromBits.size() > shortRow; ++bits) {
        remaining -= joinsAtBits[bits];
        if (remaining > joinsFromBits.size() / levelRatio)
            continue;
        std::vector<Joined> coarser;
        coarser.reserve(remaining);
        Joiner joiner;
        for (std::size_t i = 0; i < joinsFromBits.size(); ++i) {
            if (finer.empty())
                joiner.add(recordAt(i));
            else
                joiner.add(finer[i]);
            if (i + 1 == joinsFromBits.size() || joinsFromBits[i + 1] > bits)
                coarser.push_back(std::exchange(joiner, {}).joined());
        }
        const auto copy = [&](std::size_t first, std::span<Joined> block) {
            std::copy_n(&coarser[first], block.size(), block.begin());
        };
        row.levels.push_back({bits, writeTimedSeries<Joined>(writer, coarser.size(), threads, copy)});
        std::erase_if(joinsFromBits, [&](std::uint8_t from) { return from <= bits; });
        finer = std::move(coarser);
    }
    return row;
}

} // namespace

RankWriter::RankWriter(const QString& path) : m_file(path)
{
    guarded([&] {
        m_database.emplace(m_file.path(), Database::Access::Create);
        m_database->execute("pragma synchronous = off");
        createRankTables(*m_database);
        m_insertBlock = m_database->prepare("insert into blocks values (?,?)");
    });
}

void RankWriter::guarded(const std::function<void()>& write)
{
    const std::lock_guard lock(m_mutex);
    try {
        write();
    } catch (const Error& error) {
        failToWriteWorkspace(QFileInfo(m_file.target()).path(), error.message());
    }
}

void RankWriter::writeBlock(BlockId id, QByteArrayView frame)
{
    guarded([&] { m_insertBlock->with(id, frame).next(); });
}

BlockId RankWriter::writeBlock(QByteArrayView frame)
{
    BlockId id = 0;
    guarded([&] { m_insertBlock->with(id = newBlockId(), frame).next(); });
    return id;
}

void RankWriter::syncMeanwhile()
{
    constexpr qint64 leastBytes = 2 << 20; // less is still in SQLite's cache
    if (QFileInfo(m_file.path()).size() < leastBytes)
        return;
    // Qt has no way to sync a file, and a commit would hold up the writing.
    sqlite3_file* file = nullptr;
    guarded([&] {
        sqlite3_file_control(m_database->handle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
    });
    m_syncing.submit([this, file] {
        if (file->pMethods->xSync(file, SQLITE_SYNC_NORMAL) != SQLITE_OK)
            m_hasSyncFailed = true;
    });
}

SeriesId RankWriter::writeIndex(std::span<const BlockRef> index)
{
    return writeBlock(encodeBlock(index));
}

Row RankWriter::writeRow(SliceId firstId, std::size_t count, const std::function<Slice(std::size_t)>& sliceAt,
                         int threads)
{
    Row row = writePyramid<SpanJoiner>(*this, count, sliceAt, threads);
    row.firstId = firstId;
    return row;
}

Row RankWriter::writeCounter(std::size_t count, const std::function<Sample(std::size_t)>& sampleAt)
{
    return writePyramid<SampleJoiner>(*this, count, sampleAt, 1);
}

void RankWriter::finish(const std::vector<RankSummary>& ranks, const std::vector<Label>& labels)
{
    m_syncing.dropWaiting();
    m_syncing.waitForDone();
    guarded([&] {
        if (m_hasSyncFailed) // a later sync would not tell again
            throw Error(toText(sqlite3_errstr(SQLITE_IOERR)));
        writeRankTables(*m_database, ranks, labels);
        m_database->execute("commit; pragma synchronous = full");
        // This last commit syncs the whole file.
        m_database->prepare("insert into seal values (?)").with(rankFileChecksum(m_file.path())).next();
        m_insertBlock.reset();
        m_database.reset();
        m_file.publish();
    });
}

} // namespace rankline
