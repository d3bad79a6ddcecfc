#pragma once

#include <QTimer>
#include <QToolBar>

class QComboBox;
class QLineEdit;
class QToolButton;

namespace rankline {

class MainWindow;
class SearchBox;

/// What the toolbar shares with the menus.
struct ToolBarActions {
    QAction* open = nullptr;
    QAction* exportFigure = nullptr;
    QAction* undo = nullptr;
    QAction* redo = nullptr;
    QAction* colours = nullptr;
    QMenu* alignMenu = nullptr;
};

/// The common actions, the choosers of capture and step, the lane filter and the search box.
class WindowToolBar : public QToolBar {
    Q_OBJECT

public:
    explicit WindowToolBar(MainWindow& window);

    void populate(const ToolBarActions& shared);
    SearchBox& searchBox() const { return *m_searchBox; }

private:
    /// With a `label`, the button shows it beside its icon.
    void addTool(QAction* action, const QString& icon = {}, const QString& label = {});
    void addMenuButton(QMenu* menu, const QString& icon, const QString& label);
    void listCaptures();
    void applyLaneFilter();

    MainWindow& m_window;
    QComboBox* m_captures;
    QAction* m_capturesSlot = nullptr;
    QLineEdit* m_laneFilter;
    SearchBox* m_searchBox;
    QTimer m_typingPause;
};

} // namespace rankline
