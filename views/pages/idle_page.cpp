#include "views/pages/idle_page.h"

#include "views/charts/queue_chart.h"
#include "views/charts/stacked_bars.h"
#include "views/pages/empty_state.h"
#include "views/pages/page_splitter.h"
#include "views/pages/topic_table.h"

#include <QComboBox>
#include <QGridLayout>

#include <numeric>

namespace rankline {
namespace {

/// The bars join the small causes on the device, since more colours cannot be told apart. The host's are shades of one.
QList<StackedBars::Series> idleSeries()
{
    return {{causeTitle(IdleCause::Host), &Theme::host},         {causeTitle(IdleCause::Blocking), &Theme::host, 0.55},
            {causeTitle(IdleCause::Launch), &Theme::host, -0.5}, {IdlePage::tr("On the device"), &Theme::mutedText},
            {causeTitle(IdleCause::Rank), &Theme::waiting},      {causeTitle(IdleCause::Unknown), &Theme::free}};
}

std::size_t seriesOfCause(IdleCause cause)
{
    switch (cause) {
    case IdleCause::Host:
        return 0;
    case IdleCause::Blocking:
        return 1;
    case IdleCause::Launch:
        return 2;
    case IdleCause::Rank:
        return 4;
    case IdleCause::Unknown:
        return 5;
    default:
        return 3;
    }
}

/// The table of idle time. From the same gaps it gives the chart its groups, which are by rank and cause.
class ChartedIdleTable : public TopicTable {
public:
    using ChartGroups = std::function<void(const std::vector<IdleGroup>&)>;

    ChartedIdleTable(Document& document, ChartGroups chart)
        : TopicTable(document, idleTopic()), m_chart(std::move(chart))
    {
    }

protected:
    void startSumming(Job& job) override
    {
        job.start(
            [run = run(), scope = scope(), by = keys()](const CancelToken& cancel) {
                auto groupings = idleGroupings(*run, scope, {by, QStringList{u"rank"_s, u"cause"_s}}, cancel);
                return std::pair(idleGroupsTable(groupings.front(), by), std::move(groupings.back()));
            },
            [this](const std::pair<Table, std::vector<IdleGroup>>& result) {
                showTable(result.first);
                m_chart(result.second);
            });
    }

private:
    ChartGroups m_chart;
};

} // namespace

IdlePage::IdlePage(Document& document, QWidget* parent)
    : Page(document, parent), m_causes(new StackedBars(profile(), tr("Idle time chart"), idleSeries())),
      m_queueRank(new QComboBox), m_queue(new QueueChart(profile(), navigation()))
{
    m_queueRank->setAccessibleName(tr("Rank of the queue"));
    auto* queue = new QWidget;
    queue->setBackgroundRole(QPalette::Base);
    queue->setAutoFillBackground(true);
    auto* queueLayout = new QGridLayout(queue);
    queueLayout->setContentsMargins(0, 2, 4, 0);
    queueLayout->addWidget(m_queue, 0, 0);
    queueLayout->addWidget(m_queueRank, 0, 0, Qt::AlignTop | Qt::AlignRight);

    TopicTable* gaps =
        new ChartedIdleTable(document, [this](const std::vector<IdleGroup>& groups) { chartCauses(groups); });
    m_launches = new TopicTable(document, launchesTopic());
    m_queuePane = new ContentOrAdvice(queue);
    auto* parts = new PageSplitter({sideBySide(m_causes, m_queuePane, 58), gaps, m_launches});
    m_body = new ContentOrAdvice(parts);
    setBody(m_body);
    setFocusProxy(gaps);

    for (TopicTable* part : {gaps, m_launches})
        part->fitInto(*parts);
    connect(m_launches, &TopicTable::finished, this, [this](bool hasRows) {
        m_launches->setVisible(hasRows);
        if (!hasRows)
            m_queuePane->showShortfall(shortfall(Lack::Launches));
    });
    connect(m_causes, &StackedBars::barActivated, this,
            [this](int bar) { navigation().goTo(m_places.at(std::size_t(bar))); });
    connect(m_queueRank, &QComboBox::activated, this, &IdlePage::chartQueue);
    connect(gaps, &TopicTable::failed, m_causes, &Chart::showMessage);
    connect(&m_queueJob, &Job::failed, m_queue, &Chart::showMessage);
}

void IdlePage::refill()
{
    m_body->showContent();
    m_queuePane->showContent();
    m_launches->show();
    m_causes->showMessage(tr("Summing up…"));

    const QVariant chosen = m_queueRank->currentData();
    m_queueRank->clear();
    for (const int rank : scope().ranks.value_or(run()->capture().rankNumbers()))
        m_queueRank->addItem(fill(tr("Rank %1"), rank), rank);
    m_queueRank->setCurrentIndex(std::max(m_queueRank->findData(chosen), 0));
    m_queueRank->setVisible(m_queueRank->count() > 1);
    chartQueue();
}

void IdlePage::chartCauses(const std::vector<IdleGroup>& groups)
{
    if (groups.empty()) {
        const auto hasDeviceWork = [](const Rank& rank) { return rank.summary().breakdown.computing > 0; };
        if (std::ranges::any_of(run()->capture().ranks, hasDeviceWork))
            m_causes->showMessage(tr("No idle time was recorded here."));
        else
            m_body->showShortfall(shortfall(Lack::DeviceWork));
        return;
    }
    std::map<int, std::vector<const IdleGroup*>> byRank;
    for (const IdleGroup& group : groups)
        byRank[group.key.rank].push_back(&group);
    const auto seriesCount = std::size_t(idleSeries().size());
    std::vector<StackedBars::Bar> bars;
    m_places.clear();
    for (const auto& [rank, causes] : byRank) {
        bars.push_back({rank, std::vector<Time>(seriesCount)});
        for (const IdleGroup* group : causes)
            bars.back().values[seriesOfCause(group->key.cause)] += group->mean;
        m_places.push_back(std::ranges::max(causes, {}, &IdleGroup::longest)->longestPlace);
    }
    // Among hundreds of ranks, this is what gives the tallest bar a label.
    const auto idlest =
        int(std::ranges::max_element(bars, {},
                                     [](const StackedBars::Bar& bar) {
                                         return std::accumulate(bar.values.begin(), bar.values.end(), Time{0});
                                     }) -
            bars.begin());
    m_causes->setBars(tr("Idle time per step"), tr("Rank"), std::move(bars));
    m_causes->highlight(m_places.size() > 1 ? idlest : -1);
}

void IdlePage::chartQueue()
{
    // About two to a pixel.
    constexpr int bins = 1500;
    Scope one = scope();
    one.ranks = m_queueRank->count() > 0 ? QList{m_queueRank->currentData().toInt()} : QList<int>();
    m_queue->showMessage(tr("Summing up…"));
    m_queueJob.start(
        [run = run(), one](const CancelToken& cancel) {
            const std::vector<RankScope> scopes = resolveScope(*run, one, cancel);
            return scopes.empty() ? QueueCurve() : queueCurve(run->capture(), scopes.front(), bins, cancel);
        },
        [this](QueueCurve curve) {
            if (curve.bins.empty())
                m_queue->showMessage(tr("No launches were recorded here, so the queue is not known."));
            else
                m_queue->setCurve(std::move(curve));
        });
}

} // namespace rankline
