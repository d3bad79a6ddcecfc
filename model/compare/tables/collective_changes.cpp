#include "model/compare/tables/collective_changes.h"

#include "model/base/text.h"
#include "model/compare/tables/change_cells.h"
#include "model/import/formats/common/comparable_name.h"
#include "model/topics/cells.h"
#include "model/work/traffic/bandwidth.h"
#include "model/work/waits.h"

#include <set>

namespace rankline {
namespace {

/// In place of a size: those that do not recur, as in an all-to-all of sparse features.
constexpr std::int64_t varyingSize = -2;

/// One rank's call in a compared step.
struct ComparedCall {
    const Collective* call = nullptr;
    std::size_t step = 0; ///< in ComparedRank::steps
    QString groupRole;
    OpTraffic traffic;
    Time waiting = 0;
};

/// Empty where the job does not tell, or declares several for these members.
QString declaredRoleOf(const RankSummary& rank, const Group& group)
{
    QSet<QString> roles;
    for (const DeclaredGroup& declared : rank.declaredGroups) {
        if (!declared.name.isEmpty() && (declared.name == group.name || declared.name == group.identity))
            return declared.role;
        if (!group.members.isEmpty() && declared.members == group.members)
            roles << declared.role;
    }
    return roles.size() == 1 ? *roles.begin() : QString();
}

/// The calls of one side, and what they record.
struct SideTraffic {
    std::vector<ComparedRank> ranks;
    std::vector<std::vector<ComparedCall>> calls; ///< by rank
    QSet<QString> groupRoles;
    /// By kind and size, the places of the steps that have it.
    std::map<QString, std::map<std::int64_t, std::set<std::size_t>>> sizes;
    std::size_t stepCount = 0;

    bool lacksSizesOf(const QString& kind) const { return sizes.contains(kind) && sizes.at(kind).rbegin()->first < 0; }
    bool isUsual(const QString& kind, std::int64_t size) const
    {
        return sizes.contains(kind) && sizes.at(kind).contains(size) && 2 * sizes.at(kind).at(size).size() > stepCount;
    }
};

SideTraffic readSideTraffic(const Comparison& comparison, Which which, const CancelToken& cancel)
{
    const Run& run = *comparison.sides[which].run;
    const Matching& matching = run.matching(cancel);
    const Alignment& clocks = run.clocks(cancel);
    std::vector<std::pair<OpTraffic, std::vector<Time>>> ops(matching.ops().size());
    parallelFor(ops.size(), availableCores(), [&](std::size_t n) {
        cancel.check();
        ops[n].first = trafficOf(matching, clocks, matching.ops()[n]);
        for (const Wait& wait : waitsIn(run.capture(), matching.ops()[n], clocks))
            ops[n].second.push_back(wait.waiting);
    });

    SideTraffic side{.ranks = comparedRanks(comparison, which, cancel),
                     .stepCount = std::size_t(comparison.steps[which].size())};
    side.calls.resize(side.ranks.size());
    parallelFor(side.ranks.size(), availableCores(), [&](std::size_t n) {
        cancel.check();
        const Rank& rank = *side.ranks[n].scope.rank;
        QStringList roles;
        for (const Group& group : rank.summary().groups)
            roles << declaredRoleOf(rank.summary(), group);
        for (const Collective& call : rank.summary().collectives) {
            const auto step = side.ranks[n].stepOf(call.step, call.range.start);
            if (!step)
                continue;
            ComparedCall own{&call, *step, roles[call.group()], trafficOf(run.capture(), rank, clocks, call),
                             waitForAbsentRank(run.capture(), call).value_or(0)};
            if (const MatchedOp* op = matching.opOf({rank.number, &call})) {
                const auto& [traffic, waits] = ops[std::size_t(op - matching.ops().data())];
                own.traffic = traffic;
                own.waiting = waits[op->members.placeOf(rank.number)];
            }
            side.calls[n].push_back(own);
        }
    });
    for (std::size_t n = 0; n < side.ranks.size(); ++n) {
        for (const ComparedCall& own : side.calls[n]) {
            side.groupRoles << own.groupRole;
            side.sizes[own.call->kind()][own.traffic.bytes].insert(side.ranks[n].steps[own.step].place);
        }
    }
    return side;
}

/// What only one side records cannot tell rows apart.
RowKey keyOfComparedCall(const ComparedCall& own, const Both<SideTraffic>& sides)
{
    const auto& [base, next] = sides;
    const QString& kind = own.call->kind();
    RowKey key{kind, Role::Collective, {}, own.traffic.bytes};
    if (base.groupRoles.contains(own.groupRole) && next.groupRoles.contains(own.groupRole))
        key.detail = own.groupRole;
    if (base.lacksSizesOf(kind) || next.lacksSizesOf(kind))
        key.size = -1;
    else if (key.size >= 0 && !base.isUsual(kind, key.size) && !next.isUsual(kind, key.size))
        key.size = varyingSize;
    return key;
}

struct RowSpeed {
    Throughput algorithm;
    Throughput bus;
    bool isComplete = true;
    bool knowsWaiting = false;

