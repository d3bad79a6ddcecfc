#pragma once

#include "model/graph/build/draft.h"
#include "model/graph/build/rank_window.h"

namespace rankline {

/// Time in which one frame is the innermost of its thread.
struct Stretch {
    Time start = 0;
    Time end = 0;
    FrameId frame = noFrame;

    Time length() const { return end - start; }
};

struct HostThread {
    FrameId root = noFrame;
    std::vector<FrameId> tops;      ///< the slices that nothing encloses, by start
    std::vector<Stretch> stretches; ///< in order; those of the main thread leave no gap
    NodeId origin = noNode;         ///< a mark at its start, which the nodes of its stretches follow

    NodeId nodeOf(std::size_t stretch) const { return origin + 1 + NodeId(stretch); }
    /// The number of stretches that have ended by then, which is the index of the one in progress.
    std::size_t countEndedBy(Time time) const;
    NodeId lastNodeEndedBy(Time time) const
    {
        const std::size_t count = countEndedBy(time);
        return count == 0 ? origin : nodeOf(count - 1);
    }
    /// The first that does not start earlier; the size if there is none.
    std::size_t firstStretchFrom(Time time) const;
};

/// Whether work that starts then had to wait for `call` to return. A device may stamp a task's start a little before
/// the end of a launch that took long.
bool followsReturnOf(const Frame& call, Time start);

/// The threads of one process.
struct Host {
    std::vector<HostThread> threads; ///< the first runs the steps; empty if no host was recorded

    /// noFrame for a slice that is not here.
    FrameId frameOf(SliceId slice) const;
    std::size_t threadOf(FrameId frame) const;
    /// The node that work follows which starts at `start` because `cause` asked for it: the end of `cause`, or its
    /// start if the work did not wait for more.
    NodeId nodeThatAsks(FrameId cause, Time start, const GraphDraft& draft) const;

    std::vector<std::pair<SliceId, FrameId>> framesBySlice;
    /// Where each run of consecutive ids begins in it. A row is one run, so they are few.
    std::vector<std::pair<SliceId, std::size_t>> runsOfSlices;
};

/// Adds the frames of all host threads to the draft, and cuts each thread into stretches.
Host readHost(const RankWindow& window, GraphDraft& draft);
/// Adds a node for each stretch, in the order of its thread, and lists the collectives among them.
void addHostNodes(Host& host, const RankWindow& window, GraphDraft& draft);

} // namespace rankline
