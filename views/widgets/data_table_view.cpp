#include "views/widgets/data_table_view.h"

#include "views/widgets/cell_delegate.h"
#include "views/widgets/cell_format.h"
#include "views/widgets/data_table_model.h"

#include <QEvent>
#include <QHeaderView>
#include <QPainter>
#include <QStyle>

#include <numeric>

namespace rankline {
namespace {

constexpr int tableCellPadding = 16;
/// In characters. Past the widest, the eye loses the row on its way from a name to its figures.
constexpr int widestNameColumn = 60;
constexpr int narrowestNameColumn = 26;
/// In pixels: what a column takes of the room that is left over.
constexpr int widestColumnSlack = 20;

} // namespace

DataTableView::DataTableView(DataTableModel& cells) : m_cells(cells)
{
    QTableView::setModel(&cells);
    horizontalHeader()->setFixedHeight(CellDelegate::rowHeight(fontMetrics()) + 2);
    setItemDelegate(new CellDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setSelectionBehavior(QAbstractItemView::SelectRows);
    setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(CellDelegate::rowHeight(fontMetrics()));
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, [this](int column) {
        if (column >= 0) // room for the arrow
            setColumnWidth(column, std::max(columnWidth(column), horizontalHeader()->sectionSizeHint(column)));
    });
}

void DataTableView::measureColumns()
{
    m_neededWidths.clear();
    for (int column = 0; column < m_cells.columnCount(); ++column)
        m_neededWidths.push_back(widthNeededBy(column));
    fitColumns();
}

int DataTableView::widthNeededBy(int column) const
{
    // The first rows, which are seen first, and as many from all over. A table with a column a rank gets fewer.
    constexpr int mostRows = 40;
    constexpr int mostCells = 2000;
    const LazyTable& table = m_cells.table();
    const TableColumn& about = table.columns[column];
    const int count = std::min({table.rowCount, mostRows, mostCells / int(table.columns.size()) + 1});
    const QFontMetrics metrics = fontMetrics();
    int width = metrics.horizontalAdvance(about.title);
    for (int n = 0; n < count; ++n) {
        for (const int row : {n, table.rowCount - 1 - n * (table.rowCount / count)}) {
            const QVariant cell = table.cell(row, column);
            const int swatch = cell.typeId() == QMetaType::QColor ? 2 * metrics.height() : 0;
            width =
                std::max(width, swatch + metrics.horizontalAdvance(cellData(cell, about, Qt::DisplayRole).toString()));
        }
    }
    return std::max(width + tableCellPadding, holdsShares(about) ? CellDelegate::shareWidth(metrics) : 0);
}

void DataTableView::fitColumns()
{
    const int count = m_cells.columnCount();
    if (count == 0 || count != std::ssize(m_neededWidths))
        return;
    const int room = width() - 2 * frameWidth() - style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    const int character = fontMetrics().averageCharWidth();
    const int widestName =
        std::max(std::min(widestNameColumn * character, room * 2 / 5), narrowestNameColumn * character);
    const auto widthsWithin = [&](int widestText) {
        std::vector<int> widths = m_neededWidths;
        for (int column = 0; column < count; ++column) {
            // No figure follows the last text, so it may run on.
            if (m_cells.columns()[column].type == TableColumn::Type::Text)
                widths[column] = std::min({widths[column], widestText, column + 1 < count ? widestName : widestText});
            if (column == m_cells.sortColumn())
                widths[column] = std::max(widths[column], horizontalHeader()->sectionSizeHint(column));
        }
        return widths;
    };
    const auto spareWith = [room](const std::vector<int>& widths) {
        return room - std::reduce(widths.begin(), widths.end());
    };

    // Where the table scrolls anyway, nothing is won by cutting its names to the bone.
    const int narrowest = narrowestNameColumn * character;
    int widestText = std::max(room, narrowest);
    if (spareWith(widthsWithin(narrowest)) < 0) {
        widestText = narrowest * 3 / 2;
    } else {
        while (widestText > narrowest && spareWith(widthsWithin(widestText)) < 0)
            widestText = std::max(widestText - character, narrowest);
    }
    const std::vector<int> widths = widthsWithin(widestText);
    const int slack = std::clamp(spareWith(widths) / count, 0, widestColumnSlack);
    for (int column = 0; column < count; ++column)
        setColumnWidth(column, widths[column] + slack);
}

std::vector<int> DataTableView::selectedShownRows() const
{
    // selectedRows() asks the model about every cell.
    std::vector<int> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.push_back(row);
    }
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows;
}

void DataTableView::selectShownRows(const std::vector<int>& rows)
{
    // Qt looks through all runs for each cell that it draws, so a selection that scatters further is let go.
    constexpr qsizetype mostRuns = 1000;
    QItemSelection runs;
    for (std::size_t first = 0, last = 0; first < rows.size() && runs.size() <= mostRuns; first = ++last) {
        while (last + 1 < rows.size() && rows[last + 1] == rows[last] + 1)
            ++last;
        runs.select(m_cells.index(rows[first], 0), m_cells.index(rows[last], m_cells.columnCount() - 1));
    }
    if (runs.size() <= mostRuns)
        selectionModel()->select(runs, QItemSelectionModel::ClearAndSelect);
}

bool DataTableView::event(QEvent* event)
{
    // Not resizeEvent(), which also comes with each scroll bar and would undo the user's widths.
    if (event->type() == QEvent::Resize)
        QMetaObject::invokeMethod(this, &DataTableView::fitColumns, Qt::QueuedConnection);
    return QTableView::event(event);
}

void DataTableView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    // The stripes run on past the last column.
    QPainter painter(viewport());
    const int left = horizontalHeader()->length() - horizontalOffset();
    for (int row = std::max(rowAt(0), 0) | 1; row < m_cells.rowCount() && rowViewportPosition(row) < height(); row += 2)
        painter.fillRect(left, rowViewportPosition(row), std::max(width() - left, 0), rowHeight(row),
                         palette().alternateBase());
}

} // namespace rankline
