#include "model/graph/build/blocking.h"

#include "model/graph/build/recent_streams.h"
#include "model/work/thresholds.h"

namespace rankline {

namespace {

/// How far one stream had come when a stretch of the host ended.
struct Progress {
    const DeviceTask* last = nullptr;
    std::ptrdiff_t outstanding = 0; ///< tasks that were launched and had not ended
};

Progress progressAt(const DeviceStream& stream, const Stretch& stretch, const std::vector<Frame>& frames)
{
    std::ptrdiff_t launched = stream.lastSurelyLaunchedBefore(stretch.end);
    // A call cannot have waited for a task of its own that began only as it returned.
    for (; launched >= 0 && stream[launched].launch != noFrame; --launched) {
        const Frame& launch = frames[stream[launched].launch];
        if (launch.range.end < stretch.end || !followsReturnOf(launch, stream[launched].range.start))
            break;
    }
    // The device's clock may be a little ahead, but that counts only for the very last task.
    std::ptrdiff_t ended = std::min(stream.lastEndedBy(stretch.end + threshold::wakeUp), launched);
    if (ended < launched)
        ended = stream.lastEndedBy(stretch.end);
    return {ended < 0 ? nullptr : &stream[ended], launched - ended};
}

class BlockingLinker {
public:
    BlockingLinker(std::span<const DeviceStream> streams, GraphDraft& draft)
        : m_byEnd(streams, &DeviceTask::reach), m_draft(draft)
    {
    }

    void link(const HostThread& thread)
    {
        m_drainedAt = -timeLimit;
        for (std::size_t index = 0; index < thread.stretches.size(); ++index)
            link(thread.stretches[index], thread.nodeOf(index));
    }

private:
    void link(const Stretch& stretch, NodeId node)
    {
        const Frame& frame = m_draft.frames[stretch.frame];
        const bool saysSo = frame.effect == Effect::AwaitsDevice || frame.effect == Effect::AwaitsStream;
        if (frame.role == Role::Collective || m_draft.nodes[node].waits ||
            (!saysSo && stretch.length() < threshold::leastHiddenWait))
            return;
        m_progress.clear();
        // A wait for the whole device covers every stream that has worked since the last such wait.
        const Time since = frame.effect == Effect::AwaitsDevice ? std::exchange(m_drainedAt, stretch.start) : timeLimit;
        for (const DeviceStream* stream : m_byEnd.before(stretch.end + threshold::wakeUp, since)) {
            if (const Progress progress = progressAt(*stream, stretch, m_draft.frames); progress.last)
                m_progress.push_back(progress);
        }
        const DeviceTask* awaited = saysSo ? awaitedByCall(stretch) : awaitedUnannounced(stretch, frame);
        if (!awaited)
            return;
        m_draft.linkWait(awaited->last, node, Reason::Block);
        // Collectives that have all ended by now were waited for by some task before, perhaps without a trace.
        for (const Progress& other : m_progress) {
            const bool isMeant = frame.effect == Effect::AwaitsDevice || other.last->isCollective;
            if (other.last != awaited && other.outstanding == 0 && isMeant &&
                other.last->range.end <= std::max(stretch.end, awaited->range.end))
                m_draft.linkWait(other.last->last, node, Reason::Block);
        }
    }

    template <class Test>
    const DeviceTask* latestWhere(Test test) const
    {
        const DeviceTask* latest = nullptr;
        for (const Progress& progress : m_progress) {
            if (test(progress) && (!latest || progress.last->range.end > latest->range.end))
                latest = progress.last;
        }
        return latest;
    }

    const DeviceTask* awaitedByCall(const Stretch& call) const
    {
        const DeviceTask* drained = latestWhere([](const Progress& p) { return p.outstanding == 0; });
        if (drained && drained->range.end > call.start && call.end - drained->range.end <= threshold::wakeUp)
            return drained;
        // It waited for an event, behind which more was launched.
        const DeviceTask* any = latestWhere([&](const Progress& p) {
            const Time end = p.last->range.end;
            return end - call.start >= threshold::leastHiddenWait && call.end - end <= threshold::wakeUp;
        });
        if (any)
            return any;
        const bool someStreamRuns = std::ranges::any_of(
            m_progress, [](const Progress& p) { return p.outstanding > 0 && !p.last->isCollective; });
        return drained && (drained->range.end > call.start || !someStreamRuns) ? drained : nullptr;
    }

    const DeviceTask* awaitedUnannounced(const Stretch& stretch, const Frame& frame) const
    {
        // The user's own code is long work as a rule, so more is asked of a coincidence there.
        const Time tolerance =
            frame.isUsersRange() ? threshold::handOver
                                 : std::max(threshold::wakeUp, Time(threshold::wakeUpShare * double(stretch.length())));
        return latestWhere([&](const Progress& p) {
            const Time waited = p.last->range.end - stretch.start;
            const Time after = stretch.end - p.last->range.end;
            if (frame.role == Role::Runtime && p.outstanding >= threshold::fullQueue)
                return waited > 0;
            // A framework may wait for an event behind which more is launched. On a busy stream only the end of a long
            // task is no coincidence.
            const bool isFrameworks = frame.role == Role::HostOp || frame.effect == Effect::OfFramework;
            if (isFrameworks && p.outstanding > 0) {
                return waited >= threshold::leastEventWait && after >= 0 && after <= threshold::wakeUp &&
                       double(after) <= threshold::eventCoincidence * double(p.last->range.length());
            }
            return p.outstanding == 0 && waited >= std::max(threshold::leastHiddenWait, after) &&
                   std::abs(after) <= tolerance;
        });
    }

    RecentStreams m_byEnd;
    Time m_drainedAt = -timeLimit;
    GraphDraft& m_draft;
    std::vector<Progress> m_progress;
};

} // namespace

void linkBlockingCalls(const Host& host, std::span<const DeviceStream> streams, GraphDraft& draft)
{
    if (streams.empty())
        return;
    BlockingLinker linker(streams, draft);
    for (const HostThread& thread : host.threads)
        linker.link(thread);
}

} // namespace rankline
