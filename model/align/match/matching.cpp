#include "model/align/match/matching.h"

#include "model/align/match/buckets.h"
#include "model/align/match/matcher.h"
#include "model/base/median.h"
#include "model/base/text.h"

#include <map>
#include <set>

namespace rankline {

namespace {

constexpr std::uint32_t noOp = std::numeric_limits<std::uint32_t>::max();

} // namespace

Matching::Matching(Capture capture, const CancelToken& cancel, std::vector<Diagnostic> leftOut)
    : m_capture(std::move(capture)), m_leftOut(std::move(leftOut))
{
    // Logged calls have no ends, so neither clocks nor waits follow from them, and those without a counterpart are the
    // finding.
    const bool isLog = m_capture.kind() == CaptureKind::CallLog;
    std::set<int> barred;
    for (const Diagnostic& reason : m_leftOut)
        barred.insert(reason.rank.value_or(-1));
    parallelFor(m_capture.ranks.size(), availableCores(), [&](std::size_t index) {
        cancel.check();
        m_capture.ranks[index].summary().collectives.unpack();
    });
    MatchedCalls matched = isLog ? MatchedCalls() : matchCalls(m_capture, barred, cancel);
    m_groups = std::move(matched.groups);
    m_ops = std::move(matched.ops);
    m_members = std::move(matched.members);
    m_ties = std::move(matched.ties);
    m_refuted = std::move(matched.refuted);
    indexCalls();
    if (!isLog)
        diagnose();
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
                m_ops.push_back(ops[n]);
        }
        group.opCount = m_ops.size() - group.firstOp;
        if (group.opCount > 0)
            m_groups.push_back(std::move(group));
    }
    indexCalls();
    diagnose();
}

void Matching::indexCalls()
{
    m_furtherOps.clear();
    m_opsByCall.resize(m_capture.ranks.size());
    for (std::size_t place = 0; place < m_opsByCall.size(); ++place)
        m_opsByCall[place].assign(m_capture.ranks[place].summary().collectives.size(), noOp);
    for (std::uint32_t index = 0; index < m_ops.size(); ++index) {
        for (const Member member : m_ops[index].members) {
            const auto place = std::size_t(m_capture.find(member.rank) - m_capture.ranks.data());
            std::uint32_t& first = m_opsByCall[place][member.call->index()];
            if (first == noOp)
                first = index;
            else if (m_ops[first].continuingRank == member.rank && m_ops[index].continuingRank != member.rank)
                m_furtherOps.emplace(member.call, std::exchange(first, index));
            else
                m_furtherOps.emplace(member.call, index);
        }
    }
}

void Matching::diagnose()
{
    m_diagnostics = m_leftOut;
    std::set<int> told;
    for (const Tie& tie : m_ties) {
        if (!told.insert(tie.rank).second)
            continue;
        const QString apart = formatDuration(std::abs(tie.offsets[1] - tie.offsets[0]));
        m_diagnostics.push_back({.problem = Problem::AmbiguousMatch,
                                 .source = m_capture.at(tie.rank).source,
                                 .detail = fill(Text::tr("group %1, %2 apart"), tie.group, apart),
                                 .rank = tie.rank});
    }
    noteCounterShifts();
    noteUnmatchedCalls();
}

bool Matching::hasCalls() const
{
    return std::ranges::any_of(m_capture.ranks, [](const Rank& rank) { return !rank.summary().collectives.empty(); });
}

bool Matching::sharesOps(const Rank& rank) const
{
    const auto& calls = rank.summary().collectives;
    return std::any_of(calls.begin(), calls.end(), [&](const Collective& call) {
        return opOf({rank.number, &call}) != nullptr;
    });
}

const MatchedOp* Matching::find(SliceRef slice) const
{
    const Rank* rank = m_capture.find(slice.rank);
    return rank ? opOf({slice.rank, rank->file->collective(slice.id)}) : nullptr;
}