    void add(const ComparedCall& own)
    {
        const OpTraffic& traffic = own.traffic;
        isComplete &= traffic.coverage == Coverage::AllMembers;
        knowsWaiting |= traffic.coverage != Coverage::OneCall;
        if (traffic.bytes < 0)
            return;
        algorithm.add({double(traffic.bytes), traffic.transfer});
        if (const auto factor = busFactor(*own.call, traffic.memberCount))
            bus.add({*factor * double(traffic.bytes), traffic.transfer});
    }
};

SideTotals sumTraffic(const Both<SideTraffic>& sides, Which which, std::map<RowKey, Both<RowSpeed>>& speeds,
                      const CancelToken& cancel)
{
    const SideTraffic& side = sides[which];
    SideTotals totals(side.stepCount);
    for (std::size_t n = 0; n < side.ranks.size(); ++n) {
        cancel.check();
        RankTotals ofRank{side.ranks[n]};
        for (const ComparedCall& own : side.calls[n]) {
            const RowKey key = keyOfComparedCall(own, sides);
            KeyTotals& ofKey = ofRank.at(key, {});
            if (++ofKey.calls == 1)
                ofKey.pathName = comparableName(own.call->name());
            for (const Metric metric : bothMetrics) {
                const Time time = metric == OwnTime ? own.traffic.transfer : own.waiting;
                ofKey.times[metric][own.step] += time;
                ofKey.offer(metric, time, {side.ranks[n].number(), own.call->slice});
            }
            speeds[key][which].add(own);
        }
        totals.add(ofRank);
    }
    return totals;
}

} // namespace

Table collectiveChanges(const Comparison& comparison, const CancelToken& cancel)
{
    using Type = TableColumn::Type;
    const Both<SideTraffic> sides{readSideTraffic(comparison, Which::Base, cancel),
                                  readSideTraffic(comparison, Which::New, cancel)};
    std::map<RowKey, Both<RowSpeed>> speeds;
    const Both<SideTotals> totals{sumTraffic(sides, Which::Base, speeds, cancel),
                                  sumTraffic(sides, Which::New, speeds, cancel)};
    std::vector<RowChange> rows = judgeChanges(comparison, totals, cancel);
    sortChanges(rows);

    // Without the number of members there is no bus bandwidth, and people get the other.
    const bool knowsBus = std::ranges::all_of(speeds, [](const auto& entry) {
        const auto& [base, next] = entry.second;
        return base.bus.time == base.algorithm.time && next.bus.time == next.algorithm.time;
    });
    const bool hasRoles = std::ranges::any_of(rows, [](const RowChange& row) { return !row.key.detail.isEmpty(); });
    const auto isWhole = [](const auto& entry) { return entry.second.base.isComplete && entry.second.next.isComplete; };
    const QString waiting = Text::tr("For the last member to arrive");
    Table table{{{u"name"_s, Text::tr("Kind")},
                 scriptColumn(u"size"_s, Type::Bytes),
                 {u"size_text"_s, Text::tr("Size")},
                 shownIf(hasRoles, {u"group"_s, Text::tr("Group")})}};
    table.columns << changeStatusColumns()
                  << changeAmountColumns(Text::tr(
                         "Transfer time, taken for each collective from the rank that spent the least time in it"))
                  << QList<TableColumn>{{u"base_waiting_ns"_s, Text::tr("Base waiting"), Type::Duration, waiting},
                                        {u"new_waiting_ns"_s, Text::tr("New waiting"), Type::Duration, waiting},
                                        shownIf(!knowsBus, {u"base_algbw"_s, Text::tr("Base GB/s"), Type::Decimal}),
                                        shownIf(!knowsBus, {u"new_algbw"_s, Text::tr("New GB/s"), Type::Decimal}),
                                        shownIf(knowsBus, {u"base_busbw"_s, Text::tr("Base bus GB/s"), Type::Decimal}),
                                        shownIf(knowsBus, {u"new_busbw"_s, Text::tr("New bus GB/s"), Type::Decimal})}
                  << standingOutColumns(rows) << scriptColumn(u"complete"_s, Type::Flag)
                  << shownIf(!std::ranges::all_of(speeds, isWhole), {u"note"_s, Text::tr("Note")});

    for (const RowChange& row : rows) {
        const Both<RowSpeed>& speed = speeds.at(row.key);
        const std::int64_t size = row.key.size;
        QVariantList cells{row.key.name, size < 0 ? QVariant() : qlonglong(size),
                           size == varyingSize ? Text::tr("Varies")
                           : size < 0          ? QString()
                                               : formatBytes(size),
                           row.key.detail};
        cells << changeStatusCells(row) << changeAmountCells(row.calls, row.times[OwnTime]);
        for (const Which which : bothSides)
            cells << (speed[which].knowsWaiting ? timeCell(row.times[RelatedTime][which]) : QVariant());
        for (const Throughput& own : {speed.base.algorithm, speed.next.algorithm, speed.base.bus, speed.next.bus})
            cells << measuredCell(own.bandwidth());
        const bool isComplete = speed.base.isComplete && speed.next.isComplete;
        cells << standingOutCells(row) << isComplete
              << (isComplete ? QString() : Text::tr("Members are missing: transfer may include waiting."));
        table.rows.push_back({cells, row.place});
    }
    return table;
}

} // namespace rankline
