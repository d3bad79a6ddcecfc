#include "model/findings/causes/transfers.h"

#include "model/align/match/buckets.h"
#include "model/base/median.h"
#include "model/base/text.h"
#include "model/import/formats/transfers.h"
#include "model/work/traffic/links.h"
#include "model/work/unevenness.h"

#include <set>

namespace rankline {

namespace {

/// A matched op, timed by its quickest member.
struct Transfer {
    Time time = timeLimit;
    const StepGraph* graph = nullptr;
    NodeId node = noNode;
};

/// Ops that should take equally long: kind, elements and members.
using SimilarOps = std::tuple<QString, std::int64_t, qsizetype>;
/// The share to take off the transfers of an op.
using TransferCuts = std::map<const MatchedOp*, float>;

const MatchedOp* opOf(const ReplayedSteps& replayed, const CallNodes& call)
{
    return call.transfer == noNode ? nullptr : replayed.job.matching().opOf({call.rank, call.call});
}

QList<int> absentMembersOf(const ReplayedSteps& replayed, int rank, const Collective& call)
{
    QList<int> absent = replayed.job.capture().at(rank).summary().groups[std::size_t(call.group())].members;
    if (call.isPointToPoint())
        return {};
    if (absent.isEmpty())
        return replayed.job.capture().missingRanks;
    absent.removeIf([&](int member) { return replayed.job.capture().find(member) != nullptr; });
    return absent;
}

/// A sentence for each of the first few of `ranks` that recorded any.
QStringList networkTroubleOf(const Capture& capture, const QList<int>& ranks)
{
    constexpr qsizetype mostRanksRead = 16; // each costs a pass over the arguments of its calls
    QStringList sentences;
    for (const int number : ranks.mid(0, mostRanksRead)) {
        const Rank* rank = capture.find(number);
        if (const QStringList trouble = rank ? recordedNetworkTrouble(*rank->file) : QStringList(); !trouble.isEmpty())
            sentences << fill(Text::tr("Rank %1 recorded trouble on its network (%2)."), number, trouble.join(u", "));
        if (std::size_t(sentences.size()) == threshold::mostOfAKind)
            break;
    }
    return sentences;
}

class CommunicationJudge {
public:
    explicit CommunicationJudge(const ReplayedSteps& replayed) : m_replayed(replayed)
    {
        for (const SampledGraph& sampled : replayed.graphs) {
            for (const CallNodes& call : sampled.graph->calls) {
                const MatchedOp* op = opOf(replayed, call);
                if (!op || !counts(*sampled.graph, call.transfer))
                    continue;
                if (const Time time = sampled.graph->nodes[call.transfer].work(); time < m_transfers[op].time)
                    m_transfers[op] = {time, sampled.graph.get(), call.transfer};
            }
        }
        for (const auto& [op, transfer] : m_transfers) {
            const Collective& call = op->call();
            const MatchedGroup& group = replayed.job.matching().groupOf(*op);
            if (const std::int64_t size = recordedSizeOf(call);
                size >= 0 && (call.isPointToPoint() || !sizesMayDiffer(call.kind())))
                m_similarOps[{call.isPointToPoint() ? QString() : call.kind(), size, group.ranks.size()}][op->group]
                    .emplace_back(op, transfer);
        }
    }

    std::vector<Suspect> judge()
    {
        suspectRecordedWaits();
        if (m_suspects.empty() && !m_replayed.job.capture().missingRanks.isEmpty())
            suspectUnrecordedWaits();
        suspectRecordedLinks();
        suspectSlowGroups();
        suspectExposedTransfers();
        suspectBubble();
        return std::move(m_suspects);
    }

private:
    using Timed = std::vector<std::pair<const MatchedOp*, Transfer>>;

    bool counts(const StepGraph& graph, NodeId node) const
    {
        const int step = graph.nodes[node].step;
        return graph.answersFor(step) && m_replayed.counted[std::size_t(step)];
    }

    static Time quantileOf(const Timed& ops, double share)
    {
        std::vector<Time> times;
        for (const auto& [op, transfer] : ops)
            times.push_back(transfer.time);
        std::sort(times.begin(), times.end());
        return times[std::size_t(share * double(times.size() - 1))];
    }

