#include "model/topics/communication/communication_topic.h"

#include "model/base/text.h"
#include "model/topics/cells.h"
#include "model/work/waits.h"

namespace rankline {
namespace {

/// What the ops of a row share. A member that is not among the keys keeps its default.
struct TrafficKey {
    QString group;
    QString ranks;
    QString kind;
    std::int64_t size = -1;
    HostSpan hosts = HostSpan::Unknown;
    int rank = -1;
    int step = noStep;
    Coverage coverage = Coverage::AllMembers; ///< always a key, so that bounds never mix with measurements

    auto tied() const { return std::tie(group, ranks, kind, size, hosts, rank, step, coverage); }
    bool operator<(const TrafficKey& other) const { return tied() < other.tied(); }
};

struct TrafficSum {
    std::int64_t calls = 0; ///< a matched op counts once
    std::int64_t unsizedCalls = 0;
    Time waiting = 0; ///< the mean of the chosen members
    Time transfer = 0;
    Throughput algorithm;
    Throughput bus;
    Time longest = -1;
    Member longestCall;

    void add(const TrafficSum& other)
    {
        calls += other.calls;
        unsizedCalls += other.unsizedCalls;
        waiting += other.waiting;
        transfer += other.transfer;
        algorithm.add(other.algorithm);
        bus.add(other.bus);
        if (other.longest > longest) {
            longest = other.longest;
            longestCall = other.longestCall;
        }
    }
};

using TrafficSums = std::map<TrafficKey, TrafficSum>;

class TrafficAdder {
public:
    TrafficAdder(const Run& run, const SummaryRequest& request, const CancelToken& cancel)
        : m_matching(run.matching(cancel)), m_clocks(run.clocks(cancel)), m_cancel(cancel),
          m_scopes(resolveScope(run, request.scope, cancel)), m_byGroup(request.by.contains(u"group")),
          m_byKind(request.by.contains(u"kind")), m_bySize(request.by.contains(u"size")),
          m_byHosts(request.by.contains(u"hosts")), m_byRank(request.by.contains(u"rank")),
          m_stepKey(run, request.by, cancel)
    {
    }

    TrafficSums sum() const
    {
        const std::vector<MatchedGroup>& groups = m_matching.groups();
        std::vector<TrafficSums> parts(groups.size() + m_scopes.size());
        parallelFor(parts.size(), availableCores(), [&](std::size_t n) {
            parts[n] = n < groups.size() ? sumMatched(groups[n]) : sumUnmatched(m_scopes[n - groups.size()]);
        });
        TrafficSums sums;
        for (const TrafficSums& part : parts) {
            for (const auto& [key, own] : part)
                sums[key].add(own);
        }
        return sums;
    }

private:
    bool isChosen(const Member& member) const
    {
        const auto scope =
            std::ranges::lower_bound(m_scopes, member.rank, {}, [](const RankScope& own) { return own.rank->number; });
        return scope != m_scopes.end() && scope->rank->number == member.rank &&
               scope->covers(member.call->step, member.call->range);
    }

    TrafficKey keyOfGroup(const QString& name, const QList<int>& ranks, bool isWhole) const
    {
        TrafficKey key;
        if (m_byGroup) {
            QList<int> sorted = ranks;
            std::sort(sorted.begin(), sorted.end());
            key.group = name;
            key.ranks = formatRanks(sorted);
        }
        if (m_byHosts)
            key.hosts = hostSpanOf(m_matching.capture(), ranks, isWhole);
        return key;
    }

    void add(TrafficSums& sums, TrafficKey key, const OpTraffic& traffic, const Member& member, Time waiting) const
    {
        const Collective& call = *member.call;
        const bool isBothEnds =
            (call.isSend() || call.isReceive()) && traffic.coverage != Coverage::OneCall && !m_byRank;
        if (m_byKind)
            key.kind = isBothEnds ? u"sendrecv"_s : call.kind();
        const std::int64_t bytes = m_byRank && call.bytes() >= 0 ? call.bytes() : traffic.bytes;
        key.size = m_bySize ? bytes : -1;
        key.rank = m_byRank ? member.rank : -1;
        key.step = m_stepKey.of(member.rank, call.step);
        key.coverage = traffic.coverage;
        TrafficSum own{.calls = 1,
                       .unsizedCalls = bytes < 0 ? 1 : 0,
                       .waiting = waiting,
                       .transfer = traffic.transfer,
                       .longest = traffic.transfer,
                       .longestCall = member};
        if (bytes >= 0) {
            own.algorithm = {double(bytes), traffic.transfer};
            if (const auto factor = busFactor(call, traffic.memberCount))
                own.bus = {*factor * double(bytes), traffic.transfer};
        }
        sums[key].add(own);
    }

