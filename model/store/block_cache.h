#pragma once

#include "model/base/sqlite.h"

#include <QCache>
#include <QTemporaryDir>

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

namespace rankline {

/// What the rank files of one workspace share: decoded blocks, limited in bytes, and a few open connections.
class BlockCache {
public:
    struct Key {
        quint64 file = 0;
        qint64 block = 0;
        bool operator==(const Key&) const = default;
        friend size_t qHash(const Key& key, size_t seed) { return qHashMulti(seed, key.file, key.block); }
    };

    struct Connection {
        explicit Connection(const QString& path) : database(path, Database::Access::Immutable) {}
        std::mutex mutex;
        Database database;
        Statement selectBlock = database.prepare("select data from blocks where id = ?");
    };

    explicit BlockCache(qsizetype bytes = qsizetype{256} << 20) : m_blocks(bytes) {}

    /// A folder for files that cannot be written where they belong. It lasts as long as any of them can be read.
    QString scratchFolder();

    quint64 newFileId() { return ++m_lastFileId; }
    std::shared_ptr<const void> find(Key key);
    void insert(Key key, std::shared_ptr<const void> block, std::size_t bytes);
    /// Call it for each block that is read from a file.
    std::shared_ptr<Connection> connectionForRead(quint64 file, const QString& path);
    /// Windows removes no file that is open. The next read opens its own again.
    void closeFiles();
    std::int64_t readCount() const { return m_readCount; }

private:
    static constexpr qsizetype openFiles = 32;

    std::mutex m_mutex;
    std::optional<QTemporaryDir> m_scratch;
    QCache<Key, std::shared_ptr<const void>> m_blocks;
    QCache<quint64, std::shared_ptr<Connection>> m_connections{openFiles};
    std::atomic<quint64> m_lastFileId = 0;
    std::atomic<std::int64_t> m_readCount = 0;
};

} // namespace rankline
