#pragma once

#include <QSaveFile>

#include <memory>
#include <string_view>

namespace rankline {

/// Writes a stream to a file, through gzip or zstd if its name ends in .gz or .zst. The target is untouched until
/// commit(). Every member throws Error.
class PackedFile {
public:
    explicit PackedFile(const QString& path);
    ~PackedFile();
    Q_DISABLE_COPY_MOVE(PackedFile)

    void write(std::string_view bytes);
    void commit();

private:
    struct Packers;

    void pack(std::string_view bytes, bool isLast);
    void store(std::string_view bytes);
    [[noreturn]] void fail(const QString& cause) const;

    QSaveFile m_file;
    std::unique_ptr<Packers> m_packers;
};

} // namespace rankline
