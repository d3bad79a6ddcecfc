#include "app/commands/command.h"
#include "app/commands/terminal.h"
#include "model/match/matching.h"

#include <QJsonArray>

namespace rankline {
namespace {

template <class Number>
QJsonValue numberOrNull(const std::optional<Number>& number)
{
    return number ? QJsonValue(qint64(*number)) : QJsonValue();
}

void printInfoAsJson(const Workspace& workspace, const Capture& capture, const std::vector<Diagnostic>& diagnostics)
{
    QJsonArray ranks;
    for (const Rank& rank : capture.ranks) {
        const RankSummary& summary = rank.summary();
        ranks << QJsonObject{{u"rank"_s, rank.number},
                             {u"host"_s, rank.host},
                             {u"source"_s, rank.source},
                             {u"slices"_s, qint64(summary.sliceCount)},
                             {u"start_ns"_s, qint64(summary.range.start)},
                             {u"end_ns"_s, qint64(summary.range.end)},
                             {u"collectives"_s, qint64(summary.collectives.size())}};
    }
    QJsonArray missing;
    for (const int rank : capture.missingRanks)
        missing << rank;
    QJsonArray findings;
    for (const Diagnostic& entry : diagnostics) {
        findings << QJsonObject{{u"severity"_s, severityName(entry.severity())},
                                {u"code"_s, entry.code()},
                                {u"source"_s, entry.source},
                                {u"count"_s, qint64(entry.count)},
                                {u"message"_s, entry.message()},
                                {u"rank"_s, numberOrNull(entry.rank)},
                                {u"byte_offset"_s, numberOrNull(entry.offset)},
                                {u"time_ns"_s, numberOrNull(entry.time)}};
    }
    printJson({{u"workspace"_s, workspace.folder()},
               {u"capture"_s, capture.index},
               {u"captures"_s, QJsonArray::fromStringList(workspace.captureNames())},
               {u"ranks"_s, ranks},
               {u"missing_ranks"_s, missing},
               {u"diagnostics"_s, findings}});
}

void runInfo(Invocation& invocation)
{
    const auto capture = invocation.capture(false);
    const Workspace& workspace = invocation.open();
    std::vector<Diagnostic> diagnostics = capture->diagnostics;
    const Matching matching(*capture);
    diagnostics.insert(diagnostics.end(), matching.diagnostics().begin(), matching.diagnostics().end());
    std::stable_sort(diagnostics.begin(), diagnostics.end(),
                     [](const auto& a, const auto& b) { return a.severity() > b.severity(); });
    if (invocation.has(u"json"_s))
        return printInfoAsJson(workspace, *capture, diagnostics);

    printLine(fill(Text::tr("Workspace: %1"), workspace.folder()));
    if (const QStringList captures = workspace.captureNames(); captures.size() > 1)
        printLine(fill(Text::tr("Captures: %1"), captures.join(u", "_s)));
    printLine();
    QList<QStringList> table{{Text::tr("Rank"), Text::tr("Host"), Text::tr("Slices"), Text::tr("Collectives"),
                              Text::tr("Length"), Text::tr("Source")}};
    for (const Rank& rank : capture->ranks) {
        table << QStringList{toText(rank.number),
                             rank.host.isEmpty() ? u"-"_s : rank.host,
                             toText(rank.summary().sliceCount),
                             toText(rank.summary().collectives.size()),
                             formatDuration(rank.summary().range.length()),
                             rank.source};
    }
    printTable(table);
    for (const Diagnostic& entry : diagnostics) {
        printLine();
        printLine(fill(u"%1 [%2] %3"_s, severityName(entry.severity()), entry.code(), entry.source));
        printLine(u"  "_s + entry.message());
    }
}

} // namespace

Command infoCommand()
{
    return {u"info"_s, Text::tr("List the ranks, and what was repaired or is missing."), {}, runInfo};
}

} // namespace rankline
