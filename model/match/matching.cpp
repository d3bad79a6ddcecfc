#include "model/match/matching.h"

#include "model/base/median.h"
#include "model/base/text.h"
#include "model/match/buckets.h"
#include "model/match/matcher.h"

#include <map>

namespace rankline {

const Member* MatchedOp::find(int rank) const
{
    const auto found =
        std::partition_point(members.begin(), members.end(), [&](const Member& member) { return member.rank < rank; });
    return found != members.end() && found->rank == rank ? &*found : nullptr;
}

Matching::Matching(Capture capture, const CancelToken& cancel) : m_capture(std::move(capture))
{
    MatchedCalls matched = matchCalls(m_capture, cancel);
    m_groups = std::move(matched.groups);
    m_ops = std::move(matched.ops);
    for (std::uint32_t index = 0; index < m_ops.size(); ++index) {
        for (const Member& member : m_ops[index].members)
            m_opsBySlice.emplace_back(member.slice(), index);
    }
    std::sort(m_opsBySlice.begin(), m_opsBySlice.end());

    m_diagnostics = std::move(matched.ties);
    noteCounterShifts();
    noteUnmatchedCalls();
}

const MatchedOp* Matching::find(SliceRef slice) const
{
    const auto found = std::lower_bound(m_opsBySlice.begin(), m_opsBySlice.end(), std::pair(slice, 0U));
    return found != m_opsBySlice.end() && found->first == slice ? &m_ops[found->second] : nullptr;
}

std::vector<const MatchedOp*> Matching::opsWith(SliceRef slice) const
{
    std::vector<const MatchedOp*> ops;
    for (auto entry = std::lower_bound(m_opsBySlice.begin(), m_opsBySlice.end(), std::pair(slice, 0U));
         entry != m_opsBySlice.end() && entry->first == slice; ++entry)
        ops.push_back(&m_ops[entry->second]);
    return ops;
}

std::vector<SliceRef> Matching::counterparts(SliceRef slice) const
{
    std::vector<SliceRef> slices;
    if (const MatchedOp* op = find(slice)) {
        for (const Member& member : op->members)
            slices.push_back(member.slice());
    }
    return slices;
}

void Matching::noteCounterShifts()
{
    std::map<int, QStringList> shiftsByRank;
    for (const MatchedGroup& group : m_groups) {
        std::map<int, std::vector<std::int64_t>> shifts;
        for (const MatchedOp& op : opsOf(group)) {
            const Member* lowest = op.find(group.ranks.front());
            // The counter also runs over a rank's messages to others, so it need not agree between two peers.
            if (!lowest || lowest->call->counter < 0 || group.isPointToPoint)
                continue;
            for (const Member& member : op.members) {
                if (member.call->counter >= 0)
                    shifts[member.rank].push_back(member.call->counter - lowest->call->counter);
            }
        }
        for (const auto& [rank, values] : shifts) {
            if (const std::int64_t shift = median(values); shift != 0) {
                shiftsByRank[rank] << fill(Text::tr("%1 against rank %2 in group %3"),
                                           (shift > 0 ? u"+"_s : QString()) + toText(shift), group.ranks.front(),
                                           group.name);
            }
        }
    }
    for (const auto& [rank, shifts] : shiftsByRank) {
        m_diagnostics.push_back({.problem = Problem::CounterShift,
                                 .source = m_capture.at(rank).source,
                                 .detail = shifts.join(u", "),
                                 .count = shifts.size(),
                                 .rank = rank});
    }
}

void Matching::noteUnmatchedCalls()
{
    if (m_capture.ranks.size() < 2)
        return;
    for (const Rank& rank : m_capture.ranks) {
        const Collective* first = nullptr;
        std::int64_t count = 0;
        for (const Collective& call : rank.summary().collectives) {
            if (isSolitary(rank.summary().groups[std::size_t(call.group)]) || find({rank.number, call.slice}))
                continue;
            first = first ? first : &call;
            ++count;
        }
        if (!first)
            continue;
        const QString detail = first->sequence < 0
                                   ? fill(Text::tr("the first is %1"), first->name)
                                   : fill(Text::tr("the first is %1 with Seq %2"), first->kind, first->sequence);
        m_diagnostics.push_back({.problem = Problem::UnmatchedCollectives,
                                 .source = rank.source,
                                 .detail = detail,
                                 .count = count,
                                 .time = first->range.start,
                                 .rank = rank.number});
    }
}

} // namespace rankline
