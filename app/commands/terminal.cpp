#include "app/commands/terminal.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <QJsonDocument>

#include <cstdio>

namespace rankline {
namespace {

/// Chinese characters take two terminal cells.
qsizetype terminalWidth(const QString& text)
{
    return text.size() +
           std::count_if(text.begin(), text.end(), [](QChar c) { return c.script() == QChar::Script_Han; });
}

} // namespace

void printBytes(const QByteArray& bytes)
{
    if (std::fwrite(bytes.constData(), 1, static_cast<std::size_t>(bytes.size()), stdout) != std::size_t(bytes.size()))
        throw Error(Text::tr("The output cannot be written."));
}

void printLine(const QString& text)
{
    printBytes(printable(text).toUtf8() + '\n');
}

void printMessage(const QString& text)
{
    for (const QString& line : text.split(u'\n'))
        std::fprintf(stderr, "%s\n", qUtf8Printable(printable(line)));
}

void printWarning(const Diagnostic& diagnostic)
{
    if (diagnostic.severity() != Severity::Note)
        printMessage(printable(
            fill(u"%1: %2: %3"_s, severityName(diagnostic.severity()), diagnostic.source, diagnostic.message())));
}

void printTable(const QList<QStringList>& rows)
{
    constexpr qsizetype widestPaddedColumn = 80;
    QList<qsizetype> widths(rows.value(0).size());
    for (const QStringList& row : rows) {
        for (qsizetype column = 0; column < widths.size(); ++column)
            widths[column] = std::max(widths[column], std::min(terminalWidth(row.value(column)), widestPaddedColumn));
    }
    for (const QStringList& row : rows) {
        QString line;
        for (qsizetype column = 0; column < row.size(); ++column) {
            line += row[column];
            if (column + 1 < row.size())
                line += QString(std::max<qsizetype>(widths.value(column) - terminalWidth(row[column]), 0) + 2, u' ');
        }
        printLine(line);
    }
}

void printJson(const QJsonObject& object)
{
    printBytes(QJsonDocument(object).toJson());
}

} // namespace rankline
