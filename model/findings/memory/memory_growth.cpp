#include "model/findings/memory/memory_growth.h"

#include "model/base/text.h"
#include "model/import/formats/common/comparable_name.h"
#include "model/work/memory/growth.h"
#include "model/work/memory/purposes.h"
#include "model/work/thresholds.h"

namespace rankline {

namespace {

Finding memoryGrowthFinding(const Leak& worst, const QList<int>& ranks)
{
    QString owner = worst.name.isEmpty() ? Text::tr("code outside any operator") : shortName(shortFrame(worst.name));
    if (!worst.op.isEmpty() && comparableName(worst.op) != worst.name && worst.source != worst.name)
        owner = fill(Text::tr("%1 in %2"), shortName(worst.op), owner);
    Finding finding{.kind = Finding::Kind::MemoryGrowth, .ranks = ranks, .name = worst.name};
    finding.claim = fill(Text::tr("Memory grows by %1 a step: what %2 allocates outlives the step."),
                         formatBytes(worst.bytesPerStep), owner);
    finding.message =
        fill(Text::tr("%1 On rank %2 (%3), %5 of %6 steps left memory behind, %4 in total, that was not freed before "
                      "the recording ended."),
             finding.claim, worst.rank, worst.pool, formatBytes(worst.keptBytes), worst.keepingSteps, worst.steps);
    if (ranks.size() > 1)
        finding.message += u' ' + fill(Text::tr("It grows on ranks %1."), formatRanks(ranks));
    finding.hint =
        Text::tr("Look for a list, a cache or an autograd graph that keeps these tensors, and detach or drop "
                 "them. If they are freed every so many steps, this is harmless.");
    finding.evidence = worst.evidence;
    finding.source = worst.source;
    return finding;
}

} // namespace

std::vector<Finding> memoryGrowthFindings(const std::vector<Leak>& leaks)
{
    struct Spread {
        const Leak* worst = nullptr;
        QList<int> ranks;
    };
    std::map<QString, Spread> byName;
    for (const Leak& leak : leaks) {
        Spread& spread = byName[leak.name];
        if (!spread.worst || leak.bytesPerStep > spread.worst->bytesPerStep)
            spread.worst = &leak;
        if (!spread.ranks.endsWith(leak.rank))
            spread.ranks << leak.rank;
    }
    std::vector<Spread> spreads;
    spreads.reserve(byName.size());
    for (const auto& [name, spread] : byName)
        spreads.push_back(spread);
    std::ranges::stable_sort(spreads, std::greater(), [](const Spread& spread) { return spread.worst->bytesPerStep; });
    spreads.resize(std::min(spreads.size(), threshold::mostOfAKind));
    std::vector<Finding> findings;
    findings.reserve(spreads.size());
    for (const Spread& spread : spreads)
        findings.push_back(memoryGrowthFinding(*spread.worst, spread.ranks));
    return findings;
}

} // namespace rankline
