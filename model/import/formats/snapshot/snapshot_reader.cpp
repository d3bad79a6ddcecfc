#include "model/import/formats/snapshot/snapshot_reader.h"

#include "model/import/formats/common/format.h"
#include "model/import/formats/kineto/torch_events.h"
#include "model/import/formats/snapshot/snapshot_steps.h"
#include "model/store/segment_set.h"

namespace rankline {
namespace {

using Recorded = PlainData::Value;
using EventKind = MemoryEvent::Kind;

/// One entry of a history. `bytes` is negative for a release, and 0 for an action that changes nothing.
struct HistoryEntry {
    EventKind kind = EventKind::Block;
    std::int64_t address = 0;
    std::int64_t bytes = 0;
    Recorded frames;
};

struct HeldBlock {
    std::int64_t bytes = 0;
    CallerId stack = noCaller;
};

struct AllocatorState {
    std::unordered_map<std::int64_t, HeldBlock> blocks;
    SegmentSet segments;
    std::int64_t allocated = 0;

    /// With negative `bytes`, it takes away what is at the address.
    void change(EventKind kind, std::int64_t address, std::int64_t bytes, CallerId stack = noCaller)
    {
        if (kind == EventKind::Block) {
            const auto before = blocks.extract(address);
            allocated += std::max<std::int64_t>(bytes, 0) - (before ? before.mapped().bytes : 0);
            if (bytes > 0)
                blocks[address] = {bytes, stack};
        } else if (kind != EventKind::Failure && bytes > 0) {
            segments.add(address, bytes, kind == EventKind::Mapping);
        } else if (kind != EventKind::Failure) {
            segments.remove(address, -bytes);
        }
        if (std::max(allocated, segments.bytes()) > MemoryEvent::mostBytes)
            throw Error(fill(Text::tr("it holds more than %1"), formatBytes(MemoryEvent::mostBytes)));
    }
};

class SnapshotReader {
public:
    SnapshotReader(Recorded root, std::size_t pickleBytes, TraceSink& sink, const CancelToken& cancel)
        : m_root(root), m_histories(root.find("device_traces")), m_workLeft(mostUnfolding * pickleBytes), m_sink(sink),
          m_cancel(cancel), m_thread(m_batch.thread("Allocator", "History")), m_process(m_batch.thread("Allocator", {}))
    {
    }

    void read()
    {
        // Early releases wrote only the segments.
        const Recorded segments = m_root.isList() ? m_root : m_root.find("segments");
        if (!segments.isList())
            throw Error(Text::tr("it is no snapshot of an allocator: it lists no segments"));
        for (std::size_t index = 0; index < segments.size(); ++index)
            addSegment(visit(segments[index]));
        std::size_t longest = 0;
        for (std::size_t device = 0; device < m_histories.size(); ++device) {
            if (historyOf(device).size() > 0)
                stateOf(std::int64_t(device));
            longest = historyOf(device).size() > historyOf(longest).size() ? device : longest;
        }
        m_range.include({timeOf(historyOf(longest)[0]).value_or(0), timeOf(historyOf(longest)[0]).value_or(0)});
        SnapshotSteps steps(m_stacks);
        for (auto& [device, state] : m_states)
            readDevice(device, std::move(state), std::size_t(device) == longest ? &steps : nullptr);
        addSteps(steps.starts(addRanges()));
        if (historyOf(longest).size() == 0)
            m_batch.report(Problem::NoHistory, {});
        else if (!timeOf(historyOf(longest)[0]))
            m_batch.report(Problem::HistoryWithoutTimes, {});
        m_batch.addMetadata(Metadata::Kind::ProcessName, m_thread, "Allocator");
        m_batch.addMetadata(Metadata::Kind::ThreadName, m_thread, "History");
        flush();
        describe(m_sink.outline());
    }

private:
    /// Each item of a real file is named once and read three times. Where equal stacks are shared, there are more.
    static constexpr std::size_t mostUnfolding = 32;

