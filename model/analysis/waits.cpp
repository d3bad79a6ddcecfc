#include "model/analysis/waits.h"

#include "model/clock/automatic.h"
#include "model/clock/others.h"

namespace rankline {

std::vector<Wait> waitsIn(const MatchedOp& op, const Alignment& alignment)
{
    std::vector<Wait> waits;
    std::vector<Time> arrivals;
    TimeRange ends;
    Time longest = 0;
    for (const Member& member : op.members) {
        const TimeRange range = alignment.clock(member.rank).toAligned(member.call->range);
        waits.push_back({.slice = member.slice(), .range = range});
        arrivals.push_back(range.start);
        ends.include({range.end, range.end});
        longest = std::max(longest, range.length());
    }
    // No member can leave long before another arrives. If it seems so the clocks are wrong, and only the lengths count.
    if (op.call().endsTogether() && *std::max_element(arrivals.begin(), arrivals.end()) - ends.start > longest) {
        for (std::size_t n = 0; n < waits.size(); ++n)
            arrivals[n] = ends.start - waits[n].range.length();
    }

    const Others others(arrivals);
    for (std::size_t n = 0; n < waits.size(); ++n) {
        Wait& wait = waits[n];
        wait.lateness = arrivals[n] - others.highestWithout(arrivals[n]);
        wait.behindMedian = arrivals[n] - others.medianWithout(arrivals[n]);
        wait.waiting = std::clamp<Time>(-wait.lateness, 0, wait.range.length());
        wait.transfer = wait.range.length() - wait.waiting;
    }
    return waits;
}

std::vector<CollectiveRow> collectiveRows(const Capture& capture, const Alignment& saved)
{
    const Matching matching(capture);
    const Alignment alignment = alignmentForAnalysis(capture, saved, alignAutomatically(matching));

    std::multimap<Time, std::vector<CollectiveRow>> opsByStart;
    for (const MatchedOp& op : matching.ops()) {
        const std::vector<Wait> waits = waitsIn(op, alignment);
        std::vector<CollectiveRow> rows;
        for (std::size_t n = 0; n < waits.size(); ++n) {
            const Member& member = op.members[n];
            rows.push_back(
                {0, member.rank, member.call->slice, matching.groupOf(op).name, member.call->kind, waits[n].waiting});
        }
        opsByStart.emplace(waits.front().range.start, std::move(rows));
    }
    for (const Rank& rank : capture.ranks) {
        for (const Collective& call : rank.summary().collectives) {
            const Group& group = rank.summary().groups[std::size_t(call.group)];
            if (!matching.find({rank.number, call.slice})) {
                opsByStart.insert(
                    {alignment.clock(rank.number).toAligned(call.range.start),
                     {{0, rank.number, call.slice, group.name.isEmpty() ? group.family : group.name, call.kind, {}}}});
            }
        }
    }

    std::vector<CollectiveRow> table;
    std::int64_t id = 0;
    for (auto& [start, rows] : opsByStart) {
        for (CollectiveRow& row : rows) {
            row.id = id;
            table.push_back(std::move(row));
        }
        ++id;
    }
    return table;
}

} // namespace rankline
