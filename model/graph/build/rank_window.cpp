#include "model/graph/build/rank_window.h"

namespace rankline {

RankWindow::RankWindow(const Rank& rank, ClockMapping clock, const std::vector<RankStep>& all, int firstStep,
                       int lastStep, Names& names)
    : m_rank(rank), m_clock(std::move(clock)), m_labels(rank.file->labels(Fetch::Stream)),
      m_names(names.idsOf(*m_labels))
{
    const auto first =
        std::partition_point(all.begin(), all.end(), [&](const RankStep& step) { return step.index < firstStep; });
    const auto last =
        std::partition_point(first, all.end(), [&](const RankStep& step) { return step.index <= lastStep; });
    m_steps = {first, last};
    for (const RankStep& step : m_steps) {
        m_hostRange.include(step.marker);
        m_extent.include(step.extent);
    }
    if (first != last && last != all.end())
        m_hostRange.end = std::max(m_hostRange.end, last->marker.start);
    m_extent.include(m_hostRange);
}

int RankWindow::stepAt(Time time) const
{
    const auto after = std::partition_point(m_steps.begin() + 1, m_steps.end(),
                                            [&](const RankStep& step) { return step.marker.start <= time; });
    return std::prev(after)->index;
}

int RankWindow::stepOfTask(SliceId id, Time start) const
{
    if (m_steps.front().number == noStep)
        return m_hostRange.contains(start) ? stepAt(start) : noStep;
    const int number = file().stepOf(id);
    const auto step =
        std::partition_point(m_steps.begin(), m_steps.end(), [&](const RankStep& own) { return own.number < number; });
    return step != m_steps.end() && step->number == number ? step->index : noStep;
}

} // namespace rankline
