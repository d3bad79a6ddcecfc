#include "views/timeline/layout/draw_list.h"

namespace rankline {
namespace {

/// Settles who gets each column of a strip. A slice of a few pixels owns its columns; smaller ones share theirs and
/// lie on top, so that each is seen.
class StripRaster {
public:
    explicit StripRaster(int columns) : m_cells(std::size_t(columns)) {}

    void reset(TimeRange range)
    {
        m_range = range;
        m_columnsPerTime = double(m_cells.size()) / double(std::max<Time>(range.length(), 1));
    }
    TimeRange range() const { return m_range; }
    int columns() const { return int(m_cells.size()); }
    double column(Time time) const { return double(time - m_range.start) * m_columnsPerTime; }
    double width(Time duration) const { return double(duration) * m_columnsPerTime; }

    void add(const Span& span)
    {
        constexpr double narrowestOwner = 2;
        const double size = columns();
        const double from = column(span.start);
        const double to = column(span.start + span.duration);
        if (to < 0 || from > size)
            return;
        const double left = std::max(from, 0.0);
        const double right = std::min(to, size);
        if (span.count == 1 && to - from >= narrowestOwner) {
            m_owners.push_back(span);
            for (int at = qRound(left), end = qRound(right); at < end; ++at)
                touch(at).owner = int(m_owners.size());
            return;
        }
        const int first = std::min(int(left), columns() - 1);
        const int last = span.count == 1 && to - from < 1 ? first : std::clamp(qRound(right) - 1, first, columns() - 1);
        const double share = to > from ? std::max(right - left, 0.0) / (to - from) : 1;
        const auto busy = float(width(span.busy) * share / (last - first + 1));
        for (int at = first; at <= last; ++at) {
            Cell& cell = touch(at);
            if (!cell.isShared || busy > cell.busiest) {
                cell.busiest = busy;
                cell.label = span.label;
            }
            cell.isShared = true;
            cell.busy += busy;
            cell.count += at == first ? span.count : 0;
            cell.range.include(span.range());
        }
    }

    /// Merges equal neighbours, and leaves the raster empty.
    std::vector<Box> takeBoxes()
    {
        std::vector<Box> boxes;
        int lastOwner = 0;
        for (int at = m_firstUsed; at <= m_lastUsed; ++at) {
            Cell& cell = m_cells[std::size_t(at)];
            Box* previous = !boxes.empty() && boxes.back().right == at ? &boxes.back() : nullptr;
            if (cell.isShared) {
                const int density =
                    cell.owner ? Box::fullDensity : std::min(1 + int(cell.busy * Box::fullDensity), Box::fullDensity);
                if (previous && !lastOwner && previous->label == cell.label && previous->density == density) {
                    ++previous->right;
                    previous->count += cell.count;
                    previous->range.include(cell.range);
                } else {
                    boxes.push_back({at, at + 1, cell.label, cell.count, density, cell.range});
                }
            } else if (previous && cell.owner && cell.owner == lastOwner) {
                ++previous->right;
            } else if (cell.owner) {
                const Span& owner = m_owners[std::size_t(cell.owner - 1)];
                boxes.push_back({at, at + 1, owner.label, 1, Box::fullDensity, owner.range()});
            }
            lastOwner = cell.isShared ? 0 : cell.owner;
            cell = {};
        }
        m_owners.clear();
        m_firstUsed = columns();
        m_lastUsed = -1;
        return boxes;
    }

private:
    struct Cell {
        int owner = 0; ///< in m_owners, from 1
        bool isShared = false;
        float busy = 0;
        float busiest = 0;
        LabelId label = 0;
        std::uint32_t count = 0;
        TimeRange range;
    };

    Cell& touch(int at)
    {
        m_firstUsed = std::min(m_firstUsed, at);
        m_lastUsed = std::max(m_lastUsed, at);
        return m_cells[std::size_t(at)];
    }

