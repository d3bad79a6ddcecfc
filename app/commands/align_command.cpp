#include "app/commands/anchor_options.h"
#include "app/commands/terminal.h"
#include "model/findings/report/tables.h"

#include <QRegularExpression>

namespace rankline {
namespace {

std::vector<std::pair<int, int>> chosenCandidates(const Invocation& invocation)
{
    static const QRegularExpression choice(uR"(^(\d{1,7})=(\d{1,3})$)"_s);
    std::vector<std::pair<int, int>> chosen;
    for (const QString& text : invocation.values(u"candidate"_s)) {
        const auto match = choice.match(text);
        if (!match.hasMatch())
            throw UsageError(fill(Text::tr("--candidate takes RANK=K, as in 3=1, not \"%1\"."), text));
        chosen.emplace_back(match.captured(1).toInt(), match.captured(2).toInt());
    }
    return chosen;
}

void runAlign(Invocation& invocation)
{
    const AnchorOptions anchor(invocation);
    const bool resets = invocation.has(u"reset"_s);
    if (resets && anchor.hasAnchor())
        throw UsageError(Text::tr("--reset and --anchor exclude each other."));

    const std::vector<std::pair<int, int>> candidates = chosenCandidates(invocation);
    if (!candidates.empty() && (resets || anchor.hasAnchor()))
        throw UsageError(Text::tr("--candidate chooses within the automatic alignment, without --reset or --anchor."));
    const Workspace& workspace = invocation.open();
    const auto run = invocation.openRun(resets ? Invocation::Warnings::OfImport : Invocation::Warnings::All);
    const Capture& capture = run->capture();
    const Settings before = workspace.loadSettings();
    const Alignment alignment =
        resets ? run->ownAlignment({.method = Alignment::Method::Recorded, .reference = capture.rankNumbers().value(0)})
               : anchor.align(*run, invocation, candidates);
    // A fit that placed nothing must not replace offsets that the user typed.
    if (resets || alignment.unplacedRanks().size() < std::ssize(capture.ranks)) {
        Settings after = before;
        writeAlignment(after, capture.index, alignment);
        workspace.saveSettings(before, after);
    }

    const Table ranks = alignmentTable(capture, alignment);
    if (invocation.has(u"json"_s)) {
        invocation.printAnswer({{u"reference"_s, alignment.reference},
                                {u"description"_s, alignment.description()},
                                {u"ranks"_s, toJson(ranks)}});
    } else {
        printLine(alignment.description() + u'.');
        printTable(ranks);
    }
}

} // namespace

Command alignCommand()
{
    QList<QCommandLineOption> options = AnchorOptions::options();
    options << QCommandLineOption(u"reset"_s, Text::tr("Go back to the recorded clocks."))
            << QCommandLineOption(u"candidate"_s,
                                  Text::tr("If several clock offsets fit RANK equally well, use candidate number K."),
                                  u"RANK=K"_s);
    return {u"align"_s, Text::tr("Put the ranks on one clock, automatically or on an anchor, and save that"), options,
            runAlign};
}

} // namespace rankline
