#include "app/commands/command.h"
#include "app/commands/terminal.h"
#include "model/workspace/workspace_list.h"

#include <QJsonArray>
#include <QLocale>

namespace rankline {
namespace {

void prune(QStringList folders)
{
    if (folders.isEmpty()) {
        for (const WorkspaceEntry& entry : listWorkspaces()) {
            if (entry.isReadable)
                folders << entry.folder;
        }
    }
    for (const QString& folder : std::as_const(folders)) {
        for (const QString& source : pruneWorkspace(folder))
            printMessage(fill(Text::tr("Pruned from %1: %2"), folder, source));
    }
}

void runWorkspaces(Invocation& invocation)
{
    if (invocation.has(u"prune"_s))
        prune(invocation.paths());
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
             {u"prune"_s, Text::tr("Remove the ranks whose sources are gone, from the workspaces named after it or "
                                   "else from all that are listed.")}},
            runWorkspaces,
            false};
}

} // namespace rankline
