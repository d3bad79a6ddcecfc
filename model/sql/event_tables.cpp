#include "model/sql/event_tables.h"

#include "model/sql/event_cursor.h"
#include "model/sql/reporting_errors.h"

// The glue between SQLite's virtual-table interface and EventCursor.

namespace rankline {
namespace {

struct VirtualTable : sqlite3_vtab {
    const QuerySource* source = nullptr;
    const EventTable* table = nullptr;
};

struct VirtualCursor : sqlite3_vtab_cursor {
    std::optional<EventCursor> events;
};

const VirtualTable& tableOf(sqlite3_vtab* table)
{
    return *static_cast<VirtualTable*>(table);
}

std::optional<EventCursor>& eventsOf(sqlite3_vtab_cursor* cursor)
{
    return static_cast<VirtualCursor*>(cursor)->events;
}

int connectTable(sqlite3* database, void* source, int /*count*/, const char* const* words, sqlite3_vtab** result,
                 char** /*error*/)
{
    const auto& tables = eventTables();
    const auto table =
        std::find_if(tables.begin(), tables.end(), [&](const EventTable& t) { return t.name == words[2]; });
    if (table == tables.end())
        return SQLITE_ERROR;
    std::string columns;
    for (const EventColumn column : table->columns)
        columns.append(columns.empty() ? "" : ", ").append(declarationOf(column));
    const int status = sqlite3_declare_vtab(database, ("create table x (" + columns + ")").c_str());
    if (status == SQLITE_OK)
        *result = new VirtualTable{{}, static_cast<const QuerySource*>(source), &*table};
    return status;
}

/// The plan lists a column and an operator for each constraint used. SQLite still checks every row.
int planScan(sqlite3_vtab* table, sqlite3_index_info* info)
{
    std::string plan;
    double rows = 1e9;
    for (int i = 0; i < info->nConstraint; ++i) {
        const auto& constraint = info->aConstraint[i];
        const bool isEqual = constraint.op == SQLITE_INDEX_CONSTRAINT_EQ;
        const bool isLower = constraint.op == SQLITE_INDEX_CONSTRAINT_GT || constraint.op == SQLITE_INDEX_CONSTRAINT_GE;
        const bool isUpper = constraint.op == SQLITE_INDEX_CONSTRAINT_LT || constraint.op == SQLITE_INDEX_CONSTRAINT_LE;
        if (!constraint.usable || constraint.iColumn < 0 || !(isEqual || isLower || isUpper))
            continue;
        const EventColumn column = tableOf(table).table->columns[std::size_t(constraint.iColumn)];
        if (column > lastIndexedColumn)
            continue;
        plan.append(1, char('a' + int(column))).append(1, isEqual ? '=' : isLower ? '>' : '<');
        info->aConstraintUsage[i].argvIndex = int(plan.size() / 2);
        const bool isWide = column == EventColumn::Rank || column == EventColumn::Lane || column == EventColumn::Depth;
        rows /= !isEqual ? 4 : isWide ? 10 : 1e8;
    }
    info->idxStr = sqlite3_mprintf("%s", plan.c_str());
    info->needToFreeIdxStr = 1;
    info->estimatedCost = std::max(rows, 1.0);
    info->estimatedRows = std::llround(info->estimatedCost);
    return SQLITE_OK;
}

int startScan(sqlite3_vtab_cursor* cursor, int /*planNumber*/, const char* plan, int count, sqlite3_value** values)
{
    EventBounds bounds;
    for (int i = 0; i < count; ++i) {
        const int type = sqlite3_value_numeric_type(values[i]);
        TimeRange& range = bounds[EventColumn(plan[2 * i] - 'a')];
        if (type == SQLITE_NULL)
            range = {};
        if (type != SQLITE_INTEGER && type != SQLITE_FLOAT)
            continue;
        const Time value = std::clamp<Time>(sqlite3_value_int64(values[i]), -timeLimit + 1, timeLimit - 1);
        const TimeRange near = TimeRange{value, value}.widened(type == SQLITE_FLOAT ? 1 : 0);
        const char relation = plan[2 * i + 1];
        range = range.clippedTo({relation == '<' ? -timeLimit : near.start, relation == '>' ? timeLimit : near.end});
    }
    const VirtualTable& table = tableOf(cursor->pVtab);
    return reportingErrors(cursor, [&] { eventsOf(cursor).emplace(*table.source, *table.table, bounds); });
}

int readCell(sqlite3_vtab_cursor* cursor, sqlite3_context* context, int column)
{
    return reportingErrors(cursor, [&] {
        const EventCursor::Cell cell =
            eventsOf(cursor)->cell(tableOf(cursor->pVtab).table->columns[std::size_t(column)]);
        if (const auto* integer = std::get_if<std::int64_t>(&cell))
            sqlite3_result_int64(context, *integer);
        else if (const auto* real = std::get_if<double>(&cell))
            sqlite3_result_double(context, *real);
        else if (const auto* text = std::get_if<std::string>(&cell))
            sqlite3_result_text(context, text->c_str(), int(text->size()), SQLITE_TRANSIENT);
    });
}

sqlite3_module eventModule()
{
    sqlite3_module module{};
    module.xCreate = module.xConnect = connectTable;
    module.xDisconnect = module.xDestroy = [](sqlite3_vtab* table) {
        delete static_cast<VirtualTable*>(table);
        return SQLITE_OK;
    };
    module.xBestIndex = planScan;
    module.xOpen = [](sqlite3_vtab* /*table*/, sqlite3_vtab_cursor** cursor) {
        *cursor = new VirtualCursor{};
        return SQLITE_OK;
    };
    module.xClose = [](sqlite3_vtab_cursor* cursor) {
        delete static_cast<VirtualCursor*>(cursor);
        return SQLITE_OK;
    };
    module.xFilter = startScan;
    module.xNext = [](sqlite3_vtab_cursor* cursor) {
        return reportingErrors(cursor, [&] { eventsOf(cursor)->next(); });
    };
    module.xEof = [](sqlite3_vtab_cursor* cursor) { return int(!eventsOf(cursor) || eventsOf(cursor)->atEnd()); };
    module.xColumn = readCell;
    module.xRowid = [](sqlite3_vtab_cursor* cursor, sqlite3_int64* id) {
        *id = eventsOf(cursor)->rowId();
        return SQLITE_OK;
    };
    return module;
}

} // namespace

void createEventTables(Database& database, const QuerySource& source)
{
    static const sqlite3_module module = eventModule();
    sqlite3_create_module(database.handle(), "events", &module, const_cast<QuerySource*>(&source));
    for (const EventTable& table : eventTables())
        database.execute(std::string("create virtual table ").append(table.name).append(" using events"));
}

} // namespace rankline
