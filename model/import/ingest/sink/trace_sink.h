#pragma once

#include "model/base/parallel.h"
#include "model/import/ingest/sink/event_batch.h"
#include "model/import/ingest/sink/outline.h"

namespace rankline {

struct ReadOptions {
    int threads = 1;
    std::size_t batchBytes = std::size_t{1} << 19;
    /// Of packed events, which is about three million. Those beyond it wait on disk.
    std::size_t bytesInMemory = std::size_t{32} << 20;
    CancelToken cancel;
    /// Told how many more bytes of the source are done.
    std::function<void(std::int64_t)> advance = [](std::int64_t) {};
};

/// What a format reads into: first the events, then what their lanes mean.
class TraceSink {
public:
    TraceSink() = default;
    virtual ~TraceSink() = default;
    Q_DISABLE_COPY_MOVE(TraceSink)

    /// Takes the events of a sealed batch, one batch at a time. Throws Error past a limit.
    virtual void add(EventBatch& batch) = 0;
    /// Seals the batch, adds it and empties it.
    void flush(EventBatch& batch)
    {
        batch.seal();
        add(batch);
        batch.clear();
    }
    /// Does work that add() has put off. A reader with several threads lets any of them call it, beside add().
    virtual void catchUp() {}
    /// Lists the threads and labels of the events so far.
    virtual Outline& outline() = 0;
};

} // namespace rankline
