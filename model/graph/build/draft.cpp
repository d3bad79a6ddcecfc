#include "model/graph/build/draft.h"

#include "model/base/median.h"
#include "model/work/thresholds.h"

#include <map>
#include <numeric>

namespace rankline {

namespace {

/// A depth-first walk along the dependencies. One that leads back to a node on its own way closes a circle and is taken
/// out.
void orderNodes(StepGraph& graph)
{
    enum class Visit : std::uint8_t { Never, Open, Done };
    std::vector<Visit> visits(graph.nodes.size());
    std::vector<std::pair<NodeId, std::uint32_t>> way;
    graph.order.reserve(graph.nodes.size());
    const auto enter = [&](NodeId node) {
        visits[node] = Visit::Open;
        way.emplace_back(node, graph.firstDependency[node]);
    };
    for (NodeId root = 0; root < graph.nodes.size(); ++root) {
        if (visits[root] == Visit::Never)
            enter(root);
        while (!way.empty()) {
            const auto [node, next] = way.back();
            if (next == graph.firstDependency[node + 1]) {
                visits[node] = Visit::Done;
                graph.order.push_back(node);
                way.pop_back();
                continue;
            }
            ++way.back().second;
            NodeId& from = graph.dependencies[next].from;
            if (from == noNode || visits[from] == Visit::Done)
                continue;
            if (visits[from] == Visit::Never) {
                enter(from);
                continue;
            }
            // Of the circle's dependencies the one that runs furthest against time is wrong. The walk resumes there.
            constexpr std::size_t longestSearch = 10'000;
            const auto overlapAt = [&](std::size_t place) {
                return graph.nodes[graph.dependencies[way[place].second - 1].from].end -
                       graph.nodes[way[place].first].start;
            };
            std::size_t worst = way.size() - 1;
            for (std::size_t place = worst; way[place].first != from && way.size() - place < longestSearch;) {
                if (--place; overlapAt(place) > overlapAt(worst))
                    worst = place;
            }
            graph.dependencies[way[worst].second - 1].from = noNode;
            ++graph.brokenCycles;
            for (; way.size() > worst + 1; way.pop_back())
                visits[way.back().first] = Visit::Never;
        }
    }
}

void dropBrokenDependencies(StepGraph& graph)
{
    std::uint32_t kept = 0;
    for (NodeId node = 0; node < graph.nodes.size(); ++node) {
        for (std::uint32_t index = std::exchange(graph.firstDependency[node], kept);
             index < graph.firstDependency[node + 1]; ++index) {
            if (graph.dependencies[index].from != noNode)
                graph.dependencies[kept++] = graph.dependencies[index];
        }
    }
    graph.firstDependency.back() = kept;
    graph.dependencies.resize(kept);
}

/// The dependency that ended last keeps all the delay that nothing explains, and the others get the usual latency.
void setLags(StepGraph& graph)
{
    // A host's work follows without a gap, and so does a wait.
    const auto hasLatency = [&](const Node& node, Reason reason) {
        return reason == Reason::Launch || reason == Reason::Stream || (reason == Reason::Thread && !node.waits) ||
               (reason == Reason::Order && node.activity != Activity::Host && !node.waits);
    };
    const auto dependenciesOf = [&](NodeId node) {
        return std::span(graph.dependencies).subspan(graph.firstDependency[node], graph.dependenciesOf(node).size());
    };
    std::map<Reason, std::vector<Time>> latencies;
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        const std::span<Dependency> all = dependenciesOf(id);
        if (all.empty())
            continue;
        Node& node = graph.nodes[id];
        std::iter_swap(all.begin(),
                       std::max_element(all.begin(), all.end(), [&](const Dependency& a, const Dependency& b) {
                           return graph.nodes[a.from].end < graph.nodes[b.from].end;
                       }));
        const Time released = graph.nodes[all.front().from].end;
        if (node.waits)
            node.start = std::clamp(released, node.start, node.end);
        all.front().lag = node.start - released;
        if (hasLatency(node, all.front().reason))
            latencies[all.front().reason].push_back(all.front().lag);
    }
    std::map<Reason, Time> usual;
    for (auto& [reason, seen] : latencies)
        usual[reason] = std::clamp<Time>(median(std::move(seen)), 0, threshold::mostUsualLatency);
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        const Node& node = graph.nodes[id];
        const std::span<Dependency> all = dependenciesOf(id);
        for (Dependency& other : all.subspan(all.empty() ? 0 : 1))
            other.lag = std::min(node.start - graph.nodes[other.from].end,
                                 hasLatency(node, other.reason) ? usual[other.reason] : 0);
    }
}

