#include "views/charts/step_time_chart.h"

#include "model/base/text.h"

#include <qcustomplot.h>

namespace rankline {
namespace {

/// More dots merge into the band.
constexpr std::size_t mostRankDots = 4096;

} // namespace

StepTimeChart::StepTimeChart(const OpenProfile& profile, Navigation& navigation, QWidget* parent)
    : Chart(profile, tr("Step time chart"), parent), m_navigation(navigation), m_shortest(plot().addGraph()),
      m_longest(plot().addGraph()), m_ranks(plot().addGraph()), m_median(plot().addGraph()),
      m_outliers(plot().addGraph())
{
    m_shortest->removeFromLegend();
    m_ranks->removeFromLegend();
    m_longest->setName(tr("All ranks"));
    m_longest->setChannelFillGraph(m_shortest);
    m_median->setName(tr("Median"));
    m_outliers->setName(tr("Outlier"));
    m_ranks->setLineStyle(QCPGraph::lsNone);
    m_outliers->setLineStyle(QCPGraph::lsNone);
    m_outliers->setAdaptiveSampling(false);
    plot().xAxis->setLabel(tr("Step"));
    useDurations(plot().yAxis);
    addHeader(tr("Step time"));
}

void StepTimeChart::setSteps(const std::vector<RankStepTime>& times)
{
    std::map<int, Column> byStep;
    for (const RankStepTime& time : times)
        byStep[time.step].push_back(time);
    m_columns.clear();
    for (QCPGraph* graph : {m_shortest, m_longest, m_ranks, m_median, m_outliers})
        graph->data()->clear();
    Time highest = 1;
    for (auto& [step, column] : byStep) {
        std::ranges::stable_sort(column, {}, &RankStepTime::length);
        const auto x = double(m_columns.size());
        m_shortest->addData(x, double(column.front().length()));
        m_longest->addData(x, double(column.back().length()));
        m_median->addData(x, double(column[column.size() / 2].length()));
        for (const RankStepTime& time : column) {
            if (times.size() <= mostRankDots)
                m_ranks->addData(x, double(time.length()));
            if (time.isOutlier())
                m_outliers->addData(x, double(time.length()));
        }
        highest = std::max(highest, column.back().length());
        m_columns.push_back(std::move(column));
    }
    plot().legend->clearItems();
    if (times.size() > m_columns.size()) {
        m_median->addToLegend();
        m_longest->addToLegend();
    }
    if (m_outliers->dataCount() > 0)
        m_outliers->addToLegend();
    useLabels(plot().xAxis, [this](int x) {
        return x >= 0 && x < std::ssize(m_columns) ? toText(m_columns[std::size_t(x)].front().step) : QString();
    });
    plot().yAxis->setRange(0, 1.08 * double(highest));
    showItems(plot().xAxis, int(m_columns.size()));
    showMessage({});
    refresh();
}

QList<QPoint> StepTimeChart::outlierPositions() const
{
    QList<QPoint> positions;
    for (int index = 0; index < m_outliers->dataCount(); ++index)
        positions << m_outliers->dataPixelPosition(index).toPoint();
    return positions;
}

void StepTimeChart::applyTheme(const Theme& colors)
{
    QColor band = quantityColor(colors);
    band.setAlphaF(0.25F);
    QColor dot = quantityColor(colors);
    dot.setAlphaF(0.6F);
    m_shortest->setPen(Qt::NoPen);
    m_longest->setPen(Qt::NoPen);
    m_longest->setBrush(band);
    m_ranks->setScatterStyle({QCPScatterStyle::ssDisc, dot, 4});
    m_median->setPen(QPen(quantityColor(colors), 2));
    // A line through a single step would not be seen.
    m_median->setScatterStyle({QCPScatterStyle::ssDisc, quantityColor(colors), m_columns.size() == 1 ? 10.0 : 3.0});
    m_outliers->setScatterStyle({QCPScatterStyle::ssCircle, QPen(colors.blame, 2), Qt::NoBrush, 10});
    plot().yAxis->setBasePen(Qt::NoPen);
}

const RankStepTime* StepTimeChart::nearestTo(QPointF point) const
{
    const int x = qRound(point.x());
    if (x < 0 || x >= std::ssize(m_columns))
        return nullptr;
    const auto distance = [&](const RankStepTime& time) { return std::abs(double(time.length()) - point.y()); };
    return &*std::ranges::min_element(m_columns[std::size_t(x)], {}, distance);
}

QSize StepTimeChart::itemGrid() const
{
    std::size_t ranks = 0;
    for (const Column& column : m_columns)
        ranks = std::max(ranks, column.size());
    return {int(m_columns.size()), int(ranks)};
}

QPointF StepTimeChart::pointOfItem(QPoint item) const
{
    // The slowest rank is at the top.
    const Column& column = m_columns[std::size_t(item.x())];
    const int place = std::max(int(column.size()) - 1 - item.y(), 0);
    return {double(item.x()), double(column[std::size_t(place)].length())};
}

QString StepTimeChart::describeAt(QPointF point) const
{
    const RankStepTime* time = nearestTo(point);
    if (!time)
        return {};
    QStringList lines{fill(tr("Rank %1, step %2: %3"), time->rank, time->step, formatDuration(time->length()))};
    if (time->isOutlier())
        lines << fill(tr("An outlier: %1 is usual"), formatDuration(time->usual));
    if (const Column& column = m_columns[std::size_t(qRound(point.x()))]; column.size() > 1) {
        lines << fill(tr("%1 ranks, from %2 to %3"), column.size(), formatDuration(column.front().length()),
                      formatDuration(column.back().length()));
    }
    return lines.join(u'\n');
}

void StepTimeChart::activateAt(QPointF point)
{
    if (const RankStepTime* time = nearestTo(point))
        m_navigation.goTo(time->place());
}

} // namespace rankline
