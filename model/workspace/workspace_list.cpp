#include "model/workspace/workspace_list.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/workspace/manifest.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace rankline {
namespace {

QString workspaceRoot()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + u"/rankline/workspaces"_s;
}

QFileInfoList ownFiles(const QString& folder)
{
    return QDir(folder + u"/ranks"_s).entryInfoList(rankFilePatterns(), QDir::Files) +
           QDir(folder).entryInfoList({u"workspace.db"_s, u"workspace.db-journal"_s, u"workspace.db.*.tmp"_s},
                                      QDir::Files);
}

} // namespace

QString defaultWorkspaceFolder(QStringList inputs)
{
    static const QRegularExpression unsafe(uR"([^\w.-]+)"_s);
    inputs.sort();
    const QByteArray key =
        QCryptographicHash::hash(inputs.join(u'\n').toUtf8(), QCryptographicHash::Sha1).toHex().left(12);
    const QString name = QFileInfo(inputs.value(0)).fileName().replace(unsafe, u"_"_s).left(40);
    return fill(u"%1/%2-%3"_s, workspaceRoot(), name, QString::fromLatin1(key));
}

std::vector<WorkspaceEntry> listWorkspaces()
{
    std::vector<WorkspaceEntry> entries;
    for (const QFileInfo& folder :
         QDir(workspaceRoot()).entryInfoList(QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot)) {
        const WorkspaceDatabase database(folder.filePath());
        if (!database.exists())
            continue;
        WorkspaceEntry entry{folder.filePath(), {}, 0, QFileInfo(database.path()).lastModified()};
        for (const QFileInfo& file : ownFiles(entry.folder))
            entry.bytes += file.size();
        try {
            entry.inputs = database.readManifest().inputs;
        } catch (const Error& error) {
            entry.inputs << error.message(); // it still takes space, so it is still listed
        }
        entries.push_back(std::move(entry));
    }
    std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.modified > b.modified; });
    return entries;
}

void removeWorkspace(const QString& folder)
{
    if (!WorkspaceDatabase(folder).exists())
        throw Error(fill(Text::tr("%1 is not a workspace."), folder));
    if (!QFileInfo(folder).absoluteFilePath().startsWith(workspaceRoot()))
        WorkspaceDatabase(folder).readManifest(); // throws for another program's workspace.db
    for (const QFileInfo& info : ownFiles(folder)) {
        if (QFile file(info.filePath()); !file.remove())
            throw Error(fill(Text::tr("%1 cannot be removed: %2"), info.filePath(), file.errorString()));
    }
    QDir().rmdir(folder + u"/ranks"_s);
    QDir().rmdir(folder);
}

} // namespace rankline
