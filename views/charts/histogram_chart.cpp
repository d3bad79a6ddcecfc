#include "views/charts/histogram_chart.h"

#include "model/base/text.h"
#include "views/widgets/cell_format.h"

#include <qcustomplot.h>

namespace rankline {
namespace {

/// With enough digits to tell it from the next edge.
QString histogramEdgeText(const Histogram& histogram, std::size_t edge)
{
    const Time time = std::llround(histogram.edges[edge]);
    if (histogram.isLogarithmic)
        return formatDuration(time);
    const double width = std::max(1.0, histogram.edges[1] - histogram.edges[0]);
    const Time resolution = std::llround(std::pow(10, std::floor(std::log10(width))));
    return formatTime((time + resolution / 2) / resolution * resolution, resolution);
}

} // namespace

HistogramChart::HistogramChart(const OpenProfile& profile, QWidget* parent)
    : Chart(profile, tr("Duration histogram"), parent), m_bars(new QCPBars(plot().xAxis, plot().yAxis))
{
    plot().setMinimumSize(1, 1); // it is drawn before it is first shown
    m_bars->setPen(Qt::NoPen);
    m_bars->setWidth(0.86);
    const auto wholeNumbers = QSharedPointer<QCPAxisTickerFixed>::create();
    wholeNumbers->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    wholeNumbers->setTickCount(3);
    plot().yAxis->setTicker(wholeNumbers);
    plot().yAxis->setLabel(tr("Slices"));
    plot().xAxis->grid()->setVisible(false);
    refresh();
}

void HistogramChart::setHistogram(const QString& name, const Histogram& histogram)
{
    // The axis counts bins, so that linear and logarithmic ones are drawn alike.
    m_histogram = histogram;
    const std::size_t bins = histogram.counts.size();
    m_bars->data()->clear();
    const auto tallest = double(std::ranges::max(histogram.counts));
    for (std::size_t bin = 0; bin < bins; ++bin) {
        // A few outliers among thousands are what the user looks for, so their bar must not vanish.
        if (histogram.counts[bin] > 0)
            m_bars->addData(double(bin) + 0.5, std::max(double(histogram.counts[bin]), tallest / 40));
    }
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const std::size_t edge : {std::size_t(0), bins / 2, bins})
        ticker->addTick(double(edge), histogramEdgeText(histogram, edge));
    plot().xAxis->setTicker(ticker);
    plot().xAxis->setRange(-1, double(bins) + 4);
    const QString shortName = fontMetrics().elidedText(printable(compactSignature(name)), Qt::ElideMiddle, 200);
    plot().xAxis->setLabel(histogram.isLogarithmic ? fill(tr("%1 (log scale)"), shortName) : shortName);
    plot().yAxis->setRange(0, 1.08 * tallest);
    refresh();
}

void HistogramChart::applyTheme(const Theme& colors)
{
    m_bars->setBrush(quantityColor(colors));
}

QSize HistogramChart::itemGrid() const
{
    return {int(m_histogram.counts.size()), 1};
}

QPointF HistogramChart::pointOfItem(QPoint item) const
{
    return {item.x() + 0.5, double(m_histogram.counts[std::size_t(item.x())])};
}

QString HistogramChart::describeAt(QPointF point) const
{
    if (point.x() < 0 || point.x() >= double(m_histogram.counts.size()))
        return {};
    const auto bin = std::size_t(point.x());
    return fill(tr("Slices from %1 to %2: %3"), histogramEdgeText(m_histogram, bin),
                histogramEdgeText(m_histogram, bin + 1), m_histogram.counts[bin]);
}

} // namespace rankline
