#include "model/graph/build/device.h"

#include "model/base/intervals.h"
#include "model/base/nearby_search.h"
#include "model/import/formats/common/sync_records.h"
#include "model/work/thresholds.h"
#include "model/work/waits.h"

#include <unordered_map>

namespace rankline {

namespace {

template <class IsEarly>
std::ptrdiff_t lastTaskWhere(const std::vector<DeviceTask>& tasks, std::size_t& hint, IsEarly isEarly)
{
    return std::ptrdiff_t(partitionPointNear(tasks, hint, isEarly)) - 1;
}

/// A record that makes the later tasks of a stream wait.
struct StreamHold {
    QString stream;
    QString awaited;
    Time launched = 0;
    std::int64_t record = -1; ///< the call that recorded the awaited event
};

class DeviceReader {
public:
    DeviceReader(const RankWindow& window, const Host& host, const Capture& capture, GraphDraft& draft)
        : m_window(window), m_host(host), m_capture(capture), m_draft(draft)
    {
    }

    std::vector<DeviceStream> read()
    {
        std::vector<DeviceStream> streams;
        for (int lane = 0; lane < m_window.file().laneCount(); ++lane) {
            const Lane& own = m_window.file().lane(lane);
            if (own.kind == LaneKind::Thread && (own.role == LaneRole::Stream || own.role == LaneRole::Group))
                streams.push_back({m_window.rank().number, lane, qHash(own.key), readTasks(lane)});
        }
        dropPartsOfCollectives(streams);
        std::erase_if(streams, [](const DeviceStream& stream) { return stream.tasks.empty(); });
        for (DeviceStream& stream : streams) {
            boundLaunches(stream.tasks);
            addNodes(stream.tasks);
        }
        applyHolds(streams);
        return streams;
    }

private:
    std::vector<DeviceTask> readTasks(int lane)
    {
        std::vector<std::pair<Frame, Slice>> found;
        m_window.scan(lane, m_window.extent(), [&](const Frame& frame, const Slice& slice) {
            if (frame.role == Role::Kernel || frame.role == Role::Copy || frame.role == Role::Collective ||
                frame.effect == Effect::HoldsStream)
                found.emplace_back(frame, slice);
        });
        const std::vector<Launch> launches = launchesOf(found);
        std::vector<DeviceTask> tasks;
        tasks.reserve(found.size());
        for (auto& [frame, slice] : found) {
            const Launch own = launchIn(launches, frame.slice.id);
            const FrameId call = m_host.frameOf(own.call);
            const FrameId origin = m_host.frameOf(own.origin);
            const FrameId launch = call == noFrame ? origin : call;
            if (frame.effect == Effect::HoldsStream) {
                if (launch != noFrame) {
                    const std::string arguments = m_window.file().arguments(slice);
                    m_holds.push_back({m_window.file().lane(lane).tid, awaitedStreamOf(arguments),
                                       m_draft.frames[launch].range.start, awaitedRecordOf(arguments)});
                }
                continue;
            }
            frame.isTask = true;
            frame.parent = origin == noFrame ? call : origin;
            frame.userRange = m_host.frameOf(own.site.range);
            frame.op = m_host.frameOf(own.site.op);
            tasks.push_back({.range = frame.range,
                             .frame = m_draft.add(frame),
                             .launch = launch,
                             .step = m_window.stepOfTask(frame.slice.id, frame.range.start),
                             .isCollective = frame.role == Role::Collective});
        }
        std::stable_sort(tasks.begin(), tasks.end(),
                         [](const DeviceTask& a, const DeviceTask& b) { return a.range.start < b.range.start; });
        return tasks;
    }