    std::vector<Cell> m_cells;
    std::vector<Span> m_owners;
    TimeRange m_range;
    double m_columnsPerTime = 1;
    int m_firstUsed = 0;
    int m_lastUsed = -1;
};

/// Reads the rows of strips at the level of detail that the pixels call for.
class StripReader {
public:
    StripReader(DrawList& list, Fetch fetch) : m_list(list), m_fetch(fetch), m_raster(list.request.columns()) {}

    void read(StripDrawing& drawing, TimeRange recorded)
    {
        m_drawing = &drawing;
        m_raster.reset(recorded);
        const Track& track = *drawing.track;
        const std::vector<RowRef> rows = track.rowsOf(drawing.strip);
        drawing.showsInstants = std::ranges::all_of(rows, [](RowRef row) { return row.depth == instantDepth; });
        for (const RowRef ref : rows) {
            const Row& row = track.file().row(ref.lane, ref.depth);
            if (track.content == Track::Content::Counter) {
                readCounter(row);
            } else if (row.range.touches(recorded) && !readLevel(row, levelFor(row), recorded)) {
                m_raster.add({row.range.start, row.range.length(), 0, unknownLabel, std::max(row.count, 2U)});
            }
        }
        drawing.boxes = m_raster.takeBoxes();
        if (track.content == Track::Content::Counter || drawing.showsInstants)
            return;
        for (const RowRef ref : rows)
            markOpenEnd(track.file().row(ref.lane, ref.depth));
    }

private:
    static constexpr LabelId unknownLabel = std::numeric_limits<LabelId>::max();

    template <class Record>
    Block<Record> fetch(BlockId id)
    {
        Block<Record> block = m_drawing->track->file().block<Record>(id, m_fetch);
        m_list.isComplete &= block != nullptr;
        return block;
    }

    /// An unfinished slice lasts until the recording stops, so it is the last of its row. Only level 0 knows of it.
    void markOpenEnd(const Row& row)
    {
        constexpr int narrowest = 6; // below this there is no room to show it, and so no reason to read a block
        const auto box = std::ranges::find_if(m_drawing->boxes, [&](const Box& b) {
            return b.range.end == row.range.end && b.count == 1 && b.right - b.left >= narrowest;
        });
        if (box == m_drawing->boxes.end() || row.range.end > m_raster.range().end)
            return;
        const Block<BlockRef> index = fetch<BlockRef>(row.levels.front().series);
        const Block<Slice> slices = index && !index->empty() ? fetch<Slice>(index->back().block) : nullptr;
        if (slices && !slices->empty() && slices->back().isUnfinished && slices->back().range() == box->range)
            box->isOpenEnded = true;
    }

    std::size_t levelFor(const Row& row) const
    {
        constexpr double widestBucket = 2;
        std::size_t level = 0;
        while (level + 1 < row.levels.size() &&
               m_raster.width(Time{1} << row.levels[level + 1].bucketBits) <= widestBucket)
            ++level;
        return level;
    }

    void add(const Span& span)
    {
        ++m_list.recordsVisited;
        const Block<Label>& labels = m_drawing->labels;
        if (!labels || span.label >= labels->size() || m_drawing->track->shows((*labels)[span.label].role))
            m_raster.add(span);
    }
    void add(const Slice& slice) { add(Span{slice.start, slice.duration, slice.duration, slice.label, 1}); }

    template <class Record>
    bool readBlock(BlockId id, TimeRange range)
    {
        const Block<Record> records = fetch<Record>(id);
        if (!records)
            return false;
        for (auto at = firstReaching(*records, range.start); at != records->end() && at->start <= range.end; ++at)
            add(*at);
        return true;
    }

