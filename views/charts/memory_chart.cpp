#include "views/charts/memory_chart.h"

#include "model/base/text.h"
#include "views/session/open_profile.h"

#include <qcustomplot.h>

namespace rankline {
namespace {

constexpr double memoryHeadroom = 1.06;

/// Steps of a power of two, so that the labels are round in binary units.
class ByteTicker : public QCPAxisTicker {
protected:
    QString getTickLabel(double tick, const QLocale&, QChar, int) override
    {
        return formatBytes(std::llround(tick)).remove(u".00"_s);
    }
    double getTickStep(const QCPRange& range) override
    {
        return std::exp2(std::ceil(std::log2(std::max(range.size() / 6, 1.0))));
    }
};

/// With as many digits as tell one tick from the next, however far the view is zoomed in.
class MomentTicker : public QCPAxisTicker {
protected:
    QString getTickLabel(double tick, const QLocale&, QChar, int) override
    {
        return tick == 0 ? u"0"_s : formatTime(std::llround(tick), m_resolution);
    }
    double getTickStep(const QCPRange& range) override
    {
        const double rough = std::max(range.size() / 6, 1.0);
        m_resolution = std::llround(std::pow(10, std::floor(std::log10(rough))));
        const double digit = rough / double(m_resolution);
        return double(m_resolution) * (digit < 2 ? 1 : digit < 5 ? 2 : 5);
    }

private:
    Time m_resolution = 1;
};

} // namespace

MemoryChart::MemoryChart(const OpenProfile& profile, QWidget* parent)
    : Chart(profile, tr("Memory chart"), parent), m_reserved(plot().addGraph()), m_allocated(plot().addGraph()),
      m_cursor(new QCPItemLine(&plot())), m_dot(new QCPItemTracer(&plot()))
{
    m_reserved->setName(tr("Reserved"));
    m_allocated->setName(tr("Allocated"));
    for (QCPGraph* graph : {m_reserved, m_allocated})
        graph->setLineStyle(QCPGraph::lsStepLeft);
    m_dot->setStyle(QCPItemTracer::tsCircle);
    m_dot->setSize(8);
    plot().xAxis->setTicker(QSharedPointer<MomentTicker>::create());
    plot().xAxis->grid()->setVisible(false);
    plot().yAxis->setTicker(QSharedPointer<ByteTicker>::create());
    plot().xAxis2->setVisible(true);
    plot().xAxis2->grid()->setVisible(true);
    addHeader({});
    plot().setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    plot().axisRect()->setRangeDrag(Qt::Horizontal);
    plot().axisRect()->setRangeZoom(Qt::Horizontal);
    connect(plot().xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, [this](const QCPRange& range) {
        if (!m_pool)
            return;
        const auto start = double(axisTime(m_range.start));
        const double least = microsecond;
        const QCPRange wanted = range.size() < least / 2 ? QCPRange(range.lower, range.lower + least) : range;
        const QSignalBlocker once(plot().xAxis);
        plot().xAxis->setRange(wanted.bounded(start, std::max(double(axisTime(m_range.end)), start + least)));
        plot().xAxis2->setRange(plot().xAxis->range());
        labelSteps();
    });
    refresh();
}

void MemoryChart::setPool(std::shared_ptr<const MemoryPool> pool, TimeRange range, const ClockMapping& clock,
                          Time origin)
{
    m_pool = std::move(pool);
    m_range = range;
    m_clock = clock;
    m_origin = origin;
    QVector<QCPGraphData> allocated;
    QVector<QCPGraphData> reserved;
    std::int64_t top = 1;
    const auto add = [&](Time time, const MemoryLevel& level) {
        allocated.emplace_back(double(axisTime(time)), double(level.allocated));
        if (level.reserved >= 0)
            reserved.emplace_back(double(axisTime(time)), double(level.reserved));
        top = std::max({top, level.allocated, level.reserved});
    };
    const std::optional<std::size_t> before = m_pool->levelAt(range.start - 1);
    MemoryLevel latest = before ? m_pool->levels[*before] : MemoryLevel{.allocated = m_pool->initial};
    add(range.start, latest);
    for (const MemoryLevel& level : std::span(m_pool->levels).subspan(before ? *before + 1 : 0)) {
        if (level.time > range.end)
            break;
        add(level.time, latest = level);
    }
    add(range.end, latest);
    m_allocated->data()->set(allocated, true);
    m_reserved->data()->set(reserved, true);
    plot().legend->clearItems();
    m_allocated->addToLegend();
    if (!reserved.isEmpty())
        m_reserved->addToLegend();
    setTitle(fill(tr("Rank %1, %2"), m_pool->rank, m_pool->title()));
    plot().yAxis->setRange(0, memoryHeadroom * double(top));
    plot().xAxis->setRange(double(axisTime(range.start)), double(axisTime(range.end) + 1));
    labelSteps();
    showMessage({});
    refresh();
}

void MemoryChart::labelSteps()
{
    constexpr std::ptrdiff_t mostLabels = 12;
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    if (const Rank* rank = m_profile.capture()->find(m_pool->rank)) {
        const auto isInView = [&](const Step& step) {
            return plot().xAxis->range().contains(double(axisTime(step.range.start)));
        };
        const std::vector<Step>& steps = rank->summary().steps;
        const std::ptrdiff_t stride = std::ranges::count_if(steps, isInView) / (mostLabels + 1) + 1;
        for (std::ptrdiff_t index = 0; index < std::ssize(steps); index += stride) {
            const Step& step = steps[std::size_t(index)];
            ticker->addTick(double(axisTime(step.range.start)), fill(tr("Step %1"), step.number));
        }
    }
    plot().xAxis2->setTicker(ticker);
}

void MemoryChart::mark(Time time, std::int64_t allocated)
{
    const auto x = double(axisTime(time));
    m_cursor->start->setCoords(x, 0);
    m_cursor->end->setCoords(x, plot().yAxis->range().upper / memoryHeadroom);
    m_dot->position->setCoords(x, double(allocated));
    if (!plot().xAxis->range().contains(x))
        plot().xAxis->setRange(x, plot().xAxis->range().size(), Qt::AlignCenter);
    plot().replot();
}

void MemoryChart::applyTheme(const Theme& colors)
{
    QColor area = quantityColor(colors);
    area.setAlphaF(0.3F);
    m_allocated->setPen(QPen(quantityColor(colors)));
    m_allocated->setBrush(area);
    m_reserved->setPen(QPen(colors.text, 1, Qt::DashLine));
    m_cursor->setPen(QPen(colors.accent));
    m_dot->setPen(QPen(colors.background));
    m_dot->setBrush(colors.accent);
    styleAxis(plot().xAxis2);
    plot().xAxis2->setBasePen(Qt::NoPen);
    plot().yAxis->setBasePen(Qt::NoPen);
}

Time MemoryChart::recordedTimeAt(QPointF point) const
{
    return std::clamp(m_clock.toRecorded(std::llround(point.x()) + m_origin), m_range.start, m_range.end);
}

QSize MemoryChart::itemGrid() const
{
    // Across the part in view, and few enough to cross it by holding a key.
    constexpr int stops = 101;
    return {m_pool ? stops : 0, 1};
}

QPointF MemoryChart::pointOfItem(QPoint item) const
{
    const QCPRange range = plot().xAxis->range();
    const double x = range.lower + range.size() * item.x() / (itemGrid().width() - 1);
    return {x, double(m_pool->allocatedAt(recordedTimeAt({x, 0})))};
}

QString MemoryChart::describeAt(QPointF point) const
{
    if (!m_pool)
        return {};
    const Time time = recordedTimeAt(point);
    QStringList lines{formatTime(axisTime(time), std::llround(plot().xAxis->range().size() / 1000)),
                      fill(tr("Allocated: %1"), formatBytes(m_pool->allocatedAt(time)))};
    if (const auto level = m_pool->levelAt(time); level && m_pool->levels[*level].reserved >= 0)
        lines << fill(tr("Reserved: %1"), formatBytes(m_pool->levels[*level].reserved));
    return lines.join(u'\n');
}

void MemoryChart::activateAt(QPointF point)
{
    if (m_pool)
        emit momentChosen(recordedTimeAt(point));
}

} // namespace rankline
