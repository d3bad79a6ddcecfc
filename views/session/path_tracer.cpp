#include "views/session/path_tracer.h"

#include "views/session/slice_trace.h"
#include "views/session/step_choice.h"

#include <QScopedValueRollback>

namespace rankline {

PathTracer::PathTracer(const OpenProfile& profile, const Edits& edits, Selection& selection, const Viewport& viewport,
                       Messages& messages)
    : m_profile(profile), m_edits(edits), m_selection(selection), m_viewport(viewport), m_messages(messages)
{
    connect(&m_job, &Job::failed, &messages, &Messages::warn);
    connect(&m_job, &Job::runningChanged, this, &PathTracer::runningChanged);
    connect(&selection, &Selection::selectionChanged, this, &PathTracer::followSelection);
}

void PathTracer::traceStep()
{
    start([choice = StepChoice(m_edits, m_selection, m_viewport)](const JobGraph& job, const CancelToken& cancel) {
        return job.steps().count() == 0 ? TracedPath() : TracedPath{criticalPath(job, choice.step(job), cancel)};
    });
}

void PathTracer::traceSelectedSlice()
{
    if (const std::optional<SelectedSlice>& selected = m_selection.slice()) {
        start([slice = *selected](const JobGraph& job, const CancelToken& cancel) {
            return traceToSlice(job, slice, cancel);
        });
    }
}

void PathTracer::start(const std::function<TracedPath(const JobGraph&, const CancelToken&)>& trace)
{
    clear();
    m_job.start([trace, run = m_profile.run()](const CancelToken& cancel) { return trace(run->graph(cancel), cancel); },
                [this](TracedPath found) {
                    if (found.path.segments.empty()) {
                        m_messages.inform(found.target ? tr("Nothing that this slice waited for was recorded.")
                                                       : tr("No work was recorded, so there is no critical path."));
                        return;
                    }
                    m_traced = std::make_shared<const TracedPath>(std::move(found));
                    emit pathChanged();
                });
}

void PathTracer::clear()
{
    m_job.cancel();
    m_current = {};
    if (std::exchange(m_traced, {}))
        emit pathChanged();
}

std::span<const PathSegment> PathTracer::segments() const
{
    return m_traced ? std::span(m_traced->path.segments) : std::span<const PathSegment>();
}

std::span<const PathSegment> PathTracer::drawnSegments() const
{
    return m_traced && m_traced->target ? std::span(m_traced->withTarget) : segments();
}

TimeRange PathTracer::drawnRange(std::span<const PathSegment> part) const
{
    TimeRange range;
    for (const PathSegment& segment : part)
        range.include(m_edits.clock(segment.slice.rank).toAligned(segment.recorded));
    return range;
}

std::span<const PathSegment> PathTracer::partAround(std::ptrdiff_t index, Stride stride) const
{
    const std::span<const PathSegment> all = segments();
    if (index < 0 || index >= std::ssize(all))
        return {};
    auto first = all.begin() + index;
    auto end = first + 1;
    while (stride == Stride::Leg && first != all.begin() && first->reason == Reason::Order)
        --first;
    while (stride == Stride::Leg && end != all.end() && end->reason == Reason::Order)
        ++end;
    return {first, end};
}

void PathTracer::walk(int direction, Stride stride, Time shortest)
{
    const std::span<const PathSegment> all = segments();
    const auto after = [&](std::span<const PathSegment> part) {
        if (part.empty())
            return partAround(direction > 0 ? 0 : std::ssize(all) - 1, stride);
        return partAround(part.data() - all.data() + (direction > 0 ? std::ssize(part) : -1), stride);
    };
    const auto next = after(
        m_current.empty() || stride == Stride::Piece ? m_current : partAround(m_current.data() - all.data(), stride));
    auto part = next;
    while (!part.empty() && part.back().range.end - part.front().range.start < shortest)
        part = after(part);
    moveTo(part.empty() ? next : part);
}

void PathTracer::visit(const Destination& place, Stride stride)
{
    const std::span<const PathSegment> all = segments();
    const auto found = std::ranges::find_if(all, [&](const PathSegment& segment) {
        return segment.slice.rank == place.rank && segment.recorded == place.range;
    });
    moveTo(partAround(found - all.begin(), stride));
}

void PathTracer::moveTo(std::span<const PathSegment> part)
{
    if (part.empty())
        return;
    m_current = part;
    const QScopedValueRollback selecting(m_isSelecting, true);
    if (const SliceRef slice = longestSegment(part).slice; slice.id != noSlice)
        m_selection.select(slice);
    else
        m_selection.clear();
    emit currentChanged();
    emit visited();
}

/// Walking goes on from a slice of the path that the user clicks.
void PathTracer::followSelection()
{
    if (m_isSelecting || !m_traced)
        return;
    const std::span<const PathSegment> all = segments();
    const std::optional<SelectedSlice>& selected = m_selection.slice();
    const auto found = selected ? std::ranges::find(all, selected->ref.inRun(), &PathSegment::slice) : all.end();
    m_current = partAround(found - all.begin(), Stride::Piece);
    emit currentChanged();
}

const PathSegment& longestSegment(std::span<const PathSegment> part)
{
    return *std::ranges::max_element(part, {}, [](const PathSegment& segment) { return segment.range.length(); });
}

} // namespace rankline
