#include "model/findings/predict/scenario_maker.h"

#include "model/base/glob.h"
#include "model/base/intervals.h"
#include "model/base/text.h"
#include "model/findings/advice/cause_rule.h"
#include "model/graph/replay/balance.h"
#include "model/graph/replay/critical_path.h"
#include "model/graph/replay/overhead.h"
#include "model/import/formats/common/comparable_name.h"
#include "model/import/formats/common/slice_names.h"

#include <deque>

namespace rankline {

bool isMeetingMark(const StepGraph& graph, NodeId node)
{
    const auto dependencies = graph.dependenciesOf(node);
    return graph.nodes[node].activity == Activity::Mark && !dependencies.empty() && crossesRanks(dependencies.front());
}

namespace {

bool concernsRank(const Change& change, int rank)
{
    return change.ranks.isEmpty() || std::binary_search(change.ranks.begin(), change.ranks.end(), rank);
}

std::vector<Rebalancing> plansToBalance(const JobGraph& job, const CancelToken& cancel)
{
    const std::vector counted(job.work(cancel).stepCount(), true);
    const auto graphs = job.sampleGraphs(counted, cancel);
    std::deque<TabulatedGraph> tabulated;
    std::vector<const TabulatedGraph*> sample;
    sample.reserve(graphs.size());
    for (const auto& graph : graphs)
        sample.push_back(&tabulated.emplace_back(job, *graph, cancel));
    return planRebalancing(job, sample, counted, cancel);
}

} // namespace

class ScenarioMaker::Maker {
public:
    Maker(const JobGraph& job, const QList<Change>& changes, const CancelToken& cancel)
        : m_job(job), m_changes(changes), m_cancel(cancel), m_isFound(std::size_t(changes.size()))
    {
        for (const Change& change : changes) {
            for (const int rank : change.ranks)
                job.capture().at(rank);
            if (change.kind == Change::Kind::LikePeers)
                m_plans[&change] = {{.cuts = cutsToLevelWithPeers(job.work(cancel), job.peers(cancel), change.ranks)}};
            else if (change.kind == Change::Kind::Balance)
                m_plans[&change] = plansToBalance(job, cancel);
            else if (change.kind == Change::Kind::Fix && causeRuleNamed(change.glob).needs.contains(Lack::OtherRanks))
                std::erase_if(m_plans[&change] = plansToBalance(job, cancel),
                              [&](const Rebalancing& plan) { return plan.cause != change.glob; });
        }
    }

    Scenario make(const StepGraph& graph)
    {
        Scenario scenario(graph);
        std::unique_ptr<const GraphFacts> facts;
        StackedFixes fixes;
        for (qsizetype index = 0; index < m_changes.size(); ++index) {
            const Change& change = m_changes[index];
            const bool needsFacts = change.kind == Change::Kind::Fix || change.kind == Change::Kind::MicroBatches ||
                                    change.kind == Change::Kind::WithoutProfiler;
            if (needsFacts && !facts)
                facts = std::make_unique<const GraphFacts>(
                    m_job, graph, std::vector(std::size_t(m_job.steps().count()), true), m_cancel);
            const std::optional<Fix> fix = needsFacts ? fixOf(change, *facts) : std::nullopt;
            if (fix)
                fixes.add(*fix, scenario);
            const bool isFound = fix || (m_plans.contains(&change) ? levelWithPeers(graph, change, scenario)
                                                                   : !needsFacts && scale(graph, change, scenario));
            m_isFound[std::size_t(index)] = m_isFound[std::size_t(index)] || isFound;
        }
        fixes.finish(scenario);
        if (std::ranges::count(m_changes, Change::Kind::WithoutProfiler, &Change::kind) > 0)
            ProfilerOverhead(m_job, graph, facts->traits).takeOut(scenario);
        // Moved work may multiply a tiny kernel by far more, and still stays within the length of the job.
        for (NodeId id = 0; id < graph.nodes.size(); ++id) {
            const double most =
                std::max(largestFactor, double(hour) / double(std::max<Time>(graph.nodes[id].work(), 1)));
            scenario.factors[id] = std::min(scenario.factors[id], float(m_plans.empty() ? largestFactor : most));
        }
        return scenario;
    }