    TrafficSums sumMatched(const MatchedGroup& group) const
    {
        TrafficSums sums;
        if (group.opCount == 0)
            return sums;
        const Capture& capture = m_matching.capture();
        const Member& first = m_matching.opsOf(group).front().members.front();
        const QList<int>& listed = capture.at(first.rank).summary().groups[std::size_t(first.call->group())].members;
        const bool isListed = !listed.isEmpty() && !group.isPointToPoint;
        const TrafficKey key = keyOfGroup(group.name, isListed ? listed : group.ranks,
                                          isListed || group.isPointToPoint || capture.missingRanks.isEmpty());
        for (const MatchedOp& op : m_matching.opsOf(group)) {
            m_cancel.check();
            if (std::ranges::none_of(op.members, [&](const Member& member) { return isChosen(member); }))
                continue;
            const OpTraffic traffic = trafficOf(m_matching, m_clocks, op);
            const std::vector<Wait> waits = waitsIn(capture, op, m_clocks);
            std::optional<Member> shown;
            Time waiting = 0;
            Time chosen = 0;
            for (std::size_t n = 0; n < waits.size(); ++n) {
                const Member& member = op.members[n];
                if (!isChosen(member))
                    continue;
                if (m_byRank)
                    add(sums, key, traffic, member, waits[n].waiting);
                if (!shown || member.rank == traffic.shortest.rank)
                    shown = member;
                waiting += waits[n].waiting;
                ++chosen;
            }
            if (!m_byRank && shown)
                add(sums, key, traffic, *shown, waiting / chosen);
        }
        return sums;
    }

    TrafficSums sumUnmatched(const RankScope& scope) const
    {
        const Rank& rank = *scope.rank;
        std::vector<TrafficKey> keys;
        for (const Group& group : rank.summary().groups)
            keys.push_back(keyOfGroup(group.name.isEmpty() ? group.family : group.name, group.members, true));
        TrafficSums sums;
        for (const Collective& call : rank.summary().collectives) {
            m_cancel.check();
            if (!scope.covers(call.step, call.range) || m_matching.opOf({rank.number, &call}))
                continue;
            TrafficKey key = keys[std::size_t(call.group())];
            if (call.isPointToPoint() && key.hosts == HostSpan::BetweenHosts)
                key.hosts = HostSpan::Unknown; // its peer may be any member
            add(sums, key, trafficOf(m_matching.capture(), rank, m_clocks, call), {rank.number, &call},
                waitForAbsentRank(m_matching.capture(), call).value_or(0));
        }
        return sums;
    }