    /// Where only the state is recorded, the ring buffer has one entry.
    Recorded historyOf(std::size_t device) const
    {
        return m_histories[device].size() > 1 ? m_histories[device] : Recorded();
    }

    Recorded visit(Recorded value)
    {
        if (value.size() + 1 > m_workLeft)
            throw Error(fill(Text::tr("it unfolds to more than %1 times its size"), mostUnfolding));
        m_workLeft -= value.size() + 1;
        return value;
    }

    static std::int64_t numberIn(Recorded entry, std::string_view key, std::int64_t most)
    {
        const std::int64_t number = entry.find(key).integer(-1);
        if (number < 0 || number > most)
            throw Error(fill(Text::tr("one of its entries has no valid \"%1\""), toText(key)));
        return number;
    }

    static std::int64_t addressIn(Recorded entry, std::string_view key)
    {
        return numberIn(entry, key, std::int64_t{1} << 62);
    }

    static std::optional<Time> timeOf(Recorded entry)
    {
        const std::int64_t time = entry.find("time_us").integer(0);
        return time > 0 && time < timeLimit / microsecond && isDate(time * microsecond)
                   ? std::optional(time * microsecond)
                   : std::nullopt;
    }

    AllocatorState& stateOf(std::int64_t device)
    {
        constexpr std::int64_t mostDevices = 1024;
        if (device < 0 || device >= mostDevices)
            throw Error(fill(Text::tr("one of its entries has no valid \"%1\""), u"device"_s));
        return m_states[int(device)];
    }

    void addSegment(Recorded segment)
    {
        AllocatorState& state = stateOf(segment.find("device").integer(0));
        std::int64_t address = addressIn(segment, "address");
        state.change(segment.find("is_expandable").isTrue() ? EventKind::Mapping : EventKind::Segment, address,
                     numberIn(segment, "total_size", MemoryEvent::mostBytes));
        const std::int64_t end = address + segment.find("total_size").integer(0);
        const Recorded blocks = segment.find("blocks");
        for (std::size_t index = 0; index < blocks.size(); ++index) {
            const Recorded block = visit(blocks[index]);
            const std::int64_t size = numberIn(block, "size", end - address);
            const Recorded frames =
                block.find("frames").exists() ? block.find("frames") : visit(block.find("history")[0]).find("frames");
            // One that awaits another stream cannot be given out yet.
            if (block.find("state").text().starts_with("active"))
                state.change(EventKind::Block, address, size, m_stacks.stackOf(visit(frames), false));
            address += size;
        }
    }

    HistoryEntry entryOf(Recorded recorded)
    {
        using enum MemoryEvent::Kind;
        static const std::map<std::string_view, std::pair<EventKind, int>> actions{{"alloc", {Block, 1}},
                                                                                   {"free_completed", {Block, -1}},
                                                                                   {"free", {Block, -1}},
                                                                                   {"segment_alloc", {Segment, 1}},
                                                                                   {"segment_free", {Segment, -1}},
                                                                                   {"segment_map", {Mapping, 1}},
                                                                                   {"segment_unmap", {Mapping, -1}},
                                                                                   {"oom", {Failure, 1}}};
        const auto action = actions.find(visit(recorded).find("action").text());
        if (action == actions.end())
            return {};
        const auto [kind, sign] = action->second;
        // A mistaken shape can ask for any size.
        if (kind == Failure)
            return {kind,
                    std::clamp<std::int64_t>(recorded.find("device_free").integer(-1), -1, MemoryEvent::mostBytes),
                    std::max<std::int64_t>(addressIn(recorded, "size"), 1), recorded.find("frames")};
        // The history has the requested size, which the allocator rounds up.
        constexpr std::int64_t unit = 512;
        const std::int64_t size = (numberIn(recorded, "size", MemoryEvent::mostBytes) + unit - 1) / unit * unit;
        return {kind, addressIn(recorded, "addr"), sign * size, recorded.find("frames")};
    }

    /// Which events have Python's frames. Only then does their lack mean the backward pass.
    struct Framed {
        bool allocations = false;
        bool releases = false;
    };

