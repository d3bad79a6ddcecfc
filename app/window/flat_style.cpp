#include "app/window/flat_style.h"

#include "model/base/text.h"
#include "views/widgets/theme.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QDialog>
#include <QPainter>
#include <QPlainTextEdit>
#include <QProxyStyle>
#include <QPushButton>
#include <QScreen>
#include <QStyleOption>

namespace rankline {
namespace {

/// Fusion without its gradients and bevels. A style sheet would keep widgets from following the palette.
class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle(u"Fusion"_s) {}

    using QProxyStyle::polish;
    /// Nothing keeps the Tab key for itself, and no dialog is larger than its screen.
    void polish(QWidget* widget) override
    {
        constexpr QSize roomForTitleBar(16, 48);
        QProxyStyle::polish(widget);
        if (auto* view = qobject_cast<QAbstractItemView*>(widget))
            view->setTabKeyNavigation(false);
        else if (auto* editor = qobject_cast<QPlainTextEdit*>(widget))
            editor->setTabChangesFocus(true);
        else if (qobject_cast<QDialog*>(widget) && widget->testAttribute(Qt::WA_Resized))
            widget->resize(widget->size().boundedTo(widget->screen()->availableSize() - roomForTitleBar));
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        switch (metric) {
        case PM_FocusFrameHMargin: // which is also the padding of a cell
            return qobject_cast<const QAbstractItemView*>(widget) ? cellPadding - 1 : 3;
        case PM_ScrollBarExtent:
            return 12;
        case PM_SplitterWidth:
            return 1; // QSplitter widens the area that can be grabbed
        case PM_TabBarTabHSpace:
            return 20;
        case PM_TabBarTabVSpace:
            return 13;
        case PM_ToolBarItemSpacing:
            return 2;
        case PM_ToolBarSeparatorExtent:
            return 11;
        default:
            return QProxyStyle::pixelMetric(metric, option, widget);
        }
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText || hint == SH_ComboBox_Popup)
            return 0;
        return QProxyStyle::styleHint(hint, option, widget, data);
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                           const QWidget* widget) const override
    {
        const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
        if (type == CT_HeaderSection)
            return size + QSize(6, 4);
        return type == CT_ToolButton && opensMenu(option) ? size + QSize(menuArrowWidth, 0) : size;
    }

