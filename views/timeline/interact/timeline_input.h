#pragma once

#include "views/session/document.h"
#include "views/timeline/interact/timeline_overlay.h"

#include <QMouseEvent>

namespace rankline {

/// Turns the mouse, the wheel, the trackpad and held keys into moves of the view and into selections.
class TimelineInput : public QObject {
    Q_OBJECT

public:
    TimelineInput(QWidget& viewport, TimelineView& view, TimelineCanvas& canvas, TimelineOverlay& overlay);

    /// Both return whether they used the event.
    bool handlePointer(QEvent& event);
    bool handleKey(QEvent& event);

private:
    enum class Drag { None, Select, ZoomInto, Pan, MoveWindow, ChooseWindow, Resize, Reorder };

    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void hover(const QMouseEvent& event);
    void click(QPoint point);
    void doubleClick(const QMouseEvent& event);
    void wheel(const QWheelEvent& event);
    Drag dragFor(const QMouseEvent& event) const;
    TimelineOverlay::Draft draftTo(QPoint point);
    int rowHeightAt(QPoint point) const;
    void moveByHeldKeys(double seconds);

    QWidget& m_widget;
    TimelineView& m_view;
    TimelineCanvas& m_canvas;
    TimelineOverlay& m_overlay;
    const OpenProfile& m_profile;
    Edits& m_edits;
    Viewport& m_viewport;
    Selection& m_selection;

    Drag m_drag = Drag::None;
    bool m_hasMoved = false;
    QPoint m_pressPoint;
    Hit m_pressHit;
    TimeScale m_pressScale;
    Time m_pressTime = 0;

    QSet<int> m_heldKeys;
    QTimer m_keyTimer;
    QElapsedTimer m_sinceKeyMove;
};

} // namespace rankline
