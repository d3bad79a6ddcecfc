#include "model/base/lazy_table.h"

#include <memory>

namespace rankline {

LazyTable LazyTable::of(const Table& table)
{
    const auto shown = std::make_shared<const Table>(table.shown());
    return {shown->columns, int(shown->rows.size()),
            [shown](int row, int column) { return shown->rows[std::size_t(row)].cells.value(column); },
            [shown](int row) { return shown->rows[std::size_t(row)].place; }};
}

} // namespace rankline
