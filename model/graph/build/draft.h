#pragma once

#include "model/graph/step_graph.h"

namespace rankline {

/// A graph while its nodes and edges are being added.
class GraphDraft {
public:
    std::vector<Frame> frames;
    std::vector<Node> nodes;
    std::vector<CallNodes> calls;
    std::vector<StepSpan> spans;

    FrameId add(const Frame& frame)
    {
        frames.push_back(frame);
        return FrameId(frames.size() - 1);
    }
    NodeId add(const Node& node)
    {
        nodes.push_back(node);
        return NodeId(nodes.size() - 1);
    }
    void link(NodeId from, NodeId to, Reason reason) { m_edges.push_back({from, to, reason}); }
    /// `to` only waited until `from` ended, and its work is what it did after that.
    void linkWait(NodeId from, NodeId to, Reason reason)
    {
        link(from, to, reason);
        nodes[to].waits = true;
    }
    /// The moment at which the last of `before` has ended.
    NodeId addMarkAfter(std::span<const NodeId> before, Reason reason, FrameId frame, int step);

    /// Makes room for `count` drafts of the size of this one, and for their meetings. Room that stays unused costs
    /// nothing.
    void reserveFor(const GraphDraft& typical, std::size_t count);
    /// The ids of `other` grow by the numbers of frames and nodes that were here before.
    void append(const GraphDraft& other);
    /// Orders the nodes, breaks cycles, and gives each dependency the lag under which a replay gives the recording.
    /// A graph that is only summed up needs no order.
    StepGraph finish(int firstStep, int lastStep, bool isForReplay = true) &&;

private:
    struct Arc {
        NodeId from;
        NodeId to;
        Reason reason;
    };

    std::vector<Arc> m_edges;
};

} // namespace rankline
