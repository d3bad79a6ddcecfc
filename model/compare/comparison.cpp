#include "model/compare/comparison.h"

#include "model/base/text.h"
#include "model/compare/causes.h"
#include "model/compare/completeness.h"
#include "model/compare/likeness.h"
#include "model/findings/memory/holders.h"
#include "model/topics/memory/memory_topic.h"
#include "model/work/memory/owners.h"
#include "model/work/memory/purposes.h"
#include "model/work/noise.h"
#include "model/work/step_windows.h"
#include "model/work/unevenness.h"

#include <set>

namespace rankline {
namespace {

/// Runs of one model share most of their work by name even on two kinds of device, through their host operators.
constexpr double leastLikeness = 0.3;
/// Below this, a reader should know that much was compared with nothing.
constexpr double fullLikeness = 0.8;

bool recordedByAny(const JobSteps& steps, const QList<int>& ranks, int number)
{
    return std::ranges::any_of(ranks, [&, index = steps.indexOf(number)](int rank) {
        return std::ranges::count(steps.byRank.at(rank), index, &RankStep::index) > 0;
    });
}

/// All but a warm-up, a last one that was cut off, and a hang.
QList<int> usualSteps(const Side& side, const CancelToken& cancel)
{
    const JobSteps& steps = side.run->graph(cancel).steps();
    QList<int> numbers = side.run->report(cancel).explanation.judgedSteps;
    if (numbers.isEmpty())
        numbers = {steps.numbers.begin(), steps.numbers.end()};
    numbers.removeIf([&, ranks = side.ranks()](int number) { return !recordedByAny(steps, ranks, number); });
    return numbers;
}

QList<int> stepsToCompare(const Side& side, const QString& title, const CancelToken& cancel)
{
    for (const int rank : side.ranks())
        side.run->capture().at(rank);
    if (side.run->capture().kind() == CaptureKind::CallLog)
        throw Error(fill(Text::tr("%1 lists calls without their times, so it has no step to compare."), title));
    const JobGraph& job = side.run->graph(cancel);
    if (!job.canBeBuilt())
        throw Error(fill(Text::tr("The steps of %1 hold too many slices to follow. Name shorter steps."), title));
    for (const int number : side.scope.steps) {
        if (!recordedByAny(job.steps(), side.ranks(), number))
            throw Error(fill(Text::tr("The chosen ranks did not record step %1."), number));
    }
    QList<int> steps = side.scope.steps.isEmpty() ? usualSteps(side, cancel) : side.scope.steps;
    if (steps.isEmpty())
        throw Error(fill(Text::tr("%1 holds no work to compare."), title));
    return steps;
}

/// Where a few steps of a run are chosen, its other steps know the noise better than they do.
StepSample sampleOf(const Comparison& comparison, const Both<const Tally*>& tallies, Which which,
                    const CancelToken& cancel)
{
    StepSample sample = StepSample::of(comparison.stepTimes[which], tallies[which]->stepKinds());
    const auto sizesOfKinds = [&](Which of) {
        std::map<int, int> counts;
        for (const int kind : tallies[of]->stepKinds())
            ++counts[kind];
        std::multiset<int> sizes;
        for (const auto& [kind, count] : counts)
            sizes.insert(count);
        return sizes;
    };
    if (sizesOfKinds(Which::Base) == sizesOfKinds(Which::New))
        sample.mix = 0;
    const Side& side = comparison.sides[which];
    if (side.scope.steps.isEmpty())
        return sample;
    const bool isOneRun = comparison.sides.base.run == comparison.sides.next.run;
    QList<int> others = usualSteps(side, cancel);
    others.removeIf([&](int step) {
        return side.scope.steps.contains(step) ||
               (isOneRun && comparison.sides[otherSide(which)].scope.steps.contains(step));
    });
    if (others.size() > sample.count) {
        const Tally rest(side, others, {}, cancel);
        sample.poolNoiseWith(StepSample::of(rest.stepTimes(), rest.stepKinds()));
    }
    return sample;
}

std::vector<Time> allStepTimesOf(const Comparison& comparison, Which which, const CancelToken& cancel)
{
    const Side& side = comparison.sides[which];
    const JobSteps& steps = side.run->graph(cancel).steps();
    std::vector<Time> times = comparison.stepTimes[which];
    const std::vector<Time> lengths = steps.lengths();
    for (std::size_t step = 0; step < lengths.size() && side.scope.steps.isEmpty(); ++step) {
        if (!std::ranges::binary_search(comparison.steps[which], steps.numbers[step]) &&
            recordedByAny(steps, side.ranks(), steps.numbers[step]))
            times.push_back(lengths[step]);
    }
    for (const auto& cycle : side.scope.steps.isEmpty() ? side.earlierCycles : decltype(side.earlierCycles)()) {
        std::map<int, std::vector<Time>> byNumber;
        for (const Rank& rank : cycle->ranks) {
            for (const StepWindow& step : stepWindows(rank.summary()))
                byNumber[step.number].push_back(step.range.length());
        }
        for (const auto& [number, ofRanks] : byNumber)
            times.push_back(Time(StepSample::of(ofRanks).mean));
    }
    return times;
}

void noteLimitsOf(Comparison& comparison, Which which, const CancelToken& cancel)
{
    const Side& side = comparison.sides[which];
    const QString& title = comparison.titles[which];
    const JobSteps& steps = side.run->graph(cancel).steps();
    if (!steps.areRecorded)
        comparison.notes << fill(
            Text::tr("%1 marks no steps, so its whole capture is one. Name them with --step-range."), title);
    if (const Diagnostic* others = side.run->capture().diagnostic(Problem::SeveralCaptures);
        others && comparison.sides.base.run != comparison.sides.next.run) {
        comparison.notes << fill(Text::tr("%1 holds %2 captures, of which “%3” is compared."), side.name, others->count,
                                 others->detail);
    }
    if (const std::vector<Time>& all = comparison.allStepTimes[which];
        std::ssize(all) > comparison.steps[which].size()) {
        comparison.notes << fill(
            Text::tr("Only steps %2 of %1 are compared. The mean step time over all %4 steps of that run is %3."),
            title, formatRanks(comparison.steps[which]), formatDuration(Time(StepSample::of(all).mean)), all.size());
    }
    if (const QList<int>& missing = side.run->capture().missingRanks; !missing.isEmpty() && !side.scope.ranks) {
        comparison.notes << fill(Text::tr("%1 lacks ranks %2. A change on them shows as waiting or communication."),
                                 title, formatRanks(missing));
    }
    if (!side.scope.ranks && steps.mainRanks.size() < side.ranks().size()) {
        comparison.notes << fill(
            Text::tr("Not all ranks of %1 could be aligned to one clock, so its critical path covers only ranks %2."),
            title, formatRanks(steps.mainRanks));
    }
}

bool recordsLanes(const Side& side, const std::function<bool(const Lane&)>& isOfKind)
{
    return std::ranges::any_of(side.run->capture().ranks,
                               [&](const Rank& rank) { return std::ranges::any_of(rank.summary().lanes, isOfKind); });
}

void noteDifferences(Comparison& comparison)
{
    const auto& [base, next] = comparison.sides;
    if (base.ranks().size() != next.ranks().size()) {
        comparison.notes << fill(
            Text::tr("The number of ranks went from %1 to %2, so a step may do another amount of work."),
            base.ranks().size(), next.ranks().size());
    }
    if (base.run->id() == next.run->id() && base.scope == next.scope)
        comparison.notes << Text::tr("Both sides are one and the same recording.");
    const auto isPython = [](const Lane& lane) { return lane.kind == LaneKind::Python; };
    if (const bool inBase = recordsLanes(base, isPython); inBase != recordsLanes(next, isPython)) {
        comparison.notes << fill(Text::tr("Only %1 recorded Python stacks, which slows its host."),
                                 inBase ? comparison.titles.base : comparison.titles.next);
    }
    if (comparison.verdict != Comparison::Verdict::TooUnlike && comparison.likeness < fullLikeness) {
        comparison.notes << fill(
            Text::tr("Only %1% of the work has the same names in both. They may not be the same job."),
            int(100 * comparison.likeness));
    }
}

/// The known causes that cost one side clearly more than the other.
void noteKnownCauses(Comparison& comparison, const CancelToken& cancel)
{
    const Which slower = comparison.change() > 0 ? Which::New : Which::Base;
    const std::vector<CauseStatus>& others = comparison.sides[otherSide(slower)].run->report(cancel).explanation.causes;
    for (const CauseStatus& status : comparison.sides[slower].run->report(cancel).explanation.causes) {
        const auto other = std::ranges::find(others, status.cause, &CauseStatus::cause);
        if (other == others.end() || other->lack || status.gain < 2 * other->gain ||
            double(status.gain - other->gain) < threshold::minorShare * double(std::abs(comparison.change())))
            continue;
        comparison.knownCauses << status.cause;
        comparison.notes << fill(Text::tr("A known cause that weighs more in %1: %2 %3"), comparison.titles[slower],
                                 status.claim, status.hint);
    }
}

/// Two serving runs hardly ever have the same mix of steps, so each side keeps equally many of each phase and batch.
void pairLikeSteps(Comparison& comparison, const CancelToken& cancel)
{
    for (const bool needsBatch : {true, false}) {
        std::map<std::pair<ServingPhase, int>, Both<QList<int>>> classes;
        for (const Which which : bothSides) {
            const JobSteps& job = comparison.sides[which].run->graph(cancel).steps();
            for (const int number : std::as_const(comparison.steps[which])) {
                const Serving& own = job.serving[std::size_t(job.indexOf(number))];
                // A prefill takes as long as it has tokens.
                const int size = own.phase == ServingPhase::Decode ? own.batch : own.tokens;
                if (own.phase != ServingPhase::None)
                    classes[{own.phase, needsBatch ? size : 0}][which] << number;
            }
        }
        Both<QList<int>> paired;
        for (const auto& [key, steps] : classes) {
            for (const Which which : bothSides)
                paired[which] += steps[which].first(std::min(steps.base.size(), steps.next.size()));
        }
        if (paired.base.isEmpty())
            continue;
        if (classes.size() > 1 || !needsBatch) {
            comparison.steps = {sortedRanks(paired.base), sortedRanks(paired.next)};
            comparison.notes << (needsBatch
                                     ? Text::tr("Steps are paired by their phase and size.")
                                     : Text::tr(
                                           "The runs share no batch size, so steps are paired by their phase alone."));
        }
        return;
    }
}

/// How the highest peak changed, who ran out, and for which purposes the fullest allocator holds more or less.
QStringList memorySentences(const Comparison& comparison, const CancelToken& cancel)
{
    Both<std::int64_t> peaks;
    std::map<Purpose, Both<std::int64_t>> purposes;
    QStringList sentences;
    for (const Which which : bothSides) {
        const Side& side = comparison.sides[which];
        const std::vector<MemoryUse> uses = memoryUse(*side.run, side.scope, cancel);
        if (uses.empty())
            throw Error(
                fill(Text::tr("%1 holds no allocations to compare with a snapshot."), comparison.titles[which]));
        peaks[which] = uses.front().peak;
        if (uses.front().failure)
            sentences << fill(Text::tr("%1 ran out of memory, so it needs more than its peak."),
                              comparison.titles[which]);
        MemoryPool pool = std::move(memoryPoolsOf(side.run->capture(), uses.front().rank)[uses.front().pool]);
        findOwners(pool, cancel);
        for (const auto& [purpose, bytes] : purposesAt(pool, uses.front().peakLevel))
            purposes[purpose][which] = bytes;
    }
    for (const auto& [purpose, bytes] : purposes) {
        if (double(std::abs(bytes.next - bytes.base)) >
            threshold::leastChange * double(std::max(peaks.base, peaks.next)))
            sentences << fill(Text::tr("%1: from %2 to %3."), purposeText(purpose), formatBytes(bytes.base),
                              formatBytes(bytes.next));
    }
    return QStringList{
               fill(Text::tr("The peak went from %1 to %2."), formatBytes(peaks.base), formatBytes(peaks.next))} +
           sentences;
}

Comparison::Verdict verdictOf(const Comparison& comparison, const CancelToken& cancel)
{
    using enum Comparison::Verdict;
    const auto marksSteps = [&](Which which) { return comparison.sides[which].run->graph(cancel).steps().areRecorded; };
    if (comparison.likeness < leastLikeness || marksSteps(Which::Base) != marksSteps(Which::New))
        return TooUnlike;
    if (!comparison.noise)
        return TooFewSteps;
    const double least = std::max(double(*comparison.noise), threshold::leastChange* double(comparison.step.base));
    return double(std::abs(comparison.change())) <= least ? WithinNoise : comparison.change() > 0 ? Slower : Faster;
}

} // namespace

Scope Comparison::scopeOf(Which which) const
{
    if (verdict == Verdict::OnlyMemory)
        return sides[which].scope;
    const bool areRecorded = sides[which].run->graph().steps().areRecorded;
    return {sides[which].scope.ranks, areRecorded ? steps[which] : QList<int>()};
}

Comparison compare(const Both<Side>& sides, const CancelToken& cancel)
{
    Comparison comparison{.sides = sides, .titles = sideTitles(sides)};
    if (sides.base.run->capture().kind() == CaptureKind::Snapshot ||
        sides.next.run->capture().kind() == CaptureKind::Snapshot) {
        comparison.verdict = Comparison::Verdict::OnlyMemory;
        comparison.ranks = RankPairs(sides, cancel);
        comparison.incompleteness << Text::tr("A snapshot holds no step times, so only memory is compared.");
        comparison.memory = memorySentences(comparison, cancel);
        return comparison;
    }
    for (const Which which : bothSides)
        comparison.steps[which] = stepsToCompare(sides[which], comparison.titles[which], cancel);
    comparison.ranks = RankPairs(sides, cancel);
    comparison.notes = comparison.incompleteness = reasonsForIncompleteness(sides, comparison.titles, cancel);
    if (sides.base.scope.steps.isEmpty() && sides.next.scope.steps.isEmpty())
        pairLikeSteps(comparison, cancel);

    const auto tallyBoth = [&](const QSet<QString>& ignoredRanges) {
        Both<std::optional<Tally>> both;
        parallelFor(bothSides.size(), availableCores(), [&](std::size_t index) {
            const Which which = bothSides[index];
            both[which].emplace(sides[which], comparison.steps[which], ignoredRanges, cancel);
        });
        return std::pair(std::move(both.base).value(), std::move(both.next).value());
    };
    auto both = tallyBoth({});
    const Both<const Tally*> tallies{&both.first, &both.second};
    comparison.likeness = likenessOf(tallies);
    const QSet<QString> labels = mereLabels(tallies);
    if (!labels.isEmpty())
        both = tallyBoth(labels);

    Both<StepSample> samples;
    for (const Which which : bothSides) {
        comparison.stepTimes[which] = tallies[which]->stepTimes();
        comparison.allStepTimes[which] = allStepTimesOf(comparison, which, cancel);
        comparison.onPath[which] = tallies[which]->pathShares();
        samples[which] = sampleOf(comparison, tallies, which, cancel);
        comparison.step[which] = Time(samples[which].mean);
        noteLimitsOf(comparison, which, cancel);
    }
    comparison.noise = noiseBound(samples);
    // By chance either is the smaller, so pairing must explain most of the noise to be believed.
    if (const auto paired = pairedNoiseBound(comparison.stepTimes); paired && comparison.noise > 2 * *paired)
        comparison.noise = paired;
    comparison.verdict = verdictOf(comparison, cancel);
    noteDifferences(comparison);
    if (comparison.isSignificant() && sides.base.scope == Scope() && sides.next.scope == Scope())
        noteKnownCauses(comparison, cancel);
    if (comparison.verdict == Comparison::Verdict::TooUnlike)
        comparison.causes = {{.name = Text::tr("other work"), .change = comparison.change()}};
    else
        comparison.causes = findCauses(comparison, tallies);
    comparison.notes.removeDuplicates();
    return comparison;
}

} // namespace rankline
