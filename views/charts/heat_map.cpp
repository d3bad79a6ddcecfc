#include "views/charts/heat_map.h"

#include <qcustomplot.h>

#include <set>

namespace rankline {
namespace {

QColor cellColor(const Theme& theme, const QColor& full, double share)
{
    return blend(theme.background.rgb(), full.rgb(), 0.12 + 0.88 * share);
}

int placeAmong(const QList<int>& sorted, int rank)
{
    return int(std::ranges::lower_bound(sorted, rank) - sorted.begin());
}

} // namespace

HeatMap::HeatMap(Document& document, Layout layout, QWidget* parent)
    : Chart(document.profile(), layout.name, parent), m_navigation(document.navigation()), m_layout(std::move(layout)),
      m_map(new QCPColorMap(plot().xAxis, plot().yAxis)), m_scale(addColorScale(m_layout.unit)),
      m_seams(new QCPCurve(plot().xAxis, plot().yAxis))
{
    plot().yAxis->setRangeReversed(true);
    plot().yAxis->setLabel(m_layout.rowTitle);
    plot().xAxis->setLabel(m_layout.columnTitle);
    m_map->setInterpolate(false);
    m_map->setColorScale(m_scale);
}

void HeatMap::setCells(Cells cells, const QList<int>& moreColumns)
{
    m_cells = std::move(cells);
    std::set<int> rowNumbers;
    std::set<int> columnNumbers(moreColumns.begin(), moreColumns.end());
    for (const auto& [numbers, cell] : m_cells) {
        rowNumbers.insert(numbers.first);
        columnNumbers.insert(numbers.second);
    }
    m_rows = {rowNumbers.begin(), rowNumbers.end()};
    m_columns = {columnNumbers.begin(), columnNumbers.end()};

    constexpr int highestRow = 110;
    const int height = m_rows.size() <= 2 ? highestRow * std::max(int(m_rows.size()), 1) : QWIDGETSIZE_MAX;
    plot().axisRect()->setMaximumSize(QWIDGETSIZE_MAX, height);

    // QCPColorMap takes a cell's size from the distance to the next, so it needs two each way.
    const int rows = std::max(2, int(m_rows.size()));
    const int columns = std::max(2, int(m_columns.size()));
    m_map->data()->setSize(columns, rows);
    m_map->data()->setRange(QCPRange(0, columns - 1), QCPRange(0, rows - 1));
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x)
            m_map->data()->setCell(x, y, qQNaN());
    }
    constexpr qsizetype mostLabelled = 12; // beyond it, a cell is narrower than its number
    plot().clearItems();
    double highest = 1e-3;
    for (const auto& [ends, own] : m_cells) {
        const double value = own.value;
        const QPoint cell(placeAmong(m_columns, ends.second), placeAmong(m_rows, ends.first));
        m_map->data()->setCell(cell.x(), cell.y(), value);
        highest = std::max(highest, value);
        if (std::max(m_rows.size(), m_columns.size()) <= mostLabelled) {
            auto* label = new QCPItemText(&plot());
            label->position->setCoords(cell);
            label->setText(QString::number(value, 'f', value < 1 ? 2 : 1));
        }
    }
    m_seams->data()->clear();
    for (int n = 1; n < std::max(rows, columns) && std::max(rows, columns) <= mostLabelled; ++n) {
        const double edge = n - 0.5;
        for (const QPointF point : {QPointF(edge, -1), QPointF(edge, rows), QPointF(-1, rows), QPointF(-1, edge),
                                    QPointF(columns, edge), QPointF(columns, -1)})
            m_seams->addData(point.x(), point.y()); // the turns lie outside the plot
    }
    m_map->setDataRange({0, highest});
    for (const auto& [axis, ranks] : {std::pair(plot().yAxis, m_rows), std::pair(plot().xAxis, m_columns)}) {
        useLabels(axis, [own = ranks](int n) { return n >= 0 && n < own.size() ? toText(own[n]) : QString(); });
        showItems(axis, int(ranks.size()));
    }
    showMessage({});
    refresh();
}

void HeatMap::applyTheme(const Theme& colors)
{
    QCPColorGradient gradient;
    for (const double share : {0.0, 1.0})
        gradient.setColorStopAt(share, cellColor(colors, colors.*m_layout.color, share));
    gradient.setNanHandling(QCPColorGradient::nhTransparent);
    m_map->setGradient(gradient);
    m_seams->setPen(QPen(colors.background, 2));
    styleColorScale(m_scale);
    for (int n = 0; n < plot().itemCount(); ++n) {
        auto* label = static_cast<QCPItemText*>(plot().item(n));
        label->setFont(plot().xAxis->tickLabelFont());
        const QPointF cell = label->position->coords();
        const double share = m_map->data()->data(cell.x(), cell.y()) / m_map->dataRange().upper;
        label->setColor(labelColorOn(cellColor(colors, colors.*m_layout.color, share).rgb()));
    }
}

QPoint HeatMap::positionOf(int row, int column) const
{
    return QPointF(plot().xAxis->coordToPixel(placeAmong(m_columns, column)),
                   plot().yAxis->coordToPixel(placeAmong(m_rows, row)))
        .toPoint();
}

const HeatMap::Cell* HeatMap::cellAt(QPointF point) const
{
    const auto found = m_cells.find({m_rows.value(qRound(point.y()), -1), m_columns.value(qRound(point.x()), -1)});
    return found == m_cells.end() ? nullptr : &found->second;
}

QSize HeatMap::itemGrid() const
{
    return {int(m_columns.size()), int(m_rows.size())};
}

QString HeatMap::describeAt(QPointF point) const
{
    const Cell* cell = cellAt(point);
    return cell ? cell->description : QString();
}

void HeatMap::activateAt(QPointF point)
{
    if (const Cell* cell = cellAt(point); cell && cell->place)
        m_navigation.goTo(*cell->place);
}

} // namespace rankline
