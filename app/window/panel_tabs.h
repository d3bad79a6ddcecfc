#pragma once

#include "views/session/document.h"

#include <QTabWidget>

namespace rankline {

class SearchPanel;

/// In the order of their tabs.
enum class Panel { Details, Statistics, Search, Events, Path, WhatIf, Markers };

/// The panels below the timeline. They are closed until one has something to show, and close when that is gone.
class PanelTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit PanelTabs(Document& document, QWidget* parent = nullptr);

    /// The user asked for it, so it opens in any case.
    void showPanel(Panel panel);
    /// It has something new. The panels open unless the user has put them away.
    void offerPanel(Panel panel);
    /// For the toggle: they stay open though empty, or away though there is something to show.
    void keepOpen(bool staysOpen);
    bool isOpen() const { return m_isOpen; }
    Panel currentPanel() const { return Panel(currentIndex()); }
    SearchPanel& search() const { return *m_search; }
    /// One for each panel, for a menu.
    QList<QAction*> panelActions() const { return m_actions; }

signals:
    void panelRequested();
    void openChanged(bool isOpen);

private:
    enum class Wish { None, Open, Away };

    void addPanel(QWidget* panel, const QString& title);
    void setOpen(bool opens);
    bool hasContent(Panel panel) const;
    /// If it is in front and has become empty, another takes its place or the panels close.
    void retire(Panel panel);

    Document& m_document;
    SearchPanel* m_search;
    QList<QAction*> m_actions;
    Wish m_wish = Wish::None;
    bool m_isOpen = false;
    bool m_isSearching = false;
};

} // namespace rankline
