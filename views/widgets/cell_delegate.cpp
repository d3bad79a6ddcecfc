#include "views/widgets/cell_delegate.h"

#include "model/base/text.h"
#include "views/widgets/cell_format.h"
#include "views/widgets/theme.h"

#include <QPainter>

namespace rankline {
namespace {

constexpr int shareBarLength = 44;
constexpr int shareBarThickness = 8;
constexpr int shareBarLead = 9; ///< parts it from the figure of the column before

int shareFigureWidth(const QFontMetrics& metrics)
{
    return metrics.horizontalAdvance(u"100.0%"_s) + 13;
}

} // namespace

int CellDelegate::shareWidth(const QFontMetrics& metrics)
{
    return shareBarLead + shareBarLength + shareFigureWidth(metrics);
}

int CellDelegate::rowHeight(const QFontMetrics& metrics)
{
    return metrics.height() + 6;
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QStyledItemDelegate::paint(painter, option, index);
    const QVariant share = index.data(shareRole);
    if (share.isNull() || option.rect.width() < shareWidth(option.fontMetrics) - shareBarLead)
        return;
    const bool isSelected = option.state.testFlag(QStyle::State_Selected);
    QColor color = isSelected ? option.palette.color(QPalette::HighlightedText) : Theme::of(option.palette).mutedText;
    QRectF bar(option.rect.right() + 1 - shareFigureWidth(option.fontMetrics) - shareBarLength,
               option.rect.center().y() + 1 - shareBarThickness / 2.0, shareBarLength, shareBarThickness);
    color.setAlphaF(0.14F);
    painter->fillRect(bar, color);
    bar.setWidth(std::round(shareBarLength * std::clamp(share.toDouble(), 0.0, 1.0)));
    color.setAlphaF(0.9F);
    painter->fillRect(bar, color);
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    return QStyledItemDelegate::sizeHint(option, index).expandedTo({0, rowHeight(option.fontMetrics)});
}

void CellDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const
{
    QStyledItemDelegate::initStyleOption(option, index);
    // Paths, operators and numbered kernels differ at their ends. Sentences, lists and templates start with the point.
    const QString& text = option->text;
    const bool isOneName = !text.contains(u' ') || (text.count(u' ') == 1 && text.contains(u": "));
    if (isOneName && !text.endsWith(u'>') && !text.endsWith(u'。') && !text.startsWith(u'['))
        option->textElideMode = Qt::ElideMiddle;
    if (index.data(blameRole).toBool()) {
        option->font.setBold(true);
        option->palette.setColor(QPalette::Text, Theme::of(option->palette).blame);
    }
    if (index.column() == 0 && text.isEmpty() && option->displayAlignment.testFlag(Qt::AlignLeft)) {
        option->text = Text::tr("(none)"); // a row without a name would look like a fault
        option->features |= QStyleOptionViewItem::HasDisplay;
        option->palette.setColor(QPalette::Text, option->palette.color(QPalette::PlaceholderText));
    }
}

} // namespace rankline
