#include "model/match/matcher.h"

#include "model/base/median.h"
#include "model/base/text.h"
#include "model/match/pairing.h"

#include <cmath>
#include <deque>
#include <map>
#include <set>

namespace rankline {
namespace {

/// Rough offsets between the ranks that decided links connect: a union-find whose edges carry offsets.
class KnownClocks {
public:
    /// What takes a time of rank `from` to the clock of rank `to`.
    std::optional<Time> offset(int from, int to) const
    {
        const Edge a = toRoot(from);
        const Edge b = toRoot(to);
        return a.parent == b.parent ? std::optional(a.offset - b.offset) : std::nullopt;
    }

    void join(int from, int to, Time offset)
    {
        Edge a = toRoot(from);
        Edge b = toRoot(to);
        if (a.parent == b.parent)
            return;
        if (m_descendants[a.parent] > m_descendants[b.parent]) {
            std::swap(a, b);
            offset = -offset;
        }
        m_edges[a.parent] = {b.parent, offset + b.offset - a.offset};
        m_descendants[b.parent] += m_descendants[a.parent] + 1;
    }

private:
    struct Edge {
        int parent = 0;
        Time offset = 0;
    };

    Edge toRoot(int rank) const
    {
        Edge path{rank, 0};
        for (auto edge = m_edges.find(rank); edge != m_edges.end(); edge = m_edges.find(path.parent))
            path = {edge->second.parent, path.offset + edge->second.offset};
        return path;
    }

    std::map<int, Edge> m_edges;
    std::map<int, int> m_descendants;
};

/// A sequence, and the ways to lay it against the base of its group.
struct Link {
    const CallSequence* own = nullptr;
    std::vector<Pairing> pairings; ///< the best first; once decided, that one alone

    const Pairing& best() const { return pairings.front(); }
    double margin() const { return pairings.size() > 1 ? pairings[1].cost - best().cost : 3; }
    /// How much better the ends agree than under any other shift.
    double timingMargin() const
    {
        double margin = pairings.size() > 1 ? HUGE_VAL : 0;
        for (std::size_t n = 1; n < pairings.size(); ++n)
            margin = std::min(margin, pairings[n].timing - best().timing);
        return margin;
    }
    /// Another pairing that fits as well on comparable evidence.
    const Pairing* rival() const
    {
        constexpr double tie = 0.3;
        const auto found = std::find_if(pairings.begin() + 1, pairings.end(), [&](const Pairing& other) {
            return other.fit < best().fit + tie && 2 * other.pairs.size() > best().pairs.size();
        });
        return found == pairings.end() ? nullptr : &*found;
    }
};

struct LinkedGroup {
    const Bucket* bucket = nullptr;
    const CallSequence* base = nullptr;
    std::vector<Link> links;
};

using MembersByPosition = std::map<std::int64_t, std::vector<Member>>;

bool hasSequenceNumbers(const Bucket& bucket)
{
    return bucket.kind == Bucket::Kind::Collectives &&
           std::all_of(bucket.sequences.begin(), bucket.sequences.end(), [](const CallSequence& sequence) {
               return std::all_of(sequence.entries.begin(), sequence.entries.end(),
                                  [](const auto& entry) { return entry.call->sequence >= 0; });
           });
}

/// Takes out the links that belong to another communicator with the same short hash: those that differ in content,
/// and those beyond a clear gap in timing whose shift is no better than any other.
std::vector<const CallSequence*> removeStrangers(LinkedGroup& group)
{
    constexpr double clearGap = 2;
    constexpr double distinctShift = 1.5;
    const double looseTiming = std::log(80.0);
    auto& links = group.links;
    std::stable_sort(links.begin(), links.end(),
                     [](const Link& a, const Link& b) { return a.best().timing < b.best().timing; });

    std::vector<const CallSequence*> strangers;
    std::vector<Link> kept;
    std::set<int> ranks{group.base->rank};
    for (Link& link : links) {
        const Pairing& best = link.best();
        const bool isBeyondGap = !kept.empty() && best.pairs.size() >= 4 && best.timing > looseTiming &&
                                 best.timing > kept.back().best().timing + clearGap &&
                                 link.timingMargin() < distinctShift;
        if (isBeyondGap || best.mismatch > 0.5 || !ranks.insert(link.own->rank).second)
            strangers.push_back(link.own);
        else
            kept.push_back(std::move(link));
    }
    links = std::move(kept);
    return strangers;
}

class Matcher {
public:
    Matcher(const Capture& capture, const CancelToken& cancel) : m_capture(capture), m_cancel(cancel) {}

