#include "app/window/panel_tabs.h"

#include "views/panels/details_panel.h"
#include "views/panels/events_panel.h"
#include "views/panels/markers_panel.h"
#include "views/panels/path_panel.h"
#include "views/panels/search_panel.h"
#include "views/panels/statistics_panel.h"
#include "views/panels/what_if_panel.h"
#include "views/widgets/icons.h"

#include <QAction>
#include <QTabBar>
#include <QToolButton>

namespace rankline {

PanelTabs::PanelTabs(Document& document, QWidget* parent)
    : QTabWidget(parent), m_document(document), m_search(new SearchPanel(document))
{
    setDocumentMode(true);
    tabBar()->setAccessibleName(tr("Panels"));
    tabBar()->setExpanding(false);
    auto* events = new EventsPanel(document);
    addPanel(new DetailsPanel(document), tr("Details"));
    addPanel(new StatisticsPanel(document), tr("Statistics"));
    addPanel(m_search, tr("Search"));
    addPanel(events, tr("Events"));
    addPanel(new PathPanel(document), tr("Path"));
    addPanel(new WhatIfPanel(document), tr("What if"));
    addPanel(new MarkersPanel(document), tr("Markers"));
    auto* closer = new QToolButton;
    closer->setIcon(themedIcon(u"close"_s));
    closer->setText(tr("Close the Panel"));
    closer->setToolTip(tr("Close the panel until there is something new to show"));
    closer->setAutoRaise(true);
    setCornerWidget(closer);

    const auto closeForNow = [this] {
        m_wish = Wish::None;
        setOpen(false);
    };
    connect(closer, &QToolButton::clicked, this, closeForNow);
    connect(&document.profile(), &OpenProfile::opened, this, closeForNow);
    connect(&document.selection(), &Selection::selectionChanged, this, [this] {
        retire(Panel::Details);
        retire(Panel::Statistics);
    });
    connect(m_search, &SearchPanel::statusChanged, this, [this](const QString& status) {
        if (std::exchange(m_isSearching, !status.isEmpty()))
            retire(Panel::Search);
    });
    connect(&document.pathTracer(), &PathTracer::pathChanged, this,
            [this] { hasContent(Panel::Path) ? offerPanel(Panel::Path) : retire(Panel::Path); });
    connect(&document.forecast(), &Forecast::changeAdded, this, [this] { showPanel(Panel::WhatIf); });
    connect(&document.navigation(), &Navigation::eventListRequested, this, [this, events](RunLaneRef lane) {
        showPanel(Panel::Events);
        events->showLane(lane);
    });
}

void PanelTabs::addPanel(QWidget* panel, const QString& title)
{
    // A panel that wants much room must not decide how small the window can be.
    panel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    const int index = addTab(panel, title);
    auto* action = new QAction(title, this);
    action->setShortcut(Qt::ALT | Qt::Key(Qt::Key_1 + index));
    connect(action, &QAction::triggered, this, [this, index] {
        showPanel(Panel(index));
        currentWidget()->setFocus();
    });
    m_actions << action;
}

void PanelTabs::showPanel(Panel panel)
{
    if (m_wish == Wish::Away)
        m_wish = Wish::None;
    offerPanel(panel);
    emit panelRequested();
}

void PanelTabs::offerPanel(Panel panel)
{
    setCurrentIndex(int(panel));
    setOpen(m_wish != Wish::Away);
}

void PanelTabs::keepOpen(bool staysOpen)
{
    m_wish = staysOpen ? Wish::Open : Wish::Away;
    setOpen(staysOpen);
}

void PanelTabs::setOpen(bool opens)
{
    if (std::exchange(m_isOpen, opens) != opens)
        emit openChanged(opens);
}

bool PanelTabs::hasContent(Panel panel) const
{
    const Selection& selection = m_document.selection();
    switch (panel) {
    case Panel::Details:
    case Panel::Statistics: // a row of it selects a slice, and the table stays
        return selection.slice() || selection.area();
    case Panel::Search:
        return m_isSearching;
    case Panel::Path:
        return bool(m_document.pathTracer().traced());
    case Panel::WhatIf:
        return !m_document.forecast().changes().isEmpty();
    case Panel::Events:
    case Panel::Markers:
        break;
    }
    return true;
}

void PanelTabs::retire(Panel panel)
{
    if (currentPanel() != panel || hasContent(panel))
        return;
    const Panel ofSelection = m_document.selection().area() ? Panel::Statistics : Panel::Details;
    for (const Panel other : {ofSelection, Panel::Path, Panel::Search, Panel::WhatIf}) {
        if (hasContent(other))
            return setCurrentIndex(int(other));
    }
    setOpen(m_wish == Wish::Open);
}

} // namespace rankline
