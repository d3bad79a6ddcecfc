#include "model/findings/causes/replayed_steps.h"

#include "model/base/text.h"
#include "model/import/formats/common/comparable_name.h"
#include "model/work/python_frame.h"

#include <numeric>
#include <set>

namespace rankline {

namespace {

void applyFix(const Suspect* suspect, const SampledGraph& sampled, Scenario& scenario)
{
    if (suspect)
        sampled.work.apply(suspect->cuts, scenario);
    if (suspect && suspect->otherFix)
        suspect->otherFix(sampled, scenario);
}

} // namespace

ReplayedSteps::ReplayedSteps(const JobGraph& whole, std::vector<bool> steps, const CancelToken& token)
    : job(whole), cancel(token), table(whole.work(token)), peers(whole.peers(token)), counted(std::move(steps)),
      m_recordedStep(table.meanStepTime(counted)), m_step(m_recordedStep), m_weights(counted.size()),
      m_pathByRow(table.rows().size())
{
    std::vector<const TabulatedGraph*> sample;
    for (const auto& graph : job.sampleGraphs(counted, cancel.part(0.5, 0.8))) {
        std::optional<TabulatedGraph> tabulated;
        std::unique_ptr<const GraphFacts> facts;
        parallelInvoke(availableCores(),
                       {[&] { facts = std::make_unique<const GraphFacts>(job, *graph, counted, cancel); },
                        [&] { tabulated.emplace(job, *graph, cancel); }});
        TabulatedGraph work = std::move(tabulated).value();
        PeerStretches stretches(peers, work);
        ProfilerOverhead overhead(job, *graph, facts->traits);
        graphs.push_back({graph, std::move(work), std::move(stretches), std::move(facts), std::move(overhead), {}});
        sample.push_back(&graphs.back().work);
    }
    rebalancings = planRebalancing(job, sample, counted, cancel);
    weighSteps();
    for (SampledGraph& sampled : graphs)
        followPaths(sampled);
}

void ReplayedSteps::takeOverheadOut()
{
    m_takesOverheadOut = true;
    // A small difference is within the estimate's error, and would only give the report two step times.
    m_step = stepTime({});
    m_takesOverheadOut = m_recordedStep - m_step >= leastGain();
    m_step = m_takesOverheadOut ? m_step : m_recordedStep;
}

void ReplayedSteps::weighSteps()
{
    std::vector<std::size_t> replayed;
    double all = 0;
    for (std::size_t step = 0; step < counted.size(); ++step) {
        all += counted[step] ? table.ranksIn(step) : 0;
        if (counted[step] &&
            std::ranges::any_of(graphs, [&](const SampledGraph& own) { return own.graph->answersFor(int(step)); }))
            replayed.push_back(step);
    }
    for (std::size_t step = 0; step < counted.size(); ++step) {
        if (!counted[step])
            continue;
        const auto distance = [&](std::size_t other) { return distanceOfSteps(table, step, other); };
        m_weights[std::ranges::binary_search(replayed, step) ? step : std::ranges::min(replayed, {}, distance)] +=
            table.ranksIn(step) / all;
    }
}

void ReplayedSteps::followPaths(SampledGraph& sampled)
{
    const StepGraph& graph = *sampled.graph;
    const std::unordered_map<NodeId, RowId> gaps(sampled.work.gaps.begin(), sampled.work.gaps.end());
    for (int step = graph.firstStep; step <= graph.lastStep; ++step) {
        const double weight = m_weights[std::size_t(step)];
        for (const PathPiece& piece : weight > 0 ? criticalPieces(job, graph, step) : std::vector<PathPiece>()) {
            const Node& node = graph.nodes[piece.node];
            // Without devices, operators are what computes.
            const bool computes =
                piece.kind == PathKind::Host && !table.hasDevices() && graph.frames[node.frame].op != noFrame;
            m_pathByKind[computes ? PathKind::Compute : piece.kind] += weight * double(piece.range.length());
            const double work = weight * double(piece.range.clippedTo({node.start, node.end}).length());
            sampled.pathWork[piece.node] += Time(work);
            if (const RowId row = sampled.work.rows[piece.node]; row != noRow)
                m_pathByRow[row] += work;
            if (const auto gap = gaps.find(piece.node); gap != gaps.end() && piece.range.end <= node.start)
                m_pathByRow[gap->second] += weight * double(piece.range.length());
        }
    }
}

Time ReplayedSteps::onPath(PathKind kind) const
{
    const auto found = m_pathByKind.find(kind);
    return found == m_pathByKind.end() ? 0 : Time(found->second);
}

Time ReplayedSteps::onPath(const RowIds& rows) const
{
    double sum = 0;
    for (const RowId row : rows)
        sum += m_pathByRow[row];
    return Time(sum);
}

Scenario ReplayedSteps::scenarioOf(const SampledGraph& sampled, const Suspects& fixed) const
{
    cancel.check();
    Scenario scenario(*sampled.graph);
    for (const Suspect* suspect : fixed)
        applyFix(suspect, sampled, scenario);
    return scenario;
}

std::vector<std::vector<double>> ReplayedSteps::gainsByStep(const Suspects& fixed, const Suspects& more,
                                                            double overheadScale) const
{
    std::vector gains(more.size(), std::vector<double>(counted.size()));
    for (const SampledGraph& sampled : graphs) {
        const StepGraph& graph = *sampled.graph;
        Scenario base = scenarioOf(sampled, fixed);
        const auto stack = [&](const Suspect* suspect, StackedFixes& fixes, Scenario& scenario) {
            if (suspect && suspect->fixes.contains(&graph))
                fixes.add(suspect->fixes.at(&graph), scenario);
        };
        StackedFixes baseFixes;
        for (const Suspect* suspect : fixed)
            stack(suspect, baseFixes, base);
        const auto threads = int(std::clamp<std::size_t>(threshold::nodesReplayedAtOnce / (base.factors.size() + 1), 1,
                                                         std::size_t(availableCores())));
        parallelFor(more.size(), threads, [&](std::size_t index) {
            cancel.check();
            Scenario scenario = base;
            StackedFixes fixes = baseFixes;
            applyFix(more[index], sampled, scenario);
            stack(more[index], fixes, scenario);
            fixes.finish(scenario);
            if (m_takesOverheadOut)
                sampled.overhead.takeOut(scenario, overheadScale);
            const std::vector<TimeRange> times = replay(graph, scenario);
            const auto earlier = [&](NodeId node) { return graph.nodes[node].end - times[node].end; };
            for (const StepSpan& span : graph.spans) {
                if (const auto step = std::size_t(span.step); graph.answersFor(span.step))
                    gains[index][step] += double(earlier(span.end) - earlier(span.start)) / table.ranksIn(step);
            }
        });
    }
    return gains;
}

std::vector<Time> ReplayedSteps::stepTimes(const Suspects& fixed, const Suspects& more, double overheadScale) const
{
    std::vector<Time> times;
    times.reserve(more.size());
    for (const std::vector<double>& gains : gainsByStep(fixed, more, overheadScale))
        times.push_back(std::max<Time>(
            m_recordedStep - std::llround(std::inner_product(gains.begin(), gains.end(), m_weights.begin(), 0.0)), 1));
    return times;
}

std::vector<ServingPhase> ReplayedSteps::phases() const
{
    std::set<ServingPhase> found;
    for (std::size_t step = 0; step < counted.size(); ++step) {
        if (isReplayed(step) && job.steps().serving[step].phase != ServingPhase::None)
            found.insert(job.steps().serving[step].phase);
    }
    return found.size() > 1 ? std::vector(found.begin(), found.end()) : std::vector<ServingPhase>();
}

std::vector<Time> ReplayedSteps::phaseTimes(const Suspects& fixed) const
{
    const std::vector<double> gains = gainsByStep(fixed, {nullptr}, 1).front();
    std::vector<Time> times;
    for (const ServingPhase phase : phases()) {
        double weights = 0;
        double sum = 0;
        for (std::size_t step = 0; step < counted.size(); ++step) {
            const double weight = job.steps().serving[step].phase == phase ? m_weights[step] : 0;
            weights += weight;
            sum += weight * (double(table.stepTime(step)) - gains[step]);
        }
        times.push_back(Time(sum / weights));
    }
    return times;
}

ReplayedSteps::Instance ReplayedSteps::longestWork(const RowIds& rows, const StepSeries& excess) const
{
    std::vector<bool> isWanted(table.rows().size());
    for (const RowId row : rows)
        isWanted[row] = true;
    Instance longest;
    std::pair<Time, Time> best(-1, -1);
    for (const SampledGraph& sampled : graphs) {
        const auto offer = [&](NodeId id, RowId row, TimeRange range) {
            const auto step = std::size_t(sampled.graph->nodes[id].step);
            if (row == noRow || !isWanted[row] || !counted[step])
                return;
            if (const std::pair merit(excess.empty() ? 0 : excess[step], range.length()); merit > best)
                std::tie(best, longest) = std::pair(merit, Instance{sampled.graph.get(), id, range});
        };
        const std::vector<Node>& nodes = sampled.graph->nodes;
        for (NodeId id = 0; id < nodes.size(); ++id)
            offer(id, sampled.work.rows[id], {nodes[id].start, nodes[id].end});
        for (const auto& [id, row] : sampled.work.gaps)
            offer(id, row, {nodes[id].start - sampled.graph->delayOf(id), nodes[id].start});
    }
    return longest;
}

Destination ReplayedSteps::placeOf(const Frame& frame, std::optional<TimeRange> range) const
{
    return {frame.slice.rank, frame.slice.id == noSlice ? std::nullopt : std::optional(frame.slice.id),
            job.clocks().clock(frame.slice.rank).toRecorded(range.value_or(frame.range))};
}

std::optional<Cause> ReplayedSteps::pythonFrameAround(const Instance& instance) const
{
    const Frame& frame = instance.graph->frameOf(instance.node);
    const RankFile& file = *job.capture().at(frame.slice.rank).file;
    const TimeRange range = job.clocks().clock(frame.slice.rank).toRecorded(instance.range);
    const std::optional<PlacedSlice> found = pythonFrameOver(file, frame.lane, range);
    if (!found)
        return {};
    return Cause{
        Cause::Kind::PythonFrame, file.labels()->at(found->slice.label).name, 0, 0, {frame.slice.rank, found->id},
        found->slice.range()};
}

QString ReplayedSteps::launchAfter(WorkCause cause, const Instance& instance) const
{
    if (!instance.graph || cause.resource != Resource::Host || cause.name != Names::none ||
        instance.range.length() < leastGain() || pythonFrameAround(instance))
        return {};
    const StepGraph& graph = *instance.graph;
    const Frame* next = nullptr;
    for (const Frame& frame : graph.frames) {
        if (frame.role == Role::Kernel && frame.slice.rank == graph.frameOf(instance.node).slice.rank &&
            (frame.parent == noFrame ? frame : graph.frames[frame.parent]).range.start >= instance.range.end &&
            (!next || frame.range.start < next->range.start))
            next = &frame;
    }
    return next ? fill(Text::tr("The longest pause ends with the launch of %1."), shortName(job.name(next->name)))
                : QString();
}

Cause ReplayedSteps::describe(WorkCause cause, const Instance& instance) const
{
    const bool isOnDevice = cause.resource == Resource::Computing && table.hasDevices();
    const Cause::Kind kind = cause.isRange               ? Cause::Kind::Annotation
                             : cause.name == Names::none ? Cause::Kind::Idle
                             : isOnDevice                ? Cause::Kind::Kernel
                                                         : Cause::Kind::HostOp;
    Cause described{kind, kind != Cause::Kind::Idle          ? job.name(cause.name)
                          : cause.resource == Resource::Gaps ? Text::tr("gaps on the device")
                                                             : Text::tr("code between operators")};
    if (!instance.graph)
        return described;
    if (const auto frame =
            kind == Cause::Kind::Idle && cause.resource == Resource::Host ? pythonFrameAround(instance) : std::nullopt)
        return *frame;
    const Frame& own = instance.graph->frameOf(instance.node);
    const FrameId around = isOnDevice || kind == Cause::Kind::Idle ? noFrame
                           : cause.isRange                         ? own.userRange
                           : own.name == cause.name                ? noFrame
                                                                   : own.op;
    const Frame& shown = around == noFrame ? own : instance.graph->frames[around];
    described.slice = kind == Cause::Kind::Idle ? SliceRef{own.slice.rank, noSlice} : shown.slice;
    described.range = placeOf(shown, kind == Cause::Kind::Idle ? instance.range : shown.range).range;
    return described;
}

Suspects pointersTo(const std::vector<Suspect>& suspects)
{
    Suspects pointers;
    pointers.reserve(suspects.size());
    for (const Suspect& suspect : suspects)
        pointers.push_back(&suspect);
    return pointers;
}

Destination destinationOf(const Cause& cause)
{
    return {cause.slice.rank, cause.slice.id == noSlice ? std::nullopt : std::optional(cause.slice.id), cause.range};
}

} // namespace rankline
