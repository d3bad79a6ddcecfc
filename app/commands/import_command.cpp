#include "app/commands/command.h"
#include "app/commands/terminal.h"

#include <QRegularExpression>
#include <QSet>

namespace rankline {
namespace {

void runImport(Invocation& invocation)
{
    ImportOptions options{.verifyAll = true};
    if (invocation.has(u"shard"_s)) {
        const auto match = QRegularExpression(uR"(^(\d{1,7})/(\d{1,7})$)"_s).match(invocation.value(u"shard"_s));
        options.shard = match.captured(1).toInt();
        options.shardCount = match.captured(2).toInt();
        if (options.shard >= options.shardCount)
            throw UsageError(Text::tr("--shard takes I/N with I from 0 to N - 1, such as 0/8."));
    }
    const bool forgets = invocation.has(u"forget-rules"_s);
    const bool changesRules = forgets || !invocation.rules().isEmpty();
    if (changesRules && options.shardCount > 1)
        throw UsageError(Text::tr("The kernel and step rules cannot be changed together with --shard. Import all "
                                  "shards first, then run one more import with the rules."));
    options.usesSavedRules = !forgets;
    const Workspace& workspace = invocation.open(options);
    if (changesRules) {
        const Settings before = workspace.loadSettings();
        Settings after = before;
        writeImportRules(after, (forgets ? ImportRules() : readImportRules(before)).with(invocation.rules()));
        workspace.saveSettings(before, after);
    }
    qint64 ranks = 0;
    qint64 slices = 0;
    QSet<QString> printed; // diagnostics about the folder belong to every capture
    for (qsizetype index = 0, count = workspace.captureNames().size(); index < count; ++index) {
        const auto capture = workspace.capture(int(index));
        for (const Diagnostic& diagnostic : capture->diagnostics) {
            if (diagnostic.problem == Problem::SeveralCaptures && index != workspace.newestCapture())
                continue;
            const qsizetype before = printed.size();
            if ((printed << diagnostic.source + diagnostic.message()).size() > before)
                printWarning(diagnostic);
        }
        ranks += std::ssize(capture->ranks);
        for (const Rank& rank : capture->ranks)
            slices += rank.summary().sliceCount;
    }
    if (invocation.has(u"json"_s))
        printJson({{u"workspace"_s, workspace.folder()}, {u"ranks"_s, ranks}, {u"slices"_s, slices}});
    else
        printLine(fill(Text::tr("Ranks: %1. Slices: %2. Workspace: %3"), ranks, slices, workspace.folder()));
}

} // namespace

Command importCommand()
{
    return {u"import"_s,
            Text::tr("Import a profile into its workspace, and check what is stored there."),
            {{u"shard"_s, Text::tr("Import only every Nth rank, from rank I on. Shards may run at the same time."),
              u"I/N"_s},
             {u"forget-rules"_s, Text::tr("Drop the saved rules. Those that are given to this command are saved.")}},
            runImport};
}

} // namespace rankline
