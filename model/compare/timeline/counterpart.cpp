#include "model/compare/timeline/counterpart.h"

#include "model/base/text.h"
#include "model/compare/timeline/side_rank.h"
#include "model/import/formats/common/comparable_name.h"
#include "model/inspect/flow_chain.h"

namespace rankline {
namespace {

/// The slices of one rank in one step, as a tree of calls.
class CallsOfStep {
public:
    CallsOfStep(const Comparison& comparison, Which which, int rank, int step, const CancelToken& cancel)
        : m_comparison(comparison), m_which(which), m_rank(comparison, which, rank), m_step(step), m_cancel(cancel)
    {
    }

    const SideRank& rank() const { return m_rank; }
    CallsOfStep onRank(int number) const { return {m_comparison, m_which, number, m_step, m_cancel}; }
    const QString& keyOf(const Slice& slice) const { return keyOf(m_rank.labelOf(slice)); }

    /// Nothing at the top of the step. What encloses whole steps is no caller, nor is the device's copy of a range,
    /// which not every profiler records.
    std::optional<PlacedSlice> callerOf(const PlacedSlice& placed) const
    {
        for (SliceId id = placed.slice.parent; id != noSlice;) {
            const std::optional<PlacedSlice> parent = m_rank.file().slice(id);
            if (!parent)
                break;
            const Role role = m_rank.labelOf(parent->slice).role;
            const bool isCall = role != Role::Step && role != Role::ProfilerSpan && role != Role::DeviceAnnotation;
            if (isCall && m_rank.stepOf(parent->id, parent->slice) == m_step)
                return parent;
            id = parent->slice.parent;
        }
        return {};
    }

    /// In order, wherever they are in the tree.
    std::vector<PlacedSlice> namesakes(int lane, const QString& key, TimeRange range = TimeRange::all()) const
    {
        std::vector<PlacedSlice> found;
        LabelChoice(m_rank.labels(), [&](const Label& label) {
            return keyOf(label) == key;
        }).scan(m_rank.file(), lane, m_rank.rangeOf(m_step).clippedTo(range), m_cancel, [&](const PlacedSlice& placed) {
            if (m_rank.stepOf(placed.id, placed.slice) == m_step)
                found.push_back(placed);
            return true;
        });
        sortByStart(found);
        return found;
    }

    std::vector<PlacedSlice> namesakesUnder(const std::optional<PlacedSlice>& caller, int lane,
                                            const QString& key) const
    {
        std::vector<PlacedSlice> found = namesakes(lane, key, caller ? caller->slice.range() : TimeRange::all());
        std::erase_if(found, [&, wanted = caller ? caller->id : noSlice](const PlacedSlice& placed) {
            const std::optional<PlacedSlice> own = callerOf(placed);
            return (own ? own->id : noSlice) != wanted;
        });
        return found;
    }

    /// The tasks of that name that a call on the host led to on this rank, in order.
    std::vector<PlacedSlice> launchedBy(SliceRef call, const QString& key) const
    {
        std::vector<PlacedSlice> found;
        for (const ChainSlice& task : flowChain(m_rank.capture(), call).slices) {
            if (task.rank == m_rank.rank().number && keyOf(task.slice) == key)
                found.push_back(task);
        }
        sortByStart(found);
        return found;
    }

    std::optional<int> laneWithKey(const QString& key) const
    {
        const std::vector<Lane>& lanes = m_rank.rank().summary().lanes;
        const auto found = std::ranges::find(lanes, key, &Lane::key);
        return found == lanes.end() ? std::nullopt : std::optional(int(found - lanes.begin()));
    }

private:
    const QString& keyOf(const Label& label) const
    {
        QString& key = m_keys[&label];
        if (key.isEmpty())
            key = namesakeKey(label);
        return key;
    }

