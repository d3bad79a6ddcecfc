#pragma once

#include "model/query/sql/event_cursor.h"

namespace rankline {

/// The longest slices of a scan, the longest first. A query for the ten longest that have some argument is answered by
/// these as a rule, and then reads the arguments of no others.
class LongestSlices {
public:
    /// Reads all of `events`, which are of `table`. Both references must outlive it.
    LongestSlices(const QuerySource& source, const EventTable& table, EventCursor events, const CancelToken& cancel);

    /// Whether the scan had no others.
    bool areAll() const { return m_areAll; }
    /// A cursor on the next one alone, or nothing after the last.
    std::optional<EventCursor> next();

private:
    struct Entry {
        Time duration;
        int rank;
        SliceId id;
    };

    const QuerySource& m_source;
    const EventTable& m_table;
    std::vector<Entry> m_entries; ///< the longest last
    bool m_areAll = true;
};

} // namespace rankline