    void checkAllFound() const
    {
        for (qsizetype index = 0; index < m_changes.size(); ++index) {
            const Change& change = m_changes[index];
            if (m_isFound[std::size_t(index)] || (change.kind == Change::Kind::Transfer && change.glob.isEmpty()))
                continue;
            if (change.kind == Change::Kind::Fix)
                throw Error(
                    fill(Text::tr("The cause %1 was not found in this job, so there is nothing to fix."), change.glob));
            if (change.kind == Change::Kind::MicroBatches)
                throw Error(Text::tr("The number of micro-batches can be changed only for a pipeline-parallel job "
                                     "whose steps and micro-batches were recorded."));
            if (change.kind == Change::Kind::Balance)
                throw Error(Text::tr(
                    "There is nothing to balance: no two ranks both do the same work and have aligned clocks."));
            if (change.kind == Change::Kind::LikePeers)
                throw Error(fill(Text::tr("Rank %1 has no peer to compare with: no other rank both does the same work "
                                          "and has its clock aligned with it."),
                                 formatRanks(change.ranks)));
            throw Error(fill(
                Text::tr(
                    "No work within the steps is named %1. A glob must fit the whole name; * stands for any text."),
                change.glob));
        }
    }

private:
    static std::optional<Fix> fixOf(const Change& change, const GraphFacts& facts)
    {
        if (change.kind != Change::Kind::Fix)
            return change.kind == Change::Kind::MicroBatches ? fixWithMicroBatches(facts, int(change.factor)) : Fix();
        const CauseRule rule = causeRuleNamed(change.glob);
        std::optional<Advice> advice = rule.find ? rule.find(facts) : std::nullopt;
        return advice ? std::optional(std::move(advice->fix)) : std::nullopt;
    }

    /// By LabelId.
    const std::vector<bool>& labelsNamed(const QString& glob, int rank)
    {
        const auto [known, isNew] = m_labels.try_emplace({glob, rank});
        if (isNew) {
            const auto labels = m_job.capture().at(rank).file->labels();
            for (const Label& label : *labels)
                known->second.push_back(
                    glob.isEmpty() ||
                    std::ranges::any_of(namesOf(label), [&](const QString& name) { return matchesGlob(glob, name); }) ||
                    matchesGlob(glob, comparableName(label.name)));
        }
        return known->second;
    }

    /// By frame: whether it or an ancestor is named so.
    std::vector<bool> framesNamed(const StepGraph& graph, const Change& change)
    {
        enum class State : std::uint8_t { Unknown, Outside, Inside };
        std::vector<State> states(graph.frames.size());
        int rank = -1;
        const std::vector<bool>* named = nullptr;
        for (FrameId id = 0; id < graph.frames.size(); ++id) {
            const Frame& frame = graph.frames[id];
            if (std::exchange(rank, frame.slice.rank) != frame.slice.rank)
                named = &labelsNamed(change.glob, rank);
            if (frame.name != Names::none && named && (*named)[frame.label])
                states[id] = State::Inside;
        }
        std::vector<bool> isInside(graph.frames.size());
        for (FrameId id = 0; id < graph.frames.size(); ++id) {
            FrameId known = id;
            while (known != noFrame && states[known] == State::Unknown)
                known = graph.frames[known].parent;
            const State state = known == noFrame ? State::Outside : states[known];
            for (FrameId between = id; between != known; between = graph.frames[between].parent)
                states[between] = state;
            isInside[id] = state == State::Inside;
        }
        return isInside;
    }

    /// Python frames are no nodes, since their edges do not nest with the operators'. They count by their times.
    std::map<std::pair<int, QString>, IntervalSet> pythonFramesNamed(const StepGraph& graph, const Change& change)
    {
        std::map<int, TimeRange> extents;
        for (const Frame& frame : graph.frames)
            extents[frame.slice.rank].include(frame.range);
        std::map<std::pair<int, QString>, IntervalSet> found;
        for (const auto& [rank, extent] : extents) {
            const RankFile& file = *m_job.capture().at(rank).file;
            const ClockMapping clock = m_job.clocks().clock(rank);
            const std::vector<bool>& named = labelsNamed(change.glob, rank);
            LabelMask mask;
            const auto labels = file.labels();
            for (LabelId label = 0; label < named.size(); ++label) {
                if (named[label] && (*labels)[label].role == Role::PythonFrame)
                    mask.add(label);
            }
            for (const Lane& lane : file.summary().lanes) {
                std::vector<TimeRange> ranges;
                for (const Row& row : lane.kind == LaneKind::Python ? std::span(lane.rows) : std::span<const Row>()) {
                    file.scan(
                        row, clock.toRecorded(extent), Fetch::Stream,
                        [&](SliceId, const Slice& slice) {
                            if (named[slice.label])
                                ranges.push_back(clock.toAligned(slice.range()));
                            return true;
                        },
                        &mask);
                }
                if (!ranges.empty())
                    found[{rank, lane.hostThread}] = IntervalSet(std::move(ranges));
            }
        }
        return found;
    }

