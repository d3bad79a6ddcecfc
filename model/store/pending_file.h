#pragma once

#include <QString>

namespace rankline {

/// A private name beside `target`, under which SQLite writes a file until it is whole. Left unpublished, it is removed.
class PendingFile {
public:
    explicit PendingFile(QString target);
    ~PendingFile();
    Q_DISABLE_COPY_MOVE(PendingFile)

    const QString& path() const { return m_path; }
    const QString& target() const { return m_target; }
    /// Gives the file its real name, unless another process has published the same file first.
    void publish();

private:
    QString m_target;
    QString m_path;
};

} // namespace rankline
