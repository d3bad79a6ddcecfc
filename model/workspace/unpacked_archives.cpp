#include "model/workspace/unpacked_archives.h"

#include "model/base/shell_words.h"
#include "model/base/writing.h"
#include "model/import/formats/formats.h"
#include "model/import/formats/report_export.h"
#include "model/import/input/archive.h"
#include "model/import/input/source.h"
#include "model/import/sources/discovery.h"
#include "model/store/file_format.h"

#include <QDateTime>
#include <QScopeGuard>
#include <QUuid>

namespace rankline {

namespace {

QString moved(const QString& path, const QString& from, const QString& to)
{
    return liesIn(path, {from}) ? to + path.mid(from.size()) : path;
}

Source moved(Source source, const QString& from, const QString& to)
{
    for (QStringList* paths : {&source.files, &source.sideFiles}) {
        for (QString& path : *paths)
            path = moved(path, from, to);
    }
    source.home = moved(source.home, from, to);
    return source;
}

/// A command in the cause of a failure must name files that the user can have.
QString movedCause(const QString& cause, const QString& folder, const QString& archive)
{
    const QString withinQuotes = shellLine({folder + u' '}).sliced(1).chopped(2);
    const QString relative = QString(cause).replace(withinQuotes, u"."_s).replace(folder, u"."_s);
    if (relative == cause)
        return cause;
    return fill(Text::tr("%1 (these paths are relative to the folder that you unpack %2 into)"), relative,
                QFileInfo(archive).fileName());
}

Diagnostic moved(Diagnostic diagnostic, const QString& from, const QString& to)
{
    diagnostic.source = moved(diagnostic.source, from, to);
    if (diagnostic.problem == Problem::Unreadable || diagnostic.problem == Problem::UnparsedData)
        diagnostic.detail = movedCause(diagnostic.detail, from, to);
    else
        diagnostic.detail.replace(from, to);
    return diagnostic;
}

QSet<QString> membersOf(const Source& source, const QString& archive)
{
    QSet<QString> members;
    for (const QString& path : source.files + source.sideFiles + QStringList(source.path() + u"-wal"_s))
        members << path.mid(archive.size() + 1);
    return members;
}

/// Copies what `stored` knows about the archive as it is now, and returns whether that was anything.
bool recallArchive(const QString& archive, const Diagnostic& holdsNothing, const Manifest& stored, Manifest& manifest)
{
    const auto before = manifest.sources.size();
    for (const SourceEntry& entry : stored.sources) {
        if (entry.archive == archive && entry.isUnchanged())
            manifest.sources.push_back(
                {.source = entry.source, .key = entry.key, .bytes = entry.bytes, .archive = archive});
    }
    const bool isKnown =
        manifest.sources.size() > before || std::ranges::any_of(stored.diagnostics, [&](const auto& d) {
            return d.problem == holdsNothing.problem && d.detail == holdsNothing.detail;
        });
    std::copy_if(stored.diagnostics.begin(), stored.diagnostics.end(), std::back_inserter(manifest.diagnostics),
                 [&](const Diagnostic& diagnostic) { return isKnown && liesIn(diagnostic.source, {archive}); });
    return isKnown;
}

} // namespace

UnpackedArchives::UnpackedArchives(QString workspace, CancelToken cancel, bool exportsReports)
    : m_workspace(std::move(workspace)), m_cancel(std::move(cancel)), m_exportsReports(exportsReports)
{
    removeAbandoned(m_workspace);
}

UnpackedArchives::~UnpackedArchives()
{
    if (!m_lock)
        return;
    QDir(m_folder).removeRecursively();
    m_lock.reset();
    if (m_madeWorkspace)
        QDir().rmdir(m_workspace); // which stays if anything was imported
}

void UnpackedArchives::removeAbandoned(const QString& workspace)
{
    // Whether a process has ended cannot be told from another node, nor without locks. No import takes this long.
    constexpr int longestImportDays = 2;
    const QString pattern = unpackedFolderPrefix + QString(32, u'?');
    for (const QFileInfo& folder :
         QDir(workspace).entryInfoList({pattern}, QDir::Dirs | QDir::Hidden | QDir::NoSymLinks)) {
        const QFileInfo lockFile(folder.filePath() + u".lock"_s);
        QLockFile lock(lockFile.filePath());
        lock.setStaleLockTime(0);                         // only the end of its process frees it
        if (!lock.getLockInfo(nullptr, nullptr, nullptr)) // then no import made the folder
            continue;
        const bool isOld = lockFile.lastModified().addDays(longestImportDays) < QDateTime::currentDateTime();
        if ((isOld || lock.tryLock()) && QDir(folder.filePath()).removeRecursively() && isOld)
            QFile::remove(lockFile.filePath());
    }
}

void UnpackedArchives::claimFolder()
{
    if (!m_lock) {
        m_madeWorkspace = !QFile::exists(m_workspace);
        makeFolder(m_workspace);
        m_folder = m_workspace + u'/' + unpackedFolderPrefix + QUuid::createUuid().toString(QUuid::Id128);
        m_lock.emplace(m_folder + u".lock"_s);
    }
    if (!m_lock->isLocked() && !m_lock->tryLock()) {
        // QLockFile keeps the cause to itself, so another file has to meet it.
        QFile probe(m_folder + u".probe"_s);
        const auto removal = qScopeGuard([&] { probe.remove(); });
        if (!probe.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
            throw Error(probe.errorString());
        writeAll(probe, "probe");
        throw Error(Text::tr("its lock file cannot be created"));
    }
    // Raw profiles hold the recorded environment, with its secrets.
    if (!QFile::exists(m_folder))
        makePrivateFolder(m_folder);
}

const QString& UnpackedArchives::folderOf(const QString& archive)
{
    try {
        claimFolder();
    } catch (const Error& error) {
        throw StorageError(fill(Text::tr("Cannot unpack %1 in the workspace: %2. Check its free space and permissions, "
                                         "or choose another workspace with -w."),
                                archive, error.message()));
    }
    // The archive's own name may tell a rank.
    QString& folder = m_archives[archive].folder;
    if (folder.isEmpty())
        folder = fill(u"%1/%2/%3"_s, m_folder, m_foldersMade++, QFileInfo(archive).fileName());
    return folder;
}

void UnpackedArchives::list(const QString& archive, const Manifest& stored, Manifest& manifest,
                            const std::function<void(std::int64_t)>& progress)
{
    const Diagnostic holdsNothing{
        .problem = Problem::NoProfileInArchive, .source = archive, .detail = SourceEntry::of({.files = {archive}}).key};
    if (recallArchive(archive, holdsNothing, stored, manifest))
        return;
    const QString folder = folderOf(archive);
    DiagnosticLog findings;
    try {
        findings = unpackProfile(archive, folder, {.cancel = m_cancel, .progress = progress});
    } catch (const StorageError&) {
        throw;
    } catch (const Error& error) {
        QDir(folder).removeRecursively();
        return manifest.diagnostics.push_back({Problem::Unreadable, archive, error.message()});
    }
    m_archives[archive].isWhole = true;
    const Discovery discovery = discoverUnpackedSources(folder);
    if (discovery.sources.empty() && findings.entries().empty())
        findings.add(holdsNothing);
    findings.addAll(discovery.diagnostics);
    for (const Diagnostic& diagnostic : findings.entries())
        manifest.diagnostics.push_back(moved(diagnostic, folder, archive));
    for (const Source& source : discovery.sources) {
        manifest.sources.push_back(SourceEntry::of(moved(source, folder, archive)));
        manifest.sources.back().bytes = SourceEntry::of(source).bytes;
    }
}

void UnpackedArchives::expect(const Source& source, bool isLikely)
{
    if (const QString archive = archiveHolding(source.path()); !archive.isEmpty())
        (isLikely ? m_archives[archive].likely : m_archives[archive].possible) += membersOf(source, archive);
}

QString UnpackedArchives::provide(const QString& archive, const Source& source)
{
    const std::lock_guard lock(m_mutex);
    QString folder = folderOf(archive);
    Archive& state = m_archives[archive];
    QSet<QString> members = membersOf(source, archive);
    if (state.isWhole || state.unpacked.contains(members))
        return folder;
    members += state.likely.contains(members) ? state.likely : state.likely + state.possible;
    members -= state.unpacked;
    unpackProfile(archive, folder, {.members = members, .cancel = m_cancel});
    state.unpacked += members;
    return folder;
}

void UnpackedArchives::readFromDisk(const Source& source, TraceSink& sink, const ReadOptions& options)
{
    if (!isReport(source) || !m_exportsReports || !isReportExporterInstalled())
        return readSource(source, sink, options);
    std::unique_lock lock(m_mutex);
    try {
        claimFolder();
    } catch (const Error& error) {
        failToWriteWorkspace(m_workspace, error.message());
    }
    const QString folder = fill(u"%1/%2"_s, m_folder, m_foldersMade++);
    lock.unlock();
    exportAndReadReport(source, folder, sink, options);
}

void UnpackedArchives::read(const Source& source, TraceSink& sink, const ReadOptions& options)
{
    const QString archive = archiveHolding(source.path());
    if (archive.isEmpty())
        return readFromDisk(source, sink, options);
    const QString folder = provide(archive, source);
    try {
        readFromDisk(moved(source, archive, folder), sink, options);
    } catch (const StorageError&) {
        throw;
    } catch (const Error& error) {
        throw Error(movedCause(error.message(), folder, archive));
    }
    DiagnosticLog& diagnostics = sink.outline().diagnostics;
    const DiagnosticLog found = std::exchange(diagnostics, {});
    for (const Diagnostic& diagnostic : found.entries())
        diagnostics.add(moved(diagnostic, folder, archive));
}

} // namespace rankline
