#include "app/dialogs/keyboard_focus.h"

#include "views/widgets/theme.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QKeyEvent>
#include <QLayout>
#include <QLineEdit>
#include <QMenuBar>
#include <QPainter>
#include <QPointer>
#include <QTabBar>

namespace rankline {
namespace {

/// Lies along the inner edge of its parent. Its mask keeps it out of the parent's repaints.
class FocusRing : public QWidget {
public:
    explicit FocusRing(QWidget* focused) : QWidget(focused)
    {
        setObjectName("focusRing");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        focused->installEventFilter(this);
        fit();
        show();
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::Resize)
            fit();
        return false;
    }
    void paintEvent(QPaintEvent*) override { QPainter(this).fillRect(rect(), Theme::of(palette()).accent); }

private:
    void fit()
    {
        constexpr int thickness = 2;
        setGeometry(parentWidget()->rect());
        setMask(QRegion(rect()) - rect().adjusted(thickness, thickness, -thickness, -thickness));
    }
};

template <class... Kinds>
bool isWidgetOfKind(const QWidget* widget)
{
    return (qobject_cast<const Kinds*>(widget) || ...);
}

bool needsFocusRing(const QWidget* widget)
{
    return widget && widget->focusPolicy() & Qt::TabFocus && widget->window()->windowType() != Qt::Popup &&
           widget->window()->testAttribute(Qt::WA_KeyboardFocusChange) && !QGuiApplication::mouseButtons() &&
           !isWidgetOfKind<QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QMenuBar, QTabBar>(widget);
}

bool isTabStop(const QWidget* widget)
{
    return widget->isVisible() && widget->isEnabled() && widget->focusPolicy() & Qt::TabFocus && !widget->focusProxy();
}

void addWidgetsOfLayout(const QLayout& layout, QWidgetList& widgets)
{
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem* item = layout.itemAt(index);
        if (item->widget())
            widgets << item->widget();
        else if (item->layout())
            addWidgetsOfLayout(*item->layout(), widgets);
    }
}

/// Children come in the order of their layout, and without one from the top left.
void addInReadingOrder(QWidget& widget, QWidgetList& ordered)
{
    ordered << &widget;
    QWidgetList children;
    if (widget.layout())
        addWidgetsOfLayout(*widget.layout(), children);
    QWidgetList placedByHand = widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    placedByHand.removeIf([&](QWidget* child) { return children.contains(child); });
    std::ranges::sort(placedByHand, {}, [](const QWidget* child) { return std::pair(child->y(), child->x()); });
    for (QWidget* child : children + placedByHand) {
        if (child->isVisible() && !child->isWindow())
            addInReadingOrder(*child, ordered);
    }
}

class DialogTabbing : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() != QEvent::KeyPress || watched != QApplication::focusWidget())
            return false;
        const int key = static_cast<QKeyEvent*>(event)->key();
        QWidget* window = QApplication::focusWidget()->window();
        // A cell's editor lies in the viewport of its table, and has its own use for the key.
        const bool editsCell =
            qobject_cast<QAbstractItemView*>(watched->parent() ? watched->parent()->parent() : nullptr);
        return (key == Qt::Key_Tab || key == Qt::Key_Backtab) && qobject_cast<QDialog*>(window) &&
               window->windowType() != Qt::Popup && !editsCell && focusNextInLayout(*window, key == Qt::Key_Tab);
    }
};

} // namespace

void orderDialogsByLayout()
{
    qApp->installEventFilter(new DialogTabbing(qApp));
}

bool focusNextInLayout(QWidget& window, bool isForward)
{
    QWidgetList ordered;
    addInReadingOrder(window, ordered);
    if (!isForward)
        std::reverse(ordered.begin(), ordered.end());
    std::rotate(ordered.begin(), ordered.begin() + ordered.indexOf(window.focusWidget()) + 1, ordered.end());
    const auto next = std::ranges::find_if(ordered, isTabStop);
    if (next == ordered.end())
        return false;
    window.setAttribute(Qt::WA_KeyboardFocusChange);
    (*next)->setFocus(isForward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return true;
}

void showFocusRings()
{
    QObject::connect(qApp, &QApplication::focusChanged, qApp,
                     [ring = QPointer<QWidget>()](const QWidget*, QWidget* focused) mutable {
                         if (ring) {
                             ring->hide();
                             ring->deleteLater();
                         }
                         ring = needsFocusRing(focused) ? new FocusRing(focused) : nullptr;
                     });
}

bool focusByKeyboard(QWidget& part)
{
    QWidget* largest = nullptr;
    const auto area = [](const QWidget* widget) { return widget ? widget->width() * widget->height() : 0; };
    for (QWidget* widget : part.findChildren<QWidget*>()) {
        if (isTabStop(widget) && area(widget) > area(largest))
            largest = widget;
    }
    if (!largest)
        return false;
    largest->setFocus(Qt::ShortcutFocusReason); // for which Qt marks the window as driven by the keyboard
    return true;
}

} // namespace rankline
