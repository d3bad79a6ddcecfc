#include "model/import/ingest/links/flow_binder.h"

#include "model/base/parallel_sort.h"
#include "model/base/text.h"

namespace rankline {
namespace {

using Ends = std::span<const FlowEnd>;

/// Recorded flows, and each kind of id, have keys of their own.
Phase keySpaceOf(Phase phase)
{
    if (phase == Phase::LaunchId || phase == Phase::OpId)
        return phase;
    return phase == Phase::Enqueue || phase == Phase::Dequeue ? Phase::Enqueue : Phase::FlowStart;
}

bool startsFlow(const FlowEnd& end)
{
    return end.phase == Phase::FlowStart || end.phase == Phase::FlowOut;
}

class FlowJoiner {
public:
    /// `ends` share one key and are in time order.
    void join(Ends ends)
    {
        if (keySpaceOf(ends.front().phase) != Phase::FlowStart)
            infer(ends);
        else if (!joinInFileOrder(ends))
            joinInTimeOrder(ends);
    }

    /// Takes over what another has joined, and shows its launches to the observer.
    void absorb(const FlowJoiner& other, const FlowBinder::LaunchObserver& observer)
    {
        m_recorded.insert(m_recorded.end(), other.m_recorded.begin(), other.m_recorded.end());
        m_inferred.insert(m_inferred.end(), other.m_inferred.begin(), other.m_inferred.end());
        if (other.m_backward.time)
            noteBackward(*other.m_backward.time, other.m_longestBackward, other.m_backward.count);
        for (const auto& [launch, work] : other.m_launches)
            observer(launch, work);
    }

    std::vector<Flow> finish(const std::vector<Label>& labels, DiagnosticLog& diagnostics, int threads)
    {
        const auto byTarget = [](const Flow& a, const Flow& b) { return a.target < b.target; };
        parallelSort(m_recorded, threads, byTarget);
        std::vector<Flow> flows;
        for (const Flow& link : m_inferred) {
            bool isRecorded = false;
            const auto [first, last] = std::equal_range(m_recorded.begin(), m_recorded.end(), link, byTarget);
            for (Flow& flow : std::span(first, last)) {
                const LinkKind kind = labels[flow.category].link;
                if (kind == LinkKind::RoughLaunch)
                    flow.source = link.source;
                isRecorded |= kind != LinkKind::Shortcut;
            }
            if (!isRecorded)
                flows.push_back(link);
        }
        flows.insert(flows.end(), m_recorded.begin(), m_recorded.end());
        parallelSort(flows, threads, std::less());
        flows.erase(std::unique(flows.begin(), flows.end()), flows.end());
        if (m_backward.count > 0) {
            m_backward.detail = formatDuration(m_longestBackward);
            diagnostics.add(m_backward);
        }
        return flows;
    }

private:
    /// Where ids are start times, kernels that start together share one. Each start then precedes its own end.
    bool joinInFileOrder(Ends ends)
    {
        if (ends.size() < 4 || ends.size() % 2 != 0)
            return false;
        std::vector<FlowEnd> written(ends.begin(), ends.end());
        std::sort(written.begin(), written.end(), [](const FlowEnd& a, const FlowEnd& b) { return a.order < b.order; });
        for (std::size_t i = 0; i < written.size(); i += 2) {
            if (written[i].phase != Phase::FlowStart || startsFlow(written[i + 1]) ||
                written[i + 1].time != written[1].time)
                return false;
        }
        for (std::size_t i = 0; i < written.size(); i += 2)
            record(written[i], written[i + 1]);
        return true;
    }

    /// An end belongs to the latest start or step before it. One that precedes every start belongs to the first.
    void joinInTimeOrder(Ends ends)
    {
        const auto first = std::find_if(ends.begin(), ends.end(), startsFlow);
        const FlowEnd* source = first == ends.end() ? nullptr : &*first;
        for (const FlowEnd& end : ends) {
            if (source && !startsFlow(end))
                record(*source, end);
            if (startsFlow(end) || end.phase == Phase::FlowStep)
                source = &end;
        }
    }

