#pragma once

#include "model/base/table.h"

#include <functional>

namespace rankline {

/// A Table for people whose cells are made as they are read, since 100,000 rows of QVariants take tens of megabytes.
/// Its functions own what they read, so a copy is cheap and may outlive its maker.
struct LazyTable {
    QList<TableColumn> columns;
    int rowCount = 0;
    std::function<QVariant(int row, int column)> cell;
    std::function<std::optional<Destination>(int row)> place;

    /// The columns of `table` that are shown to people.
    static LazyTable of(const Table& table);
};

} // namespace rankline
