#include "model/ingest/summary/omissions.h"

#include "model/base/text.h"

#include <algorithm>

namespace rankline {

void reportOmissions(const RankSummary& summary, const Outline& outline, DiagnosticLog& diagnostics)
{
    const auto holds = [&](Role role) {
        return std::any_of(outline.threads.begin(), outline.threads.end(), [&](const ThreadOutline& thread) {
            return outline.processes.at(thread.pid).part == summary.part && outline.holds(thread, role);
        });
    };
    QList<int> numbers;
    for (const Step& step : summary.steps)
        numbers << step.number;
    std::sort(numbers.begin(), numbers.end());
    const bool hasKernels = holds(Role::Kernel);
    const bool isFromProfiler = hasKernels || holds(Role::HostOp) || holds(Role::Step);
    const bool hasGroupLanes = std::any_of(summary.lanes.begin(), summary.lanes.end(),
                                           [](const Lane& lane) { return lane.role == LaneRole::Group; });
    if (summary.lanes.empty())
        diagnostics.add({.problem = Problem::NoEvents});
    if (isFromProfiler && !hasKernels && !hasGroupLanes)
        diagnostics.add({.problem = Problem::NoDeviceWork, .detail = formatRanks(numbers)});
    if (isFromProfiler && summary.collectives.empty())
        diagnostics.add({.problem = Problem::NoCollectives, .detail = formatRanks(numbers)});
}

} // namespace rankline
