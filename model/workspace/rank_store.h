#pragma once

#include "model/import/ingest/import_rules.h"
#include "model/import/ingest/sink/trace_sink.h"
#include "model/store/rank_file.h"
#include "model/workspace/manifest.h"
#include "model/workspace/workspace.h"

#include <QMultiHash>

namespace rankline {

class UnpackedArchives;

using StoredRanks = std::vector<std::shared_ptr<const RankFile>>;

/// As this release writes it.
QString rankFileName(const QString& key, const QString& rules = {});

/// The rank files of a workspace. A source has `<key>-<importer version>.db`, which was `<key>.db` in format 1, and
/// perhaps `<key>-<importer version>-<rules>.db`, which is made from that under the user's rules.
class RankStore {
public:
    /// Lists the folder once. The members may then be called from any thread.
    RankStore(const QString& workspace, std::shared_ptr<BlockCache> cache);

    struct Request {
        QString key;
        const Source* source = nullptr; ///< if it may be imported
        bool verify = true;
        ReadOptions read;
        UnpackedArchives* archives = nullptr; ///< through which the source is read
    };
    using Outcome = StoredSource;

    /// Opens the rank file of a key. One that is missing or damaged is imported, and one of an earlier importer is made
    /// anew, from its own events if need be. Throws StorageError, NewerFormatError and Cancelled.
    Outcome obtain(const Request& request) const;
    /// The same ranks, with their meanings changed by `rules`. It throws Error too.
    StoredRanks obtainUnder(const ImportRules& rules, const Request& request, const StoredRanks& plain) const;

    bool has(const QString& key) const;
    std::int64_t bytes() const;
    /// The rank files, finished or not, that bear Rankline's mark or, as a damaged one may, only a key of `manifest`.
    /// Nothing else in the folder is ever removed.
    QStringList ownFiles(const Manifest& manifest) const;
    /// Removes what `manifest` has no use for, files under other rules than these, and what killed imports left behind.
    void removeLeftovers(const Manifest& manifest, const std::vector<ImportRules>& rules) const;

private:
    struct Name {
        QString file;
        int version = 0;
        QString rules;
        bool isFinished = true;
    };

    bool isMarked(const Name& name) const;
    void remove(const QString& name) const;
    /// Returns where the whole file can be read from now on.
    QString replaceDamaged(const QString& path, const QString& whole) const;
    /// Finished, under no rules, and the latest first.
    std::vector<Name> plainFilesOf(const QString& key) const;
    /// Nothing if the file is missing or damaged; `damage` then gets the cause.
    StoredRanks openIfSound(const QString& name, bool verify, QString* damage = nullptr) const;
    StoredRanks write(const QString& folder, const QString& name, const std::function<void(TraceSink&)>& read,
                      const QString& source, const ReadOptions& options) const;
    /// Into the workspace or, if that is read-only or full, into a temporary folder.
    StoredRanks derive(const QString& name, const StoredRanks& from, const ImportRules& rules,
                       const ReadOptions& options) const;

    QString m_folder;
    std::shared_ptr<BlockCache> m_cache;
    QMultiHash<QString, Name> m_names;
};

} // namespace rankline
