#pragma once

#include <QObject>

class QCPLayoutGrid;
class QCPTextElement;
class QCustomPlot;

namespace rankline {

struct Theme;

/// The title and the legend above a plot. They share a line where both fit; otherwise the legend wraps below.
class ChartHeader : public QObject {
public:
    /// It belongs to `plot`.
    explicit ChartHeader(QCustomPlot& plot);

    void setTitle(const QString& title);
    void applyTheme(const Theme& colors);

private:
    void arrange();

    QCustomPlot& m_plot;
    QCPLayoutGrid* m_grid;
    QCPTextElement* m_title;
    QString m_titleText;
};

} // namespace rankline
