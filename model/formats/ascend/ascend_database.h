#pragma once

#include "model/formats/chrome/chrome_reader.h"
#include "model/ingest/sink/job_facts.h"

namespace rankline {

/// Reads the SQLite export of torch_npu, MindSpore or msprof into the lanes that its JSON export has. Throws Error.
void readAscendDatabase(const QString& path, const ReadOptions& options, JobFacts& job,
                        const std::function<void(EventBatch&)>& merge);

} // namespace rankline
