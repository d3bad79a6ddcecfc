#include "model/findings/causes/uneven_ranks_text.h"

#include "model/base/ellipsis.h"
#include "model/base/text.h"
#include "model/import/formats/common/comparable_name.h"
#include "model/work/waits.h"

namespace rankline {
namespace {

/// What one rank takes beyond its peers under one name.
struct NamedExcess {
    const Rebalancing* plan = nullptr;
    WorkCause cause;
    RowIds rows;
    const StepSeries* series = nullptr;
    Time sum = 0;
    Time onPath = 0; ///< as much of the sum as lies on the critical path, if that is worth a finding
};

/// By rank, the most telling first. Excess on the critical path explains more than a larger one that is hidden.
std::map<int, std::vector<NamedExcess>> excessByRank(const ReplayedSteps& replayed,
                                                     const std::vector<const Rebalancing*>& plans)
{
    std::map<int, std::vector<NamedExcess>> byRank;
    for (const Rebalancing* plan : plans) {
        for (const Excess& excess : plan->unevenness.excesses) {
            for (const auto& [cause, series] : excess.byCause) {
                for (const int rank : sumOf(series) > 0 ? excess.ranks() : QList<int>()) {
                    NamedExcess& named = byRank[rank].emplace_back(
                        NamedExcess{plan, cause, excess.peers->rowsFor(rank, cause), &series, sumOf(series)});
                    const Time onPath = std::min(named.sum / replayed.countedSteps(), replayed.onPath(named.rows));
                    named.onPath = onPath >= replayed.leastGain() ? onPath : 0;
                }
            }
        }
    }
    for (auto& [rank, named] : byRank)
        std::ranges::stable_sort(named, std::greater(),
                                 [](const NamedExcess& own) { return std::pair(own.onPath, own.sum); });
    return byRank;
}

/// Each with the place where it was longest in its worst step.
std::vector<Cause> describeCauses(const ReplayedSteps& replayed, int rank, std::span<const NamedExcess> excesses)
{
    Time whole = 1;
    for (const NamedExcess& excess : excesses)
        whole += excess.sum;
    std::vector<Cause> causes;
    for (const NamedExcess& excess : excesses.first(std::min(excesses.size(), threshold::mostOfAKind))) {
        const ReplayedSteps::Instance instance = replayed.longestWork(excess.rows, *excess.series);
        Cause& cause = causes.emplace_back(replayed.describe(excess.cause, instance));
        const double share = cause.share = double(excess.sum) / double(whole);
        cause.slice.rank = rank;
        if (causes.size() > 1 || !excess.cause.isRange || !instance.graph)
            continue;
        // What the range did there.
        const Frame& frame = instance.graph->frameOf(instance.node);
        const Time inStep = std::max<Time>((*excess.series)[std::size_t(instance.graph->nodes[instance.node].step)], 1);
        std::optional<Cause> inner = replayed.pythonFrameAround(instance);
        if (!frame.isUsersRange()) {
            inner = {isDeviceWork(frame.role) ? Cause::Kind::Kernel : Cause::Kind::HostOp,
                     replayed.job.name(frame.name),
                     0,
                     0,
                     frame.slice,
                     replayed.placeOf(frame).range};
        }
        if (inner && 2 * instance.range.length() > inStep) {
            inner->share = share * std::min(1.0, double(instance.range.length()) / double(inStep));
            causes.push_back(*inner);
        }
    }
    return causes;
}

QList<int> stepsOfPlans(const ReplayedSteps& replayed, const std::vector<const Rebalancing*>& plans)
{
    StepSeries total(replayed.counted.size());
    for (const Rebalancing* plan : plans)
        std::ranges::transform(total, plan->unevenness.largestByStep(), total.begin(), std::plus());
    // A steady excess is not lost beside one spike.
    if (const Time usual = lowerMedian(total); usual >= replayed.leastGain()) {
        for (Time& time : total)
            time = std::min(time, usual);
    }
    QList<int> numbers;
    for (const std::size_t step : stepsThatMatter(total))
        numbers << replayed.job.steps().numbers[step];
    return numbers;
}

/// The claim without its place, and the remedy.
std::pair<QString, QString> wordsForRanks(const Rebalancing& plan, bool isOne, bool hasDevices)
{
    const Resource resource = plan.unevenness.resource();
    if (plan.unevenness.pattern == Unevenness::Pattern::Stage && plan.surplus != Surplus::Slower) {
        return {isOne ? Text::tr("The stage on rank %1 has more to do than the others%2.")
                      : Text::tr("The stage on ranks %1 has more to do than the others%2."),
                resource == Resource::Computing
                    ? Text::tr("Move layers from this stage to the others.")
                    : Text::tr("Take that work out of the step, or give this stage fewer layers.")};
    }
    if (resource == Resource::Gaps) {
        return {isOne ? Text::tr("Rank %1 is late because its device sits idle although work has been launched%2.")
                      : Text::tr("Ranks %1 are late because their devices sit idle although work has been launched%2."),
                Text::tr("The profile does not say why. Compare that device's state and load with its peers'.")};
    }
    if (resource == Resource::Host) {
        return {isOne ? Text::tr("Rank %1 is late%2.") : Text::tr("Ranks %1 are late%2."),
                Text::tr("See what this host does there that the others do not: its data, its storage, or what shares "
                         "its cores.")};
    }
    switch (plan.surplus) {
    case Surplus::Slower:
        return {isOne ? Text::tr("Rank %1 is slower than its peers at the same work%2.")
                      : Text::tr("Ranks %1 are slower than their peers at the same work%2."),
                hasDevices ? Text::tr("The shapes are equal, so check the device's clock, temperature and errors.")
                           : Text::tr("The shapes are equal, so check the number of threads, the core binding and what "
                                      "else runs on those cores.")};
    case Surplus::MoreWork:
        return {isOne ? Text::tr("Rank %1 has more work than its peers%2.")
                      : Text::tr("Ranks %1 have more work than their peers%2."),
                Text::tr(
                    "Split it evenly among the ranks, for instance batches by their tokens or experts by their load.")};
    case Surplus::ExtraWork:
        return {isOne ? Text::tr("Rank %1 does work that no peer does%2.")
                      : Text::tr("Ranks %1 do work that no peer does%2."),
                Text::tr("Take it out of the step, do it less often, or split it among the ranks.")};
    case Surplus::Unknown:
        break;
    }
    return {isOne ? Text::tr("Rank %1 computes longer than its peers%2.")
                  : Text::tr("Ranks %1 compute longer than their peers%2."),
            Text::tr("Record tensor shapes to find out why. If this rank's shapes are larger, balance the data or the "
                     "experts. If not, check the device's clock speed and what else is using it.")};
}

/// With its ranks, its steps, and the leading cause of the rank that has most.
std::pair<Finding, NamedExcess> locatePlans(const ReplayedSteps& replayed, const std::vector<const Rebalancing*>& plans,
                                            bool listsCauses)
{
    const std::map<int, std::vector<NamedExcess>> byRank = excessByRank(replayed, plans);
    const auto worst = std::ranges::max_element(
        byRank, {}, [](const auto& own) { return std::pair(own.second.front().onPath, own.second.front().sum); });
    Finding finding{.steps = stepsOfPlans(replayed, plans)};
    const std::vector<Cause> leading = describeCauses(replayed, worst->first, worst->second);
    for (const auto& [rank, excesses] : byRank) {
        finding.ranks << rank;
        // Each costs a pass over the graphs.
        if (listsCauses && (rank == worst->first || finding.causes.size() < threshold::mostFindings))
            finding.causes[rank] = rank == worst->first ? leading : describeCauses(replayed, rank, excesses);
    }
    finding.name = leading.front().name;
    finding.cause = worst->second.front().plan->cause;
    finding.evidence = destinationOf(leading.front());
    finding.claim = fill(2 * leading.front().share >= 1 ? Text::tr(" in %1") : Text::tr(", most of all in %1"),
                         shortName(finding.name));
    return {finding, worst->second.front()};
}

/// The device of a task, if its rank also uses one on which it communicates.
QString secondDeviceOf(const Capture& capture, const std::optional<Destination>& task)
{
    const RankFile* file = task && task->slice ? capture.at(task->rank).file.get() : nullptr;
    const std::optional<PlacedSlice> placed = file ? file->slice(task->slice.value_or(noSlice)) : std::nullopt;
    if (!placed || file->summary().collectives.empty())
        return {};
    const Lane& own = file->lane(placed->lane);
    const Lane& usual = file->lane(file->summary().collectives.front().lane());
    return own.role == LaneRole::Stream && usual.role == LaneRole::Stream && own.pid != usual.pid ? own.processLabel
                                                                                                  : QString();
}

/// If a few ranks cause nearly all the waiting: they, and a sentence on how often they are last.
std::optional<std::pair<QList<int>, QString>> usuallyLast(const JobGraph& job)
{
    struct Arrivals {
        Time caused = 0;
        int last = 0;
        int rank = 0;
    };
    std::map<int, Arrivals> byRank;
    Time all = 0;
    for (const MatchedOp& op : job.matching().ops()) {
        const Wait last = std::ranges::max(waitsIn(job.capture(), op, job.clocks()), {}, &Wait::lateness);
        if (last.absentRank >= 0)
            continue;
        Arrivals& own = byRank[last.slice.rank];
        own = {own.caused + last.behindMedian, own.last + 1, last.slice.rank};
        all += last.behindMedian;
    }
    std::vector<Arrivals> sorted;
    sorted.reserve(byRank.size());
    for (const auto& [rank, own] : byRank)
        sorted.push_back(own);
    std::ranges::sort(sorted, std::greater(), &Arrivals::caused);
    Arrivals few;
    QList<int> ranks;
    for (auto own = sorted.begin(); own != sorted.end() && double(few.caused) < threshold::nearlyAll * double(all);
         ++own) {
        few = {few.caused + own->caused, few.last + own->last};
        ranks << own->rank;
    }
    if (ranks.isEmpty() ||
        (ranks.size() > 1 && double(ranks.size()) > threshold::minorShare * double(job.capture().ranks.size())))
        return {};
    ranks = sortedRanks(ranks);
    return std::pair(ranks, fill(ranks.size() == 1 ? Text::tr("Rank %1 is last in %2 of %3 collectives.")
                                                   : Text::tr("Ranks %1 are last in %2 of %3 collectives."),
                                 formatRanks(ranks), few.last, job.matching().ops().size()));
}

} // namespace

Finding describePlans(const ReplayedSteps& replayed, const std::vector<const Rebalancing*>& plans)
{
    const bool moves = plans.front()->unevenness.pattern == Unevenness::Pattern::Moving;
    auto [finding, leading] = locatePlans(replayed, plans, !moves);
    if (moves) {
        finding.kind = Finding::Kind::MovingStraggler;
        finding.claim = fill(Text::tr("In %1 of %2 steps a rank is late in %3, and not always the same rank."),
                             finding.steps.size(), replayed.countedSteps(), shortName(finding.name));
        finding.hint = leading.cause.resource != Resource::Host
                           ? Text::tr("The tensor shapes are the same on all ranks, so check what interrupts these "
                                      "ranks, and check their clock speeds.")
                       : leading.cause.name == Names::none && finding.evidence->slice == std::nullopt
                           ? Text::tr("Record Python stacks to see what it is. If it is garbage collection, let all "
                                      "ranks collect in the same step.")
                           : Text::tr("Let all ranks do this in the same step, or take it out of the loop.");
        return finding;
    }
    const bool isStage =
        leading.plan->unevenness.pattern == Unevenness::Pattern::Stage && leading.plan->surplus != Surplus::Slower;
    finding.kind = isStage ? Finding::Kind::SlowStage : Finding::Kind::Straggler;
    const bool hasNoName = leading.cause.resource == Resource::Gaps;
    QString place = hasNoName ? QString() : finding.claim;
    const Excess& first = leading.plan->unevenness.excesses.front();
    const StepSeries net = excessOverOthers(first.peers->totals)[first.member];
    const std::ptrdiff_t compared = std::ssize(net) - std::ranges::count(net, notRecorded);
    if (double(finding.steps.size()) <= threshold::nearlyAll * double(compared)) {
        place =
            fill(finding.steps.size() == 1 ? Text::tr("%1, but only in step %2") : Text::tr("%1, but only in steps %2"),
                 place, ellipsized(formatRanks(finding.steps), 60));
    }
    const auto [claim, hint] = wordsForRanks(*leading.plan, finding.ranks.size() == 1, replayed.table.hasDevices());
    finding.claim = fill(claim, formatRanks(finding.ranks), place);
    if (const auto last = hasNoName ? usuallyLast(replayed.job) : std::nullopt; last && last->first == finding.ranks)
        finding.claim += u' ' + last->second;
    if (const QString device = secondDeviceOf(replayed.job.capture(), finding.evidence); !device.isEmpty())
        finding.claim +=
            u' ' +
            fill(Text::tr("That work runs on %1, which is not the device that runs this rank's collectives."), device);
    if (const QString next = replayed.launchAfter(leading.cause, replayed.longestWork(leading.rows, *leading.series));
        !next.isEmpty())
        finding.claim += u' ' + next;
    finding.hint = finding.steps.size() == 1 || !first.isBeyondNoise
                       ? hint + u' ' + Text::tr("Record more steps to see whether it lasts.")
                       : hint;
    return finding;
}

Finding describeScatteredPauses(const ReplayedSteps& replayed, const std::vector<const Rebalancing*>& plans)
{
    Finding finding = locatePlans(replayed, plans, false).first;
    finding.kind = Finding::Kind::MovingStraggler;
    finding.claim = fill(finding.ranks.size() == 1 ? Text::tr("Rank %1 stalls at changing places, such as %2.")
                                                   : Text::tr("Ranks %1 stall at changing places, such as %2."),
                         formatRanks(finding.ranks), shortName(finding.name));
    finding.hint = Text::tr("No one call is the cause. Give each rank cores of its own, and look for other threads and "
                            "processes that take them.");
    if (const auto last = usuallyLast(replayed.job)) {
        finding.ranks = last->first;
        finding.claim = last->second + u' ' + finding.claim;
    }
    return finding;
}

Finding describeImbalance(const ReplayedSteps& replayed, const SampledGraph& shown,
                          const PeerStretches::Contrast& widest, Surplus surplus)
{
    const StepGraph& graph = *shown.graph;
    const auto causeOf = [&](NodeId id) {
        return replayed.table.causeOf(replayed.table.rows()[shown.work.rows[id]].key);
    };
    std::map<WorkCause, Time> more;
    for (const NodeId id : widest.heaviest)
        more[causeOf(id)] += graph.nodes[id].work();
    for (const NodeId id : widest.usual)
        more[causeOf(id)] -= graph.nodes[id].work();
    const WorkCause leading = std::ranges::max_element(more, {}, [](const auto& entry) { return entry.second; })->first;
    const NodeId longest = std::ranges::max(
        widest.heaviest, {}, [&](NodeId id) { return std::pair(causeOf(id) == leading, graph.nodes[id].work()); });
    const Cause cause =
        replayed.describe(leading, {&graph, longest, {graph.nodes[longest].start, graph.nodes[longest].end}});
    const bool isEqual = surplus == Surplus::Slower;
    return {
        .kind = Finding::Kind::Imbalance,
        .ranks = replayed.peers.of(graph.frameOf(longest).slice.rank),
        .name = cause.name,
        .claim = fill(
            isEqual
                ? Text::tr(
                      "The ranks take unequal times for equal work, most of all in %1, and which is slowest varies.")
                : Text::tr("Work is uneven among the ranks, most of all in %1, and which rank has the most varies."),
            shortName(cause.name)),
        .hint = isEqual ? Text::tr("The tensor shapes are the same on all ranks, so check what interrupts these ranks, "
                                   "and check their clock speeds.")
                        : Text::tr("Balance the work: split batches by token count, and place experts by their load. "
                                   "The estimated gain assumes that the extra work moves to the other ranks."),
        .cause = isEqual ? QString() : u"uneven-work"_s,
        .evidence = destinationOf(cause)};
}

} // namespace rankline