    /// The history is a ring buffer, so the state at its start follows only from the state at its end.
    Framed rewind(Recorded history, AllocatorState& state)
    {
        Framed framed;
        for (std::size_t index = history.size(); index-- > 0;) {
            const HistoryEntry entry = entryOf(history[index]);
            if (entry.bytes == 0)
                continue;
            state.change(entry.kind, entry.address, -entry.bytes);
            bool& isFramed = entry.bytes > 0 ? framed.allocations : framed.releases;
            isFramed = isFramed || (entry.kind == EventKind::Block && m_stacks.isOfProgram(visit(entry.frames)));
        }
        return framed;
    }

    void addStart(const AllocatorState& state, MemoryEvent event)
    {
        addWithTotals(event, state);
        for (const auto& [address, segment] : state.segments.segments()) {
            event.kind = segment.isExpandable ? EventKind::Mapping : EventKind::Segment;
            event.address = address;
            event.bytes = segment.end - address;
            add(event);
        }
        event.kind = EventKind::EarlierBlock;
        for (const auto& [address, block] : std::map(state.blocks.begin(), state.blocks.end())) {
            event.address = address;
            event.bytes = block.bytes;
            event.stack = block.stack;
            add(event);
        }
    }

    void readDevice(int device, AllocatorState state, SnapshotSteps* steps)
    {
        const Recorded history = historyOf(std::size_t(device));
        const Framed framed = rewind(history, state);
        if (history.size() > 0 && state.allocated > 0)
            m_batch.report(Problem::PartOfHistory, formatBytes(state.allocated).toStdString());
        const std::string name = "Device " + std::to_string(device) + " memory ";
        m_counters = {name + "allocated", name + "reserved"};
        m_sampledReserved = -1;
        const bool hasTimes = timeOf(history[0]).has_value();
        Time time = timeOf(history[0]).value_or(m_range.start + 1) - 1;
        addStart(state, {.time = time, .device = device});
        bool isInBackward = false;
        for (std::size_t index = 0; index < history.size(); ++index) {
            const HistoryEntry entry = entryOf(history[index]);
            // Many share a microsecond, and their order is all that pairs them.
            time = hasTimes ? std::max(time + 1, timeOf(history[index]).value_or(0)) : time + microsecond;
            if (entry.bytes == 0)
                continue;
            state.change(entry.kind, entry.address, entry.bytes);
            MemoryEvent event{
                .time = time, .address = entry.address, .bytes = entry.bytes, .device = device, .kind = entry.kind};
            if (entry.kind == EventKind::Failure || (entry.kind == EventKind::Block && entry.bytes > 0)) {
                event.stack = m_stacks.stackOf(visit(entry.frames), framed.allocations);
                isInBackward = framed.allocations && !m_stacks.isOfProgram(entry.frames);
                if (steps)
                    steps->seeAllocation(time, event.stack);
            } else if (entry.kind == EventKind::Block &&
                       (framed.releases ? !m_stacks.isOfProgram(visit(entry.frames)) : isInBackward)) {
                event.stack = m_stacks.backward();
            }
            if (entry.kind == EventKind::Failure)
                m_batch.addWithArguments({Phase::Instant, m_thread, m_batch.label({"Out of memory"}), time},
                                         "{\"Bytes\":" + std::to_string(entry.bytes) + '}');
            addWithTotals(event, state);
        }
    }

    void addWithTotals(MemoryEvent event, const AllocatorState& state)
    {
        event.allocated = state.allocated;
        event.reserved = state.segments.bytes();
        m_range.include({event.time, event.time});
        m_batch.addCounter(m_process, m_batch.counter(m_counters.first, "B"), event.time, double(event.allocated));
        if (std::exchange(m_sampledReserved, event.reserved) != event.reserved)
            m_batch.addCounter(m_process, m_batch.counter(m_counters.second, "B"), event.time, double(event.reserved));
        add(event);
    }

    void add(const MemoryEvent& event)
    {
        m_batch.addMemory(m_thread, event);
        flushIfFull();
    }

