#pragma once

#include "views/session/document.h"
#include "views/timeline/interact/timeline_action.h"

#include <QAbstractScrollArea>

class QAction;
class QMenu;

namespace rankline {

class LegendStrip;
class TimelineActions;
class TimelineInput;
class TimelineRevealer;
class TimelineView;
class TimelineCanvas;
class TimelineOverlay;

/// The lanes of all ranks under the overview strip and the ruler.
class TimelineWidget : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit TimelineWidget(Document& document, QWidget* parent = nullptr);
    ~TimelineWidget() override;

    QAction* action(TimelineAction which) const;
    /// Submenus that fill themselves: the kinds of flow to draw, the steps to go to, and the markers to go to.
    QMenu* flowMenu() const;
    QMenu* stepMenu() const;
    QMenu* markerMenu() const;
    /// They head the context menu while a slice is selected.
    void setSliceActions(const QList<QAction*>& actions) { m_sliceActions = actions; }
    /// Gestures and keys that are no action, each with its effect, for the list of keys.
    static QList<std::pair<QString, QString>> gestures();

    /// Unhides, unfolds and scrolls to it.
    void revealLane(int rank, int lane);
    /// Where a slice is drawn in viewport(); empty if it is out of view or folded away, or, with a warning, unreadable.
    QRect sliceRect(SliceRef slice) const;
    /// Whether blocks are still loading for the picture on the screen.
    bool isLoading() const;
    TimelineView& view() const { return *m_view; }
    TimelineOverlay& overlay() const { return *m_overlay; }

protected:
    bool viewportEvent(QEvent* event) override;
    bool event(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void updateScrollBar();
    void placeLegend();

    std::unique_ptr<TimelineView> m_view;
    std::unique_ptr<TimelineRevealer> m_revealer;
    std::unique_ptr<TimelineCanvas> m_canvas;
    std::unique_ptr<TimelineOverlay> m_overlay;
    std::unique_ptr<TimelineActions> m_actions;
    std::unique_ptr<TimelineInput> m_input;
    std::unique_ptr<LegendStrip> m_legend;
    QList<QAction*> m_sliceActions;
};

} // namespace rankline
