#pragma once

#include <QFile>
#include <QStringList>

namespace rankline {

/// Reads a profiler's CSV summary by column name. Throws Error if the file cannot be opened.
class CsvReader {
public:
    explicit CsvReader(const QString& path);

    bool next();
    /// The trimmed cell under the first of `names` that the header has.
    QString cell(std::initializer_list<QStringView> names) const;

private:
    QFile m_file;

    QStringList m_header;
    QStringList m_cells;
};

} // namespace rankline
