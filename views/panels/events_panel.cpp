#include "views/panels/events_panel.h"

#include <QCheckBox>
#include <QComboBox>

namespace rankline {
namespace {

constexpr std::size_t mostListedEvents = 100000;

} // namespace

EventsPanel::EventsPanel(Document& document, QWidget* parent)
    : HitTable(document, tr("Events"), parent), m_rank(new QComboBox), m_lane(new QComboBox),
      m_visibleOnly(new QCheckBox(tr("Visible range only")))
{
    m_rank->setAccessibleName(tr("Rank"));
    m_rank->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_lane->setAccessibleName(tr("Lane"));
    m_lane->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_lane->setMinimumContentsLength(34);
    for (QWidget* control : std::initializer_list<QWidget*>{m_rank, m_lane, m_visibleOnly})
        addBarWidget(control);
    m_viewPause.setSingleShot(true);
    m_viewPause.setInterval(250);

    connect(m_rank, &QComboBox::activated, this, &EventsPanel::fillLanes);
    connect(m_lane, &QComboBox::activated, this, &EventsPanel::list);
    connect(m_visibleOnly, &QCheckBox::toggled, this, &EventsPanel::list);
    connect(&m_viewPause, &QTimer::timeout, this, &EventsPanel::list);
    connect(&document, &Document::captureChanged, this, &EventsPanel::fillRanks);
    connect(&document, &Document::alignmentChanged, this, &EventsPanel::list);
    connect(&document, &Document::viewChanged, this, [this] {
        // A click on a row moves the view, and must not take the rows away.
        if (m_visibleOnly->isChecked() && !isAncestorOf(window()->focusWidget()))
            m_viewPause.start();
    });
    connect(this, &DataTable::rowActivated, this, [this](int row) {
        if (std::size_t(row) < m_sampleTimes.size()) {
            const Time margin = std::min(this->document().viewRange().length() / 2, millisecond);
            const Time time = m_sampleTimes[row];
            this->document().revealRange({time - margin, time + margin}, m_rank->currentData().toInt());
        }
    });
    connect(&m_job, &Job::failed, this, &EventsPanel::clearHits);
    fillRanks();
}

void EventsPanel::showLane(LaneRef lane)
{
    m_rank->setCurrentIndex(m_rank->findData(lane.rank));
    fillLanes();
    m_lane->setCurrentIndex(lane.lane);
    list();
}

void EventsPanel::showEvent(QShowEvent* event)
{
    if (m_isOutdated)
        list();
    HitTable::showEvent(event);
}

void EventsPanel::fillRanks()
{
    const QVariant chosen = isVisible() ? m_rank->currentData() : QVariant();
    m_rank->clear();
    for (const Rank& rank : document().capture()->ranks)
        m_rank->addItem(fill(tr("Rank %1"), rank.number), rank.number);
    m_rank->setCurrentIndex(std::max(0, m_rank->findData(chosen)));
    fillLanes();
}

void EventsPanel::fillLanes()
{
    const QVariant chosen = m_lane->currentData();
    m_lane->clear();
    if (const Rank* rank = document().capture()->find(m_rank->currentData().toInt())) {
        for (const Lane& lane : rank->summary().lanes)
            m_lane->addItem(printable(lane.process + u" / "_s + lane.thread), lane.processKey + u'/' + lane.key);
    }
    m_lane->setCurrentIndex(std::max(0, m_lane->findData(chosen)));
    list();
}

void EventsPanel::list()
{
    m_job.cancel();
    m_sampleTimes.clear();
    clearHits(m_lane->count() == 0 ? tr("There are no lanes to list.") : tr("Reading the lane…"));
    m_isOutdated = !isVisible();
    if (m_isOutdated || m_lane->count() == 0)
        return;
    const LaneRef lane{m_rank->currentData().toInt(), m_lane->currentIndex()};
    const TimeRange range = m_visibleOnly->isChecked() ? document().viewRange() : TimeRange::all();
    if (document().capture()->at(lane.rank).file->lane(lane.lane).kind == LaneKind::Counter) {
        listSamples(lane, range);
        return;
    }
    m_job.start(
        [capture = document().capture(), alignment = document().alignment(), lane, range](const CancelToken& cancel) {
            return Search(capture, alignment, lane.rank, lane.lane).collect(mostListedEvents, range, cancel);
        },
        [this](SearchResult result) {
            setHits(std::move(result.first), false);
            summarise(result.count, hits().size());
        });
}

void EventsPanel::listSamples(LaneRef lane, TimeRange range)
{
    const auto file = document().capture()->at(lane.rank).file;
    m_job.start(
        [file, lane, range, clock = document().clock(lane.rank)](const CancelToken& cancel) {
            std::pair<std::int64_t, std::vector<Sample>> found;
            const TimeRange recorded = range == TimeRange::all() ? range : clock.toRecorded(range);
            for (const Row& row : file->lane(lane.lane).rows) {
                file->scan<Sample>(row, recorded, Fetch::Stream, [&](SliceId, const Sample& sample) {
                    if (found.first++ < std::int64_t(mostListedEvents))
                        found.second.push_back({clock.toAligned(sample.time), sample.value});
                    return !cancel.isCancelled();
                });
            }
            return found;
        },
        [this, unit = file->lane(lane.lane).unit](const std::pair<std::int64_t, std::vector<Sample>>& found) {
            std::vector<QVariantList> rows;
            for (const Sample& sample : found.second) {
                m_sampleTimes.push_back(sample.time);
                const bool isWhole = std::abs(sample.value) < 1e18 && sample.value == std::floor(sample.value);
                rows.push_back({qlonglong(sample.time - document().origin()),
                                isWhole ? QVariant(qlonglong(sample.value)) : QVariant(sample.value)});
            }
            setContents({{tr("Time"), TableColumn::Type::Instant},
                         {unit.isEmpty() ? tr("Value") : fill(tr("Value (%1)"), unit), TableColumn::Type::Number}},
                        std::move(rows));
            summarise(found.first, found.second.size());
        });
}

void EventsPanel::summarise(std::int64_t count, std::size_t listed)
{
    const QString all = QLocale().toString(qlonglong(count));
    setSummary(count > std::int64_t(listed) ? fill(tr("The first %1 of %2 events. Zoom in and list the visible range."),
                                                   QLocale().toString(qlonglong(listed)), all)
                                            : fill(tr("Events: %1"), all));
}

} // namespace rankline
