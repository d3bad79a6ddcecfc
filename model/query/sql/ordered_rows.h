#pragma once

#include "model/query/sql/event_cursor.h"

#include <map>
#include <set>

namespace rankline {

/// The rows of a scan in the order of columns that have few values, such as the name or the step. Sorting would compare
/// a long name for each row many times, and this compares each name once. The rows wait as a few bytes each.
class OrderedRows {
public:
    struct Term {
        EventColumn column;
        bool isDescending = false;
    };
    using Cell = std::variant<std::monostate, std::int64_t, std::string_view>;

    static bool canOrderBy(EventColumn column);
    static bool canHold(EventColumn column) { return column != EventColumn::Args; }

    /// Reads all of `events`. `used` are the columns that will be asked for. Their texts go into `texts`, where they
    /// outlast the scan.
    OrderedRows(EventCursor events, std::vector<Term> order, const std::vector<EventColumn>& used,
                std::set<std::string>& texts, const CancelToken& cancel);
    Q_DISABLE_COPY_MOVE(OrderedRows)

    bool atEnd() const { return m_group == m_groups.end(); }
    void next();
    const Cell& cell(EventColumn column) const { return m_cells[std::size_t(column)]; }
    std::int64_t rowId() const { return m_rowId; }

private:
    /// The values of m_order, which all rows of a group share.
    using Key = std::vector<Cell>;
    struct KeyOrder {
        const std::vector<Term>* terms;
        bool operator()(const Key& a, const Key& b) const;
    };
    struct Rows {
        std::string bytes;
        std::int64_t lastId = 0;
    };
    using Groups = std::map<Key, Rows, KeyOrder>;

    void read(EventCursor& events, std::set<std::string>& texts, const CancelToken& cancel);
    void enterGroup();
    void readRow();

    std::vector<Term> m_order;
    std::vector<EventColumn> m_integers; ///< the used columns that m_order lacks
    Groups m_groups{KeyOrder{&m_order}};
    Groups::const_iterator m_group;
    const char* m_next = nullptr;
    std::array<Cell, std::size_t(EventColumn::SourceRank) + 1> m_cells;
    std::int64_t m_rowId = 0;
};

} // namespace rankline
