#include "model/workspace/rank_store.h"

#include "model/base/writing.h"
#include "model/import/formats/formats.h"
#include "model/import/ingest/ingest.h"
#include "model/store/file_format.h"
#include "model/store/own_files.h"
#include "model/store/pending_file.h"
#include "model/workspace/unpacked_archives.h"
#include "model/workspace/workspace_list.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace rankline {

QString rankFileName(const QString& key, const QString& rules)
{
    return fill(u"%1-%2%3.db"_s, key, importerVersion, rules.isEmpty() ? rules : u'-' + rules);
}

RankStore::RankStore(const QString& workspace, std::shared_ptr<BlockCache> cache)
    : m_folder(ranksFolderOf(workspace)), m_cache(std::move(cache))
{
    static const QRegularExpression own(
        uR"(^([0-9a-f]{20})(?:-(\d{1,6})(?:-([0-9a-f]+))?)?\.db(\.[0-9a-f]{32}\.tmp)?$)"_s);
    for (const QString& file : QDir(m_folder).entryList(QDir::Files, QDir::Unsorted)) {
        if (const auto match = own.match(file); match.hasMatch())
            m_names.insert(match.captured(1),
                           {file, match.captured(2).toInt(), match.captured(3), !match.hasCaptured(4)});
    }
}

std::vector<RankStore::Name> RankStore::plainFilesOf(const QString& key) const
{
    std::vector<Name> names;
    for (auto [name, last] = m_names.equal_range(key); name != last; ++name) {
        if (name->isFinished && name->rules.isEmpty())
            names.push_back(*name);
    }
    std::sort(names.begin(), names.end(), [](const Name& a, const Name& b) { return a.version > b.version; });
    return names;
}

bool RankStore::has(const QString& key) const
{
    return !plainFilesOf(key).empty();
}

bool RankStore::isMarked(const Name& name) const
{
    const QString path = m_folder + u'/' + name.file;
    return name.isFinished ? applicationIdOf(path) == rankFileId : isUnfinishedDatabase(path, rankFileId);
}

QStringList RankStore::ownFiles(const Manifest& manifest) const
{
    QSet<QString> keys;
    for (const SourceEntry& entry : manifest.sources)
        keys << entry.key << entry.previousKey;
    QStringList paths;
    for (auto name = m_names.begin(); name != m_names.end(); ++name) {
        if (keys.contains(name.key()) || isMarked(*name))
            paths << m_folder + u'/' + name->file;
    }
    return paths;
}

std::int64_t RankStore::bytes() const
{
    std::int64_t sum = 0;
    for (const Name& name : m_names)
        sum += QFileInfo(m_folder + u'/' + name.file).size();
    return sum;
}

StoredRanks RankStore::openIfSound(const QString& name, bool verify, QString* damage) const
{
    const QString path = m_folder + u'/' + name;
    try {
        return QFile::exists(path) ? RankFile::open(path, m_cache, verify) : StoredRanks();
    } catch (const NewerFormatError&) {
        throw;
    } catch (const Error& error) {
        if (damage)
            *damage = fill(Text::tr("%1 is damaged: %2"), path, error.message());
        return {};
    }
}

QString RankStore::replaceDamaged(const QString& path, const QString& whole) const
{
    try {
        renameOver(whole, path);
        return path;
    } catch (const Error&) {
        // Windows replaces no file that is open, as in another window. The next opening tries again.
        QString standIn = m_cache->scratchFolder() + u'/' + QFileInfo(whole).fileName();
        copyFile(whole, standIn);
        return standIn;
    }
}

