#include "views/charts/roofline_chart.h"

#include "model/base/text.h"
#include "views/widgets/cell_format.h"

#include <qcustomplot.h>

namespace rankline {
namespace {

/// A graph for each size of dot, and one more for the roof.
constexpr std::array rooflineDotPixels{6, 9, 12, 15, 18};
constexpr int roofGraph = int(rooflineDotPixels.size());

/// At 1, 2 and 5 times a power of ten, since a roofline seldom spans more than two decades.
class RooflineTicker : public QCPAxisTicker {
protected:
    int getSubTickCount(double) override { return 0; }
    QString getTickLabel(double tick, const QLocale&, QChar, int) override { return QString::number(tick); }
    QVector<double> createTickVector(double, const QCPRange& range) override
    {
        const bool isWide = range.upper / range.lower > 1000;
        QVector<double> ticks;
        for (int power = int(std::floor(std::log10(range.lower))); power <= std::log10(range.upper); ++power) {
            for (const double digit : {1.0, 2.0, 5.0}) {
                if (digit == 1 || !isWide)
                    ticks << digit * std::pow(10, power);
            }
        }
        return ticks;
    }
};

} // namespace

RooflineChart::RooflineChart(const OpenProfile& profile, QWidget* parent) : Chart(profile, tr("Roofline chart"), parent)
{
    for (QCPAxis* axis : {plot().xAxis, plot().yAxis}) {
        axis->setRange(1, 100);
        axis->setScaleType(QCPAxis::stLogarithmic);
        axis->setTicker(QSharedPointer<RooflineTicker>::create());
    }
    plot().xAxis->setLabel(tr("FLOPs a byte (larger dots take more time)"));
    plot().yAxis->setLabel(tr("TFLOP/s"));
    for (int graph = 0; graph <= roofGraph; ++graph)
        plot().addGraph()->setLineStyle(graph == roofGraph ? QCPGraph::lsLine : QCPGraph::lsNone);
    refresh();
}

void RooflineChart::setRows(const Table& table, DevicePeaks peaks)
{
    m_table = table;
    m_dots.clear();
    for (int graph = 0; graph <= roofGraph; ++graph)
        plot().graph(graph)->data()->clear();
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const QPointF at(table.cell(row, u"intensity").toDouble(), table.cell(row, u"tflops").toDouble());
        if (at.x() <= 0 || at.y() <= 0)
            continue;
        const double share = table.cell(row, u"total_ns").toDouble() / table.cell(0, u"total_ns").toDouble();
        m_dots.push_back({row, at, std::min(int(std::sqrt(share) * roofGraph), roofGraph - 1)});
        plot().graph(m_dots.back().size)->addData(at.x(), at.y());
    }
    if (m_dots.empty())
        return showMessage(tr("The sizes of these operators' data types are not known."));

    QCPRange across(m_dots.front().at.x(), m_dots.front().at.x());
    QCPRange up(m_dots.front().at.y(), m_dots.front().at.y());
    for (const Dot& dot : m_dots) {
        across.expand(dot.at.x());
        up.expand(dot.at.y());
    }
    constexpr double margin = 2;
    const bool hasRoof = peaks.attainable(1).has_value();
    const double ridge = hasRoof ? 1000 * peaks.teraflops / peaks.gigabytesPerSecond : across.lower;
    across.expand(ridge);
    across = {across.lower / margin, across.upper * margin};
    if (hasRoof) {
        up.expand(peaks.teraflops);
        for (const double intensity : {across.lower, ridge, across.upper})
            plot().graph(roofGraph)->addData(intensity, peaks.attainable(intensity).value_or(0));
    }
    plot().xAxis->setRange(across);
    plot().yAxis->setRange(up.lower / margin, up.upper * margin);
    showMessage({});
    refresh();
}

void RooflineChart::applyTheme(const Theme& colors)
{
    QColor fill = colors.computing;
    fill.setAlphaF(0.6F);
    for (int graph = 0; graph < roofGraph; ++graph) {
        plot().graph(graph)->setScatterStyle(
            {QCPScatterStyle::ssCircle, colors.computing, fill, double(rooflineDotPixels.at(std::size_t(graph)))});
    }
    plot().graph(roofGraph)->setPen(QPen(colors.mutedText, 2));
}

const RooflineChart::Dot* RooflineChart::dotAt(QPointF point) const
{
    const auto pixelOf = [&](QPointF at) {
        return QPointF(plot().xAxis->coordToPixel(at.x()), plot().yAxis->coordToPixel(at.y()));
    };
    const auto distance = [&](const Dot& dot) { return QLineF(pixelOf(dot.at), pixelOf(point)).length(); };
    const auto nearest = std::ranges::min_element(m_dots, {}, distance);
    return nearest != m_dots.end() && distance(*nearest) <= rooflineDotPixels.back() / 2.0 ? &*nearest : nullptr;
}

QSize RooflineChart::itemGrid() const
{
    return {int(m_dots.size()), 1};
}

QPointF RooflineChart::pointOfItem(QPoint item) const
{
    return m_dots[std::size_t(item.x())].at;
}

QString RooflineChart::describeAt(QPointF point) const
{
    const Dot* dot = dotAt(point);
    QStringList lines;
    for (qsizetype column = 0; dot && column < m_table.columns.size(); ++column) {
        const TableColumn& about = m_table.columns[column];
        const QVariant& cell = m_table.rows[dot->row].cells[column];
        if (about.audience == TableColumn::Audience::Everyone && !cell.isNull())
            lines << fill(tr("%1: %2"), about.title, printable(roundedCellText(cell, about)));
    }
    return lines.join(u'\n');
}

void RooflineChart::activateAt(QPointF point)
{
    const Dot* dot = dotAt(point);
    if (const std::optional<Destination> place = dot ? m_table.rows[dot->row].place : std::nullopt)
        emit placeActivated(*place);
}

} // namespace rankline
