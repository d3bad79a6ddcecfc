#include "model/store/rank_tables.h"

#include "model/base/error.h"

#include <QFile>
#include <QSet>

#include <isa-l/crc.h>

namespace rankline {
namespace {

constexpr qint64 pageBytes = 4096;
constexpr qint64 sqliteHeaderBytes = 100;
constexpr int instantsDepth = -1;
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

void writeLanes(Database& database, const std::vector<Lane>& lanes)
{
    Statement insertLane = database.prepare("insert into lanes values (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)");
    Statement insertRow = database.prepare("insert into rows values (?,?,?,?,?,?,?)");
    int id = 0;
    const auto writeRow = [&](int depth, const Row& row) {
        std::vector<std::int64_t> levels;
        for (const Level& level : row.levels)
            levels.insert(levels.end(), {level.bucketBits, level.series});
        insertRow.with(id, depth, row.firstId, row.count, row.range.start, row.range.end, joinNumbers(levels)).next();
    };
    for (const Lane& lane : lanes) {
        insertLane
            .with(id, int(lane.kind), int(lane.role), lane.pid, lane.tid, lane.process, lane.processLabel, lane.thread,
                  lane.processKey, lane.key, int(lane.isMain), lane.pack, lane.unit, realToColumn(lane.low),
                  realToColumn(lane.high))
            .next();
        int depth = 0;
        for (const Row& row : lane.rows)
            writeRow(depth++, row);
        if (lane.instants)
            writeRow(instantsDepth, *lane.instants);
        ++id;
    }
}

std::vector<Lane> readLanes(const Database& database)
{
    std::vector<Lane> lanes;
    for (Statement s = database.prepare("select * from lanes order by id"); s.next();) {
        lanes.push_back({LaneKind(s.integer(1)),
                         LaneRole(s.integer(2)),
                         s.text(3),
                         s.text(4),
                         s.text(5),
                         s.text(6),
                         s.text(7),
                         s.text(8),
                         s.text(9),
                         s.integer(10) != 0,
                         s.smallInteger(11),
                         {},
                         {},
                         s.text(12),
                         realFromColumn(s.integer(13)),
                         realFromColumn(s.integer(14))});
    }
    for (Statement s = database.prepare("select * from rows order by rowid"); s.next();) {
        Row row{SliceId(s.integer(2)), std::uint32_t(s.integer(3)), rangeAt(s, 4), {}};
        const auto levels = splitNumbers<std::vector<std::int64_t>>(s.text(6));
        for (std::size_t i = 0; i + 1 < levels.size(); i += 2)
            row.levels.push_back({int(levels[i]), levels[i + 1]});
        const auto lane = static_cast<std::size_t>(s.integer(0));
        if (lane >= lanes.size() || row.levels.empty())
            throw Error(Text::tr("its tables contradict each other"));
        if (s.integer(1) == instantsDepth)
            lanes[lane].instants = std::move(row);
        else
            lanes[lane].rows.push_back(std::move(row));
    }
    return lanes;
}

std::vector<Collective> readCollectives(const Database& database)
{
    QSet<QString> shared; // a thousand ranks repeat the same few names
    const auto share = [&](const QString& text) { return *shared.insert(text); };
    std::vector<Collective> collectives;
    for (Statement s = database.prepare("select * from collectives order by rowid"); s.next();) {
        collectives.push_back({SliceId(s.integer(0)), rangeAt(s, 1), share(s.text(3)), share(s.text(4)),
                               s.smallInteger(5), s.integer(6), s.integer(7), s.integer(8), s.smallInteger(9),
                               s.smallInteger(10), s.integer(11)});
    }
    collectives.shrink_to_fit();
    return collectives;
}

} // namespace

void stampFormat(Database& database, int applicationId)
{
    database.execute("pragma application_id = " + std::to_string(applicationId) +
                     "; pragma user_version = " + std::to_string(formatVersion));
}

void checkFormat(const Database& database, int applicationId, const QString& path)
{
    if (database.scalar("pragma application_id") != applicationId)
        throw Error(Text::tr("it was not written by Rankline"));
    if (const std::int64_t version = database.scalar("pragma user_version"); version > formatVersion) {
        throw NewerFormatError(
            fill(Text::tr("%1 has workspace format %2, and this Rankline reads formats up to %3. It was left "
                          "untouched; open it with a newer Rankline."),
                 path, version, formatVersion));
    }
}

void createRankTables(Database& database)
{
    // `seal` comes first, so that it owns page 2.
    database.execute("pragma page_size = " + std::to_string(pageBytes) + R"(;
        pragma journal_mode = off; begin;
        create table seal (checksum);
        create table blocks (id integer primary key, data blob);
        create table labels (id integer primary key, name, category, color_name, role);
        create table rank (recorded_rank, world_size, host, slices, start_ns, end_ns, computing, communication,
            not_overlapped, free, flow_categories, arguments, flows_by_source, flows_by_target);
        create table lanes (id integer primary key, kind, role, pid, tid, process, process_label, thread, process_key,
            key, is_main, pack, unit, low, high);
        create table rows (lane, depth, first_id, count, start_ns, end_ns, levels);
        create table steps (number, start_ns, end_ns, computing, communication, not_overlapped, free);
        create table groups (family, identity, name, members);
        create table collectives (slice, start_ns, end_ns, name, kind, group_id, elements, sequence, counter, peer,
            step, exposed_before);
        create table diagnostics (code, source, detail, count, byte_offset, time_ns))");
    stampFormat(database, rankFileId);
}

void writeRankTables(Database& database, const RankSummary& summary, const std::vector<Label>& labels)
{
    const Breakdown& total = summary.breakdown;
    database.prepare("insert into rank values (nullif(?,-1),?,?,?,?,?,?,?,?,?,?,?,?,?)")
        .with(summary.recordedRank.value_or(-1), summary.worldSize, summary.host, summary.sliceCount,
              summary.range.start, summary.range.end, total.computing, total.communication, total.notOverlapped,
              total.free, joinNumbers(summary.flowCategories), summary.arguments, summary.flowsBySource,
              summary.flowsByTarget)
        .next();
    writeLanes(database, summary.lanes);

    Statement insert = database.prepare("insert into labels values (?,?,?,?,?)");
    std::int64_t id = 0;
    for (const Label& label : labels)
        insert.with(id++, label.name, label.category, label.colorName, int(label.role)).next();
    insert = database.prepare("insert into steps values (?,?,?,?,?,?,?)");
    for (const auto& [number, range, part] : summary.steps)
        insert.with(number, range.start, range.end, part.computing, part.communication, part.notOverlapped, part.free)
            .next();
    insert = database.prepare("insert into groups values (?,?,?,?)");
    for (const Group& group : summary.groups)
        insert.with(group.family, group.identity, group.name, joinNumbers(group.members)).next();
    insert = database.prepare("insert into collectives values (?,?,?,?,?,?,?,?,?,?,?,?)");
    for (const Collective& op : summary.collectives) {
        insert
            .with(op.slice, op.range.start, op.range.end, op.name, op.kind, op.group, op.elements, op.sequence,
                  op.counter, op.peer, op.step, op.exposedBefore)
            .next();
    }
    insert = database.prepare("insert into diagnostics values (?1,?2,?3,?4,nullif(?5,?7),nullif(?6,?7))");
    for (const Diagnostic& entry : summary.diagnostics) {
        insert
            .with(entry.code(), entry.source, entry.detail, entry.count, entry.offset.value_or(absent),
                  entry.time.value_or(absent), absent)
            .next();
    }
}

RankSummary readSummary(const Database& database)
{
    RankSummary summary;
    Statement s = database.prepare("select * from rank");
    if (!s.next())
        throw Error(Text::tr("its tables contradict each other"));
    if (!s.isNull(0))
        summary.recordedRank = s.smallInteger(0);
    summary.worldSize = s.smallInteger(1);
    summary.host = s.text(2);
    summary.sliceCount = s.integer(3);
    summary.range = rangeAt(s, 4);
    summary.breakdown = breakdownAt(s, 6);
    summary.flowCategories = splitNumbers<std::vector<LabelId>>(s.text(10));
    summary.arguments = s.integer(11);
    summary.flowsBySource = s.integer(12);
    summary.flowsByTarget = s.integer(13);
    summary.lanes = readLanes(database);
    summary.collectives = readCollectives(database);
    for (s = database.prepare("select * from steps order by rowid"); s.next();)
        summary.steps.push_back({s.smallInteger(0), rangeAt(s, 1), breakdownAt(s, 3)});
    for (s = database.prepare("select * from groups order by rowid"); s.next();)
        summary.groups.push_back({s.text(0), s.text(1), s.text(2), splitNumbers<QList<int>>(s.text(3))});
    for (s = database.prepare("select * from diagnostics order by rowid"); s.next();) {
        if (const auto problem = problemWithCode(s.text(0)))
            summary.diagnostics.push_back(
                {*problem, s.text(1), s.text(2), s.integer(3), optionalAt(s, 4), optionalAt(s, 5), {}});
    }
    return summary;
}

std::vector<Label> readLabels(const Database& database)
{
    std::vector<Label> labels;
    for (Statement s = database.prepare("select * from labels order by id"); s.next();)
        labels.push_back({s.text(1), s.text(2), s.text(3), Role(s.integer(4))});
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
            crc = crc32_gzip_refl(crc, buffer.data(), static_cast<std::uint64_t>(got));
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
