#include "model/workspace/importer.h"

#include "model/formats/ascend/ascend_database.h"
#include "model/formats/ascend/ascend_summaries.h"
#include "model/ingest/rank_builder.h"
#include "model/input/byte_stream.h"
#include "model/sources/identity.h"

namespace rankline {

void importSource(const Source& source, const QString& rankFile, const ReadOptions& options)
{
    RankBuilder builder(rankFile);
    const std::function<void(EventBatch&)> merge = [&](EventBatch& batch) { builder.merge(batch); };
    JobFacts job{.rank = source.rank, .host = hostOf(source)};
    readSideFiles(source, job);
    Time baseTime = 0;
    switch (source.kind) {
    case SourceKind::ChromeJson:
        for (const QString& path : source.files) {
            ByteStream stream(path);
            const TraceHeader header = readChromeTrace(stream, options, merge);
            baseTime = header.baseTime;
            job.readDistributedInfo(header.distributedInfo);
            job.diagnostics.addAll(header.diagnostics, path);
            if (!header.host.isEmpty())
                job.host = header.host;
        }
        break;
    case SourceKind::AscendDatabase:
        readAscendDatabase(source.path(), options, job, merge);
        break;
    case SourceKind::Summaries:
        readSummaryEvents(source, job, merge);
        break;
    }
    builder.finish(baseTime, job, source.path(), options.threads, options.cancel);
}

} // namespace rankline