    void addTransferSuspect(Finding finding, TransferCuts cuts, const Transfer& worst)
    {
        for (const auto& [op, share] : cuts)
            m_taken[op] += share;
        const Frame& frame = worst.graph->frameOf(worst.node);
        finding.name = m_replayed.job.name(frame.name);
        finding.evidence = m_replayed.placeOf(frame);
        if (finding.kind == Finding::Kind::SlowLink)
            finding.hint = (networkTroubleOf(m_replayed.job.capture(), finding.ranks) << finding.hint).join(u' ');
        const auto fix = [&replayed = m_replayed, cuts = std::move(cuts)](const SampledGraph& sampled,
                                                                          Scenario& scenario) {
            for (const CallNodes& call : sampled.graph->calls) {
                if (const auto cut = cuts.find(opOf(replayed, call)); cut != cuts.end())
                    scenario.factors[call.transfer] = std::max(0.0F, scenario.factors[call.transfer] - cut->second);
            }
        };
        m_suspects.push_back({std::move(finding), {}, fix});
    }

    static Finding absentRankFinding(const QList<int>& ranks, bool isEach)
    {
        const QString claim = ranks.size() == 1 ? Text::tr("The loaded ranks wait for rank %1, which is not loaded.")
                              : isEach
                                  ? Text::tr("The loaded ranks wait for ranks %1, which are not loaded.")
                                  : Text::tr("The loaded ranks wait for one of the ranks %1, which are not loaded.");
        return {.kind = Finding::Kind::AbsentRank,
                .ranks = ranks,
                .claim = fill(claim, formatRanks(ranks)),
                .hint = Text::tr("Add the missing profiles to see what kept them.")};
    }

    void suspectRecordedWaits()
    {
        std::map<int, Time> byPeer;
        Transfer longest{0};
        for (const SampledGraph& sampled : m_replayed.graphs) {
            for (const CallNodes& call : sampled.graph->calls) {
                if (call.absent == noNode || !counts(*sampled.graph, call.absent))
                    continue;
                const Time time = sampled.graph->nodes[call.absent].work();
                byPeer[call.call->awaitedPeer()] += time;
                if (time > longest.time)
                    longest = {time, sampled.graph.get(), call.absent};
            }
        }
        if (!longest.graph)
            return;
        const Time most = std::ranges::max_element(byPeer, {}, &decltype(byPeer)::value_type::second)->second;
        QList<int> ranks;
        for (const auto& [peer, time] : byPeer) {
            if (double(time) >= threshold::nearlyAll * double(most))
                ranks << peer;
        }
        Suspect suspect{.finding = absentRankFinding(ranks, true)};
        suspect.finding.name = m_replayed.job.name(longest.graph->frameOf(longest.node).name);
        suspect.finding.evidence = m_replayed.placeOf(longest.graph->frameOf(longest.node));
        suspect.otherFix = [](const SampledGraph& sampled, Scenario& scenario) {
            for (const CallNodes& call : sampled.graph->calls) {
                if (call.absent != noNode)
                    scenario.factors[call.absent] = 0;
            }
        };
        m_suspects.push_back(std::move(suspect));
    }

    /// An op of a group with absent members that takes many times as long as similar ones, on every loaded member.
    void suspectUnrecordedWaits()
    {
        TransferCuts cuts;
        std::set<int> ranks;
        Transfer worst{0};
        for (const auto& [similar, groups] : m_similarOps) {
            for (const auto& [group, ops] : groups) {
                const Time quickest = quantileOf(ops, 0.25);
                const Member& member = ops.front().first->members.front();
                const QList<int> absent = absentMembersOf(m_replayed, member.rank, *member.call);
                for (const auto& [op, transfer] : ops) {
                    if (absent.isEmpty() || double(transfer.time) < threshold::absentSlowdown * double(quickest) ||
                        transfer.time < threshold::leastAbsentWait)
                        continue;
                    cuts[op] = 1 - float(quickest) / float(transfer.time);
                    ranks.insert(absent.begin(), absent.end());
                    worst = transfer.time > worst.time ? transfer : worst;
                }
            }
        }
        if (worst.graph)
            addTransferSuspect(absentRankFinding({ranks.begin(), ranks.end()}, false), std::move(cuts), worst);
    }

    /// The ops whose time a transfer is part of.
    std::vector<const MatchedOp*> opsOf(const LinkTransfer& transfer) const
    {
        const Member& caller = transfer.caller;
        std::vector<const MatchedOp*> ops;
        const auto& calls = m_replayed.job.capture().at(caller.rank).summary().collectives;
        for (const Collective* call = caller.call; call != calls.end(); ++call) {
            if (call != caller.call && (!transfer.isTotal || call->step > caller.call->step))
                break;
            const MatchedOp* op = m_replayed.job.matching().opOf({caller.rank, call});
            if (call->group() == caller.call->group() && call->kind() == caller.call->kind() &&
                m_transfers.contains(op))
                ops.push_back(op);
        }
        return ops;
    }

