#include "views/widgets/data_table_model.h"

#include "model/base/text.h"
#include "views/widgets/cell_format.h"

namespace rankline {

DataTableModel::DataTableModel(QObject* parent) : QAbstractTableModel(parent)
{
    connect(&m_job, &Job::runningChanged, this, &DataTableModel::arrangingChanged);
    connect(&m_job, &Job::failed, this, &DataTableModel::failed);
}

void DataTableModel::setContents(LazyTable table)
{
    m_job.cancel();
    beginResetModel();
    if (table.columns.value(m_order.column).key != m_table.columns.value(m_order.column).key)
        m_order.column = -1;
    m_table = std::move(table);
    m_shown = isArrangedAtOnce() ? arrangeRows(m_table, m_order) : std::vector<int>();
    endResetModel();
    if (!isArrangedAtOnce())
        arrange();
}

void DataTableModel::setFilter(const QString& text)
{
    m_order.filter = text;
    arrange();
}

void DataTableModel::sort(int column, Qt::SortOrder order)
{
    m_order.column = column < m_table.columns.size() ? column : -1;
    m_order.direction = order;
    arrange();
}

bool DataTableModel::isArrangedAtOnce() const
{
    // So few cells take far less than a frame, and the detour would only make the table flicker.
    constexpr qsizetype mostCells = 2000;
    return m_order.isAsGiven() || m_table.rowCount * m_table.columns.size() <= mostCells;
}

void DataTableModel::arrange()
{
    if (isArrangedAtOnce()) {
        m_job.cancel();
        showRows(arrangeRows(m_table, m_order));
        return;
    }
    m_job.start(
        [table = m_table, order = m_order](const CancelToken& cancel) { return arrangeRows(table, order, cancel); },
        [this](std::vector<int> rows) { showRows(std::move(rows)); });
}

void DataTableModel::showRows(std::vector<int> rows)
{
    beginResetModel();
    m_shown = std::move(rows);
    endResetModel();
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
    if (!index.isValid())
        return {};
    return cellData(m_table.cell(givenRow(index.row()), index.column()), m_table.columns[index.column()], role);
}

QVariant DataTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= m_table.columns.size())
        return {};
    return headingData(m_table.columns[section], role);
}

} // namespace rankline
