#include "model/analysis/blame.h"

#include "model/analysis/waits.h"
#include "model/base/median.h"
#include "model/clock/others.h"

#include <cmath>

namespace rankline {
namespace {

constexpr std::size_t instancesToCompare = 24;

/// One rank's record in one group.
struct Account {
    bool isPointToPoint = false;
    Time excess = 0;   ///< own time beyond that of the median peer; signed, so that noise cancels
    Time lateness = 0; ///< time by which it came after the median peer
    std::map<int, Time> excessByStep;
    std::vector<Instance> worst;
    std::vector<Time> endErrors; ///< how far its ends stray from a peer's, whatever the clocks

    /// Extra work that kept nobody waiting is no delay.
    Time delay() const { return std::clamp<Time>(excess, 0, lateness); }

    /// How far the excess would stray by chance, judged by the steps in which the rank was quicker than its peers.
    double noise() const
    {
        double squares = 0;
        for (const auto& [step, value] : excessByStep)
            squares += value < 0 ? 2 * double(value) * double(value) : 0;
        return std::sqrt(squares);
    }

    /// Whether it is late by much the same in every step.
    bool isSteady() const
    {
        const auto steps = double(excessByStep.size());
        double squares = 0;
        for (const auto& [step, value] : excessByStep)
            squares += std::pow(double(value) - double(excess) / steps, 2);
        return steps >= 3 && double(excess) > 8 * std::sqrt(squares * steps / (steps - 1));
    }

    int lateSteps() const
    {
        Time highest = 0;
        for (const auto& [step, value] : excessByStep)
            highest = std::max(highest, value);
        return int(std::count_if(excessByStep.begin(), excessByStep.end(),
                                 [&](const auto& entry) { return entry.first >= 0 && entry.second > highest / 10; }));
    }

    void remember(const Instance& instance)
    {
        worst.insert(std::find_if(worst.begin(), worst.end(),
                                  [&](const Instance& other) { return other.delay < instance.delay; }),
                     instance);
        worst.resize(std::min(worst.size(), instancesToCompare));
    }
};

struct Arrival {
    const Member* member = nullptr;
    const Collective* previous = nullptr; ///< null in the group's first op
    Time since = 0;                       ///< from when its own time counts
    Time ownTime = 0;
    Time behindMedian = 0;

