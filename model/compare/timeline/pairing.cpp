#include "model/compare/timeline/pairing.h"

#include "model/base/error.h"
#include "model/base/median.h"
#include "model/base/text.h"
#include "model/compare/timeline/side_rank.h"
#include "model/compare/timeline/step_choice.h"
#include "model/import/formats/common/comparable_name.h"
#include "model/import/formats/common/slice_names.h"

namespace rankline {
namespace {

std::shared_ptr<const Capture> captureOfBoth(const Comparison& comparison)
{
    auto capture = std::make_shared<Capture>();
    for (int number = 0; number < 2 * std::ssize(comparison.ranks.pairs()); ++number) {
        const std::optional<int> own = comparison.ranks.ownNumber(number);
        if (!own)
            continue;
        const Which which = RankPairs::sideOf(number);
        const Rank& rank = comparison.sides[which].run->capture().at(*own);
        // The title in the source keeps Capture::hostOf() within one side.
        capture->ranks.push_back({number, rank.host, comparison.titles[which] + u": "_s + rank.source, rank.file});
    }
    return capture;
}

/// The name itself where it holds a counter, else all that compare equal to it, else all that contain it, else all
/// that the timeline labels so.
LabelChoice labelsOfOp(const SideRank& rank, const QString& op)
{
    const auto choose = [&rank](const auto& isNamed) {
        return LabelChoice(rank.labels(), [&](const Label& label) {
            // The device repeats the host's ranges, which would count twice.
            return label.role != Role::DeviceAnnotation && isNamed(label);
        });
    };
    LabelChoice choice = choose([&op, isPlain = comparableName(op) == op](const Label& label) {
        return isPlain ? comparableName(label.name) == op : label.name == op;
    });
    if (choice.isEmpty())
        choice = choose([&op](const Label& label) { return label.name.contains(op); });
    return choice.isEmpty() ? choose([&op](const Label& label) { return namesOf(label).contains(op); }) : choice;
}

/// In order, from `firstStep` on, and up to `until`. Only the first `count` are complete.
std::vector<PlacedSlice> occurrencesFromStep(const SideRank& rank, const QString& op, int firstStep, std::size_t count,
                                             Time until, const CancelToken& cancel)
{
    const LabelChoice labels = labelsOfOp(rank, op);
    const TimeRange step = rank.rangeOf(firstStep);
    std::vector<PlacedSlice> found;
    if (labels.isEmpty() || !step.isValid())
        return found;
    for (int lane = 0; lane < rank.file().laneCount(); ++lane) {
        std::map<int, std::size_t> countsByRow;
        labels.scan(rank.file(), lane, {step.start, until}, cancel, [&](const PlacedSlice& placed) {
            if (rank.stepOf(placed.id, placed.slice).value_or(-1) < firstStep)
                return true;
            found.push_back(placed);
            return ++countsByRow[placed.depth] < count;
        });
    }
    sortByStart(found);
    return found;
}

struct LinedUpOp {
    int rank = 0;
    int step = 0;
    Time start = 0; ///< on its run's clocks
    QString name;
};

Both<LinedUpOp> findOpOnBoth(const Comparison& comparison, const LineUp& lineUp, const CancelToken& cancel)
{
    const Both<int> firstSteps = stepsToLineUp(
        comparison, lineUp.steps.base || lineUp.steps.next
                        ? lineUp.steps
                        : Both<std::optional<int>>{comparison.steps.base.front(), comparison.steps.next.front()});
    std::vector<RankPairs::Pair> pairs = comparison.ranks.pairs();
    if (lineUp.pair && *lineUp.pair >= 0 && *lineUp.pair < std::ssize(pairs))
        std::swap(pairs.front(), pairs[std::size_t(*lineUp.pair)]);

    Both<std::size_t> most;
    for (const RankPairs::Pair& pair : pairs) {
        Both<std::optional<LinedUpOp>> found;
        for (const Which which : bothSides) {
            const std::optional<int>& number = pair[which];
            if (!number)
                continue;
            const SideRank rank(comparison, which, *number);
            const auto wanted = std::size_t(std::max(lineUp.occurrence[which], 1));
            const auto slices = occurrencesFromStep(rank, lineUp.op, firstSteps[which], wanted, timeLimit, cancel);
            most[which] = std::max(most[which], slices.size());
            if (slices.size() < wanted)
                continue;
            const PlacedSlice& placed = slices[wanted - 1];
            found[which] = {*number, rank.stepOf(placed.id, placed.slice).value_or(firstSteps[which]),
                            rank.clock().toAligned(placed.slice.start), rank.labelOf(placed.slice).name};
        }
        if (found.base && found.next)
            return {*found.base, *found.next};
    }
    for (const Which which : bothSides) {
        const int step = stepsOfSide(comparison, which).numbers[std::size_t(firstSteps[which])];
        if (most[which] == 0)
            throw Error(fill(Text::tr("%1 has no op named \"%2\" in or after step %3."), comparison.titles[which],
                             lineUp.op, step));
        if (std::cmp_less(most[which], lineUp.occurrence[which])) {
            throw Error(fill(Text::tr("\"%1\" has no occurrence %5 in %2: the count from step %4 onwards is only %3."),
                             lineUp.op, comparison.titles[which], most[which], step, lineUp.occurrence[which]));
        }
    }
    throw Error(fill(Text::tr("No pair of ranks has \"%1\" on both sides."), lineUp.op));
}

/// For each rank, where the step starts on its run's clocks. Ranks that share a clock share one time, so they keep
/// their distances. Others have nothing but the step to be placed by.
std::map<int, Time> startsOfStep(const Comparison& comparison, Which which, int index, int& clockCount)
{
    const Side& side = comparison.sides[which];
    const Alignment& clocks = side.run->clocks();
    const JobSteps& job = stepsOfSide(comparison, which);
    std::map<int, Time> starts;
    bool isRecorded = false;
    for (QList<int> left = side.ranks(); !left.isEmpty(); ++clockCount) {
        const auto others = std::stable_partition(
            left.begin(), left.end(), [&, first = left.front()](int rank) { return clocks.shareClock(first, rank); });
        const QList<int> set(left.begin(), others);
        left = left.mid(set.size());
        std::vector<Time> times;
        for (const int rank : set) {
            const std::vector<RankStep>& steps = job.byRank.at(rank);
            if (const auto step = std::ranges::find(steps, index, &RankStep::index); step != steps.end())
                times.push_back(step->marker.start);
        }
        isRecorded |= !times.empty();
        // Without the step, it ends where the others' step begins, and so is never taken for a part of that.
        const TimeRange recorded = side.run->capture().at(set.front()).summary().range;
        const Time start = times.empty() ? clocks.clock(set.front()).toAligned(recorded.end) : median(times);
        for (const int rank : set)
            starts[rank] = start;
    }
    if (!isRecorded) {
        throw Error(fill(Text::tr("The chosen ranks of %1 did not record step %2."), comparison.titles[which],
                         job.numbers[std::size_t(index)]));
    }
    return starts;
}

QString linedUpStepsText(const PairedRuns& pairing)
{
    const Both<int>& numbers = pairing.stepNumbers;
    if (!stepsOfSide(*pairing.comparison, Which::Base).areRecorded ||
        !stepsOfSide(*pairing.comparison, Which::New).areRecorded)
        return {};
    return numbers.base == numbers.next ? fill(Text::tr("step %1"), numbers.base)
                                        : fill(Text::tr("steps %1 and %2"), numbers.base, numbers.next);
}

} // namespace

TimeRange PairedRuns::stepRange(const QList<int>& ranks) const
{
    TimeRange range;
    for (const int number : ranks) {
        const std::optional<int> own = comparison->ranks.ownNumber(number);
        if (!own)
            continue;
        const Which which = RankPairs::sideOf(number);
        const Time shift = alignment.clock(number).offset - comparison->sides[which].run->clocks().clock(*own).offset;
        for (const RankStep& step : stepsOfSide(*comparison, which).byRank.at(*own)) {
            if (step.index == steps[which])
                range.include({step.extent.start + shift, step.extent.end + shift});
        }
    }
    return range;
}

PairedRuns pairUp(const std::shared_ptr<const Comparison>& comparison, const LineUp& lineUp, const CancelToken& cancel)
{
    PairedRuns pairing{comparison, captureOfBoth(*comparison), {.method = Alignment::Method::Manual}};
    const std::optional<Both<LinedUpOp>> op =
        lineUp.op.isEmpty() ? std::nullopt : std::optional(findOpOnBoth(*comparison, lineUp, cancel));
    pairing.steps = op ? Both<int>{op->base.step, op->next.step} : stepsToLineUp(*comparison, lineUp.steps);

    QStringList notes;
    for (const Which which : bothSides) {
        pairing.stepNumbers[which] = stepsOfSide(*comparison, which).numbers[std::size_t(pairing.steps[which])];
        int clockCount = 0;
        const std::map<int, Time> starts = startsOfStep(*comparison, which, pairing.steps[which], clockCount);
        const Time intoStep = op ? (*op)[which].start - starts.at((*op)[which].rank) : 0;
        for (const auto& [rank, start] : starts) {
            ClockMapping clock = comparison->sides[which].run->clocks().clock(rank);
            clock.offset -= start + intoStep;
            if (const std::optional<int> number = comparison->ranks.pairedNumber(which, rank))
                pairing.alignment.ranks[*number] = {.clock = clock, .aligned = true, .placement = Placement::Anchored};
        }
        if (clockCount > 1) {
            notes << fill(Text::tr("The clocks of the ranks in %1 are not aligned with each other, so each rank is "
                                   "placed by its own start time."),
                          comparison->titles[which]);
        }
    }

    const QString steps = linedUpStepsText(pairing);
    QString what = steps.isEmpty() ? Text::tr("the work") : steps;
    if (op) {
        const QString name = shortName(comparableName(op->next.name));
        what = steps.isEmpty() ? name : fill(Text::tr("%1 in %2"), name, steps);
    }
    pairing.alignment.anchor = Anchor{.name = what, .edge = Edge::Start};
    notes.prepend(fill(Text::tr("Lined up on the start of %1."), what));
    pairing.description = notes.join(u' ');
    return pairing;
}

LineUp lineUpOn(const Comparison& comparison, const Both<SliceRef>& slices, const CancelToken& cancel)
{
    LineUp lineUp{.pair = slices.base.rank / 2};
    for (const Which which : bothSides) {
        const SideRank rank = SideRank::ofPaired(comparison, slices[which].rank);
        const std::optional<PlacedSlice> placed = rank.file().slice(slices[which].id);
        const std::optional<int> step = placed ? rank.stepOf(placed->id, placed->slice) : std::nullopt;
        if (!placed || !step)
            throw Error(Text::tr("Only a slice within a step can be lined up."));
        lineUp.steps[which] = stepsOfSide(comparison, which).numbers[std::size_t(*step)];
        const Label& label = rank.labelOf(placed->slice);
        if (label.role == Role::Step)
            continue;
        lineUp.op = comparableName(label.name);
        const std::vector<PlacedSlice> earlier = occurrencesFromStep(
            rank, lineUp.op, *step, std::numeric_limits<std::size_t>::max(), placed->slice.start, cancel);
        const auto found = std::ranges::find(earlier, placed->id, &PlacedSlice::id);
        if (found == earlier.end() || lineUp.op.isEmpty())
            throw Error(
                Text::tr("This slice cannot be lined up. Choose a range on the host, an operator or a kernel."));
        lineUp.occurrence[which] = int(found - earlier.begin()) + 1;
    }
    return lineUp;
}

} // namespace rankline
