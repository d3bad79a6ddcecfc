#pragma once

#include "model/query/sql/query.h"

namespace rankline {

/// Whether `order by dur desc` may be served by the longest slices alone. If they run out, the query fails and sets
/// `ranOut`.
struct LongestFirst {
    bool isTried = false;
    bool ranOut = false;
};

/// Creates `slices`, `instants`, `counters` and `flows` as virtual tables. `source` and `longest` must outlive the
/// database.
void createEventTables(Database& database, const QuerySource& source, LongestFirst& longest, const CancelToken& cancel);

} // namespace rankline
