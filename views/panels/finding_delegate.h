#pragma once

#include "model/findings/finding.h"

#include <QListWidget>
#include <QStyledItemDelegate>

namespace rankline {

/// Draws a finding as its kind and gain beside its wrapped sentence and hint, and a note as its sentence alone.
class FindingDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    /// The list owns it, and its width decides where the text wraps.
    explicit FindingDelegate(QListWidget& list) : QStyledItemDelegate(&list), m_list(list) {}

    static std::unique_ptr<QListWidgetItem> itemFor(const Finding& finding, const Explanation& explanation);
    static std::unique_ptr<QListWidgetItem> itemForNote(const QString& note);

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const QListWidget& m_list;
};

} // namespace rankline
