#include "model/graph/build/host.h"

#include "model/work/thresholds.h"

namespace rankline {

namespace {

/// The lanes of each thread, that of the steps first.
std::vector<std::vector<int>> lanesByThread(const RankFile& file)
{
    struct Thread {
        std::vector<int> lanes;
        bool isMain = false;
        std::int64_t slices = 0;
    };
    std::map<QString, Thread> byName;
    for (int id = 0; id < file.laneCount(); ++id) {
        const Lane& lane = file.lane(id);
        if (lane.role != LaneRole::Host || lane.kind != LaneKind::Thread || lane.rows.empty())
            continue;
        Thread& thread = byName[lane.hostThread];
        thread.lanes.push_back(id);
        thread.isMain |= lane.isMain;
        for (const Row& row : lane.rows)
            thread.slices += row.count;
    }
    std::vector<Thread> threads;
    threads.reserve(byName.size());
    for (auto& [name, thread] : byName)
        threads.push_back(std::move(thread));
    std::stable_sort(threads.begin(), threads.end(), [](const Thread& a, const Thread& b) {
        return std::pair(a.isMain, a.slices) > std::pair(b.isMain, b.slices);
    });
    std::vector<std::vector<int>> lanes;
    lanes.reserve(threads.size());
    for (Thread& thread : threads)
        lanes.push_back(std::move(thread.lanes));
    return lanes;
}

/// Sweeps over the slices of a thread. Where they cross, the one that began last is the innermost.
class ThreadCutter {
public:
    ThreadCutter(GraphDraft& draft, HostThread& thread, bool keepsGaps)
        : m_draft(draft), m_thread(thread), m_keepsGaps(keepsGaps), m_now(draft.frames[thread.root].range.start)
    {
    }

    void open(Frame frame)
    {
        advanceTo(frame.range.start);
        const bool isTop = m_open.empty();
        frame.parent = isTop ? m_thread.root : m_open.back();
        const FrameId id = m_draft.add(frame);
        if (isTop)
            m_thread.tops.push_back(id);
        if (frame.role == Role::Collective) // its arrival
            m_thread.stretches.push_back({m_now, m_now, id});
        m_open.push_back(id);
    }

    void advanceTo(Time time)
    {
        while (!m_open.empty()) {
            const Time end = m_draft.frames[m_open.back()].range.end;
            cut(std::min(end, time), m_open.back());
            if (end > time)
                return;
            m_open.pop_back();
        }
        if (m_keepsGaps)
            cut(time, m_thread.root);
        m_now = std::max(m_now, time);
    }

private:
    void cut(Time end, FrameId frame)
    {
        if (end > m_now)
            m_thread.stretches.push_back({std::exchange(m_now, end), end, frame});
    }

