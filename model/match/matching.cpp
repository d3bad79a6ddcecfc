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
    m_ties = std::move(matched.ties);
    m_refuted = std::move(matched.refuted);
    indexAndDiagnose();
}

void Matching::remove(const std::vector<bool>& isRemoved, const std::vector<int>& refutedGroups)
{
    for (const int index : refutedGroups) {
        for (const int rank : std::as_const(m_groups[std::size_t(index)].ranks))
            m_refuted.try_emplace(rank, m_groups[std::size_t(index)].name);
    }
    std::vector<MatchedOp> ops = std::exchange(m_ops, {});
    for (MatchedGroup& group : std::exchange(m_groups, {})) {
        const std::size_t first = std::exchange(group.firstOp, m_ops.size());
        for (std::size_t n = first; n < first + group.opCount; ++n) {
            ops[n].group = int(m_groups.size());
            if (!isRemoved[n])
                m_ops.push_back(std::move(ops[n]));
        }
        group.opCount = m_ops.size() - group.firstOp;
        if (group.opCount > 0)
            m_groups.push_back(std::move(group));
    }
    indexAndDiagnose();
}

void Matching::indexAndDiagnose()
{
    m_opsBySlice.clear();
    for (std::uint32_t index = 0; index < m_ops.size(); ++index) {
        for (const Member& member : m_ops[index].members)
            m_opsBySlice.emplace_back(member.slice(), index);
    }
    std::sort(m_opsBySlice.begin(), m_opsBySlice.end(), [&](const auto& a, const auto& b) {
        if (a.first != b.first)
            return a.first < b.first;
        const auto continues = [&](std::uint32_t op) { return m_ops[op].continuingRank == a.first.rank; };
        return std::pair(continues(a.second), a.second) < std::pair(continues(b.second), b.second);
    });

    m_diagnostics = m_ties;
    noteCounterShifts();
    noteUnmatchedCalls();
}

const MatchedOp* Matching::find(SliceRef slice) const
{
    const auto found = std::partition_point(m_opsBySlice.begin(), m_opsBySlice.end(),
                                            [&](const auto& other) { return other.first < slice; });
    return found != m_opsBySlice.end() && found->first == slice ? &m_ops[found->second] : nullptr;
}

std::vector<const MatchedOp*> Matching::opsWith(SliceRef slice) const
{
    std::vector<const MatchedOp*> ops;
    for (auto entry = std::partition_point(m_opsBySlice.begin(), m_opsBySlice.end(),
                                           [&](const auto& other) { return other.first < slice; });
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

/// Whether a loaded rank that communicates is in one of its groups, or may be.
bool Matching::expectsCounterparts(const Rank& rank) const
{
    const auto communicates = [&](int number) {
        const Rank* peer = m_capture.find(number);
        return number != rank.number && peer && !peer->summary().collectives.empty();
    };
    const auto& groups = rank.summary().groups;
    return std::any_of(groups.begin(), groups.end(), [&](const Group& group) {
        const QList<int> members =
            group.members.isEmpty() && group.identity.isEmpty() ? m_capture.rankNumbers() : group.members;
        return std::any_of(members.begin(), members.end(), communicates);
    });
}

void Matching::noteUnmatchedCalls()
{
    if (m_capture.ranks.size() < 2)
        return;
    for (const Rank& rank : m_capture.ranks) {
        const Collective* first = nullptr;
        std::int64_t count = 0;
        bool hasMatches = false;
        for (const Collective& call : rank.summary().collectives) {
            const bool isMatched = find({rank.number, call.slice}) != nullptr;
            hasMatches |= isMatched;
            if (isMatched || isSolitary(rank.summary().groups[std::size_t(call.group)]))
                continue;
            first = first ? first : &call;
            ++count;
        }
        const auto refuted = m_refuted.find(rank.number);
        if (refuted != m_refuted.end() || (first && !hasMatches && expectsCounterparts(rank))) {
            m_diagnostics.push_back({.problem = Problem::UnrelatedCalls,
                                     .source = rank.source,
                                     .detail = refuted == m_refuted.end()
                                                   ? Text::tr("none has a counterpart")
                                                   : fill(Text::tr("in group %1"), refuted->second),
                                     .rank = rank.number});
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
