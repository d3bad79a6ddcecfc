#include "app/commands/command.h"

#include "app/commands/terminal.h"

#include <QElapsedTimer>
#include <QLocale>

namespace rankline {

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

Workspace& Invocation::open(ImportOptions options)
{
    if (m_workspace)
        return *m_workspace;
    number(u"capture"_s, 0, 0);
    options.jobs = number(u"jobs"_s, options.jobs, 1, 1024);
    m_workspace = std::make_unique<Workspace>(paths(), value(u"workspace"_s));

    // Whole lines, which suit a batch job's log as well as a terminal, and fewer as time goes on.
    QElapsedTimer clock;
    clock.start();
    qint64 nextLine = 200;
    options.progress = [&](const ImportProgress& progress) {
        if (clock.elapsed() < nextLine)
            return;
        nextLine = clock.elapsed() + std::max<qint64>(1000, clock.elapsed() / 10);
        printMessage(fill(Text::tr("Importing: %1% of %2, %3 of %4 ranks done"),
                          std::min<qint64>(100, 100 * progress.bytesDone / std::max<qint64>(progress.bytesTotal, 1)),
                          QLocale::c().formattedDataSize(progress.bytesTotal), progress.sourcesDone,
                          progress.sourcesTotal));
    };
    m_workspace->import(options);
    return *m_workspace;
}

std::shared_ptr<const Capture> Invocation::capture(bool printWarnings)
{
    constexpr std::size_t mostWarnings = 20;
    auto chosen = open().capture(number(u"capture"_s, 0, 0));
    const auto& all = chosen->diagnostics;
    const auto count = std::size_t(
        std::count_if(all.begin(), all.end(), [](const Diagnostic& d) { return d.severity() != Severity::Note; }));
    for (std::size_t i = 0; (printWarnings || chosen->ranks.empty()) && i < std::min(count, mostWarnings); ++i)
        printWarning(all[i]);
    if (printWarnings && count > mostWarnings)
        printMessage(fill(Text::tr("Further warnings: %1. \"rankline info\" lists them all."), count - mostWarnings));
    if (chosen->ranks.empty() && !has(u"capture"_s))
        throw Error(Text::tr("No rank of the first capture could be read. Choose another with --capture."));
    return chosen;
}

} // namespace rankline
