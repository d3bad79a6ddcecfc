#include "views/pages/idle_page.h"

#include "views/charts/queue_chart.h"
#include "views/charts/stacked_bars.h"
#include "views/pages/topic_table.h"
#include "views/widgets/data_table.h"

#include <QComboBox>
#include <QSplitter>
#include <QVBoxLayout>

#include <numeric>

namespace rankline {
namespace {

/// The bars join the small causes on the device, since more colours cannot be told apart.
QList<StackedBars::Series> idleSeries()
{
    return {{causeTitle(IdleCause::Host), &Theme::host},
            {causeTitle(IdleCause::Blocking), &Theme::anchor},
            {causeTitle(IdleCause::Launch), &Theme::communication},
            {IdlePage::tr("Device"), &Theme::computing},
            {causeTitle(IdleCause::Unknown), &Theme::free}};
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
    case IdleCause::Unknown:
        return 4;
    default:
        return 3;
    }
}

TopicTable* titledTopicTable(Document& document, const Topic& topic)
{
    auto* table = new TopicTable(document, topic);
    QObject::connect(table, &TopicTable::filled, table,
                     [table, title = topic.title] { table->table().setSummary(title); });
    return table;
}

QSplitter* idleSplitter(Qt::Orientation orientation, QWidget* first, QWidget* other)
{
    auto* splitter = new QSplitter(orientation);
    splitter->addWidget(first);
    splitter->addWidget(other);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({6000, 4000});
    return splitter;
}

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

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(idleSplitter(Qt::Vertical,
                                   idleSplitter(Qt::Horizontal, titledTopicTable(document, idleTopic()), m_causes),
                                   idleSplitter(Qt::Horizontal, titledTopicTable(document, launchesTopic()), queue)));

    connect(m_causes, &StackedBars::barActivated, this,
            [this](int bar) { navigation().goTo(m_places.at(std::size_t(bar))); });
    connect(m_queueRank, &QComboBox::activated, this, &IdlePage::chartQueue);
    connect(&m_causesJob, &Job::failed, m_causes, &Chart::showMessage);
    connect(&m_queueJob, &Job::failed, m_queue, &Chart::showMessage);
}

void IdlePage::refill()
{
    m_causes->showMessage(tr("Summing up…"));
    m_causesJob.start([run = run(), request = SummaryRequest{scope(), {u"rank"_s, u"cause"_s}}](
                          const CancelToken& cancel) { return idleGroups(*run, request, cancel); },
                      [this](const std::vector<IdleGroup>& groups) { chartCauses(groups); });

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
        m_causes->showMessage(tr("No idle time was recorded here."));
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
    m_causes->setBars(tr("Per step"), tr("Rank"), std::move(bars));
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
