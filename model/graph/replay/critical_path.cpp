#include "model/graph/replay/critical_path.h"

#include "model/base/text.h"

namespace rankline {

PathKind pathKindOf(Activity activity)
{
    switch (activity) {
    case Activity::Compute:
        return PathKind::Compute;
    case Activity::Copy:
        return PathKind::Copy;
    case Activity::Transfer:
        return PathKind::Communication;
    case Activity::Absent:
        return PathKind::AbsentRank;
    default:
        return PathKind::Host;
    }
}

PathKind latencyKindOf(const Node& node, Reason reason)
{
    if (reason == Reason::Launch)
        return PathKind::Launch;
    return reason == Reason::Thread || node.activity == Activity::Host ? PathKind::Host : PathKind::Idle;
}

bool crossesRanks(const Dependency& dependency)
{
    return dependency.reason == Reason::Meeting || dependency.reason == Reason::Message;
}

namespace {

enum class Reach { AllRanks, OwnRank };

/// The dependency on the node's own rank that ended last; null without any.
const Dependency* lastOwnDependency(const StepGraph& graph, NodeId node)
{
    const Dependency* last = nullptr;
    for (const Dependency& dependency : graph.dependenciesOf(node)) {
        if (!crossesRanks(dependency) && (!last || graph.nodes[dependency.from].end > graph.nodes[last->from].end))
            last = &dependency;
    }
    return last;
}

/// Walks back along the dependencies that decided each start: from `end` within the node `last`, to `floor` or, without
/// one, to where the chain begins. The first piece is empty, and holds the reason for which the end had to wait.
std::vector<PathPiece> walkBack(const StepGraph& graph, NodeId last, Time end, std::optional<Time> floor,
                                Reach reach = Reach::AllRanks)
{
    std::vector<PathPiece> pieces{{last, PathKind::Host, {end, end}}};
    const auto prepend = [&](NodeId node, Time start, PathKind kind) {
        start = std::max(start, floor.value_or(-timeLimit));
        if (start < pieces.back().range.start)
            pieces.push_back({node, kind, {start, pieces.back().range.start}});
    };
    for (NodeId id = last; !floor || pieces.back().range.start > *floor;) {
        const Node& node = graph.nodes[id];
        if (node.step == noStep && !floor) // work from before the recording
            break;
        prepend(id, node.start, pathKindOf(node.activity));
        const auto dependencies = graph.dependenciesOf(id);
        if (dependencies.empty()) {
            prepend(id, floor.value_or(timeLimit), PathKind::Unrecorded);
            break;
        }
        const Dependency& binding = dependencies.front();
        if (const Dependency* own =
                reach == Reach::OwnRank && crossesRanks(binding) ? lastOwnDependency(graph, id) : nullptr) {
            prepend(id, graph.nodes[own->from].end, PathKind::AbsentRank);
            id = own->from;
            continue;
        }
        prepend(id, graph.nodes[binding.from].end, latencyKindOf(node, binding.reason));
        if (pieces.back().reason == Reason::Order && binding.reason != Reason::Boundary)
            pieces.back().reason = binding.reason;
        id = binding.from;
    }
    return pieces;
}

PathSegment segmentOf(const JobGraph& job, const StepGraph& graph, const PathPiece& piece)
{
    const FrameId own = graph.nodes[piece.node].frame;
    const Frame& frame = graph.frames[own];
    const auto nameOf = [&](FrameId id) { return id == noFrame ? QString() : job.name(graph.frames[id].name); };
    const bool isOnHost = piece.kind == PathKind::Host;
    const bool isCall = !isOnHost || (frame.role != Role::Step && !frame.isUsersRange());
    return {frame.slice,
            frame.lane,
            job.recordedName(frame),
            nameOf(frame.userRange),
            nameOf(isOnHost && frame.op != noFrame ? frame.op
                   : isCall                        ? own
                                                   : noFrame),
            piece.kind,
            piece.range,
            {},
            piece.reason};
}

CriticalPath describePieces(const JobGraph& job, const StepGraph& graph, const std::vector<PathPiece>& pieces, int step)
{
    CriticalPath path{.step = job.steps().numbers.at(std::size_t(step))};
    FrameId previous = noFrame;
    for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) {
        path.range.include(piece->range);
        const bool continues =
            std::exchange(previous, graph.nodes[piece->node].frame) == graph.nodes[piece->node].frame &&
            piece->reason == Reason::Order;
        if (piece->range.length() == 0)
            path.lastReason = piece->reason;
        else if (continues && path.segments.back().kind == piece->kind)
            path.segments.back().range.end = piece->range.end;
        else
            path.segments.push_back(segmentOf(job, graph, *piece));
    }
    for (PathSegment& segment : path.segments)
        segment.recorded = job.clocks().clock(segment.slice.rank).toRecorded(segment.range);
    return path;
}

/// The end of a step on the rank that ends it last, among those on one clock.
NodeId lastEndOf(const JobGraph& job, const StepGraph& graph, int step, int onClockOf)
{
    NodeId last = noNode;
    for (const StepSpan& span : graph.spans) {
        if (span.step == step && job.clocks().shareClock(span.rank, onClockOf) &&
            (last == noNode || graph.nodes[span.end].end > graph.nodes[last].end))
            last = span.end;
    }
    return last;
}

std::optional<Time> endOfStepBefore(const JobGraph& job, const StepGraph& graph, int step, int onClockOf)
{
    const NodeId end = lastEndOf(job, graph, step - 1, onClockOf);
    return end == noNode ? std::nullopt : std::optional(graph.nodes[end].end);
}

/// The node at which the slice, or for a Python frame the work at its start, begins.
NodeId nodeAtStartOf(const StepGraph& graph, SliceRef slice, Time start, const RankFile& file, int lane)
{
    for (const CallNodes& call : graph.calls) {
        if (call.rank == slice.rank && call.call->slice == slice.id)
            return call.transfer != noNode ? call.transfer : call.arrival;
    }
    const QString& thread = file.lane(lane).hostThread;
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        const Node& node = graph.nodes[id];
        const Frame& frame = graph.frames[node.frame];
        if (frame.slice.rank != slice.rank || node.step == noStep)
            continue;
        if (thread.isEmpty()
                ? frame.slice == slice
                : node.activity == Activity::Host && node.end >= start && (node.end > start || node.start == start) &&
                      file.lane(frame.lane).hostThread == thread)
            return id;
    }
    return noNode;
}

} // namespace