    MatchedCalls run()
    {
        std::vector<Bucket> buckets = sortIntoBuckets(m_capture);
        for (const Bucket& bucket : buckets) {
            if (hasSequenceNumbers(bucket))
                matchBySequenceNumber(bucket);
            else if (bucket.kind != Bucket::Kind::LooseMessages)
                link(bucket);
        }
        decideLinks();
        for (const LinkedGroup& group : m_linked)
            addGroup(*group.bucket, group.bucket->name, positionsOf(group), ranksOf(group));
        for (Bucket& bucket : buckets) {
            if (bucket.kind == Bucket::Kind::LooseMessages)
                matchNeighbours(bucket);
        }
        return std::move(m_result);
    }

private:
    void matchBySequenceNumber(const Bucket& bucket)
    {
        // Coalesced calls share a number, and then count in their order.
        std::map<std::pair<std::int64_t, int>, std::vector<Member>> byNumber;
        QList<int> ranks;
        for (const CallSequence& sequence : bucket.sequences) {
            ranks << sequence.rank;
            std::map<std::int64_t, int> seen;
            std::map<int, std::vector<Time>> differences;
            for (const auto& entry : sequence.entries) {
                auto& members = byNumber[{entry.call->sequence, seen[entry.call->sequence]++}];
                if (!members.empty())
                    differences[members.front().rank].push_back(members.front().call->range.end - entry.end);
                members.push_back({sequence.rank, entry.call});
            }
            for (const auto& [other, values] : differences)
                m_clocks.join(sequence.rank, other, median(values));
        }
        MembersByPosition positions;
        for (auto& [number, members] : byNumber)
            positions.emplace(std::ssize(positions), std::move(members));
        addGroup(bucket, bucket.name, std::move(positions), ranks);
    }

    void link(const Bucket& bucket)
    {
        std::vector<const CallSequence*> left;
        left.reserve(bucket.sequences.size());
        for (const CallSequence& sequence : bucket.sequences)
            left.push_back(&sequence);
        while (left.size() > 1) {
            const auto longest = std::max_element(left.begin(), left.end(),
                                                  [](const auto* a, const auto* b) { return a->size() < b->size(); });
            LinkedGroup group{&bucket, *longest, {}};
            left.erase(longest);
            std::vector<const CallSequence*> unlinked;
            for (const CallSequence* own : left) {
                m_cancel.check();
                if (auto pairings = bestPairings(*own, *group.base); pairings.empty())
                    unlinked.push_back(own);
                else
                    group.links.push_back({own, std::move(pairings)});
            }
            if (bucket.mayHoldStrangers) {
                const auto strangers = removeStrangers(group);
                unlinked.insert(unlinked.end(), strangers.begin(), strangers.end());
            }
            if (!group.links.empty())
                m_linked.push_back(std::move(group));
            left = std::move(unlinked);
        }
    }

    void decideLinks()
    {
        std::multimap<double, std::pair<const LinkedGroup*, Link*>, std::greater<>> byConfidence;
        for (LinkedGroup& group : m_linked) {
            const double trust = group.bucket->kind == Bucket::Kind::Collectives ? 1 : 0.5;
            for (Link& link : group.links) {
                const double evidence = std::sqrt(double(std::min<std::size_t>(link.best().pairs.size(), 25)));
                byConfidence.insert({link.rival() ? 0 : trust * link.margin() * evidence, {&group, &link}});
            }
        }
        for (const auto& [confidence, entry] : byConfidence) {
            m_cancel.check();
            decide(*entry.first, *entry.second);
        }
    }

    void decide(const LinkedGroup& group, Link& link)
    {
        auto& pairings = link.pairings;
        if (const auto known = m_clocks.offset(link.own->rank, group.base->rank)) {
            const Time tolerance = link.best().tolerance;
            if (std::abs(link.best().offset - *known) > tolerance) {
                if (auto near = pairingNear(*link.own, *group.base, *known))
                    pairings.push_back(std::move(*near));
                const auto cost = [&](const Pairing& pairing) {
                    return pairing.cost + 0.5 * std::log(double(std::abs(pairing.offset - *known) + tolerance));
                };
                std::stable_sort(pairings.begin(), pairings.end(),
                                 [&](const Pairing& a, const Pairing& b) { return cost(a) < cost(b); });
            }
        } else {
            if (const Pairing* rival = link.rival()) {
                const QString apart = formatDuration(std::abs(rival->offset - link.best().offset));
                m_result.ties.push_back({.problem = Problem::AmbiguousMatch,
                                         .source = m_capture.at(link.own->rank).source,
                                         .detail = fill(Text::tr("group %1, %2 apart"), group.bucket->name, apart),
                                         .rank = link.own->rank});
            }
            m_clocks.join(link.own->rank, group.base->rank, link.best().offset);
        }
        pairings.resize(1);
    }

