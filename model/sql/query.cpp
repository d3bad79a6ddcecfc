#include "model/sql/query.h"

#include "model/analysis/waits.h"
#include "model/sql/event_tables.h"

#include <sqlite3.h>

namespace rankline {
namespace {

void createLanesTable(Database& database, const Capture& capture)
{
    static const std::array<QString, 5> kinds{u"thread"_s, u"python"_s, u"async"_s, u"counter"_s, u"derived"_s};
    // `pid` and `tid` have no type, so that ids which are text stay as they were.
    database.execute("create table lanes (rank integer, id integer, position integer, kind text, process text, "
                     "thread text, pid, tid, label text, unit text, primary key (id, rank))");
    Statement insert =
        database.prepare("insert into lanes values (?1, ?2, ?2, ?3, ?4, ?5, "
                         "iif(cast(cast(?6 as integer) as text) = ?6, cast(?6 as integer), ?6), "
                         "iif(cast(cast(?7 as integer) as text) = ?7, cast(?7 as integer), ?7), ?8, ?9)");
    for (const Rank& rank : capture.ranks) {
        int id = 0;
        for (const Lane& lane : rank.summary().lanes) {
            insert
                .with(rank.number, id++, kinds.at(std::size_t(lane.kind)), lane.process, lane.thread, lane.pid,
                      lane.tid, lane.processLabel, lane.unit)
                .next();
        }
    }
}

void createCollectivesTable(Database& database, const std::vector<CollectiveRow>& rows)
{
    database.execute("create table collectives (id integer, rank integer, slice integer, group_name text, kind text, "
                     "wait_ns integer);"
                     "create index collectives_by_id on collectives (id);"
                     "create index collectives_by_slice on collectives (slice, rank)");
    Statement insert = database.prepare("insert into collectives values (?,?,?,?,?,nullif(?,-1))");
    for (const CollectiveRow& row : rows)
        insert.with(row.id, row.rank, row.slice, row.groupName, row.kind, row.wait.value_or(-1)).next();
}

int authorizeReading(void* /*context*/, int action, const char* first, const char* secondName, const char* /*database*/,
                     const char* /*trigger*/)
{
    const QLatin1StringView function(secondName);
    const bool isRefused =
        action == SQLITE_ATTACH || action == SQLITE_DETACH ||
        (action == SQLITE_PRAGMA && !QLatin1StringView(first).startsWith("table_"_L1)) ||
        (action == SQLITE_FUNCTION && (function == "load_extension"_L1 || function == "fts3_tokenizer"_L1));
    return isRefused ? SQLITE_DENY : SQLITE_OK;
}

QVariant cellOf(const Statement& row, int column)
{
    switch (row.type(column)) {
    case Statement::Type::Null:
        return {};
    case Statement::Type::Integer:
        return qlonglong(row.integer(column));
    case Statement::Type::Real:
        return row.real(column);
    default:
        return row.text(column);
    }
}

void deliverRows(Database& database, const QString& sql, const QueryReceiver& receiver)
{
    Statement statement = database.prepare(sql.toStdString());
    if (!statement.handle() || !sqlite3_stmt_readonly(statement.handle()) || statement.columnCount() == 0)
        throw Error(Text::tr("only a statement that reads, such as select, is allowed"));
    if (database.prepare(statement.unusedSql()).handle())
        throw Error(Text::tr("only one statement is allowed"));
    QStringList names;
    for (int column = 0; column < statement.columnCount(); ++column)
        names << toText(statement.columnName(column));
    bool hasRow = statement.next(); // first, so that a failing query delivers nothing
    receiver.columns(names);
    QVariantList cells(names.size());
    for (; hasRow; hasRow = statement.next()) {
        for (int column = 0; column < names.size(); ++column)
            cells[column] = cellOf(statement, column);
        if (!receiver.row(cells))
            return;
    }
}

} // namespace

void runQuery(const QuerySource& source, const QString& sql, const QueryReceiver& receiver, const CancelToken& cancel)
{
    Database database({}, Database::Access::Memory);
    createEventTables(database, source);
    createLanesTable(database, *source.capture);
    // Matching takes a while for many ranks, and a query cannot read a table without naming it.
    const bool needsMatching = sql.contains(u"collectives"_s, Qt::CaseInsensitive);
    createCollectivesTable(database, needsMatching ? collectiveRows(*source.capture, source.alignment)
                                                   : std::vector<CollectiveRow>());
    database.execute("pragma query_only = on");
    sqlite3_set_authorizer(database.handle(), authorizeReading, nullptr);
    CancelToken watched = cancel;
    sqlite3_progress_handler(
        database.handle(), 10'000, [](void* token) { return int(static_cast<CancelToken*>(token)->isCancelled()); },
        &watched);
    try {
        deliverRows(database, sql, receiver);
    } catch (const Error& error) {
        cancel.check();
        throw Error(fill(Text::tr("The query failed: %1"), error.message()));
    }
}

} // namespace rankline
