#pragma once

#include "model/base/table.h"
#include "views/charts/chart.h"
#include "views/session/document.h"

namespace rankline {

/// Bandwidth against message size, within and between hosts. A click goes to the point's longest op.
class BandwidthChart : public Chart {
    Q_OBJECT

public:
    explicit BandwidthChart(Document& document, QWidget* parent = nullptr);

    /// The summary of communication by kind, size and hosts.
    void setTable(const Table& table);
    int pointCount() const { return int(m_points.size()); }
    /// In the coordinates of plot().
    QPoint positionOf(int point) const;

protected:
    void applyTheme(const Theme& colors) override;
    QString describeAt(QPointF point) const override;
    QSize itemGrid() const override;
    QPointF pointOfItem(QPoint item) const override;
    void activateAt(QPointF point) override;

private:
    struct Point {
        std::size_t row = 0;
        QPointF value;
    };

    const Point* pointNear(QPointF value) const;

    Navigation& m_navigation;
    Table m_table;
    std::vector<Point> m_points;
};

} // namespace rankline
