#include "views/panels/rank_list_delegate.h"

#include "views/panels/rank_list_model.h"

#include <QPainter>
#include <QTreeView>

namespace rankline {
namespace {

constexpr int rankBadgePadding = 5;

void paintShareBar(QPainter& painter, const QRect& cell, const RankListModel::Shares& shares, const Theme& theme)
{
    constexpr int height = 10;
    const QRect bar(cell.left() + 4, cell.center().y() + 1 - height / 2, cell.width() - 10, height);
    const auto colors = RankListDelegate::partColors(theme);
    double before = 0;
    for (std::size_t part = 0; part < shares.size(); ++part) {
        const int left = qRound(before * bar.width());
        before += shares[part];
        painter.fillRect(bar.left() + left, bar.top(), qRound(before * bar.width()) - left, height, colors[part]);
    }
}

} // namespace

RankListDelegate::RankListDelegate(const RankListModel& model, QTreeView& view)
    : QStyledItemDelegate(&view), m_model(model), m_view(view)
{
}

std::array<QColor, 4> RankListDelegate::partColors(const Theme& theme)
{
    return {theme.computing, theme.notOverlapped, theme.waiting, theme.free};
}

QString RankListDelegate::badgeWord(const Culprit& culprit)
{
    if (culprit.kind == Finding::Kind::Hang)
        return tr("root", "of a hang");
    return culprit.kind == Finding::Kind::SlowStage ? tr("slow") : tr("late");
}

QFont RankListDelegate::badgeFont() const
{
    QFont font = m_view.font();
    font.setPointSizeF(font.pointSizeF() * 0.88);
    font.setBold(true);
    return font;
}

int RankListDelegate::badgeWidth(const Culprit& culprit) const
{
    return QFontMetrics(badgeFont()).horizontalAdvance(badgeWord(culprit)) + 2 * rankBadgePadding;
}

void RankListDelegate::paintBadge(QPainter& painter, const QRect& room, const Culprit& culprit,
                                  const Theme& theme) const
{
    const int height = QFontMetrics(badgeFont()).height() + 1;
    const QRect badge(room.left(), room.center().y() + 1 - height / 2, badgeWidth(culprit), height);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.blame);
    painter.drawRoundedRect(badge, 4, 4);
    painter.setFont(badgeFont());
    painter.setPen(labelColorOn(theme.blame.rgb()));
    painter.drawText(badge, Qt::AlignCenter, badgeWord(culprit));
}

void RankListDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const RankListModel::Entry& entry = m_model.entry(index);
    const Theme theme = Theme::of(option.palette);
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    if (entry.culprit && !entry.isSet)
        cell.backgroundBrush = QColor(blend(theme.background.rgb(), theme.blame.rgb(), 0.1));
    if (index.column() != RankListModel::NumberColumn)
        cell.palette.setColor(QPalette::Text, theme.mutedText);
    const bool isName = index.column() == RankListModel::NumberColumn;
    QRect room = m_view.style()->subElementRect(QStyle::SE_ItemViewItemText, &cell, &m_view).adjusted(2, 0, 0, 0);
    const QString name = isName ? std::exchange(cell.text, {}) : QString();
    m_view.style()->drawControl(QStyle::CE_ItemViewItem, &cell, painter, &m_view);

    painter->save();
    const int time = RankListModel::TimeColumn;
    if (!m_view.isColumnHidden(time) && (entry.isSet || index.column() == time)) {
        const QRect bar(m_view.columnViewportPosition(time), cell.rect.top(), m_view.columnWidth(time),
                        cell.rect.height());
        paintShareBar(*painter, bar, entry.shares, theme);
        room.setRight(bar.left() - 1);
    }
    if (isName) {
        constexpr int gap = 5;
        QFont font = cell.font;
        font.setBold(entry.isSet || entry.culprit);
        const QFontMetrics metrics(font);
        const int badge = entry.culprit ? badgeWidth(*entry.culprit) + gap : 0;
        const QString shown = entry.isSet ? metrics.elidedText(name, Qt::ElideMiddle, room.width() - badge) : name;
        painter->setFont(font);
        painter->setPen(theme.text);
        painter->drawText(room, Qt::AlignVCenter | Qt::TextSingleLine, shown);
        if (entry.culprit)
            paintBadge(*painter, room.adjusted(metrics.horizontalAdvance(shown) + gap, 0, 0, 0), *entry.culprit, theme);
    }
    painter->restore();
}

QSize RankListDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    return QStyledItemDelegate::sizeHint(option, index) + QSize(2, 6);
}

/// An offset is shown rounded, but edited with every digit.
void RankListDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                            const QModelIndex&) const
{
    QRect rect = option.rect;
    rect.setLeft(std::max(0, std::min(rect.left(), rect.right() - 120)));
    editor->setGeometry(rect);
}

} // namespace rankline
