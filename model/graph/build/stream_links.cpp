#include "model/graph/build/stream_links.h"

#include "model/graph/build/recent_streams.h"
#include "model/work/thresholds.h"

namespace rankline {

namespace {

/// The last task of `other` that `task` can have waited for.
std::ptrdiff_t lastPossibleCause(const DeviceStream& other, const DeviceTask& task)
{
    std::ptrdiff_t index = std::min(other.lastEndedBy(task.range.start + threshold::stampError),
                                    other.lastPerhapsLaunchedBy(task.launchedBy));
    while (index >= 0 && other[index].range.start >= task.range.start)
        --index;
    return index;
}

class StreamLinker {
public:
    StreamLinker(std::span<const DeviceStream> streams, const Host& host, GraphDraft& draft,
                 std::set<StreamHabit>& habits)
        : m_streams(streams), m_byLaunch(streams, &DeviceTask::launchedFrom), m_byEnd(streams, &DeviceTask::reach),
          m_host(host), m_draft(draft), m_habits(habits)
    {
    }

    void link(const DeviceStream& own)
    {
        Time previousEnd = -timeLimit;
        for (const DeviceTask& task : own.tasks) {
            Time ready = std::exchange(previousEnd, task.reach);
            if (task.step == noStep)
                continue;
            if (task.launch != noFrame) {
                const Frame& launch = m_draft.frames[task.launch];
                ready =
                    std::max(ready, followsReturnOf(launch, task.range.start) ? launch.range.end : launch.range.start);
            }
            ready = std::max(ready, task.releasedAt.value_or(ready));
            if ((task.isCollective && !task.releasedAt) || task.heldBy)
                ready = std::max(ready, followEarlierWork(own, task));
            if (task.range.start - ready > threshold::leastHold)
                ready = std::max(ready, followRelease(own, task, ready));
            if (task.launch == noFrame && task.range.start - ready > threshold::leastIdleForLaunch)
                followHost(task, ready);
        }
    }

private:
    /// A collective follows the last task launched before it on each other stream, if that had ended.
    Time followEarlierWork(const DeviceStream& own, const DeviceTask& task)
    {
        Time latest = -timeLimit;
        const int held = task.heldBy.value_or(-1);
        const DeviceStream* named = held < 0 ? nullptr : &m_streams[std::size_t(held)];
        for (const DeviceStream* stream :
             named ? std::span(&std::as_const(named), 1) : m_byLaunch.before(task.launchedBy)) {
            const DeviceStream& other = *stream;
            const std::ptrdiff_t cause = &other == &own ? -1 : lastPossibleCause(other, task);
            if (cause >= 0 && cause >= other.lastSurelyLaunchedBefore(task.launchedFrom)) {
                m_draft.link(other[cause].last, task.first, Reason::Stream);
                latest = std::max(latest, other[cause].range.end);
            }
        }
        return latest;
    }

    /// A task that starts just as another ends, later than it could have, waited for it.
    Time followRelease(const DeviceStream& own, const DeviceTask& task, Time ready)
    {
        const DeviceTask* best = nullptr;
        std::size_t bestStream = 0;
        const auto merit = [](const DeviceTask& cause) {
            return cause.range.end + (cause.isCollective ? threshold::handOver : 0);
        };
        for (const DeviceStream* stream : m_byEnd.before(task.range.start + threshold::stampError)) {
            const DeviceStream& other = *stream;
            const std::ptrdiff_t index = &other == &own ? -1 : lastPossibleCause(other, task);
            if (index < 0)
                continue;
            const DeviceTask& cause = other[index];
            const Time held = cause.range.end - ready;
            const double share = cause.isCollective ? threshold::heldShareOfCollective : threshold::heldShare;
            const bool explainsMost = ready > -timeLimit && double(held) >= share * double(task.range.start - ready);
            if (held >= threshold::leastHold &&
                (task.range.start - cause.range.end <= threshold::handOver || explainsMost) &&
                (!best || merit(cause) > merit(*best)))
                std::tie(best, bestStream) = std::pair(&cause, other.key);
        }
        if (!best)
            return ready;
        m_draft.link(best->last, task.first, Reason::Stream);
        m_habits.insert({m_draft.frames[task.frame].name, m_draft.frames[best->frame].name, bestStream});
        return best->range.end;
    }

    /// An idle device that starts just after the host has finished something was waiting for that.
    void followHost(const DeviceTask& task, Time ready)
    {
        if (m_host.threads.empty())
            return;
        const NodeId cause = m_host.threads.front().lastNodeEndedBy(task.range.start + threshold::stampError);
        const Time asked = m_draft.nodes[cause].end;
        const Time delay = task.range.start - asked;
        if (asked > ready && delay >= -threshold::stampError &&
            (ready == -timeLimit || delay <= threshold::wakeUp ||
             double(asked - ready) >= threshold::heldShare * double(task.range.start - ready)))
            m_draft.link(cause, task.first, Reason::Launch);
    }

    std::span<const DeviceStream> m_streams;
    RecentStreams m_byLaunch;
    RecentStreams m_byEnd;
    const Host& m_host;
    GraphDraft& m_draft;
    std::set<StreamHabit>& m_habits;
};

} // namespace

void linkStreams(std::span<const DeviceStream> streams, const Host& host, GraphDraft& draft,
                 std::set<StreamHabit>& habits)
{
    StreamLinker linker(streams, host, draft, habits);
    for (const DeviceStream& stream : streams)
        linker.link(stream);
}

std::vector<std::pair<NodeId, NodeId>> edgesByHabit(std::span<const DeviceStream> streams,
                                                    const std::set<StreamHabit>& habits, std::span<const Frame> frames)
{
    struct Instances {
        bool isBroken = false;
        std::vector<std::pair<NodeId, NodeId>> edges;
    };
    std::map<StreamHabit, Instances> seen;
    RecentStreams byLaunch(streams, &DeviceTask::launchedBy);
    for (const DeviceStream& own : streams) {
        for (const DeviceTask& task : own.tasks) {
            const NameId name = frames[task.frame].name;
            const auto any = habits.lower_bound({name});
            if (task.step == noStep || task.launch == noFrame || any == habits.end() || any->waiter != name)
                continue;
            for (const DeviceStream* stream : byLaunch.before(task.launchedFrom)) {
                const DeviceStream& other = *stream;
                const std::ptrdiff_t index = &other == &own ? -1 : other.lastSurelyLaunchedBefore(task.launchedFrom);
                const StreamHabit habit{name, index < 0 ? Names::none : frames[other[index].frame].name, other.key};
                if (index < 0 || !habits.contains(habit))
                    continue;
                Instances& instances = seen[habit];
                instances.isBroken |= other[index].range.end > task.range.start + threshold::stampError;
                instances.edges.emplace_back(other[index].last, task.first);
            }
        }
    }
    std::vector<std::pair<NodeId, NodeId>> edges;
    for (const auto& [habit, instances] : seen) {
        if (!instances.isBroken)
            edges.insert(edges.end(), instances.edges.begin(), instances.edges.end());
    }
    return edges;
}

} // namespace rankline
