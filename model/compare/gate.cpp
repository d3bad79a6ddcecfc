#include "model/compare/gate.h"

#include "model/base/text.h"
#include "model/work/noise.h"

namespace rankline {
namespace {

/// A change of the mean step and its noise, as shares of the base.
struct Slowdown {
    double share = 0;
    std::optional<double> noise;

    Slowdown(double base, double next, std::optional<Time> bound) : share((next - base) / std::max(base, 1.0))
    {
        if (bound)
            noise = double(*bound) / std::max(base, 1.0);
    }
};

QString gatePercent(double share)
{
    return QString::number(100 * share, 'f', 1);
}

} // namespace

QString GateResult::outcomeName() const
{
    return outcome == Outcome::Passed ? u"passed"_s : outcome == Outcome::Failed ? u"failed"_s : u"cannot-tell"_s;
}

GateResult holdAgainstLimit(const Comparison& comparison, double limit)
{
    using enum GateResult::Outcome;
    // A gate with the wrong baseline must not pass for ever.
    if (comparison.verdict == Comparison::Verdict::TooUnlike)
        return {CannotTell,
                Text::tr("The two runs are too different for their step times to be checked against the limit.")};

    // Both count: a stall may lie in a step that was left out, and a long warm-up in the base would excuse any
    // slowdown.
    const Both<StepSample> all{StepSample::of(comparison.allStepTimes.base),
                               StepSample::of(comparison.allStepTimes.next)};
    const std::array slowdowns{Slowdown(double(comparison.step.base), double(comparison.step.next), comparison.noise),
                               Slowdown(all.base.mean, all.next.mean, noiseBound(all))};
    for (const Slowdown& slowdown : slowdowns) {
        if (slowdown.noise && slowdown.share - *slowdown.noise > limit && slowdown.share > threshold::leastChange) {
            return {Failed, fill(Text::tr("The step is %1% slower, and the limit is %2%."), gatePercent(slowdown.share),
                                 gatePercent(limit))};
        }
    }
    if (!comparison.incompleteness.isEmpty()) {
        return {CannotTell, fill(Text::tr("Whether the step is within the limit cannot be told. %1"),
                                 comparison.incompleteness.join(u' '))};
    }
    const Slowdown worst = std::ranges::max(slowdowns, {}, &Slowdown::share);
    if (worst.share > limit) {
        return {CannotTell,
                fill(worst.noise ? Text::tr("The mean step is %1% slower, which is above the limit of %2%, but the "
                                            "steps vary too much to be sure. Look for a stall, or record more steps.")
                                 : Text::tr("The mean step is %1% slower, which is above the limit of %2%, but there "
                                            "are too few steps to be sure. Record at least three."),
                     gatePercent(worst.share), gatePercent(limit))};
    }
    QString message = fill(Text::tr("The mean step is within the limit of %1%."), gatePercent(limit));
    if (const std::optional<double> noise = slowdowns.front().noise; !noise)
        message += u' ' + Text::tr("There are too few steps to know the noise. Record at least three.");
    else if (slowdowns.front().share + *noise > limit)
        message += u' ' + fill(Text::tr("Noise could hide up to %1%. Record more steps."), gatePercent(*noise));
    return {Passed, message};
}

} // namespace rankline
