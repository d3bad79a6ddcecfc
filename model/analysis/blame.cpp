#include "model/analysis/blame.h"

#include "model/align/others.h"
#include "model/analysis/waits.h"
#include "model/base/median.h"

#include <cmath>

namespace rankline {
namespace {

constexpr std::size_t instancesToCompare = 5;

/// One rank's record in one group.
struct Account {
    bool isPointToPoint = false;
    Time excess = 0;   ///< own time beyond that of the median peer; signed, so that noise cancels
    Time lateness = 0; ///< time by which it came after the median peer
    std::map<int, Time> excessByStep;
    std::vector<Instance> worst;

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
    Time ownTime = 0;
    Time behindMedian = 0;
};

std::vector<Arrival> arrivalsAt(const MatchedOp& op, const MatchedOp* previousOp, const Alignment& alignment)
{
    const std::vector<Wait> waits = waitsIn(op, alignment);
    std::vector<Arrival> arrivals;
    for (std::size_t n = 0; n < waits.size(); ++n) {
        const Member& member = op.members[n];
        const Collective& call = *member.call;
        if (!previousOp) {
            arrivals.push_back({&member, nullptr, waits[n].behindMedian - call.exposedBefore, waits[n].behindMedian});
        } else if (const Member* before = previousOp->find(member.rank)) {
            const Collective& previous = *before->call;
            const Time ownTime =
                call.range.start - previous.range.start - (call.exposedBefore - previous.exposedBefore);
            arrivals.push_back({&member, &previous, ownTime, waits[n].behindMedian});
        }
    }
    return arrivals;
}

Instance instanceOf(const Capture& capture, const Arrival& late, const Arrival& typical, Time delay)
{
    const auto leadUp = [&](const Arrival& arrival) {
        const Time start =
            arrival.previous ? arrival.previous->range.start : capture.at(arrival.member->rank).summary().range.start;
        return TimeRange{start, arrival.member->call->range.start};
    };
    Instance instance{late.member->slice(), typical.member->slice(), leadUp(late), leadUp(typical), delay};
    if (!late.previous) {
        // Recordings begin at different times, so compare from where both had begun.
        const Time shared = std::min(instance.typicalRange.length(), instance.lateRange.length() - late.behindMedian);
        instance.typicalRange.start = instance.typicalRange.end - std::max<Time>(shared, 0);
        instance.lateRange.start = instance.lateRange.end - std::max<Time>(shared, 0) - late.behindMedian;
    }
    return instance;
}

std::map<int, Account> accountsOf(const Matching& matching, const MatchedGroup& group, const Alignment& alignment)
{
    std::map<int, Account> accounts;
    const MatchedOp* previous = nullptr;
    int unnumbered = 0;
    for (const MatchedOp& op : matching.opsOf(group)) {
        std::vector<Arrival> arrivals = arrivalsAt(op, std::exchange(previous, &op), alignment);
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
            account.excess += excess;
            account.lateness += lateness;
            const int step = arrival.member->call->step;
            account.excessByStep[step >= 0 ? step : unnumbered] += excess;
            const Time delay = std::min(excess, lateness);
            if (delay > (account.worst.size() < instancesToCompare ? 0 : account.worst.back().delay))
                account.remember(instanceOf(matching.capture(), arrival, typical, delay));
        }
    }
    return accounts;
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
        blame.standsOut = share > 0.015 && double(blame.delay) > 3 * account.noise() && !account.worst.empty() &&
                          (isRare || (share > 0.05 && account.isSteady()));
        if (blame.standsOut) {
            blame.lateSteps = account.lateSteps();
            blame.instances = account.worst;
        }
    }
    return blames;
}

} // namespace rankline
