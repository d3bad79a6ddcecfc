#pragma once

#include "model/base/parallel.h"
#include "model/base/table.h"
#include "model/store/capture.h"

// What a capture holds, as tables.

namespace rankline {

Table ranksTable(const Capture& capture);
QList<TableColumn> lanesColumns();
/// Rank by rank, each in display order.
Table lanesTable(const Capture& capture, const CancelToken& cancel = {});
/// A row for each diagnostic. One that names a rank leads there, and to its time if it has one.
Table diagnosticsTable(const std::vector<Diagnostic>& diagnostics);

} // namespace rankline
