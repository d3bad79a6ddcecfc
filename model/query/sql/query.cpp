#include "model/query/sql/query.h"

#include "model/query/requests.h"
#include "model/query/sql/event_cursor.h"
#include "model/query/sql/event_tables.h"
#include "model/query/sql/functions.h"
#include "model/query/sql/result_tables.h"

#include <QRegularExpression>
#include <sqlite3.h>

namespace rankline {
namespace {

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

void runOnNewDatabase(const QuerySource& source, const QString& sql, const QueryReceiver& receiver,
                      LongestFirst& longest, const CancelToken& cancel)
{
    Database database({}, Database::Access::Memory);
    createEventTables(database, source, longest, cancel);
    addSqlFunctions(database);
    for (const SqlTopic& table : requestsOf<SqlTopic>())
        createResultTable(database, table, source.run, cancel);
    database.execute("pragma query_only = on");
    sqlite3_set_authorizer(database.handle(), authorizeReading, nullptr);
    constexpr int instructionsPerCheck = 10'000; // of SQLite's virtual machine, so that checking costs little
    CancelToken watched = cancel;
    sqlite3_progress_handler(
        database.handle(), instructionsPerCheck,
        [](void* token) { return int(static_cast<CancelToken*>(token)->isCancelled()); }, &watched);
    try {
        deliverRows(database, sql, receiver);
    } catch (const Error& error) {
        cancel.check();
        throw Error(fill(Text::tr("The query failed: %1"), error.message()));
    }
}

} // namespace

QList<SqlTable> sqlSchema()
{
    QList<SqlTable> schema;
    for (const EventTable& table : eventTables()) {
        schema.append({toText(table.name)});
        for (const EventColumn column : table.columns) {
            const QString declaration = toText(declarationOf(column));
            schema.last().columns.append({declaration.section(u' ', 0, 0), declaration.section(u' ', 1)});
        }
    }
    for (const SqlTopic& table : requestsOf<SqlTopic>()) {
        schema.append({table.name});
        for (const TableColumn& column : table.columns)
            schema.last().columns.append({column.key, sqlTypeOf(column.type), column.toolTip});
    }
    std::ranges::sort(schema, {}, &SqlTable::name);
    return schema;
}

QString sqlIdentifier(const QString& name)
{
    const QByteArray utf8 = name.toUtf8();
    return sqlite3_keyword_check(utf8.constData(), int(utf8.size())) != 0 ? fill(u"\"%1\""_s, name) : name;
}

void runQuery(const QuerySource& source, const QString& sql, const QueryReceiver& receiver, const CancelToken& cancel)
{
    // A few rows are held back, so that the query can begin anew if the longest slices were not enough.
    static const QRegularExpression asksForFew(uR"(\bdesc\s+limit\s+\d{1,3}\s*;?\s*\z)"_s,
                                               QRegularExpression::CaseInsensitiveOption);
    if (LongestFirst longest{.isTried = true}; sql.contains(asksForFew)) {
        QStringList names;
        QList<QVariantList> rows;
        const auto hold = [&](const QVariantList& row) {
            rows << row;
            return true;
        };
        try {
            runOnNewDatabase(source, sql, {[&](const QStringList& columns) { names = columns; }, hold}, longest,
                             cancel);
        } catch (const Error&) {
            if (!longest.ranOut)
                throw;
        }
        if (!longest.ranOut) {
            receiver.columns(names);
            for (qsizetype n = 0; n < rows.size() && receiver.row(rows[n]);)
                ++n;
            return;
        }
    }
    LongestFirst untried;
    runOnNewDatabase(source, sql, receiver, untried, cancel);
}

} // namespace rankline
