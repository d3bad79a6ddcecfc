#include "model/topics/topic.h"

#include "model/base/text.h"

namespace rankline {

Table summarise(const Topic& topic, const Run& run, SummaryRequest request, const CancelToken& cancel)
{
    checkKeys(topic, request.by);
    request.by.removeDuplicates();
    if (request.by.isEmpty())
        request.by = topic.defaultKeys;
    const Capture& capture = run.capture();
    if (capture.kind() != CaptureKind::Timeline && capture.kind() != topic.alsoFits &&
        !(capture.snapshots && topic.alsoFits == CaptureKind::Snapshot))
        return {};
    const auto& [ranks, steps, ranges] = request.scope;
    if (!ranges.empty()) // a stretch of time is hardly chosen twice
        return topic.summarise(run, request, cancel);
    const auto& [teraflops, gigabytesPerSecond, singleTeraflops, reducedSingleTeraflops] = request.peaks;
    const QCborArray question{topic.name,
                              request.by.join(u','),
                              ranks.has_value(),
                              formatRanks(ranks.value_or(QList<int>())),
                              formatRanks(steps),
                              teraflops,
                              gigabytesPerSecond,
                              singleTeraflops,
                              reducedSingleTeraflops};
    if (std::optional<Table> cached = run.cache().load<Table>(question))
        return std::move(*cached);
    Table table = topic.summarise(run, request, cancel);
    constexpr std::size_t mostCachedRows = 20'000; // a longer table takes about as long to store as to compute
    if (table.rows.size() <= mostCachedRows)
        run.cache().save(table, question);
    return table;
}

void checkKeys(const Topic& topic, const QStringList& keys)
{
    QStringList known;
    for (const TopicKey& key : topic.keys)
        known << key.name;
    for (const QString& key : keys) {
        if (known.isEmpty())
            throw UsageError(fill(Text::tr("The summary of %1 cannot be grouped."), topic.name));
        if (!known.contains(key)) {
            throw UsageError(fill(Text::tr("The summary of %1 cannot be grouped by \"%2\". Choose among %3."),
                                  topic.name, key, known.join(u", ")));
        }
    }
}

std::vector<RankScope> resolveScope(const Run& run, const Scope& scope, const CancelToken& cancel)
{
    if (scope.steps.isEmpty())
        return resolveScope(run.capture(), scope, {}, {});
    return resolveScope(run.capture(), scope, run.graph(cancel).steps(), run.clocks(cancel));
}

StepKey::StepKey(const Run& run, const QStringList& by, const CancelToken& cancel)
    : m_job(by.contains(u"step") ? &run.graph(cancel).steps() : nullptr)
{
}

int StepKey::of(int rank, int step) const
{
    if (!m_job || step == noStep)
        return noStep;
    const std::vector<RankStep>& steps = m_job->byRank.at(rank);
    const auto own = std::ranges::lower_bound(steps, step, {}, &RankStep::number);
    return own != steps.end() && own->number == step ? m_job->numbers[std::size_t(own->index)] : step;
}

} // namespace rankline
