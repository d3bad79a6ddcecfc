#include "views/panels/statistics_panel.h"

#include "views/charts/histogram_chart.h"
#include "views/widgets/data_table.h"

#include <QLabel>
#include <QSplitter>
#include <QVBoxLayout>

namespace rankline {
namespace {

QString areaTotalsHtml(const AreaStatistics& statistics)
{
    QString html =
        fill(Text::tr("Length <b>%1</b> · Covered <b>%2</b> · Sum <b>%3</b>"), formatDuration(statistics.length),
             formatDuration(statistics.covered), formatDuration(statistics.sum)) +
        u"&nbsp; &nbsp; "_s;
    if (statistics.sum > statistics.covered)
        html += Text::tr("The sum is larger than the covered time because slices nest or run in parallel.") + u' ';
    if (statistics.covered < statistics.length)
        html += fill(Text::tr("No slice runs for %1."), formatDuration(statistics.length - statistics.covered));
    return html;
}

} // namespace

StatisticsPanel::StatisticsPanel(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_totals(new QLabel), m_table(new DataTable(tr("Statistics"))),
      m_histogram(new HistogramChart(document))
{
    m_totals->setAccessibleName(tr("Totals"));
    m_totals->setTextFormat(Qt::RichText);
    m_totals->setWordWrap(true);
    m_totals->setContentsMargins(8, 5, 8, 0);
    m_totals->setToolTip(tr("Length: from the start of the range to its end.\nCovered: the time in which at least one "
                            "slice runs.\nSum: the durations of all slices added up."));
    auto* columns = new QSplitter;
    columns->addWidget(m_table);
    columns->addWidget(m_histogram);
    columns->setSizes({7600, 2400});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_totals);
    layout->addWidget(columns, 1);

    connect(&document, &Document::selectionChanged, this, &StatisticsPanel::readSelection);
    connect(&document, &Document::alignmentChanged, this, &StatisticsPanel::measure);
    connect(m_table, &DataTable::currentRowChanged, this, &StatisticsPanel::showHistogram);
    connect(m_table, &DataTable::rowActivated, this,
            [this](int row) { m_document.reveal(m_statistics->names[row].longestSlice); });
    connect(&m_job, &Job::failed, this, &StatisticsPanel::clear);
    connect(&m_histogramJob, &Job::failed, this, &StatisticsPanel::clear);
    measure();
}

void StatisticsPanel::readSelection()
{
    const Selection& selection = m_document.selection();
    // The table stays while the user looks at the slices that it leads to.
    if (selection.slice)
        return;
    m_area.reset();
    if (selection.area) {
        m_area = {m_document.capture(), {}, selection.area->range};
        for (const LaneRef lane : selection.area->lanes)
            m_area->lanes.push_back({lane.rank, lane.lane});
    }
    measure();
}

void StatisticsPanel::measure()
{
    if (!m_area) {
        clear(tr("Drag over lanes in the timeline to measure the slices there."));
        return;
    }
    clear(tr("Measuring… Press Esc in the timeline to stop."));
    m_area->alignment = m_document.alignment();
    m_job.start([area = *m_area](const CancelToken& cancel) { return areaStatistics(area, cancel); },
                [this](AreaStatistics statistics) { showStatistics(std::move(statistics)); });
}

void StatisticsPanel::clear(const QString& message)
{
    m_job.cancel();
    m_histogramJob.cancel();
    m_totals->hide();
    m_histogram->hide();
    m_table->showMessage(message);
}

void StatisticsPanel::showStatistics(AreaStatistics statistics)
{
    m_statistics = std::make_shared<AreaStatistics>(std::move(statistics));
    m_totals->setText(areaTotalsHtml(*m_statistics));
    m_totals->show();
    if (m_statistics->names.empty()) {
        m_table->showMessage(tr("There are no slices in the selected area."));
        return;
    }
    using Type = TableColumn::Type;
    QList<TableColumn> columns{{tr("Name"), Type::Text, tr("A click on a row goes to its longest slice")},
                               {tr("Count"), Type::Number},
                               {tr("Total"), Type::Duration},
                               {tr("Self"), Type::Duration, tr("Without the time of the slices inside")},
                               {tr("Mean"), Type::Duration},
                               {tr("Min"), Type::Duration},
                               {tr("Max"), Type::Duration}};
    if (m_statistics->ranks.size() > 1) {
        for (const int rank : m_statistics->ranks)
            columns << TableColumn{fill(tr("Rank %1"), rank), Type::Duration, tr("The total on this rank")};
    }
    m_histogram->show();
    m_table->setContents(columns, int(m_statistics->names.size()),
                         [all = m_statistics](int row, int column) -> QVariant {
                             const NameStatistics& entry = all->names[row];
                             const std::array<qlonglong, 6> numbers{entry.count,  entry.total,    entry.self,
                                                                    entry.mean(), entry.shortest, entry.longest};
                             if (column == 0)
                                 return entry.name;
                             if (column <= int(numbers.size()))
                                 return numbers[column - 1];
                             const auto total = entry.totalOn(all->ranks[column - 1 - int(numbers.size())]);
                             return total ? qlonglong(*total) : QVariant();
                         });
    const QString count = QLocale().toString(qlonglong(m_statistics->count));
    m_table->setSummary(m_statistics->cutCount > 0
                            ? fill(tr("Slices: %1, of which %2 cross an edge and count with their part inside"), count,
                                   m_statistics->cutCount)
                            : fill(tr("Slices: %1"), count));
    m_table->setCurrentRow(0);
    showHistogram(0);
}

void StatisticsPanel::showHistogram(int row)
{
    const NameStatistics& name = m_statistics->names[row];
    m_histogramJob.start(
        [area = *m_area, name](const CancelToken& cancel) { return durationHistogram(area, name, cancel); },
        [this, title = name.name](const Histogram& histogram) { m_histogram->setHistogram(title, histogram); });
}

} // namespace rankline
