#include "model/workspace/workspace_list.h"

#include "model/base/error.h"
#include "model/base/system_path.h"
#include "model/base/text.h"
#include "model/store/file_format.h"
#include "model/store/own_files.h"
#include "model/store/shared_file.h"
#include "model/workspace/opening.h"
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

Manifest manifestIfReadable(const QString& folder)
{
    try {
        return WorkspaceDatabase(folder).readManifest();
    } catch (const Error&) {
        return {}; // its files are then told by their marks alone
    }
}

/// With workspace.db last, so that a removal that fails half way can be repeated.
QFileInfoList ownFiles(const QString& folder, const Manifest& manifest)
{
    static const QRegularExpression draft(uR"(\Aworkspace\.db\.[0-9a-f]{32}\.tmp\z)"_s);
    const bool isInDataFolder = liesIn(resolvedPath(folder), {resolvedPath(workspaceRoot())});
    const QStringList ranks = RankStore(folder, nullptr).ownFiles(manifest);
    QFileInfoList files = markedResultsIn(resultsFolderOf(folder));
    if (isInDataFolder) { // where earlier releases left results without a mark
        for (const QFileInfo& file :
             QDir(resultsFolderOf(folder)).entryInfoList({QString(40, u'?') + u".results"_s}, QDir::Files)) {
            if (!files.contains(file))
                files << file;
        }
    }
    for (const QString& path : ranks)
        files << QFileInfo(path);
    for (const QFileInfo& file : QDir(folder).entryInfoList({u"*.tmp"_s}, QDir::Files)) {
        if (file.fileName().contains(draft) && isUnfinishedDatabase(file.filePath(), workspaceFileId))
            files << file;
    }
    // A damaged one is told by its place, or by the rank files that only it can have led to.
    const QString database = WorkspaceDatabase(folder).path();
    const std::optional<int> id = applicationIdOf(database);
    if (id == workspaceFileId || isInDataFolder || (!id && !ranks.isEmpty()))
        files << QDir(folder).entryInfoList({u"workspace.db"_s, u"workspace.db-journal"_s}, QDir::Files,
                                            QDir::Reversed);
    return files;
}

std::vector<SourceEntry> sourcesThatAreGone(const Manifest& manifest)
{
    // A member is gone too if its archive was listed anew without it.
    QSet<QString> listedArchives;
    for (const SourceEntry& entry : manifest.sources) {
        if (!entry.archive.isEmpty() && entry.isUnchanged())
            listedArchives << entry.archive;
    }
    std::vector<SourceEntry> gone;
    std::ranges::copy_if(manifest.sources, std::back_inserter(gone), [&](const SourceEntry& entry) {
        return entry.isGone() || (listedArchives.contains(entry.archive) && !entry.isUnchanged());
    });
    return gone;
}

} // namespace

QString defaultWorkspaceFolder(QStringList inputs)
{
    static const QRegularExpression unsafe(uR"([^\w.-]+)"_s);
    inputs.sort();
    const QByteArray key =
        QCryptographicHash::hash(
            (pathCase == Qt::CaseSensitive ? inputs.join(u'\n') : inputs.join(u'\n').toLower()).toUtf8(),
            QCryptographicHash::Sha1)
            .toHex()
            .left(12);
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
        Manifest manifest;
        try {
            manifest = database.readManifest();
            entry.inputs = manifest.inputs;
        } catch (const Error& error) {
            entry.isReadable = false;
            entry.inputs << error.message(); // it still takes space, so it is still listed
        }
        for (const QFileInfo& file : ownFiles(entry.folder, manifest))
            entry.bytes += file.size();
        entries.push_back(std::move(entry));
    }
    std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.modified > b.modified; });
    return entries;
}

QString Pruning::description() const
{
    return fill(takesAll
                    ? Text::tr("The whole workspace %1, with its alignment, colours and markers, since none of its "
                               "sources is where it was:")
                    : Text::tr("From the workspace %1, the ranks whose sources are not where they were:"),
                folder);
}

Pruning planPruning(const QString& folder)
{
    const WorkspaceDatabase database(folder);
    if (!database.exists())
        throw Error(fill(Text::tr("%1 is not a workspace."), folder));
    const Manifest manifest = database.readManifest();
    Pruning pruning{.folder = folder};
    for (const SourceEntry& entry : sourcesThatAreGone(manifest))
        pruning.sources << entry.source.path();
    pruning.takesAll = pruning.sources.size() == std::ssize(manifest.sources);
    return pruning;
}

void pruneWorkspace(const Pruning& pruning)
{
    const WorkspaceDatabase database(pruning.folder);
    UnpackedArchives::removeAbandoned(pruning.folder);
    const QSet<QString> agreed(pruning.sources.begin(), pruning.sources.end());
    const auto pruned = [&](Manifest manifest) {
        QSet<QString> gone;
        for (const SourceEntry& entry : sourcesThatAreGone(manifest))
            gone << entry.source.path();
        gone &= agreed;
        std::erase_if(manifest.sources, [&](const SourceEntry& entry) { return gone.contains(entry.source.path()); });
        return manifest;
    };
    if (pruning.takesAll && pruned(database.readManifest()).sources.empty())
        return removeWorkspace(pruning.folder);
    database.changeManifest(pruned);
    const RankStore store(pruning.folder, nullptr);
    store.removeLeftovers(database.readManifest(), {readImportRules(database.readSettings())});
}

void removeWorkspace(const QString& folder)
{
    const QFileInfoList files = ownFiles(folder, manifestIfReadable(folder));
    if (files.isEmpty())
        throw Error(fill(Text::tr("%1 is not a workspace."), folder));
    for (const QFileInfo& info : files) {
        if (QFile file(info.filePath()); !file.remove())
            throw Error(fill(Text::tr("%1 cannot be removed: %2"), info.filePath(), file.errorString()));
    }
    UnpackedArchives::removeAbandoned(folder);
    removeAbandonedLocks(WorkspaceDatabase(folder).path());
    QDir().rmdir(ranksFolderOf(folder));
    QDir().rmdir(resultsFolderOf(folder));
    QDir().rmdir(folder);
}

} // namespace rankline
