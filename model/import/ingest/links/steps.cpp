#include "model/import/ingest/links/steps.h"

#include "model/base/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>

namespace rankline {

void numberByNames(std::vector<Step>& markers, const QStringList& names)
{
    static const QRegularExpression lastNumber(uR"((?<!\d)\d{1,9}$)"_s);
    std::vector<Step> numbered = markers;
    for (std::size_t n = 0; n < numbered.size(); ++n) {
        const auto match = lastNumber.match(names[qsizetype(n)]);
        if (!match.hasMatch() || numbered[n].number != noStep)
            return;
        numbered[n].number = match.captured().toInt();
    }
    std::sort(numbered.begin(), numbered.end(),
              [](const Step& a, const Step& b) { return a.range.start < b.range.start; });
    const auto failsToRise = [](const Step& a, const Step& b) { return a.number >= b.number; };
    if (std::adjacent_find(numbered.begin(), numbered.end(), failsToRise) == numbered.end())
        markers = std::move(numbered);
}

StepTracker::StepTracker(std::vector<Step> markers) : m_steps(std::move(markers))
{
    order();
}

void StepTracker::order()
{
    std::sort(m_steps.begin(), m_steps.end(), [](const Step& a, const Step& b) {
        return std::pair(a.range.start, b.range.end) < std::pair(b.range.start, a.range.end);
    });
    std::vector<Step> distinct;
    for (Step step : m_steps) {
        const Step* last = distinct.empty() ? nullptr : &distinct.back();
        if (last && (step.number == noStep ? step.range.end <= last->range.end : step.number == last->number))
            continue;
        if (step.number == noStep || (last && step.number < last->number))
            step.number = last ? last->number + 1 : 0;
        distinct.push_back(step);
    }
    m_steps = std::move(distinct);
    m_deviceStarts.assign(m_steps.size() + 1, timeLimit);
}

void StepTracker::adoptStepsOf(const std::vector<CallDescription>& collectives)
{
    std::map<int, TimeRange> named;
    for (const CallDescription& op : collectives) {
        if (op.step != noStep)
            named[op.step].include(op.range);
    }
    for (const auto& [number, range] : named)
        m_steps.push_back({number, range});
    order();
}

void StepTracker::observeLaunch(Time asked, Time launched, bool marksSteps, const StagedSlice& task, Role role)
{
    const bool isWork = role == Role::Kernel || role == Role::Collective;
    if (!m_steps.empty())
        m_launches.push_back({task.event, indexAt(asked, marksSteps), isWork ? task.start : timeLimit, launched});
}

void StepTracker::settle()
{
    for (const TaskStep& launch : m_launches) {
        if (launch.step >= 0)
            m_deviceStarts[std::size_t(launch.step)] =
                std::min(m_deviceStarts[std::size_t(launch.step)], launch.workStart);
    }
    for (std::size_t i = m_steps.size(); i-- > 0;) {
        const Time start = m_deviceStarts[i] == timeLimit ? m_steps[i].range.start : m_deviceStarts[i];
        m_deviceStarts[i] = std::min(start, m_deviceStarts[i + 1]);
    }
}

int StepTracker::assign(SliceId id, TimeRange range, Role role, bool deviceComputes)
{
    if (m_nextLaunch > 0 && m_launches[m_nextLaunch - 1].work >= id)
        m_nextLaunch = 0;
    while (m_nextLaunch < m_launches.size() && m_launches[m_nextLaunch].work < id)
        ++m_nextLaunch;
    int index = 0;
    Time launched = range.start;
    if (m_nextLaunch < m_launches.size() && m_launches[m_nextLaunch].work == id) {
        index = m_launches[m_nextLaunch].step;
        launched = m_launches[m_nextLaunch].launched;
    } else {
        // The device's copy of a host range begins a little before the first task in it.
        const Time time = role == Role::DeviceAnnotation ? range.middle() : range.start;
        index = int(std::upper_bound(m_deviceStarts.begin(), m_deviceStarts.end(), time) - m_deviceStarts.begin()) - 1;
        if (areInferred() && m_launches.empty() && time > m_steps.back().range.end)
            index = -1;
    }
    if (isDeviceWork(role)) {
        if (index == 0)
            m_firstTasks.push_back({range, launched, index});
        if (index >= 0 && role == Role::Copy)
            m_copies.push_back({range, launched, index, deviceComputes});
        else if (index >= 0)
            m_steps[std::size_t(index)].work.include(range);
        else if (range.start < m_deviceStarts.front())
            m_earlierWorkEnd = std::max(m_earlierWorkEnd, range.end);
    }
    return numberOf(index);
}

void StepTracker::finish()
{
    m_launches = {};
    // A task that was queued behind another starts within this of its end.
    constexpr Time longestHandOver = 100 * microsecond;
    std::vector<Time> busyUntil;
    busyUntil.reserve(m_steps.size());
    for (const Step& step : m_steps)
        busyUntil.push_back(std::max(step.work.end, busyUntil.empty() ? -timeLimit : busyUntil.back()));
    for (std::vector<Task>* tasks : {&m_copies, &m_firstTasks})
        std::ranges::sort(*tasks, {}, &Task::range);
    // A copy that begins on an idle device does not stretch its step.
    for (const Task& copy : std::exchange(m_copies, {})) {
        Step& step = m_steps[std::size_t(copy.step)];
        if (Time& busy = busyUntil[std::size_t(copy.step)];
            copy.deviceComputes && copy.range.start <= busy + longestHandOver) {
            step.work.include(copy.range);
            busy = std::max(busy, copy.range.end);
        } else if (const TimeRange marked = copy.range.clippedTo(step.range); marked.isValid()) {
            step.work.include(marked);
        }
    }
}

Time StepTracker::firstStart() const
{
    // An idle device begins a task sooner than this after its launch. One that does not is busy with work from before
    // its records, if that lasts longer than the step so far and the device has recorded next to nothing.
    constexpr Time leastUnrecordedWork = millisecond;
    constexpr Time leastTimesRecordedWork = 100;
    const Step& first = m_steps.front();
    const Time start = std::min({std::max(first.range.start, m_earlierWorkEnd), first.work.start, first.extent().end});
    Time idleFrom = std::max(start, m_earlierWorkEnd);
    Time worked = 0;
    for (const Task& task : m_firstTasks) {
        const Time ready = std::max(idleFrom, task.launched);
        const Time held = task.range.start - ready;
        if (held > std::max(leastUnrecordedWork, ready - start) && held / leastTimesRecordedWork >= worked &&
            task.range.start <= first.extent().end)
            return task.range.start;
        idleFrom = std::max(idleFrom, task.range.end);
        worked = std::min(worked + task.range.length(), timeLimit);
    }
    return start;
}

} // namespace rankline
