#include "model/query/sql/event_tables.h"

#include "model/query/sql/argument_lookup.h"
#include "model/query/sql/event_index.h"
#include "model/query/sql/longest_slices.h"
#include "model/query/sql/ordered_rows.h"
#include "model/query/sql/reporting_errors.h"

// The glue between SQLite's virtual-table interface and EventCursor.

namespace rankline {
namespace {

struct EventSource {
    const QuerySource& query;
    LongestFirst& longest;
    CancelToken cancel;
};

struct VirtualTable : sqlite3_vtab {
    const QuerySource* source = nullptr;
    const EventTable* table = nullptr;
    LongestFirst* longest = nullptr;
    EventIndex index;
    CancelToken cancel;
    ArgumentLookup lookup;
    std::int64_t lookups = 0;
    std::set<std::string> texts; ///< SQLite may point to them for as long as the query runs
};

struct VirtualCursor : sqlite3_vtab_cursor {
    std::optional<EventCursor> events;
    std::optional<OrderedRows> ordered;   ///< in place of `events`
    std::optional<LongestSlices> longest; ///< gives `events`, one at a time
};

VirtualTable& tableOf(sqlite3_vtab* table)
{
    return *static_cast<VirtualTable*>(table);
}

VirtualCursor& scanOf(sqlite3_vtab_cursor* cursor)
{
    return *static_cast<VirtualCursor*>(cursor);
}

std::vector<EventColumn> usedColumns(const EventTable& table, int planNumber)
{
    std::vector<EventColumn> used;
    for (std::size_t place = 0; place < table.columns.size(); ++place) {
        if ((planNumber >> place & 1) != 0)
            used.push_back(table.columns[place]);
    }
    return used;
}

/// A column and a direction for each term, or nothing if SQLite has to sort.
std::string planOrder(const EventTable& table, const sqlite3_index_info& info, bool triesLongest)
{
    if (triesLongest && table.kind == EventTable::Kind::Slices && info.nOrderBy == 1 && info.aOrderBy->desc != 0 &&
        info.aOrderBy->iColumn >= 0 && table.columns[std::size_t(info.aOrderBy->iColumn)] == EventColumn::Dur &&
        std::ranges::count(usedColumns(table, info.idxNum), EventColumn::Args) > 0)
        return {char('a' + int(EventColumn::Dur)), '-'};
    if (!table.holdsSlices() || !std::ranges::all_of(usedColumns(table, info.idxNum), OrderedRows::canHold))
        return {};
    std::string plan;
    for (const auto& term : std::span(info.aOrderBy, std::size_t(info.nOrderBy))) {
        if (term.iColumn < 0 || !OrderedRows::canOrderBy(table.columns[std::size_t(term.iColumn)]))
            return {};
        plan.append(1, char('a' + int(table.columns[std::size_t(term.iColumn)]))).append(1, term.desc != 0 ? '-' : '+');
    }
    return plan;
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
    const auto& [query, longest, cancel] = *static_cast<const EventSource*>(source);
    if (status == SQLITE_OK)
        *result = new VirtualTable{{}, &query, &*table, &longest, EventIndex(query, *table, cancel), cancel};
    return status;
}

/// How many times fewer rows there are with one value of the column, roughly.
double selectivityOf(EventColumn column)
{
    switch (column) {
    case EventColumn::Rank:
    case EventColumn::Lane:
    case EventColumn::Depth:
    case EventColumn::Step:
    case EventColumn::Category:
        return 10;
    case EventColumn::Name:
        return 1e3;
    case EventColumn::Dur:
        return 1e4;
    case EventColumn::Parent:
        return 1e7;
    default:
        return 1e8;
    }
}

/// The plan lists a column and an operator for each constraint used, and then the order. Its number has a bit for each
/// column that is used. SQLite still checks every row.
int planScan(sqlite3_vtab* table, sqlite3_index_info* info)
{
    const EventTable& events = *tableOf(table).table;
    std::string plan;
    double rows = 1e9;
    for (int i = 0; i < info->nConstraint; ++i) {
        const auto& constraint = info->aConstraint[i];
        const bool isEqual = constraint.op == SQLITE_INDEX_CONSTRAINT_EQ;
        const bool isLower = constraint.op == SQLITE_INDEX_CONSTRAINT_GT || constraint.op == SQLITE_INDEX_CONSTRAINT_GE;
        const bool isUpper = constraint.op == SQLITE_INDEX_CONSTRAINT_LT || constraint.op == SQLITE_INDEX_CONSTRAINT_LE;
        if (!constraint.usable || constraint.iColumn < 0)
            continue;
        const EventColumn column = events.columns[std::size_t(constraint.iColumn)];
        const bool isGlob = constraint.op == SQLITE_INDEX_CONSTRAINT_GLOB;
        if ((isGlob || constraint.op == SQLITE_INDEX_CONSTRAINT_LIKE) && column == EventColumn::Name &&
            events.holdsSlices()) {
            plan.append(1, char('a' + int(column))).append(1, isGlob ? '*' : '%');
            info->aConstraintUsage[i].argvIndex = int(plan.size() / 2);
            rows /= 4;
        }
        if (!(isEqual || isLower || isUpper))
            continue;
        const bool isKey = isEqual && EventIndex::canFind(events, column) &&
                           sqlite3_stricmp(sqlite3_vtab_collation(info, i), "binary") == 0;
        if (column > lastIndexedColumn && !isKey)
            continue;
        plan.append(1, char('a' + int(column))).append(1, isEqual ? '=' : isLower ? '>' : '<');
        info->aConstraintUsage[i].argvIndex = int(plan.size() / 2);
        rows /= isEqual ? selectivityOf(column) : 4;
    }
    info->idxNum = int(info->colUsed & ((1U << events.columns.size()) - 1));
    constexpr double leastRowsToOrder = 1e5; // fewer are a look-up, perhaps for each row of a join
    if (const std::string order = planOrder(events, *info, tableOf(table).longest->isTried);
        rows >= leastRowsToOrder && !order.empty()) {
        info->orderByConsumed = 1;
        plan += order;
    }
    info->idxStr = sqlite3_mprintf("%s", plan.c_str());
    info->needToFreeIdxStr = 1;
    info->estimatedCost = std::max(rows, 1.0);
    info->estimatedRows = std::llround(info->estimatedCost);
    return SQLITE_OK;
}

/// Nothing where SQLite would convert one side before it compares them.
std::optional<EventCursor::Cell> exactValue(EventColumn column, sqlite3_value* value)
{
    const bool isText = column == EventColumn::Name || column == EventColumn::Category;
    if (sqlite3_value_type(value) != (isText ? SQLITE_TEXT : SQLITE_INTEGER))
        return std::nullopt;
    if (!isText)
        return Time(sqlite3_value_int64(value));
    const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
    return std::string(text, std::size_t(sqlite3_value_bytes(value)));
}

std::function<bool(const std::string&)> nameTest(char relation, const std::string& text)
{
    return [relation, text](const std::string& name) {
        return relation == '='   ? name == text
               : relation == '*' ? sqlite3_strglob(text.c_str(), name.c_str()) == 0
                                 : sqlite3_strlike(text.c_str(), name.c_str(), 0) == 0;
    };
}

void advance(VirtualCursor& scan)
{
    if (scan.ordered) {
        scan.ordered->next();
    } else if (scan.longest) {
        scan.events.reset();
        if (std::optional<EventCursor> next = scan.longest->next()) {
            scan.events.emplace(std::move(*next));
        } else if (!scan.longest->areAll()) {
            tableOf(scan.pVtab).longest->ranOut = true;
            throw Cancelled();
        }
    } else if (scan.events) {
        scan.events->next();
    }
}

int startScan(sqlite3_vtab_cursor* cursor, int planNumber, const char* plan, int count, sqlite3_value** values)
{
    VirtualTable& table = tableOf(cursor->pVtab);
    EventBounds bounds;
    EventCursor::Shortcuts shortcuts;
    EventCursor::Finder& find = shortcuts.find;
    EventColumn narrowest = EventColumn::Rank;
    for (int i = 0; i < count; ++i) {
        const auto column = EventColumn(plan[2 * i] - 'a');
        const char relation = plan[2 * i + 1];
        if (sqlite3_value_type(values[i]) == SQLITE_NULL)
            bounds[EventColumn::Rank] = {};
        if (column > lastIndexedColumn) {
            const auto value = exactValue(column, values[i]);
            if (value && column == EventColumn::Name)
                shortcuts.wantsName = nameTest(relation, std::get<std::string>(*value));
            if (value && relation == '=' && (!find || selectivityOf(column) > selectivityOf(narrowest))) {
                narrowest = column;
                find = [&table, column, value](const Rank& rank, TimeRange starts) {
                    return table.index.find(rank, column, *value, starts);
                };
            }
            continue;
        }
        const int type = sqlite3_value_numeric_type(values[i]);
        TimeRange& range = bounds[column];
        if (type != SQLITE_INTEGER && type != SQLITE_FLOAT)
            continue;
        const Time value = std::clamp<Time>(sqlite3_value_int64(values[i]), -timeLimit + 1, timeLimit - 1);
        const TimeRange near = TimeRange{value, value}.widened(type == SQLITE_FLOAT ? 1 : 0);
        range = range.clippedTo({relation == '<' ? -timeLimit : near.start, relation == '>' ? timeLimit : near.end});
    }
    // Neither one id nor one pass needs an index.
    if (bounds[EventColumn::Id].length() == 0 || (find && table.lookups++ == 0))
        find = {};
    // Trying all names is for a scan, and not for a look-up in one place.
    if (bounds[EventColumn::Id].length() == 0 || table.lookups > 1)
        shortcuts.wantsName = {};
    const std::vector<EventColumn> used = usedColumns(*table.table, planNumber);
    std::vector<OrderedRows::Term> order;
    for (const char* term = plan + std::ptrdiff_t{2} * count; *term != '\0'; term += 2)
        order.push_back({EventColumn(term[0] - 'a'), term[1] == '-'});
    const bool isLongestFirst = !order.empty() && order.front().column == EventColumn::Dur;
    shortcuts.readsArguments = !isLongestFirst && std::ranges::count(used, EventColumn::Args) > 0;
    shortcuts.readsRecords = !std::ranges::all_of(used, EventCursor::isKnownWithoutRecord);
    return reportingErrors(cursor, [&] {
        VirtualCursor& scan = scanOf(cursor);
        scan.ordered.reset();
        scan.longest.reset();
        scan.events.emplace(*table.source, *table.table, bounds, std::move(shortcuts));
        if (isLongestFirst) {
            scan.longest.emplace(*table.source, *table.table, std::move(*scan.events), table.cancel);
            advance(scan);
        } else if (!order.empty()) {
            scan.ordered.emplace(std::move(*scan.events), std::move(order), used, table.texts, table.cancel);
        }
    });
}

int readCell(sqlite3_vtab_cursor* cursor, sqlite3_context* context, int place)
{
    const EventColumn column = tableOf(cursor->pVtab).table->columns[std::size_t(place)];
    if (const std::optional<OrderedRows>& rows = scanOf(cursor).ordered) {
        if (const auto* text = std::get_if<std::string_view>(&rows->cell(column)))
            sqlite3_result_text(context, text->data(), int(text->size()), SQLITE_STATIC);
        else if (const auto* integer = std::get_if<std::int64_t>(&rows->cell(column)))
            sqlite3_result_int64(context, *integer);
        return SQLITE_OK;
    }
    return reportingErrors(cursor, [&] {
        if (column == EventColumn::Args) {
            const std::string_view text = scanOf(cursor).events->arguments();
            sqlite3_result_text(context, text.data(), int(text.size()), SQLITE_TRANSIENT);
            return sqlite3_result_subtype(context, ArgumentLookup::compactJsonSubtype);
        }
        const EventCursor::Cell cell = scanOf(cursor).events->cell(column);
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
        return reportingErrors(cursor, [&scan = scanOf(cursor)] { advance(scan); });
    };
    module.xEof = [](sqlite3_vtab_cursor* cursor) {
        const VirtualCursor& scan = scanOf(cursor);
        return int(scan.ordered ? scan.ordered->atEnd() : !scan.events || scan.events->atEnd());
    };
    module.xColumn = readCell;
    module.xFindFunction = [](sqlite3_vtab* table, int count, const char* name, ArgumentLookup::Function* function,
                              void** data) {
        return int(tableOf(table).lookup.replace(name, count, *function, *data));
    };
    module.xRowid = [](sqlite3_vtab_cursor* cursor, sqlite3_int64* id) {
        const VirtualCursor& scan = scanOf(cursor);
        *id = scan.ordered ? scan.ordered->rowId() : scan.events->rowId();
        return SQLITE_OK;
    };
    return module;
}

} // namespace

void createEventTables(Database& database, const QuerySource& source, LongestFirst& longest, const CancelToken& cancel)
{
    static const sqlite3_module module = eventModule();
    sqlite3_create_module_v2(database.handle(), "events", &module, new EventSource{source, longest, cancel},
                             [](void* data) { delete static_cast<EventSource*>(data); });
    for (const EventTable& table : eventTables())
        database.execute(std::string("create virtual table ").append(table.name).append(" using events"));
}

} // namespace rankline
