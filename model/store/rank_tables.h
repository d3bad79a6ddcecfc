#pragma once

#include "model/base/sqlite.h"
#include "model/store/rank_summary.h"

// The plain tables of a rank file.

namespace rankline {

void createRankTables(Database& database);
void writeRankTables(Database& database, const std::vector<RankSummary>& ranks, const std::vector<Label>& labels);
std::vector<RankSummary> readSummaries(const Database& database, const QString& path);
std::vector<Label> readLabels(const Database& database);

/// A CRC of the whole file but for SQLite's header and the page of the `seal` table, which records it.
std::int64_t rankFileChecksum(const QString& path);

} // namespace rankline