    /// Returns when the optimizer ran. These have their own ring buffer, and may begin before the history.
    std::vector<Time> addRanges()
    {
        constexpr std::size_t longestName = 400;
        const Recorded marks = m_root.find("external_annotations");
        std::map<std::string_view, std::vector<Time>> open;
        std::vector<Time> updates;
        for (std::size_t index = 0; index < marks.size(); ++index) {
            const Recorded mark = visit(marks[index]);
            const std::string_view name = mark.find("name").text().substr(0, longestName);
            const Time time = timeOf(mark).value_or(0);
            std::vector<Time>& starts = open[name];
            if (mark.find("stage").text() == "START") {
                starts.push_back(time);
            } else if (!starts.empty()) {
                const TimeRange range = TimeRange{starts.back(), time}.clippedTo(m_range);
                starts.pop_back();
                const Meaning meaning = meaningOfTorchEvent(name, "user_annotation");
                // A profiler marks only the few steps that it records.
                if (time == 0 || !range.isValid() || meaning.role == Role::Step)
                    continue;
                const LabelId label = m_batch.label({name, "user_annotation"}, [&] {
                    return Meaning{.role = Role::Annotation,
                                   .effect = meaning.role == Role::Annotation ? meaning.effect : Effect::OfFramework};
                });
                m_batch.addWithArguments({Phase::Slice, m_thread, label, range.start, range.length()}, {});
                flushIfFull();
            }
            if (name.starts_with("Optimizer.step#"))
                updates.push_back(time);
        }
        return updates;
    }

    void addSteps(const std::vector<Time>& starts)
    {
        const std::uint32_t thread = m_batch.thread("Allocator", "Steps");
        for (std::size_t step = 0; step < starts.size(); ++step) {
            const Time end = step + 1 < starts.size() ? starts[step + 1] - 1 : m_range.end;
            const std::string name = "Step " + std::to_string(step) + " (inferred)";
            const LabelId label =
                m_batch.label({name}, [&] { return Meaning{.role = Role::Step, .stepNumber = int(step)}; });
            m_batch.addWithArguments({Phase::Slice, thread, label, starts[step], end - starts[step]}, {});
            flushIfFull();
        }
        // The range of a rank is that of its slices.
        m_batch.addWithArguments(
            {Phase::Slice, thread, m_batch.label({"History"}, Role::ProfilerSpan), m_range.start, m_range.length()},
            {});
        m_batch.addMetadata(Metadata::Kind::ThreadName, thread, "Steps");
    }

    void flushIfFull()
    {
        if (m_batch.size() >= eventsPerBatch)
            flush();
    }

    void flush()
    {
        m_cancel.check();
        m_sink.flush(m_batch);
    }

    void describe(Outline& outline) const
    {
        outline.kind = CaptureKind::Snapshot;
        outline.memoryStacks = m_stacks.tree();
        // torch_npu's snapshots have no times and no settings.
        const auto isOfNpu = [](const QString& frame) { return frame.contains(u"torch_npu"); };
        const bool isUntimed = !isDate(m_range.start) && m_range.length() > 0;
        if (std::ranges::any_of(outline.memoryStacks.frames, isOfNpu) ||
            (isUntimed && m_root.find("segments")[0].find("is_expandable").exists() &&
             !m_root.find("allocator_settings").exists()))
            outline.setup.device = u"Ascend"_s;
    }

    Recorded m_root;
    Recorded m_histories;
    std::size_t m_workLeft;
    TraceSink& m_sink;
    const CancelToken& m_cancel;
    EventBatch m_batch;
    std::uint32_t m_thread;
    std::uint32_t m_process;
    SnapshotStacks m_stacks;
    std::map<int, AllocatorState> m_states;
    TimeRange m_range;
    std::pair<std::string, std::string> m_counters;
    std::int64_t m_sampledReserved = -1;
};

} // namespace

void readSnapshot(const PlainData& data, std::size_t pickleBytes, TraceSink& sink, const CancelToken& cancel)
{
    SnapshotReader(data.root(), pickleBytes, sink, cancel).read();
}

} // namespace rankline
