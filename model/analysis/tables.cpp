#include "model/analysis/tables.h"

#include "model/base/text.h"

namespace rankline {
namespace {

using ColumnType = TableColumn::Type;

QVariant timeCell(Time time)
{
    return qlonglong(time);
}

} // namespace

Table alignmentTable(const Capture& capture, const Alignment& alignment)
{
    Table table{{{Text::tr("Rank"), ColumnType::Number, {}},
                 {Text::tr("Offset"), ColumnType::Offset, Text::tr("What is added to the rank's recorded times")},
                 {Text::tr("Drift (ppm)"), ColumnType::Number,
                  Text::tr("Microseconds added per second; 0 unless the data clearly shows a drift")},
                 {Text::tr("Matches"), ColumnType::Number, Text::tr("Ops that it shares with other aligned ranks")},
                 {Text::tr("Remaining error"), ColumnType::Duration,
                  Text::tr("The median distance between its ends of these ops and those of the other ranks")},
                 {Text::tr("Status"), ColumnType::Text, {}}},
                {}};
    for (const Rank& rank : capture.ranks) {
        const RankAlignment placed = alignment.of(rank.number);
        const bool isUnplaced = !placed.aligned && placed.placement != Placement::Recorded;
        const QString status = placementText(placed.placement);
        table.rows.push_back({rank.number, timeCell(placed.clock.offset), std::round(placed.clock.drift * 1e8) / 100,
                              placed.matched > 0 ? placed.matched : QVariant(),
                              placed.matched > 1 ? timeCell(placed.residual) : QVariant(),
                              isUnplaced ? fill(Text::tr("Not aligned. %1"), status) : status});
    }
    return table;
}

Table waitsTable(const Report& report)
{
    Table table{
        {{Text::tr("Rank"), ColumnType::Number, {}},
         {Text::tr("Delay caused"), ColumnType::Duration,
          Text::tr("Its own extra time, as far as that kept others waiting. A delay passed on does not count.")},
         {Text::tr("Waiting"), ColumnType::Duration, Text::tr("Time in collectives before the last member arrived")},
         {Text::tr("Transfer"), ColumnType::Duration, Text::tr("The rest of its time in collectives")},
         {Text::tr("Verdict"), ColumnType::Text, {}}},
        {}};
    for (const RankWaits& rank : report.ranks) {
        const bool isNamed = std::any_of(report.stragglers.begin(), report.stragglers.end(),
                                         [&](const Straggler& straggler) { return straggler.rank == rank.rank; });
        table.rows.push_back({rank.rank, timeCell(rank.delay), timeCell(rank.waiting), timeCell(rank.transfer),
                              isNamed ? Text::tr("Straggler") : QString()});
    }
    return table;
}

Table causesTable(const Straggler& straggler)
{
    Table table{{{Text::tr("Cause"), ColumnType::Text, {}},
                 {Text::tr("Kind"), ColumnType::Text, {}},
                 {Text::tr("Extra time"), ColumnType::Duration,
                  Text::tr("More than a typical rank spent on it, estimated from the worst arrivals")},
                 {Text::tr("Share"), ColumnType::Percent,
                  Text::tr("Of the delay. Causes can contain each other, so shares need not add up.")}},
                {}};
    for (const Cause& cause : straggler.causes)
        table.rows.push_back({cause.name, cause.kindText(), timeCell(cause.excess), cause.share});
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
        for (const Step& step : rank.summary().steps)
            rows.push_back({rank.number, step.number, step.range, step.breakdown});
    }
    return rows;
}

Table breakdownTable(const std::vector<BreakdownRow>& rows)
{
    Table table{{{Text::tr("Rank"), ColumnType::Number, {}},
                 {Text::tr("Computing"), ColumnType::Duration, {}},
                 {Text::tr("Communication"), ColumnType::Duration, Text::tr("Whether or not computing overlaps it")},
                 {Text::tr("Not Overlapped"), ColumnType::Duration, Text::tr("Communication that no computing hides")},
                 {Text::tr("Free"), ColumnType::Duration, Text::tr("Neither computing nor communication")}},
                {}};
    const bool hasSteps = !rows.empty() && rows.front().step;
    if (hasSteps)
        table.columns.insert(1, {Text::tr("Step"), ColumnType::Number, {}});
    for (const BreakdownRow& row : rows) {
        const Breakdown& times = row.breakdown;
        table.rows.push_back({row.rank, timeCell(times.computing), timeCell(times.communication),
                              timeCell(times.notOverlapped), timeCell(times.free)});
        if (hasSteps)
            table.rows.back().insert(1, row.step.value_or(0));
    }
    return table;
}

std::vector<Diagnostic> allDiagnostics(const Matching& matching)
{
    std::vector<Diagnostic> all = matching.capture().diagnostics;
    all.insert(all.end(), matching.diagnostics().begin(), matching.diagnostics().end());
    std::stable_sort(all.begin(), all.end(),
                     [](const Diagnostic& a, const Diagnostic& b) { return a.severity() > b.severity(); });
    return all;
}

} // namespace rankline
