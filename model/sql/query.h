#pragma once

#include "model/align/alignment.h"
#include "model/base/parallel.h"
#include "model/workspace/capture.h"

#include <QVariant>

namespace rankline {

/// A row of the `collectives` table.
struct CollectiveRow {
    std::int64_t id = 0;
    SliceRef slice;
    QString groupName;
    QString kind;
    Time wait = 0;
};

struct QuerySource {
    std::shared_ptr<const Capture> capture;
    Alignment alignment;
    /// Called only if the query reads that table.
    std::function<std::vector<CollectiveRow>()> collectives;
};

struct QueryReceiver {
    std::function<void(const QStringList&)> columns;
    /// Cells are null, qlonglong, double or QString. Return false to stop.
    std::function<bool(const QVariantList&)> row;
};

/// Runs one read-only statement over the capture's virtual tables. Throws Error or Cancelled.
void runQuery(const QuerySource& source, const QString& sql, const QueryReceiver& receiver,
              const CancelToken& cancel = {});

} // namespace rankline