    void record(const FlowEnd& from, const FlowEnd& to)
    {
        if (from.slice == noSlice || to.slice == noSlice || from.slice == to.slice)
            return;
        m_recorded.push_back({from.slice, to.slice, from.category, false});
        observe(from, to);
        if (to.time < from.time)
            noteBackward(to.time, from.time - to.time, 1);
    }

    void noteBackward(Time first, Time longest, std::int64_t count)
    {
        m_backward.time = std::min(m_backward.time.value_or(first), first);
        m_backward.count += count;
        m_longestBackward = std::max(m_longestBackward, longest);
    }

    void infer(Ends ends)
    {
        const Phase space = keySpaceOf(ends.front().phase);
        const auto launches = [&](const FlowEnd& end) {
            return space == Phase::Enqueue ? end.phase == space : end.isOnHost;
        };
        const auto launch = std::find_if(ends.begin(), ends.end(), launches);
        if (launch == ends.end())
            return;
        // Every task of an op carries the op's id, and one arrow to the op says it all.
        const bool opOnly = space == Phase::OpId && std::any_of(ends.begin(), ends.end(), [](const FlowEnd& end) {
                                return end.role == Role::Collective;
                            });
        for (const FlowEnd& end : ends) {
            if (launches(end) || (opOnly && end.role != Role::Collective))
                continue;
            m_inferred.push_back({launch->slice, end.slice, launch->category, true});
            observe(*launch, end);
        }
    }

    void observe(const FlowEnd& from, const FlowEnd& to)
    {
        if (from.isOnHost && !to.isOnHost && to.role == Role::Collective)
            m_launches.emplace_back(from, to);
    }

    std::vector<std::pair<FlowEnd, FlowEnd>> m_launches;
    std::vector<Flow> m_recorded;
    std::vector<Flow> m_inferred;
    Diagnostic m_backward{.problem = Problem::BackwardFlow, .count = 0};
    Time m_longestBackward = 0;
};

} // namespace

void FlowBinder::add(std::span<const FlowEnd> ends)
{
    const std::lock_guard lock(m_mutex);
    for (const FlowEnd& end : ends)
        m_parts[static_cast<std::uint64_t>(end.key) * flowKeySpread >> (64 - partBits)].add(end, m_spill);
}

std::vector<Flow> FlowBinder::bind(const std::vector<Label>& labels, const LaunchObserver& observer,
                                   DiagnosticLog& diagnostics, int threads)
{
    const auto identity = [](const FlowEnd& end) { return std::pair(end.key, keySpaceOf(end.phase)); };
    // At one time a start comes first, except that a slice takes its incoming flow before it passes one on.
    const auto place = [](const FlowEnd& end) {
        return std::tuple(end.time, end.phase != Phase::FlowStart, end.order, end.phase == Phase::FlowOut, end.slice);
    };
    const auto joinPart = [&](PackedLog<FlowEnd>& part, FlowJoiner& joiner) {
        std::vector<FlowEnd> ends = part.take();
        std::sort(ends.begin(), ends.end(), [&](const FlowEnd& a, const FlowEnd& b) {
            return a.key != b.key ? a.key < b.key : std::pair(identity(a), place(a)) < std::pair(identity(b), place(b));
        });
        for (auto first = ends.begin(); first != ends.end();) {
            const auto last =
                std::find_if(first, ends.end(), [&](const FlowEnd& end) { return identity(end) != identity(*first); });
            joiner.join({first, last});
            first = last;
        }
    };
    FlowJoiner all;
    for (std::size_t first = 0; first < partCount; first += std::size_t(threads)) {
        std::vector<FlowJoiner> joiners(std::min(std::size_t(threads), partCount - first));
        parallelFor(joiners.size(), threads, [&](std::size_t n) { joinPart(m_parts[first + n], joiners[n]); });
        for (const FlowJoiner& joiner : joiners)
            all.absorb(joiner, observer);
    }
    return all.finish(labels, diagnostics, threads);
}

} // namespace rankline
