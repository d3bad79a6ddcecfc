#include "model/base/sqlite.h"

#include "model/base/error.h"
#include "model/base/system_path.h"

#include <QFile>
#include <QFileInfo>
#include <QUrl>

#include <sqlite3.h>

namespace rankline {
namespace {

void checkSqlite(int status, sqlite3* database)
{
    if (status == SQLITE_OK)
        return;
    const QString message = toText(sqlite3_errmsg(database));
    // A spent quota is only a "disk I/O error" to SQLite.
    const int cause = status == SQLITE_IOERR || status == SQLITE_CANTOPEN ? sqlite3_system_errno(database) : 0;
    throw Error(cause == 0 ? message : fill(u"%1 (%2)"_s, message, qt_error_string(cause)));
}

} // namespace

Statement::Statement(sqlite3* database, std::string_view sql) : m_statement(nullptr, sqlite3_finalize)
{
    sqlite3_stmt* statement = nullptr;
    const char* tail = nullptr;
    checkSqlite(sqlite3_prepare_v2(database, sql.data(), static_cast<int>(sql.size()), &statement, &tail), database);
    m_statement.reset(statement);
    m_unusedSql.assign(tail, sql.data() + sql.size());
}

bool Statement::next()
{
    const int status = sqlite3_step(handle());
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        checkSqlite(status, sqlite3_db_handle(handle()));
    return status == SQLITE_ROW;
}

std::int64_t Statement::integer(int column) const
{
    return sqlite3_column_int64(handle(), column);
}

double Statement::real(int column) const
{
    return sqlite3_column_double(handle(), column);
}

std::string_view Statement::bytes(int column) const
{
    const auto* data = static_cast<const char*>(sqlite3_column_blob(handle(), column));
    return {data ? data : "", static_cast<std::size_t>(sqlite3_column_bytes(handle(), column))};
}

Statement::Type Statement::type(int column) const
{
    return Type(sqlite3_column_type(handle(), column));
}

int Statement::columnCount() const
{
    return sqlite3_column_count(handle());
}

std::string_view Statement::columnName(int column) const
{
    return sqlite3_column_name(handle(), column);
}

void Statement::reset()
{
    sqlite3_reset(handle());
}

void Statement::bind(int index, std::int64_t value)
{
    sqlite3_bind_int64(handle(), index, value);
}

void Statement::bind(int index, const QString& value)
{
    const QByteArray utf8 = value.toUtf8();
    sqlite3_bind_text(handle(), index, utf8.constData(), static_cast<int>(utf8.size()), SQLITE_TRANSIENT);
}

void Statement::bind(int index, QByteArrayView blob)
{
    sqlite3_bind_blob(handle(), index, blob.data(), static_cast<int>(blob.size()), SQLITE_STATIC);
}

Database::Database(const QString& path, Access access) : m_database(nullptr, sqlite3_close_v2)
{
    // Nothing reads SQLite's count of its memory, which takes a lock for each allocation.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
#ifdef Q_OS_WIN
    const QByteArray system = "win32-longpath";
#else
    const QByteArray system = sqlite3_vfs_find(nullptr)->zName;
#endif
    // Slashes are escaped too, or SQLite would take a network path's server for the URI's host.
    QByteArray uri = "file:" + QUrl::toPercentEncoding(systemPathOf(path)) + "?vfs=" + system;
    int flags = SQLITE_OPEN_READONLY;
    switch (access) {
    case Access::Immutable:
        uri += "&immutable=1";
        break;
    case Access::ReadOnly:
        // For a private copy with a write-ahead log, which neither "immutable" nor "nolock" would read.
        uri += "-none";
        break;
    case Access::ReadWrite:
        flags = SQLITE_OPEN_READWRITE;
        break;
    case Access::Create:
        if (QFile file(path); !file.open(QIODevice::ReadWrite)) // SQLite would not tell why
            throw Error(file.errorString());
        uri += "&nolock=1"; // a new file has a private name, and network file systems may refuse locks
        flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
        break;
    case Access::Memory:
        uri = ":memory:";
        flags = SQLITE_OPEN_READWRITE;
        break;
    }
    sqlite3* database = nullptr;
    const int status =
        sqlite3_open_v2(uri.constData(), &database, flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    m_database.reset(database);
    checkSqlite(status, database);
    if (access == Access::ReadOnly) {
        sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
        execute("pragma locking_mode = exclusive"); // which keeps the log's index in memory
    }
    constexpr int lockWaitMilliseconds = 10'000; // an earlier release may be saving
    sqlite3_busy_timeout(database, lockWaitMilliseconds);
}

void Database::execute(const std::string& sql)
{
    checkSqlite(sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr), handle());
}

std::int64_t Database::scalar(std::string_view sql) const
{
    Statement statement = prepare(sql);
    return statement.next() ? statement.integer(0) : 0;
}

} // namespace rankline
