#include "model/clock/automatic.h"

#include "model/base/median.h"
#include "model/clock/clock_fit.h"

namespace rankline {
namespace {

int bestConnectedRank(const Matching& matching)
{
    const auto& ranks = matching.capture().ranks;
    std::set<int> unseen;
    for (const MatchedGroup& group : matching.groups())
        unseen.insert(group.ranks.begin(), group.ranks.end());
    int best = ranks.empty() ? 0 : ranks.front().number;
    for (std::size_t mostRanks = 0; unseen.size() > mostRanks;) {
        std::map<int, Time> reached{{*unseen.begin(), 0}};
        chainOffsets(matching, reached);
        if (reached.size() > mostRanks)
            std::tie(best, mostRanks) = std::pair(*unseen.begin(), reached.size());
        for (const auto& [rank, offset] : reached)
            unseen.erase(rank);
    }
    return best;
}

} // namespace

Alignment alignAutomatically(const Matching& matching, std::optional<int> reference, const CancelToken& cancel)
{
    const Capture& capture = matching.capture();
    Alignment alignment{.method = Alignment::Method::Automatic,
                        .reference = reference ? capture.at(*reference).number : bestConnectedRank(matching)};
    std::map<int, Time> offsets{{alignment.reference, 0}};
    const std::vector<ChainLink> chain = chainOffsets(matching, offsets);
    std::map<int, ClockMapping> clocks;
    if (!chain.empty())
        clocks = fitClocks(matching, alignment.reference, offsets, chain, cancel);

    for (const Rank& rank : capture.ranks) {
        RankAlignment& placed = alignment.ranks[rank.number];
        if (const auto clock = clocks.find(rank.number); clock == clocks.end()) {
            placed.placement = whyUnplaced(matching, rank);
        } else {
            placed = {.clock = clock->second,
                      .aligned = true,
                      .placement = rank.number == alignment.reference ? Placement::Reference : Placement::Fitted};
        }
    }
    measureAlignment(matching, alignment);
    return alignment;
}

std::optional<Time> clockDisagreement(const Capture& capture, const Alignment& automatic)
{
    // Even on one host, members leave a collective up to this far apart, and always in the same order.
    constexpr Time leastError = 100 * microsecond;
    std::vector<Time> residuals;
    for (const auto& [number, rank] : automatic.ranks) {
        if (rank.aligned)
            residuals.push_back(rank.residual);
    }
    const Time usualResidual = median(residuals);

    TimeRange offsets{0, 0};
    bool isClear = false;
    for (const auto& [number, placed] : automatic.ranks) {
        const Rank* rank = capture.find(number);
        if (!rank || !placed.aligned)
            continue;
        for (const Time time : {rank->summary().range.start, rank->summary().range.end}) {
            const Time offset = placed.clock.toAligned(time) - time;
            offsets.include({offset, offset});
            isClear |= std::abs(offset) > leastError + 5 * std::max(placed.residual, usualResidual);
        }
    }
    return isClear ? std::optional(offsets.length()) : std::nullopt;
}

} // namespace rankline
