#include "views/charts/stacked_bars.h"

#include "model/base/text.h"

#include <qcustomplot.h>

namespace rankline {

StackedBars::StackedBars(const OpenProfile& profile, const QString& name, QList<Series> series, QWidget* parent)
    : Chart(profile, name, parent), m_series(std::move(series)), m_highlight(new QCPItemRect(&plot()))
{
    QCustomPlot& chart = plot();
    for (const Series& one : std::as_const(m_series)) {
        auto* layer = new QCPBars(chart.xAxis, chart.yAxis);
        layer->setName(one.name);
        layer->setPen(Qt::NoPen);
        layer->setStackingGap(0);

        if (!m_layers.isEmpty())
            layer->moveAbove(m_layers.last());
        m_layers << layer;
    }
    useDurations(chart.yAxis);

    addHeader({});

    m_highlight->setLayer(u"grid"_s);
    m_highlight->setPen(Qt::NoPen);
    m_highlight->setVisible(false);
    m_highlight->topLeft->setTypeY(QCPItemPosition::ptAxisRectRatio);
    m_highlight->bottomRight->setTypeY(QCPItemPosition::ptAxisRectRatio);
    connect(&chart, &QCustomPlot::afterLayout, this, &StackedBars::fitToWidth);
}

void StackedBars::setBars(const QString& title, const QString& itemName, std::vector<Bar> bars)
{
    setTitle(title);
    m_bars = std::move(bars);
    Time highest = 1;
    for (QCPBars* layer : std::as_const(m_layers))
        layer->data()->clear();
    for (std::size_t index = 0; index < m_bars.size(); ++index) {
        const std::vector<Time>& values = m_bars[index].values;
        for (qsizetype n = 0; n < m_layers.size(); ++n)
            m_layers[n]->addData(double(index), double(values.at(std::size_t(n))));
        highest = std::max(highest, std::accumulate(values.begin(), values.end(), Time{0}));
    }
    plot().legend->clearItems();
    for (qsizetype n = 0; n < m_layers.size(); ++n) {
        if (std::ranges::any_of(m_bars, [n](const Bar& bar) { return bar.values[std::size_t(n)] > 0; }))
            m_layers[n]->addToLegend();
    }
    plot().yAxis->setRange(0, 1.04 * double(highest));
    plot().xAxis->setLabel(itemName);
    constexpr int heightOfFewBars = 220; // more would tell nothing more
    plot().axisRect()->setMaximumSize(QWIDGETSIZE_MAX, m_bars.size() <= 2 ? heightOfFewBars : QWIDGETSIZE_MAX);
    showItems(plot().xAxis, int(m_bars.size()));
    showMessage({});
    highlight(-1);
}

void StackedBars::highlight(int index)
{
    m_highlight->setVisible(index >= 0);
    m_highlight->topLeft->setCoords(index - 0.5, 0);
    m_highlight->bottomRight->setCoords(index + 0.5, 1);
    const auto labelOf = [this](int item) {
        return item >= 0 && item < std::ssize(m_bars) ? toText(m_bars[std::size_t(item)].number) : QString();
    };
    useLabels(plot().xAxis, labelOf, {index});
    refresh();
}

void StackedBars::fitToWidth()
{
    const double pitch = plot().axisRect()->width() / plot().xAxis->range().size();
    for (QCPBars* layer : std::as_const(m_layers)) {
        layer->setWidth(pitch < 4 ? 1 : std::min(0.75, 64 / pitch));
        layer->setAntialiased(pitch < 1); // or a bar thinner than a pixel could vanish
    }
}

QPoint StackedBars::positionOf(int index) const
{
    return {int(plot().xAxis->coordToPixel(index)), plot().axisRect()->bottom() - 3};
}

void StackedBars::applyTheme(const Theme& colors)
{
    for (qsizetype n = 0; n < m_layers.size(); ++n) {
        const Series& series = m_series[n];
        const QColor towards = series.shade > 0 ? colors.text : colors.background;
        m_layers[n]->setBrush(QColor(blend((colors.*series.color).rgb(), towards.rgb(), std::abs(series.shade))));
    }
    plot().yAxis->setBasePen(Qt::NoPen);
    m_highlight->setBrush(QColor(blend(colors.background.rgb(), colors.accent.rgb(), 0.12)));
}

std::optional<int> StackedBars::barAt(QPointF point) const
{
    const int index = qRound(point.x());
    return index >= 0 && index < std::ssize(m_bars) ? std::optional(index) : std::nullopt;
}

QSize StackedBars::itemGrid() const
{
    return {int(m_bars.size()), 1};
}

QPointF StackedBars::pointOfItem(QPoint item) const
{
    const std::vector<Time>& values = m_bars[std::size_t(item.x())].values;
    return {double(item.x()), double(std::accumulate(values.begin(), values.end(), Time{0}))};
}

QString StackedBars::describeAt(QPointF point) const
{
    const auto index = barAt(point);
    if (!index)
        return {};
    const Bar& bar = m_bars[std::size_t(*index)];
    QStringList lines{fill(u"%1 %2"_s, plot().xAxis->label(), bar.number)};
    for (qsizetype n = m_series.size() - 1; n >= 0; --n)
        lines << fill(tr("%1: %2"), m_series[n].name, formatDuration(bar.values[std::size_t(n)]));
    lines << fill(tr("In all: %1"), formatDuration(std::accumulate(bar.values.begin(), bar.values.end(), Time{0})));
    return lines.join(u'\n');
}

void StackedBars::activateAt(QPointF point)
{
    if (const auto index = barAt(point))
        emit barActivated(*index);
}

} // namespace rankline
