#include "model/explain/job_graph.h"

#include "model/base/text.h"
#include "model/graph/build/builder.h"

namespace rankline {

JobGraph::JobGraph(const Matching& matching, const Alignment& clocks, std::int64_t slicesPerWindow)
    : m_matching(matching), m_clocks(clocks), m_steps(findJobSteps(matching.capture(), clocks))
{
    for (const Rank& rank : capture().ranks) {
        for (const Lane& lane : rank.summary().lanes) {
            for (const Row& row : lane.rows)
                m_slices += lane.kind == LaneKind::Thread ? row.count : 0;
        }
    }
    // Each window also holds the step before it, so one of a single step would double the work.
    constexpr std::int64_t leastSteps = 2;
    m_stepsPerWindow = int(std::clamp(slicesPerWindow * m_steps.count() / m_slices, leastSteps,
                                      std::max<std::int64_t>(m_steps.count(), leastSteps)));
}

QString JobGraph::recordedName(const Frame& frame) const
{
    return frame.role == Role::Other ? name(frame.name)
                                     : capture().at(frame.slice.rank).file->labels()->at(frame.label).name;
}

std::shared_ptr<const StepGraph> JobGraph::graphOf(int step, const CancelToken& cancel) const
{
    if (!canBeBuilt()) {
        throw Error(fill(Text::tr("Two steps of this job hold more than %1 slices, which is too many to follow. Name "
                                  "shorter steps with --step-range, or open fewer ranks."),
                         threshold::mostSlicesAtOnce));
    }
    const int first = step / m_stepsPerWindow * m_stepsPerWindow;
    {
        const std::lock_guard lock(m_mutex);
        if (const auto known = m_windows.find(first); known != m_windows.end())
            return known->second;
        if (m_slices > threshold::slicesKept)
            m_windows.clear();
    }
    // Outside the lock, so that another thread can still be cancelled.
    const int last = std::min(first + m_stepsPerWindow, m_steps.count()) - 1;
    auto graph =
        std::make_shared<const StepGraph>(buildStepGraph(m_matching, m_clocks, m_steps, first, last, m_names, cancel));
    const std::lock_guard lock(m_mutex);
    return m_windows.emplace(first, std::move(graph)).first->second;
}

std::vector<std::shared_ptr<const StepGraph>> JobGraph::sampleGraphs(const CancelToken& cancel) const
{
    const std::int64_t windows = windowCount();
    const std::int64_t count = std::min(windows, std::max<std::int64_t>(2, windows * threshold::slicesKept / m_slices));
    std::vector<std::shared_ptr<const StepGraph>> graphs;
    for (std::int64_t index = 0; index < count; ++index)
        graphs.push_back(
            graphOf(int(index * (windows - 1) / std::max<std::int64_t>(count - 1, 1)) * m_stepsPerWindow, cancel));
    return graphs;
}

void JobGraph::forEachGraph(const CancelToken& cancel, const std::function<void(const StepGraph&)>& visit) const
{
    for (int step = 0; step < m_steps.count(); step += m_stepsPerWindow) {
        cancel.check();
        visit(*graphOf(step, cancel));
    }
}

} // namespace rankline
