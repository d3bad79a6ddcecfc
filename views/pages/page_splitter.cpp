#include "views/pages/page_splitter.h"

namespace rankline {

PageSplitter::PageSplitter(const QList<QWidget*>& parts, QWidget* parent) : QSplitter(Qt::Vertical, parent)
{
    for (QWidget* part : parts)
        addWidget(part);
    setChildrenCollapsible(false);
    connect(this, &QSplitter::splitterMoved, this, [this] { m_isSplitByUser = true; });
}

void PageSplitter::fit(QWidget* part, std::function<int()> height)
{
    m_heights[part] = std::move(height);
    share();
}

void PageSplitter::release(QWidget* part)
{
    m_heights.remove(part);
    share();
}

void PageSplitter::resizeEvent(QResizeEvent* event)
{
    QSplitter::resizeEvent(event);
    share();
}

void PageSplitter::share()
{
    if (m_isSplitByUser)
        return;
    QList<int> shown;
    for (int part = 0; part < count(); ++part) {
        if (!widget(part)->isHidden())
            shown << part;
    }
    QList<int> heights(count(), 1);
    QList<int> free;
    int rest = height() - handleWidth() * int(shown.size() - 1);
    for (const int part : std::as_const(shown)) {
        if (const std::function<int()> wanted = m_heights.value(widget(part))) {
            heights[part] = std::min(wanted(), height() / int(shown.size()));
            rest -= heights[part];
        } else {
            free << part;
        }
    }
    if (free.isEmpty() && !shown.isEmpty())
        heights[shown.last()] += rest;
    for (const int part : std::as_const(free))
        heights[part] = rest / int(free.size());
    setSizes(heights);
}

QSplitter* sideBySide(QWidget* left, QWidget* right, int leftPercent)
{
    auto* splitter = new QSplitter;
    splitter->addWidget(left);
    splitter->addWidget(right);
    splitter->setChildrenCollapsible(false);
    // Far above any width, so that only the ratio counts.
    splitter->setSizes({100 * leftPercent, 100 * (100 - leftPercent)});
    return splitter;
}

} // namespace rankline
