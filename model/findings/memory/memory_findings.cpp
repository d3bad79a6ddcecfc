#include "model/findings/memory/memory_findings.h"

#include "model/base/median.h"
#include "model/findings/memory/holders.h"
#include "model/findings/memory/memory_growth.h"
#include "model/findings/memory/out_of_memory.h"
#include "model/work/memory/live_memory.h"
#include "model/work/memory/owners.h"
#include "model/work/memory/purposes.h"

namespace rankline {
namespace {

/// What is kept of a pool once it is judged.
struct PoolVerdict {
    int rank = 0;
    std::size_t place = 0; ///< among its rank's
    bool isOfSnapshot = false;
    std::size_t level = 0; ///< of its failure or else its peak
    std::int64_t allocated = 0;
    std::optional<Finding> failure;
    std::vector<Leak> leaks;
};

std::vector<PoolVerdict> judgeRank(const Capture& capture, int rank, const CancelToken& cancel)
{
    std::vector<MemoryPool> pools = memoryPoolsOf(capture, rank);
    // A snapshot knows more of a failure than the trace beside it.
    const bool failsInSnapshot = std::ranges::any_of(
        pools, [](const MemoryPool& pool) { return pool.isOfSnapshot() && !pool.failures.empty(); });
    std::vector<PoolVerdict> verdicts;
    for (MemoryPool& pool : pools) {
        if (failsInSnapshot && !pool.isOfSnapshot())
            continue;
        PoolVerdict verdict{rank, std::size_t(&pool - pools.data()), pool.isOfSnapshot()};
        verdict.level =
            pool.failures.empty()
                ? std::size_t(std::ranges::max_element(pool.levels, {}, &MemoryLevel::allocated) - pool.levels.begin())
                : pool.failures.back().level;
        verdict.allocated = pool.levels[verdict.level].allocated;
        if (pool.failures.empty())
            verdict.leaks = findLeaks(pool, wholeSteps(pool.owner.summary()), pool.levels.size() - 1, cancel);
        else
            verdict.failure = explainFailure(pool, cancel);
        verdicts.push_back(std::move(verdict));
    }
    return verdicts;
}

MemoryPool poolOf(const Capture& capture, const PoolVerdict& verdict, const CancelToken& cancel)
{
    MemoryPool pool = std::move(memoryPoolsOf(capture, verdict.rank)[verdict.place]);
    findOwners(pool, cancel);
    return pool;
}

/// How one pool differs from the usual one of the other ranks.
QString contrast(const Capture& capture, const PoolVerdict& own, std::vector<const PoolVerdict*> others,
                 const CancelToken& cancel)
{
    if (others.empty())
        return {};
    std::ranges::sort(others, {}, &PoolVerdict::allocated);
    const PoolVerdict& usual = *others[others.size() / 2];
    std::map<std::pair<Purpose, QString>, std::int64_t> more;
    for (const PoolVerdict* side : {&own, &usual}) {
        for (const LiveShare& share :
             liveMemory(poolOf(capture, *side, cancel), side->level, {false, false, true, true}))
            more[{share.purpose, share.source}] += side == &own ? share.bytes : -share.bytes;
    }
    const auto [least, most] = std::pair(formatBytes(others.front()->allocated), formatBytes(others.back()->allocated));
    QString text = least == most ? fill(Text::tr("The other ranks peak at %1."), most)
                                 : fill(Text::tr("The other ranks peak at %1 to %2."), least, most);
    const auto largest = std::ranges::max_element(more, {}, [](const auto& entry) { return entry.second; });
    constexpr std::int64_t partsOfTotal = 20;
    if (largest == more.end() || partsOfTotal * (own.allocated - usual.allocated) < own.allocated)
        return text;
    const auto& [purpose, source] = largest->first;
    const QString what = source.isEmpty()
                             ? purposeText(purpose).toLower()
                             : fill(Text::tr("%1 from %2"), purposeText(purpose).toLower(), shortFrame(source));
    return text + u' ' +
           fill(Text::tr("Rank %1 holds %2 more than rank %3 at its peak, above all in %4."), own.rank,
                formatBytes(own.allocated - usual.allocated), usual.rank, what);
}

Finding peakFinding(const Capture& capture, const PoolVerdict& highest, const CancelToken& cancel)
{
    const MemoryPool pool = poolOf(capture, highest, cancel);
    const auto purposes = purposesAt(pool, highest.level);
    Finding finding{
        .kind = Finding::Kind::MemoryPeak, .ranks = {pool.rank}, .evidence = placeOfLevel(pool, highest.level)};
    const bool hasHistory = pool.levels.size() > 1;
    finding.claim = fill(
        hasHistory
            ? Text::tr("No request failed in the recorded history. Rank %1 peaks at %2.")
            : Text::tr("Without a history, it cannot be known whether a request failed. Rank %1 holds %2 at the dump."),
        pool.rank, formatBytes(highest.allocated));
    finding.message =
        finding.claim + u' ' + fill(Text::tr("%1 were reserved."), formatBytes(pool.levels[highest.level].reserved));
    if (!purposes.empty()) {
        finding.message += u' ' + fill(Text::tr("The allocated memory consisted of: %1."), purposesText(purposes));
        finding.name = finding.source = commonSource(pool, stacksAt(pool, highest.level, [&](const Allocation& block) {
                                                         return block.purpose == purposes.front().first;
                                                     }));
    }
    finding.hint = hasHistory ? Text::tr("The Memory page shows what is live at any moment.")
                              : Text::tr("Record the history before the model is built.");
    return finding;
}

} // namespace

std::vector<Finding> findMemoryTrouble(const Capture& capture, const CancelToken& cancel)
{
    const QList<int> ranks = ranksWithSnapshots(capture);
    std::vector<std::vector<PoolVerdict>> byRank(std::size_t(ranks.size()));
    parallelFor(byRank.size(), availableCores(), [&](std::size_t index) {
        cancel.check();
        byRank[index] = judgeRank(capture, ranks[qsizetype(index)], cancel);
    });
    std::map<QString, std::vector<const PoolVerdict*>> failures; // by cause
    std::vector<const PoolVerdict*> fitting;                     // the fullest snapshot of each other rank
    std::vector<Leak> leaks;
    for (const std::vector<PoolVerdict>& own : byRank) {
        for (const PoolVerdict& verdict : own)
            leaks.insert(leaks.end(), verdict.leaks.begin(), verdict.leaks.end());
        const auto telling = std::ranges::max_element(own, {}, [](const PoolVerdict& verdict) {
            return std::tuple(verdict.failure.has_value(), verdict.isOfSnapshot, verdict.allocated);
        });
        if (telling != own.end() && telling->failure)
            failures[telling->failure->cause].push_back(&*telling);
        else if (telling != own.end() && telling->isOfSnapshot)
            fitting.push_back(&*telling);
    }
    std::vector<Finding> findings;
    for (const auto& [cause, failed] : failures) {
        Finding& finding = findings.emplace_back(failed.front()->failure.value_or(Finding()));
        for (const PoolVerdict* other : std::span(failed).subspan(1))
            finding.ranks << other->rank;
        if (failed.size() > 1)
            finding.message += u' ' + fill(Text::tr("Ranks %1 ran out for this reason."), formatRanks(finding.ranks));
        finding.message = (finding.message + u' ' + contrast(capture, *failed.front(), fitting, cancel)).trimmed();
    }
    std::ranges::move(memoryGrowthFindings(leaks), std::back_inserter(findings));
    if (failures.empty() && !fitting.empty()) {
        const auto highest = std::ranges::max_element(fitting, {}, &PoolVerdict::allocated);
        const PoolVerdict& own = **highest;
        fitting.erase(highest);
        Finding& finding = findings.emplace_back(peakFinding(capture, own, cancel));
        finding.message = (finding.message + u' ' + contrast(capture, own, fitting, cancel)).trimmed();
    }
    return findings;
}

} // namespace rankline
