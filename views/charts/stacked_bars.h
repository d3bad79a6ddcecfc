#pragma once

#include "views/charts/chart.h"

class QCPBars;
class QCPItemRect;

namespace rankline {

/// Durations stacked in one bar for each item.
class StackedBars : public Chart {
    Q_OBJECT

public:
    struct Series {
        QString name;
        QColor Theme::*color = nullptr;
        double shade =
            0; ///< for kinds of one thing: up to 1 towards the text's colour, or to -1 towards the background
    };
    struct Bar {
        int number = 0;
        std::vector<Time> values; ///< one for each series
    };

    StackedBars(const OpenProfile& profile, const QString& name, QList<Series> series, QWidget* parent = nullptr);

    /// `itemName` says what the bars' numbers count, such as "Rank".
    void setBars(const QString& title, const QString& itemName, std::vector<Bar> bars);
    const std::vector<Bar>& bars() const { return m_bars; }
    /// -1 for none.
    void highlight(int index);
    /// Where a click hits a bar, in the coordinates of plot().
    QPoint positionOf(int index) const;

signals:
    void barActivated(int index);

protected:
    void applyTheme(const Theme& colors) override;
    QString describeAt(QPointF point) const override;
    QSize itemGrid() const override;
    QPointF pointOfItem(QPoint item) const override;
    void activateAt(QPointF point) override;

private:
    std::optional<int> barAt(QPointF point) const;
    void fitToWidth();

    QList<Series> m_series;
    QList<QCPBars*> m_layers;
    QCPItemRect* m_highlight;
    std::vector<Bar> m_bars;
};

} // namespace rankline
