#include "model/store/block_cache.h"

#include "model/base/error.h"

namespace rankline {

QString BlockCache::scratchFolder()
{
    const std::lock_guard lock(m_mutex);
    if (!m_scratch)
        m_scratch.emplace();
    if (!m_scratch->isValid())
        throw StorageError(m_scratch->errorString());
    return m_scratch->path();
}

std::shared_ptr<const void> BlockCache::find(Key key)
{
    const std::lock_guard lock(m_mutex);
    const auto* block = m_blocks.object(key);
    return block ? *block : nullptr;
}

void BlockCache::insert(Key key, std::shared_ptr<const void> block, std::size_t bytes)
{
    constexpr qsizetype bookkeeping = 200;
    const std::lock_guard lock(m_mutex);
    // An item over the limit would be refused, and then be read again for every frame.
    const qsizetype cost = std::min(static_cast<qsizetype>(bytes) + bookkeeping, m_blocks.maxCost() / 2);
    m_blocks.insert(key, new std::shared_ptr<const void>(std::move(block)), cost);
}

void BlockCache::closeFiles()
{
    const std::lock_guard lock(m_mutex);
    m_connections.clear();
}

std::shared_ptr<BlockCache::Connection> BlockCache::connectionForRead(quint64 file, const QString& path)
{
    ++m_readCount;
    {
        const std::lock_guard lock(m_mutex);
        if (const auto* open = m_connections.object(file))
            return *open;
    }
    // Opened outside the lock, which the GUI thread takes for every block it draws.
    auto connection = std::make_shared<Connection>(path);
    connection->database.execute("pragma cache_size = 32");
    const std::lock_guard lock(m_mutex);
    m_connections.insert(file, new std::shared_ptr<Connection>(connection));
    return connection;
}

} // namespace rankline