    bool scale(const StepGraph& graph, const Change& change, Scenario& scenario)
    {
        const bool onlyTransfers = change.kind == Change::Kind::Transfer;
        const std::vector<bool> isInside = framesNamed(graph, change);
        const auto pythonFrames =
            onlyTransfers ? decltype(pythonFramesNamed(graph, change))() : pythonFramesNamed(graph, change);
        const auto shareInPython = [&](const Node& node) {
            const Frame& own = graph.frames[node.frame];
            const bool isTask = m_job.capture().at(own.slice.rank).file->lane(own.lane).hostThread.isEmpty();
            if (isTask && own.parent == noFrame)
                return 0.0;
            const Frame& frame = isTask ? graph.frames[own.parent] : own;
            const auto set = pythonFrames.find(
                {frame.slice.rank, m_job.capture().at(frame.slice.rank).file->lane(frame.lane).hostThread});
            const TimeRange range = isTask ? TimeRange{frame.range.middle(), frame.range.middle() + 1}
                                           : TimeRange{node.start, std::max(node.end, node.start + 1)};
            return set == pythonFrames.end() ? 0.0 : double(set->second.lengthIn(range)) / double(range.length());
        };
        bool isFound = false;
        for (NodeId id = 0; id < graph.nodes.size(); ++id) {
            const Node& node = graph.nodes[id];
            if (node.step == noStep || (onlyTransfers ? node.activity != Activity::Transfer
                                                      : node.activity == Activity::Absent && change.factor > 0))
                continue;
            const double share = isInside[node.frame] ? 1 : pythonFrames.empty() ? 0 : shareInPython(node);
            if (share == 0 || !concernsRank(change, graph.frames[node.frame].slice.rank))
                continue;
            isFound = true;
            scenario.factors[id] *= float(1 + (change.factor - 1) * share);
            if (change.factor == 0 && share == 1 && !onlyTransfers && !isMeetingMark(graph, id))
                scenario.remove(id);
        }
        return isFound;
    }

    bool levelWithPeers(const StepGraph& graph, const Change& change, Scenario& scenario)
    {
        const Peers& peers = m_job.peers(m_cancel);
        const TabulatedGraph tabulated(m_job, graph, m_cancel);
        Scenario own(graph);
        for (const Rebalancing& plan : m_plans.at(&change))
            tabulated.apply(plan.cuts, own);
        const bool sharesOut = change.kind == Change::Kind::Balance || change.glob == u"uneven-work";
        if (change.kind != Change::Kind::LikePeers) {
            const PeerStretches stretches(peers, tabulated);
            // What is deleted must be gone before the rest is shared out.
            for (const Rebalancing& plan : m_plans.at(&change)) {
                if (!plan.movesWork() || !sharesOut)
                    plan.evenOut(stretches, own);
            }
            if (sharesOut)
                stretches.balance(own);
        }
        std::ranges::transform(own.factors, scenario.factors, scenario.factors.begin(), std::multiplies());
        scenario.gapFactors.merge(own.gapFactors);
        const auto hasPeers = [&](int rank) { return peers.of(rank).size() > 1 || peers.stages().size() > 1; };
        if (change.kind == Change::Kind::Fix && !sharesOut)
            return !m_plans.at(&change).empty();
        return sharesOut ? std::ranges::any_of(m_job.capture().rankNumbers(), hasPeers)
                         : std::ranges::all_of(change.ranks, hasPeers);
    }

    const JobGraph& m_job;
    const QList<Change>& m_changes;
    const CancelToken& m_cancel;
    std::vector<bool> m_isFound;
    std::map<std::pair<QString, int>, std::vector<bool>> m_labels;
    std::map<const Change*, std::vector<Rebalancing>> m_plans;
};

ScenarioMaker::ScenarioMaker(const JobGraph& job, const QList<Change>& changes, const CancelToken& cancel)
    : m_maker(std::make_unique<Maker>(job, changes, cancel))
{
}

ScenarioMaker::~ScenarioMaker() = default;

Scenario ScenarioMaker::make(const StepGraph& graph)
{
    return m_maker->make(graph);
}

void ScenarioMaker::checkAllFound() const
{
    m_maker->checkAllFound();
}

} // namespace rankline
