#pragma once

#include <QTemporaryFile>
#include <atomic>
#include <mutex>
#include <string>

namespace rankline {

/// Room on disk for what a large import has to keep until later. The file is made at its first use and goes with this
/// object. Any thread may use it. Every failure is a StorageError.
class SpillFile {
public:
    SpillFile(QString folder, std::size_t bytesInMemory) : m_folder(std::move(folder)), m_bytesInMemory(bytesInMemory)
    {
    }

    /// Whether these bytes should go to disk. The first ones of an import stay in memory, and are counted here.
    bool isWorthSpilling(std::size_t bytes) { return (m_offered += bytes) > m_bytesInMemory; }
    /// Returns where they lie.
    qint64 write(std::string_view bytes);
    std::string read(qint64 position, std::size_t size);

private:
    QString m_folder;
    std::size_t m_bytesInMemory;
    std::atomic<std::size_t> m_offered = 0;
    std::mutex m_mutex;
    QTemporaryFile m_file{m_folder + QStringLiteral("/spill.XXXXXX")};
    qint64 m_size = 0;
};

} // namespace rankline