    /// A position is an index of the base. Calls before and after its recording continue the count.
    static MembersByPosition positionsOf(const LinkedGroup& group)
    {
        MembersByPosition positions;
        std::map<int, TimeRange> beyondBase; // on the base's clock
        for (int j = 0; j < group.base->size(); ++j)
            positions[j].push_back({group.base->rank, (*group.base)[j].call});
        for (const Link& link : group.links) {
            const auto& pairs = link.best().pairs;
            for (const auto& [i, j] : pairs)
                positions[j].push_back({link.own->rank, (*link.own)[i].call});
            const auto place = [&](int position, int index) {
                const Collective& call = *(*link.own)[index].call;
                const Time offset = link.best().offset;
                auto& members = positions[position];
                if (members.empty())
                    beyondBase[position] = {call.range.start + offset, call.range.end + offset};
                if (members.empty() || (members.front().call->kind == call.kind &&
                                        canMeet(call, offset, beyondBase[position].widened(2 * link.best().tolerance))))
                    members.push_back({link.own->rank, &call});
            };
            for (int i = 0; pairs.front().second == 0 && i < pairs.front().first; ++i)
                place(i - pairs.front().first, i);
            const bool reachesEnd = pairs.back().second == group.base->size() - 1;
            for (int i = pairs.back().first + 1; reachesEnd && i < link.own->size(); ++i)
                place(pairs.back().second + i - pairs.back().first, i);
        }
        return positions;
    }

    static QList<int> ranksOf(const LinkedGroup& group)
    {
        QList<int> ranks{group.base->rank};
        for (const Link& link : group.links)
            ranks << link.own->rank;
        std::sort(ranks.begin(), ranks.end());
        return ranks;
    }

    void matchNeighbours(Bucket& bucket)
    {
        for (std::size_t n = 1; n < bucket.sequences.size(); ++n) {
            m_cancel.check();
            CallSequence& own = bucket.sequences[n];
            const CallSequence& base = bucket.sequences[n - 1];
            if (own.rank == base.rank)
                continue;
            Pairing pairing = pairByCoincidence(own, base, std::nullopt);
            // Known offsets are rough, so they only overrule a result that is off by far more than drift explains.
            if (const auto known = m_clocks.offset(own.rank, base.rank);
                known && (pairing.pairs.empty() || std::abs(*known - pairing.offset) > 10 * pairing.tolerance))
                pairing = pairByCoincidence(own, base, known);
            MembersByPosition positions;
            for (const auto& [i, j] : pairing.pairs) {
                positions[j] = {{base.rank, base[j].call}, {own.rank, own[i].call}};
                own.entries[std::size_t(i)].call = nullptr;
            }
            if (!positions.empty())
                m_clocks.join(own.rank, base.rank, pairing.offset);
            addGroup(bucket, fill(u"%1 %2↔%3"_s, bucket.name, base.rank, own.rank), std::move(positions),
                     {base.rank, own.rank});
        }
    }

    void addGroup(const Bucket& bucket, const QString& name, MembersByPosition&& positions, const QList<int>& ranks)
    {
        const std::size_t before = m_result.ops.size();
        for (auto& [position, members] : positions) {
            if (members.size() < 2)
                continue;
            std::sort(members.begin(), members.end(), [](Member a, Member b) { return a.rank < b.rank; });
            m_result.ops.push_back({int(m_result.groups.size()), std::move(members)});
        }
        if (m_result.ops.size() > before)
            m_result.groups.push_back(
                {name, ranks, bucket.kind != Bucket::Kind::Collectives, before, m_result.ops.size() - before});
    }

    const Capture& m_capture;
    const CancelToken& m_cancel;
    KnownClocks m_clocks;
    std::deque<LinkedGroup> m_linked;
    MatchedCalls m_result;
};

} // namespace

MatchedCalls matchCalls(const Capture& capture, const CancelToken& cancel)
{
    return Matcher(capture, cancel).run();
}

} // namespace rankline
