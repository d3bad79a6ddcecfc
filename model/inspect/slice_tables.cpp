#include "model/inspect/slice_tables.h"

#include "model/base/quantity.h"
#include "model/base/text.h"

#include <array>

namespace rankline {
namespace {

EventList listSamples(const RankFile& file, int rank, const Lane& lane, const ClockMapping& clock, TimeRange range,
                      Time origin, std::size_t limit, const CancelToken& cancel)
{
    const auto samples = std::make_shared<std::vector<Sample>>();
    std::int64_t count = 0;
    const TimeRange recorded = range == TimeRange::all() ? range : clock.toRecorded(range);
    for (const Row& row : lane.rows) {
        file.scan<Sample>(row, recorded, Fetch::Stream, [&](SliceId, const Sample& sample) {
            if (count++ < std::int64_t(limit))
                samples->push_back(sample);
            return !cancel.isCancelled();
        });
        cancel.check();
    }
    const auto cell = [samples, clock, origin, unit = lane.unit](int row, int column) {
        const Sample& sample = (*samples)[std::size_t(row)];
        if (column == 0)
            return timeCell(clock.toAligned(sample.time) - origin);
        if (column == 2)
            return QVariant(formatCounter(sample.value, unit));
        const bool isWhole = std::abs(sample.value) < 1e18 && sample.value == std::floor(sample.value);
        return isWhole ? QVariant(qlonglong(sample.value)) : QVariant(sample.value);
    };
    const auto place = [samples, rank](int row) {
        const Time time = (*samples)[std::size_t(row)].time;
        return Destination{rank, {}, {time, time}};
    };
    const QString title = lane.unit.isEmpty() ? Text::tr("Value") : fill(Text::tr("Value (%1)"), lane.unit);
    QList<TableColumn> columns{{u"time_ns"_s, Text::tr("Time"), TableColumn::Type::Instant},
                               {u"value"_s, title, TableColumn::Type::Number}};
    if (!lane.unit.isEmpty())
        columns << TableColumn{u"rounded"_s, Text::tr("Rounded")};
    return {{columns, int(samples->size()), cell, place}, count};
}

} // namespace

LazyTable hitsTable(const std::shared_ptr<const Capture>& capture,
                    const std::shared_ptr<const std::vector<SearchHit>>& hits, Time origin)
{
    using Type = TableColumn::Type;
    const auto cell = [capture, hits, origin](int row, int column) -> QVariant {
        const SearchHit& hit = (*hits)[std::size_t(row)];
        switch (column) {
        case 0:
            return hit.name;
        case 1:
            return timeCell(hit.place.start - origin);
        case 2:
            return timeCell(hit.slice.duration);
        case 3:
            return timeCell(hit.slice.self);
        case 4:
            return hit.place.slice.rank;
        case 5:
            return capture->at(hit.place.slice.rank).file->lane(hit.lane).path();
        default:
            return hit.argument;
        }
    };
    const auto place = [hits](int row) {
        const SliceRef slice = (*hits)[std::size_t(row)].place.slice;
        return Destination{slice.rank, slice.id};
    };
    QList<TableColumn> columns{{u"name"_s, Text::tr("Name")},
                               {u"start_ns"_s, Text::tr("Start"), Type::Instant},
                               {u"duration_ns"_s, Text::tr("Duration"), Type::Duration},
                               {u"self_ns"_s, Text::tr("Self"), Type::Duration},
                               {u"rank"_s, Text::tr("Rank"), Type::Number},
                               {u"lane"_s, Text::tr("Lane")}};
    if (std::ranges::any_of(*hits, [](const SearchHit& hit) { return !hit.argument.isEmpty(); }))
        columns << TableColumn{u"argument"_s, Text::tr("Found in")};
    return {columns, int(hits->size()), cell, place};
}

EventList listEvents(const std::shared_ptr<const Capture>& capture, const Alignment& alignment, int rank, int lane,
                     TimeRange range, Time origin, std::size_t limit, const CancelToken& cancel)
{
    const RankFile& file = *capture->at(rank).file;
    if (file.lane(lane).kind == LaneKind::Counter)
        return listSamples(file, rank, file.lane(lane), alignment.clock(rank), range, origin, limit, cancel);
    SearchResult found = Search(capture, alignment, rank, lane).collect(limit, range, cancel);
    LazyTable table = hitsTable(capture, std::make_shared<std::vector<SearchHit>>(std::move(found.first)), origin);
    // The last two, rank and lane, are the same in every row.
    table.columns.resize(table.columns.size() - 2);
    return {table, found.count};
}

LazyTable statisticsTable(const std::shared_ptr<const AreaStatistics>& statistics)
{
    using Type = TableColumn::Type;
    QList<TableColumn> columns{
        {u"name"_s, Text::tr("Name"), Type::Text, Text::tr("A click on a row goes to its longest slice")},
        {u"count"_s, Text::tr("Count"), Type::Number},
        {u"total_ns"_s, Text::tr("Total"), Type::Duration},
        {u"self_ns"_s, Text::tr("Self"), Type::Duration, Text::tr("Without the time of the slices inside")},
        {u"mean_ns"_s, Text::tr("Mean"), Type::Duration},
        {u"min_ns"_s, Text::tr("Min"), Type::Duration},
        {u"max_ns"_s, Text::tr("Max"), Type::Duration}};
    if (statistics->ranks.size() > 1) {
        for (const int rank : statistics->ranks) {
            columns << TableColumn{fill(u"rank_%1_ns"_s, rank), fill(Text::tr("Rank %1"), rank), Type::Duration,
                                   Text::tr("The total on this rank")};
        }
    }
    const auto cell = [statistics](int row, int column) -> QVariant {
        const NameStatistics& entry = statistics->names[std::size_t(row)];
        const std::array<qlonglong, 6> numbers{entry.count,  entry.total,    entry.self,
                                               entry.mean(), entry.shortest, entry.longest};
        if (column == 0)
            return entry.name;
        if (column <= int(numbers.size()))
            return numbers[std::size_t(column) - 1];
        const auto total = entry.totalOn(statistics->ranks[column - 1 - int(numbers.size())]);
        return total ? timeCell(*total) : QVariant();
    };
    const auto place = [statistics](int row) {
        const SliceRef slice = statistics->names[std::size_t(row)].longestSlice;
        return Destination{slice.rank, slice.id};
    };
    return {columns, int(statistics->names.size()), cell, place};
}

Table sameOpTable(const std::vector<RankSlice>& slices, const RankSlice& own)
{
    using Type = TableColumn::Type;
    Table table{
        {{u"rank"_s, Text::tr("Rank"), Type::Number},
         {u"duration_ns"_s, Text::tr("Same op"), Type::Duration,
          Text::tr(
              "The duration of the corresponding slice on this rank: same lane, same name and same occurrence number")},
         {u"difference_ns"_s, Text::tr("Difference"), Type::Offset}}};
    for (const auto& [ref, slice] : slices) {
        const QVariant difference = ref == own.ref ? QVariant() : timeCell(slice.duration - own.slice.duration);
        table.rows.push_back({{ref.rank, timeCell(slice.duration), difference}, Destination{ref.rank, ref.id}});
    }
    return table;
}

Table markersTable(std::vector<MarkedRange> markers, Time origin)
{
    using Type = TableColumn::Type;
    Table table{{{u"name"_s, Text::tr("Name")},
                 {u"start_ns"_s, Text::tr("Start"), Type::Instant},
                 {u"length_ns"_s, Text::tr("Length"), Type::Duration},
                 {u"color"_s, Text::tr("Colour")},
                 scriptColumn(u"id"_s)}};
    std::ranges::stable_sort(markers, {}, &MarkedRange::range);
    for (const auto& [id, name, color, range] : markers) {
        const QVariant length = range.length() > 0 ? timeCell(range.length()) : QVariant();
        table.rows.push_back({{name, timeCell(range.start - origin), length, color, id}});
    }
    return table;
}

} // namespace rankline
