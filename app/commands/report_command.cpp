#include "app/commands/command.h"
#include "app/commands/peak_options.h"
#include "app/commands/terminal.h"
#include "model/findings/report/tables.h"
#include "model/run/capture_tables.h"
#include "model/topics/hang/hang_topic.h"
#include "model/topics/memory/memory_topic.h"
#include "views/report/html_report.h"
#include "views/session/state_settings.h"

namespace rankline {
namespace {

QJsonArray stragglersJson(const Report& report)
{
    QJsonArray stragglers = toJson(stragglersTable(report));
    for (qsizetype n = 0; n < stragglers.size(); ++n) {
        const Straggler& straggler = report.stragglers[std::size_t(n)];
        QJsonObject object = stragglers[n].toObject();
        object[u"causes"] = toJson(causesTable(straggler));
        object[u"worst"] = toJson(worstInstanceTable(straggler)).first();
        stragglers[n] = object;
    }
    return stragglers;
}

/// Each rank's waits and breakdown in one object, with its steps inside.
QJsonArray rankTimesJson(const Capture& capture, const Report& report)
{
    std::map<int, QJsonArray> stepsByRank;
    for (const QJsonValue step : toJson(breakdownTable(breakdownByStep(capture))))
        stepsByRank[step[u"rank"].toInt()] << step;
    const QJsonArray breakdowns = toJson(breakdownTable(breakdownByRank(capture)));
    QJsonArray ranks = toJson(waitsTable(report));
    for (qsizetype n = 0; n < ranks.size(); ++n) {
        QJsonObject object = ranks[n].toObject();
        const QJsonObject breakdown = breakdowns[n].toObject();
        for (auto entry = breakdown.begin(); entry != breakdown.end(); ++entry)
            object[entry.key()] = entry.value();
        object[u"steps"] = stepsByRank[report.ranks[std::size_t(n)].rank];
        ranks[n] = object;
    }
    return ranks;
}

QJsonObject reportJson(const Run& run, const DevicePeaks& peaks)
{
    const Report& report = run.report();
    const std::optional<double> utilisation = report.explanation.utilisation(peaks);
    return {{u"verdict"_s, report.verdict()},
            {u"alignment"_s, report.alignment.description()},
            {u"step_ns"_s, qint64(report.explanation.step)},
            {u"unprofiled_step_ns"_s, qint64(report.explanation.unprofiledStep)},
            {u"mfu"_s, utilisation ? QJsonValue(*utilisation) : QJsonValue()},
            {u"bound"_s, boundName(report.explanation.bound)},
            {u"findings"_s, toJson(findingsTable(report.explanation))},
            {u"notes"_s, QJsonArray::fromStringList(report.explanation.notes)},
            {u"stragglers"_s, stragglersJson(report)},
            {u"ranks"_s, rankTimesJson(run.capture(), report)},
            {u"missing_ranks"_s, ranksJson(report.missingRanks)},
            {u"diagnostics"_s, toJson(diagnosticsTable(run.diagnostics()))}};
}

void printNumbered(const Explanation& explanation)
{
    int number = 0;
    for (const Finding& finding : explanation.findings) {
        printLine(fill(u"%1. %2"_s, ++number, finding.message));
        if (!finding.source.isEmpty())
            printLine(u"   "_s + fill(Text::tr("In your code: %1"), finding.source));
        printLine(u"   "_s + finding.hint);
        for (const QString& line : finding.code.split(u'\n', Qt::SkipEmptyParts))
            printLine(u"       "_s + line);
    }
    for (const QString& note : explanation.notes)
        printLine(note);
}

void printFindings(const Explanation& explanation, const DevicePeaks& peaks)
{
    printLine();
    printLine(explanation.summary());
    if (const std::optional<double> share = explanation.utilisation(peaks))
        printLine(fill(Text::tr("The job reaches %1% of the device's peak 16-bit throughput of %2 TFLOP/s."),
                       *share < 0.005 ? u"<1"_s : toText(qRound(100 * *share)), qRound(peaks.teraflops)));
    printNumbered(explanation);
}

void printHangReport(const Run& run)
{
    constexpr std::size_t mostRows = 20;
    const Finding& finding = *std::ranges::find_if(run.report().explanation.findings, &Finding::concernsTime);
    if (const Finding* failure = run.report().explanation.outOfMemory())
        printNumbered({.findings = {*failure}});
    const Table waits = summarise(hangTopic(), run, {});
    printLine(finding.message);
    printLine(finding.hint);
    printLine();
    printFirstRows(waits, mostRows);
    if (const QString stacks = hangStacksText(waits); !stacks.isEmpty() && !finding.ranks.isEmpty()) {
        for (const QString& line : QString(u'\n' + stacks).split(u'\n'))
            printLine(line);
    }
}

void printMemoryReport(const Run& run)
{
    constexpr std::size_t mostRows = 16;
    printNumbered(run.report().explanation);
    printLine();
    printFirstRows(summarise(memoryTopic(), run, {}), mostRows);
}

void printWarningsOf(const Run& run)
{
    std::vector<Diagnostic> warnings = run.diagnostics();
    std::erase_if(warnings, [](const Diagnostic& diagnostic) {
        return diagnostic.severity() == Severity::Note && diagnostic.problem != Problem::SeveralCaptures &&
               diagnostic.problem != Problem::PartOfHistory;
    });
    printDiagnostics(diagnosticsTable(warnings));
}

void printReport(const Run& run, bool bySteps, const DevicePeaks& peaks)
{
    constexpr std::size_t stragglersInDetail = 5;
    const Report& report = run.report();
    const auto printSection = [](const Table& table) {
        printLine();
        printTable(table);
    };
    printLine(report.verdict());
    printFindings(report.explanation, peaks);
    for (const Straggler& straggler :
         std::span(report.stragglers).first(std::min(report.stragglers.size(), stragglersInDetail))) {
        printLine();
        printLine(straggler.sentence());
        if (!straggler.causes.empty())
            printTable(causesTable(straggler));
    }
    if (report.matchedOps > 0)
        printSection(waitsTable(report));
    if (report.outcome != Report::Outcome::UnknownProducer) {
        printLine();
        printLine(bySteps ? Text::tr("In each step:") : Text::tr("Over the whole recording:"));
        printTable(breakdownTable(bySteps ? breakdownByStep(run.capture()) : breakdownByRank(run.capture())));
    }
    printLine();
    printLine(report.alignment.description() + u'.');
}

void runReport(Invocation& invocation)
{
    const QString output = invocation.value(u"output"_s);
    const bool writesPage = invocation.has(u"output"_s);
    if (writesPage && !isWebPagePath(output))
        throw UsageError(Text::tr("The report is a web page, so its name must end in .html."));
    const DevicePeaks chosen = chosenPeaks(invocation);
    if (writesPage)
        startPainting();

    const Workspace& workspace = invocation.open();
    if (writesPage)
        workspace.checkExportTarget(output);
    const bool asJson = invocation.has(u"json"_s);
    const auto run = invocation.openRun(asJson || writesPage ? Invocation::Warnings::All : Invocation::Warnings::None);

    const DevicePeaks peaks = peaksOf(run->capture(), chosen);
    if (writesPage)
        writeHtmlReport(output, workspace.titleOf(run->capture().index), *run,
                        readUserState(workspace.loadSettings(), run->capture().index), {}, peaks);
    if (asJson) {
        invocation.printAnswer(reportJson(*run, peaks));
    } else if (writesPage) {
        printLine(run->report().verdict());
        printLine(fill(Text::tr("Wrote %1"), output));
    } else {
        if (run->capture().kind() == CaptureKind::CallLog)
            printHangReport(*run);
        else if (run->capture().kind() == CaptureKind::Snapshot)
            printMemoryReport(*run);
        else
            printReport(*run, invocation.has(u"steps"_s), peaks);
        printWarningsOf(*run);
    }
}

} // namespace

Command reportCommand()
{
    return {u"report"_s,
            Text::tr("Say why the step is slow, who is to blame, and what fixing it would gain"),
            {{{u"o"_s, u"output"_s}, Text::tr("Write the report as one self-contained web page."), u"FILE.html"_s},
             {u"steps"_s, Text::tr("Break each rank's time down by step.")},
             peakTeraflopsOption(),
             peakBandwidthOption()},
            runReport};
}

} // namespace rankline
