#pragma once

#include <QHash>
#include <QSplitter>

namespace rankline {

/// Parts of a page, one above the other. Those that know their height take no more, and the others share the rest,
/// until the user drags a handle.
class PageSplitter : public QSplitter {
public:
    explicit PageSplitter(const QList<QWidget*>& parts, QWidget* parent = nullptr);

    /// `part` gets what `height` returns, within an even share of the page.
    void fit(QWidget* part, std::function<int()> height);
    /// It shares the rest again.
    void release(QWidget* part);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void share();

    QHash<const QWidget*, std::function<int()>> m_heights;
    bool m_isSplitByUser = false;
};

/// Two parts side by side, the left one with this share of the width.
QSplitter* sideBySide(QWidget* left, QWidget* right, int leftPercent);

} // namespace rankline
