#include "views/session/slice_trace.h"

namespace rankline {

TracedPath traceToSlice(const JobGraph& job, const SelectedSlice& target, const CancelToken& cancel)
{
    TracedPath traced{pathToSlice(job, target.ref.inRun(), cancel), target};
    if (traced.path.segments.empty())
        return traced;
    // A collective's chain ends within it, when the last member arrives.
    const TimeRange own = target.placed.slice.range();
    const Time reached = job.clocks().clock(target.ref.rank).toRecorded(traced.path.range.end);
    traced.withTarget = traced.path.segments;
    traced.withTarget.push_back(
        {.slice = target.ref.inRun(),
         .lane = target.placed.lane,
         .kind = target.label.role == Role::Collective ? PathKind::Communication : PathKind::Compute,
         .recorded = {std::clamp(reached, own.start, own.end), own.end}});
    return traced;
}

} // namespace rankline
