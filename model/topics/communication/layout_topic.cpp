#include "model/topics/communication/layout_topic.h"

#include "model/base/text.h"
#include "model/import/formats/common/calls.h"
#include "model/topics/communication/communication_topic.h"
#include "model/work/peers.h"
#include "model/work/traffic/bubble.h"

namespace rankline {
namespace {

struct LayoutPart {
    bool isStage = false;
    QString name;
    QList<int> ranks;        ///< sorted
    bool isRecorded = false; ///< else the ranks are those whose calls were matched
    std::int64_t calls = 0;  ///< of the member with the most
    QVariant bubble;
    QVariant bubbleShare;
    std::optional<Destination> place;
};

IntervalSet stepTimeWithin(const RankScope& scope)
{
    const RankSummary& summary = scope.rank->summary();
    std::vector<TimeRange> ranges;
    for (const Step& step : summary.steps) {
        if (scope.covers(step.number, step.extent()))
            ranges.push_back(scope.clip(step.extent()));
    }
    if (summary.steps.empty() && summary.range.touches(scope.range))
        ranges.push_back(scope.clip(summary.range));
    return IntervalSet(std::move(ranges));
}

std::vector<LayoutPart> stagesOfLayout(const JobGraph& job, const std::vector<RankScope>& scopes,
                                       const CancelToken& cancel)
{
    const Peers& peers = job.peers(cancel);
    if (peers.stages().size() < 2)
        return {};
    std::vector<std::pair<Bubble, Time>> bubbles(scopes.size());
    parallelFor(scopes.size(), availableCores(), [&](std::size_t n) {
        const IntervalSet within = stepTimeWithin(scopes[n]);
        bubbles[n] = {bubbleOf(job.matching(), job.clocks(), *scopes[n].rank, within, cancel), within.length()};
    });
    std::vector<LayoutPart> stages;
    for (std::size_t index = 0; index < peers.stages().size(); ++index) {
        LayoutPart stage{.isStage = true, .name = fill(Text::tr("Stage %1"), index), .ranks = peers.stages()[index]};
        Bubble sum;
        Time whole = 0;
        Time steps = 0;
        for (std::size_t n = 0; n < scopes.size(); ++n) {
            if (!std::binary_search(stage.ranks.cbegin(), stage.ranks.cend(), scopes[n].rank->number))
                continue;
            const auto& [bubble, length] = bubbles[n];
            if (!stage.place)
                stage.place = Destination{scopes[n].rank->number};
            if (!bubble.longestCall.call)
                continue;
            sum.time += bubble.time;
            whole += length;
            steps += scopes[n].stepCount();
            if (bubble.longest > sum.longest) {
                sum.longest = bubble.longest;
                stage.place = {bubble.longestCall.rank, bubble.longestCall.call->slice, bubble.longestCall.call->range};
            }
        }
        if (whole > 0) {
            stage.bubble = timeCell(sum.time / std::max<Time>(steps, 1));
            stage.bubbleShare = double(sum.time) / double(whole);
        }
        if (stage.place)
            stages.push_back(std::move(stage));
    }
    return stages;
}

std::vector<LayoutPart> groupsOfLayout(const Matching& matching, const RankScope& scope)
{
    const Rank& rank = *scope.rank;
    const RankSummary& summary = rank.summary();
    std::map<std::pair<int, int>, LayoutPart> used; // by its own group, or else by the matched one
    for (const Collective& call : summary.collectives) {
        if (!scope.covers(call.step, call.range))
            continue;
        const Group& group = summary.groups[std::size_t(call.group())];
        const MatchedOp* op = group.members.isEmpty() ? matching.opOf({rank.number, &call}) : nullptr;
        LayoutPart& part = used[op ? std::pair(-1, op->group) : std::pair(call.group(), -1)];
        if (part.calls++ > 0)
            continue;
        part.name = op ? matching.groupOf(*op).name : group.name.isEmpty() ? group.family : group.name;
        part.ranks = op ? matching.groupOf(*op).ranks : group.members;
        part.isRecorded = !group.members.isEmpty();
        part.place = {rank.number, call.slice, call.range};
    }
    std::vector<LayoutPart> parts;
    parts.reserve(used.size() + summary.declaredGroups.size());
    for (auto& [key, part] : used)
        parts.push_back(std::move(part));
    for (const DeclaredGroup& declared : summary.declaredGroups) {
        Group group;
        adoptDeclaredGroup(group, declared);
        if (group.members.size() > 1) {
            parts.push_back(
                {.name = group.name, .ranks = group.members, .isRecorded = true, .place = Destination{rank.number}});
        }
    }
    for (LayoutPart& part : parts) {
        if (!std::is_sorted(part.ranks.cbegin(), part.ranks.cend()))
            std::sort(part.ranks.begin(), part.ranks.end());
    }
    return parts;
}

Table layoutTable(const Run& run, const SummaryRequest& request, const CancelToken& cancel)
{
    const JobGraph& job = run.graph(cancel);
    const std::vector<RankScope> scopes = resolveScope(run, request.scope, cancel);
    std::map<std::pair<QString, QList<int>>, LayoutPart> groups;
    for (const RankScope& scope : scopes) {
        cancel.check();
        for (LayoutPart& part : groupsOfLayout(job.matching(), scope)) {
            LayoutPart& known = groups[{part.name, part.ranks}];
            if (!known.place || part.calls > known.calls)
                known = std::move(part);
        }
    }
    std::vector<LayoutPart> parts = stagesOfLayout(job, scopes, cancel);
    const auto stageCount = std::ssize(parts);
    for (auto& [key, part] : groups)
        parts.push_back(std::move(part));
    std::stable_sort(parts.begin() + stageCount, parts.end(), [](const LayoutPart& a, const LayoutPart& b) {
        return (a.calls == 0) != (b.calls == 0) ? b.calls == 0 : naturalCompare(a.name, b.name) < 0;
    });

    using Type = TableColumn::Type;
    Table table{{scriptColumn(u"type"_s),
                 {u"name"_s, Text::tr("Stage or group")},
                 {u"ranks"_s, Text::tr("Ranks")},
                 {u"bubble_share"_s, Text::tr("Bubble"), Type::Percent,
                  Text::tr("The share of its steps in which a stage waits for a message and computes nothing")},
                 {u"bubble_ns"_s, Text::tr("Bubble a step"), Type::Duration},
                 {u"calls"_s, Text::tr("Calls"), Type::Number,
                  Text::tr("The number of calls on the member rank that made the most")},
                 scriptColumn(u"hosts"_s),
                 {u"hosts_text"_s, Text::tr("Hosts")},
                 {u"recorded"_s, Text::tr("Ranks recorded"), Type::Flag,
                  Text::tr("Whether the profile lists the group's members. If not, the members shown are the loaded "
                           "ranks whose calls match each other")}}};
    if (stageCount == 0) {
        for (const QStringView key : {QStringView(u"bubble_share"), QStringView(u"bubble_ns")})
            table.columns[table.columnOf(key)].audience = TableColumn::Audience::Scripts;
    }
    for (const LayoutPart& part : parts) {
        const HostSpan span =
            hostSpanOf(run.capture(), part.ranks, part.isRecorded || run.capture().missingRanks.isEmpty());
        table.rows.push_back({{part.isStage ? u"stage"_s : u"group"_s, part.name, formatRanks(part.ranks),
                               part.bubbleShare, part.bubble, part.isStage ? QVariant() : qlonglong(part.calls),
                               hostSpanName(span), hostSpanText(span), part.isRecorded},
                              part.place});
    }
    return table;
}

} // namespace

Topic layoutTopic()
{
    return {.name = u"layout"_s,
            .title = Text::tr("Layout"),
            .advice = Text::tr("The profile records no groups and no collectives."),
            .summarise = layoutTable,
            .alsoFits = CaptureKind::CallLog};
}

} // namespace rankline
