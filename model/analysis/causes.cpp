#include "model/analysis/causes.h"

#include "model/base/intervals.h"
#include "model/base/text.h"

#include <unordered_map>

namespace rankline {
namespace {

using CauseKind = Cause::Kind;

std::optional<CauseKind> causeKindOf(Role role, const Lane& lane)
{
    switch (role) {
    case Role::Annotation:
        return CauseKind::Annotation;
    case Role::PythonFrame:
        return CauseKind::PythonFrame;
    case Role::HostOp:
    case Role::Runtime:
        return CauseKind::HostOp;
    case Role::Kernel:
    case Role::Copy:
        return CauseKind::Kernel;
    case Role::Other:
        return lane.role == LaneRole::Stream ? CauseKind::Kernel : CauseKind::HostOp;
    default:
        return std::nullopt;
    }
}

/// Ranges and frames are named for all that happens in them, and ops for what they do themselves.
bool countsChildren(CauseKind kind)
{
    return kind == CauseKind::Annotation || kind == CauseKind::PythonFrame;
}

struct TimeUse {
    Time time = 0;
    int depth = 0;
    SliceId longest = noSlice;
    Time longestTime = 0;
    TimeRange longestRange;
};

/// The stacks of other threads mostly sleep, for as long as the main thread takes.
bool isWorthComparing(const RankFile& file, int id)
{
    const Lane& lane = file.lane(id);
    if (!lane.holdsRecordedSlices() || (lane.role != LaneRole::Host && lane.role != LaneRole::Stream))
        return false;
    const auto& lanes = file.summary().lanes;
    const auto isMain = [](const Lane& other) { return other.isMain; };
    const auto isItsMainThread = [&](const Lane& other) {
        return other.isMain && other.pid == lane.pid && other.tid == lane.tid;
    };
    return lane.kind != LaneKind::Python || std::none_of(lanes.begin(), lanes.end(), isMain) ||
           std::any_of(lanes.begin(), lanes.end(), isItsMainThread);
}

std::unordered_map<LabelId, TimeUse> timeByLabel(const RankFile& file, const Lane& lane, TimeRange range)
{
    const auto labels = file.labels();
    std::unordered_map<LabelId, TimeUse> uses;
    std::unordered_map<LabelId, std::vector<TimeRange>> covered; // a recursive frame must count once
    std::vector<Slice> cutParents; // their stored self time includes what lies outside the range
    for (int depth = 0; depth < std::ssize(lane.rows); ++depth) {
        std::vector<Slice> cut;
        file.scan(lane.rows[std::size_t(depth)], range, Fetch::Stream, [&](SliceId id, const Slice& slice) {
            const Time inside = slice.range().clippedTo(range).length();
            for (const Slice& parent : cutParents) {
                if (parent.start <= slice.start && slice.range().end <= parent.range().end)
                    uses[parent.label].time -= inside;
            }
            const auto kind = causeKindOf((*labels)[slice.label].role, lane);
            const bool surroundsRange = slice.range().end > range.end && inside > range.length() / 20 * 19;
            if (!kind || surroundsRange)
                return true;
            const bool isCut = inside < slice.duration;
            if (isCut && !countsChildren(*kind))
                cut.push_back(slice);
            const Time time = isCut || countsChildren(*kind) ? inside : slice.self;
            TimeUse& use = uses[slice.label];
            use.time += time;
            if (countsChildren(*kind))
                covered[slice.label].push_back(slice.range().clippedTo(range));
            if (time > use.longestTime)
                use = {use.time, depth, id, time, slice.range()};
            return true;
        });
        cutParents = std::move(cut);
    }
    for (auto& [label, ranges] : covered)
        uses[label].time = IntervalSet(std::move(ranges)).length();
    return uses;
}

struct Suspect {
    Cause cause;
    int depth = 0;
};

class Comparison {
public:
    void add(const Rank& rank, TimeRange range, bool isLate, const CancelToken& cancel)
    {
        const RankFile& file = *rank.file;
        const auto labels = file.labels();
        for (int id = 0; id < file.laneCount(); ++id) {
            cancel.check();
            if (!isWorthComparing(file, id))
                continue;
            for (const auto& [label, use] : timeByLabel(file, file.lane(id), range)) {
                const CauseKind kind = causeKindOf((*labels)[label].role, file.lane(id)).value_or(CauseKind::HostOp);
                Suspect& suspect = m_suspects[{kind, (*labels)[label].name}];
                suspect.cause.excess += isLate ? use.time : -use.time;
                if (isLate && suspect.cause.slice.id == noSlice) {
                    suspect.cause.slice = {rank.number, use.longest};
                    suspect.cause.range = use.longestRange;
                    suspect.depth = use.depth;
                }
            }
        }
    }