    /// Where the profiler timed each link, the slow ones can be named, even in a job of one group.
    void suspectRecordedLinks()
    {
        std::vector<LinkTransfer> recorded;
        for (const auto& [op, transfer] : m_transfers) {
            m_replayed.cancel.check();
            for (const Member& member : op->members) {
                if (member.rank != op->continuingRank)
                    std::ranges::move(linkTransfersOf(m_replayed.job.matching(), member), std::back_inserter(recorded));
            }
        }
        const std::vector<SlowLink> links = findSlowLinks(recorded, threshold::slowLink);
        TransferCuts cuts;
        std::set<int> ranks;
        for (const SlowLink& link : links) {
            ranks.insert({link.source, link.target});
            for (const auto& [transfer, excess] : link.excessByTransfer) {
                const std::vector<const MatchedOp*> ops = opsOf(*transfer);
                Time whole = 1;
                for (const MatchedOp* op : ops)
                    whole += m_transfers.at(op).time;
                // The links of one op work side by side, so its slowest alone holds it up.
                for (const MatchedOp* op : ops)
                    cuts[op] = std::clamp(float(excess) / float(whole), cuts[op], 1.0F);
            }
        }
        if (cuts.empty())
            return;
        Transfer worst = m_transfers.at(cuts.begin()->first);
        for (const auto& [op, share] : cuts) {
            const Transfer& transfer = m_transfers.at(op);
            worst = transfer.time > worst.time ? transfer : worst;
        }
        const SlowLink& slowest = links.front();
        QString claim = fill(
            Text::tr("The link from rank %1 to rank %2 takes %3 times as long as others of its kind."), slowest.source,
            slowest.target,
            QString::number(double(slowest.time) / double(std::max<Time>(slowest.time - slowest.excess, 1)), 'f', 1));
        if (links.size() > 1)
            claim += u' ' + fill(Text::tr("In all, %1 links are slow."), links.size());
        addTransferSuspect({.kind = Finding::Kind::SlowLink,
                            .ranks = {ranks.begin(), ranks.end()},
                            .claim = claim,
                            .hint = Text::tr("The Communication page shows every link. Check the cables, ports and "
                                             "network cards between these ranks.")},
                           std::move(cuts), worst);
    }

    /// All in one finding, since two slow groups gain only together.
    void suspectSlowGroups()
    {
        TransferCuts cuts;
        Transfer worst{0};
        Both<Time> times; // as they would be, and as they are
        std::set<int> slow;
        for (const auto& [similar, groups] : m_similarOps) {
            StepSeries medians;
            for (const auto& [group, ops] : groups)
                medians.push_back(quantileOf(ops, 0.5));
            const Time usual = lowerMedian(medians);
            for (const auto& [group, ops] : groups) {
                // Even its quicker ops must be slow, or a few that were disturbed would do. A wait for an absent member
                // looks the same.
                const Member& member = ops.front().first->members.front();
                if (ops.size() <= std::size_t(threshold::fewSteps) ||
                    double(quantileOf(ops, 0.1)) <= threshold::slowLink * double(usual) ||
                    !absentMembersOf(m_replayed, member.rank, *member.call).isEmpty() ||
                    std::ranges::any_of(ops, [&](const auto& timed) { return m_taken.contains(timed.first); }))
                    continue;
                slow.insert(group);
                for (const auto& [op, transfer] : ops) {
                    cuts[op] = std::max(0.0F, 1 - float(usual) / float(std::max<Time>(transfer.time, 1)));
                    times = {times.base + usual, times.next + transfer.time};
                    worst = transfer.time > worst.time ? transfer : worst;
                }
            }
        }
        if (slow.empty())
            return;
        QList<int> ranks;
        QStringList lists;
        for (const int group : slow) {
            ranks += m_replayed.job.matching().groups()[std::size_t(group)].ranks;
            lists << formatRanks(m_replayed.job.matching().groups()[std::size_t(group)].ranks);
        }
        if (std::size_t(lists.size()) > threshold::mostOfAKind)
            lists = {formatRanks(sortedRanks(ranks))};
        addTransferSuspect(
            {.kind = Finding::Kind::SlowLink,
             .ranks = sortedRanks(ranks),
             .claim = fill(Text::tr("Transfers among ranks %1 take %2 times as long as in similar groups."),
                           lists.join(Text::tr(" and among ")),
                           QString::number(double(times.next) / double(std::max<Time>(times.base, 1)), 'f', 1)),
             .hint = Text::tr("Check the links and network cards of these ranks, and whether they lie on different "
                              "hosts where the others do not.")},
            std::move(cuts), worst);
    }