    QRect subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                         const QWidget* widget) const override
    {
        const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
        if (control != CC_ScrollBar || !bar)
            return QProxyStyle::subControlRect(control, option, part, widget);
        // No arrow buttons: the groove is the whole bar.
        const bool isHorizontal = bar->orientation == Qt::Horizontal;
        const int room = isHorizontal ? bar->rect.width() : bar->rect.height();
        const qint64 whole = std::max<qint64>(1, qint64(bar->maximum) - bar->minimum + bar->pageStep);
        const int length = std::min(room, std::max(28, int(room * qint64(bar->pageStep) / whole)));
        const int start =
            sliderPositionFromValue(bar->minimum, bar->maximum, bar->sliderPosition, room - length, bar->upsideDown);
        const auto stretch = [&](int from, int to) {
            return isHorizontal ? QRect(from, 0, to - from, bar->rect.height())
                                : QRect(0, from, bar->rect.width(), to - from);
        };
        switch (part) {
        case SC_ScrollBarGroove:
            return stretch(0, room);
        case SC_ScrollBarSlider:
            return stretch(start, start + length);
        case SC_ScrollBarSubPage:
            return stretch(0, start);
        case SC_ScrollBarAddPage:
            return stretch(start + length, room);
        default:
            return {};
        }
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        const Theme theme = Theme::of(QApplication::palette());
        const bool isHovered = option->state.testFlags(State_MouseOver | State_Enabled);
        const bool isDown = option->state.testAnyFlags(State_Sunken | State_On);
        const bool hasKeyFocus = option->state.testFlags(State_HasFocus | State_KeyboardFocusChange);
        switch (element) {
        case PE_PanelButtonTool:
            if (isDown || isHovered || !option->state.testFlag(State_AutoRaise))
                drawBox(painter, option->rect,
                        isDown ? tint(theme.panel, theme.accent, 0.18) : tint(theme.panel, theme.text, 0.08),
                        Qt::transparent);
            return;
        case PE_PanelButtonCommand: {
            const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
            const bool isDefault = button && button->features.testFlag(QStyleOptionButton::DefaultButton);
            const QColor face = theme.isDark ? tint(theme.panel, theme.text, 0.07) : theme.background;
            drawBox(painter, option->rect, tint(face, theme.accent, isDown ? 0.2 : (isHovered ? 0.08 : 0)),
                    isDefault || hasKeyFocus ? theme.accent : theme.border);
            return;
        }
        case PE_FrameLineEdit:
            drawBox(painter, option->rect, Qt::transparent,
                    option->state.testFlag(State_HasFocus) ? theme.accent : theme.border);
            return;
        case PE_IndicatorCheckBox:
        case PE_IndicatorItemViewItemCheck:
            drawCheckBox(painter, *option, theme);
            return;
        case PE_IndicatorToolBarSeparator:
            painter->fillRect(option->rect.center().x(), option->rect.top() + 5, 1, option->rect.height() - 10,
                              theme.border);
            return;
        case PE_FrameTabBarBase:
            painter->fillRect(bottomLine(option->rect, 1), theme.border);
            return;
        case PE_FrameFocusRect:
            // A push button's own outline turns to the accent.
            if (option->state.testFlag(State_KeyboardFocusChange) && !qobject_cast<const QPushButton*>(widget))
                drawBox(painter, option->rect, Qt::transparent, theme.accent);
            return;
        case PE_FrameStatusBarItem:
            return;
        default:
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override
    {
        const Theme theme = Theme::of(QApplication::palette());
        const QRect rect = option->rect;
        switch (element) {
        case CE_TabBarTabShape:
            painter->fillRect(rect, tint(theme.panel, theme.text, option->state.testFlag(State_MouseOver) ? 0.06 : 0));
            painter->fillRect(bottomLine(rect, 1), theme.border);
            if (option->state.testFlag(State_Selected))
                painter->fillRect(bottomLine(rect.adjusted(4, 0, -4, 0), 2), theme.accent);
            return;
        case CE_HeaderSection:
        case CE_HeaderEmptyArea:
            painter->fillRect(rect, theme.panel);
            painter->fillRect(bottomLine(rect, 1), theme.border);
            if (element == CE_HeaderSection)
                painter->fillRect(rect.right(), rect.top() + 4, 1, rect.height() - 9,
                                  tint(theme.panel, theme.border, 0.6));
            return;
        case CE_HeaderLabel:
            if (const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option)) {
                QStyleOptionHeader padded = *header;
                padded.rect.adjust(cellPadding - 2, 0,
                                   header->sortIndicator == QStyleOptionHeader::None ? 2 - cellPadding : 0, 0);
                QProxyStyle::drawControl(element, &padded, painter, widget);
            }
            return;
        case CE_ToolBar:
            painter->fillRect(rect, theme.panel);
            painter->fillRect(bottomLine(rect, 1), theme.border);
            return;
        case CE_MenuBarEmptyArea:
            painter->fillRect(rect, theme.panel);
            return;
        case CE_MenuBarItem:
            painter->fillRect(rect, theme.panel);
            if (option->state.testFlag(State_Selected))
                drawBox(painter, rect, tint(theme.panel, theme.accent, 0.18), Qt::transparent);
            // NOLINTNEXTLINE(bugprone-parent-virtual-call): this draws only the text
            QCommonStyle::drawControl(element, option, painter, widget);
            return;
        case CE_ItemViewItem:
            if (const auto* item = qstyleoption_cast<const QStyleOptionViewItem*>(option)) {
                QStyleOptionViewItem quiet = *item;
                quiet.palette.setColor(QPalette::Highlight, tint(theme.background, theme.accent,
                                                                 item->state.testFlag(State_Active) ? 0.26 : 0.16));
                quiet.palette.setColor(QPalette::HighlightedText, theme.text);
                QProxyStyle::drawControl(element, &quiet, painter, widget);
            }
            return;
        case CE_Splitter:
            painter->fillRect(rect, theme.border);
            return;
        default:
            QProxyStyle::drawControl(element, option, painter, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override
    {
        if (control == CC_ToolButton && opensMenu(option)) {
            drawMenuButton(*static_cast<const QStyleOptionToolButton*>(option), painter, widget);
            return;
        }
        if (control != CC_ScrollBar) {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
            return;
        }
        const Theme theme = Theme::of(QApplication::palette());
        painter->fillRect(option->rect, theme.background);
        const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
        if (bar && bar->maximum > bar->minimum) {
            const bool isActive = option->state.testAnyFlags(State_MouseOver | State_Sunken);
            drawBox(painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
                    tint(theme.background, theme.text, isActive ? 0.45 : 0.25), Qt::transparent);
        }
    }

private:
    static constexpr int cellPadding = 7;
    static constexpr int menuArrowWidth = 6;

    static bool opensMenu(const QStyleOption* option)
    {
        const auto* button = qstyleoption_cast<const QStyleOptionToolButton*>(option);
        return button && button->features.testFlag(QStyleOptionToolButton::HasMenu) &&
               !button->features.testFlag(QStyleOptionToolButton::MenuButtonPopup);
    }

    void drawMenuButton(QStyleOptionToolButton button, QPainter* painter, const QWidget* widget) const
    {
        const QPointF tip(button.rect.right() - 6, button.rect.center().y() + 3);
        if (button.state.testAnyFlags(State_Sunken | State_MouseOver | State_HasFocus))
            drawPrimitive(PE_PanelButtonTool, &button, painter, widget);
        if (button.state.testFlag(State_HasFocus))
            drawPrimitive(PE_FrameFocusRect, &button, painter, widget);
        button.rect.adjust(2, 2, -menuArrowWidth, -2);
        drawControl(CE_ToolButtonLabel, &button, painter, widget);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(button.palette.placeholderText(), 1.2));
        painter->drawPolyline(QPolygonF({tip + QPointF(-3, -3), tip, tip + QPointF(3, -3)}));
        painter->restore();
    }
    static QColor tint(const QColor& from, const QColor& to, double share)
    {
        return blend(from.rgb(), to.rgb(), share);
    }
    static QRect bottomLine(const QRect& rect, int height)
    {
        return {rect.left(), rect.bottom() + 1 - height, rect.width(), height};
    }

    static void drawBox(QPainter* painter, const QRect& rect, const QColor& face, const QColor& outline)
    {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(outline);
        painter->setBrush(face);
        painter->drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 3.5, 3.5);
        painter->restore();
    }

    static void drawCheckBox(QPainter* painter, const QStyleOption& option, const Theme& theme)
    {
        const bool isOn = option.state.testFlag(State_On);
        const bool isPartly = option.state.testFlag(State_NoChange);
        const QColor color =
            option.state.testFlag(State_Enabled) ? (isOn || isPartly ? theme.accent : theme.mutedText) : theme.border;
        drawBox(painter, option.rect, isOn ? color : theme.background, color);
        if (isPartly)
            painter->fillRect(option.rect.adjusted(4, 4, -4, -4), color);
        if (!isOn)
            return;
        const QRectF box = option.rect;
        const auto at = [&](double x, double y) { return box.topLeft() + QPointF(x * box.width(), y * box.height()); };
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(theme.background, 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter->drawPolyline(QPolygonF({at(0.26, 0.52), at(0.44, 0.7), at(0.75, 0.32)}));
        painter->restore();
    }
};

} // namespace

QStyle* newFlatStyle()
{
    return new FlatStyle;
}

} // namespace rankline
