#include "model/ingest/summary/steps.h"

namespace rankline {

StepTracker::StepTracker(std::vector<Step> steps, const std::vector<Collective>& collectives)
    : m_steps(std::move(steps))
{
    if (m_steps.empty()) {
        std::map<int, TimeRange> named;
        for (const Collective& op : collectives) {
            if (op.step >= 0)
                named[op.step].include(op.range);
        }
        for (const auto& [number, range] : named)
            m_steps.push_back({number, range, {}});
    }
    std::stable_sort(m_steps.begin(), m_steps.end(),
                     [](const Step& a, const Step& b) { return a.range.start < b.range.start; });
    m_steps.erase(
        std::unique(m_steps.begin(), m_steps.end(), [](const Step& a, const Step& b) { return a.number == b.number; }),
        m_steps.end());
}

std::ptrdiff_t StepTracker::stepAt(Time time) const
{
    return std::partition_point(m_steps.begin(), m_steps.end(),
                                [&](const Step& step) { return step.range.start <= time; }) -
           m_steps.begin() - 1;
}

void StepTracker::observeLaunch(const FlowEnd& launch, const FlowEnd& work)
{
    const Launch seen{work.slice, static_cast<std::int32_t>(stepAt(launch.time)), work.time};
    if (!m_steps.empty())
        m_launches.push_back(seen);
}

std::vector<Step> StepTracker::finish(const Overlap& overlap, std::vector<Collective>& collectives)
{
    // Work with several launches (the torch op, then the runtime call) goes by the earliest.
    std::sort(m_launches.begin(), m_launches.end(),
              [](const Launch& a, const Launch& b) { return std::tie(a.work, a.step) < std::tie(b.work, b.step); });
    m_launches.erase(std::unique(m_launches.begin(), m_launches.end(),
                                 [](const Launch& a, const Launch& b) { return a.work == b.work; }),
                     m_launches.end());
    std::vector<Time> deviceStarts(m_steps.size() + 1, timeLimit);
    for (const Launch& launch : m_launches) {
        if (launch.step >= 0)
            deviceStarts[std::size_t(launch.step)] = std::min(deviceStarts[std::size_t(launch.step)], launch.workStart);
    }
    for (std::size_t i = m_steps.size(); i-- > 0;) {
        const Time start = deviceStarts[i] == timeLimit ? m_steps[i].range.start : deviceStarts[i];
        deviceStarts[i] = std::min(start, deviceStarts[i + 1]);
        m_steps[i].breakdown = overlap.breakdown({deviceStarts[i], deviceStarts[i + 1]});
    }

    for (Collective& op : collectives) {
        const auto launch = std::partition_point(m_launches.begin(), m_launches.end(),
                                                 [&](const Launch& l) { return l.work < op.slice; });
        const std::ptrdiff_t step =
            launch != m_launches.end() && launch->work == op.slice ? launch->step : stepAt(op.range.start);
        if (op.step < 0 && step >= 0)
            op.step = m_steps[std::size_t(step)].number;
    }
    return std::move(m_steps);
}

} // namespace rankline
