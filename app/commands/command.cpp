#include "app/commands/command.h"

#include "app/commands/terminal.h"
#include "model/workspace/ssh_session.h"

#include <QElapsedTimer>
#include <QJsonArray>
#include <QLocale>

namespace rankline {
namespace {

/// `diagnostics` come gravest first.
void printWarnings(const std::vector<Diagnostic>& diagnostics)
{
    constexpr std::size_t mostWarnings = 20; // more would push the result off the screen
    const auto count = std::size_t(std::count_if(diagnostics.begin(), diagnostics.end(),
                                                 [](const Diagnostic& d) { return d.severity() != Severity::Note; }));
    for (std::size_t i = 0; i < std::min(count, mostWarnings); ++i)
        printWarning(diagnostics[i]);
    if (count > mostWarnings)
        printMessage(fill(Text::tr("Further warnings: %1. \"rankline info\" lists them all."), count - mostWarnings));
}

} // namespace

Invocation Invocation::with(Profile profile) const
{
    Invocation other(m_parser);
    other.m_profile = std::move(profile);
    return other;
}

int Invocation::number(const QString& option, int fallback, int lowest, int highest) const
{
    if (!has(option))
        return fallback;
    bool isNumber = false;
    const int given = value(option).toInt(&isNumber);
    if (isNumber && given >= lowest && given <= highest)
        return given;
    if (highest == std::numeric_limits<int>::max())
        throw UsageError(
            fill(Text::tr("--%1 takes a whole number of at least %2, not \"%3\"."), option, lowest, value(option)));
    throw UsageError(
        fill(Text::tr("--%1 takes a whole number from %2 to %3, not \"%4\"."), option, lowest, highest, value(option)));
}

int Invocation::choice(const QString& option, const QStringList& choices) const
{
    const qsizetype index = has(option) ? choices.indexOf(value(option)) : 0;
    if (index < 0)
        throw UsageError(
            fill(Text::tr("--%1 takes one of %2, not \"%3\"."), option, choices.join(u", "_s), value(option)));
    return int(index);
}

QCommandLineOption Invocation::csvOption()
{
    return {u"csv"_s, Text::tr("Print the result as CSV.")};
}

bool Invocation::wantsCsv() const
{
    if (has(u"csv"_s) && has(u"json"_s))
        throw UsageError(Text::tr("Choose either --csv or --json."));
    return has(u"csv"_s);
}

QList<QCommandLineOption> Invocation::ruleOptions()
{
    return {
        {u"communication"_s, Text::tr("Treat the kernels of this name as collectives. May be repeated."), u"GLOB"_s},
        {u"computing"_s, Text::tr("Treat the kernels of this name as computing. May be repeated."), u"GLOB"_s},
        {u"step-range"_s, Text::tr("Take the ranges of this name as the steps."), u"GLOB"_s},
        {u"rank-by"_s, Text::tr("Take each process, or each thread, of a trace as a rank."), u"process|thread"_s}};
}

ImportRules Invocation::rules() const
{
    const QStringList names{rankByName(RankBy::Process), rankByName(RankBy::Thread)};
    const RankBy rankBy = has(u"rank-by"_s) ? rankByNamed(names[choice(u"rank-by"_s, names)]) : RankBy::Recorded;
    return {values(u"communication"_s), values(u"computing"_s), value(u"step-range"_s), rankBy};
}

QCommandLineOption Invocation::installOption()
{
    return {u"install-remote"_s, Text::tr("If the host in a HOST:PATH does not have this version of Rankline, install "
                                          "it in your home directory on that host.")};
}

bool Invocation::installsRemotely() const
{
    return m_parser.isSet(installOption());
}

QCommandLineOption Invocation::exportOption()
{
    return {u"export-reports"_s, Text::tr("Run Nsight Systems to export its reports into the workspace.")};
}

bool Invocation::exportsReports() const
{
    return m_parser.isSet(exportOption());
}

Workspace& Invocation::open(ImportOptions options)
{
    if (m_workspace)
        return *m_workspace;
    number(m_profile.captureOption, 0, 0);
    options.jobs = number(u"jobs"_s, options.jobs, 1, 1024);
    options.moreRules = rules();
    options.exportsReports = exportsReports();
    options.installsRemotely = installsRemotely();
    m_workspace = std::make_unique<Workspace>(paths(), value(m_profile.workspaceOption));

    // Whole lines, which suit a batch job's log as well as a terminal, and fewer as time goes on.
    QElapsedTimer clock;
    clock.start();
    qint64 nextLine = 200;
    bool hasToldVerdict = false;
    options.progress = [&](const ImportProgress& progress) {
        if (!progress.verdict.isEmpty() && progress.bytesTotal > 0 && !std::exchange(hasToldVerdict, true))
            printMessage(progress.verdict);
        if (clock.elapsed() < nextLine)
            return;
        nextLine = clock.elapsed() + std::max<qint64>(1000, clock.elapsed() / 10);
        const qint64 percent =
            std::min<qint64>(100, 100 * progress.bytesDone / std::max<qint64>(progress.bytesTotal, 1));
        const QString size = QLocale::c().formattedDataSize(progress.bytesTotal);
        if (progress.stage == ImportProgress::Stage::Analysing)
            return printMessage(Text::tr("Analysing…"));
        if (progress.stage == ImportProgress::Stage::Fetching)
            return printMessage(fill(Text::tr("Fetching: %1% of %2, %3 of %4 ranks done"),
                                     progress.bytesTotal > 0 ? percent : 100, size, progress.sourcesDone,
                                     progress.sourcesTotal));
        if (progress.sourcesTotal == 0)
            return printMessage(fill(Text::tr("Unpacking: %1% of %2"), percent, size));
        printMessage(fill(progress.isExporting ? Text::tr("Exporting: %1% of %2, %3 of %4 files done")
                                               : Text::tr("Importing: %1% of %2, %3 of %4 ranks done"),
                          percent, size, progress.sourcesDone, progress.sourcesTotal));
    };
    options.defersCalls = true;
    try {
        m_workspace->import(options);
    } catch (const RemoteProgramMissing& missing) {
        throw Error(
            missing.message() +
            (missing.canInstall
                 ? u' ' + Text::tr("Add --install-remote to install this version in your home directory on that host.")
                 : QString()));
    }
    return *m_workspace;
}

int Invocation::captureIndex()
{
    return number(m_profile.captureOption, open().newestCapture(), 0);
}

std::shared_ptr<const Run> Invocation::openRun(Warnings warnings)
{
    auto run = std::make_shared<const Run>(open().capture(captureIndex()), open().resultsFolder());
    const Capture& capture = run->capture();
    if (const Diagnostic* others = capture.diagnostic(Problem::SeveralCaptures); others && warnings != Warnings::None)
        printWarning(*others);
    if (warnings != Warnings::None || capture.ranks.empty())
        printWarnings(warnings == Warnings::All ? run->diagnostics() : capture.diagnostics);
    if (capture.ranks.empty() && !namesCapture())
        throw Error(Text::tr("No rank of the newest capture could be read. Choose another with --capture."));
    return run;
}

void Invocation::printAnswer(QJsonObject answer)
{
    answer[u"capture"] = captureIndex();
    answer[u"captures"] = QJsonArray::fromStringList(open().captureNames());
    printJson(answer);
}

Alignment Invocation::savedAlignment(const Run& run)
{
    const RestoredAlignment restored = run.restoreAlignment(readAlignment(open().loadSettings(), run.capture().index));
    if (!restored.message.isEmpty())
        printMessage(restored.message);
    return restored.alignment;
}

bool isWebPagePath(const QString& path)
{
    return path.endsWith(u".html", Qt::CaseInsensitive) || path.endsWith(u".htm", Qt::CaseInsensitive);
}

} // namespace rankline
