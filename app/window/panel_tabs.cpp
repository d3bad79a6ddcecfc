#include "app/window/panel_tabs.h"

#include "views/panels/alignment_panel.h"
#include "views/panels/breakdown_panel.h"
#include "views/panels/collectives_panel.h"
#include "views/panels/details_panel.h"
#include "views/panels/diagnostics_panel.h"
#include "views/panels/events_panel.h"
#include "views/panels/lateness_panel.h"
#include "views/panels/markers_panel.h"
#include "views/panels/path_panel.h"
#include "views/panels/search_panel.h"
#include "views/panels/sql_panel.h"
#include "views/panels/statistics_panel.h"
#include "views/panels/verdict_panel.h"
#include "views/panels/what_if_panel.h"

#include <QAction>
#include <QLabel>
#include <QTabBar>

namespace rankline {

PanelTabs::PanelTabs(Document& document, QWidget* parent) : QTabWidget(parent), m_search(new SearchPanel(document))
{
    setDocumentMode(true);
    tabBar()->setAccessibleName(tr("Panels"));
    tabBar()->setExpanding(false);
    auto* events = new EventsPanel(document);
    auto* alignment = new AlignmentPanel(document);
    auto* diagnostics = new DiagnosticsPanel(document);
    addPanel(new DetailsPanel(document), tr("Details"));
    addPanel(new StatisticsPanel(document), tr("Statistics"));
    addPanel(m_search, tr("Search"));
    addPanel(events, tr("Events"));
    addPanel(new VerdictPanel(document), tr("Findings"));
    addPanel(new LatenessPanel(document), tr("Lateness"));
    addPanel(new CollectivesPanel(document), tr("Collectives"));
    addPanel(new BreakdownPanel(document), tr("Breakdown"));
    addPanel(alignment, tr("Alignment"));
    addPanel(new PathPanel(document), tr("Path"));
    addPanel(new WhatIfPanel(document), tr("What if"));
    addPanel(new MarkersPanel(document), tr("Markers"));
    addPanel(new SqlPanel(document), tr("SQL"));
    addPanel(diagnostics, tr("Diagnostics"));

    connect(alignment, &AlignmentPanel::anchorPickRequested, this, &PanelTabs::anchorPickRequested);
    connect(diagnostics, &DiagnosticsPanel::countsChanged, this, &PanelTabs::showBadge);
    connect(&document.pathTracer(), &PathTracer::pathChanged, this, [this, &tracer = document.pathTracer()] {
        if (tracer.traced())
            setCurrentIndex(int(Panel::Path));
    });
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
    if (index < 9)
        action->setShortcut(Qt::ALT | Qt::Key(Qt::Key_1 + index));
    connect(action, &QAction::triggered, this, [this, index] {
        showPanel(Panel(index));
        currentWidget()->setFocus();
    });
    m_actions << action;
}

void PanelTabs::showPanel(Panel panel)
{
    setCurrentIndex(int(panel));
    emit panelRequested();
}

void PanelTabs::showBadge(int problems, int notes)
{
    constexpr int tab = int(Panel::Diagnostics);
    QLabel* badge = nullptr;
    if (problems + notes > 0) {
        badge = new QLabel(toText(problems > 0 ? problems : notes));
        badge->setAccessibleName(problems > 0 ? tr("Errors and warnings") : tr("Notes"));
        badge->setToolTip(badge->accessibleName());
        badge->setStyleSheet(fill(u"background: %1; color: white; border-radius: 7px; padding: 0 4px;"_s,
                                  problems > 0 ? "#c2410c" : "#6b7585"));
    }
    const std::unique_ptr<QWidget> earlier(tabBar()->tabButton(tab, QTabBar::RightSide));
    tabBar()->setTabButton(tab, QTabBar::RightSide, badge);
}

} // namespace rankline
