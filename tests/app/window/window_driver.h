#pragma once

#include "app/window/main_window.h"
#include "app/window/panel_tabs.h"
#include "app/window/profile_page.h"
#include "tests/support/profiles.h"
#include "views/timeline/timeline_widget.h"

#include <QAbstractButton>
#include <QTableView>

namespace rankline::test {

/// Two GPU ranks and three steps, in which load_batch makes rank 1 late to a collective, at no cost to the step. Its
/// clock is `skew` ahead.
QString writeSmallJob(const QString& folder, Time skew = 0);

/// Whether a visible label in `window` holds the text.
bool says(const QWidget& window, const QString& text);

/// The real window at 1366 by 768, worked by mouse and keys. What cannot be found or never happens throws Error.
class WindowDriver {
public:
    WindowDriver();
    explicit WindowDriver(const QString& path);

    Document& document() { return window.document(); }
    TimelineWidget& timeline() const { return window.profilePage().timeline(); }
    PanelTabs& panels() const { return window.profilePage().panels(); }

    /// Until the import, the analysis and the picture are done.
    void waitUntilOpen();
    /// A visible widget by its accessible name.
    template <class Widget>
    Widget& find(const QString& name)
    {
        return static_cast<Widget&>(findWidget(Widget::staticMetaObject, name));
    }
    bool isShown(const QString& name) const;

    void clickButton(const QString& text);
    /// By the menu while the panels are closed.
    void clickTab(Panel panel);
    /// A tab such as "Timeline", which gives its first view, or a view of one such as "Idle".
    void clickPage(const QString& title);
    /// Such as {"File", "Close Profile"}.
    void chooseMenu(const QStringList& path);
    /// In the menu that is open, the items whose texts contain these.
    void chooseInPopup(const QStringList& path);
    void pressInTimeline(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void type(const QString& field, const QString& text);
    /// Types `text` and Enter into the next file dialog, and agrees to overwrite.
    void answerFileDialog(const QString& text);
    void clickRow(const QString& table, int row);
    QString cell(const QString& table, int row, int column);
    void clickLink(const QString& browser, const QString& text);

    SliceRef sliceNamed(const QString& name, int rank = 0, int occurrence = 0);
    /// Unfolds and scrolls until the slice is drawn, and leaves nothing selected.
    QRect bringIntoView(SliceRef slice);
    void clickSlice(SliceRef slice, Qt::MouseButton button = Qt::LeftButton);
    void dragInTimeline(QPoint from, QPoint to);
    QString selectedName();

    MainWindow window;

private:
    QWidget& findWidget(const QMetaObject& type, const QString& name);
};

} // namespace rankline::test