    /// `found` is in the order of the ids, with a jump from row to row.
    std::vector<Launch> launchesOf(const std::vector<std::pair<Frame, Slice>>& found) const
    {
        std::vector<Launch> launches;
        for (auto first = found.begin(); first != found.end();) {
            auto last = std::adjacent_find(first, found.end(), [](const auto& a, const auto& b) {
                return b.first.slice.id - a.first.slice.id > recordsPerBlock;
            });
            last = last == found.end() ? last : last + 1;
            std::ranges::copy(
                m_window.file().launches(first->first.slice.id, std::prev(last)->first.slice.id, Fetch::Stream),
                std::back_inserter(launches));
            first = last;
        }
        return launches;
    }

    /// Some libraries record the copies that a collective consists of, on streams of their own.
    void dropPartsOfCollectives(std::vector<DeviceStream>& streams) const
    {
        std::vector<TimeRange> ranges;
        for (const DeviceStream& stream : streams) {
            for (const DeviceTask& task : stream.tasks) {
                if (m_window.file().lane(stream.lane).role == LaneRole::Group)
                    ranges.push_back(task.range);
            }
        }
        const IntervalSet ops(std::move(ranges));
        for (DeviceStream& stream : streams) {
            std::erase_if(stream.tasks, [&](const DeviceTask& task) {
                return task.launch == noFrame && m_draft.frames[task.frame].role == Role::Copy &&
                       ops.overlaps(task.range);
            });
        }
    }

    void boundLaunches(std::vector<DeviceTask>& tasks) const
    {
        Time from = -timeLimit;
        Time reach = -timeLimit;
        for (DeviceTask& task : tasks) {
            task.launchedFrom = from =
                task.launch == noFrame ? from : std::max(from, m_draft.frames[task.launch].range.start);
            task.reach = reach = std::max(reach, task.range.end);
        }
        Time by = timeLimit;
        for (auto task = tasks.rbegin(); task != tasks.rend(); ++task)
            task->launchedBy = by = std::min(
                by, task->launch == noFrame ? std::max(task->range.start, task->launchedFrom) : task->launchedFrom);
    }

    void addNodes(std::vector<DeviceTask>& tasks)
    {
        NodeId previous = noNode;
        for (DeviceTask& task : tasks) {
            const Role role = m_draft.frames[task.frame].role;
            const Collective* call = task.isCollective ? m_window.callOf(m_draft.frames[task.frame].slice.id) : nullptr;
            if (call)
                addCallNodes(task, *call, std::span(tasks.data(), &task));
            else
                task.first = task.last = m_draft.add(Node{task.range.start, task.range.end, task.frame, task.step,
                                                          role == Role::Copy ? Activity::Copy : Activity::Compute});
            if (task.step != noStep && previous != noNode)
                m_draft.link(previous, task.first, Reason::Order);
            if (task.step != noStep && task.launch != noFrame)
                m_draft.link(m_host.nodeThatAsks(task.launch, task.range.start, m_draft), task.first, Reason::Launch);
            previous = task.last;
        }
    }

    void addCallNodes(DeviceTask& task, const Collective& call, std::span<const DeviceTask> earlier)
    {
        Time now = task.range.start;
        CallNodes nodes{m_window.rank().number, &call};
        task.first = task.last = nodes.arrival = m_draft.add(Node{now, now, task.frame, task.step, Activity::Mark});
        // Of an exchange in two kernels, it is the first that the others wait for.
        if (const Time start = m_window.clock().toAligned(call.range.start); start < task.range.start) {
            const auto send =
                std::ranges::lower_bound(earlier, start, {}, [](const DeviceTask& own) { return own.range.start; });
            if (send != earlier.end() && send->isCollective && send->step != noStep)
                nodes.arrival = send->last;
        }
        const auto extend = [&](Time end, Activity activity) {
            const NodeId node = m_draft.add(Node{std::exchange(now, end), end, task.frame, task.step, activity});
            m_draft.link(std::exchange(task.last, node), node, Reason::Order);
            return node;
        };
        if (const Time absent = waitForAbsentRank(m_capture, call).value_or(0); absent > 0)
            nodes.absent = extend(std::min(now + absent, task.range.end), Activity::Absent);
        nodes.transfer = extend(task.range.end, Activity::Transfer);
        m_draft.calls.push_back(nodes);
    }

