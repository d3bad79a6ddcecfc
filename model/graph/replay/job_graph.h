#pragma once

#include "model/align/match/matching.h"
#include "model/base/lazy.h"
#include "model/graph/step_graph.h"
#include "model/work/call_waits.h"
#include "model/work/peers.h"
#include "model/work/thresholds.h"
#include "model/work/work_table.h"

namespace rankline {

/// The dependencies of a whole run. It is built a few steps at a time, so memory follows the ranks and not the length
/// of the run. Any thread may ask it; building reads blocks and throws Error or Cancelled.
class JobGraph {
public:
    /// Both must outlive it. `clocks` is Run::clocks.
    JobGraph(const Matching& matching, const Alignment& clocks,
             std::int64_t slicesOfWholeRun = threshold::slicesOfWholeRun);

    const Matching& matching() const { return m_matching; }
    const Capture& capture() const { return m_matching.capture(); }
    const Alignment& clocks() const { return m_clocks; }
    const JobSteps& steps() const { return m_steps; }
    /// Without steps, ranks that began and stopped recording at different times are comparable only within this.
    TimeRange comparableTime() const { return m_comparable; }
    const Names& names() const { return m_names; }
    QString name(NameId id) const { return m_names.text(id); }
    /// As it was recorded.
    QString recordedName(const Frame& frame) const;

    /// The graph that answers for the step of this index.
    std::shared_ptr<const StepGraph> graphOf(int step, const CancelToken& cancel = {}) const;
    /// Whether a few steps fit into memory at all. Otherwise building throws Error.
    bool canBeBuilt() const
    {
        return m_slices / std::max(windowCount(), 1) <= threshold::mostSlicesAtOnce &&
               m_steps.count() < Node::mostSteps;
    }
    /// All graphs or, of a long run, as many as fit into memory: those that best stand for all counted steps, by their
    /// kinds and lengths. They are in the order of the steps.
    std::vector<std::shared_ptr<const StepGraph>> sampleGraphs(const std::vector<bool>& counted,
                                                               const CancelToken& cancel) const;
    /// In the order of the steps.
    void forEachGraph(const CancelToken& cancel, const std::function<void(const StepGraph&)>& visit) const;
    /// Each step of each rank once, from several threads. A long run comes process by process, which is far quicker,
    /// and its collectives then wait for nobody.
    void forEachPart(const CancelToken& cancel, const std::function<void(const StepGraph&)>& visit) const;

    const Lazy<CallWaits> waits;
    const Lazy<Peers> peers;
    const Lazy<WorkTable> work;
    /// Kernels that count as computing, and seem to wait for other ranks.
    const Lazy<std::vector<Diagnostic>> unknownCommunication;

private:
    int windowCount() const { return (m_steps.count() + m_stepsPerWindow - 1) / m_stepsPerWindow; }

    const Matching& m_matching;
    const Alignment& m_clocks;
    JobSteps m_steps;
    TimeRange m_comparable;
    int m_stepsPerWindow = 1;
    int m_sampledWindows = 1;
    std::int64_t m_slices = 1;
    mutable Names m_names;
    mutable std::mutex m_mutex;
    mutable std::map<int, std::weak_ptr<const StepGraph>> m_windows;
    mutable std::shared_ptr<const StepGraph> m_latest;
};

/// How badly one step stands for another in a sample.
Time distanceOfSteps(const WorkTable& table, std::size_t a, std::size_t b);

} // namespace rankline
