#include "app/commands/command.h"
#include "app/commands/terminal.h"
#include "model/workspace/workspace_list.h"

#include <QJsonArray>
#include <QLocale>

namespace rankline {
namespace {

void runWorkspaces(Invocation& invocation)
{
    if (!invocation.paths().isEmpty())
        throw UsageError(Text::tr("This command takes no path. To remove a workspace, give its folder with --remove."));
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
            Text::tr("List the workspaces with their sizes, or remove one."),
            {{u"remove"_s, Text::tr("Remove this workspace, and nothing else. May be repeated."), u"DIR"_s}},
            runWorkspaces,
            false};
}

} // namespace rankline
