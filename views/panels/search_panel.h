#pragma once

#include "model/explore/search.h"
#include "views/session/document.h"
#include "views/widgets/data_table.h"

namespace rankline {

/// Runs the search, dims the other slices, lists the first hits and steps through all of them.
class SearchPanel : public DataTable {
    Q_OBJECT

public:
    explicit SearchPanel(Document& document, int mostRows = 20000, QWidget* parent = nullptr);

    void setQuery(const SearchQuery& query);
    /// Goes round at the ends.
    void goToHit(Direction direction);

signals:
    /// A few characters, such as "3 of 120".
    void statusChanged(const QString& status);

private:
    void restart();
    void setHits(std::vector<SearchHit> hits);
    void clearHits(const QString& message);
    void showResult(SearchResult result);
    void arriveAt(const HitPlace& place, std::int64_t ordinal);
    void updateStatus();

    const OpenProfile& m_profile;
    Edits& m_edits;
    Viewport& m_viewport;
    Highlight& m_highlight;
    Navigation& m_navigation;
    int m_mostRows;
    SearchQuery m_query;
    std::optional<NameMatcher> m_matcher;
    std::shared_ptr<const Search> m_search;
    std::shared_ptr<const std::vector<SearchHit>> m_hits; ///< those that are listed
    std::optional<std::int64_t> m_count;
    std::optional<HitPlace> m_current;
    std::int64_t m_ordinal = 0; ///< of the current hit, from 1; -1 for the last while the count is unknown
    Job m_collectJob;
    Job m_stepJob;
};

} // namespace rankline
