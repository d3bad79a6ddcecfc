#include "views/timeline/predicted_timeline.h"

#include "views/timeline/interact/timeline_view.h"

#include <QHelpEvent>
#include <QScrollBar>
#include <QToolTip>

namespace rankline {
namespace {

constexpr int predictedHeadingHeight = 22;
constexpr int predictedRowHeight = 15;
constexpr int predictedRankGap = 4;

QString predictedPartText(PredictedStep::Part part)
{
    return part == PredictedStep::Part::MainThread ? Text::tr("Main thread")
           : part == PredictedStep::Part::Compute  ? Text::tr("Compute")
                                                   : Text::tr("Communication");
}

QColor predictedTint(const Theme& theme, double share)
{
    return blend(theme.background.rgb(), theme.anchor.rgb(), share);
}

} // namespace

PredictedTimeline::PredictedTimeline(TimelineView& view, QWidget* parent)
    : QAbstractScrollArea(parent), m_view(view), m_edits(view.document().edits()),
      m_forecast(view.document().forecast())
{
    setAccessibleName(tr("Predicted timeline"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // As in the timeline, so that both are equally wide.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(predictedRowHeight);
    setMinimumHeight(predictedHeadingHeight + 3 * predictedRowHeight);
    hide();
    connect(&m_forecast, &Forecast::forecastChanged, this, &PredictedTimeline::refresh);
    connect(&m_forecast, &Forecast::stepChanged, this, &PredictedTimeline::refresh);
    connect(&m_edits, &Edits::shownRanksChanged, this, &PredictedTimeline::refresh);
    connect(&view, &TimelineView::changed, viewport(), qOverload<>(&QWidget::update));
}

QSize PredictedTimeline::sizeHint() const
{
    return {400, predictedHeadingHeight + 12 * predictedRowHeight};
}

void PredictedTimeline::refresh()
{
    m_step = m_forecast.step();
    m_lines.clear();
    int top = 0;
    for (const PredictedStep::Strip& strip :
         m_step ? std::span(m_step->strips) : std::span<const PredictedStep::Strip>()) {
        if (!m_edits.state().showsRank(strip.rank))
            continue;
        const bool beginsRank = m_lines.empty() || m_lines.back().strip->rank != strip.rank;
        top += beginsRank ? predictedRankGap : 0;
        m_lines.push_back({&strip, top, beginsRank, beginsRank || m_lines.back().strip->part != strip.part});
        top += predictedRowHeight;
    }
    if (m_step) // the recorded timeline gets the room that is not needed here
        setMaximumHeight(std::max(minimumHeight(), predictedHeadingHeight + top + predictedRankGap));
    const int room = viewport()->height() - predictedHeadingHeight;
    verticalScrollBar()->setRange(0, std::max(0, top - room));
    verticalScrollBar()->setPageStep(room);
    setAccessibleDescription(caption());
    setVisible(m_forecast.showsTimeline() && !m_forecast.changes().isEmpty() && m_forecast.error().isEmpty());
    viewport()->update();
}

QString PredictedTimeline::caption() const
{
    if (!m_step)
        return tr("Predicting…");
    const std::optional<int> number = m_step->number;
    return number ? fill(tr("Predicted, not recorded: step %1"), *number) : tr("Predicted, not recorded");
}

std::optional<PredictedStep::End> PredictedTimeline::stepEnd() const
{
    if (!m_step)
        return std::nullopt;
    PredictedStep::End last{-timeLimit, -timeLimit};
    for (const auto& [rank, end] : m_step->ends) {
        if (!m_edits.state().showsRank(rank))
            continue;
        const ClockMapping clock = m_edits.clock(rank);
        last = {std::max(last.recorded, clock.toAligned(end.recorded)),
                std::max(last.predicted, clock.toAligned(end.predicted))};
    }
    return last.recorded == -timeLimit ? std::nullopt : std::optional(last);
}

bool PredictedTimeline::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Resize && isVisible())
        refresh();
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto& help = static_cast<QHelpEvent&>(*event);
    QToolTip::showText(help.globalPos(), toolTipAt(help.pos()), viewport());
    return true;
}

QString PredictedTimeline::toolTipAt(QPoint point) const
{
    const int y = point.y() - predictedHeadingHeight + verticalScrollBar()->value();
    const auto line =
        std::ranges::find_if(m_lines, [y](const Line& l) { return y >= l.top && y < l.top + predictedRowHeight; });
    if (line == m_lines.end() || point.y() < predictedHeadingHeight || point.x() < m_view.scale().left)
        return {};
    const Time time = m_edits.clock(line->strip->rank).toRecorded(m_view.scale().time(point.x()));
    for (const PredictedStep::Bar& bar : line->strip->bars) {
        if (bar.range.contains(time)) {
            return fill(u"<b>%1</b><br>%2"_s, htmlText(line->strip->labels->at(bar.label).name.left(200)),
                        fill(tr("Predicted: %1"), formatDuration(bar.range.length())));
        }
    }
    return {};
}

void PredictedTimeline::wheelEvent(QWheelEvent* event)
{
    const double notches = (event->angleDelta().x() + event->angleDelta().y()) / 120.0;
    if (event->modifiers() & Qt::ControlModifier)
        m_view.zoom(std::pow(1.25, -notches), event->position().x());
    else if (event->modifiers() & Qt::ShiftModifier)
        m_view.pan(-notches * m_view.scale().width / 10);
    else
        QAbstractScrollArea::wheelEvent(event);
}

void PredictedTimeline::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    const Theme& theme = m_view.style().theme;
    const QRect all = viewport()->rect();
    const int left = m_view.scale().left;
    painter.fillRect(all, predictedTint(theme, 0.04));
    painter.fillRect(all, QBrush(predictedTint(theme, 0.16), Qt::BDiagPattern));
    painter.fillRect(0, 0, left, all.height(), predictedTint(theme, 0.08));
    painter.fillRect(left - 1, 0, 1, all.height(), theme.border);
    for (const Line& line : m_lines) {
        const int top = predictedHeadingHeight + line.top - verticalScrollBar()->value();
        if (top + predictedRowHeight <= predictedHeadingHeight || top >= all.height())
            continue;
        paintLabels(painter, line, top);
        paintBars(painter, *line.strip, top);
    }
    paintHeading(painter);
}