    /// When the host recorded each event, by the id of that call.
    std::unordered_map<std::int64_t, Time> findEventRecords() const
    {
        std::unordered_map<std::int64_t, Time> records;
        if (std::ranges::none_of(m_holds, [](const StreamHold& hold) { return hold.record >= 0; }))
            return records;
        for (int lane = 0; lane < m_window.file().laneCount(); ++lane) {
            if (const Lane& own = m_window.file().lane(lane);
                own.kind != LaneKind::Thread || own.role != LaneRole::Host)
                continue;
            m_window.scan(lane, m_window.extent(), [&](const Frame& frame, const Slice& slice) {
                if (frame.role == Role::Runtime && recordsEvent(m_window.label(slice.label).name))
                    records.emplace(recordIdOf(m_window.file().arguments(slice)), frame.range.start);
            });
        }
        records.erase(-1);
        return records;
    }

    /// An event completes with the last task that its stream was given before it. False if the times deny that.
    bool linkToEvent(DeviceTask& task, const DeviceStream& awaited, Time recorded)
    {
        const std::ptrdiff_t cause = awaited.lastSurelyLaunchedBefore(recorded);
        if (cause < 0 || cause != awaited.lastPerhapsLaunchedBy(recorded) ||
            awaited[cause].range.end > task.range.start + threshold::stampError ||
            awaited[cause].range.start >= task.range.start)
            return false;
        if (task.step != noStep)
            m_draft.link(awaited[cause].last, task.first, Reason::Stream);
        task.releasedAt = std::max(task.releasedAt.value_or(-timeLimit), awaited[cause].range.end);
        return true;
    }

    void applyHolds(std::vector<DeviceStream>& streams)
    {
        const std::unordered_map<std::int64_t, Time> records = findEventRecords();
        QHash<QString, int> byTid;
        for (int index = int(streams.size()) - 1; index >= 0; --index)
            byTid[m_window.file().lane(streams[std::size_t(index)].lane).tid] = index;
        const auto indexOf = [&](const QString& tid) { return byTid.value(tid, -1); };
        for (const StreamHold& hold : m_holds) {
            if (const int own = indexOf(hold.stream); own >= 0) {
                DeviceStream& stream = streams[std::size_t(own)];
                const auto next = std::size_t(stream.lastSurelyLaunchedBefore(hold.launched) + 1);
                if (next >= stream.tasks.size())
                    continue;
                DeviceTask& task = stream.tasks[next];
                const int awaited = indexOf(hold.awaited);
                const auto record = records.find(hold.record);
                if (awaited < 0 || awaited == own || record == records.end() ||
                    !linkToEvent(task, streams[std::size_t(awaited)], record->second))
                    task.heldBy = task.heldBy ? -1 : awaited; // several records before one task name several streams
            }
        }
    }

    const RankWindow& m_window;
    const Host& m_host;
    const Capture& m_capture;
    GraphDraft& m_draft;
    std::vector<StreamHold> m_holds;
};

} // namespace

std::ptrdiff_t DeviceStream::lastEndedBy(Time time) const
{
    return lastTaskWhere(tasks, endHint, [&](const DeviceTask& task) { return task.reach <= time; });
}

std::ptrdiff_t DeviceStream::lastSurelyLaunchedBefore(Time time) const
{
    return lastTaskWhere(tasks, launchHint, [&](const DeviceTask& task) { return task.launchedBy < time; });
}

std::ptrdiff_t DeviceStream::lastPerhapsLaunchedBy(Time time) const
{
    return lastTaskWhere(tasks, launchHint, [&](const DeviceTask& task) { return task.launchedFrom <= time; });
}

std::vector<DeviceStream> addDeviceNodes(const RankWindow& window, const Host& host, const Capture& capture,
                                         GraphDraft& draft)
{
    return DeviceReader(window, host, capture, draft).read();
}

} // namespace rankline
