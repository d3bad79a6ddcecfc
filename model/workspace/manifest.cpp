#include "model/workspace/manifest.h"

#include "model/base/error.h"
#include "model/store/pending_file.h"
#include "model/store/rank_tables.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace rankline {
namespace {

/// Any JSON value, wrapped in an array because a document cannot be a scalar.
QString encodeValue(const QJsonValue& value)
{
    return QString::fromUtf8(QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact));
}

QJsonValue decodeValue(const QString& text)
{
    return QJsonDocument::fromJson(text.toUtf8()).array().at(0);
}

QString encodeList(const QStringList& list)
{
    return encodeValue(QJsonArray::fromStringList(list));
}

QStringList decodeList(const QString& text)
{
    return decodeValue(text).toVariant().toStringList();
}

void insertManifest(Database& database, const Manifest& manifest)
{
    Statement insert = database.prepare("insert into inputs values (?)");
    for (const QString& input : manifest.inputs)
        insert.with(input).next();
    insert = database.prepare("insert into sources values (?,?,?,?,nullif(?,-1),?,?)");
    for (const auto& [source, rankFile, bytes] : manifest.sources) {
        insert
            .with(int(source.kind), encodeList(source.files), encodeList(source.sideFiles), source.home,
                  source.rank.value_or(-1), rankFile, bytes)
            .next();
    }
    insert = database.prepare("insert into diagnostics values (?,?,?,?)");
    for (const Diagnostic& entry : manifest.diagnostics)
        insert.with(entry.code(), entry.source, entry.detail, entry.count).next();
}

template <class Reader>
auto readWorkspaceFile(const QString& path, bool takeLocks, Reader read)
{
    try {
        // Opened for writing where allowed, so that SQLite can roll back a save that was interrupted.
        const Database database(path, takeLocks ? Database::Access::ReadWrite : Database::Access::Immutable);
        checkFormat(database, workspaceFileId, path);
        return read(database);
    } catch (const NewerFormatError&) {
        throw;
    } catch (const Error& error) {
        throw Error(fill(Text::tr("The workspace file %1 cannot be read: %2. Move it away to start afresh."), path,
                         error.message()));
    }
}

void writeWorkspaceFile(const QString& folder, const std::function<void()>& write)
{
    try {
        write();
    } catch (const Error& error) {
        throw StorageError(fill(Text::tr("Cannot write to the workspace in %1: %2. Check its free space and "
                                         "permissions, or choose another workspace with -w."),
                                folder, error.message()));
    }
}

} // namespace

SourceEntry SourceEntry::of(Source source)
{
    QCryptographicHash hash(QCryptographicHash::Sha1);
    std::int64_t bytes = 0;
    for (const QString& path : source.files + source.sideFiles) {
        const QFileInfo file(path);
        hash.addData(fill(u"%1 %2 %3 %4\n"_s, path, file.size(), file.lastModified().toMSecsSinceEpoch(),
                          file.metadataChangeTime().toMSecsSinceEpoch())
                         .toUtf8());
        bytes += source.files.contains(path) ? file.size() : 0;
    }
    return {std::move(source), QString::fromLatin1(hash.result().toHex().left(20)) + u".db"_s, bytes};
}

QStringList rankFilePatterns()
{
    const QString finished = u"[0-9a-f]"_s.repeated(20) + u".db"_s;
    return {finished, finished + u".*.tmp"_s};
}

bool Manifest::isSameAs(const Manifest& other) const
{
    return inputs == other.inputs &&
           std::equal(sources.begin(), sources.end(), other.sources.begin(), other.sources.end(),
                      [](const SourceEntry& a, const SourceEntry& b) { return a.rankFile == b.rankFile; }) &&
           std::equal(
               diagnostics.begin(), diagnostics.end(), other.diagnostics.begin(), other.diagnostics.end(),
               [](const Diagnostic& a, const Diagnostic& b) { return a.problem == b.problem && a.source == b.source; });
}

QString WorkspaceDatabase::path() const
{
    return m_folder + u"/workspace.db"_s;
}

bool WorkspaceDatabase::exists() const
{
    return QFile::exists(path());
}

Manifest WorkspaceDatabase::readManifest(bool takeLocks) const
{
    return readWorkspaceFile(path(), takeLocks, [](const Database& database) {
        Manifest manifest;
        database.prepare("begin").next();
        for (Statement s = database.prepare("select path from inputs order by rowid"); s.next();)
            manifest.inputs << s.text(0);
        for (Statement s = database.prepare("select * from sources order by rowid"); s.next();) {
            const Source source{SourceKind(s.integer(0)), decodeList(s.text(1)), decodeList(s.text(2)), s.text(3),
                                s.isNull(4) ? std::nullopt : std::optional(s.smallInteger(4))};
            if (source.files.isEmpty())
                throw Error(Text::tr("its tables contradict each other"));
            manifest.sources.push_back({source, QFileInfo(s.text(5)).fileName(), s.integer(6)});
        }
        for (Statement s = database.prepare("select * from diagnostics order by rowid"); s.next();) {
            if (const auto problem = problemWithCode(s.text(0)))
                manifest.diagnostics.push_back({*problem, s.text(1), s.text(2), s.integer(3)});
        }
        return manifest;
    });
}

void WorkspaceDatabase::writeManifest(const Manifest& manifest) const
{
    writeWorkspaceFile(m_folder, [&] {
        if (exists()) {
            Database database(path(), Database::Access::ReadWrite);
            database.execute("begin immediate; delete from inputs; delete from sources; delete from diagnostics");
            insertManifest(database, manifest);
            database.execute("commit");
            return;
        }
        if (!QDir().mkpath(m_folder))
            throw Error(Text::tr("the folder cannot be created"));
        PendingFile file(path());
        {
            Database database(file.path(), Database::Access::Create);
            database.execute(R"(pragma journal_mode = off; begin;
                create table inputs (path);
                create table sources (kind, files, side_files, home, rank, rank_file, bytes);
                create table diagnostics (code, source, detail, count);
                create table settings (key text primary key, value) without rowid)");
            stampFormat(database, workspaceFileId);
            insertManifest(database, manifest);
            database.execute("commit");
        }
        file.publish();
    });
}

Settings WorkspaceDatabase::readSettings() const
{
    return readWorkspaceFile(path(), true, [](const Database& database) {
        Settings settings;
        for (Statement s = database.prepare("select key, value from settings"); s.next();)
            settings.insert(s.text(0), decodeValue(s.text(1)));
        return settings;
    });
}

void WorkspaceDatabase::writeSettings(const Settings& before, const Settings& after) const
{
    if (before == after)
        return;
    writeWorkspaceFile(m_folder, [&] {
        Database database(path(), Database::Access::ReadWrite);
        database.execute("begin immediate");
        Statement remove = database.prepare("delete from settings where key = ?");
        Statement replace = database.prepare("insert or replace into settings values (?,?)");
        for (auto old = before.begin(); old != before.end(); ++old) {
            if (!after.contains(old.key()))
                remove.with(old.key()).next();
        }
        for (auto now = after.begin(); now != after.end(); ++now) {
            if (before.value(now.key(), QJsonValue::Undefined) != now.value())
                replace.with(now.key(), encodeValue(now.value())).next();
        }
        database.execute("commit");
    });
}

} // namespace rankline
