#include "model/import/ingest/staging/spill_file.h"

#include "model/base/writing.h"
#include "model/store/file_format.h"

namespace rankline {

qint64 SpillFile::write(std::string_view bytes)
{
    const std::lock_guard lock(m_mutex);
    if (!(m_file.isOpen() || m_file.open()) || !m_file.seek(m_size) ||
        m_file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes) || !m_file.flush())
        failToWriteWorkspace(m_folder, m_file.errorString());
    return std::exchange(m_size, m_size + std::ssize(bytes));
}

std::string SpillFile::read(qint64 position, std::size_t size)
{
    std::string bytes(size, '\0');
    const std::lock_guard lock(m_mutex);
    if (!m_file.seek(position) || m_file.read(bytes.data(), qint64(size)) != qint64(size))
        failToWriteWorkspace(m_folder, m_file.errorString());
    return bytes;
}

} // namespace rankline
