#pragma once

#include "model/base/lazy_table.h"
#include "model/base/parallel.h"

namespace rankline {

/// Which rows of a table the user wants, and in what order.
struct RowOrder {
    QString filter; ///< is looked for in all but times: in full in texts, and in figures as they are shown
    int column = -1;
    Qt::SortOrder direction = Qt::AscendingOrder;

    bool isAsGiven() const { return filter.isEmpty() && column < 0; }
};

/// Empty cells come first, then numbers, then texts in natural order. Equal rows keep their order. Throws Cancelled.
std::vector<int> arrangeRows(const LazyTable& table, const RowOrder& order, const CancelToken& cancel = {});

} // namespace rankline
