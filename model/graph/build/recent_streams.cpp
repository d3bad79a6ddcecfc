#include "model/graph/build/recent_streams.h"

#include "model/work/thresholds.h"

namespace rankline {

using threshold::recentStreams;

RecentStreams::RecentStreams(std::span<const DeviceStream> streams, Time DeviceTask::*activeAt)
{
    if (streams.size() <= recentStreams) {
        for (const DeviceStream& stream : streams)
            m_found.push_back(&stream);
        return;
    }
    for (const DeviceStream& stream : streams) {
        for (const DeviceTask& task : stream.tasks)
            m_uses.push_back({task.*activeAt, &stream});
    }
    std::ranges::stable_sort(m_uses, {}, &Use::time);
    m_checkpoints.emplace_back();
    for (std::size_t count = recentStreams; count <= m_uses.size(); count += recentStreams)
        m_checkpoints.push_back(latestOf(count));
}

RecentStreams::Streams RecentStreams::latestOf(std::size_t count) const
{
    Streams latest;
    latest.reserve(recentStreams);
    const auto add = [&](const DeviceStream* stream) {
        if (latest.size() < recentStreams && std::ranges::find(latest, stream) == latest.end())
            latest.push_back(stream);
    };
    const std::size_t checkpoint = std::min(count / recentStreams, m_checkpoints.size() - 1);
    for (; count > checkpoint * recentStreams; --count)
        add(m_uses[count - 1].stream);
    std::ranges::for_each(m_checkpoints[checkpoint], add);
    return latest;
}

std::span<const DeviceStream* const> RecentStreams::before(Time time, Time since)
{
    if (m_uses.empty())
        return m_found;
    const auto end = std::ranges::upper_bound(m_uses, time, {}, &Use::time);
    m_found = latestOf(std::size_t(end - m_uses.begin()));
    for (auto use = std::ranges::upper_bound(m_uses.begin(), end, since, {}, &Use::time); use != end; ++use)
        m_found.push_back(use->stream);
    std::ranges::sort(m_found);
    m_found.erase(std::unique(m_found.begin(), m_found.end()), m_found.end());
    return m_found;
}

} // namespace rankline