    const Comparison& m_comparison;
    Which m_which;
    SideRank m_rank;
    int m_step;
    const CancelToken& m_cancel;
    mutable std::map<const Label*, QString> m_keys;
};

struct SliceMatch {
    std::optional<PlacedSlice> slice;
    bool countsDiffer = false; ///< of it or of a caller, so one more call before it would go unnoticed
    bool hasMoved = false;     ///< it or a caller lies under another caller
};

SliceMatch matchByOrder(const std::vector<PlacedSlice>& own, SliceId id, const std::vector<PlacedSlice>& others)
{
    const auto place = std::size_t(std::ranges::find(own, id, &PlacedSlice::id) - own.begin());
    if (place == own.size() || place >= others.size())
        return {};
    return {others[place], own.size() != others.size()};
}

/// The lane of the same key, unless only another of the same role has such slices, as when streams are numbered anew.
std::optional<int> correspondingLane(const CallsOfStep& from, const PlacedSlice& placed, const CallsOfStep& to)
{
    const Lane& own = from.rank().file().lane(placed.lane);
    const QString& key = from.keyOf(placed.slice);
    if (const std::optional<int> twin = to.laneWithKey(own.key); twin && !to.namesakes(*twin, key).empty())
        return twin;
    for (int id = 0; id < to.rank().file().laneCount(); ++id) {
        const Lane& lane = to.rank().file().lane(id);
        if (lane.role != own.role || lane.kind != own.kind || to.namesakes(id, key).empty())
            continue;
        // Otherwise they are the counterparts of that lane's slices.
        if (const std::optional<int> twin = from.laneWithKey(lane.key); !twin || from.namesakes(*twin, key).empty())
            return id;
    }
    return {};
}

SliceMatch matchInTree(const CallsOfStep& from, const PlacedSlice& placed, const CallsOfStep& to)
{
    const std::optional<int> lane = correspondingLane(from, placed, to);
    if (!lane)
        return {};
    std::vector<PlacedSlice> calls{placed};
    while (const std::optional<PlacedSlice> caller = from.callerOf(calls.back()))
        calls.push_back(*caller);

    std::optional<PlacedSlice> ownCaller;
    SliceMatch outer;
    for (auto call = calls.rbegin(); call != calls.rend(); ownCaller = *call++) {
        const QString& key = from.keyOf(call->slice);
        SliceMatch match;
        if (!ownCaller || outer.slice) {
            match = matchByOrder(from.namesakesUnder(ownCaller, placed.lane, key), call->id,
                                 to.namesakesUnder(outer.slice, *lane, key));
            match.countsDiffer |= outer.countsDiffer;
            match.hasMoved = outer.hasMoved;
        }
        // A range that was added, removed or renamed moves all within it, and leaves their number as it was.
        if (!match.slice) {
            match = matchByOrder(from.namesakes(placed.lane, key), call->id, to.namesakes(*lane, key));
            match = match.countsDiffer ? SliceMatch() : SliceMatch{match.slice, false, true};
        }
        outer = match;
    }
    return outer;
}

SliceMatch matchSlice(const CallsOfStep& from, const PlacedSlice& placed, const CallsOfStep& to)
{
    const Capture& capture = from.rank().capture();
    if (from.rank().file().lane(placed.lane).role == LaneRole::Host)
        return matchInTree(from, placed, to);
    // A stream has no callers, and one more kernel of a common name would shift all the later ones.
    const auto launch = followChain(capture, {from.rank().rank().number, placed.id}, Direction::Backward);
    if (!launch || capture.at(launch->rank).file->lane(launch->lane).role != LaneRole::Host)
        return matchInTree(from, placed, to);
    const int host = to.rank().capture().hostOf(to.rank().rank()).number;
    const SliceMatch call = matchInTree(from.onRank(launch->rank), *launch, to.onRank(host));
    if (call.slice) {
        const QString& key = from.keyOf(placed.slice);
        const SliceMatch task =
            matchByOrder(from.launchedBy(launch->ref(), key), placed.id, to.launchedBy({host, call.slice->id}, key));
        if (task.slice)
            return {task.slice, task.countsDiffer || call.countsDiffer, call.hasMoved};
    }
    const SliceMatch inLane = matchInTree(from, placed, to);
    return inLane.countsDiffer ? SliceMatch() : inLane;
}

QString durationChangeText(const Both<Time>& times)
{
    if (times.base == times.next)
        return Text::tr("no change");
    QString change = (times.next > times.base ? u"+"_s : QString()) + formatDuration(times.next - times.base);
    if (times.base == 0)
        return change;
    const double ratio = double(times.next) / double(times.base);
    if (ratio >= 2)
        return fill(Text::tr("%1 (%2 times as long)"), change, QString::number(ratio, 'f', ratio < 10 ? 1 : 0));
    return fill(u"%1 (%2%)"_s, change, QString::asprintf("%+.1f", 100 * (ratio - 1)));
}

} // namespace

Counterpart findCounterpart(const PairedRuns& pairing, SliceRef slice, const CancelToken& cancel)
{
    const Comparison& comparison = *pairing.comparison;
    const Which which = RankPairs::sideOf(slice.rank);
    const Which other = otherSide(which);
    const QString& title = comparison.titles[other];
    const auto none = [](const QString& why) { return Counterpart{std::nullopt, why}; };

    const SideRank own = SideRank::ofPaired(comparison, slice.rank);
    const std::optional<PlacedSlice> placed = own.file().slice(slice.id);
    const int partnerNumber = slice.rank ^ 1;
    const std::optional<int> partner = comparison.ranks.ownNumber(partnerNumber);
    if (!placed || !partner)
        return none(fill(Text::tr("No rank of %1 has the role of this one."), title));
    if (const Lane& lane = own.file().lane(placed->lane); !lane.holdsRecordedSlices() || lane.role == LaneRole::Overlap)
        return none(Text::tr("This lane only sums up others."));
    const std::optional<int> step = own.stepOf(placed->id, placed->slice);
    if (!step)
        return none(Text::tr("It lies outside the steps."));
    const int otherStep = *step - pairing.steps[which] + pairing.steps[other];
    const CallsOfStep to(comparison, other, *partner, otherStep, cancel);
    if (!to.rank().step(otherStep))
        return none(
            fill(Text::tr("With the steps lined up as they are, %1 has no step that corresponds to this one."), title));

    const SliceMatch match = matchSlice({comparison, which, own.rank().number, *step, cancel}, *placed, to);
    if (!match.slice)
        return none(fill(Text::tr("%1 has no such call at this place of the step."), title));
    return {PairedSlice{partnerNumber, *match.slice, to.rank().labelOf(match.slice->slice)},
            match.countsDiffer ? Text::tr("The number of such calls differs, so they are paired in order.")
            : match.hasMoved   ? Text::tr("Their callers differ.")
                               : QString()};
}

std::optional<PairedSlice> sameInLinedUpStep(const PairedRuns& pairing, SliceRef slice, const CancelToken& cancel)
{
    const Comparison& comparison = *pairing.comparison;
    const Which which = RankPairs::sideOf(slice.rank);
    const SideRank own = SideRank::ofPaired(comparison, slice.rank);
    std::optional<PlacedSlice> placed = own.file().slice(slice.id);
    const std::optional<int> step = placed ? own.stepOf(placed->id, placed->slice) : std::nullopt;
    if (!placed || !step || !own.step(pairing.steps[which]))
        return {};
    if (*step != pairing.steps[which]) {
        const int rank = own.rank().number;
        placed = matchSlice({comparison, which, rank, *step, cancel}, *placed,
                            {comparison, which, rank, pairing.steps[which], cancel})
                     .slice;
    }
    return placed ? std::optional(PairedSlice{slice.rank, *placed, own.labelOf(placed->slice)}) : std::nullopt;
}

QString counterpartSentence(const Comparison& comparison, const PairedSlice& slice, const Counterpart& counterpart)
{
    const Which which = RankPairs::sideOf(slice.rank);
    const QString name = shortName(slice.label.name);
    const Slice& own = slice.placed.slice;
    if (!counterpart.slice) {
        return fill(Text::tr("%1: %2 in %3, and no counterpart. %4"), name, formatDuration(own.duration),
                    comparison.titles[which], counterpart.remark);
    }
    const Slice& other = counterpart.slice->placed.slice;
    Both<Time> times;
    times[which] = own.duration;
    times[otherSide(which)] = other.duration;
    const QString change = own.isUnfinished || other.isUnfinished
                               ? Text::tr("an end was not recorded, so the change is not known")
                               : durationChangeText(times);
    return fill(Text::tr("%1: %2 in %3, %4 in %5: %6. %7"), name, formatDuration(times.base), comparison.titles.base,
                formatDuration(times.next), comparison.titles.next, change, counterpart.remark)
        .trimmed();
}

} // namespace rankline
