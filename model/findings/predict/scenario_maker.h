#pragma once

#include "model/findings/predict/what_if.h"
#include "model/graph/replay/replay.h"

namespace rankline {

/// The moment at which all members of an op have arrived. It has the frame of the last, but is none of its work.
bool isMeetingMark(const StepGraph& graph, NodeId node);

/// Turns changes into the scenario of each graph, and remembers which of them found anything. Its arguments must
/// outlive it.
class ScenarioMaker {
public:
    ScenarioMaker(const JobGraph& job, const QList<Change>& changes, const CancelToken& cancel);
    ~ScenarioMaker();
    Q_DISABLE_COPY_MOVE(ScenarioMaker)

    Scenario make(const StepGraph& graph);
    /// Throws Error if a change had nothing to work on.
    void checkAllFound() const;

private:
    class Maker;
    std::unique_ptr<Maker> m_maker;
};

} // namespace rankline
