#include "model/findings/hang/timeline_hang.h"

#include "model/base/text.h"
#include "model/import/formats/common/comparable_name.h"

#include <set>

namespace rankline {

namespace {

struct StuckCall {
    const Collective* call = nullptr;
    const Group* group = nullptr;
    TimeRange range; ///< on the common clock
};

QList<int> expectedMembers(const JobGraph& job, const StuckCall& stuck)
{
    if (stuck.call->isPointToPoint())
        return stuck.call->peer() < 0 ? QList<int>() : QList{stuck.call->peer()};
    return stuck.group->members.isEmpty() ? job.capture().rankNumbers() + job.capture().missingRanks
                                          : stuck.group->members;
}

/// When the rank began the last call that it completed, on the common clock.
Time lastCompletedCall(const JobGraph& job, const Rank& rank)
{
    const CallList& calls = rank.summary().collectives;
    for (std::size_t index = calls.size(); index-- > 0;) {
        const Collective& call = calls[index];
        const auto slice = call.range.length() < threshold::hang ? rank.file->slice(call.slice) : std::nullopt;
        if (slice && !slice->slice.isUnfinished)
            return job.clocks().clock(rank.number).toAligned(call.range.start);
    }
    return -timeLimit;
}

/// A watchdog that ends a hang lets the queued calls run out on the ranks that waited, but not on the one that never
/// came.
bool allCompleteLaterCalls(const JobGraph& job, const Rank& rank, const StuckCall& stuck,
                           std::map<int, Time>& lastCalls)
{
    const auto completesCallAfter = [&](const Rank& member, Time time) {
        const auto [last, isNew] = lastCalls.try_emplace(member.number);
        if (isNew)
            last->second = lastCompletedCall(job, member);
        return last->second >= time;
    };
    return completesCallAfter(rank, stuck.range.end) &&
           std::ranges::all_of(expectedMembers(job, stuck), [&](int number) {
               const Rank* member = job.capture().find(number);
               return !member || completesCallAfter(*member, stuck.range.middle());
           });
}

std::map<int, StuckCall> stuckCalls(const JobGraph& job)
{
    std::map<int, StuckCall> stuck;
    std::map<int, Time> lastCalls;
    for (const Rank& rank : job.capture().ranks) {
        const RankSummary& summary = rank.summary();
        Time lastStepStart = -timeLimit;
        for (const Step& step : summary.steps)
            lastStepStart = std::max(lastStepStart, step.range.start);
        for (const Collective& call : summary.collectives) {
            // A rank that came at last, and left with the others, was only late.
            const MatchedOp* op =
                call.range.length() >= threshold::hang ? job.matching().opOf({rank.number, &call}) : nullptr;
            const bool wasReleased = op && std::ranges::any_of(op->members, [](const Member& member) {
                                         return member.call->range.length() < threshold::hang;
                                     });
            // So was one after which the job went on.
            const StuckCall own{&call, &summary.groups[std::size_t(call.group())],
                                job.clocks().clock(rank.number).toAligned(call.range)};
            if (own.range.length() >= threshold::hang && !wasReleased && lastStepStart <= call.range.end &&
                !allCompleteLaterCalls(job, rank, own, lastCalls)) {
                stuck[rank.number] = own;
                break;
            }
        }
    }
    return stuck;
}

/// The innermost range of the user's that fills most of the hang or, without one, the innermost slice that does.
std::optional<PlacedSlice> whatItDid(const RankFile& file, TimeRange range)
{
    std::optional<PlacedSlice> best;
    const auto labels = file.labels();
    const auto merit = [&](const PlacedSlice& placed) {
        const Label& label = (*labels)[placed.slice.label];
        const bool isUsers = label.role == Role::Annotation && label.effect != Effect::OfFramework;
        return std::tuple(isUsers, label.role == Role::Kernel, file.lane(placed.lane).isMain,
                          !label.name.startsWith(u'<'), -placed.slice.duration);
    };
    for (int lane = 0; lane < file.laneCount(); ++lane) {
        const Lane& own = file.lane(lane);
        for (int depth = 0;
             depth < std::ssize(own.rows) && (own.role == LaneRole::Host || own.role == LaneRole::Stream); ++depth) {
            const auto longest = file.longestSlice(lane, depth, range);
            if (longest && longest->slice.range().clippedTo(range).length() > range.length() / 2 &&
                (*labels)[longest->slice.label].role != Role::Step &&
                (*labels)[longest->slice.label].role != Role::DeviceAnnotation &&
                (!best || merit(*longest) > merit(*best)))
                best = longest;
        }
    }
    return best;
}

void nameRoot(const JobGraph& job, TimeRange range, const QString& waiting, Finding& finding)
{
    const QString roots = formatRanks(finding.ranks);
    const Rank* root = job.capture().find(finding.ranks.front());
    const auto slice = root ? whatItDid(*root->file, job.clocks().clock(root->number).toRecorded(range)) : std::nullopt;
    if (slice) {
        finding.name = root->file->labels()->at(slice->slice.label).name;
        finding.evidence = Destination{root->number, slice->id, slice->slice.range()};
        finding.claim =
            fill(Text::tr("%1 Rank %2 never arrives: it is in %3."), waiting, roots, shortName(finding.name));
    } else if (root) {
        finding.claim =
            fill(Text::tr("%1 Rank %2 never arrives, and recorded nothing long meanwhile."), waiting, roots);
    } else {
        finding.claim =
            fill(Text::tr("%1 All loaded members arrived, so it is one of the ranks %2, which are not loaded."),
                 waiting, roots);
    }
}

} // namespace

std::optional<Hang> findHang(const JobGraph& job)
{
    const std::map<int, StuckCall> stuck = stuckCalls(job);
    if (stuck.empty())
        return std::nullopt;
    QList<int> waiting;
    std::set<int> loadedRoots;
    std::set<int> absentRoots;
    auto first = stuck.begin();
    for (auto entry = stuck.begin(); entry != stuck.end(); ++entry) {
        waiting << entry->first;
        first = entry->second.range.start < first->second.range.start ? entry : first;
        // A member that is stuck itself, here or in another group, only passes the wait on.
        for (const int member : expectedMembers(job, entry->second)) {
            if (!stuck.contains(member))
                (job.capture().find(member) ? loadedRoots : absentRoots).insert(member);
        }
    }
    // Messages without a recorded peer do not say whom they wait for, but every rank that is not stuck is a root.
    for (const Rank& rank : loadedRoots.empty() && absentRoots.empty() && first->second.call->isPointToPoint()
                                ? std::span(job.capture().ranks)
                                : std::span<const Rank>()) {
        if (!stuck.contains(rank.number))
            loadedRoots.insert(rank.number);
    }
    const StuckCall& call = first->second;
    const std::set<int>& roots = loadedRoots.empty() ? absentRoots : loadedRoots;
    Finding finding{
        .kind = Finding::Kind::Hang,
        .ranks = {roots.begin(), roots.end()},
        .name = call.call->name(),
        .hint = Text::tr("See that rank's log and stack. If it is not stuck, it skipped a call that the others made."),
        .evidence = Destination{first->first, call.call->slice, call.call->range}};
    const QString lead = fill(waiting.size() == 1 ? Text::tr("The job hangs: rank %1 has waited %2.")
                                                  : Text::tr("The job hangs: ranks %1 have waited %2."),
                              formatRanks(waiting), formatDuration(call.range.length()));
    if (roots.empty()) {
        finding.ranks = waiting;
        finding.claim = fill(Text::tr("%1 No member is busy elsewhere, so either the ranks are waiting for each other "
                                      "in different calls, or the link between them is down."),
                             lead);
        finding.hint = Text::tr("Compare the last calls of these ranks, and check the network.");
    } else {
        nameRoot(job, call.range, lead, finding);
    }
    finding.message = finding.claim;
    return Hang{finding, first->first, call.range.start, call.range.length()};
}

} // namespace rankline
