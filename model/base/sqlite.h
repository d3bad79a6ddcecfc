#pragma once

#include "model/base/text.h"

#include <QByteArrayView>

#include <cstdint>
#include <memory>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace rankline {

/// A prepared statement. Every failure throws Error with SQLite's message.
class Statement {
public:
    Statement(sqlite3* database, std::string_view sql);

    /// Starts the statement again with these parameters.
    template <class... Values>
    Statement& with(const Values&... values)
    {
        reset();
        [[maybe_unused]] int index = 0;
        (bind(++index, values), ...);
        return *this;
    }
    /// Moves to the next row, if there is one.
    bool next();

    std::int64_t integer(int column) const;
    int smallInteger(int column) const { return static_cast<int>(integer(column)); }
    double real(int column) const;
    /// Valid until the next row.
    std::string_view bytes(int column) const;
    QString text(int column) const { return toText(bytes(column)); }
    enum class Type { Integer = 1, Real, Text, Blob, Null }; // SQLite's numbers
    Type type(int column) const;
    bool isNull(int column) const { return type(column) == Type::Null; }
    int columnCount() const;
    std::string_view columnName(int column) const;
    /// Whatever followed the first statement in the text.
    std::string_view unusedSql() const { return m_unusedSql; }
    sqlite3_stmt* handle() const { return m_statement.get(); }

private:
    void reset();
    void bind(int index, std::int64_t value);
    void bind(int index, const QString& value);
    void bind(int index, QByteArrayView blob);

    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> m_statement;
    std::string m_unusedSql;
};

class Database {
public:
    enum class Access {
        Immutable, ///< takes no lock and leaves no side file
        ReadOnly,
        ReadWrite,
        Create,
        Memory
    };

    Database(const QString& path, Access access);

    void execute(const std::string& sql);
    Statement prepare(std::string_view sql) const { return {m_database.get(), sql}; }
    std::int64_t scalar(std::string_view sql) const;
    sqlite3* handle() const { return m_database.get(); }

private:
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_database;
};

} // namespace rankline
