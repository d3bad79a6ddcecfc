#pragma once

#include "model/base/sqlite.h"
#include "model/store/rank_summary.h"

// The plain tables of a rank file, and the marks that every workspace file carries.

namespace rankline {

constexpr int formatVersion = 2;
constexpr int rankFileId = 0x524c524b;      // "RLRK"
constexpr int workspaceFileId = 0x524c5753; // "RLWS"

void stampFormat(Database& database, int applicationId);
/// Throws Error for a foreign file, and NewerFormatError for one of a later release.
void checkFormat(const Database& database, int applicationId, const QString& path);

void createRankTables(Database& database);
void writeRankTables(Database& database, const std::vector<RankSummary>& ranks, const std::vector<Label>& labels);
std::vector<RankSummary> readSummaries(const Database& database);
std::vector<Label> readLabels(const Database& database);

/// A CRC of the whole file but for SQLite's header and the page of the `seal` table, which records it.
std::int64_t rankFileChecksum(const QString& path);

} // namespace rankline
