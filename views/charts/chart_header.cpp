#include "views/charts/chart_header.h"

#include "model/base/text.h"
#include "views/widgets/theme.h"

#include <qcustomplot.h>

namespace rankline {
namespace {

constexpr int chartHeaderMargin = 8;
constexpr int chartLegendGap = 10;

} // namespace

ChartHeader::ChartHeader(QCustomPlot& plot)
    : QObject(&plot), m_plot(plot), m_grid(new QCPLayoutGrid), m_title(new QCPTextElement(&plot))
{
    plot.plotLayout()->insertRow(0);
    plot.plotLayout()->addElement(0, 0, m_grid);
    plot.plotLayout()->setRowStretchFactor(0, 0.001);
    plot.plotLayout()->setRowSpacing(0);
    m_grid->setMargins({chartHeaderMargin, 5, chartHeaderMargin, 0});
    m_grid->setRowSpacing(2);
    m_grid->addElement(0, 0, m_title);
    m_grid->addElement(0, 1, plot.legend);
    m_title->setTextFlags(Qt::AlignLeft | Qt::AlignVCenter);
    m_title->setMinimumSize(1, 0);
    plot.legend->setVisible(true);
    plot.legend->setFillOrder(QCPLegend::foColumnsFirst);
    plot.legend->setBorderPen(Qt::NoPen);
    plot.legend->setBrush(Qt::NoBrush);
    plot.legend->setMargins({});
    plot.legend->setColumnSpacing(chartLegendGap);
    plot.legend->setRowSpacing(0);
    plot.legend->setIconSize(14, 14);
    plot.legend->setIconTextPadding(3);
    connect(&plot, &QCustomPlot::beforeReplot, this, &ChartHeader::arrange);
    connect(&plot, &QCustomPlot::afterLayout, this, [this] {
        m_title->setText(
            QFontMetrics(m_title->font()).elidedText(m_titleText, Qt::ElideRight, m_title->rect().width()));
    });
}

void ChartHeader::setTitle(const QString& title)
{
    m_titleText = printable(title);
    m_title->setText(m_titleText);
}

void ChartHeader::applyTheme(const Theme& colors)
{
    QFont bold = m_plot.font();
    bold.setBold(true);
    m_title->setFont(bold);
    m_title->setTextColor(colors.text);
    m_plot.legend->setFont(m_plot.xAxis->tickLabelFont());
    m_plot.legend->setTextColor(colors.text);
}

void ChartHeader::arrange()
{
    QCPLegend& legend = *m_plot.legend;
    const int room = m_plot.width() - 2 * chartHeaderMargin;
    const auto wrapAfter = [&](int columns) {
        legend.setWrap(columns);
        legend.setFillOrder(QCPLegend::foColumnsFirst);
        return legend.minimumOuterSizeHint().width();
    };
    const bool sharesLine =
        wrapAfter(0) + 2 * chartLegendGap + QFontMetrics(m_title->font()).horizontalAdvance(m_titleText) <= room;
    for (int columns = legend.itemCount(); columns > 1 && legend.minimumOuterSizeHint().width() > room;)
        wrapAfter(--columns);
    m_grid->take(&legend);
    m_grid->simplify();
    if (sharesLine || legend.itemCount() == 0) {
        m_grid->addElement(0, 1, &legend);
        m_grid->setColumnStretchFactor(1, 0.001);
    } else {
        m_grid->addElement(1, 0, &legend);
    }
    m_title->setText(m_titleText); // or the elided one would keep its room small
}

} // namespace rankline
