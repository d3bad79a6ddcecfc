#pragma once

#include "views/widgets/theme.h"

#include <QWidget>

class QCPAxis;
class QCPColorScale;
class QCustomPlot;

class QLabel;

namespace rankline {

class ChartHeader;
class OpenProfile;

/// For a quantity that none of the theme's colours stands for, such as a count, bytes, or the time of a whole step.
QColor quantityColor(const Theme& theme);

/// A QCustomPlot in the window's theme, with tooltips, clicks, keys, and a menu that saves or copies it.
/// Its axes are doubles, so plot durations and relative times.
class Chart : public QWidget {
    Q_OBJECT

public:
    /// `name` is what a screen reader calls the chart, and the suggested name of its file.
    Chart(const OpenProfile& profile, const QString& name, QWidget* parent = nullptr);

    QCustomPlot& plot() const { return *m_plot; }
    /// Shows plain text in place of the plot; an empty text brings the plot back.
    void showMessage(const QString& message);
    QString message() const;
    /// As PNG, SVG or PDF, by the path's suffix. Throws Error.
    QByteArray contentFor(const QString& path);
    QSize sizeHint() const override { return {420, 200}; }
    QSize minimumSizeHint() const override { return {200, 110}; }

protected:
    /// A line above the plot, which the title and the legend share.
    void addHeader(const QString& title);
    void setTitle(const QString& title);
    /// Labels the axis with durations; its values are nanoseconds.
    static void useDurations(QCPAxis* axis);
    /// Labels the whole numbers of the axis that there is room for. Those in `marked` always get their label.
    static void useLabels(QCPAxis* axis, std::function<QString(int)> labelOf, const QList<int>& marked = {});
    /// Lets the wheel zoom the axis and a drag move it, over items 0 to `count` - 1, and shows them all.
    void showItems(QCPAxis* axis, int count);
    void styleAxis(QCPAxis* axis) const;
    /// The key of a colour map, at the right of the plot.
    QCPColorScale* addColorScale(const QString& label);
    void styleColorScale(QCPColorScale* scale) const;
    Theme theme() const { return Theme::of(palette()); }
    /// Applies the theme and draws again.
    void refresh();

    virtual void applyTheme(const Theme&) {}
    /// Plain text for a point in the plot's coordinates; where there is any, a click does something.
    virtual QString describeAt(QPointF) const { return {}; }
    virtual void activateAt(QPointF) {}
    /// The columns and rows of items that the arrow keys visit, and where each lies in the plot's coordinates.
    virtual QSize itemGrid() const { return {}; }
    virtual QPointF pointOfItem(QPoint item) const { return item; }

    void changeEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

    const OpenProfile& m_profile;

private:
    friend class ChartCursor;

    void showTip(QPoint globalPosition, const QString& text);
    std::optional<QPointF> coordinatesAt(QPointF pixel) const;
    void showMenu(QPoint globalPosition);
    void saveAs();
    void resetZoom();

    QCustomPlot* m_plot;
    QLabel* m_message;
    ChartHeader* m_header = nullptr;
    QMap<QCPAxis*, int> m_itemCounts;
    QPointF m_pressedAt;
};

} // namespace rankline
