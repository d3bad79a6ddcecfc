#include "views/charts/lateness_map.h"

#include <qcustomplot.h>

namespace rankline {

QColor latenessColor(const Theme& theme, double share, bool hasStraggler)
{
    // One hue that gains contrast all the way, so it also reads in grey.
    const QRgb onTime = blend(theme.panel.rgb(), theme.free.rgb(), 0.35);
    return blend(onTime, (hasStraggler ? theme.blame : quantityColor(theme)).rgb(), share);
}

LatenessMap::LatenessMap(Document& document, QWidget* parent)
    : Chart(document.profile(), tr("Lateness map"), parent), m_navigation(document.navigation()),
      m_map(new QCPColorMap(plot().xAxis, plot().yAxis)), m_scale(addColorScale(tr("Late by")))
{
    QCustomPlot& chart = plot();
    chart.yAxis->setRangeReversed(true);
    chart.yAxis->setLabel(tr("Rank"));
    useDurations(m_scale->axis());
    m_map->setInterpolate(false);
    m_map->setColorScale(m_scale);
    connect(&chart, &QCustomPlot::afterLayout, this, &LatenessMap::fillBlocks);
}

void LatenessMap::setGrid(LatenessGrid grid, const QList<int>& stragglers)
{
    m_grid = std::move(grid);
    m_hasStraggler = !stragglers.isEmpty();
    m_block = {};
    QList<int> marked;
    for (const int rank : stragglers)
        marked << m_grid.rowOf(rank);
    QCustomPlot& chart = plot();
    useLabels(
        chart.yAxis,
        [this](int row) { return row >= 0 && row < m_grid.rowCount() ? toText(m_grid.rankOf(row)) : QString(); },
        marked);
    useLabels(chart.xAxis, [this](int column) {
        return column >= 0 && column < m_grid.columnCount() ? toText(m_grid.numberOf(column)) : QString();
    });
    chart.xAxis->setLabel(m_grid.columns() == LatenessGrid::Columns::Steps ? tr("Step") : tr("Collective"));
    showItems(chart.xAxis, m_grid.columnCount());
    showItems(chart.yAxis, m_grid.rowCount());
    m_map->setDataRange({0, double(std::max(m_grid.highest(), microsecond))});
    showMessage({});
    refresh();
}

void LatenessMap::fillBlocks()
{
    constexpr double leastPixels = 3;
    const auto cellsPerBlock = [](const QCPAxis* axis, int pixels) {
        return int(std::ceil(leastPixels * axis->range().size() / std::max(pixels, 1)));
    };
    const QSize block(cellsPerBlock(plot().xAxis, plot().axisRect()->width()),
                      cellsPerBlock(plot().yAxis, plot().axisRect()->height()));
    if (block == m_block)
        return;
    m_block = block;

    // QCPColorMap takes a cell's size from the distance to the next, so it needs two each way.
    const int columns = std::max(2, (m_grid.columnCount() + block.width() - 1) / block.width());
    const int rows = std::max(2, (m_grid.rowCount() + block.height() - 1) / block.height());
    const auto centres = [](int count, int size) {
        return QCPRange((size - 1) / 2.0, (count - 1) * size + (size - 1) / 2.0);
    };
    m_map->data()->setSize(columns, rows);
    m_map->data()->setRange(centres(columns, block.width()), centres(rows, block.height()));
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            const Time lateness =
                m_grid.worstIn(y * block.height(), block.height(), x * block.width(), block.width()).lateness;
            m_map->data()->setCell(x, y, lateness < 0 ? qQNaN() : double(lateness));
        }
    }
}

void LatenessMap::applyTheme(const Theme& colors)
{
    QCPColorGradient gradient;
    for (const double share : {0.0, 1.0})
        gradient.setColorStopAt(share, latenessColor(colors, share, m_hasStraggler));
    gradient.setNanHandling(QCPColorGradient::nhTransparent);
    m_map->setGradient(gradient);
    styleColorScale(m_scale);
}

QPoint LatenessMap::positionOf(int row, int column) const
{
    return QPointF(plot().xAxis->coordToPixel(column), plot().yAxis->coordToPixel(row)).toPoint();
}

LatenessGrid::Cell LatenessMap::cellAt(QPointF point) const
{
    if (m_block.isEmpty())
        return {};
    return m_grid.worstIn(qRound(point.y()) / m_block.height() * m_block.height(), m_block.height(),
                          qRound(point.x()) / m_block.width() * m_block.width(), m_block.width());
}

QSize LatenessMap::itemGrid() const
{
    return {m_grid.columnCount(), m_grid.rowCount()};
}

QString LatenessMap::describeAt(QPointF point) const
{
    const LatenessGrid::Cell cell = cellAt(point);
    return cell.lateness < 0 ? QString() : m_grid.describe(cell, *m_profile.capture());
}

void LatenessMap::activateAt(QPointF point)
{
    if (const LatenessGrid::Cell cell = cellAt(point); cell.lateness >= 0)
        m_navigation.reveal(cell.slice);
}

} // namespace rankline
