#include "views/panels/search_panel.h"

#include "model/explore/slice_tables.h"
#include <QLocale>

namespace rankline {

SearchPanel::SearchPanel(Document& document, int mostRows, QWidget* parent)
    : DataTable(document.profile(), tr("Search results"), parent), m_profile(document.profile()),
      m_edits(document.edits()), m_viewport(document.viewport()), m_highlight(document.highlight()),
      m_navigation(document.navigation()), m_mostRows(mostRows)
{
    connect(&m_profile, &OpenProfile::captureChanged, this, &SearchPanel::restart);
    connect(&m_edits, &Edits::alignmentChanged, this, &SearchPanel::restart);
    connect(this, &DataTable::rowActivated, this, [this](int row) {
        m_current = (*m_hits)[row].place;
        m_ordinal = row + 1;
        updateStatus();
    });
    leadTo(m_navigation);
    for (const Job* job : {&m_collectJob, &m_stepJob}) {
        connect(job, &Job::failed, this, [this](const QString& message) {
            clearHits(message);
            emit statusChanged(tr("Failed"));
        });
    }
    restart();
}

void SearchPanel::setQuery(const SearchQuery& query)
{
    m_query = query;
    restart();
}

void SearchPanel::restart()
{
    m_collectJob.cancel();
    m_stepJob.cancel();
    m_matcher.reset();
    m_search.reset();
    m_count.reset();
    m_current.reset();
    m_ordinal = 0;
    try {
        if (!m_query.text.isEmpty())
            m_matcher = NameMatcher(m_query);
        clearHits(m_matcher ? tr("Searching…")
                            : tr("Type in the search box above to find slices by name on all ranks."));
        updateStatus();
    } catch (const Error& error) {
        clearHits(error.message());
        emit statusChanged(tr("Invalid"));
    }
    if (m_matcher || m_highlight.searchFilter())
        m_highlight.setSearchFilter(m_matcher ? LabelFilter(*m_matcher) : LabelFilter());
    if (!m_matcher)
        return;

    m_collectJob.start(
        [this, capture = m_profile.capture(), alignment = m_edits.alignment(),
         matcher = *m_matcher](const CancelToken& cancel) {
            const auto search = std::make_shared<const Search>(capture, alignment, matcher, cancel);
            const auto first = search->neighbour({}, Direction::Forward, cancel);
            if (!first)
                return SearchResult();
            // Counting reads everything, so the first hit goes ahead.
            m_collectJob.post(cancel, [this, search, early = search->collect(1, {first->start, first->start}, cancel)] {
                m_search = search;
                setHits(early.first);
                setSummary(tr("Counting…"));
            });
            return search->collect(std::size_t(m_mostRows), TimeRange::all(), cancel);
        },
        [this](SearchResult result) { showResult(std::move(result)); });
}

void SearchPanel::setHits(std::vector<SearchHit> hits)
{
    m_hits = std::make_shared<std::vector<SearchHit>>(std::move(hits));
    setContents(hitsTable(m_profile.capture(), m_hits, m_viewport.origin()));
}

void SearchPanel::clearHits(const QString& message)
{
    m_hits = std::make_shared<std::vector<SearchHit>>();
    showMessage(message);
}

void SearchPanel::showResult(SearchResult result)
{
    m_count = result.count;
    if (m_ordinal < 0)
        m_ordinal += result.count + 1;
    if (result.count == 0) {
        clearHits(fill(tr("No slice is named like \"%1\"."), printable(m_query.text)));
    } else {
        setHits(std::move(result.first));
        const QString count = QLocale().toString(qlonglong(*m_count));
        setSummary(*m_count > m_mostRows
                       ? fill(tr("Hits: %1. The first %2 are listed; Next and Previous reach them all."), count,
                              QLocale().toString(m_mostRows))
                       : fill(tr("Hits: %1"), count));
        setCurrentRow(int(std::min<std::int64_t>(m_ordinal - 1, m_mostRows)));
    }
    updateStatus();
}

void SearchPanel::goToHit(Direction direction)
{
    if (!m_matcher || m_count == 0)
        return;
    const bool isForward = direction == Direction::Forward;
    const std::int64_t wanted = m_ordinal + (isForward ? 1 : -1);
    if (m_count && wanted >= 1 && wanted <= std::int64_t(m_hits->size())) {
        m_stepJob.cancel();
        arriveAt((*m_hits)[std::size_t(wanted - 1)].place, wanted);
        return;
    }
    m_stepJob.start(
        [known = m_search, capture = m_profile.capture(), alignment = m_edits.alignment(), matcher = *m_matcher,
         from = m_current, direction](const CancelToken& cancel) {
            const auto search = known ? known : std::make_shared<const Search>(capture, alignment, matcher, cancel);
            const auto next = from ? search->neighbour(from, direction, cancel) : std::nullopt;
            return std::pair(next ? next : search->neighbour({}, direction, cancel), !next);
        },
        [this, isForward](const std::pair<std::optional<HitPlace>, bool>& found) {
            const auto& [place, wentRound] = found;
            if (place && wentRound)
                arriveAt(*place, isForward ? 1 : m_count.value_or(-1));
            else if (place)
                arriveAt(*place, m_ordinal + (isForward ? 1 : -1));
        });
}

void SearchPanel::arriveAt(const HitPlace& place, std::int64_t ordinal)
{
    m_current = place;
    m_ordinal = ordinal;
    setCurrentRow(int(std::min<std::int64_t>(ordinal - 1, m_mostRows)));
    updateStatus();
    m_navigation.reveal(place.slice);
}

void SearchPanel::updateStatus()
{
    const QLocale locale;
    if (!m_matcher)
        emit statusChanged({});
    else if (!m_count)
        emit statusChanged(tr("Searching…"));
    else if (m_ordinal > 0)
        emit statusChanged(
            fill(tr("%1 of %2"), locale.toString(qlonglong(m_ordinal)), locale.toString(qlonglong(*m_count))));
    else
        emit statusChanged(fill(tr("%1 found"), locale.toString(qlonglong(*m_count))));
}

} // namespace rankline
