#include "app/commands/terminal.h"

#include "app/commands/console.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/import/formats/common/comparable_name.h"

#include <QJsonDocument>

#include <cerrno>
#include <cstdio>
#include <iostream>
#include <system_error>

namespace rankline {
namespace {

[[noreturn]] void failToPrint()
{
    const std::string cause = std::generic_category().message(errno);
    throw Error(fill(Text::tr("The output cannot be written: %1."), QString::fromLocal8Bit(cause)));
}

} // namespace

void printBytes(const QByteArray& bytes)
{
    if (!writeToStream(stdout, bytes))
        failToPrint();
}

void flushOutput()
{
    if (std::fflush(stdout) != 0)
        failToPrint();
}

bool askYesOrNo(const QString& question)
{
    writeToStream(stderr, printable(question).toUtf8() + " [y/N] ");
    std::string line;
    if (!std::getline(std::cin, line))
        printMessage({});
    const QString answer = toText(line).trimmed().toLower();
    return answer == u"y" || answer == u"yes";
}

void printLine(const QString& text)
{
    printBytes(printable(text).toUtf8() + '\n');
}

void printMessage(const QString& text)
{
    for (const QString& line : text.split(u'\n'))
        writeToStream(stderr, printable(line).toUtf8() + '\n');
}

void printWarning(const Diagnostic& diagnostic)
{
    printMessage(
        printable(fill(u"%1: %2: %3"_s, severityName(diagnostic.severity()), diagnostic.source, diagnostic.message())));
}

void printDiagnostics(const Table& diagnostics)
{
    for (std::size_t row = 0; row < diagnostics.rows.size(); ++row) {
        const auto text = [&](QStringView key) { return diagnostics.cell(row, key).toString(); };
        printLine();
        printLine(fill(u"%1 [%2] %3"_s, text(u"severity"), text(u"code"), text(u"source")));
        printLine(u"  "_s + text(u"message"));
    }
}

void printTable(const Table& table)
{
    printBytes(toTerminalText(table).toUtf8());
}

void printTable(const QList<QStringList>& rows)
{
    printBytes(toTerminalText(rows).toUtf8());
}

void printFirstRows(Table table, std::size_t mostRows, const QString& leftOut)
{
    const std::size_t rest = table.rows.size() - std::min(table.rows.size(), mostRows);
    table.rows.resize(table.rows.size() - rest);
    for (TableRow& row : table.rows) {
        for (QVariant& cell : row.cells)
            cell = cell.typeId() == QMetaType::QString ? QVariant(shortName(cell.toString())) : cell;
    }
    printTable(table);
    if (rest > 0)
        printLine(fill(leftOut, rest));
}

void printFirstRows(Table table, std::size_t mostRows)
{
    printFirstRows(std::move(table), mostRows,
                   Text::tr("Rows that are left out: %1. --rows, --csv and --json print more."));
}

QJsonArray ranksJson(const QList<int>& ranks)
{
    QJsonArray array;
    for (const int rank : ranks)
        array << rank;
    return array;
}

void printJson(const QJsonObject& object)
{
    printJsonText(QJsonDocument(object).toJson());
}

void printJsonText(const QByteArray& json)
{
    constexpr char16_t firstUnescaped = 0x7f; // JSON itself escapes the controls below it
    if (std::ranges::all_of(json, [](char byte) { return std::uint8_t(byte) < firstUnescaped; }))
        return printBytes(json);
    const QString text = QString::fromUtf8(json);
    const QString shown = printable(text);
    QString safe;
    safe.reserve(text.size());
    for (qsizetype i = 0; i < text.size(); ++i) {
        if (const char16_t code = text[i].unicode(); code >= firstUnescaped && shown[i] != text[i])
            safe += u"\\u"_s + QString::number(code, 16).rightJustified(4, u'0');
        else
            safe += text[i];
    }
    printBytes(safe.toUtf8());
}

} // namespace rankline