    TimeRange leadUp() const { return {since, member->call->range.start}; }
    Time sincePreviousEnd() const { return member->call->range.end - previous->range.end; }
};

/// A rank's exposed communication up to `time`, which is recorded only at the starts of its calls.
Time exposedUpTo(const RankSummary& summary, Time time)
{
    const auto& calls = summary.collectives;
    const auto next = std::partition_point(calls.begin(), calls.end(),
                                           [&](const Collective& call) { return call.range.start < time; });
    if (next == calls.begin())
        return 0;
    const Collective& last = *std::prev(next);
    const Time most = next == calls.end() ? last.range.length() : next->exposedBefore - last.exposedBefore;
    return last.exposedBefore + std::min(most, time - last.range.start);
}

/// Recordings begin at different times, so own time before a group's first op counts from where all had begun.
std::vector<Arrival> firstArrivals(const Capture& capture, const MatchedOp& op, const std::vector<Wait>& waits)
{
    const auto aheadOfLast = [&](std::size_t n) { return std::max<Time>(-waits[n].lateness, 0); };
    Time shared = timeLimit;
    for (std::size_t n = 0; n < waits.size(); ++n) {
        const Member& member = op.members[n];
        shared =
            std::min(shared, member.call->range.start - capture.at(member.rank).summary().range.start + aheadOfLast(n));
    }
    std::vector<Arrival> arrivals;
    for (std::size_t n = 0; n < waits.size(); ++n) {
        const Member& member = op.members[n];
        const Time elapsed = shared - aheadOfLast(n);
        const Time since = member.call->range.start - std::max<Time>(elapsed, 0);
        const Time exposed = member.call->exposedBefore - exposedUpTo(capture.at(member.rank).summary(), since);
        arrivals.push_back({&member, nullptr, since, elapsed - exposed, waits[n].behindMedian});
    }
    return arrivals;
}

std::vector<Arrival> laterArrivals(const MatchedOp& op, const MatchedOp& previousOp, const std::vector<Wait>& waits)
{
    std::vector<Arrival> arrivals;
    for (std::size_t n = 0; n < waits.size(); ++n) {
        const Member& member = op.members[n];
        if (const Member* before = previousOp.find(member.rank)) {
            const Time since = before->call->range.start;
            const Time exposed = member.call->exposedBefore - before->call->exposedBefore;
            arrivals.push_back(
                {&member, before->call, since, member.call->range.start - since - exposed, waits[n].behindMedian});
        }
    }
    return arrivals;
}

std::map<int, Account> accountsOf(const Matching& matching, const MatchedGroup& group, const Alignment& alignment)
{
    std::map<int, Account> accounts;
    const MatchedOp* previous = nullptr;
    int unnumbered = 0;
    for (const MatchedOp& op : matching.opsOf(group)) {
        const std::vector<Wait> waits = waitsIn(op, alignment);
        std::vector<Arrival> arrivals =
            previous ? laterArrivals(op, *previous, waits) : firstArrivals(matching.capture(), op, waits);
        previous = &op;
        if (arrivals.size() < 2)
            continue;
        std::sort(arrivals.begin(), arrivals.end(),
                  [](const Arrival& a, const Arrival& b) { return a.ownTime < b.ownTime; });
        const std::size_t middle = (arrivals.size() - 2) / 2;
        --unnumbered;
        for (std::size_t n = 0; n < arrivals.size(); ++n) {
            const Arrival& arrival = arrivals[n];
            const Arrival& typical = arrivals[n > middle ? middle : middle + 1];
            // Own times are compared with the mean of the two middle peers, since either alone would bias the sum.
            const std::size_t upper = (arrivals.size() - 1) / 2;
            const Time usual = (typical.ownTime + arrivals[n > upper ? upper : upper + 1].ownTime) / 2;
            const Time lateness = std::max<Time>(arrival.behindMedian, 0);
            Time excess = arrival.ownTime - usual;
            if (!arrival.previous) // what came before the recording is unknown
                excess = std::clamp<Time>(excess, 0, lateness);

            Account& account = accounts[arrival.member->rank];
            account.isPointToPoint = group.isPointToPoint;
            if (arrival.previous)
                account.endErrors.push_back(std::abs(arrival.sincePreviousEnd() - typical.sincePreviousEnd()));
            account.excess += excess;
            account.lateness += lateness;
            const int step = arrival.member->call->step;
            account.excessByStep[step >= 0 ? step : unnumbered] += excess;
            const Time delay = std::min(excess, lateness);
            if (delay > (account.worst.size() < instancesToCompare ? 0 : account.worst.back().delay))
                account.remember(
                    {arrival.member->slice(), typical.member->slice(), arrival.leadUp(), typical.leadUp(), delay});
        }
    }
    return accounts;
}

/// The standard deviation of a rank's excess in one step, from the calmest third of all steps of all ranks, so that
/// the steps in which somebody was slow do not count.
double stepNoise(const std::map<int, Account>& accounts)
{
    std::vector<Time> deviations;
    for (const auto& [rank, account] : accounts) {
        std::vector<Time> values;
        for (const auto& [step, value] : account.excessByStep)
            values.push_back(value);
        std::sort(values.begin(), values.end());
        for (std::size_t n = 0; values.size() >= 4 && n < values.size(); ++n) {
            if (n != values.size() / 2)
                deviations.push_back(std::abs(values[n] - values[values.size() / 2]));
        }
    }
    constexpr double sigmasAtAThird = 0.43;
    std::sort(deviations.begin(), deviations.end());
    return deviations.empty() ? 0 : double(deviations[deviations.size() / 3]) / sigmasAtAThird;
}

Time workingTime(const RankSummary& summary)
{
    TimeRange range;
    for (const Step& step : summary.steps)
        range.include(step.range);
    return range.isValid() ? range.length() : summary.range.length();
}

} // namespace

std::vector<Blame> assignBlame(const Matching& matching, const Alignment& alignment, const CancelToken& cancel)
{
    // The stages of a pipeline do different work, so messages count only for a rank that has no collectives.
    const auto weight = [](const Account& account) { return std::pair(!account.isPointToPoint, account.delay()); };
    std::map<int, Account> heaviest;
    for (const MatchedGroup& group : matching.groups()) {
        cancel.check();
        for (auto& [rank, account] : accountsOf(matching, group, alignment)) {
            if (!heaviest.contains(rank) || weight(account) > weight(heaviest[rank]))
                heaviest[rank] = std::move(account);
        }
    }

    std::vector<Time> delays;
    delays.reserve(heaviest.size());
    for (const auto& [rank, account] : heaviest)
        delays.push_back(account.delay());
    const Others others(delays);
    const double usualNoise = stepNoise(heaviest);

    std::vector<Blame> blames;
    for (const Rank& rank : matching.capture().ranks) {
        Blame& blame = blames.emplace_back(Blame{.rank = rank.number});
        const auto found = heaviest.find(rank.number);
        if (found == heaviest.end())
            continue;
        const Account& account = found->second;
        blame.delay = account.delay();
        const double share = double(blame.delay) / double(std::max<Time>(workingTime(rank.summary()), 1));
        const bool isRare = blame.delay / 6 > others.quantileWithout(blame.delay, 0.7);
        const double chance = std::max(3 * account.noise(), 4 * usualNoise * std::sqrt(account.excessByStep.size()));
        const bool isMeasurable = double(blame.delay) > chance && blame.delay / 2 > median(account.endErrors);
        // With one or two steps, nothing tells how much they vary by chance.
        const double leastShare = account.excessByStep.size() < 3 ? 0.05 : 0.015;
        blame.standsOut = share > leastShare && isMeasurable && !account.worst.empty() &&
                          (isRare || (share > 0.05 && account.isSteady()));
        if (blame.standsOut) {
            blame.lateSteps = account.lateSteps();
            blame.instances = account.worst;
        }
    }
    return blames;
}

} // namespace rankline
