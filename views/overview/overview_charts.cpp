#include "views/overview/overview_charts.h"

#include "views/charts/stacked_bars.h"
#include "views/charts/step_time_chart.h"
#include "views/overview/card.h"
#include "views/panels/analysis_status.h"
#include "views/panels/lateness_panel.h"

#include <QGridLayout>

#include <set>

namespace rankline {
namespace {

/// Below this, a chart's axes and legend leave no room for its data.
constexpr int leastChartCardHeight = 210;
/// From here on, two rows of charts each get a good height.
constexpr int heightForTwoChartRows = 520;

/// Beyond this, the bars in a card merge and one rank that differs is lost among them.
constexpr std::size_t mostRankBars = 64;
/// Each of so many still gets its label.
constexpr std::size_t sampledRankBars = 12;

/// The worst stragglers, and ranks spread evenly from the least exposed communication to the most.
std::vector<BreakdownRow> tellingRanks(std::vector<BreakdownRow> rows, const Report& report)
{
    std::set<int> chosen;
    for (const Straggler& straggler : report.stragglers) {
        if (chosen.size() < sampledRankBars / 2)
            chosen.insert(straggler.rank);
    }
    std::ranges::stable_sort(rows, {}, [](const BreakdownRow& row) { return row.breakdown.notOverlapped; });
    const std::size_t others = sampledRankBars - chosen.size();
    for (std::size_t n = 0; n < others; ++n)
        chosen.insert(rows[n * (rows.size() - 1) / (others - 1)].rank);
    std::erase_if(rows, [&](const BreakdownRow& row) { return !chosen.contains(row.rank); });
    std::ranges::sort(rows, {}, &BreakdownRow::rank);
    return rows;
}

/// Its card has the title.
class UntitledStepChart : public StepTimeChart {
public:
    explicit UntitledStepChart(Document& document) : StepTimeChart(document.profile(), document.navigation())
    {
        setTitle({});
    }
};

} // namespace

OverviewCharts::OverviewCharts(Document& document, QWidget* parent)
    : QWidget(parent), m_profile(document.profile()), m_analysis(document.analysis()),
      m_steps(new UntitledStepChart(document)),
      m_breakdown(new StackedBars(m_profile, tr("Breakdown chart"),
                                  {{tr("Computing"), &Theme::computing},
                                   {tr("Not Overlapped"), &Theme::notOverlapped},
                                   {tr("Free"), &Theme::free}})),
      m_stepsCard(newCard(tr("Step times"), m_steps, tr("Steps"), PageId::Steps)),
      m_breakdownCard(newCard(tr("Where the time went"), m_breakdown, tr("Breakdown"), PageId::Breakdown)),
      m_latenessCard(newCard(tr("Lateness"), new LatenessPanel(document), tr("Waits"), PageId::Waits)),
      m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins({});
    m_grid->setSpacing(12);
    m_grid->setSizeConstraint(QLayout::SetNoConstraint);
    setMinimumHeight(leastChartCardHeight);
    connect(&m_job, &Job::failed, m_steps, &Chart::showMessage);
    connect(m_breakdown, &StackedBars::barActivated, this, [this, &navigation = document.navigation()](int bar) {
        const BreakdownRow& row = m_rows.at(std::size_t(bar));
        navigation.goTo({row.rank, {}, row.range});
    });
    followAnalysis(m_profile, m_analysis, this, &OverviewCharts::rebuild);
}

Card* OverviewCharts::newCard(const QString& title, QWidget* chart, const QString& link, PageId page)
{
    auto* card = new Card(title, chart, this);
    card->setLink(link);
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(card, &Card::linkClicked, this, [this, page] { emit pageRequested(page); });
    return card;
}

void OverviewCharts::rebuild()
{
    m_job.cancel();
    const auto& report = m_analysis.report();
    if (!report)
        return;
    // The headline has all that a chart of one step would say.
    const JobGraph* job = m_profile.run()->graph.ready();
    m_stepsCard->setVisible(!job || !job->steps().areRecorded || job->steps().numbers.size() > 1);
    chartSteps();
    chartBreakdown(*report);
    // The headline says why there is no lateness.
    m_latenessCard->setVisible(!report->ops.empty());
    arrange();
}

void OverviewCharts::chartSteps()
{
    m_steps->showMessage(tr("Summing up…"));
    m_job.start(
        [run = m_profile.run()](const CancelToken& cancel) {
            std::vector<RankStepTime> times = stepTimes(*run, {}, cancel);
            std::erase_if(times, [](const RankStepTime& time) { return time.step == noStep; });
            return times;
        },
        [this](const std::vector<RankStepTime>& times) {
            if (times.empty())
                m_steps->showMessage(tr("No steps were recorded. Call the profiler's step() in each, or right-click a "
                                        "range in the timeline to make it the steps."));
            else
                m_steps->setSteps(times);
        });
}

void OverviewCharts::chartBreakdown(const Report& report)
{
    // A single rank has no peers to stand beside, so its steps do.
    const Capture& capture = *m_profile.capture();
    m_rows = capture.ranks.size() == 1 ? breakdownByStep(capture) : std::vector<BreakdownRow>();
    const bool isByStep = !m_rows.empty();
    if (!isByStep)
        m_rows = breakdownByRank(capture);
    const bool isSample = capture.ranks.size() > mostRankBars;
    if (isSample)
        m_rows = tellingRanks(std::move(m_rows), report);
    m_breakdownCard->setNote(isSample ? fill(tr("%1 of %2 ranks"), m_rows.size(), capture.ranks.size()) : QString());

    std::vector<StackedBars::Bar> bars;
    bool isMeasured = false;
    int culprit = -1;
    for (const BreakdownRow& row : m_rows) {
        const Breakdown& times = row.breakdown;
        isMeasured = isMeasured || times.computing > 0 || times.communication > 0;
        if (!report.stragglers.empty() && report.stragglers.front().rank == row.rank)
            culprit = int(bars.size());
        bars.push_back({row.step.value_or(row.rank), {times.computing, times.notOverlapped, times.free}});
    }
    if (!isMeasured) {
        return m_breakdown->showMessage(
            tr("No computing or communication was recorded. Have the profiler record the device's activity too."));
    }
    m_breakdown->setBars({}, isByStep ? tr("Step") : tr("Rank"), std::move(bars));
    m_breakdown->highlight(culprit);
}

void OverviewCharts::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

/// Side by side, or on a tall screen with the lateness across a row of its own.
void OverviewCharts::arrange()
{
    QList<Card*> top{m_stepsCard, m_breakdownCard, m_latenessCard};
    top.removeIf([](const Card* card) { return card->isHidden(); });
    const bool hasTwoRows = top.contains(m_latenessCard) && height() >= heightForTwoChartRows;
    if (hasTwoRows)
        top.removeLast();
    if (std::exchange(m_topRow, top) == top && m_grid->rowStretch(1) == int(hasTwoRows))
        return;
    for (Card* card : {m_stepsCard, m_breakdownCard, m_latenessCard})
        m_grid->removeWidget(card);
    for (int column = 0; column < 3; ++column) {
        if (column < top.size())
            m_grid->addWidget(top[column], 0, column);
        m_grid->setColumnStretch(column, column < top.size() ? 1 : 0);
    }
    if (hasTwoRows)
        m_grid->addWidget(m_latenessCard, 1, 0, 1, int(top.size()));
    m_grid->setRowStretch(0, 1);
    m_grid->setRowStretch(1, int(hasTwoRows));
}

} // namespace rankline
