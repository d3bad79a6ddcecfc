#pragma once

#include "model/base/sqlite.h"

#include <optional>

class QTemporaryDir;

namespace rankline {

enum class Content { Empty, Trace, OtherJson, Database, OtherDatabase, Unreadable, Other };

struct Sniffed {
    Content content = Content::Other;
    std::optional<int> rank; ///< where the header of a trace records it
};

/// Tells what a file is by its content.
Sniffed sniff(const QString& path);

/// A profiler's database, read without leaving a file beside it.
class SourceDatabase {
public:
    explicit SourceDatabase(const QString& path);
    /// A connection of its own to the same data, for another thread.
    SourceDatabase(const SourceDatabase& other);
    SourceDatabase& operator=(const SourceDatabase&) = delete;

    bool has(std::string_view table, std::string_view column = {}) const;
    Statement prepare(std::string_view sql) const { return m_database->prepare(sql); }

private:
    void connect();

    QString m_path;
    std::shared_ptr<QTemporaryDir> m_copy;
    std::optional<Database> m_database;
};

} // namespace rankline
