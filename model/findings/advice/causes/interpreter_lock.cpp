#include "model/findings/advice/cause_rule.h"

#include <set>

namespace rankline {
namespace {

/// Python makes the thread that holds its lock give it up after 5 ms, and the hand-over takes a little more.
bool isWholeQuanta(Time time)
{
    constexpr Time quantum = 5 * millisecond;
    constexpr Time handOver = 400 * microsecond;
    constexpr Time mostQuanta = 4; // beyond these, most lengths would fit
    return time >= quantum && time / quantum <= mostQuanta && time % quantum <= time / quantum * handOver;
}

struct BusyThreads {
    IntervalSet times;
    QString busiest; ///< the frame in which they spend most
};

/// When a thread that does not drive the steps runs Python code.
BusyThreads busyThreadsOf(const GraphFacts& facts, const Rank& rank, const Nodes& hostWork)
{
    std::set<QString> driving;
    for (const NodeId id : hostWork)
        driving.insert(rank.file->lane(facts.graph.frameOf(id).lane).hostThread);
    if (std::ranges::all_of(rank.summary().lanes, [&](const Lane& lane) {
            return lane.kind != LaneKind::Python || driving.contains(lane.hostThread);
        }))
        return {};
    TimeRange extent;
    for (const NodeId id : hostWork)
        extent.include({facts.graph.nodes[id].start, facts.graph.nodes[id].end});
    std::map<QString, std::vector<std::pair<TimeRange, LabelId>>> byThread;
    scanPythonFrames(facts.job, rank, extent, nullptr, [&](const Lane& lane, LabelId label, TimeRange range) {
        if (!driving.contains(lane.hostThread))
            byThread[lane.hostThread].emplace_back(range, label);
    });
    const Block<Label> labels = rank.file->labels();
    std::map<LabelId, std::optional<Time>> byLabel; // nothing for one that sleeps
    std::vector<TimeRange> busy;
    for (auto& [thread, frames] : byThread) {
        std::ranges::sort(frames, {}, [](const auto& frame) { return std::pair(frame.first.start, -frame.first.end); });
        frames.emplace_back(TimeRange{timeLimit, timeLimit}, 0);
        std::vector<std::pair<TimeRange, LabelId>> open;
        Time now = -timeLimit;
        for (const auto& next : frames) {
            // The innermost frame tells what the thread does.
            while (!open.empty()) {
                const auto [range, label] = open.back();
                const auto [own, isNew] = byLabel.try_emplace(label);
                if (isNew && !traitsOfCall((*labels)[label].name).has(Trait::Sleeps))
                    own->second = 0;
                const TimeRange piece{now, std::max(now, std::min(range.end, next.first.start))};
                if (std::optional<Time>& sum = own->second; sum && piece.length() > 0) {
                    *sum += piece.length();
                    busy.push_back(piece);
                }
                now = piece.end;
                if (range.end > next.first.start)
                    break;
                open.pop_back();
            }
            now = next.first.start;
            open.push_back(next);
        }
    }
    const auto most = std::ranges::max_element(byLabel, {}, [](const auto& own) { return own.second; });
    return {IntervalSet(std::move(busy)), most == byLabel.end() ? QString() : (*labels)[most->first].name};
}

std::optional<Advice> findInterpreterLock(const GraphFacts& facts)
{
    constexpr Time leastStall = millisecond;
    constexpr Time longestStall = 100 * millisecond; // the lock would have changed hands many times
    constexpr Time usualWork = 20 * microsecond;
    constexpr std::size_t leastStalls = 8;
    std::map<int, Nodes> byRank;
    for (const NodeId id : facts.hostWork)
        byRank[facts.rankOf(id)].push_back(id);
    Advice advice;
    Nodes all;
    QString busiest;
    for (const auto& [rank, hostWork] : byRank) {
        Nodes stalls;
        // Without a device, operators compute for that long.
        std::ranges::copy_if(hostWork, std::back_inserter(stalls), [&](NodeId id) {
            return facts.work(id) >= leastStall && facts.work(id) <= longestStall &&
                   facts.graph.frameOf(id).role != Role::Runtime &&
                   (!facts.kernels.empty() || facts.graph.frameOf(id).op == noFrame);
        });
        if (stalls.size() < leastStalls)
            continue;
        const BusyThreads threads = busyThreadsOf(facts, facts.job.capture().at(rank), hostWork);
        Nodes held;
        std::ranges::copy_if(stalls, std::back_inserter(held), [&](NodeId id) {
            const Node& node = facts.graph.nodes[id];
            return threads.times.empty() ? isWholeQuanta(node.work())
                                         : 2 * threads.times.lengthIn({node.start, node.end}) > node.work();
        });
        // A lock is lost anywhere, while the loop's own work, a sleep too, comes back at one place.
        std::set<std::pair<NameId, NameId>> places;
        for (const NodeId id : held)
            places.emplace(facts.graph.frameOf(id).name, facts.graph.frameOf(std::min(id + 1, hostWork.back())).name);
        if (held.size() < leastStalls || 2 * held.size() < stalls.size() || places.size() < 3)
            continue;
        all.insert(all.end(), stalls.begin(), stalls.end());
        busiest = threads.times.empty() ? busiest : threads.busiest;
    }
    if (!facts.matters(facts.work(all)))
        return {};
    for (const NodeId id : all)
        advice.fix.scale(id, double(usualWork) / double(facts.work(id)));
    advice.evidence = facts.longest(all);
    advice.claim =
        busiest.isEmpty()
            ? fill(Text::tr("The loop stalls for %1, in multiples of Python's 5 ms thread switch interval, which "
                            "points to another thread holding the GIL."),
                   facts.timePerStep(all))
            : fill(Text::tr(
                       "The loop stalls for %1 while another thread holds the interpreter's lock, most of all in %2."),
                   facts.timePerStep(all), busiest);
    return advice;
}

} // namespace

CauseRule interpreterLockRule()
{
    return {u"interpreter-lock"_s,   Text::tr("Interpreter lock held by another thread"),
            Finding::Kind::HostWork, 0.15,
            {Lack::HostCalls},       findInterpreterLock};
}

} // namespace rankline
