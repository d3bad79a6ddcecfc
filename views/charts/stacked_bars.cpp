#include "views/charts/stacked_bars.h"

#include "model/base/text.h"

#include <qcustomplot.h>

namespace rankline {

StackedBars::StackedBars(const OpenProfile& profile, const QString& name, QList<Series> series, QWidget* parent)
    : Chart(profile, name, parent), m_series(std::move(series)), m_title(new QCPTextElement(&plot())),
      m_highlight(new QCPItemRect(&plot()))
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

    // The title and the legend share a line above the bars.
    auto* header = new QCPLayoutGrid;
    chart.plotLayout()->insertRow(0);
    chart.plotLayout()->addElement(0, 0, header);
    chart.plotLayout()->setRowStretchFactor(0, 0.001);
    chart.plotLayout()->setRowSpacing(0);
    header->setMargins({8, 5, 8, 0});
    header->addElement(0, 0, m_title);
    header->addElement(0, 1, chart.legend);
    header->setColumnStretchFactor(1, 0.001);
    m_title->setTextFlags(Qt::AlignLeft | Qt::AlignVCenter);
    m_title->setMinimumSize(1, 0);
    chart.legend->setVisible(true);
    chart.legend->setFillOrder(QCPLegend::foColumnsFirst);
    chart.legend->setBorderPen(Qt::NoPen);
    chart.legend->setBrush(Qt::NoBrush);
    chart.legend->setMargins({});
    chart.legend->setColumnSpacing(10);
    chart.legend->setIconSize(14, 14);
    chart.legend->setIconTextPadding(3);

    m_highlight->setLayer(u"grid"_s);
    m_highlight->setPen(Qt::NoPen);
    m_highlight->setVisible(false);
    m_highlight->topLeft->setTypeY(QCPItemPosition::ptAxisRectRatio);
    m_highlight->bottomRight->setTypeY(QCPItemPosition::ptAxisRectRatio);
    connect(&chart, &QCustomPlot::afterLayout, this, &StackedBars::fitToWidth);
}

void StackedBars::setBars(const QString& title, const QString& itemName, std::vector<Bar> bars)
{
    m_titleText = printable(title);
    m_title->setText(m_titleText);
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
    plot().yAxis->setRange(0, 1.04 * double(highest));
    plot().xAxis->setLabel(itemName);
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
    m_title->setText(QFontMetrics(m_title->font()).elidedText(m_titleText, Qt::ElideRight, m_title->rect().width()));
}

QPoint StackedBars::positionOf(int index) const
{
    return {int(plot().xAxis->coordToPixel(index)), plot().axisRect()->bottom() - 3};
}

void StackedBars::applyTheme(const Theme& colors)
{
    for (qsizetype n = 0; n < m_layers.size(); ++n)
        m_layers[n]->setBrush(colors.*m_series[n].color);
    QFont bold = plot().xAxis->tickLabelFont();
    bold.setBold(true);
    m_title->setFont(bold);
    m_title->setTextColor(colors.text);
    plot().yAxis->setBasePen(Qt::NoPen);
    plot().legend->setFont(plot().xAxis->tickLabelFont());
    plot().legend->setTextColor(colors.text);
    m_highlight->setBrush(QColor(blend(colors.background.rgb(), colors.accent.rgb(), 0.12)));
}

std::optional<int> StackedBars::barAt(QPointF point) const
{
    const int index = qRound(point.x());
    return index >= 0 && index < std::ssize(m_bars) ? std::optional(index) : std::nullopt;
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