    /// Coarser levels stand in for what is not in memory. False if there is nothing at all.
    bool readLevel(const Row& row, std::size_t level, TimeRange range)
    {
        if (level == row.levels.size())
            return false;
        const Block<BlockRef> index = fetch<BlockRef>(row.levels[level].series);
        if (!index)
            return readLevel(row, level + 1, range);
        for (auto ref = firstReaching(*index, range.start); ref != index->end() && ref->summary.start <= range.end;
             ++ref) {
            const TimeRange part = ref->range().clippedTo(range);
            const bool isRead =
                m_raster.width(ref->summary.duration) >= 1 &&
                ((level == 0 ? readBlock<Slice>(ref->block, part) : readBlock<Span>(ref->block, part)) ||
                 readLevel(row, level + 1, part));
            if (!isRead)
                add(ref->summary);
        }
        return true;
    }

    void readCounter(const Row& row)
    {
        for (std::size_t level = levelFor(row); level < row.levels.size(); ++level) {
            m_drawing->steps.clear();
            if (readSamples(row.levels[level]))
                break;
        }
        // The last value holds until the rank's recording ends.
        if (std::vector<CounterStep>& steps = m_drawing->steps; !steps.empty()) {
            const double value = steps.back().sample.value;
            addSample({std::max(m_drawing->track->file().summary().range.end, row.range.end), value, value, value});
        }
    }

    bool readSamples(const Level& level)
    {
        const TimeRange range = m_raster.range();
        const Block<BlockRef> index = fetch<BlockRef>(level.series);
        if (!index)
            return false;
        // Each search steps back to the sample whose value holds at the left edge.
        auto ref = firstReaching(*index, range.start);
        for (ref -= ref != index->begin() ? 1 : 0; ref != index->end() && ref->summary.start <= range.end; ++ref) {
            const Block<Sample> samples = fetch<Sample>(ref->block);
            if (!samples)
                return false;
            auto at = firstReaching(*samples, range.start);
            for (at -= at != samples->begin() ? 1 : 0; at != samples->end() && at->time <= range.end; ++at)
                addSample(*at);
        }
        return true;
    }

    void addSample(const Sample& sample)
    {
        ++m_list.recordsVisited;
        std::vector<CounterStep>& steps = m_drawing->steps;
        const int at = int(std::clamp(std::floor(m_raster.column(sample.time)), -1.0, double(m_raster.columns())));
        if (!steps.empty() && steps.back().left == at) {
            Sample& shared = steps.back().sample;
            shared = {shared.time, sample.value, std::min(shared.low, sample.low), std::max(shared.high, sample.high)};
            return;
        }
        if (!steps.empty() && steps.back().right < at) {
            const CounterStep last = steps.back();
            steps.push_back(
                {last.right, at, {last.sample.time, last.sample.value, last.sample.value, last.sample.value}});
        }
        steps.push_back({at, at + 1, sample});
    }

    DrawList& m_list;
    Fetch m_fetch;
    StripRaster m_raster;
    StripDrawing* m_drawing = nullptr;
};

} // namespace

const StripDrawing* DrawList::find(const Track& track, int strip) const
{
    const auto found = std::ranges::find_if(
        strips, [&](const StripDrawing& drawing) { return drawing.track == &track && drawing.strip == strip; });
    return found == strips.end() ? nullptr : &*found;
}

DrawList buildDrawList(const DrawRequest& request, const Alignment& alignment, Fetch fetch, const CancelToken& cancel)
{
    DrawList list{request};
    StripReader reader(list, fetch);
    const Pane& pane = request.pane;
    for (const Track& track : pane.visibleTracks()) {
        if (track.content == Track::Content::Nothing)
            continue;
        const Block<Label> labels = track.file().labels(fetch);
        list.isComplete &= labels != nullptr;
        const TimeRange recorded = alignment.clock(track.rank->number).toRecorded(request.scale.range);
        for (int strip = std::max(0, (pane.scroll - track.stripTop(0)) / track.rowHeight);
             strip < track.stripCount() && track.stripTop(strip) < pane.scroll + pane.height; ++strip) {
            cancel.check();
            reader.read(list.strips.emplace_back(StripDrawing{.track = &track, .strip = strip, .labels = labels}),
                        recorded);
        }
    }
    return list;
}

} // namespace rankline
