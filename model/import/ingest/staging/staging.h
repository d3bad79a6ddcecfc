#pragma once

#include "model/import/ingest/sink/event_batch.h"
#include "model/import/ingest/sink/outline.h"
#include "model/import/ingest/staging/packed_log.h"

#include <deque>
#include <map>

// A rank's events between reading and layout: by thread, in file order, with times as the file gives them.

namespace rankline {

struct StagedSlice {
    Time start = 0;
    Time duration = 0;
    LabelId label = 0;
    EventId event = 0;

    using Columns = std::array<std::int64_t, 4>;
    static constexpr unsigned deltaColumns = 0b1001;
    Columns toColumns() const { return {start, duration, label, event}; }
    static StagedSlice fromColumns(const Columns& c) { return {c[0], c[1], LabelId(c[2]), EventId(c[3])}; }
    Time end() const { return start + duration; }
    TimeRange range() const { return {start, end()}; }
};

/// A begin, an end, a flow end, or an addition to the slice of `event`.
struct StagedMark {
    Time time = 0;
    std::int64_t value = 0;
    LabelId label = 0;
    EventId event = 0;
    Phase phase = Phase::Begin;

    using Columns = std::array<std::int64_t, 5>;
    static constexpr unsigned deltaColumns = 0b1011;
    Columns toColumns() const { return {time, value, label, event, int(phase)}; }
    static StagedMark fromColumns(const Columns& c) { return {c[0], c[1], LabelId(c[2]), EventId(c[3]), Phase(c[4])}; }
};

struct StagedSample {
    Time time = 0;
    double value = 0;

    using Columns = std::array<std::int64_t, 2>;
    static constexpr unsigned deltaColumns = 0b1;
    Columns toColumns() const { return {time, realToColumn(value)}; }
    static StagedSample fromColumns(const Columns& c) { return {c[0], realFromColumn(c[1])}; }
};

struct StagedLane {
    PackedLog<StagedSlice> slices;
    PackedLog<StagedMark> additions;
};

struct StagedThread {
    StagedLane own;
    StagedLane python;
    StagedLane async;
    PackedLog<StagedMark> beginsAndEnds;
    PackedLog<StagedSlice> instants;
    PackedLog<StagedMark> flowEnds; ///< `event` counts flow ends
    std::map<LabelId, PackedLog<StagedSample>> counters;
};

struct StagedTrace {
    SpillFile& spill;
    Outline outline;
    std::deque<StagedThread> threads; ///< in the order of the outline's
    std::deque<CallFacts> facts;
    PackedLog<MemoryEvent> memory;
    PackedLog<StagedMark> asyncMarks;
    std::vector<std::uint32_t> asyncThreads; ///< one for each mark
};

} // namespace rankline
