#include "model/findings/culprits.h"

#include "model/base/text.h"

namespace rankline {
namespace {

QString culpritTag(const Finding& finding)
{
    if (finding.kind == Finding::Kind::Hang)
        return Text::tr("root of the hang");
    if (finding.kind == Finding::Kind::SlowStage)
        return Text::tr("slow stage");
    return finding.name.isEmpty() ? Text::tr("late") : fill(Text::tr("late in %1"), finding.name);
}

} // namespace

Culprits culpritsOf(const Explanation& explanation)
{
    using enum Finding::Kind;
    Culprits culprits;
    for (std::size_t place = 0; place < explanation.findings.size(); ++place) {
        const Finding& finding = explanation.findings[place];
        if (finding.kind != Hang && finding.kind != Straggler && finding.kind != SlowStage)
            continue;
        for (const int rank : finding.ranks) {
            Culprit& culprit =
                culprits.try_emplace(rank, Culprit{finding.kind, culpritTag(finding), finding.message, int(place)})
                    .first->second;
            if (const auto own = finding.causes.find(rank); own != finding.causes.end() && !own->second.empty())
                culprit.causes.push_back(own->second.front());
        }
    }
    return culprits;
}

} // namespace rankline
