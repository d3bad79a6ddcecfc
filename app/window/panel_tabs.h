#pragma once

#include "views/session/document.h"

#include <QTabWidget>

namespace rankline {

class SearchPanel;

/// In the order of their tabs.
enum class Panel {
    Details,
    Statistics,
    Search,
    Events,
    Findings,
    Lateness,
    Collectives,
    Breakdown,
    Alignment,
    Path,
    WhatIf,
    Markers,
    Sql,
    Diagnostics
};

/// The panels below the timeline.
class PanelTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit PanelTabs(Document& document, QWidget* parent = nullptr);

    void showPanel(Panel panel);
    Panel currentPanel() const { return Panel(currentIndex()); }
    SearchPanel& search() const { return *m_search; }
    /// One for each panel, for a menu.
    QList<QAction*> panelActions() const { return m_actions; }

signals:
    void panelRequested();
    void anchorPickRequested();

private:
    void addPanel(QWidget* panel, const QString& title);
    void showBadge(int problems, int notes);

    SearchPanel* m_search;
    QList<QAction*> m_actions;
};

} // namespace rankline
