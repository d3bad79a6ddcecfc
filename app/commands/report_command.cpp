#include "app/commands/command.h"
#include "app/commands/terminal.h"
#include "model/analysis/tables.h"
#include "model/clock/automatic.h"
#include "views/report/html_report.h"
#include "views/session/state_settings.h"

#include <QJsonArray>

namespace rankline {
namespace {

QJsonObject withBreakdown(QJsonObject object, const Breakdown& breakdown)
{
    object[u"computing_ns"] = qint64(breakdown.computing);
    object[u"communication_ns"] = qint64(breakdown.communication);
    object[u"not_overlapped_ns"] = qint64(breakdown.notOverlapped);
    object[u"free_ns"] = qint64(breakdown.free);
    return object;
}

QJsonObject stragglerJson(const Straggler& straggler)
{
    const std::array kinds{u"annotation"_s, u"op"_s, u"frame"_s, u"kernel"_s, u"idle"_s};
    QJsonArray causes;
    for (const Cause& cause : straggler.causes) {
        causes << QJsonObject{{u"name"_s, cause.name},
                              {u"kind"_s, kinds.at(std::size_t(cause.kind))},
                              {u"excess_ns"_s, qint64(cause.excess)},
                              {u"share"_s, cause.share}};
    }
    const Instance& worst = straggler.worst;
    return {{u"rank"_s, straggler.rank},
            {u"delay_ns"_s, qint64(straggler.delay)},
            {u"steps"_s, straggler.steps},
            {u"causes"_s, causes},
            {u"worst"_s, QJsonObject{{u"slice"_s, qint64(worst.late.id)},
                                     {u"delay_ns"_s, qint64(worst.delay)},
                                     {u"typical_rank"_s, worst.typical.rank},
                                     {u"typical_slice"_s, qint64(worst.typical.id)}}}};
}

QJsonObject reportJson(const Matching& matching, const Report& report)
{
    QJsonArray stragglers;
    for (const Straggler& straggler : report.stragglers)
        stragglers << stragglerJson(straggler);
    QJsonArray ranks;
    for (const RankWaits& waits : report.ranks) {
        const RankSummary& summary = matching.capture().at(waits.rank).summary();
        QJsonArray steps;
        for (const Step& step : summary.steps)
            steps << withBreakdown({{u"step"_s, step.number}}, step.breakdown);
        ranks << withBreakdown({{u"rank"_s, waits.rank},
                                {u"waiting_ns"_s, qint64(waits.waiting)},
                                {u"transfer_ns"_s, qint64(waits.transfer)},
                                {u"steps"_s, steps}},
                               summary.breakdown);
    }
    QJsonArray diagnostics;
    for (const Diagnostic& diagnostic : matching.diagnostics()) {
        diagnostics << QJsonObject{{u"severity"_s, severityName(diagnostic.severity())},
                                   {u"code"_s, diagnostic.code()},
                                   {u"source"_s, diagnostic.source},
                                   {u"count"_s, qint64(diagnostic.count)},
                                   {u"message"_s, diagnostic.message()}};
    }
    return {{u"verdict"_s, report.verdict()},
            {u"alignment"_s, report.alignment.description()},
            {u"stragglers"_s, stragglers},
            {u"ranks"_s, ranks},
            {u"diagnostics"_s, diagnostics}};
}

void printReport(const Capture& capture, const Report& report, bool bySteps)
{
    constexpr std::size_t stragglersInDetail = 5;
    const auto printSection = [](const Table& table) {
        printLine();
        printTable(table.shown().texts());
    };
    printLine(report.verdict());
    for (std::size_t n = 0; n < std::min(report.stragglers.size(), stragglersInDetail); ++n) {
        if (n > 0) {
            printLine();
            printLine(report.stragglers[n].sentence());
        }
        if (!report.stragglers[n].causes.empty())
            printSection(causesTable(report.stragglers[n]));
    }
    if (!report.ops.empty())
        printSection(waitsTable(report));
    printSection(breakdownTable(bySteps ? breakdownByStep(capture) : breakdownByRank(capture)));
    printLine();
    printLine(report.alignment.description() + u'.');
}

void runReport(Invocation& invocation)
{
    const QString output = invocation.value(u"output"_s);
    const bool writesPage = invocation.has(u"output"_s);
    if (writesPage && !output.endsWith(u".html", Qt::CaseInsensitive) && !output.endsWith(u".htm", Qt::CaseInsensitive))
        throw UsageError(Text::tr("The report is a web page, so its name must end in .html."));
    if (writesPage)
        startPainting();

    const Workspace& workspace = invocation.open();
    if (writesPage)
        workspace.checkExportTarget(output);
    const Matching matching(*invocation.capture());
    const Capture& capture = matching.capture();
    for (const Diagnostic& diagnostic : matching.diagnostics())
        printWarning(diagnostic);
    const UserState state = readUserState(workspace.loadSettings(), capture.index);
    const Report report =
        analyse(matching, alignmentForAnalysis(capture, state.alignment, alignAutomatically(matching)));

    if (writesPage)
        writeHtmlReport(output, workspace.name(), matching, report, state);
    if (invocation.has(u"json"_s)) {
        printJson(reportJson(matching, report));
    } else if (writesPage) {
        printLine(report.verdict());
        printLine(fill(Text::tr("Wrote %1"), output));
    } else {
        printReport(capture, report, invocation.has(u"steps"_s));
    }
}

} // namespace

Command reportCommand()
{
    return {u"report"_s,
            Text::tr("Say which rank kept the others waiting and why, and how each spent its time"),
            {{{u"o"_s, u"output"_s}, Text::tr("Write the report as one self-contained web page."), u"FILE.html"_s},
             {u"steps"_s, Text::tr("Break each rank's time down by step.")}},
            runReport};
}

} // namespace rankline