    void suspectExposedTransfers()
    {
        TransferCuts cuts;
        std::map<NameId, std::pair<Time, Transfer>> byName;
        Time size = 0;
        for (const SampledGraph& sampled : m_replayed.graphs) {
            for (const CallNodes& call : sampled.graph->calls) {
                const MatchedOp* op = opOf(m_replayed, call);
                // What is left of a call with absent members may still be waiting, unless its waits were recorded.
                if (!op || (call.call->awaitedPeer() < 0 && !m_replayed.job.capture().missingRanks.isEmpty() &&
                            !absentMembersOf(m_replayed, call.rank, *call.call).isEmpty()))
                    continue;
                const auto taken = m_taken.find(op);
                cuts[op] = taken == m_taken.end() ? 1 : 1 - taken->second;
                const Time time = sampled.onPath(call.transfer);
                auto& [sum, longest] =
                    byName.try_emplace(sampled.graph->frameOf(call.transfer).name, 0, Transfer{0}).first->second;
                sum += time;
                size += time;
                if (time > longest.time)
                    longest = {time, sampled.graph.get(), call.transfer};
            }
        }
        if (size == 0)
            return;
        const auto most = std::ranges::max_element(byName, {}, [](const auto& entry) { return entry.second.first; });
        addTransferSuspect({.kind = Finding::Kind::ExposedCommunication,
                            .ranks = m_replayed.job.steps().mainRanks,
                            .claim = fill(Text::tr("Communication is exposed on the critical path, most of all %1."),
                                          shortName(m_replayed.job.name(most->first))),
                            .hint = Text::tr("Overlap it with computation, send less data, or use faster links. The "
                                             "estimated gain assumes that all of it is overlapped.")},
                           std::move(cuts), most->second.second);
    }

    void suspectBubble()
    {
        if (m_replayed.peers.stages().size() < 2)
            return;
        Transfer longest{0};
        for (const SampledGraph& sampled : m_replayed.graphs) {
            const StepGraph& graph = *sampled.graph;
            for (const CallNodes& call : graph.calls) {
                const Time waited =
                    call.transfer == noNode ? 0 : graph.nodes[call.transfer].start - graph.nodes[call.arrival].end;
                if (call.call->isPointToPoint() && waited > longest.time && counts(graph, call.transfer))
                    longest = {waited, &graph, call.transfer};
            }
        }
        if (!longest.graph)
            return;
        const Frame& frame = longest.graph->frameOf(longest.node);
        const auto fix = [](const SampledGraph& sampled, Scenario& scenario) {
            for (const CallNodes& call : sampled.graph->calls) {
                if (call.transfer != noNode)
                    scenario.ignore(call.transfer, Reason::Message);
            }
        };
        m_suspects.push_back(
            {{.kind = Finding::Kind::PipelineBubble,
              .ranks = m_replayed.job.steps().mainRanks,
              .name = m_replayed.job.name(frame.name),
              .claim = fill(Text::tr("The %1 stages wait for each other while the pipeline fills and drains."),
                            m_replayed.peers.stages().size()),
              .hint = Text::tr("Use more micro-batches or an interleaved schedule. The estimated gain assumes that no "
                               "stage ever waits."),
              .evidence = m_replayed.placeOf(frame)},
             {},
             fix});
    }

    const ReplayedSteps& m_replayed;
    std::map<const MatchedOp*, Transfer> m_transfers;
    std::map<SimilarOps, std::map<int, Timed>> m_similarOps; ///< then by group
    TransferCuts m_taken;                                    ///< by the findings that are more telling than "exposed"
    std::vector<Suspect> m_suspects;
};

} // namespace

std::vector<Suspect> suspectCommunication(const ReplayedSteps& replayed)
{
    return CommunicationJudge(replayed).judge();
}

Time unexplainedCommunication(const ReplayedSteps& replayed)
{
    Time sum = 0;
    for (const SampledGraph& sampled : replayed.graphs) {
        for (const CallNodes& call : sampled.graph->calls) {
            const Group& group = replayed.job.capture().at(call.rank).summary().groups[std::size_t(call.call->group())];
            if (call.transfer != noNode && sampled.onPath(call.transfer) > 0 && !isSolitary(group) &&
                call.call->awaitedPeer() < 0 &&
                (!opOf(replayed, call) || !absentMembersOf(replayed, call.rank, *call.call).isEmpty()))
                sum += sampled.onPath(call.transfer);
        }
    }
    return sum;
}

} // namespace rankline
