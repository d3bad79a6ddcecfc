#pragma once

#include "model/base/lazy.h"
#include "model/base/sqlite.h"
#include "model/base/table.h"

namespace rankline {

/// A Table under its name in SQL. SQLite needs the columns before there are rows.
struct ResultTable {
    std::string name;
    QList<TableColumn> columns;
    const Lazy<Table>* contents = nullptr; ///< must outlive the database
};

/// Creates a virtual table that asks for the contents on its first scan, and indexes the columns that a query compares
/// for equality.
void createResultTable(Database& database, const ResultTable& table, const CancelToken& cancel);

} // namespace rankline