QString pathKindName(PathKind kind)
{
    static const std::array names{u"host"_s,        u"compute"_s, u"copy"_s, u"communication"_s,
                                  u"absent-rank"_s, u"launch"_s,  u"idle"_s, u"unrecorded"_s};
    return names.at(std::size_t(kind));
}

QString pathKindText(PathKind kind)
{
    switch (kind) {
    case PathKind::Host:
        return Text::tr("Host work");
    case PathKind::Compute:
        return Text::tr("Computing");
    case PathKind::Copy:
        return Text::tr("Copying");
    case PathKind::Communication:
        return Text::tr("Transfer");
    case PathKind::AbsentRank:
        return Text::tr("Waiting for an absent rank");
    case PathKind::Launch:
        return Text::tr("Launch latency");
    case PathKind::Idle:
        return Text::tr("Gap on the device");
    case PathKind::Unrecorded:
        return Text::tr("Not recorded");
    }
    return {};
}

std::vector<PathPiece> criticalPieces(const JobGraph& job, const StepGraph& graph, int step)
{
    const auto any = std::ranges::find(graph.spans, step, &StepSpan::step);
    if (any == graph.spans.end())
        return {};
    const int main = job.steps().mainRanks.value(0);
    const int rank = lastEndOf(job, graph, step, main) == noNode ? any->rank : main;
    const NodeId last = lastEndOf(job, graph, step, rank);
    const Time end = graph.nodes[last].end;
    const std::optional<Time> floor = endOfStepBefore(job, graph, step, rank);
    std::vector<PathPiece> pieces = walkBack(graph, last, end, floor);
    // The chain of a first step may begin on a host that ran ahead of a device which was still busy.
    const int first = graph.frameOf(pieces.back().node).slice.rank;
    const auto own = std::ranges::find_if(
        graph.spans, [&](const StepSpan& span) { return span.step == step && span.rank == first; });
    return floor || own == graph.spans.end() ? pieces : walkBack(graph, last, end, graph.nodes[own->start].end);
}

std::vector<PathPiece> ownPieces(const StepGraph& graph, const StepSpan& span)
{
    return walkBack(graph, span.end, graph.nodes[span.end].end, graph.nodes[span.start].end, Reach::OwnRank);
}

CriticalPath criticalPath(const JobGraph& job, int step, const CancelToken& cancel)
{
    const auto graph = job.graphOf(step, cancel);
    return describePieces(job, *graph, criticalPieces(job, *graph, step), step);
}

CriticalPath pathToSlice(const JobGraph& job, SliceRef slice, const CancelToken& cancel)
{
    const RankFile& file = *job.capture().at(slice.rank).file;
    const std::optional<PlacedSlice> placed = file.slice(slice.id);
    const std::vector<RankStep>& steps = job.steps().byRank.at(slice.rank);
    if (placed && !steps.empty()) {
        const Time start = job.clocks().clock(slice.rank).toAligned(placed->slice.start);
        const auto step =
            steps.front().number == noStep
                ? std::find_if(steps.begin(), steps.end(), [&](const RankStep& s) { return s.marker.contains(start); })
                : std::ranges::find(steps, file.stepOf(slice.id), &RankStep::number);
        const auto graph = step == steps.end() ? nullptr : job.graphOf(step->index, cancel);
        if (const NodeId node = graph ? nodeAtStartOf(*graph, slice, start, file, placed->lane) : noNode;
            node != noNode) {
            // A host that runs ahead is in its next step before the job has ended this one.
            const Time end = file.collective(slice.id) ? graph->nodes[node].start : start;
            const std::optional<Time> before = endOfStepBefore(job, *graph, step->index, slice.rank);
            std::optional<Time> floor = before ? std::optional(std::min(*before, step->marker.start)) : std::nullopt;
            if (floor >= end)
                floor = step == steps.begin() ? std::nullopt : std::optional(std::prev(step)->marker.start);
            return describePieces(job, *graph, walkBack(*graph, node, end, floor), step->index);
        }
    }
    throw Error(Text::tr(
        "This slice is not part of the work in any recorded step, so Rankline cannot tell what it waited for."));
}

int stepIndexAt(const JobGraph& job, Time time)
{
    const auto rank = job.steps().byRank.find(job.steps().mainRanks.value(0));
    if (rank == job.steps().byRank.end() || rank->second.empty())
        return 0;
    const std::vector<RankStep>& steps = rank->second;
    return std::partition_point(steps.begin(), steps.end() - 1,
                                [&](const RankStep& step) { return step.extent.end < time; })
        ->index;
}

} // namespace rankline
