#include "model/findings/report/tables.h"

#include "model/base/text.h"
#include "model/work/step_windows.h"
#include "model/work/traffic/bandwidth.h"
#include "model/work/waits.h"

#include <array>

namespace rankline {
namespace {

using ColumnType = TableColumn::Type;

TableColumn rankNumberColumn()
{
    return {u"rank"_s, Text::tr("Rank"), ColumnType::Number};
}

/// The first cell, the op's id, is known only once all ops are in order.
TableRow collectiveRow(int rank, const Collective& call, const QString& group, const QVariant& wait,
                       const OpTraffic& traffic)
{
    const std::int64_t bytes = call.bytes() < 0 ? traffic.bytes : call.bytes();
    const auto speed = bandwidthOf(double(bytes), traffic.transfer);
    const auto factor = busFactor(call, traffic.memberCount);
    return {{QVariant(), rank, qlonglong(call.slice), group, call.kind(), wait,
             bytes < 0 ? QVariant() : qlonglong(bytes), timeCell(traffic.transfer), speed ? *speed : QVariant(),
             speed && factor ? *speed * *factor : QVariant(), traffic.coverage == Coverage::AllMembers},
            Destination{rank, call.slice, call.range}};
}

} // namespace

Table alignmentTable(const Capture& capture, const Alignment& alignment)
{
    Table table{{rankNumberColumn(),
                 {u"offset_ns"_s, Text::tr("Offset"), ColumnType::Offset,
                  Text::tr("What is added to the rank's recorded times")},
                 {u"drift_ppm"_s, Text::tr("Drift (ppm)"), ColumnType::Decimal,
                  Text::tr("Microseconds added per second; 0 unless the data clearly shows a drift")},
                 {u"matched"_s, Text::tr("Matches"), ColumnType::Number,
                  Text::tr("Ops that it shares with other aligned ranks")},
                 {u"error_ns"_s, Text::tr("Remaining error"), ColumnType::Duration,
                  Text::tr("The median distance between its ends of these ops and those of the other ranks")},
                 {u"status_text"_s, Text::tr("Status")},
                 scriptColumn(u"aligned"_s, ColumnType::Flag),
                 scriptColumn(u"residual_ns"_s, ColumnType::Duration),
                 scriptColumn(u"status"_s),
                 scriptColumn(u"candidates_ns"_s, ColumnType::Mixed)}};
    for (const Rank& rank : capture.ranks) {
        const RankAlignment placed = alignment.of(rank.number);
        const bool isUnplaced = !placed.aligned && placed.placement != Placement::Recorded;
        QVariantList candidates;
        QStringList listed;
        for (const Time offset : isUnplaced ? placed.candidates : QList<Time>()) {
            candidates << timeCell(offset);
            listed << formatOffset(offset);
        }
        const QString status = listed.isEmpty()
                                   ? placementText(placed.placement)
                                   : fill(u"%1: %2"_s, placementText(placed.placement), listed.join(u", "));
        // One match can always be fitted exactly, so its residual says nothing of the error.
        const QVariant error = placed.matched > 1 ? timeCell(placed.residual) : QVariant();
        table.rows.push_back({{rank.number, timeCell(placed.clock.offset), placed.clock.drift * 1e6, placed.matched,
                               error, isUnplaced ? fill(Text::tr("Not aligned. %1"), status) : status, placed.aligned,
                               timeCell(placed.residual), status, QVariant(candidates)},
                              Destination{rank.number}});
    }
    return table;
}

Table waitsTable(const Report& report)
{
    Table table{{rankNumberColumn(),
                 {u"delay_ns"_s, Text::tr("Delay caused"), ColumnType::Duration,
                  Text::tr("The time that fixing this rank would have saved over all steps. Delay that it only passed "
                           "on from another rank is not counted.")},
                 {u"waiting_ns"_s, Text::tr("Waiting"), ColumnType::Duration,
                  Text::tr("Time in collectives before the last member arrived")},
                 {u"transfer_ns"_s, Text::tr("Transfer"), ColumnType::Duration,
                  Text::tr("The rest of its time in collectives")},
                 {u"verdict"_s, Text::tr("Verdict")}}};
    std::map<int, SliceId> culprits;
    for (const Straggler& straggler : report.stragglers)
        culprits[straggler.rank] = straggler.culprit().id;
    for (const RankWaits& rank : report.ranks) {
        const bool isNamed = culprits.contains(rank.rank);
        table.rows.push_back({{rank.rank, timeCell(rank.delay), timeCell(rank.waiting), timeCell(rank.transfer),
                               isNamed ? Text::tr("Straggler") : QString()},
                              isNamed ? Destination{rank.rank, culprits[rank.rank]} : Destination{rank.rank}});
    }
    return table;
}

Table stragglersTable(const Report& report)
{
    Table table{{rankNumberColumn(),
                 {u"delay_ns"_s, Text::tr("Delay caused"), ColumnType::Duration},
                 {u"steps"_s, Text::tr("Steps"), ColumnType::Number}}};
    for (const Straggler& straggler : report.stragglers) {
        table.rows.push_back({{straggler.rank, timeCell(straggler.delay), straggler.steps},
                              Destination{straggler.rank, straggler.culprit().id, straggler.worst.lateRange}});
    }
    return table;
}

Table worstInstanceTable(const Straggler& straggler)
{
    const Instance& worst = straggler.worst;
    return {{scriptColumn(u"slice"_s, ColumnType::Number), scriptColumn(u"delay_ns"_s, ColumnType::Duration),
             scriptColumn(u"typical_rank"_s, ColumnType::Number), scriptColumn(u"typical_slice"_s, ColumnType::Number)},
            {{{qlonglong(worst.late.id), timeCell(worst.delay), worst.typical.rank, qlonglong(worst.typical.id)},
              Destination{worst.late.rank, worst.late.id, worst.lateRange}}}};
}

Table causesTable(const Straggler& straggler)
{
    static const std::array kinds{u"annotation"_s, u"op"_s, u"frame"_s, u"kernel"_s, u"idle"_s};
    Table table{{{u"name"_s, Text::tr("Cause")},
                 {u"kind_text"_s, Text::tr("Kind")},
                 {u"excess_ns"_s, Text::tr("Extra time"), ColumnType::Duration,
                  Text::tr("How much of the delay comes from this cause, judged by how much longer it takes than on a "
                           "typical rank")},
                 {u"share"_s, Text::tr("Share"), ColumnType::Percent,
                  Text::tr("Of the delay. Causes can contain each other, so shares need not add up.")},
                 scriptColumn(u"kind"_s)}};
    for (const Cause& cause : straggler.causes) {
        table.rows.push_back(
            {{cause.name, cause.kindText(), timeCell(cause.excess), cause.share, kinds.at(std::size_t(cause.kind))},
             cause.slice.id == noSlice ? Destination{straggler.rank, {}, straggler.worst.lateRange}
                                       : Destination{cause.slice.rank, cause.slice.id, cause.range}});
    }
    return table;
}

QList<TableColumn> collectivesColumns()
{
    return {scriptColumn(u"id"_s, ColumnType::Number),
            scriptColumn(u"rank"_s, ColumnType::Number),
            scriptColumn(u"slice"_s, ColumnType::Number),
            scriptColumn(u"group_name"_s),
            scriptColumn(u"kind"_s),
            scriptColumn(u"wait_ns"_s, ColumnType::Duration),
            scriptColumn(u"bytes"_s, ColumnType::Number),
            scriptColumn(u"transfer_ns"_s, ColumnType::Duration),
            scriptColumn(u"algbw"_s, ColumnType::Decimal),
            scriptColumn(u"busbw"_s, ColumnType::Decimal),
            scriptColumn(u"complete"_s, ColumnType::Flag)};
}

Table collectivesTable(const Matching& matching, const Alignment& clocks, const CancelToken& cancel)
{
    Table table{collectivesColumns()};
    std::multimap<Time, std::vector<TableRow>> opsByStart;
    std::size_t rowCount = 0;
    for (const MatchedOp& op : matching.ops()) {
        cancel.check();
        const std::vector<Wait> waits = waitsIn(matching.capture(), op, clocks);
        const OpTraffic traffic = trafficOf(matching, clocks, op);
        std::vector<TableRow> rows;
        rows.reserve(waits.size());
        for (std::size_t n = 0; n < waits.size(); ++n) {
            const Member& member = op.members[n];
            if (matching.opOf(member) != &op)
                continue;
            rows.push_back(collectiveRow(member.rank, *member.call, matching.groupOf(op).name,
                                         timeCell(waits[n].waiting), traffic));
        }
        opsByStart.emplace(waits.front().range.start, std::move(rows));
    }
    for (const Rank& rank : matching.capture().ranks) {
        cancel.check();
        rowCount += rank.summary().collectives.size();
        for (const Collective& call : rank.summary().collectives) {
            if (matching.opOf({rank.number, &call}))
                continue;
            const Group& group = rank.summary().groups[std::size_t(call.group())];
            const std::optional<Time> wait = waitForAbsentRank(matching.capture(), call);
            TableRow row =
                collectiveRow(rank.number, call, group.name.isEmpty() ? group.family : group.name,
                              wait ? timeCell(*wait) : QVariant(), trafficOf(matching.capture(), rank, clocks, call));
            if (rank.summary().kind != CaptureKind::Timeline)
                row.cells[table.columnOf(u"transfer_ns")] = {};
            opsByStart.emplace(clocks.clock(rank.number).toAligned(call.range.start), std::vector{std::move(row)});
        }
    }

    table.rows.reserve(rowCount);
    for (qlonglong id = 0; !opsByStart.empty(); ++id) {
        auto op = opsByStart.extract(opsByStart.begin());
        for (TableRow& row : op.mapped()) {
            row.cells.first() = id;
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

std::vector<BreakdownRow> breakdownByRank(const Capture& capture)
{
    std::vector<BreakdownRow> rows;
    rows.reserve(capture.ranks.size());
    for (const Rank& rank : capture.ranks)
        rows.push_back({rank.number, {}, rank.summary().range, rank.summary().breakdown});
    return rows;
}

std::vector<BreakdownRow> breakdownByStep(const Capture& capture)
{
    std::vector<BreakdownRow> rows;
    for (const Rank& rank : capture.ranks) {
        for (const StepWindow& step : stepWindows(rank.summary()))
            rows.push_back({rank.number, step.number, step.range, step.breakdown});
    }
    return rows;
}

QList<TableColumn> exposedColumns()
{
    return {{u"transfer_ns"_s, Text::tr("Exposed transfer"), ColumnType::Duration,
             Text::tr("The part of Not Overlapped that is not known to be waiting. It includes any waiting that could "
                      "not be told apart from transfer")},
            {u"waiting_ns"_s, Text::tr("Waiting"), ColumnType::Duration,
             Text::tr("The part of Not Overlapped in which the rank only waited for another")}};
}

Table breakdownTable(const std::vector<BreakdownRow>& rows)
{
    Table table{
        {rankNumberColumn(),
         {u"computing_ns"_s, Text::tr("Computing"), ColumnType::Duration},
         {u"communication_ns"_s, Text::tr("Communication"), ColumnType::Duration,
          Text::tr("Whether or not computing overlaps it")},
         {u"not_overlapped_ns"_s, Text::tr("Not Overlapped"), ColumnType::Duration,
          Text::tr("Communication that no computing hides")},
         {u"free_ns"_s, Text::tr("Free"), ColumnType::Duration, Text::tr("Neither computing nor communication")}}};
    const bool hasSteps = !rows.empty() && rows.front().step;
    if (hasSteps)
        table.columns.insert(1, {u"step"_s, Text::tr("Step"), ColumnType::Number});
    for (const BreakdownRow& row : rows) {
        const Breakdown& times = row.breakdown;
        table.rows.push_back({{row.rank, timeCell(times.computing), timeCell(times.communication),
                               timeCell(times.notOverlapped), timeCell(times.free)},
                              Destination{row.rank, {}, row.range}});
        if (hasSteps)
            table.rows.back().cells.insert(1, row.step.value_or(0));
    }
    return table;
}

} // namespace rankline
