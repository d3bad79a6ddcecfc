#pragma once

#include "model/ingest/sink/event_batch.h"

#include <memory>

namespace rankline {

/// The fast path: simdjson over an array of whole, valid events.
class BatchParser {
public:
    /// This many readable bytes must follow the text.
    static constexpr std::size_t padding = 64;

    BatchParser();
    ~BatchParser();
    Q_DISABLE_COPY_MOVE(BatchParser)

    /// Refills `batch`. Returns false, leaving it empty, unless all of the text is valid.
    bool parse(std::string_view array, EventBatch& batch);

    /// The name of the kernel that simdjson chose for this processor.
    static QString kernelName();

private:
    class Walker;
    std::unique_ptr<Walker> m_walker;
};

} // namespace rankline