/// A parent may come after its child, since threads are read one by one.
void inheritRanges(std::vector<Frame>& frames)
{
    std::vector<bool> isDone(frames.size());
    std::vector<FrameId> chain;
    for (FrameId first = 0; first < frames.size(); ++first) {
        for (FrameId id = first; id != noFrame && !isDone[id]; id = frames[id].parent) {
            isDone[id] = true;
            chain.push_back(id);
        }
        // Arrows in a trace can lead in a circle.
        if (!chain.empty() && std::find(chain.begin(), chain.end(), frames[chain.back()].parent) != chain.end())
            frames[chain.back()].parent = noFrame;
        for (; !chain.empty(); chain.pop_back()) {
            Frame& frame = frames[chain.back()];
            if (frame.isTask)
                continue;
            const Frame inherited = frame.parent == noFrame ? Frame() : frames[frame.parent];
            frame.userRange = frame.isUsersRange() ? chain.back() : inherited.userRange;
            frame.op = frame.role == Role::HostOp ? chain.back() : frame.isUsersRange() ? noFrame : inherited.op;
        }
    }
}

} // namespace

NodeId GraphDraft::addMarkAfter(std::span<const NodeId> before, Reason reason, FrameId frame, int step)
{
    Time time = -timeLimit;
    for (const NodeId node : before)
        time = std::max(time, nodes[node].end);
    const NodeId mark = add(Node{time, time, frame, step, Activity::Mark});
    for (const NodeId node : before)
        link(node, mark, reason);
    return mark;
}

void GraphDraft::reserveFor(const GraphDraft& typical, std::size_t count)
{
    const auto withMargin = [count](std::size_t size) { return size * count * 3 / 2; };
    calls.reserve(withMargin(typical.calls.size()));
    frames.reserve(withMargin(typical.frames.size()));
    nodes.reserve(withMargin(typical.nodes.size()));
    m_edges.reserve(withMargin(typical.m_edges.size() + 2 * typical.calls.size()));
}

void GraphDraft::append(const GraphDraft& other)
{
    const auto shifted = [](std::uint32_t id, std::size_t by) { return id == noNode ? id : id + std::uint32_t(by); };
    const std::size_t frameBase = frames.size();
    const std::size_t nodeBase = nodes.size();
    for (Frame frame : other.frames) {
        for (FrameId* id : {&frame.parent, &frame.userRange, &frame.op})
            *id = shifted(*id, frameBase);
        frames.push_back(frame);
    }
    for (Node node : other.nodes) {
        node.frame = shifted(node.frame, frameBase);
        nodes.push_back(node);
    }
    for (const CallNodes& call : other.calls)
        calls.push_back({call.rank, call.call, shifted(call.arrival, nodeBase), shifted(call.absent, nodeBase),
                         shifted(call.transfer, nodeBase)});
    for (const StepSpan& span : other.spans)
        spans.push_back({span.rank, span.step, shifted(span.start, nodeBase), shifted(span.end, nodeBase)});
    for (const Arc& edge : other.m_edges)
        link(shifted(edge.from, nodeBase), shifted(edge.to, nodeBase), edge.reason);
}

StepGraph GraphDraft::finish(int firstStep, int lastStep, bool isForReplay) &&
{
    StepGraph graph{.firstStep = firstStep,
                    .lastStep = lastStep,
                    .frames = std::move(frames),
                    .nodes = std::move(nodes),
                    .calls = std::move(calls),
                    .spans = std::move(spans)};
    graph.firstDependency.assign(graph.nodes.size() + 1, 0);
    for (const Arc& edge : m_edges)
        ++graph.firstDependency[edge.to];
    std::partial_sum(graph.firstDependency.begin(), graph.firstDependency.end(), graph.firstDependency.begin());
    graph.dependencies.resize(m_edges.size());
    for (auto edge = m_edges.rbegin(); edge != m_edges.rend(); ++edge)
        graph.dependencies[--graph.firstDependency[edge->to]] = {edge->from, edge->reason};
    m_edges = std::vector<Arc>();
    if (isForReplay)
        orderNodes(graph);
    if (graph.brokenCycles > 0)
        dropBrokenDependencies(graph);
    setLags(graph);
    inheritRanges(graph.frames);
    return graph;
}

} // namespace rankline
