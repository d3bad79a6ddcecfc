#pragma once

#include "model/base/time.h"

#include <QJsonArray>
#include <QStringList>
#include <QVariant>

#include <vector>

namespace rankline {

struct TableColumn {
    enum class Type {
        Text,
        Number,
        Duration, ///< this and the next two hold nanoseconds as qlonglong, and their keys end in _ns
        Offset,
        Instant,
        Percent, ///< a fraction of 1
        Decimal, ///< a double that is read to two places
        Bytes,   ///< a qlonglong
        Flag,    ///< a bool
        Mixed    ///< a number in some rows and text in others
    };
    enum class Audience { Everyone, Scripts };

    QString key; ///< in snake_case: the JSON key, the CSV header and the SQL column. A released one never changes.
    QString title;
    Type type = Type::Text;
    QString toolTip;
    Audience audience = Audience::Everyone;

    bool operator==(const TableColumn&) const = default;
};

/// A column that JSON, CSV and SQL have, and that people are spared.
TableColumn scriptColumn(const QString& key, TableColumn::Type type = TableColumn::Type::Text);

/// Where in the timeline a row leads.
struct Destination {
    int rank = 0;
    std::optional<std::uint32_t> slice;
    TimeRange range; ///< on the rank's recorded clock; invalid where the rank or the slice says it all
    bool operator==(const Destination&) const = default;
};

struct TableRow {
    QVariantList cells; ///< one for each column; a null QVariant is an empty one
    std::optional<Destination> place;

    bool operator==(const TableRow&) const = default;
};

/// A result, which the terminal, JSON, CSV, SQL, the HTML report and the window all render.
struct Table {
    QList<TableColumn> columns;
    std::vector<TableRow> rows;

    /// -1 if there is no such column.
    qsizetype columnOf(QStringView key) const;
    /// Null if there is no such column.
    QVariant cell(std::size_t row, QStringView key) const;
    /// Without the columns that are for scripts. Whatever shows a table to people shows this.
    Table shown() const;
    /// The titles, then the rows as they are read, of all columns.
    QList<QStringList> texts() const;

    bool operator==(const Table&) const = default;
};

inline QVariant timeCell(Time time)
{
    return qlonglong(time);
}

/// A cell as it is read.
QString cellText(const QVariant& cell, TableColumn::Type type);

/// Lines of padded columns, without control characters.
QString toTerminalText(const QList<QStringList>& lines);
/// For a table that is printed in parts. Columns only grow from one part to the next.
QString toTerminalText(const QList<QStringList>& lines, QList<qsizetype>& widths);
QString toTerminalText(const Table& table);
/// An object for each row. Integers keep all 64 bits.
QJsonArray toJson(const Table& table);
/// The keys, then the exact values.
QString toCsv(const Table& table);

} // namespace rankline
