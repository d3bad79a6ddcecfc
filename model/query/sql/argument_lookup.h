#pragma once

#include <sqlite3.h>

#include <memory>
#include <string_view>

namespace rankline {

/// Stands in for `args ->> 'key'`, for which SQLite would build a tree of each row's JSON. Whatever is more than a
/// plain key and a plain value goes to SQLite's own operator, so the answers are the same.
class ArgumentLookup {
public:
    using Function = void (*)(sqlite3_context*, int, sqlite3_value**);
    /// Marks a value that is known to be valid JSON without spaces.
    static constexpr unsigned compactJsonSubtype = 1;

    /// Whether it stands in for this SQL function. If so, `function` is to be called with `data`.
    bool replace(std::string_view name, int argumentCount, Function& function, void*& data);

private:
    void askSqlite(sqlite3_context* context, sqlite3_value** values);

    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> m_operator{nullptr, sqlite3_finalize};
};

} // namespace rankline
