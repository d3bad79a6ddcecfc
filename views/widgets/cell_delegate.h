#pragma once

#include <QStyledItemDelegate>

namespace rankline {

/// Draws what cellData() gives: a share with its bar, and a long name without its least telling part.
class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    /// Of a column of shares.
    static int shareWidth(const QFontMetrics& metrics);
    static int rowHeight(const QFontMetrics& metrics);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;
};

} // namespace rankline
