#pragma once

#include "model/base/time.h"

#include <QtEndian>

#include <array>
#include <bit>

// The records of stored blocks. Each turns into integer columns, of which those set in `deltaColumns` are stored as
// differences. Columns may only be appended, and that changes the workspace format: see docs/workspaces.md.

namespace rankline {

using SliceId = std::uint32_t;
using LabelId = std::uint32_t;
/// An event's place in its source, from 1. Arguments are stored under it.
using EventId = std::uint32_t;
using BlockId = std::int64_t;
using SeriesId = std::int64_t;

constexpr SliceId noSlice = std::numeric_limits<SliceId>::max();
/// Every block of a row but its last holds this many records, so an id tells its block.
constexpr std::size_t recordsPerBlock = 1024;

/// Round numbers have zeros in their low bytes; swapped, they make short varints.
inline std::int64_t realToColumn(double value)
{
    return qbswap(std::bit_cast<qint64>(value));
}

inline double realFromColumn(std::int64_t column)
{
    return std::bit_cast<double>(qbswap(static_cast<qint64>(column)));
}

struct Slice {
    Time start = 0;
    Time duration = 0;
    Time self = 0;
    LabelId label = 0;
    EventId event = 0;
    EventId endEvent = 0;      ///< of a begin and end pair, whose arguments are merged
    SliceId parent = noSlice;  ///< the innermost slice of its lane that encloses it
    bool isUnfinished = false; ///< it was still running when the recording stopped

    using Columns = std::array<std::int64_t, 8>;
    static constexpr unsigned deltaColumns = 0b01010001;
    Columns toColumns() const
    {
        return {start, duration, duration - self, label, event, endEvent, SliceId(parent + 1), isUnfinished ? 1 : 0};
    }
    static Slice fromColumns(const Columns& c)
    {
        return {c[0], c[1], c[1] - c[2], LabelId(c[3]), EventId(c[4]), EventId(c[5]), SliceId(c[6] - 1), c[7] != 0};
    }
    TimeRange range() const { return {start, start + duration}; }
};

constexpr int noStep = -1;

/// The slices from `firstId` up to the next run belong to one step.
struct StepRun {
    SliceId firstId = 0;
    int step = noStep;

    using Columns = std::array<std::int64_t, 2>;
    static constexpr unsigned deltaColumns = 0b11;
    Columns toColumns() const { return {firstId, step}; }
    static StepRun fromColumns(const Columns& c) { return {SliceId(c[0]), int(c[1])}; }
};

/// Neighbouring slices of a row, seen from afar.
struct Span {
    Time start = 0;
    Time duration = 0;
    Time busy = 0;
    LabelId label = 0; ///< of its busiest part
    std::uint32_t count = 0;

    using Columns = std::array<std::int64_t, 5>;
    static constexpr unsigned deltaColumns = 0b1;
    Columns toColumns() const { return {start, duration, duration - busy, label, count}; }
    static Span fromColumns(const Columns& c) { return {c[0], c[1], c[1] - c[2], LabelId(c[3]), std::uint32_t(c[4])}; }
    TimeRange range() const { return {start, start + duration}; }
};

/// One counter sample, or the extremes and the last value of several.
struct Sample {
    Time time = 0;
    double value = 0;
    double low = 0;
    double high = 0;

    using Columns = std::array<std::int64_t, 4>;
    static constexpr unsigned deltaColumns = 0b1;
    Columns toColumns() const
    {
        const std::int64_t last = realToColumn(value);
        return {time, last, realToColumn(low) ^ last, realToColumn(high) ^ last};
    }
    static Sample fromColumns(const Columns& c)
    {
        return {c[0], realFromColumn(c[1]), realFromColumn(c[2] ^ c[1]), realFromColumn(c[3] ^ c[1])};
    }
    TimeRange range() const { return {time, time}; }
};

struct Flow {
    SliceId source = 0;
    SliceId target = 0;
    LabelId category = 0;
    bool inferred = false;

    using Columns = std::array<std::int64_t, 4>;
    static constexpr unsigned deltaColumns = 0b11;
    Columns toColumns() const { return {source, target, category, inferred ? 1 : 0}; }
    static Flow fromColumns(const Columns& c) { return {SliceId(c[0]), SliceId(c[1]), LabelId(c[2]), c[3] != 0}; }
    auto operator<=>(const Flow&) const = default;
};

/// Which labels a block may hold, by their ids modulo 256. It lets a search pass over the others.
struct LabelMask {
    std::array<std::uint64_t, 4> words{};

    void add(LabelId label) { words[label / 64 % 4] |= std::uint64_t{1} << (label % 64); }
    bool intersects(const LabelMask& other) const
    {
        return ((words[0] & other.words[0]) | (words[1] & other.words[1]) | (words[2] & other.words[2]) |
                (words[3] & other.words[3])) != 0;
    }
};

/// An entry in the index of a series of blocks. Its summary is enough to draw a block narrower than a pixel.
struct BlockRef {
    BlockId block = 0;
    Span summary; ///< for flows and arguments, its range holds ids in place of times
    LabelMask labels;

    using Columns = std::array<std::int64_t, 10>;
    static constexpr unsigned deltaColumns = 0b11;
    Columns toColumns() const
    {
        const auto words = std::bit_cast<std::array<std::int64_t, 4>>(labels.words);
        return {block,         summary.start, summary.duration, summary.busy, summary.label,
                summary.count, words[0],      words[1],         words[2],     words[3]};
    }
    static BlockRef fromColumns(const Columns& c)
    {
        return {c[0],
                {c[1], c[2], c[3], LabelId(c[4]), std::uint32_t(c[5])},
                {std::bit_cast<std::array<std::uint64_t, 4>>(std::array{c[6], c[7], c[8], c[9]})}};
    }
    TimeRange range() const { return summary.range(); }
};

/// The first of sorted, disjoint records that reaches `time`.
template <class Records>
auto firstReaching(const Records& records, Time time)
{
    return std::partition_point(records.begin(), records.end(),
                                [&](const auto& record) { return record.range().end < time; });
}

} // namespace rankline
