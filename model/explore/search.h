#pragma once

#include "model/base/parallel.h"
#include "model/clock/alignment.h"
#include "model/explore/flow_chain.h"
#include "model/store/capture.h"

#include <QRegularExpression>

namespace rankline {

struct SearchQuery {
    QString text;
    bool isRegex = false;
    bool matchCase = false;
    bool wholeWord = false;
};

class NameMatcher {
public:
    /// Throws UsageError for a faulty regular expression. An empty text finds everything.
    explicit NameMatcher(const SearchQuery& query = {});
    bool operator()(const Label& label) const;

private:
    SearchQuery m_query;
    QRegularExpression m_expression;
};

/// Hits are ordered by their start on the common clock, then by rank and id.
struct HitPlace {
    Time start = 0;
    SliceRef slice;
    auto operator<=>(const HitPlace&) const = default;
};

struct SearchHit {
    HitPlace place;
    int lane = 0;
    int depth = 0;
    Slice slice;
    QString name;
};

struct SearchResult {
    std::int64_t count = 0;
    std::vector<SearchHit> first; ///< in order
};

/// The slices and instants whose names match. Everything here reads blocks, and throws Error or Cancelled.
class Search {
public:
    /// Over all ranks.
    Search(std::shared_ptr<const Capture> capture, const Alignment& alignment, const NameMatcher& matcher,
           const CancelToken& cancel = {});
    /// Over one lane.
    Search(std::shared_ptr<const Capture> capture, const Alignment& alignment, int rank, int lane);

    /// The hit after or before `from`; the first or last of all without it.
    std::optional<HitPlace> neighbour(std::optional<HitPlace> from, Direction direction,
                                      const CancelToken& cancel = {}) const;
    /// Counts the hits that touch `range` on the common clock, and keeps the first `limit`.
    SearchResult collect(std::size_t limit, TimeRange range = TimeRange::all(), const CancelToken& cancel = {}) const;

private:
    struct RankScope {
        const Rank* rank = nullptr;
        ClockMapping clock;
        std::vector<bool> wanted; ///< by label
        LabelMask mask;
    };
    struct RowScope {
        std::size_t rank = 0; ///< index into m_ranks
        int lane = 0;
        int depth = 0;
    };

    RankScope matchLabels(const Rank& rank, const Alignment& alignment, const NameMatcher& matcher) const;
    void addRows(std::size_t rank, int lane);
    void nameHits(std::vector<SearchHit>& hits) const;

    std::shared_ptr<const Capture> m_capture;
    std::vector<RankScope> m_ranks;
    std::vector<RowScope> m_rows;
};

} // namespace rankline
