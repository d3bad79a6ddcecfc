#include "views/timeline/paint/path_overlay.h"

#include <QPainter>

namespace rankline {
namespace {

constexpr double pathLineWidth = 3;
/// Closer crossings between two tracks would only fill the space between them.
constexpr double leastCrossingDistance = 3;
constexpr int pathVeilAlpha = 175;

bool isGapInPath(PathKind kind)
{
    return kind == PathKind::Launch || kind == PathKind::Idle || kind == PathKind::Unrecorded;
}

/// A folded device has one track for its collectives, with the latencies before them, and one for the rest.
bool isCollectiveInPath(const Layout& layout, const PathSegment& segment)
{
    if (!isGapInPath(segment.kind))
        return segment.kind == PathKind::Communication || segment.kind == PathKind::AbsentRank;
    const Track* any = layout.firstTrackOf(segment.slice.rank);
    return any && any->file().collective(segment.slice.id);
}

double pathLineY(const Pane& pane, const Track& track)
{
    return pane.toScreen(track.bottom()) - pathLineWidth / 2;
}

void addPathStretch(std::vector<PathDrawing::Stretch>& stretches, double left, double right)
{
    if (!stretches.empty() && left < stretches.back().right + 1)
        stretches.back().right = std::max(stretches.back().right, right);
    else
        stretches.push_back({left, right});
}

class PathPainter {
public:
    PathPainter(QPainter& painter, const Pane& pane, const TimeScale& scale, const Theme& theme)
        : m_painter(painter), m_pane(pane), m_bounds(scale.left, pane.top, scale.width, pane.height),
          m_color(theme.blame), m_veil(theme.background)
    {
        m_veil.setAlpha(pathVeilAlpha);
    }

    void dim(const Track& track, std::span<const PathDrawing::Stretch> work)
    {
        const double top = m_pane.toScreen(track.top);
        double left = m_bounds.left();
        for (const PathDrawing::Stretch& stretch : work) {
            fillBetween(left, std::floor(stretch.left), top, track.height(), m_veil);
            left = std::ceil(stretch.right);
        }
        fillBetween(left, m_bounds.right(), top, track.height(), m_veil);
    }

    void underline(const Track& track, const PathDrawing::OnTrack& path)
    {
        const double y = pathLineY(m_pane, track);
        for (const PathDrawing::Stretch& gap : path.gaps)
            fillBetween(std::floor(gap.left), std::ceil(gap.right), y - 0.5, 1, m_color);
        for (const PathDrawing::Stretch& work : path.work)
            fillBetween(std::floor(work.left), std::ceil(work.right), y - pathLineWidth / 2, pathLineWidth, m_color);
    }

    void cross(const PathDrawing::Crossing& crossing)
    {
        const auto inside = [this](QPointF point) {
            return QPointF(point.x(), std::clamp(point.y(), m_bounds.top(), m_bounds.bottom()));
        };
        const QLineF line(inside(crossing.line.p1()), inside(crossing.line.p2()));
        if (line.dy() == 0)
            return;
        m_painter.setPen(QPen(m_color, crossing.changesRank ? 2 : 1, Qt::SolidLine, Qt::FlatCap));
        m_painter.drawLine(line);
        if (!crossing.changesRank || line.p2() != crossing.line.p2())
            return;
        constexpr double headLength = 9;
        const QPointF along = (line.p2() - line.p1()) * (headLength / line.length());
        const QPointF across(along.y() / 2, -along.x() / 2);
        const std::array head{line.p2(), line.p2() - along + across, line.p2() - along - across};
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(m_color);
        m_painter.drawPolygon(head.data(), int(head.size()));
    }

private:
    void fillBetween(double left, double right, double top, double height, const QColor& color)
    {
        if (right <= left)
            return;
        if (const QRectF rect = QRectF(left, top, right - left, height) & m_bounds; !rect.isEmpty())
            m_painter.fillRect(rect, color);
    }

    QPainter& m_painter;
    const Pane& m_pane;
    QRectF m_bounds;
    QColor m_color;
    QColor m_veil;
};

} // namespace

const Track* trackOfSegment(const Layout& layout, const PathSegment& segment)
{
    const Role role = isCollectiveInPath(layout, segment) ? Role::Collective : Role::Other;
    if (const Track* own = layout.trackOfLane(segment.slice.rank, segment.lane, role))
        return own;
    const Track* first = layout.firstTrackOf(segment.slice.rank);
    return first && first->heading == Track::Heading::Rank ? first : nullptr;
}

PathDrawing layOutPath(std::span<const PathSegment> segments, const Pane& pane, const TimeScale& scale,
                       const Alignment& alignment)
{
    PathDrawing drawing;
    std::map<std::tuple<int, int, bool>, const Track*> tracks;
    std::map<std::pair<const Track*, const Track*>, double> lastCrossings;
    int rank = -1;
    ClockMapping clock;
    const Track* previous = nullptr;
    Time previousEnd = 0;
    for (const PathSegment& segment : segments) {
        if (std::exchange(rank, segment.slice.rank) != segment.slice.rank)
            clock = alignment.clock(rank);
        const auto [known, isNew] = tracks.try_emplace({rank, segment.lane, isCollectiveInPath(*pane.layout, segment)});
        if (isNew)
            known->second = trackOfSegment(*pane.layout, segment);
        const Track* track = known->second;
        const TimeRange range = clock.toAligned(segment.recorded);
        if (track && range.touches(scale.range)) {
            PathDrawing::OnTrack& own = drawing.tracks[track];
            addPathStretch(isGapInPath(segment.kind) ? own.gaps : own.work, scale.clampedX(range.start),
                           scale.clampedX(range.end));
        }
        if (track && previous && track != previous &&
            (scale.range.contains(range.start) || scale.range.contains(previousEnd))) {
            const double x = scale.clampedX(range.start);
            const auto [last, isFirst] = lastCrossings.try_emplace({previous, track}, x);
            if (isFirst || x >= last->second + leastCrossingDistance) {
                last->second = x;
                drawing.crossings.push_back(
                    {{scale.clampedX(previousEnd), pathLineY(pane, *previous), x, pathLineY(pane, *track)},
                     previous->rank != track->rank});
            }
        }
        previous = track;
        previousEnd = range.end;
    }
    return drawing;
}

void paintPathVeil(QPainter& painter, const PathDrawing& drawing, const Pane& pane, const TimeScale& scale,
                   const Theme& theme)
{
    PathPainter path(painter, pane, scale, theme);
    for (const Track& track : pane.visibleTracks()) {
        const auto own = drawing.tracks.find(&track);
        if (track.content != Track::Content::Nothing)
            path.dim(track, own == drawing.tracks.end() ? std::span<const PathDrawing::Stretch>() : own->second.work);
    }
}

void paintPathLine(QPainter& painter, const PathDrawing& drawing, const Pane& pane, const TimeScale& scale,
                   const Theme& theme)
{
    PathPainter path(painter, pane, scale, theme);
    painter.save();
    for (const Track& track : pane.visibleTracks()) {
        if (const auto own = drawing.tracks.find(&track); own != drawing.tracks.end())
            path.underline(track, own->second);
    }
    painter.setRenderHint(QPainter::Antialiasing, true);
    for (const PathDrawing::Crossing& crossing : drawing.crossings)
        path.cross(crossing);
    painter.restore();
}

QRgb veiled(QRgb color, const Theme& theme)
{
    return blend(color, theme.background.rgb(), pathVeilAlpha / 255.0);
}

} // namespace rankline
