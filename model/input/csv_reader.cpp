#include "model/input/csv_reader.h"

#include "model/base/error.h"

namespace rankline {

CsvReader::CsvReader(const QString& path) : m_file(path)
{
    if (!m_file.open(QIODevice::ReadOnly))
        throw Error(m_file.errorString());
    next();
    m_header = m_cells;
}

bool CsvReader::next()
{
    QByteArray line = m_file.readLine();
    while (line.count('"') % 2 != 0 && !m_file.atEnd())
        line += m_file.readLine();
    m_cells.clear();
    QByteArray cell;
    bool isQuoted = false;
    for (qsizetype at = 0; at <= line.size(); ++at) {
        if (at == line.size() || (line[at] == ',' && !isQuoted))
            m_cells << QString::fromUtf8(std::exchange(cell, {})).remove(QChar::ByteOrderMark).trimmed();
        else if (line[at] != '"')
            cell += line[at];
        else if (isQuoted && at + 1 < line.size() && line[at + 1] == '"')
            cell += line[++at];
        else
            isQuoted = !isQuoted;
    }
    return !line.isEmpty();
}

QString CsvReader::cell(std::initializer_list<QStringView> names) const
{
    for (const QStringView name : names) {
        if (const qsizetype column = m_header.indexOf(name); column >= 0)
            return m_cells.value(column);
    }
    return {};
}

} // namespace rankline