    const Matching& m_matching;
    const Alignment& m_clocks;
    const CancelToken& m_cancel;
    const std::vector<RankScope> m_scopes;
    const bool m_byGroup;
    const bool m_byKind;
    const bool m_bySize;
    const bool m_byHosts;
    const bool m_byRank;
    const StepKey m_stepKey;
};

QString trafficNote(Coverage coverage, const TrafficSum& sum)
{
    QStringList notes;
    if (coverage == Coverage::SomeMembers)
        notes << Text::tr("Members are missing: transfer may include waiting.");
    if (coverage == Coverage::OneCall)
        notes << Text::tr("No counterpart on this clock: transfer includes waiting.");
    if (sum.unsizedCalls == sum.calls)
        notes << Text::tr("No sizes were recorded.");
    else if (sum.unsizedCalls > 0)
        notes << fill(Text::tr("Calls without a size: %1."), sum.unsizedCalls);
    return notes.join(u' ');
}

/// With a default key, only the columns are of use.
std::vector<std::pair<TableColumn, QVariant>> cellsOfTrafficKey(const TrafficKey& key, const QStringList& by)
{
    using Type = TableColumn::Type;
    std::vector<std::pair<TableColumn, QVariant>> cells;
    for (const QString& name : by) {
        if (name == u"group") {
            cells.push_back({{name, Text::tr("Group")}, key.group});
            cells.push_back({{u"ranks"_s, Text::tr("Ranks")}, key.ranks});
        } else if (name == u"kind") {
            cells.push_back({{name, Text::tr("Kind")}, key.kind});
        } else if (name == u"size") {
            cells.push_back({{name, Text::tr("Size"), Type::Bytes}, key.size < 0 ? QVariant() : qlonglong(key.size)});
        } else if (name == u"hosts") {
            cells.emplace_back(scriptColumn(name), hostSpanName(key.hosts));
            cells.push_back({{u"hosts_text"_s, Text::tr("Hosts")}, hostSpanText(key.hosts)});
        } else if (name == u"rank") {
            cells.push_back({{name, Text::tr("Rank"), Type::Number}, key.rank});
        } else {
            cells.push_back({{name, Text::tr("Step"), Type::Number}, stepNumberCell(key.step)});
        }
    }
    return cells;
}

Table communicationTable(const Run& run, const SummaryRequest& request, const CancelToken& cancel)
{
    using Type = TableColumn::Type;
    Table table;
    for (const auto& [column, cell] : cellsOfTrafficKey({}, request.by))
        table.columns << column;
    table.columns << QList<TableColumn>{
        {u"calls"_s, Text::tr("Calls"), Type::Number, Text::tr("An op counts once, however many members it has")},
        {u"bytes"_s, Text::tr("Bytes"), Type::Bytes,
         Text::tr("The full size of each collective's data, such as the whole output of an all-gather")},
        {u"waiting_ns"_s, Text::tr("Waiting"), Type::Duration,
         Text::tr("Time spent waiting for the last rank to arrive, averaged over the chosen ranks")},
        {u"transfer_ns"_s, Text::tr("Transfer"), Type::Duration,
         Text::tr("For each collective, the time of the rank that spent the least time in it")},
        {u"algbw"_s, Text::tr("Algorithm GB/s"), Type::Decimal,
         Text::tr("Bytes over transfer time, in 10⁹ bytes a second")},
        {u"busbw"_s, Text::tr("Bus GB/s"), Type::Decimal,
         Text::tr("Bus bandwidth as in nccl-tests: the algorithm bandwidth adjusted for the type of collective and the "
                  "number of ranks. Compare it with the hardware's peak.")},
        {u"note"_s, Text::tr("Note")},
        scriptColumn(u"complete"_s, Type::Flag)};

    const TrafficSums sums = TrafficAdder(run, request, cancel).sum();
    std::vector<std::pair<TrafficKey, TrafficSum>> rows(sums.begin(), sums.end());
    std::ranges::stable_sort(rows, std::greater(),
                             [](const auto& row) { return row.second.transfer + row.second.waiting; });
    for (const auto& [key, sum] : rows) {
        cancel.check();
        TableRow row{{}, Destination{sum.longestCall.rank, sum.longestCall.call->slice, sum.longestCall.call->range}};
        for (const auto& [column, cell] : cellsOfTrafficKey(key, request.by))
            row.cells << cell;
        row.cells << qlonglong(sum.calls)
                  << (sum.unsizedCalls == sum.calls ? QVariant() : qlonglong(std::min(sum.algorithm.bytes, 9e18)))
                  << (key.coverage == Coverage::OneCall ? QVariant() : timeCell(sum.waiting)) << timeCell(sum.transfer)
                  << measuredCell(sum.algorithm.bandwidth()) << measuredCell(sum.bus.bandwidth())
                  << trafficNote(key.coverage, sum) << (key.coverage == Coverage::AllMembers);
        table.rows.push_back(std::move(row));
    }
    return table;
}

} // namespace

QString hostSpanName(HostSpan span)
{
    return span == HostSpan::WithinHost ? u"within"_s : span == HostSpan::BetweenHosts ? u"between"_s : u"unknown"_s;
}

QString hostSpanText(HostSpan span)
{
    return span == HostSpan::WithinHost     ? Text::tr("Within a host")
           : span == HostSpan::BetweenHosts ? Text::tr("Between hosts")
                                            : Text::tr("Hosts unknown");
}

Topic communicationTopic()
{
    return {u"communication"_s,
            Text::tr("Communication"),
            {{u"group"_s, Text::tr("Group")},
             {u"kind"_s, Text::tr("Kind")},
             {u"size"_s, Text::tr("Size")},
             {u"hosts"_s, Text::tr("Hosts")},
             {u"rank"_s, Text::tr("Rank")},
             {u"step"_s, Text::tr("Step")}},
            {u"group"_s, u"kind"_s},
            Text::tr("No collectives were recorded. Record steps that communicate, with the device's activity on."),
            communicationTable};
}

} // namespace rankline
