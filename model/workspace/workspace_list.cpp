#include "model/workspace/workspace_list.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/workspace/rank_store.h"
#include "model/workspace/unpacked_archives.h"
#include "model/workspace/workspace_database.h"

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
    QFileInfoList files = QDir(folder).entryInfoList(
        {u"workspace.db"_s, u"workspace.db-journal"_s, u"workspace.db.*.tmp"_s}, QDir::Files);
    for (const QString& path : RankStore(folder, nullptr).files())
        files.prepend(QFileInfo(path));
    return QDir(resultsFolderOf(folder)).entryInfoList({u"*.results"_s, u"*.results.*"_s}, QDir::Files) + files;
}

/// Another program's workspace.db is none, and a damaged one is told by its place, its mark or the rank files beside
/// it.
bool isWorkspace(const QString& folder)
{
    constexpr qsizetype applicationIdOffset = 68;
    if (!RankStore(folder, nullptr).files().isEmpty())
        return true;
    QFile file(WorkspaceDatabase(folder).path());
    return file.open(QIODevice::ReadOnly) && (liesIn(QFileInfo(folder).absoluteFilePath(), {workspaceRoot()}) ||
                                              file.read(applicationIdOffset + 4).mid(applicationIdOffset) == "RLWS");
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

QString ranksFolderOf(const QString& workspace)
{
    return workspace + u"/ranks"_s;
}

QString resultsFolderOf(const QString& workspace)
{
    return workspace + u"/results"_s;
}

std::vector<WorkspaceEntry> listWorkspaces()
{
    std::vector<WorkspaceEntry> entries;
    for (const QFileInfo& folder :
         QDir(workspaceRoot()).entryInfoList(QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot)) {
        UnpackedArchives::removeAbandoned(folder.filePath()); // a killed first import leaves nothing else to list
        const WorkspaceDatabase database(folder.filePath());
        if (!database.exists())
            continue;
        WorkspaceEntry entry{folder.filePath(), {}, 0, QFileInfo(database.path()).lastModified()};
        for (const QFileInfo& file : ownFiles(entry.folder))
            entry.bytes += file.size();
        try {
            entry.inputs = database.readManifest().inputs;
        } catch (const Error& error) {
            entry.isReadable = false;
            entry.inputs << error.message(); // it still takes space, so it is still listed
        }
        entries.push_back(std::move(entry));
    }
    std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.modified > b.modified; });
    return entries;
}

QStringList pruneWorkspace(const QString& folder)
{
    const WorkspaceDatabase database(folder);
    if (!database.exists())
        throw Error(fill(Text::tr("%1 is not a workspace."), folder));
    const std::vector<SourceEntry> sources = database.readManifest().sources;
    UnpackedArchives::removeAbandoned(folder);
    // A member is gone too if its archive was listed anew without it.
    QSet<QString> listedArchives;
    for (const SourceEntry& entry : sources) {
        if (!entry.archive.isEmpty() && entry.isUnchanged())
            listedArchives << entry.archive;
    }
    const auto hasGone = [&](const SourceEntry& entry) {
        return entry.isGone() || (listedArchives.contains(entry.archive) && !entry.isUnchanged());
    };
    QStringList gone;
    if (std::none_of(sources.begin(), sources.end(), hasGone))
        return gone;
    database.changeManifest([&](Manifest manifest) {
        std::erase_if(manifest.sources, [&](const SourceEntry& entry) {
            const bool isGone = hasGone(entry);
            if (isGone)
                gone << entry.source.path();
            return isGone;
        });
        return manifest;
    });
    const RankStore store(folder, nullptr);
    if (const Manifest left = database.readManifest(); left.sources.empty())
        removeWorkspace(folder);
    else
        store.removeLeftovers(left, {readImportRules(database.readSettings())});
    return gone;
}

void removeWorkspace(const QString& folder)
{
    if (!isWorkspace(folder))
        throw Error(fill(Text::tr("%1 is not a workspace."), folder));
    for (const QFileInfo& info : ownFiles(folder)) {
        if (QFile file(info.filePath()); !file.remove())
            throw Error(fill(Text::tr("%1 cannot be removed: %2"), info.filePath(), file.errorString()));
    }
    UnpackedArchives::removeAbandoned(folder);
    QDir().rmdir(ranksFolderOf(folder));
    QDir().rmdir(resultsFolderOf(folder));
    QDir().rmdir(folder);
}

} // namespace rankline
