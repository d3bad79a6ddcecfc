#include "views/widgets/cell_format.h"

#include "model/base/text.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace rankline {
namespace {

using CellType = TableColumn::Type;

/// More than any column shows, and than a tooltip that still fits the screen.
constexpr qsizetype longestCellText = 400;
constexpr qsizetype longestCellToolTip = 2000;

QString threeDigitText(double value)
{
    const double size = std::abs(value);
    if (size > 0 && size < 0.01)
        return QString::number(value, 'g', 1);
    const double scale = size >= 100 ? 1 : size >= 10 ? 10 : 100;
    return QString::number(std::round(value * scale) / scale, 'f', QLocale::FloatingPointShortest);
}

QString withSign(bool isPositive, const QString& text)
{
    return isPositive ? u'+' + text : text;
}

QVariant cellToolTip(const QString& text)
{
    return text.isEmpty() ? QVariant() : fill(u"<qt>%1</qt>"_s, htmlText(text.left(longestCellToolTip)));
}

int alignmentOfColumn(const TableColumn& column)
{
    return int(Qt::AlignVCenter | (column.type == CellType::Text ? Qt::AlignLeft : Qt::AlignRight));
}

} // namespace

bool holdsNanoseconds(TableColumn::Type type)
{
    return type == CellType::Duration || type == CellType::Offset || type == CellType::Instant;
}

bool holdsShares(const TableColumn& column)
{
    return column.type == CellType::Percent && !column.key.endsWith(u"change");
}

QString formatInstant(Time time)
{
    return formatTime(time, std::abs(time) / 10'000);
}

QString compactSignature(const QString& text)
{
    static const QRegularExpression signature(uR"(^(?:void [^ ]*[(<]|\w+_\w+\(\w+[<*].*\)$|\w*Kernel\w*\(.*\)$))"_s);
    static const QRegularExpression filler(uR"(^void |(?:\(anonymous namespace\)|<unnamed>|\b\w++)::)"_s);
    if (!text.contains(signature))
        return text;
    QString name = QString(text).remove(filler);
    for (qsizetype at = 0, depth = 0; at < name.size(); ++at) {
        depth += int(name.at(at) == u'<') - int(name.at(at) == u'>');
        if (at > 0 && depth == 0 && name.at(at) == u'(')
            return name.left(at);
    }
    return name;
}

QString roundedCellText(const QVariant& cell, const TableColumn& column)
{
    if (cell.isNull() || cell.typeId() == QMetaType::QString)
        return compactSignature(cell.toString().left(longestCellToolTip)).left(longestCellText);
    switch (column.type) {
    case CellType::Instant:
        return formatInstant(cell.toLongLong());
    case CellType::Offset:
        return withSign(cell.toLongLong() > 0, formatDuration(cell.toLongLong()));
    case CellType::Decimal:
        return threeDigitText(cell.toDouble());
    case CellType::Percent:
        if (!holdsShares(column))
            return withSign(cell.toDouble() > 0, cellText(cell, column.type));
        return cell.toDouble() > 0 && cell.toDouble() < 0.0005 ? u"<0.1%"_s : cellText(cell, column.type);
    default:
        return cellText(cell, column.type).left(longestCellText);
    }
}

QString exactCellText(const QVariant& cell, const TableColumn& column)
{
    if (cell.isNull() || cell.typeId() == QMetaType::QString)
        return cell.toString();
    if (holdsNanoseconds(column.type))
        return withSign(column.type == CellType::Offset && cell.toLongLong() > 0, formatTime(cell.toLongLong()));
    switch (column.type) {
    case CellType::Percent:
        return QString::number(100 * cell.toDouble(), 'g', 10) + u'%';
    case CellType::Bytes:
        return QLocale(QLocale::English).toString(cell.toLongLong()) + u" B"_s;
    case CellType::Flag:
        return cellText(cell, column.type);
    default:
        return cell.toString();
    }
}

QVariant cellData(const QVariant& cell, const TableColumn& column, int role)
{
    switch (role) {
    case Qt::DisplayRole:
        return printable(roundedCellText(cell, column));
    case Qt::ToolTipRole:
        return cellToolTip(exactCellText(cell, column));
    case Qt::DecorationRole:
        return cell.typeId() == QMetaType::QColor ? cell : QVariant();
    case Qt::TextAlignmentRole:
        return alignmentOfColumn(column);
    case blameRole:
        return column.type == CellType::Flag && column.key == u"root" && cell.toBool();
    case shareRole:
        return holdsShares(column) && cell.typeId() == QMetaType::Double ? cell : QVariant();
    default:
        return {};
    }
}

QVariant headingData(const TableColumn& column, int role)
{
    switch (role) {
    case Qt::DisplayRole:
        return printable(column.title);
    case Qt::ToolTipRole:
        return cellToolTip(column.toolTip);
    case Qt::TextAlignmentRole:
        return alignmentOfColumn(column);
    default:
        return {};
    }
}

} // namespace rankline
