#include "views/charts/queue_chart.h"

#include "model/base/text.h"

#include <qcustomplot.h>

namespace rankline {
namespace {

/// Few enough to cross the chart by holding a key.
constexpr int queueKeyStops = 100;

} // namespace

QueueChart::QueueChart(const OpenProfile& profile, Navigation& navigation, QWidget* parent)
    : Chart(profile, tr("Launch queue chart"), parent), m_navigation(navigation), m_most(plot().addGraph())
{
    m_most->setLineStyle(QCPGraph::lsStepLeft);
    m_most->removeFromLegend();
    useDurations(plot().xAxis);
    const auto wholeNumbers = QSharedPointer<QCPAxisTickerFixed>::create();
    wholeNumbers->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    plot().yAxis->setTicker(wholeNumbers);
    plot().xAxis->setLabel(tr("Time"));
    addHeader({});
}

void QueueChart::setCurve(QueueCurve curve)
{
    m_curve = std::move(curve);
    const Time origin = m_curve.bins.front().time.start;
    const auto length = double(m_curve.bins.back().time.end - origin);
    m_most->data()->clear();
    int highest = 1;
    for (const QueueCurve::Bin& bin : m_curve.bins) {
        m_most->addData(double(bin.time.start - origin), bin.most);
        highest = std::max(highest, bin.most);
    }
    m_most->addData(length, m_curve.bins.back().most);
    plot().xAxis->setRange(0, length);
    plot().yAxis->setRange(0, 1.08 * highest);
    setTitle(fill(tr("Tasks in the queue of rank %1"), m_curve.rank));
    showMessage({});
    refresh();
}

void QueueChart::applyTheme(const Theme& colors)
{
    QColor area = quantityColor(colors);
    area.setAlphaF(0.3F);
    m_most->setPen(QPen(quantityColor(colors)));
    m_most->setBrush(area);
    plot().yAxis->setBasePen(Qt::NoPen);
}

const QueueCurve::Bin* QueueChart::binAt(QPointF point) const
{
    if (m_curve.bins.empty())
        return nullptr;
    const auto bin = std::ranges::upper_bound(m_curve.bins, m_curve.bins.front().time.start + Time(point.x()), {},
                                              [](const QueueCurve::Bin& own) { return own.time.end; });
    return bin == m_curve.bins.end() ? nullptr : &*bin;
}

QSize QueueChart::itemGrid() const
{
    return {std::min(int(m_curve.bins.size()), queueKeyStops), 1};
}

QPointF QueueChart::pointOfItem(QPoint item) const
{
    // The fullest of the bins that the stop stands for.
    const auto edge = [&](int stop) {
        return m_curve.bins.begin() + stop * std::ssize(m_curve.bins) / itemGrid().width();
    };
    const auto bin = std::ranges::max_element(edge(item.x()), edge(item.x() + 1), {}, &QueueCurve::Bin::most);
    return {double(bin->time.middle() - m_curve.bins.front().time.start), double(bin->most)};
}

QString QueueChart::describeAt(QPointF point) const
{
    const QueueCurve::Bin* bin = binAt(point);
    if (!bin)
        return {};
    const QString count = bin->least == bin->most ? toText(bin->most) : fill(tr("%1 to %2"), bin->least, bin->most);
    return fill(tr("Launched and not yet begun: %1"), count);
}

void QueueChart::activateAt(QPointF point)
{
    // One bin alone would show too little around it.
    constexpr int binsAround = 10;
    if (const QueueCurve::Bin* bin = binAt(point))
        m_navigation.goTo({m_curve.rank, {}, bin->time.widened(binsAround * bin->time.length())});
}

} // namespace rankline
