#include "views/timeline/paint/arrow_painter.h"

#include <QPainter>
#include <QPainterPath>

namespace rankline {

ArrowPainter::ArrowPainter(QPainter& painter, std::span<const Pane> panes, const TimeScale& scale,
                           const Alignment& alignment, const Theme& theme, Bounds bounds)
    : m_painter(painter), m_panes(panes), m_scale(scale), m_alignment(alignment), m_theme(theme), m_bounds(bounds)
{
}

void ArrowPainter::paintFaint(std::span<const Arrow> arrows)
{
    QColor faint = m_theme.text;
    faint.setAlpha(120);
    paint(arrows, faint, 0);
}

void ArrowPainter::paintBold(std::span<const Arrow> arrows)
{
    paint(arrows, m_theme.text, 1.4);
}

std::optional<QPointF> ArrowPainter::pointOf(const ArrowEnd& end) const
{
    constexpr double farOutside = 20'000;
    const TimeRange slice = end.placed.slice.range();
    const double x =
        m_scale.clampedX(m_alignment.clock(end.rank).toAligned(end.isAtEnd ? slice.end : slice.start), farOutside);
    std::optional<QPointF> point;
    for (const Pane& pane : m_panes) {
        const Place place = pane.layout->place(end.rank, {end.placed.lane, end.placed.depth}, end.role);
        if (!place.track)
            continue;
        // What is folded away lies below the last row that is shown.
        const int y = place.track->stripTop(place.strip.value_or(place.track->stripCount() - 1));
        // A pinned copy takes the arrow only when the lane itself is out of sight.
        if (!point || pane.contains(pane.toScreen(y)))
            point = {x, std::clamp(pane.toScreen(y) + place.track->rowHeight / 2.0, -farOutside, farOutside)};
    }
    return point;
}

void ArrowPainter::paint(std::span<const Arrow> arrows, const QColor& color, double width)
{
    constexpr double head = 6;
    const QRectF area(QPointF(m_scale.left, m_panes.front().top), QPointF(m_scale.right(), m_panes.back().bottom()));
    m_painter.setRenderHint(QPainter::Antialiasing, true);
    for (const Arrow& arrow : arrows) {
        const auto from = pointOf(arrow.source);
        const auto to = pointOf(arrow.target);
        if (!from || !to || !QRectF(*from, *to).normalized().adjusted(-9, -9, 9, 9).intersects(area) ||
            (m_bounds == Bounds::Whole && !(area.contains(*from) && area.contains(*to))))
            continue;
        const double bend = std::clamp(std::abs(to->x() - from->x()) / 2, 14.0, 120.0);
        const QPointF neck = *to - QPointF(head, 0);
        QPainterPath path(*from);
        path.cubicTo(*from + QPointF(bend, 0), neck - QPointF(bend, 0), neck);
        m_painter.strokePath(path, QPen(color, width, arrow.isInferred ? Qt::DashLine : Qt::SolidLine));
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(color);
        const std::array<QPointF, 3> tip{*to, neck + QPointF(0, 3), neck - QPointF(0, 3)};
        m_painter.drawConvexPolygon(tip.data(), int(tip.size()));
        if (width > 1)
            m_painter.drawEllipse(*from, 2.2, 2.2);
    }
    m_painter.setRenderHint(QPainter::Antialiasing, false);
}

} // namespace rankline