    Time total(CauseKind kind) const
    {
        Time sum = 0;
        for (const auto& [key, suspect] : m_suspects)
            sum += key.first == kind ? suspect.cause.excess : 0;
        return sum;
    }

    /// The few of a kind that matter. Of nested ranges that explain about as much, the innermost comes first.
    std::vector<Cause> leading(CauseKind kind, Time delay) const
    {
        std::vector<Suspect> found;
        Time highest = 0;
        for (auto [key, suspect] : m_suspects) {
            if (key.first != kind || suspect.cause.excess <= delay / 20)
                continue;
            std::tie(suspect.cause.kind, suspect.cause.name) = key;
            suspect.cause.share = std::min(1.0, double(suspect.cause.excess) / double(delay));
            highest = std::max(highest, std::min(suspect.cause.excess, delay));
            found.push_back(suspect);
        }
        const auto merit = [&](const Suspect& suspect) {
            const bool isContender = countsChildren(kind) && suspect.cause.excess > highest / 10 * 7;
            // "<built-in function sleep>" says less than the frame that called it.
            const int depth = suspect.cause.name.startsWith(u'<') ? 0 : suspect.depth + 1;
            return std::pair(isContender ? depth : -1, suspect.cause.excess);
        };
        std::sort(found.begin(), found.end(), [&](const Suspect& a, const Suspect& b) { return merit(a) > merit(b); });
        std::vector<Cause> causes;
        for (std::size_t n = 0; n < std::min<std::size_t>(found.size(), 3); ++n)
            causes.push_back(found[n].cause);
        return causes;
    }

private:
    std::map<std::pair<CauseKind, QString>, Suspect> m_suspects;
};

} // namespace

std::vector<Cause> findCauses(const Capture& capture, const std::vector<Instance>& instances, Time wholeDelay,
                              const CancelToken& cancel)
{
    Comparison comparison;
    Time delay = 0;
    for (const Instance& instance : instances) {
        if (instance.delay < instances.front().delay / 5)
            break;
        comparison.add(capture.at(instance.late.rank), instance.lateRange, true, cancel);
        comparison.add(capture.at(instance.typical.rank), instance.typicalRange, false, cancel);
        delay += instance.delay;
    }
    if (delay <= 0)
        return {};

    // A host that waits for slow kernels looks slow too, so kernels come first if they explain half.
    const Time kernelExcess = std::clamp<Time>(comparison.total(CauseKind::Kernel), 0, delay);
    const bool isDeviceBound = kernelExcess >= delay / 2;
    std::vector<Cause> causes;
    for (const CauseKind kind : {CauseKind::Annotation, CauseKind::HostOp, CauseKind::PythonFrame, CauseKind::Kernel}) {
        const std::vector<Cause> found = comparison.leading(kind, delay);
        causes.insert(causes.end(), found.begin(), found.end());
    }
    if (const Time idle = delay - kernelExcess; idle > delay / 10) {
        const auto& lanes = capture.at(instances.front().late.rank).summary().lanes;
        const bool hasDevice =
            std::any_of(lanes.begin(), lanes.end(), [](const Lane& lane) { return lane.role == LaneRole::Stream; });
        if (hasDevice || causes.empty())
            causes.push_back({CauseKind::Idle, Text::tr("idle time"), idle, double(idle) / double(delay), {}});
    }
    for (Cause& cause : causes)
        cause.excess = std::llround(double(cause.excess) / double(delay) * double(wholeDelay));
    const auto standing = [&](const Cause& cause) {
        if (isDeviceBound && cause.kind == CauseKind::Kernel)
            return 2.0;
        return cause.share >= 0.5 ? 1.0 : cause.share;
    };
    std::stable_sort(causes.begin(), causes.end(),
                     [&](const Cause& a, const Cause& b) { return standing(a) > standing(b); });
    return causes;
}

} // namespace rankline
