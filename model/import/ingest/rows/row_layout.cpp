#include "model/import/ingest/rows/row_layout.h"

#include "model/base/error.h"
#include "model/base/intervals.h"
#include "model/base/limits.h"
#include "model/base/parallel_sort.h"
#include "model/base/text.h"

namespace rankline {

RowLayout::RowLayout(std::vector<StagedSlice> slices, const std::vector<Label>& labels, int threads)
    : m_slices(std::move(slices))
{
    // Older profilers round both start and length to microseconds, so neighbours seem to overlap by that much.
    constexpr Time roundingError = 2 * microsecond;
    const auto outerFirst = [](const StagedSlice& a, const StagedSlice& b) {
        return std::tie(a.start, b.duration, a.event) < std::tie(b.start, a.duration, b.event);
    };
    parallelSort(m_slices, threads, outerFirst);
    // Only now, since sorting needs room too.
    m_self.resize(m_slices.size());
    m_parent.resize(m_slices.size(), none);

    // The top row belongs to the steps, even under a range that the user opened around them.
    std::vector<TimeRange> stepRanges;
    for (const StagedSlice& slice : m_slices) {
        if (labels[slice.label].role == Role::Step)
            stepRanges.push_back(slice.range());
    }
    const IntervalSet steps(std::move(stepRanges));

    struct Open {
        std::uint32_t index;
        std::size_t row;
        Time coveredUntil;
        int kernelsInside;
    };
    std::vector<Open> open;
    std::vector<Time> rowEnds;
    for (std::uint32_t index = 0; index < m_slices.size(); ++index) {
        const StagedSlice& slice = m_slices[index];
        const Role role = labels[slice.label].role;
        bool crosses = false;
        for (; !open.empty(); open.pop_back()) {
            const Time outerEnd = m_slices[open.back().index].end();
            if (outerEnd >= slice.end() && outerEnd > slice.start)
                break;
            // Runtime calls are stamped by the device's profiler, whose clock is not quite that of the operators.
            const bool isOneClock =
                (role == Role::Runtime) == (labels[m_slices[open.back().index].label].role == Role::Runtime);
            crosses |= isOneClock && std::min(outerEnd - slice.start, slice.end() - outerEnd) > roundingError;
        }
        // A collective outlasts the call that began it.
        if (crosses && role != Role::Collective)
            m_crossing.push_back(index);

        m_self[index] = slice.duration;
        std::size_t row = 0;
        if (!open.empty()) {
            Open& parent = open.back();
            m_parent[index] = parent.index;
            m_self[parent.index] -= TimeRange{std::max(slice.start, parent.coveredUntil), slice.end()}.length();
            parent.coveredUntil = std::max(parent.coveredUntil, slice.end());
            if (role == Role::Kernel && labels[m_slices[parent.index].label].role == Role::Kernel &&
                ++parent.kernelsInside == 2)
                m_suspect.push_back(parent.index);
            row = parent.row + 1;
        }
        const std::size_t belowParent = row;
        if (role == Role::Step)
            row = 0;
        else if (row == 0 && steps.overlaps(slice.range()))
            row = 1;
        while (row < rowEnds.size() && rowEnds[row] > slice.start)
            ++row;
        if (row >= limits::rowsPerLane)
            throw Error(fill(Text::tr("more than %1 slices overlap in one lane"), limits::rowsPerLane));
        if (row >= rowEnds.size()) {
            rowEnds.resize(row + 1, -timeLimit);
            m_rows.resize(row + 1);
        }
        rowEnds[row] = std::max(slice.end(), slice.start + 1); // so that empty slices do not hide each other
        m_rows[row].push_back(index);
        open.push_back({index, std::max(row + 1, belowParent) - 1, slice.start, 0});
    }
}

std::uint32_t RowLayout::sliceAt(Time time) const
{
    const auto after =
        std::partition_point(m_slices.begin(), m_slices.end(), [&](const StagedSlice& s) { return s.start <= time; });
    if (after == m_slices.begin())
        return none;
    auto index = static_cast<std::uint32_t>(after - m_slices.begin() - 1);
    while (index != none && m_slices[index].end() < time)
        index = m_parent[index];
    return index;
}

std::uint32_t RowLayout::firstSliceFrom(Time time) const
{
    const auto next =
        std::partition_point(m_slices.begin(), m_slices.end(), [&](const StagedSlice& s) { return s.start < time; });
    return next == m_slices.end() ? none : static_cast<std::uint32_t>(next - m_slices.begin());
}

} // namespace rankline
