#include "model/base/table.h"

#include "model/base/text.h"
#include "model/base/time.h"

namespace rankline {

QString cellText(const QVariant& cell, TableColumn::Type type)
{
    if (cell.isNull() || cell.typeId() == QMetaType::QString)
        return cell.toString();
    switch (type) {
    case TableColumn::Type::Duration:
        return formatDuration(cell.toLongLong());
    case TableColumn::Type::Offset:
        return formatOffset(cell.toLongLong());
    case TableColumn::Type::Instant:
        return formatTime(cell.toLongLong());
    case TableColumn::Type::Percent:
        return QString::number(100 * cell.toDouble(), 'f', 1) + u'%';
    default:
        return cell.toString();
    }
}

QList<QStringList> Table::texts() const
{
    QList<QStringList> lines(1);
    for (const TableColumn& column : columns)
        lines.first() << column.title;
    for (const QVariantList& row : rows) {
        QStringList& line = lines.emplace_back();
        for (qsizetype column = 0; column < columns.size(); ++column)
            line << cellText(row.value(column), columns[column].type);
    }
    return lines;
}

} // namespace rankline
