#include "views/charts/link_matrix.h"

#include <qcustomplot.h>

#include <set>

namespace rankline {
namespace {

QColor linkColor(const Theme& theme, double share)
{
    return blend(theme.background.rgb(), theme.communication.rgb(), 0.12 + 0.88 * share);
}

int placeAmong(const QList<int>& sortedRanks, int rank)
{
    return int(std::ranges::lower_bound(sortedRanks, rank) - sortedRanks.begin());
}

} // namespace

LinkMatrix::LinkMatrix(Document& document, QWidget* parent)
    : Chart(document.profile(), tr("Link matrix"), parent), m_navigation(document.navigation()),
      m_map(new QCPColorMap(plot().xAxis, plot().yAxis)), m_scale(addColorScale(tr("GB/s"))),
      m_seams(new QCPCurve(plot().xAxis, plot().yAxis))
{
    plot().yAxis->setRangeReversed(true);
    plot().yAxis->setLabel(tr("Source rank"));
    plot().xAxis->setLabel(tr("Target rank"));
    m_map->setInterpolate(false);
    m_map->setColorScale(m_scale);
}

void LinkMatrix::setTable(const Table& table)
{
    m_table = table;
    m_rowsByEnds.clear();
    std::set<int> sources;
    std::set<int> targets;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const QVariant source = table.cell(row, u"source");
        const QVariant target = table.cell(row, u"target");
        if (source.isNull() || target.isNull() || source == target || table.cell(row, u"bandwidth").isNull())
            continue;
        sources.insert(source.toInt());
        targets.insert({source.toInt(), target.toInt()});
        std::size_t& shown = m_rowsByEnds.try_emplace({source.toInt(), target.toInt()}, row).first->second;
        if (table.cell(row, u"bytes").toLongLong() > table.cell(shown, u"bytes").toLongLong())
            shown = row;
    }
    m_sources = {sources.begin(), sources.end()};
    m_targets = {targets.begin(), targets.end()};
    if (m_rowsByEnds.empty())
        return showMessage(tr("No transfer between two known ranks was recorded."));

    // QCPColorMap takes a cell's size from the distance to the next, so it needs two each way.
    const int rows = std::max(2, int(m_sources.size()));
    const int columns = int(m_targets.size());
    m_map->data()->setSize(columns, rows);
    m_map->data()->setRange(QCPRange(0, columns - 1), QCPRange(0, rows - 1));
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x)
            m_map->data()->setCell(x, y, qQNaN());
    }
    constexpr qsizetype mostLabelledRanks = 12; // beyond it, a cell is narrower than its number
    plot().clearItems();
    double highest = 1e-3;
    for (const auto& [ends, row] : m_rowsByEnds) {
        const double speed = table.cell(row, u"bandwidth").toDouble();
        const QPoint cell(placeAmong(m_targets, ends.second), placeAmong(m_sources, ends.first));
        m_map->data()->setCell(cell.x(), cell.y(), speed);
        highest = std::max(highest, speed);
        if (m_targets.size() <= mostLabelledRanks) {
            auto* label = new QCPItemText(&plot());
            label->position->setCoords(cell);
            label->setText(QString::number(speed, 'f', speed < 1 ? 2 : 1));
        }
    }
    m_seams->data()->clear();
    for (int n = 1; n < columns && columns <= mostLabelledRanks; ++n) {
        const double edge = n - 0.5;
        for (const QPointF point : {QPointF(edge, -1), QPointF(edge, rows), QPointF(-1, rows), QPointF(-1, edge),
                                    QPointF(columns, edge), QPointF(columns, -1)})
            m_seams->addData(point.x(), point.y()); // the turns lie outside the plot
    }
    m_map->setDataRange({0, highest});
    for (const auto& [axis, ranks] : {std::pair(plot().yAxis, m_sources), std::pair(plot().xAxis, m_targets)}) {
        useLabels(axis, [own = ranks](int n) { return n >= 0 && n < own.size() ? toText(own[n]) : QString(); });
        showItems(axis, int(ranks.size()));
    }
    showMessage({});
    refresh();
}

void LinkMatrix::applyTheme(const Theme& colors)
{
    QCPColorGradient gradient;
    for (const double share : {0.0, 1.0})
        gradient.setColorStopAt(share, linkColor(colors, share));
    gradient.setNanHandling(QCPColorGradient::nhTransparent);
    m_map->setGradient(gradient);
    m_seams->setPen(QPen(colors.background, 2));
    styleColorScale(m_scale);
    for (int n = 0; n < plot().itemCount(); ++n) {
        auto* label = static_cast<QCPItemText*>(plot().item(n));
        label->setFont(plot().xAxis->tickLabelFont());
        const QPointF cell = label->position->coords();
        const double share = m_map->data()->data(cell.x(), cell.y()) / m_map->dataRange().upper;
        label->setColor(labelColorOn(linkColor(colors, share).rgb()));
    }
}

QPoint LinkMatrix::positionOf(int source, int target) const
{
    return QPointF(plot().xAxis->coordToPixel(placeAmong(m_targets, target)),
                   plot().yAxis->coordToPixel(placeAmong(m_sources, source)))
        .toPoint();
}

std::optional<std::size_t> LinkMatrix::rowAt(QPointF point) const
{
    const auto found =
        m_rowsByEnds.find({m_sources.value(qRound(point.y()), -1), m_targets.value(qRound(point.x()), -1)});
    return found == m_rowsByEnds.end() ? std::nullopt : std::optional(found->second);
}

QSize LinkMatrix::itemGrid() const
{
    return {int(m_targets.size()), int(m_sources.size())};
}

QString LinkMatrix::describeAt(QPointF point) const
{
    const auto row = rowAt(point);
    if (!row)
        return {};
    const auto cell = [&](QStringView key) { return m_table.cell(*row, key); };
    return fill(tr("Rank %1 to rank %2 over %3\n%4 GB/s: %5 in %6"), cell(u"source").toInt(), cell(u"target").toInt(),
                cell(u"transport").toString(), QString::number(cell(u"bandwidth").toDouble(), 'g', 4),
                formatBytes(cell(u"bytes").toLongLong()), formatDuration(cell(u"transfer_ns").toLongLong()));
}

void LinkMatrix::activateAt(QPointF point)
{
    if (const auto row = rowAt(point); row && m_table.rows[*row].place)
        m_navigation.goTo(*m_table.rows[*row].place);
}

} // namespace rankline
