#include "app/commands/anchor_options.h"
#include "app/commands/terminal.h"
#include "model/analysis/tables.h"

#include <QJsonArray>

namespace rankline {
namespace {

QJsonObject alignmentJson(const Capture& capture, const Alignment& alignment)
{
    QJsonArray ranks;
    for (const Rank& rank : capture.ranks) {
        const RankAlignment placed = alignment.of(rank.number);
        ranks << QJsonObject{{u"rank"_s, rank.number},
                             {u"aligned"_s, placed.aligned},
                             {u"offset_ns"_s, qint64(placed.clock.offset)},
                             {u"drift_ppm"_s, placed.clock.drift * 1e6},
                             {u"matched"_s, placed.matched},
                             {u"residual_ns"_s, qint64(placed.residual)},
                             {u"status"_s, placementText(placed.placement)}};
    }
    return {{u"reference"_s, alignment.reference}, {u"description"_s, alignment.description()}, {u"ranks"_s, ranks}};
}

void runAlign(Invocation& invocation)
{
    const AnchorOptions anchor(invocation);
    const bool resets = invocation.has(u"reset"_s);
    if (resets && anchor.hasAnchor())
        throw UsageError(Text::tr("--reset and --anchor exclude each other."));

    const Workspace& workspace = invocation.open();
    const auto capture = invocation.capture();
    const Settings before = workspace.loadSettings();
    const Alignment alignment =
        resets ? Alignment{.method = Alignment::Method::Recorded, .reference = capture->rankNumbers().value(0)}
               : anchor.align(*capture, readAlignment(before, capture->index));
    // A fit that placed nothing must not replace offsets that the user typed.
    if (resets || alignment.unplacedRanks().size() < std::ssize(capture->ranks)) {
        Settings after = before;
        writeAlignment(after, capture->index, alignment);
        workspace.saveSettings(before, after);
    }

    if (invocation.has(u"json"_s)) {
        printJson(alignmentJson(*capture, alignment));
    } else {
        printLine(alignment.description() + u'.');
        printTable(alignmentTable(*capture, alignment).shown().texts());
    }
}

} // namespace

Command alignCommand()
{
    QList<QCommandLineOption> options = AnchorOptions::options();
    options << QCommandLineOption(u"reset"_s, Text::tr("Go back to the recorded clocks."));
    return {u"align"_s, Text::tr("Put the ranks on one clock, automatically or on an anchor, and save that"), options,
            runAlign};
}

} // namespace rankline
