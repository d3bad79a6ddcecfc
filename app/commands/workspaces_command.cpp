#include "app/commands/command.h"
#include "app/commands/terminal.h"
#include "model/base/error.h"
#include "model/workspace/workspace_list.h"

#include <QJsonArray>
#include <QLocale>

namespace rankline {
namespace {

void prune(QStringList folders, bool isAgreed)
{
    if (folders.isEmpty()) {
        for (const WorkspaceEntry& entry : listWorkspaces()) {
            if (entry.isReadable)
                folders << entry.folder;
        }
    }
    std::vector<Pruning> prunings;
    for (const QString& folder : std::as_const(folders)) {
        if (Pruning pruning = planPruning(folder); !pruning.sources.isEmpty())
            prunings.push_back(std::move(pruning));
    }
    if (prunings.empty())
        return printMessage(Text::tr("There is nothing to prune."));
    printMessage(Text::tr("Pruning removes this:"));
    for (const Pruning& pruning : prunings) {
        printMessage(printable(pruning.description()));
        for (const QString& source : pruning.sources)
            printMessage(u"  "_s + printable(source));
    }
    if (!isAgreed &&
        !askYesOrNo(Text::tr("A profile that was moved, or lies on another machine, is listed too. Remove all this?")))
        throw Error(Text::tr("Nothing was removed. --yes prunes without asking."));
    for (const Pruning& pruning : prunings) {
        pruneWorkspace(pruning);
        printMessage(fill(Text::tr("Pruned %1"), pruning.folder));
    }
}

void runWorkspaces(Invocation& invocation)
{
    if (invocation.has(u"prune"_s))
        prune(invocation.paths(), invocation.has(u"yes"_s));
    else if (!invocation.paths().isEmpty())
        throw UsageError(Text::tr("Only --prune takes paths. To remove a workspace, give its folder with --remove."));
    for (const QString& folder : invocation.values(u"remove"_s)) {
        removeWorkspace(folder);
        printMessage(fill(Text::tr("Removed %1"), folder));
    }
    QJsonArray list;
    QList<QStringList> table{{Text::tr("Size"), Text::tr("Changed"), Text::tr("Workspace"), Text::tr("Profile")}};
    for (const WorkspaceEntry& entry : listWorkspaces()) {
        list << QJsonObject{{u"workspace"_s, entry.folder},
                            {u"inputs"_s, QJsonArray::fromStringList(entry.inputs)},
                            {u"bytes"_s, qint64(entry.bytes)},
                            {u"modified"_s, entry.modified.toUTC().toString(Qt::ISODate)}};
        table << QStringList{QLocale::c().formattedDataSize(entry.bytes), entry.modified.date().toString(Qt::ISODate),
                             entry.folder, entry.inputs.join(u", "_s)};
    }
    if (invocation.has(u"json"_s))
        printJson({{u"workspaces"_s, list}});
    else if (list.isEmpty())
        printLine(Text::tr("There are no workspaces in the data folder."));
    else
        printTable(table);
}

} // namespace

Command workspacesCommand()
{
    return {u"workspaces"_s,
            Text::tr("List the workspaces with their sizes, prune them, or remove one."),
            {{u"remove"_s, Text::tr("Remove this workspace, and nothing else. May be repeated."), u"DIR"_s},
             {u"prune"_s, Text::tr("List the ranks whose source files no longer exist, and remove them after asking. "
                                   "This applies to the workspaces given as arguments, or to all if none is given.")},
             {u"yes"_s, Text::tr("Prune without asking.")}},
            runWorkspaces,
            false};
}

} // namespace rankline