    GraphDraft& m_draft;
    HostThread& m_thread;
    bool m_keepsGaps;
    Time m_now;
    std::vector<FrameId> m_open;
};

std::vector<Frame> readThread(const RankWindow& window, const std::vector<int>& lanes, TimeRange range)
{
    std::vector<Frame> frames;
    for (const int lane : lanes) {
        window.scan(lane, range, [&](Frame frame, const Slice&) {
            const bool onlyTouches = frame.range.length() > 0 && frame.range.clippedTo(range).length() == 0;
            if (frame.role != Role::ProfilerSpan && frame.role != Role::DeviceAnnotation && !onlyTouches &&
                frame.range.touches(range)) {
                frame.range = frame.range.clippedTo(range);
                frames.push_back(frame);
            }
        });
    }
    std::stable_sort(frames.begin(), frames.end(), [](const Frame& a, const Frame& b) {
        return std::pair(a.range.start, b.range.end) < std::pair(b.range.start, a.range.end);
    });
    return frames;
}

/// The longest stretch of a collective on the host is where it waits and transfers.
void listHostCalls(const HostThread& thread, const RankWindow& window, GraphDraft& draft)
{
    std::map<FrameId, CallNodes> calls;
    for (std::size_t index = 0; index < thread.stretches.size(); ++index) {
        const Stretch& stretch = thread.stretches[index];
        if (draft.frames[stretch.frame].role != Role::Collective)
            continue;
        const auto [entry, isArrival] = calls.try_emplace(stretch.frame);
        CallNodes& call = entry->second;
        if (isArrival) {
            call = {window.rank().number, window.callOf(draft.frames[stretch.frame].slice.id), thread.nodeOf(index)};
            draft.nodes[call.arrival].activity = Activity::Mark;
        } else if (call.transfer == noNode || stretch.length() > draft.nodes[call.transfer].work()) {
            call.transfer = thread.nodeOf(index);
        }
    }
    for (const auto& [frame, call] : calls) {
        if (!call.call)
            continue;
        if (call.transfer != noNode)
            draft.nodes[call.transfer].activity = Activity::Transfer;
        draft.calls.push_back(call);
    }
}

} // namespace

std::size_t HostThread::countEndedBy(Time time) const
{
    return std::size_t(
        std::partition_point(stretches.begin(), stretches.end(), [&](const Stretch& s) { return s.end <= time; }) -
        stretches.begin());
}

std::size_t HostThread::firstStretchFrom(Time time) const
{
    return std::size_t(
        std::partition_point(stretches.begin(), stretches.end(), [&](const Stretch& s) { return s.start < time; }) -
        stretches.begin());
}

bool followsReturnOf(const Frame& call, Time start)
{
    const Time early = call.range.end - start;
    return early <= 0 ||
           (call.effect == Effect::Launches && start - call.range.start > threshold::mostUsualLatency &&
            early <= std::max(threshold::wakeUp, Time(threshold::wakeUpShare * double(call.range.length()))));
}

FrameId Host::frameOf(SliceId slice) const
{
    const auto after = std::ranges::upper_bound(runsOfSlices, slice, {}, &std::pair<SliceId, std::size_t>::first);
    if (after == runsOfSlices.begin())
        return noFrame;
    const std::size_t place = std::prev(after)->second + (slice - std::prev(after)->first);
    return place < framesBySlice.size() && framesBySlice[place].first == slice ? framesBySlice[place].second : noFrame;
}

std::size_t Host::threadOf(FrameId frame) const
{
    // The frames of a thread follow its root.
    std::size_t best = 0;
    for (std::size_t index = 0; index < threads.size(); ++index) {
        if (threads[index].root <= frame && (threads[best].root > frame || threads[index].root > threads[best].root))
            best = index;
    }
    return best;
}

NodeId Host::nodeThatAsks(FrameId cause, Time start, const GraphDraft& draft) const
{
    const TimeRange range = draft.frames[cause].range;
    return threads[threadOf(cause)].lastNodeEndedBy(followsReturnOf(draft.frames[cause], start) ? range.end
                                                                                                : range.start);
}

Host readHost(const RankWindow& window, GraphDraft& draft)
{
    Host host;
    std::vector<std::pair<int, std::vector<Frame>>> threads;
    for (const std::vector<int>& lanes : lanesByThread(window.file())) {
        if (std::vector<Frame> frames = readThread(window, lanes, window.extent()); !frames.empty())
            threads.emplace_back(lanes.front(), std::move(frames));
    }
    const auto marksSteps = [](const auto& thread) {
        return std::ranges::count(thread.second, Role::Step, &Frame::role) > 0;
    };
    if (const auto main = std::find_if(threads.begin(), threads.end(), marksSteps); main != threads.end())
        std::rotate(threads.begin(), main, main + 1);

    for (auto& [lane, frames] : threads) {
        const bool isMain = host.threads.empty();
        TimeRange range = isMain ? window.hostRange() : window.extent();
        if (isMain && window.steps().front().number ==
                          noStep) { // without a marker, nothing says that it was busy before or after
            TimeRange busy;
            for (const Frame& frame : frames)
                busy.include(frame.range);
            range = range.clippedTo(busy);
        }
        if (!range.isValid())
            continue;
        HostThread& thread = host.threads.emplace_back();
        thread.root = draft.add(Frame{{window.rank().number, noSlice}, range, lane});
        ThreadCutter cutter(draft, thread, isMain);
        for (Frame frame : std::exchange(frames, {})) {
            if (frame.range.start >= range.end && frame.range.length() > 0)
                break;
            frame.range = frame.range.clippedTo(range);
            if (!frame.range.isValid())
                continue;
            host.framesBySlice.emplace_back(frame.slice.id, FrameId(draft.frames.size()));
            cutter.open(frame);
        }
        cutter.advanceTo(range.end);
    }
    auto& bySlice = host.framesBySlice;
    std::ranges::stable_sort(bySlice, {}, &std::pair<SliceId, FrameId>::first);
    for (std::size_t place = 0; place < bySlice.size(); ++place) {
        if (place == 0 || bySlice[place].first != bySlice[place - 1].first + 1)
            host.runsOfSlices.emplace_back(bySlice[place].first, place);
    }
    return host;
}

void addHostNodes(Host& host, const RankWindow& window, GraphDraft& draft)
{
    for (HostThread& thread : host.threads) {
        const Time start = draft.frames[thread.root].range.start;
        thread.origin = draft.add(Node{start, start, thread.root, window.stepAt(start), Activity::Mark});
        NodeId previous = thread.origin;
        for (const Stretch& stretch : thread.stretches) {
            const NodeId node = draft.add(
                Node{stretch.start, stretch.end, stretch.frame, window.stepAt(stretch.start), Activity::Host});
            draft.link(std::exchange(previous, node), node, Reason::Order);
        }
        listHostCalls(thread, window, draft);
    }
}

} // namespace rankline