StoredRanks RankStore::write(const QString& folder, const QString& name, const std::function<void(TraceSink&)>& read,
                             const QString& source, const ReadOptions& options) const
{
    makeWorkspaceFolder(folder);
    const QString path = folder + u'/' + name;
    try {
        if (QFile::exists(path)) { // damaged, but it goes only for a whole one
            PendingFile replacement(path);
            ingest(read, source, replacement.path(), options);
            return RankFile::open(replaceDamaged(path, replacement.path()), m_cache, false);
        }
        ingest(read, source, path, options);
        return RankFile::open(path, m_cache, false);
    } catch (const Error&) {
        // Another process may have finished the same file, and cleared away ours or the one that we were reading.
        if (StoredRanks theirs = openIfSound(name, true); !theirs.empty())
            return theirs;
        throw;
    }
}

StoredRanks RankStore::derive(const QString& name, const StoredRanks& from, const ImportRules& rules,
                              const ReadOptions& options) const
{
    const auto read = [&](TraceSink& sink) {
        readRankFile(from, sink, options);
        applyImportRules(rules, sink.outline());
    };
    try {
        return write(m_folder, name, read, {}, options);
    } catch (const StorageError&) {
        return write(m_cache->scratchFolder(), name, read, {}, options);
    }
}

RankStore::Outcome RankStore::obtain(const Request& request) const
{
    Diagnostic failure{.problem = Problem::NotImported, .detail = Text::tr("it was never imported")};
    StoredRanks earlier;
    for (const Name& name : plainFilesOf(request.key)) {
        // An earlier file is removed once its events are copied, so damage must not pass unseen.
        earlier = openIfSound(name.file, request.verify || name.version < importerVersion, &failure.detail);
        if (!earlier.empty() && name.version >= importerVersion)
            return {earlier, {}};
        if (!earlier.empty())
            break;
    }
    const QString name = rankFileName(request.key);
    if (StoredRanks since = has(request.key) && earlier.empty() ? StoredRanks() : openIfSound(name, true);
        !since.empty())
        return {since, {}};
    try {
        if (const Source* source = request.source)
            return {write(
                        m_folder, name, [&](TraceSink& sink) { request.archives->read(*source, sink, request.read); },
                        source->path(), request.read),
                    {}};
    } catch (const StorageError&) {
        if (earlier.empty())
            throw;
    } catch (const Error& error) {
        failure = {.problem = Problem::Unreadable, .detail = error.message()};
    }
    if (earlier.empty())
        return {{}, failure};
    return {derive(name, earlier, {}, request.read), {}};
}

StoredRanks RankStore::obtainUnder(const ImportRules& rules, const Request& request, const StoredRanks& plain) const
{
    const QString name = rankFileName(request.key, rules.key());
    const StoredRanks stored = openIfSound(name, request.verify);
    return stored.empty() ? derive(name, plain, rules, request.read) : stored;
}

void RankStore::remove(const QString& name) const
{
    // What another process has open stays until the next opening.
    if (!QFile::remove(m_folder + u'/' + name) && m_cache) {
        m_cache->closeFiles();
        QFile::remove(m_folder + u'/' + name);
    }
}

void RankStore::removeLeftovers(const Manifest& manifest, const std::vector<ImportRules>& rules) const
{
    QSet<QString> keys;
    for (const SourceEntry& entry : manifest.sources) {
        keys << entry.key;
        if (!has(entry.key))
            keys << entry.previousKey;
    }
    for (auto name = m_names.begin(); name != m_names.end(); ++name) {
        const std::vector<Name> plain = plainFilesOf(name.key());
        const bool isOutdated = !plain.empty() && name->version < std::min(plain.front().version, importerVersion);
        const bool hasOtherRules = !name->rules.isEmpty() && name->isFinished &&
                                   std::none_of(rules.begin(), rules.end(),
                                                [&](const ImportRules& used) { return used.key() == name->rules; });
        const bool isAbandoned = !name->isFinished && QFile::exists(m_folder + u'/' + name->file.section(u'.', 0, 1));
        if (keys.contains(name.key()) ? isOutdated || hasOtherRules || isAbandoned : isMarked(*name))
            remove(name->file);
    }
}

} // namespace rankline