void PredictedTimeline::paintLabels(QPainter& painter, const Line& line, int top)
{
    TimelineStyle& style = m_view.style();
    const int split = m_view.gutter().split;
    if (line.beginsRank) {
        painter.fillRect(0, top - predictedRankGap / 2 - 1, viewport()->width(), 1, predictedTint(style.theme, 0.25));
        style.boldText.draw(painter, QRectF(18, top, split - 20, predictedRowHeight), rankTitle(line.strip->rank),
                            style.theme.text);
    }
    if (line.beginsPart) {
        style.text.draw(painter, QRectF(split + 6, top, m_view.scale().left - split - 8, predictedRowHeight),
                        predictedPartText(line.strip->part), style.theme.mutedText);
    }
}

void PredictedTimeline::paintBars(QPainter& painter, const PredictedStep::Strip& strip, int top)
{
    constexpr int narrowestLabel = 24;
    TimelineStyle& style = m_view.style();
    const TimeScale scale = m_view.scale();
    const ClockMapping clock = m_edits.clock(strip.rank);
    int painted = scale.left; // each column is painted once, however many bars lie in it
    for (const PredictedStep::Bar& bar : strip.bars) {
        const TimeRange range = clock.toAligned(bar.range);
        if (!range.touches(scale.range))
            continue;
        const int right = int(std::ceil(scale.clampedX(range.end)));
        if (right <= painted)
            continue;
        const int left = std::max(std::exchange(painted, right), int(scale.clampedX(range.start)));
        const bool isWide = right - left >= narrowestLabel;
        const QRect rect(left, top, right - left - (isWide ? 1 : 0), predictedRowHeight - 1);
        const SliceColors::Style colors = style.colors.style(strip.labels, bar.label);
        painter.fillRect(rect, QColor(colors.fill));
        if (isWide)
            style.text.draw(painter, rect.adjusted(3, 0, -2, 0), style.caption(strip.labels->at(bar.label)).text,
                            labelColorOn(colors.fill));
    }
}

void PredictedTimeline::paintHeading(QPainter& painter)
{
    TimelineStyle& style = m_view.style();
    const int left = m_view.scale().left;
    painter.fillRect(0, 0, viewport()->width(), predictedHeadingHeight, predictedTint(style.theme, 0.16));
    painter.fillRect(0, 0, left, predictedHeadingHeight, style.theme.anchor);
    style.boldText.draw(painter, QRectF(8, 0, left - 10, predictedHeadingHeight), caption(),
                        labelColorOn(style.theme.anchor.rgb()));
    if (const auto end = stepEnd())
        paintEnds(painter, *end);
}

void PredictedTimeline::paintEnds(QPainter& painter, const PredictedStep::End& end)
{
    TimelineStyle& style = m_view.style();
    const TimeScale scale = m_view.scale();
    struct Mark {
        Time time = 0;
        QString text;
        QPen pen;
    };
    const bool isFaster = end.predicted <= end.recorded;
    std::vector<Mark> marks{{end.recorded, tr("Recorded end"), QPen(style.theme.text, 1, Qt::DashLine)},
                            {end.predicted,
                             fill(isFaster ? tr("Predicted end, %1 earlier") : tr("Predicted end, %1 later"),
                                  formatDuration(std::abs(end.predicted - end.recorded))),
                             QPen(style.theme.anchor, 2)}};
    if (!isFaster)
        std::swap(marks.front(), marks.back());
    std::erase_if(marks, [&scale](const Mark& mark) { return !scale.range.contains(mark.time); });
    // From right to left. The later label follows its line if there is room, and the other gives way to it.
    constexpr double margin = 5;
    double limit = scale.right();
    for (const Mark& mark : marks) {
        const double x = std::round(scale.x(mark.time));
        const double width = style.boldText.width(mark.text) + 2 * margin;
        const double left = &mark == marks.data() && x + width <= limit ? x : std::min(x, limit) - width;
        painter.setPen(mark.pen);
        painter.drawLine(QLineF(x, x > limit ? predictedHeadingHeight : 0, x, viewport()->height()));
        if (left >= scale.left)
            style.boldText.draw(painter, QRectF(left, 0, width, predictedHeadingHeight), mark.text, mark.pen.color(),
                                Qt::AlignHCenter);
        limit = left;
    }
}

} // namespace rankline