const MatchedOp* Matching::opOf(Member call) const
{
    const Rank* rank = call.call ? m_capture.find(call.rank) : nullptr;
    if (!rank || call.call - call.call->index() != rank->summary().collectives.begin())
        return nullptr;
    const std::uint32_t index = m_opsByCall[std::size_t(rank - m_capture.ranks.data())][call.call->index()];
    return index == noOp ? nullptr : &m_ops[index];
}

std::vector<const MatchedOp*> Matching::opsWith(SliceRef slice) const
{
    const Rank* rank = m_capture.find(slice.rank);
    return opsWithCall({slice.rank, rank ? rank->file->collective(slice.id) : nullptr});
}

std::vector<const MatchedOp*> Matching::opsWithCall(Member call) const
{
    const MatchedOp* first = opOf(call);
    if (!first)
        return {};
    std::vector<const MatchedOp*> ops{first};
    for (auto [entry, last] = m_furtherOps.equal_range(call.call); entry != last; ++entry)
        ops.push_back(&m_ops[entry->second]);
    std::sort(ops.begin() + 1, ops.end());
    return ops;
}

std::vector<const MatchedOp*> Matching::sampleOf(const MatchedGroup& group, std::size_t count) const
{
    constexpr int leastOfRank = 8;
    const std::span<const MatchedOp> ops = opsOf(group);
    const std::size_t stride = std::max<std::size_t>(ops.size() / count, 1);
    std::map<int, int> lacking;
    for (const int rank : group.ranks)
        lacking[rank] = leastOfRank;
    std::vector<const MatchedOp*> sample;
    for (std::size_t n = 0; n < ops.size(); ++n) {
        // Each stride gives another of its places, or a period of the job could show only one kind of op.
        constexpr std::size_t scatter = 2654435761;
        bool isTaken = n % stride == (n / stride * scatter >> 16) % stride;
        for (auto rank = lacking.begin(); rank != lacking.end();) {
            const bool takesPart = ops[n].find(rank->first).has_value();
            isTaken |= takesPart;
            rank = takesPart && --rank->second == 0 ? lacking.erase(rank) : std::next(rank);
        }
        if (isTaken)
            sample.push_back(&ops[n]);
    }
    return sample;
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
            const std::optional<Member> lowest = op.find(group.ranks.front());
            // The counter also runs over a rank's messages to others, so it need not agree between two peers.
            if (!lowest || lowest->call->counter() < 0 || group.isPointToPoint)
                continue;
            for (const Member& member : op.members) {
                if (member.call->counter() >= 0)
                    shifts[member.rank].push_back(member.call->counter() - lowest->call->counter());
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
    std::set<int> explained;
    for (const Tie& tie : m_ties)
        explained.insert({tie.rank, tie.other});
    for (const Rank& rank : m_capture.ranks) {
        if (std::ranges::count(m_leftOut, std::optional(rank.number), &Diagnostic::rank) > 0)
            continue;
        const Collective* first = nullptr;
        std::int64_t count = 0;
        for (const Collective& call : rank.summary().collectives) {
            if (opOf({rank.number, &call}) || isSolitary(rank.summary().groups[std::size_t(call.group())]))
                continue;
            first = first ? first : &call;
            ++count;
        }
        const auto refuted = m_refuted.find(rank.number);
        if (refuted != m_refuted.end() ||
            (first && !explained.contains(rank.number) && !sharesOps(rank) && expectsCounterparts(rank))) {
            m_diagnostics.push_back({.problem = Problem::UnrelatedCalls,
                                     .source = rank.source,
                                     .detail = refuted == m_refuted.end()
                                                   ? Text::tr("none has a counterpart")
                                                   : fill(Text::tr("in group %1"), refuted->second),
                                     .rank = rank.number});
        }
        if (!first)
            continue;
        const QString detail = first->sequence() < 0
                                   ? fill(Text::tr("the first is %1"), first->name())
                                   : fill(Text::tr("the first is %1 with Seq %2"), first->kind(), first->sequence());
        m_diagnostics.push_back({.problem = Problem::UnmatchedCollectives,
                                 .source = rank.source,
                                 .detail = detail,
                                 .count = count,
                                 .time = first->range.start,
                                 .rank = rank.number});
    }
}

} // namespace rankline
