#include "model/store/rank_tables.h"

#include "model/base/error.h"
#include "model/base/gzip.h"
#include "model/store/codec.h"
#include "model/store/file_format.h"

#include <QFile>
#include <QSet>

namespace rankline {
namespace {

constexpr qint64 pageBytes = 4096;
constexpr qint64 sqliteHeaderBytes = 100;
constexpr std::int64_t absent = std::numeric_limits<std::int64_t>::min();

template <class Numbers>
QString joinNumbers(const Numbers& numbers)
{
    QStringList texts;
    for (const auto number : numbers)
        texts << toText(number);
    return texts.join(u' ');
}

template <class Numbers>
Numbers splitNumbers(const QString& text)
{
    Numbers numbers;
    for (const QStringView part : QStringView(text).split(u' ', Qt::SkipEmptyParts))
        numbers.push_back(static_cast<typename Numbers::value_type>(part.toLongLong()));
    return numbers;
}

std::optional<std::int64_t> optionalAt(const Statement& row, int column)
{
    return row.isNull(column) ? std::nullopt : std::optional(row.integer(column));
}

TimeRange rangeAt(const Statement& row, int column)
{
    return {row.integer(column), row.integer(column + 1)};
}

Breakdown breakdownAt(const Statement& row, int column)
{
    return {row.integer(column), row.integer(column + 1), row.integer(column + 2), row.integer(column + 3)};
}

/// Format 2 appended columns to the tables of format 1.
std::int64_t appendedAt(const Statement& row, int column, std::int64_t otherwise = 0)
{
    return column < row.columnCount() ? row.integer(column) : otherwise;
}

RankSummary& rankAt(std::vector<RankSummary>& ranks, const Statement& row, int column)
{
    const auto part = std::size_t(appendedAt(row, column));
    if (part >= ranks.size())
        rejectContradiction();
    return ranks[part];
}

void writeLanes(Database& database, const RankSummary& rank)
{
    Statement insertLane = database.prepare("insert into lanes values (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)");
    Statement insertRow = database.prepare("insert into rows values (?,?,?,?,?,?,?,?)");
    int id = 0;
    const auto writeRow = [&](int depth, const Row& row) {
        std::vector<std::int64_t> levels;
        for (const Level& level : row.levels)
            levels.insert(levels.end(), {level.bucketBits, level.series});
        insertRow
            .with(id, depth, row.firstId, row.count, row.range.start, row.range.end, joinNumbers(levels), rank.part)
            .next();
    };
    for (const Lane& lane : rank.lanes) {
        insertLane
            .with(id, int(lane.kind), int(lane.role), lane.pid, lane.tid, lane.process, lane.processLabel, lane.thread,
                  lane.processKey, lane.key, int(lane.isMain), lane.pack, lane.unit, realToColumn(lane.low),
                  realToColumn(lane.high), rank.part, lane.hostThread)
            .next();
        int depth = 0;
        for (const Row& row : lane.rows)
            writeRow(depth++, row);
        if (lane.instants)
            writeRow(instantDepth, *lane.instants);
        ++id;
    }
}

void readLanes(const Database& database, std::vector<RankSummary>& ranks)
{
    for (Statement s = database.prepare("select * from lanes order by rowid"); s.next();) {
        rankAt(ranks, s, 15)
            .lanes.push_back({.kind = LaneKind(s.integer(1)),
                              .role = LaneRole(s.integer(2)),
                              .pid = s.text(3),
                              .tid = s.text(4),
                              .process = s.text(5),
                              .processLabel = s.text(6),
                              .thread = s.text(7),
                              .processKey = s.text(8),
                              .key = s.text(9),
                              .isMain = s.integer(10) != 0,
                              .pack = s.smallInteger(11),
                              .unit = s.text(12),
                              .low = realFromColumn(s.integer(13)),
                              .high = realFromColumn(s.integer(14)),
                              .hostThread = s.columnCount() > 16 ? s.text(16) : QString()});
    }
    for (Statement s = database.prepare("select * from rows order by rowid"); s.next();) {
        Row row{SliceId(s.integer(2)), std::uint32_t(s.integer(3)), rangeAt(s, 4), {}};
        const auto levels = splitNumbers<std::vector<std::int64_t>>(s.text(6));
        for (std::size_t i = 0; i + 1 < levels.size(); i += 2)
            row.levels.push_back({int(levels[i]), levels[i + 1]});
        std::vector<Lane>& lanes = rankAt(ranks, s, 7).lanes;
        const auto lane = static_cast<std::size_t>(s.integer(0));
        if (lane >= lanes.size() || row.levels.empty())
            rejectContradiction();
        if (s.integer(1) == instantDepth)
            lanes[lane].instants = std::move(row);
        else
            lanes[lane].rows.push_back(std::move(row));
    }
}

void writeCommunication(Database& database, const RankSummary& rank)
{
    Statement insert = database.prepare("insert into groups values (?,?,?,?,?)");
    for (const Group& group : rank.groups)
        insert.with(group.family, group.identity, group.name, joinNumbers(group.members), rank.part).next();
    insert = database.prepare("insert into declared_groups values (?,?,?,?)");
    for (const DeclaredGroup& group : rank.declaredGroups)
        insert.with(group.name, group.role, joinNumbers(group.members), rank.part).next();
    insert = database.prepare("insert into call_types values (?,?,?,?,?,?,?,?,?)");
    for (std::size_t index = 0; index < rank.collectives.typeCount(); ++index) {
        const auto& [name, counterAt, kind, group, lane, peer, elements, bytes] = rank.collectives.type(index);
        insert.with(name, counterAt, kind, group, lane, peer, elements, bytes, rank.part).next();
    }
}

/// Calls of one rank repeat the same few names.
class SharedTexts {
public:
    QString operator()(const QString& text) { return *m_texts.insert(text); }

private:
    QSet<QString> m_texts;
};

/// Format 1, and format 2 without the column `calls`, have a row for each call.
void readCallRows(const Database& database, std::vector<RankSummary>& ranks)
{
    SharedTexts share;
    std::vector<std::vector<CallDescription>> calls(ranks.size());
    for (Statement s = database.prepare("select * from collectives order by rowid"); s.next();) {
        calls[std::size_t(rankAt(ranks, s, 12).part)].push_back(
            {SliceId(s.integer(0)), rangeAt(s, 1), share(s.text(3)), share(s.text(4)), s.smallInteger(5), s.integer(6),
             s.integer(7), s.integer(8), s.smallInteger(9), s.smallInteger(10), appendedAt(s, 13, -1),
             int(appendedAt(s, 14)), int(appendedAt(s, 15, -1)), appendedAt(s, 16)});
    }
    for (RankSummary& rank : ranks)
        rank.collectives = CallList(calls[std::size_t(rank.part)]);
}

constexpr std::string_view selectBlock = "select data from blocks where id = ?";

std::string_view frameOf(Statement& select, BlockId id)
{
    if (!select.with(id).next())
        rejectContradiction();
    return select.bytes(0);
}

std::vector<StoredCall> readStoredCalls(const QString& path, const std::vector<BlockId>& blocks)
{
    std::vector<StoredCall> calls;
    if (blocks.empty())
        return calls;
    const Database database(path, Database::Access::Immutable);
    Statement select = database.prepare(selectBlock);
    calls.reserve(blocks.size() * recordsPerBlock);
    for (const BlockId id : blocks)
        std::ranges::copy(decodeBlock<StoredCall>(decompressBlockOf(path, frameOf(select, id))),
                          std::back_inserter(calls));
    return calls;
}

void readCallBlocks(const Database& database, const QString& path, std::vector<RankSummary>& ranks)
{
    SharedTexts share;
    std::vector<std::vector<CallType>> types(ranks.size());
    for (Statement s = database.prepare("select * from call_types order by rowid"); s.next();) {
        types[std::size_t(rankAt(ranks, s, 8).part)].push_back({share(s.text(0)), s.smallInteger(1), share(s.text(2)),
                                                                s.smallInteger(3), s.smallInteger(4), s.smallInteger(5),
                                                                s.integer(6), s.integer(7)});
    }
    for (RankSummary& rank : ranks) {
        Statement select = database.prepare(selectBlock);
        std::vector<BlockId> blocks;
        std::size_t count = 0;
        for (const BlockRef& ref : decodeBlock<BlockRef>(decompress(frameOf(select, rank.calls)))) {
            count += ref.summary.count;
            blocks.push_back(ref.block);
        }
        rank.collectives =
            CallList(types[std::size_t(rank.part)], count, [path, blocks] { return readStoredCalls(path, blocks); });
    }
}

void readCommunication(const Database& database, const QString& path, std::vector<RankSummary>& ranks)
{
    for (Statement s = database.prepare("select * from groups order by rowid"); s.next();)
        rankAt(ranks, s, 4).groups.push_back({s.text(0), s.text(1), s.text(2), splitNumbers<QList<int>>(s.text(3))});
    if (ranks.front().importerVersion > 0) {
        for (Statement s = database.prepare("select * from declared_groups order by rowid"); s.next();)
            rankAt(ranks, s, 3).declaredGroups.push_back({s.text(0), s.text(1), splitNumbers<QList<int>>(s.text(2))});
    }
    if (ranks.front().calls == 0)
        readCallRows(database, ranks);
    else
        readCallBlocks(database, path, ranks);
}

void writeRank(Database& database, const RankSummary& rank)
{
    const Breakdown& total = rank.breakdown;
    database.prepare("insert into rank values (nullif(?,-1),?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)")
        .with(rank.recordedRank.value_or(-1), rank.worldSize, rank.host, rank.sliceCount, rank.range.start,
              rank.range.end, total.computing, total.communication, total.notOverlapped, total.free,
              joinNumbers(rank.flowCategories), rank.arguments, rank.flowsBySource, rank.flowsByTarget, rank.stepRuns,
              rank.hostPart, rank.importerVersion, int(rank.isMerged), rank.memory, rank.calls, int(rank.kind),
              rank.callers, rank.launches, rank.launchesByTime, rank.callStatus, rank.setup.toJson())
        .next();
    writeLanes(database, rank);
    writeCommunication(database, rank);
    Statement insert = database.prepare("insert into steps values (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)");
    for (const auto& [number, range, sums, work, isInferred, replaysGraph, serving] : rank.steps) {
        insert
            .with(number, range.start, range.end, sums.computing, sums.communication, sums.notOverlapped, sums.free,
                  rank.part, work.start, work.end, int(isInferred), int(replaysGraph), int(serving.phase),
                  serving.batch, serving.tokens)
            .next();
    }
    insert = database.prepare("insert into diagnostics values (?1,?2,?3,?4,nullif(?5,?7),nullif(?6,?7),?8)");
    for (const Diagnostic& entry : rank.diagnostics) {
        insert
            .with(entry.code(), entry.source, entry.detail, entry.count, entry.offset.value_or(absent),
                  entry.time.value_or(absent), absent, rank.part)
            .next();
    }
}

} // namespace

void createRankTables(Database& database)
{
    // `seal` comes first, so that it owns page 2.
    database.execute("pragma page_size = " + std::to_string(pageBytes) + R"(;
        pragma journal_mode = off; begin;
        create table seal (checksum);
        create table blocks (id integer primary key, data blob);
        create table labels (id integer primary key, name, category, color_name, role, link, step_number, effect);
        create table rank (recorded_rank, world_size, host, slices, start_ns, end_ns, computing, communication,
            not_overlapped, free, flow_categories, arguments, flows_by_source, flows_by_target, step_runs, host_part,
            importer_version, is_merged, memory, calls, kind, callers, launches, launches_by_time, call_status,
            setup);
        create table lanes (id, kind, role, pid, tid, process, process_label, thread, process_key, key, is_main, pack,
            unit, low, high, part, host_thread);
        create table rows (lane, depth, first_id, count, start_ns, end_ns, levels, part);
        create table steps (number, start_ns, end_ns, computing, communication, not_overlapped, free, part,
            work_start_ns, work_end_ns, inferred, replays_graph, phase, batch, tokens);
        create table groups (family, identity, name, members, part);
        create table declared_groups (name, role, members, part);
        create table call_types (name, counter_at, kind, group_id, lane, peer, elements, bytes, part);
        create table diagnostics (code, source, detail, count, byte_offset, time_ns, part))");
    stampFormat(database, rankFileId);
}

void writeRankTables(Database& database, const std::vector<RankSummary>& ranks, const std::vector<Label>& labels)
{
    for (const RankSummary& rank : ranks)
        writeRank(database, rank);
    Statement insert = database.prepare("insert into labels values (?,?,?,?,?,?,?,?)");
    std::int64_t id = 0;
    for (const Label& label : labels)
        insert
            .with(id++, label.name, label.category, label.colorName, int(label.role), int(label.link), label.stepNumber,
                  int(label.effect))
            .next();
}

std::vector<RankSummary> readSummaries(const Database& database, const QString& path)
{
    std::vector<RankSummary> ranks;
    for (Statement s = database.prepare("select * from rank order by rowid"); s.next();) {
        ranks.push_back({.recordedRank = s.isNull(0) ? std::nullopt : std::optional(s.smallInteger(0)),
                         .worldSize = s.smallInteger(1),
                         .host = s.text(2),
                         .sliceCount = s.integer(3),
                         .range = rangeAt(s, 4),
                         .breakdown = breakdownAt(s, 6),
                         .flowCategories = splitNumbers<std::vector<LabelId>>(s.text(10)),
                         .arguments = s.integer(11),
                         .flowsBySource = s.integer(12),
                         .flowsByTarget = s.integer(13),
                         .stepRuns = appendedAt(s, 14),
                         .part = int(ranks.size()),
                         .hostPart = int(appendedAt(s, 15)),
                         .importerVersion = int(appendedAt(s, 16)),
                         .isMerged = appendedAt(s, 17) != 0,
                         .memory = appendedAt(s, 18),
                         .calls = appendedAt(s, 19),
                         .kind = CaptureKind(appendedAt(s, 20)),
                         .callers = appendedAt(s, 21),
                         .launches = appendedAt(s, 22),
                         .launchesByTime = appendedAt(s, 23),
                         .callStatus = s.columnCount() > 24 ? s.text(24) : QString(),
                         .setup = s.columnCount() > 25 ? Setup::fromJson(s.text(25)) : Setup()});
    }
    if (ranks.empty())
        rejectContradiction();
    readLanes(database, ranks);
    readCommunication(database, path, ranks);
    for (Statement s = database.prepare("select * from steps order by rowid"); s.next();) {
        rankAt(ranks, s, 7)
            .steps.push_back({s.smallInteger(0), rangeAt(s, 1), breakdownAt(s, 3),
                              s.columnCount() > 8 ? rangeAt(s, 8) : TimeRange(), appendedAt(s, 10) != 0,
                              appendedAt(s, 11) != 0,
                              s.columnCount() > 14
                                  ? Serving{ServingPhase(std::clamp(s.smallInteger(12), 0, int(ServingPhase::Mixed))),
                                            s.smallInteger(13), s.smallInteger(14)}
                                  : Serving()});
    }
    for (Statement s = database.prepare("select * from diagnostics order by rowid"); s.next();) {
        if (const auto problem = problemWithCode(s.text(0)))
            rankAt(ranks, s, 6)
                .diagnostics.push_back(
                    {*problem, s.text(1), s.text(2), s.integer(3), optionalAt(s, 4), optionalAt(s, 5), {}});
    }
    // Before the column `kind`, only this note told a log.
    for (RankSummary& rank : ranks) {
        if (std::ranges::count(rank.diagnostics, Problem::CallLog, &Diagnostic::problem) > 0)
            rank.kind = CaptureKind::CallLog;
    }
    return ranks;
}

std::vector<Label> readLabels(const Database& database)
{
    std::vector<Label> labels;
    for (Statement s = database.prepare("select * from labels order by id"); s.next();)
        labels.push_back({s.text(1), s.text(2), s.text(3), Role(s.integer(4)), LinkKind(appendedAt(s, 5)),
                          int(appendedAt(s, 6, noStep)), Effect(appendedAt(s, 7))});
    return labels;
}

std::int64_t rankFileChecksum(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw Error(file.errorString());
    std::vector<unsigned char> buffer(std::size_t{1} << 16);
    std::uint32_t crc = 0;
    const auto addNext = [&](qint64 bytes) {
        const qint64 got = file.read(reinterpret_cast<char*>(buffer.data()), bytes);
        if (got > 0)
            crc = extendedCrc32(crc, std::span(buffer).first(std::size_t(got)));
        return got > 0;
    };
    file.seek(sqliteHeaderBytes);
    addNext(pageBytes - sqliteHeaderBytes);
    file.seek(2 * pageBytes);
    while (addNext(std::ssize(buffer))) {
    }
    return crc;
}

} // namespace rankline
