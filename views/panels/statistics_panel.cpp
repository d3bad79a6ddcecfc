#include "views/panels/statistics_panel.h"

#include "model/inspect/counter_statistics.h"
#include "model/inspect/slice_tables.h"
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
        html +=
            Text::tr("The sum is larger than the covered time because slices nest, run in parallel or are no work.") +
            u' ';
    if (statistics.covered < statistics.length)
        html += fill(Text::tr("No work runs for %1."), formatDuration(statistics.length - statistics.covered));
    return html;
}

} // namespace

StatisticsPanel::StatisticsPanel(Document& document, QWidget* parent)
    : QWidget(parent), m_profile(document.profile()), m_edits(document.edits()), m_selection(document.selection()),
      m_totals(new QLabel), m_table(new DataTable(m_profile, tr("Statistics"))),
      m_histogram(new HistogramChart(m_profile))
{
    m_totals->setAccessibleName(tr("Totals"));
    m_totals->setTextFormat(Qt::RichText);
    m_totals->setWordWrap(true);
    m_totals->setContentsMargins(8, 5, 8, 0);
    m_totals->setToolTip(tr(
        "Length: from the start of the range to its end.\nCovered: the time in which at least one "
        "slice runs. On a stream, waits and annotations cover nothing.\nSum: the durations of all slices added up."));
    auto* columns = new QSplitter;
    columns->addWidget(m_table);
    columns->addWidget(m_histogram);
    columns->setSizes({7600, 2400});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_totals);
    layout->addWidget(columns, 1);

    connect(&m_selection, &Selection::selectionChanged, this, &StatisticsPanel::readSelection);
    connect(&m_profile, &OpenProfile::ranksReplaced, this, &StatisticsPanel::dropOutdatedArea);
    connect(&m_edits, &Edits::alignmentChanged, this, &StatisticsPanel::measure);
    connect(m_table, &DataTable::currentRowChanged, this, &StatisticsPanel::showHistogram);
    m_table->leadTo(document.navigation());
    connect(&m_job, &Job::failed, this, &StatisticsPanel::clear);
    connect(&m_histogramJob, &Job::failed, this, &StatisticsPanel::clear);
    measure();
}

void StatisticsPanel::readSelection()
{
    // The table stays while the user looks at the slices that it leads to.
    if (m_selection.slice())
        return;
    m_area.reset();
    if (m_selection.area()) {
        m_area = {m_profile.capture(), {}, m_selection.area()->range};
        const auto& roles = m_selection.area()->rolesByRankAndLane;
        for (const RunLaneRef lane : m_selection.area()->lanes) {
            const auto drawn = roles.find({lane.rank, lane.lane});
            m_area->lanes.push_back({lane.rank, lane.lane, drawn == roles.end() ? RoleSet() : drawn->second});
        }
    }
    measure();
}

/// The area outlives its selection while a slice is selected.
void StatisticsPanel::dropOutdatedArea()
{
    const auto isKept = [this](int rank) { return keepsRank(*m_area->capture, *m_profile.capture(), rank); };
    if (!m_area || std::ranges::all_of(m_area->lanes, isKept, &Area::RankLane::rank))
        return;
    m_area.reset();
    measure();
}

void StatisticsPanel::measure()
{
    if (!m_area) {
        clear(tr("Drag over lanes in the timeline to measure the slices there."));
        return;
    }
    clear(tr("Measuring… Press Esc in the timeline to stop."));
    m_area->alignment = m_edits.alignment();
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
        m_job.start([area = *m_area](const CancelToken& cancel) { return counterStatistics(area, cancel); },
                    [this](const Table& counters) {
                        if (counters.rows.empty())
                            return m_table->showMessage(tr("There are no slices in the selected area."));
                        m_totals->hide();
                        m_table->setContents(counters);
                        m_table->setSummary(fill(tr("Counters over %1"), formatDuration(m_statistics->length)));
                    });
        return;
    }
    m_histogram->show();
    m_table->setContents(statisticsTable(m_statistics));
    const QString count = QLocale().toString(qlonglong(m_statistics->count));
    m_table->setSummary(m_statistics->cutCount > 0
                            ? fill(tr("Slices: %1. Partly outside the selection: %2 (only the part inside is counted)"),
                                   count, m_statistics->cutCount)
                            : fill(tr("Slices: %1"), count));
    m_table->setCurrentRow(0);
    showHistogram(0);
}

void StatisticsPanel::showHistogram(int row)
{
    if (m_statistics->names.empty()) // the rows are counters
        return;
    const NameStatistics& name = m_statistics->names[row];
    m_histogramJob.start(
        [area = *m_area, name](const CancelToken& cancel) { return durationHistogram(area, name, cancel); },
        [this, title = name.name](const Histogram& histogram) { m_histogram->setHistogram(title, histogram); });
}

} // namespace rankline
