#include "model/query/sql/argument_lookup.h"

#include "model/base/per_thread.h"

#include <charconv>
#include <simdjson.h>

namespace rankline {
namespace {

std::string_view viewOf(sqlite3_value* value)
{
    if (sqlite3_value_type(value) != SQLITE_TEXT)
        return {};
    const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
    return {text, std::size_t(sqlite3_value_bytes(value))};
}

/// SQLite reads any other as a path or an index.
bool isPlainKey(std::string_view key)
{
    return !key.empty() && (key.front() < '0' || key.front() > '9') &&
           std::ranges::none_of(key, [](char c) { return c == '$' || c == '.' || c == '[' || c == '"' || c == '\\'; });
}

/// False where it cannot tell.
bool givePlainValue(sqlite3_context* context, std::string_view object, std::string_view key)
{
    if (!isPlainKey(key) || !object.starts_with('{') || object.find('\\') != std::string_view::npos)
        return false;
    if (object.find(key) == std::string_view::npos)
        return true;
    struct Parsing {
        simdjson::ondemand::parser parser;
        std::string padded;
    };
    auto& [parser, padded] = perThread<Parsing>();
    padded.reserve(object.size() + simdjson::SIMDJSON_PADDING);
    padded = object;
    simdjson::ondemand::document document;
    simdjson::ondemand::value member;
    std::string_view value;
    if (parser.iterate(padded).get(document))
        return false;
    if (const simdjson::error_code error = document.find_field(key).get(member))
        return error == simdjson::NO_SUCH_FIELD;
    if (simdjson::to_json_string(member).get(value))
        return false;
    if (value.front() == '"' || value.front() == '[' || value.front() == '{') {
        const std::string_view text = value.front() == '"' ? value.substr(1, value.size() - 2) : value;
        sqlite3_result_text(context, text.data(), int(text.size()), SQLITE_TRANSIENT);
        return true;
    }
    std::int64_t integer = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), integer);
    if (error != std::errc() || end != value.data() + value.size())
        return false;
    sqlite3_result_int64(context, integer);
    return true;
}

} // namespace

bool ArgumentLookup::replace(std::string_view name, int argumentCount, Function& function, void*& data)
{
    if (name != "->>" || argumentCount != 2)
        return false;
    data = this;
    function = [](sqlite3_context* context, int /*count*/, sqlite3_value** values) {
        // Only `args` comes with a subtype. Another column may hold any text.
        const bool isJson = sqlite3_value_subtype(values[0]) == compactJsonSubtype;
        if (!isJson || !givePlainValue(context, viewOf(values[0]), viewOf(values[1])))
            static_cast<ArgumentLookup*>(sqlite3_user_data(context))->askSqlite(context, values);
    };
    return true;
}

void ArgumentLookup::askSqlite(sqlite3_context* context, sqlite3_value** values)
{
    sqlite3* database = sqlite3_context_db_handle(context);
    sqlite3_stmt* statement = m_operator.get();
    if (!statement && sqlite3_prepare_v2(database, "select ?1 ->> ?2", -1, &statement, nullptr) == SQLITE_OK)
        m_operator.reset(statement);
    sqlite3_bind_value(statement, 1, values[0]);
    sqlite3_bind_value(statement, 2, values[1]);
    if (sqlite3_step(statement) == SQLITE_ROW)
        sqlite3_result_value(context, sqlite3_column_value(statement, 0));
    else
        sqlite3_result_error(context, sqlite3_errmsg(database), -1);
    sqlite3_reset(statement);
}

} // namespace rankline
