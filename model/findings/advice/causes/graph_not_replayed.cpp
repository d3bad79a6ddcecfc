#include "model/findings/advice/cause_rule.h"

#include <set>

namespace rankline {
namespace {

std::optional<Advice> findGraphNotReplayed(const GraphFacts& facts)
{
    const StepGraph& graph = facts.graph;
    std::map<int, Both<Time>> bySteps; // what was launched eagerly, and what was replayed
    std::set<NameId> replayed;
    for (const NodeId id : facts.kernels) {
        const bool isReplayed = facts.isIn(id, Trait::GraphLaunch);
        Both<Time>& own = bySteps[graph.nodes[id].step];
        (isReplayed ? own.next : own.base) += facts.work(id);
        if (isReplayed)
            replayed.insert(graph.frameOf(id).name);
    }
    // A prefill is eager on purpose, and runs other kernels.
    std::map<int, Time> alike;
    for (const NodeId id : replayed.empty() ? Nodes() : facts.kernels)
        alike[graph.nodes[id].step] += replayed.contains(graph.frameOf(id).name) ? facts.work(id) : 0;
    std::set<int> eager;
    for (const auto& [step, time] : alike) {
        if (bySteps[step].next == 0 && double(time) >= threshold::nearlyAll * double(bySteps[step].base))
            eager.insert(step);
    }
    Advice advice;
    const Nodes launching = shortenLaunching(
        facts, [&](int step) { return eager.contains(step); }, advice.fix);
    if (!facts.matters(facts.work(launching)))
        return {};
    advice.evidence = facts.longest(launching);
    const auto marker = std::ranges::find_if(facts.hostWork, [&](NodeId id) {
        return graph.frameOf(id).role == Role::Step && eager.contains(graph.nodes[id].step);
    });
    advice.name = marker == facts.hostWork.end() ? toText(facts.job.steps().numbers[std::size_t(*eager.begin())])
                                                 : facts.job.recordedName(graph.frameOf(*marker));
    advice.claim = fill(
        Text::tr(
            "Some steps replay a captured graph, but %1 of the steps, such as %2, launch the same kernels one by one."),
        eager.size(), advice.name);
    return advice;
}

} // namespace

CauseRule graphNotReplayedRule()
{
    return {u"graph-not-replayed"_s,       Text::tr("Steps without their graph"),
            Finding::Kind::LaunchBound,    0.2,
            {Lack::Launches, Lack::Steps}, findGraphNotReplayed};
}

} // namespace rankline
