#include "model/input/csv_reader.h"

#include "model/base/error.h"
#include "model/base/json.h"
#include "model/base/text.h"

#include <QFileInfo>

#include <csv.h>

namespace rankline {

struct CsvReader::Parser {
    Parser() { csv_init(&state, CSV_REPALL_NL); }
    ~Parser() { csv_free(&state); }
    Q_DISABLE_COPY_MOVE(Parser)

    /// Returns whether the line is a whole record.
    bool parse(const QByteArray& line)
    {
        text.clear();
        ends.clear();
        isWhole = false;
        const auto addCell = [](void* cell, std::size_t size, void* parser) {
            Parser& self = *static_cast<Parser*>(parser);
            self.text += trimmedJson({static_cast<const char*>(cell), size});
            self.ends.push_back(self.text.size());
        };
        const auto endRecord = [](int /*terminator*/, void* parser) { static_cast<Parser*>(parser)->isWhole = true; };
        csv_parse(&state, line.constData(), std::size_t(line.size()), addCell, endRecord, this);
        return isWhole;
    }

    csv_parser state{};
    std::string text; ///< of all cells
    std::vector<std::size_t> ends;
    bool isWhole = false;
};

CsvReader::CsvReader(const QString& path) : m_file(path), m_parser(std::make_unique<Parser>())
{
    if (!m_file.open(QIODevice::ReadOnly))
        throw Error(m_file.errorString());
    if (m_file.peek(3) == "\xef\xbb\xbf")
        m_file.skip(3);
    if (m_file.peek(4) == "sep=") {
        m_file.readLine();
        ++m_line;
    }
    const QByteArray header = m_file.peek(1 << 12).trimmed().split('\n').front();
    const char delimiter =
        std::max({',', ';', '\t'}, [&](char a, char b) { return header.count(a) < header.count(b); });
    csv_set_delim(&m_parser->state, static_cast<unsigned char>(delimiter));
    next();
    for (qsizetype column = 0; column < std::ssize(m_parser->ends); ++column)
        m_header << toText(bytes(column)).trimmed();
}

CsvReader::~CsvReader() = default;

bool CsvReader::next()
{
    while (!m_file.atEnd()) {
        ++m_line;
        // No cell of a summary has a line break, so a quote that is open here would swallow the rows after it.
        if (!m_parser->parse(m_file.readLine() + '\n')) {
            throw Error(
                fill(Text::tr("line %1 of %2 has a quote that is never closed"), m_line, QFileInfo(m_file).fileName()));
        }
        if (!m_parser->ends.empty())
            return true;
    }
    return false;
}

qsizetype CsvReader::columnOf(std::initializer_list<QStringView> names) const
{
    for (const QStringView name : names) {
        for (qsizetype column = 0; column < m_header.size(); ++column) {
            if (m_header[column].size() == name.size() && m_header[column].compare(name, Qt::CaseInsensitive) == 0)
                return column;
        }
    }
    return -1;
}

void CsvReader::require(std::initializer_list<QStringView> names) const
{
    if (columnOf(names) < 0)
        throw Error(fill(Text::tr("its first line names no column %1"), names.begin()->toString()));
}

QString CsvReader::cell(std::initializer_list<QStringView> names) const
{
    return toText(bytes(columnOf(names))).trimmed();
}

std::string_view CsvReader::bytes(qsizetype column) const
{
    const std::vector<std::size_t>& ends = m_parser->ends;
    if (column < 0 || column >= std::ssize(ends))
        return {};
    const std::size_t start = column == 0 ? 0 : ends[std::size_t(column) - 1];
    return std::string_view(m_parser->text).substr(start, ends[std::size_t(column)] - start);
}

std::string withDecimalPoint(std::string_view number)
{
    std::string text(number);
    std::ranges::replace(text, ',', '.');
    return text;
}

} // namespace rankline
