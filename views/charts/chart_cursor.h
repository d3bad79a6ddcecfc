#pragma once

#include <QWidget>

namespace rankline {

class Chart;

/// The keyboard's pointer in a chart: a ring that the arrow keys move from item to item, and whose item is described
/// and activated as under the mouse. It lies over the plot, so saved pictures do not show it.
class ChartCursor : public QWidget {
public:
    explicit ChartCursor(Chart& chart);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// Nothing while the chart has no items.
    std::optional<QPointF> point();
    void pressKey(int key);
    void describe();
    void follow();

    Chart& m_chart;
    QPoint m_item;
    bool m_isInUse = false; ///< a page that opens may hand the chart its focus unasked
};

} // namespace rankline
