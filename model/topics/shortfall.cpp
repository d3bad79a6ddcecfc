#include "model/topics/shortfall.h"

#include "model/base/text.h"

namespace rankline {
namespace {

Shortfall describeLack(Lack lack)
{
    switch (lack) {
    case Lack::Steps:
        return {Text::tr("No steps"),
                Text::tr("Steps show which iteration was slow, and on which rank. If a range in the timeline repeats "
                         "with each step, right-click it to take it as the step.")};
    case Lack::DeviceWork:
        return {Text::tr("No device work"), Text::tr("This needs the kernels that ran on a device. For a job without "
                                                     "one, Stacks shows the host's operators by host time.")};
    case Lack::HostCalls:
        return {Text::tr("No host calls"),
                Text::tr("Host time comes from the operators and ranges of the host's threads.")};
    case Lack::Launches:
        return {
            Text::tr("No launches"),
            Text::tr("They tie each task to the host call that started it, and so tell how far the host runs ahead.")};
    case Lack::Shapes:
        return {
            Text::tr("No shapes for a roofline"),
            Text::tr(
                "It needs the shapes of matrix products, convolutions or attention. A replayed graph records none.")};
    case Lack::Collectives:
        return {Text::tr("No collectives"), Text::tr("Record steps in which several ranks communicate. With gradient "
                                                     "accumulation, include an optimizer step.")};
    case Lack::Sizes:
        return {Text::tr("No message sizes"),
                Text::tr("Bandwidth needs the size of each collective as well as its time.")};
    case Lack::Links:
        return {Text::tr("No times of single links"), Text::tr("They tell which link between two ranks is slow.")};
    case Lack::Allocations:
        return {
            Text::tr("No allocations"),
            Text::tr("They show each allocator's peak, which operators hold it, and what grows from step to step.")};
    case Lack::CallLogs:
        return {
            Text::tr("No calls to compare"),
            Text::tr(
                "Finding who waits for whom needs each rank's latest collectives, as a flight recorder dumps them.")};
    case Lack::CallStacks:
        return {Text::tr("No Python stacks"), Text::tr("They tell from which line each rank made its call.")};
    case Lack::PythonStacks:
        return {Text::tr("No Python stacks"), Text::tr("They tell what the host does between operators.")};
    case Lack::Environment:
        return {Text::tr("No settings"), Text::tr("Some variables of the environment slow a job.")};
    case Lack::OtherRanks:
        return {Text::tr("The ranks cannot all be compared"),
                Text::tr("This cause can be detected only by comparing a rank with its peers.")};
    }
    return {};
}

} // namespace

Shortfall shortfallOf(Lack lack, const Capture& capture, const Scope& scope)
{
    Shortfall shortfall = describeLack(lack);
    const Rank* rank = capture.ranks.empty() ? nullptr : &capture.ranks.front();
    if (const Rank* chosen = scope.ranks && !scope.ranks->isEmpty() ? capture.find(scope.ranks->first()) : nullptr)
        rank = chosen;
    // Collectives on a device that was recorded would have been, so no option brings them.
    const auto isStream = [](const Lane& lane) { return lane.role == LaneRole::Stream; };
    if (rank && (lack != Lack::Collectives || std::ranges::none_of(rank->summary().lanes, isStream)))
        shortfall.advice = recordingAdvice(lack, rank->summary(), rank->source);
    if (scope == Scope())
        return shortfall;
    shortfall.missing = fill(Text::tr("%1 in the chosen ranks and time"), shortfall.missing);
    shortfall.explanation =
        Text::tr("Tick more ranks, or choose the whole capture. If that has none either, record again.");
    return shortfall;
}

} // namespace rankline
