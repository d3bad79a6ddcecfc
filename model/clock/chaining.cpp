#include "model/clock/chaining.h"

#include "model/base/median.h"
#include "model/clock/others.h"

namespace rankline {
namespace {

struct OffsetVote {
    bool isLoose = false; ///< from an op whose members need not end together
    Time distance = 0;
    Time offset = 0;
    int parent = 0;
    auto operator<=>(const OffsetVote&) const = default;
};

/// For each rank of the group without an offset, what every op says that it should be.
std::map<int, std::vector<OffsetVote>> offsetVotes(std::span<const MatchedOp> ops, const std::map<int, Time>& offsets,
                                                   std::optional<Time> near, const std::set<int>& barred)
{
    std::map<int, std::vector<OffsetVote>> votes;
    for (const MatchedOp& op : ops) {
        const auto placed = std::find_if(op.members.begin(), op.members.end(),
                                         [&](const Member& member) { return offsets.contains(member.rank); });
        if (placed == op.members.end())
            continue;
        const Time end = placed->call->range.end + offsets.at(placed->rank);
        const bool isLoose = !op.call().endsTogether();
        for (const Member& member : op.members) {
            if (!offsets.contains(member.rank) && !barred.contains(member.rank))
                votes[member.rank].push_back(
                    {isLoose, near ? std::abs(end - *near) : 0, end - member.call->range.end, placed->rank});
        }
    }
    return votes;
}

Time electOffset(std::vector<OffsetVote>& votes, std::size_t mostVotes)
{
    std::sort(votes.begin(), votes.end());
    std::vector<Time> offsets;
    for (const OffsetVote& vote : votes) {
        if (vote.isLoose == votes.front().isLoose && offsets.size() < mostVotes)
            offsets.push_back(vote.offset);
    }
    return median(offsets);
}

} // namespace

std::vector<ChainLink> chainOffsets(const Matching& matching, std::map<int, Time>& offsets, std::optional<Time> near,
                                    const std::set<int>& barred)
{
    const auto& groups = matching.groups();
    std::map<int, std::vector<int>> groupsOfRank;
    for (int group = 0; group < std::ssize(groups); ++group) {
        for (const int rank : groups[std::size_t(group)].ranks)
            groupsOfRank[rank].push_back(group);
    }

    // Collectives before messages, and groups with many ops before those with few.
    std::set<std::tuple<bool, std::ptrdiff_t, int>> reached;
    const auto reachFrom = [&](int rank) {
        for (const int index : groupsOfRank[rank]) {
            const MatchedGroup& group = groups[std::size_t(index)];
            reached.emplace(group.isPointToPoint, -std::ptrdiff_t(group.opCount), index);
        }
    };
    for (const auto& [rank, offset] : offsets)
        reachFrom(rank);

    constexpr std::size_t votesNearAnchor = 5;
    std::vector<ChainLink> links;
    while (!reached.empty()) {
        const int index = std::get<2>(reached.extract(reached.begin()).value());
        const MatchedGroup& group = groups[std::size_t(index)];
        if (std::all_of(group.ranks.begin(), group.ranks.end(),
                        [&](int rank) { return offsets.contains(rank) || barred.contains(rank); }))
            continue;
        for (auto& [rank, votes] : offsetVotes(matching.opsOf(group), offsets, near, barred)) {
            offsets[rank] = electOffset(votes, near ? votesNearAnchor : votes.size());
            links.push_back({rank, votes.front().parent, index});
            reachFrom(rank);
        }
    }
    return links;
}

void measureAlignment(const Matching& matching, Alignment& alignment)
{
    std::map<int, std::vector<Time>> errors;
    for (const MatchedOp& op : matching.ops()) {
        std::vector<int> ranks;
        std::vector<Time> ends;
        for (const Member& member : op.members) {
            if (const RankAlignment& rank = alignment.ranks[member.rank]; rank.aligned) {
                ranks.push_back(member.rank);
                ends.push_back(rank.clock.toAligned(member.call->range.end));
            }
        }
        const Others others(ends);
        for (std::size_t n = 0; ends.size() > 1 && n < ends.size(); ++n)
            errors[ranks[n]].push_back(std::abs(ends[n] - others.medianWithout(ends[n])));
    }
    for (const auto& [rank, values] : errors) {
        alignment.ranks[rank].matched = int(values.size());
        alignment.ranks[rank].residual = median(values);
    }
}

Placement whyUnplaced(const Matching& matching, const Rank& rank)
{
    const auto& calls = rank.summary().collectives;
    if (matching.capture().ranks.size() == 1)
        return Placement::Alone;
    if (calls.empty())
        return Placement::NoCollectives;
    const auto isMatched = [&](const Collective& call) { return matching.find({rank.number, call.slice}) != nullptr; };
    return std::any_of(calls.begin(), calls.end(), isMatched) ? Placement::NotConnected : Placement::NoCounterparts;
}

} // namespace rankline
