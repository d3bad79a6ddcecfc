#include "model/analysis/rank_times.h"

#include "model/analysis/waits.h"
#include "model/base/intervals.h"
#include "model/base/text.h"
#include "model/idle/step_windows.h"
#include "model/store/call_log.h"

namespace rankline {
namespace {

/// By call, how long it waited. Empty for a rank without a matched call.
using WaitsOfCalls = std::vector<Time>;

IntervalSet unhiddenCommunicationOf(const Rank& rank)
{
    std::vector<TimeRange> ranges;
    const RankFile& file = *rank.file;
    const Block<Label> labels = file.labels();
    for (const Lane& lane : rank.summary().lanes) {
        if (lane.role != LaneRole::Overlap || lane.rows.empty())
            continue;
        file.scan(lane.rows.front(), lane.rows.front().range, Fetch::Load, [&](SliceId, const Slice& slice) {
            // Each of these lanes shows one role.
            const bool isUnhidden = labels->at(slice.label).role == Role::NotOverlapped;
            if (isUnhidden)
                ranges.push_back(slice.range());
            return isUnhidden;
        });
    }
    return IntervalSet(std::move(ranges));
}

/// When the rank waited for another, and neither computed nor transferred anything meanwhile.
IntervalSet idleWaitingOf(const Rank& rank, const WaitsOfCalls& waits)
{
    std::vector<TimeRange> waiting;
    std::vector<TimeRange> transfers;
    for (const Collective& call : rank.summary().collectives) {
        const Time allArrived = std::min(call.range.end, call.range.start + (waits.empty() ? 0 : waits[call.index()]));
        if (allArrived > call.range.start)
            waiting.push_back({call.range.start, allArrived});
        if (allArrived < call.range.end)
            transfers.push_back({allArrived, call.range.end});
    }
    IntervalSet idle = IntervalSet(std::move(waiting)).minus(IntervalSet(std::move(transfers)));
    const Breakdown& whole = rank.summary().breakdown;
    if (idle.empty() || whole.notOverlapped == whole.communication)
        return idle;
    return idle.minus(idle.minus(unhiddenCommunicationOf(rank)));
}

TableRow rankTimesRow(const Rank& rank, const WaitsOfCalls& waits)
{
    TableRow row{{rank.number, {}, {}, {}, {}, {}}, Destination{rank.number}};
    if (isCallLog(rank))
        return row;
    const IntervalSet idle = idleWaitingOf(rank, waits);
    Breakdown sum;
    Time waiting = 0;
    int steps = 0;
    for (const StepWindow& step : stepWindowsOrWhole(rank.summary())) {
        if (!step.isMeasured())
            continue;
        sum.computing += step.breakdown.computing;
        sum.notOverlapped += step.breakdown.notOverlapped;
        sum.free += step.breakdown.free;
        waiting += std::min(idle.lengthIn(step.range), step.breakdown.notOverlapped);
        ++steps;
    }
    if (steps > 0) {
        row.cells = {rank.number,
                     timeCell(sum.computing / steps),
                     timeCell((sum.notOverlapped - waiting) / steps),
                     waits.empty() ? QVariant() : timeCell(waiting / steps),
                     timeCell(sum.free / steps),
                     rank.summary().steps.empty() ? QVariant() : steps};
    }
    return row;
}

} // namespace

Table rankTimesTable(const Matching& matching, const Report& report, const CancelToken& cancel)
{
    const std::vector<Rank>& ranks = matching.capture().ranks;
    std::vector<WaitsOfCalls> waits(ranks.size());
    for (const MatchedOp& op : matching.ops()) {
        cancel.check();
        const std::vector<Wait> found = waitsIn(op, report.alignment);
        for (std::size_t n = 0; n < found.size(); ++n) {
            const Rank* rank = matching.capture().find(op.members[n].rank);
            WaitsOfCalls& own = waits[std::size_t(rank - ranks.data())];
            own.resize(rank->summary().collectives.size());
            own[op.members[n].call->index()] += found[n].waiting;
        }
    }
    using Type = TableColumn::Type;
    // When a rank arrived is known only if it is loaded.
    const QString transfer = report.missingRanks.isEmpty() ? Text::tr("Transfer, not hidden")
                                                           : Text::tr("Transfer, or waiting for a missing rank");
    Table table{{{u"rank"_s, Text::tr("Rank"), Type::Number},
                 {u"computing_ns"_s, Text::tr("Computing"), Type::Duration},
                 {u"transfer_ns"_s, transfer, Type::Duration},
                 {u"waiting_ns"_s, Text::tr("Waiting for others"), Type::Duration},
                 {u"free_ns"_s, Text::tr("Free"), Type::Duration},
                 {u"steps"_s, Text::tr("Steps"), Type::Number}}};
    table.rows.resize(ranks.size());
    parallelFor(ranks.size(), availableCores(), [&](std::size_t n) {
        cancel.check();
        table.rows[n] = rankTimesRow(ranks[n], waits[n]);
    });
    return table;
}

} // namespace rankline
