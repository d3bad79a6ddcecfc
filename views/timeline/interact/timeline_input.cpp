#include "views/timeline/interact/timeline_input.h"

#include "views/timeline/interact/timeline_tooltip.h"
#include "views/timeline/interact/track_edits.h"
#include "views/widgets/marker_dialog.h"

#include <QApplication>
#include <QToolTip>
#include <QWidget>

namespace rankline {

TimelineInput::TimelineInput(QWidget& viewport, TimelineView& view, TimelineCanvas& canvas, TimelineOverlay& overlay)
    : m_widget(viewport), m_view(view), m_canvas(canvas), m_overlay(overlay), m_profile(view.document().profile()),
      m_edits(view.document().edits()), m_viewport(view.document().viewport()), m_selection(view.document().selection())
{
    m_keyTimer.setInterval(15);
    m_keyTimer.setTimerType(Qt::PreciseTimer);
    connect(&m_keyTimer, &QTimer::timeout, this,
            [this] { moveByHeldKeys(double(std::min<qint64>(m_sinceKeyMove.restart(), 100)) / 1000); });
    connect(&m_profile, &OpenProfile::opened, this, [this] { m_drag = Drag::None; });
}

bool TimelineInput::handlePointer(QEvent& event)
{
    switch (event.type()) {
    case QEvent::MouseButtonPress:
        press(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseMove:
        move(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseButtonDblClick:
        doubleClick(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::Wheel:
        wheel(static_cast<QWheelEvent&>(event));
        return true;
    case QEvent::NativeGesture:
        if (const auto& pinch = static_cast<QNativeGestureEvent&>(event); pinch.gestureType() == Qt::ZoomNativeGesture)
            m_view.zoom(std::exp(-pinch.value()), pinch.position().x());
        return true;
    case QEvent::ToolTip: {
        const auto& help = static_cast<QHelpEvent&>(event);
        QToolTip::showText(help.globalPos(), timelineTooltip(m_view, m_canvas, help.pos()), &m_widget);
        return true;
    }
    case QEvent::Leave:
        m_overlay.setPointer({});
        return false;
    default:
        return false;
    }
}

TimelineInput::Drag TimelineInput::dragFor(const QMouseEvent& event) const
{
    using Zone = Hit::Zone;
    const Zone zone = m_pressHit.zone;
    if (zone == Zone::Nothing || (event.button() != Qt::LeftButton && event.button() != Qt::MiddleButton))
        return Drag::None;
    if (zone == Zone::Overview) {
        const TimeScale whole = m_view.overviewScale();
        const TimeRange window = m_pressScale.range.widened(Time(4 * whole.timePerPixel()));
        const bool isOnWindow = m_pressScale.range != whole.range && window.contains(whole.time(m_pressPoint.x()));
        return isOnWindow ? Drag::MoveWindow : Drag::ChooseWindow;
    }
    if (event.button() == Qt::MiddleButton || event.modifiers() & (Qt::ControlModifier | Qt::ShiftModifier))
        return Drag::Pan;
    if (m_pressHit.isInGutter() || zone == Zone::Status)
        return m_pressHit.isOnLowerEdge ? Drag::Resize : Drag::Reorder;
    return event.modifiers() & Qt::AltModifier ? Drag::ZoomInto : Drag::Select;
}

void TimelineInput::press(const QMouseEvent& event)
{
    if (m_drag != Drag::None && event.buttons() != event.button())
        return;
    QToolTip::hideText();
    m_pressPoint = event.pos();
    m_pressHit = m_view.hitAt(m_pressPoint);
    m_pressScale = m_view.scale();
    m_pressTime = m_canvas.snappedTime(m_pressHit, m_pressPoint.x());
    m_hasMoved = false;
    m_drag = dragFor(event);
}

TimelineOverlay::Draft TimelineInput::draftTo(QPoint point)
{
    const Time time = m_canvas.snappedTime(m_view.hitAt(point), point.x());
    TimelineOverlay::Draft draft{
        {std::min(time, m_pressTime), std::max(time, m_pressTime)}, m_view.pinned().top, m_view.size().height()};
    if (m_pressHit.zone != Hit::Zone::Lanes || m_drag == Drag::ZoomInto)
        return draft;
    for (const Pane& pane : {m_view.pinned(), m_view.lanes()}) {
        const auto [upper, lower] = std::minmax({point.y(), m_pressPoint.y()});
        for (const Track& track : pane.visibleTracks()) {
            const int top = std::max(pane.toScreen(track.top), pane.top);
            const int bottom = std::min(pane.toScreen(track.bottom()), pane.bottom());
            if (top <= upper && upper < bottom)
                draft.top = top;
            if (top <= lower && lower < bottom)
                draft.bottom = bottom;
        }
    }
    return draft;
}

int TimelineInput::rowHeightAt(QPoint point) const
{
    const Track& track = *m_pressHit.track;
    return std::clamp(track.rowHeight + (point.y() - m_pressPoint.y()) / track.stripCount(), Track::leastRowHeight,
                      Track::mostRowHeight);
}

void TimelineInput::hover(const QMouseEvent& event)
{
    const Hit hit = m_view.hitAt(event.pos());
    const bool isLink = hit.zone == Hit::Zone::Flag || foldKeyAt(hit).has_value() ||
                        (hit.zone == Hit::Zone::Status && !m_overlay.statusLink().isEmpty());
    m_widget.setCursor(hit.isOnLowerEdge ? Qt::SizeVerCursor : isLink ? Qt::PointingHandCursor : Qt::ArrowCursor);
    // Over the lanes the tooltip follows at once, since that is how thin slices are read.
    if (hit.zone == Hit::Zone::Lanes || QToolTip::isVisible())
        QToolTip::showText(event.globalPosition().toPoint(), timelineTooltip(m_view, m_canvas, event.pos()), &m_widget);
}

void TimelineInput::move(const QMouseEvent& event)
{
    const QPoint point = event.pos();
    const QPoint distance = point - m_pressPoint;
    m_overlay.setPointer(point);
    m_hasMoved |= m_drag != Drag::None && distance.manhattanLength() > 4;
    const auto shiftBy = [&](double time) {
        const Time shift = std::llround(time);
        m_view.setRange({m_pressScale.range.start + shift, m_pressScale.range.end + shift},
                        TimelineView::Move::Gesture);
    };
    const TimeScale whole = m_view.overviewScale();
    switch (m_hasMoved ? m_drag : Drag::None) {
    case Drag::None:
        hover(event);
        break;
    case Drag::Select:
    case Drag::ZoomInto:
        m_overlay.setDraft(draftTo(point));
        break;
    case Drag::Pan:
        m_widget.setCursor(Qt::ClosedHandCursor);
        shiftBy(-distance.x() * m_pressScale.timePerPixel());
        if (m_pressHit.pane.layout == m_view.lanes().layout)
            m_view.scrollTo(m_pressHit.pane.scroll - distance.y());
        break;
    case Drag::MoveWindow:
        shiftBy(distance.x() * whole.timePerPixel());
        break;
    case Drag::ChooseWindow: {
        const auto [left, right] = std::minmax({std::clamp(point.x(), whole.left, whole.right()), m_pressPoint.x()});
        m_view.setRange({whole.time(left), whole.time(right)}, TimelineView::Move::Gesture);
        break;
    }
    case Drag::Resize:
        m_view.previewRowHeight(m_pressHit.track->key, rowHeightAt(point));
        break;
    case Drag::Reorder:
        m_widget.setCursor(Qt::DragMoveCursor);
        break;
    }
}

void TimelineInput::release(const QMouseEvent& event)
{
    if (event.buttons() & (Qt::LeftButton | Qt::MiddleButton))
        return;
    const QPoint point = event.pos();
    const TimelineOverlay::Draft draft = draftTo(point);
    const Drag drag = std::exchange(m_drag, Drag::None);
    m_overlay.setDraft({});
    m_widget.unsetCursor();
    if (drag != Drag::None && !m_hasMoved) {
        if (event.button() == Qt::LeftButton)
            click(point);
    } else if (drag == Drag::ZoomInto) {
        m_view.setRange(draft.range);
    } else if (drag == Drag::Select && m_pressHit.zone != Hit::Zone::Lanes) {
        m_selection.selectArea({draft.range, everyLane(m_view)});
    } else if (drag == Drag::Select) {
        std::vector<Track> tracks;
        for (const Pane& pane : {m_view.pinned(), m_view.lanes()}) {
            const int top = std::max(draft.top, pane.top);
            if (const int bottom = std::min(draft.bottom, pane.bottom()); top < bottom)
                std::ranges::copy(pane.layout->tracksBetween(pane.toLayout(top), pane.toLayout(bottom)),
                                  std::back_inserter(tracks));
        }
        m_selection.selectArea(areaOf(*m_profile.run(), tracks, draft.range));
    } else if (drag == Drag::Resize) {
        setRowHeight(m_edits, m_pressHit.track->key, rowHeightAt(point));
        m_view.previewRowHeight({}, 0);
    } else if (const Hit target = m_view.hitAt(point); drag == Drag::Reorder && m_pressHit.track && target.track) {
        moveTrack(m_edits, *m_view.lanes().layout, *m_pressHit.track, *target.track);
    }
    m_pressHit = {};
}

void TimelineInput::click(QPoint point)
{
    const Hit hit = m_view.hitAt(point);
    if (const auto key = foldKeyAt(hit)) {
        toggleFold(m_view, hit, *key);
    } else if (hit.zone == Hit::Zone::Status) {
        if (!m_view.comparedRanks().isEmpty())
            m_view.endComparison();
        else if (m_view.document().pathTracer().isActive())
            m_view.document().pathTracer().clear();
        else if (hidesLanes(m_edits.state()))
            showAllLanes(m_edits);
        else if (!m_overlay.statusLink().isEmpty())
            m_view.setThinRanks(!m_view.hasThinRanks());
    } else if (hit.zone == Hit::Zone::Overview) {
        const Time length = m_viewport.viewRange().length();
        const Time start = m_view.overviewScale().time(point.x()) - length / 2;
        m_view.setRange({start, start + length});
    } else if (const Marker marker = m_edits.state().markers.value(hit.markerId); marker.range.length() > 0) {
        m_selection.selectArea({marker.range, everyLane(m_view)});
    } else if (const auto slice = m_canvas.sliceAt(hit, point.x())) {
        m_selection.select(*slice);
    } else if (hit.zone == Hit::Zone::Lanes || hit.zone == Hit::Zone::Ruler) {
        m_selection.clear();
    }
}

void TimelineInput::doubleClick(const QMouseEvent& event)
{
    const Hit hit = m_view.hitAt(event.pos());
    if (!hit.markerId.isEmpty()) {
        editMarker(m_edits, hit.markerId, &m_widget);
    } else if (hit.zone == Hit::Zone::Overview) {
        m_view.setRange({});
    } else if (const auto slice = m_canvas.sliceAt(hit, event.pos().x()); slice && event.button() == Qt::LeftButton) {
        m_selection.select(*slice);
        m_view.zoomTo(m_selection.range());
    } else {
        press(event);
    }
}

void TimelineInput::wheel(const QWheelEvent& event)
{
    // A notch of the wheel is 120 eighths of a degree. A trackpad gives pixels.
    const QPointF pixels =
        event.pixelDelta().isNull() ? QPointF(event.angleDelta()) * 0.6 : QPointF(event.pixelDelta());
    const Hit hit = m_view.hitAt(event.position().toPoint());
    const bool isSideways = std::abs(pixels.x()) > std::abs(pixels.y());
    QToolTip::hideText();
    if (isSideways || event.modifiers() & Qt::ShiftModifier)
        m_view.pan(-(isSideways ? pixels.x() : pixels.y()));
    else if (event.modifiers() & Qt::ControlModifier || !hit.pane.layout)
        m_view.zoom(std::exp(-pixels.y() / 200),
                    hit.zone == Hit::Zone::Overview ? m_overlay.focusX(false) : event.position().x());
    else if (hit.pane == m_view.pinned() && hit.pane.height < hit.pane.layout->height())
        m_view.scrollPinnedBy(-qRound(pixels.y()));
    else
        m_view.scrollTo(m_view.lanes().scroll - qRound(pixels.y()));
}

bool TimelineInput::handleKey(QEvent& event)
{
    if (event.type() == QEvent::FocusOut) {
        m_heldKeys.clear();
        return false;
    }
    if (event.type() != QEvent::ShortcutOverride && event.type() != QEvent::KeyPress &&
        event.type() != QEvent::KeyRelease)
        return false;
    // These keys are taken from their shortcuts, so that they move smoothly while held and not by auto-repeat.
    static const QHash<int, int> movingKeys{{Qt::Key_W, Qt::Key_W},    {Qt::Key_S, Qt::Key_S},
                                            {Qt::Key_A, Qt::Key_A},    {Qt::Key_D, Qt::Key_D},
                                            {Qt::Key_Left, Qt::Key_A}, {Qt::Key_Right, Qt::Key_D}};
    const auto& press = static_cast<QKeyEvent&>(event);
    const int key = movingKeys.value(press.key());
    if (key == 0 || (event.type() != QEvent::KeyRelease && press.modifiers() & ~Qt::KeypadModifier))
        return false;
    event.accept();
    if (event.type() == QEvent::KeyRelease && !press.isAutoRepeat()) {
        m_heldKeys.remove(key);
    } else if (event.type() == QEvent::KeyPress && !press.isAutoRepeat()) {
        constexpr double shortestPress = 0.06;
        QToolTip::hideText();
        m_heldKeys.insert(key);
        moveByHeldKeys(shortestPress);
        m_sinceKeyMove.start();
        m_keyTimer.start();
    }
    return true;
}

void TimelineInput::moveByHeldKeys(double seconds)
{
    constexpr double zoomsPerSecond = 3;
    constexpr double widthsPerSecond = 1.1;
    const auto direction = [this](int less, int more) {
        return int(m_heldKeys.contains(more)) - int(m_heldKeys.contains(less));
    };
    if (m_heldKeys.isEmpty())
        m_keyTimer.stop();
    if (const int out = direction(Qt::Key_W, Qt::Key_S))
        m_view.zoom(std::exp(out * zoomsPerSecond * seconds), m_overlay.focusX());
    if (const int right = direction(Qt::Key_A, Qt::Key_D))
        m_view.pan(right * widthsPerSecond * seconds * m_view.scale().width);
}

} // namespace rankline
