#include "model/run/capture_tables.h"

#include "model/base/text.h"

#include <array>

namespace rankline {
namespace {

template <class Number>
QVariant optionalCell(const std::optional<Number>& number)
{
    return number ? QVariant(qlonglong(*number)) : QVariant();
}

/// A process or thread id is a number in most traces and text in some, and stays what it was.
QVariant recordedIdCell(const QString& id)
{
    const qlonglong number = id.toLongLong();
    return QString::number(number) == id ? QVariant(number) : QVariant(id);
}

} // namespace

Table ranksTable(const Capture& capture)
{
    using Type = TableColumn::Type;
    Table table{{{u"rank"_s, Text::tr("Rank"), Type::Number},
                 {u"host"_s, Text::tr("Host")},
                 {u"slices"_s, Text::tr("Slices"), Type::Number},
                 {u"collectives"_s, Text::tr("Collectives"), Type::Number},
                 {u"length_ns"_s, Text::tr("Length"), Type::Duration},
                 {u"source"_s, Text::tr("Source")},
                 scriptColumn(u"start_ns"_s, Type::Instant),
                 scriptColumn(u"end_ns"_s, Type::Instant)}};
    for (const Rank& rank : capture.ranks) {
        const RankSummary& summary = rank.summary();
        table.rows.push_back({{rank.number, rank.host, qlonglong(summary.sliceCount),
                               qlonglong(summary.collectives.size()), timeCell(summary.range.length()), rank.source,
                               timeCell(summary.range.start), timeCell(summary.range.end)},
                              Destination{rank.number, {}, summary.range}});
    }
    return table;
}

QList<TableColumn> lanesColumns()
{
    using Type = TableColumn::Type;
    return {scriptColumn(u"rank"_s, Type::Number),
            scriptColumn(u"id"_s, Type::Number),
            scriptColumn(u"position"_s, Type::Number),
            scriptColumn(u"kind"_s),
            scriptColumn(u"process"_s),
            scriptColumn(u"thread"_s),
            scriptColumn(u"pid"_s, Type::Mixed),
            scriptColumn(u"tid"_s, Type::Mixed),
            scriptColumn(u"label"_s),
            scriptColumn(u"unit"_s)};
}

Table lanesTable(const Capture& capture, const CancelToken& cancel)
{
    static const std::array kinds{u"thread"_s, u"python"_s, u"async"_s, u"counter"_s, u"derived"_s};
    Table table{lanesColumns()};
    for (const Rank& rank : capture.ranks) {
        cancel.check();
        for (int id = 0; id < rank.file->laneCount(); ++id) {
            const Lane& lane = rank.file->lane(id);
            table.rows.push_back({{rank.number, id, id, kinds.at(std::size_t(lane.kind)), lane.process, lane.thread,
                                   recordedIdCell(lane.pid), recordedIdCell(lane.tid), lane.processLabel, lane.unit},
                                  Destination{rank.number}});
        }
    }
    return table;
}

Table diagnosticsTable(const std::vector<Diagnostic>& diagnostics)
{
    using Type = TableColumn::Type;
    Table table{{{u"severity"_s, Text::tr("Severity")},
                 {u"rank"_s, Text::tr("Rank"), Type::Number},
                 {u"code"_s, Text::tr("Code")},
                 {u"source"_s, Text::tr("File")},
                 {u"message"_s, Text::tr("Message")},
                 scriptColumn(u"count"_s, Type::Number),
                 scriptColumn(u"byte_offset"_s, Type::Number),
                 scriptColumn(u"time_ns"_s, Type::Instant)}};
    for (const Diagnostic& entry : diagnostics) {
        std::optional<Destination> place;
        if (entry.rank)
            place = Destination{*entry.rank, {}, entry.time ? TimeRange{*entry.time, *entry.time} : TimeRange()};
        table.rows.push_back(
            {{severityName(entry.severity()), optionalCell(entry.rank), entry.code(), entry.source, entry.message(),
              qlonglong(entry.count), optionalCell(entry.offset), optionalCell(entry.time)},
             place});
    }
    return table;
}

} // namespace rankline
