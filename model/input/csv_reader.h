#pragma once

#include <QFile>
#include <QStringList>

#include <memory>

namespace rankline {

/// Reads a profiler's CSV summary by column name, in any case, also as a spreadsheet saves it with semicolons or tabs.
/// Throws Error if the file cannot be opened or a quote is left open.
class CsvReader {
public:
    explicit CsvReader(const QString& path);
    ~CsvReader();
    Q_DISABLE_COPY_MOVE(CsvReader)

    /// Throws Error unless the header has one of `names`.
    void require(std::initializer_list<QStringView> names) const;
    bool next();
    /// The trimmed cell under the first of `names` that the header has.
    QString cell(std::initializer_list<QStringView> names) const;

    const QStringList& header() const { return m_header; }
    /// The place of the first of `names` that the header has, or -1.
    qsizetype columnOf(std::initializer_list<QStringView> names) const;
    /// The trimmed cell at such a place, for long files. It is valid until the next row.
    std::string_view bytes(qsizetype column) const;

private:
    struct Parser;

    QFile m_file;
    std::unique_ptr<Parser> m_parser;
    std::int64_t m_line = 0;
    QStringList m_header;
};

/// A spreadsheet in many languages writes a decimal comma.
std::string withDecimalPoint(std::string_view number);

} // namespace rankline
