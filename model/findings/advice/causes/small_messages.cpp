#include "model/findings/advice/cause_rule.h"

#include <set>

namespace rankline {
namespace {

std::optional<Advice> findSmallMessages(const GraphFacts& facts)
{
    constexpr std::int64_t smallBytes = 2 << 20; // below it, latency outweighs the bandwidth
    constexpr std::size_t leastInRow = 8;
    constexpr double left = 0.25;
    const StepGraph& graph = facts.graph;
    const auto askedAt = [&](NodeId id) {
        const Frame& frame = graph.frameOf(id);
        return (frame.parent == noFrame || graph.frames[frame.parent].slice.id == noSlice ? frame
                                                                                          : graph.frames[frame.parent])
            .range.start;
    };
    // Calls can be joined only if no layer between them needs the result: they follow each other, or carry gradients.
    std::map<int, std::set<Time>> products;
    for (const NodeId id : facts.kernels) {
        if (facts.is(id, Trait::Product) || facts.is(id, Trait::Convolution) || facts.is(id, Trait::Attention))
            products[facts.rankOf(id)].insert(askedAt(id));
    }
    for (const NodeId id : facts.kernels.empty() ? facts.hostWork : Nodes()) {
        if (facts.isIn(id, Trait::ForwardOnly) || facts.isIn(id, Trait::BackwardNode))
            products[facts.rankOf(id)].insert(graph.nodes[id].start);
    }
    std::map<std::tuple<int, int, int, QString>, Nodes> alike;
    for (const CallNodes& call : facts.calls) {
        if (call.call->bytes() >= 0 && call.call->bytes() < smallBytes && !call.call->isPointToPoint() &&
            !facts.isIn(call.transfer, Trait::GraphLaunch))
            alike[{call.rank, graph.nodes[call.transfer].step, call.call->group(), call.call->kind()}].push_back(
                call.transfer);
    }
    Advice advice;
    Nodes small;
    for (auto& [key, nodes] : alike) {
        std::ranges::sort(nodes, {}, askedAt);
        const std::set<Time>& own = products[std::get<0>(key)];
        for (auto first = nodes.begin(); first != nodes.end();) {
            auto last = std::adjacent_find(first, nodes.end(), [&](NodeId a, NodeId b) {
                return !facts.isIn(b, Trait::AccumulatesGradient) &&
                       (own.empty() || own.upper_bound(askedAt(a)) != own.upper_bound(askedAt(b)));
            });
            last += last == nodes.end() ? 0 : 1;
            if (std::size_t(last - first) >= leastInRow)
                small.insert(small.end(), first, last);
            first = last;
        }
    }
    if (!facts.matters(facts.work(small)))
        return {};
    for (const NodeId id : small) {
        advice.fix.scale(id, left);
        for (const NodeId host : facts.launchOf(id))
            advice.fix.scale(host, left);
    }
    advice.evidence = facts.longest(small);
    advice.name = facts.job.name(graph.frameOf(advice.evidence).name);
    advice.claim =
        fill(Text::tr("%1 collectives of less than %2 each take %3, and could be merged into fewer calls."),
             qRound64(facts.perStep(double(small.size()), small)), formatBytes(smallBytes), facts.timePerStep(small));
    return advice;
}

} // namespace

CauseRule smallMessagesRule()
{
    return {u"small-messages"_s,
            Text::tr("Small messages"),
            Finding::Kind::ExposedCommunication,
            0.5,
            {Lack::Collectives, Lack::Sizes},
            findSmallMessages};
}

} // namespace rankline
