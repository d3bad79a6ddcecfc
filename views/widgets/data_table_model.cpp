#include "views/widgets/data_table_model.h"

#include "model/base/text.h"
#include "model/base/time.h"

namespace rankline {
namespace {

using CellType = TableColumn::Type;

bool holdsNanoseconds(CellType type)
{
    return type == CellType::Duration || type == CellType::Offset || type == CellType::Instant;
}

struct CellOrder {
    enum class Kind { Empty, Number, Text } kind = Kind::Empty;
    double value = 0;
    qlonglong exact = 0; ///< tells apart the stamps that round to one double
    auto operator<=>(const CellOrder&) const = default;
};

/// Long names repeat thousands of times in a column, so only the distinct ones are compared.
std::vector<CellOrder> orderOfCells(const std::vector<QVariant>& cells)
{
    std::vector<CellOrder> orders(cells.size());
    QHash<QString, std::vector<std::size_t>> rowsOfText;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        const QVariant& cell = cells[row];
        if (cell.typeId() == QMetaType::QString)
            rowsOfText[cell.toString()].push_back(row);
        else if (!cell.isNull())
            orders[row] = {CellOrder::Kind::Number, cell.toDouble(),
                           cell.typeId() == QMetaType::Double ? 0 : cell.toLongLong()};
    }
    QStringList texts = rowsOfText.keys();
    std::sort(texts.begin(), texts.end(), [](const QString& a, const QString& b) {
        const int order = naturalCompare(a, b);
        return order == 0 ? a < b : order < 0;
    });
    for (qsizetype place = 0; place < texts.size(); ++place) {
        for (const std::size_t row : rowsOfText[texts[place]])
            orders[row] = {CellOrder::Kind::Text, double(place)};
    }
    return orders;
}

} // namespace

void DataTableModel::setContents(LazyTable table)
{
    beginResetModel();
    if (m_sortColumn >= 0 && table.columns.value(m_sortColumn).key != m_table.columns.value(m_sortColumn).key)
        m_sortColumn = -1;
    m_table = std::move(table);
    arrange();
    endResetModel();
}

void DataTableModel::setFilter(const QString& text)
{
    beginResetModel();
    m_filter = text;
    arrange();
    endResetModel();
}

void DataTableModel::sort(int column, Qt::SortOrder order)
{
    beginResetModel();
    m_sortColumn = column < m_table.columns.size() ? column : -1;
    m_sortOrder = order;
    arrange();
    endResetModel();
}

void DataTableModel::arrange()
{
    m_shown.clear();
    for (int row = 0; row < m_table.rowCount; ++row) {
        bool passes = m_filter.isEmpty();
        for (int column = 0; !passes && column < m_table.columns.size(); ++column) {
            passes = !holdsNanoseconds(m_table.columns.at(column).type) &&
                     m_table.cell(row, column).toString().contains(m_filter, Qt::CaseInsensitive);
        }
        if (passes)
            m_shown.push_back(row);
    }
    if (m_sortColumn < 0)
        return;
    std::vector<QVariant> cells(std::size_t(m_table.rowCount), QVariant{});
    for (const int row : m_shown)
        cells[row] = m_table.cell(row, m_sortColumn);
    const std::vector<CellOrder> orders = orderOfCells(cells);
    std::stable_sort(m_shown.begin(), m_shown.end(), [&](int a, int b) {
        return m_sortOrder == Qt::AscendingOrder ? orders[a] < orders[b] : orders[b] < orders[a];
    });
}

int DataTableModel::shownRow(int givenRow) const
{
    const auto found = std::find(m_shown.begin(), m_shown.end(), givenRow);
    return found == m_shown.end() ? -1 : int(found - m_shown.begin());
}

std::optional<Destination> DataTableModel::placeOf(int givenRow) const
{
    return givenRow >= 0 && givenRow < m_table.rowCount ? m_table.place(givenRow) : std::nullopt;
}

QString DataTableModel::csv(const std::vector<int>& shownRows) const
{
    QStringList cells;
    for (const TableColumn& column : m_table.columns)
        cells << (holdsNanoseconds(column.type) ? column.title + u" (ns)"_s : column.title);
    QString lines = csvLine(cells);
    for (const int row : shownRows) {
        for (int column = 0; column < m_table.columns.size(); ++column)
            cells[column] = m_table.cell(givenRow(row), column).toString();
        lines += csvLine(cells);
    }
    return lines;
}

QString DataTableModel::text(int row, int column) const
{
    return cellText(m_table.cell(row, column), m_table.columns[column].type);
}

int DataTableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_shown.size());
}

int DataTableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_table.columns.size());
}

QVariant DataTableModel::data(const QModelIndex& index, int role) const
{
    constexpr qsizetype longestCell = 400;
    constexpr qsizetype longestToolTip = 2000;
    if (!index.isValid())
        return {};
    const bool isText = m_table.columns[index.column()].type == CellType::Text;
    switch (role) {
    case Qt::DisplayRole:
        return printable(text(givenRow(index.row()), index.column()).left(longestCell));
    case Qt::ToolTipRole: {
        const QString full = text(givenRow(index.row()), index.column());
        return isText && !full.isEmpty() ? fill(u"<qt>%1</qt>"_s, htmlText(full.left(longestToolTip))) : QVariant();
    }
    case Qt::DecorationRole: {
        const QVariant cell = m_table.cell(givenRow(index.row()), index.column());
        return cell.typeId() == QMetaType::QColor ? cell : QVariant();
    }
    case Qt::TextAlignmentRole:
        return int(Qt::AlignVCenter | (isText ? Qt::AlignLeft : Qt::AlignRight));
    default:
        return {};
    }
}

QVariant DataTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= m_table.columns.size())
        return {};
    const TableColumn& column = m_table.columns[section];
    if (role == Qt::DisplayRole)
        return printable(column.title);
    if (role == Qt::ToolTipRole && !column.toolTip.isEmpty())
        return fill(u"<qt>%1</qt>"_s, htmlText(column.toolTip));
    if (role == Qt::TextAlignmentRole)
        return int(Qt::AlignVCenter | (column.type == CellType::Text ? Qt::AlignLeft : Qt::AlignRight));
    return {};
}

} // namespace rankline
