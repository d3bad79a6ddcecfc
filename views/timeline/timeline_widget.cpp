#include "views/timeline/timeline_widget.h"

#include "views/timeline/interact/timeline_input.h"
#include "views/timeline/interact/timeline_menu.h"
#include "views/timeline/interact/timeline_revealer.h"
#include "views/timeline/legend_strip.h"

#include <QScrollBar>

namespace rankline {

TimelineWidget::TimelineWidget(Document& document, QWidget* parent)
    : QAbstractScrollArea(parent), m_view(std::make_unique<TimelineView>(document)),
      m_revealer(std::make_unique<TimelineRevealer>(*m_view)), m_canvas(std::make_unique<TimelineCanvas>(*m_view)),
      m_overlay(std::make_unique<TimelineOverlay>(*m_view, *m_canvas))
{
    // Children that come and go send this widget events, and event() reads m_input. So no initialiser makes any.
    m_actions = std::make_unique<TimelineActions>(*this, *m_view, *m_overlay);
    m_legend = std::make_unique<LegendStrip>(*m_view, this);
    m_input = std::make_unique<TimelineInput>(*viewport(), *m_view, *m_canvas, *m_overlay);
    setAccessibleName(tr("Timeline"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // A bar that came and went would change the time scale whenever something is folded.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setMinimumSize(420, 140);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    verticalScrollBar()->setSingleStep(36);
    m_view->setTheme(Theme::of(palette()));

    const auto repaint = [this] { viewport()->update(); };
    connect(m_canvas.get(), &TimelineCanvas::changed, this, repaint);
    connect(m_overlay.get(), &TimelineOverlay::changed, this, repaint);
    connect(m_view.get(), &TimelineView::changed, this, &TimelineWidget::updateScrollBar);
    // Queued, since it resizes the view whose change it answers.
    connect(m_legend.get(), &LegendStrip::entriesChanged, this, &TimelineWidget::placeLegend, Qt::QueuedConnection);
    placeLegend();
    connect(&document.selection(), &Selection::selectionChanged, this, [this, &selection = document.selection()] {
        setAccessibleDescription(selection.slice() ? selection.slice()->label.name : QString());
    });
}

TimelineWidget::~TimelineWidget()
{
    m_input.reset();
    m_actions.reset();
    m_legend.reset();
}

QAction* TimelineWidget::action(TimelineAction which) const
{
    return m_actions->action(which);
}

QMenu* TimelineWidget::flowMenu() const
{
    return m_actions->flowMenu();
}

QMenu* TimelineWidget::stepMenu() const
{
    return m_actions->stepMenu();
}

QMenu* TimelineWidget::markerMenu() const
{
    return m_actions->markerMenu();
}

QList<std::pair<QString, QString>> TimelineWidget::gestures()
{
    return {{tr("Ctrl+wheel, pinch"), tr("Zoom at the pointer")},
            {tr("Wheel, Up, Down"), tr("Scroll the lanes")},
            {tr("Shift+wheel, Left, Right"), tr("Pan")},
            {tr("Ctrl+drag, Shift+drag, middle button"), tr("Pan and scroll")},
            {tr("Drag"), tr("Select and measure; snaps to slices")},
            {tr("Drag on the ruler"), tr("Select that time in all lanes")},
            {tr("Alt+drag"), tr("Zoom into a range")},
            {tr("Double-click"), tr("Zoom to a slice, or edit a marker")},
            {tr("Click a label"), tr("Fold or unfold")},
            {tr("Drag a label or its lower edge"), tr("Move or resize the lane")}};
}

void TimelineWidget::revealLane(int rank, int lane)
{
    m_revealer->revealLane(rank, lane);
}

QRect TimelineWidget::sliceRect(SliceRef slice) const
{
    const Rank* rank = m_view->document().profile().capture()->find(slice.rank);
    if (!rank)
        return {};
    std::optional<PlacedSlice> placed;
    Role role = Role::Other;
    try {
        placed = rank->file->slice(slice.id);
        if (!placed)
            return {};
        role = rank->file->labels()->at(placed->slice.label).role;
    } catch (const Error& error) {
        m_view->document().messages().warn(error.message());
        return {};
    }
    const TimeScale scale = m_view->scale();
    for (const Pane& pane : {m_view->pinned(), m_view->lanes()}) {
        const QRect rect = m_view->sliceRect(pane, slice.rank, *placed, role).toAlignedRect() &
                           QRect(scale.left, pane.top, scale.width, pane.height);
        if (!rect.isEmpty())
            return rect;
    }
    return {};
}

bool TimelineWidget::isLoading() const
{
    return m_canvas->isLoading() || m_view->isLoadingStory() || m_overlay->arrows().isLoading();
}

bool TimelineWidget::viewportEvent(QEvent* event)
{
    if (!m_input)
        return QAbstractScrollArea::viewportEvent(event);
    if (event->type() == QEvent::Resize) {
        m_view->resize(viewport()->size());
        m_legend->setGeometry(0, viewport()->geometry().bottom() + 1, viewport()->width(), viewportMargins().bottom());
    }
    return m_input->handlePointer(*event) || QAbstractScrollArea::viewportEvent(event);
}

bool TimelineWidget::event(QEvent* event)
{
    if (!m_input)
        return QAbstractScrollArea::event(event);
    if (event->type() == QEvent::PaletteChange)
        m_view->setTheme(Theme::of(palette()));
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
        m_actions->update();
    return m_input->handleKey(*event) || QAbstractScrollArea::event(event);
}

void TimelineWidget::contextMenuEvent(QContextMenuEvent* event)
{
    if (m_view->document().profile().capture()->ranks.empty())
        return;
    QPoint point = viewport()->mapFromGlobal(event->globalPos());
    const std::optional<SelectedSlice>& selected = m_view->document().selection().slice();
    if (event->reason() == QContextMenuEvent::Keyboard && selected && !sliceRect(selected->ref.inRun()).isEmpty())
        point = sliceRect(selected->ref.inRun()).center();
    auto* menu = new TimelineMenu(*this, *m_view, *m_canvas, *m_actions, point);
    if (selected && m_canvas->boxAt(m_view->hitAt(point), point.x()))
        menu->insertActions(menu->actions().value(0), m_sliceActions);
    menu->popup(viewport()->mapToGlobal(point));
}

void TimelineWidget::paintEvent(QPaintEvent*)
{
    m_canvas->setPixelRatio(devicePixelRatioF());
    QPainter painter(viewport());
    m_canvas->paint(painter);
    m_overlay->paint(painter);
}

void TimelineWidget::scrollContentsBy(int, int)
{
    m_view->scrollTo(verticalScrollBar()->value());
}

void TimelineWidget::placeLegend()
{
    m_legend->setVisible(!m_legend->entries().isEmpty());
    setViewportMargins(0, 0, 0, m_legend->entries().isEmpty() ? 0 : legendLineHeight + 2);
}

void TimelineWidget::updateScrollBar()
{
    const Pane pane = m_view->lanes();
    QScrollBar& bar = *verticalScrollBar();
    const QSignalBlocker blocker(bar);
    bar.setRange(0, std::max(0, pane.layout->height() - pane.height));
    bar.setPageStep(pane.height);
    bar.setValue(pane.scroll);
}

} // namespace rankline
