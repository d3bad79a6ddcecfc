#pragma once

#include "model/base/parallel.h"
#include "model/ingest/sink/event_batch.h"

namespace rankline {

class ByteStream;

struct ReadOptions {
    int threads = 1;
    std::size_t batchBytes = std::size_t{1} << 19;
    CancelToken cancel;
    /// Told how many more bytes of the file are done.
    std::function<void(std::int64_t)> advance = [](std::int64_t) {};
};

struct TraceHeader {
    Time baseTime = 0;
    std::string distributedInfo; ///< JSON
    QString host;
    DiagnosticLog diagnostics;
};

/// Streams a Chrome trace into `merge`, which gets the batches one at a time and in file order.
/// Throws Error if the file is no trace or passes a limit.
TraceHeader readChromeTrace(ByteStream& stream, const ReadOptions& options,
                            const std::function<void(EventBatch&)>& merge);

} // namespace rankline
