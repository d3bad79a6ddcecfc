#include "model/align/match/buckets.h"

#include "model/base/text.h"

#include <QSet>

#include <array>
#include <map>
#include <set>
#include <unordered_map>

namespace rankline {
namespace {

struct GroupOnRank {
    int rank = 0;
    const Group* group = nullptr;
    std::vector<const Collective*> calls;
    bool hasStepNumbers = false;
};

/// What the ranks say about one communicator.
struct Communicator {
    QString identity;
    QList<int> members;
    std::vector<GroupOnRank> parts;

    bool isKnown() const { return !identity.isEmpty() || !members.isEmpty(); }
    /// Either fact may be missing on some ranks, but one must be shared and none may differ.
    bool is(const Group& group) const
    {
        const bool bothNamed = !identity.isEmpty() && !group.identity.isEmpty();
        const bool bothListed = !members.isEmpty() && !group.members.isEmpty();
        return (bothNamed || bothListed) && (!bothNamed || identity == group.identity) &&
               (!bothListed || members == group.members);
    }
    bool hasPartOn(int rank) const
    {
        return std::any_of(parts.begin(), parts.end(), [&](const GroupOnRank& part) { return part.rank == rank; });
    }
};

bool namesNoGroup(const Group& group)
{
    return group.name.isEmpty() && group.identity.isEmpty() && group.members.isEmpty();
}

CallSequence::Entry entryFor(const Collective& call, const QString& kind)
{
    const bool isMessage = call.isSend() || call.isReceive();
    return {call.range.end,
            isMessage ? 0 : qHash(kind),
            sizesMayDiffer(kind) && !isMessage ? -1 : recordedSizeOf(call),
            call.step,
            &call,
            call.isSend(),
            call.isReceive()};
}

/// One kernel serves messages and all-to-all, and only its launch tells which. Where a rank's first ones were launched
/// before the recording and all later ones are all-to-all, this is the first of the later ones.
const Collective* firstLaunchedAllToAll(const std::vector<const Collective*>& calls)
{
    const auto first =
        std::find_if(calls.begin(), calls.end(), [](const Collective* call) { return call->kind() == u"alltoall"; });
    const auto isMessage = [&](const Collective* call) {
        return call->isPointToPoint() && call->name() == (*first)->name();
    };
    return first == calls.end() || std::any_of(first, calls.end(), isMessage) ? nullptr : *first;
}

/// But for the first messages, which may have been launched before the recording.
bool knowsAllPeers(const GroupOnRank& part)
{
    const auto lacksPeer = [](const Collective* call) { return call->isPointToPoint() && call->peer() < 0; };
    const auto known = std::ranges::find_if(part.calls, [](const Collective* call) { return call->peer() >= 0; });
    return std::none_of(known == part.calls.end() ? part.calls.begin() : known, part.calls.end(), lacksPeer);
}

/// Whether the loaded ranks receive about as many single messages as they send each other. If not, the other ends of
/// some lie in batches.
bool singleMessagesPairUp(const std::vector<GroupOnRank>& parts)
{
    std::map<std::pair<int, int>, std::array<int, 2>> counts; // sends and receives, by source and target
    std::set<int> ranks;
    for (const GroupOnRank& part : parts) {
        ranks.insert(part.rank);
        for (const Collective* call : part.calls) {
            if (call->isSend())
                ++counts[{part.rank, call->peer()}][0];
            else if (call->isReceive())
                ++counts[{call->peer(), part.rank}][1];
        }
    }
    return std::ranges::all_of(counts, [&](const auto& channel) {
        const auto [fewer, more] = std::ranges::minmax(channel.second);
        return 2 * fewer >= more || !ranks.contains(channel.first.first) || !ranks.contains(channel.first.second);
    });
}

/// Every rank of the job, loaded or not.
QList<int> worldOf(const Capture& capture)
{
    QList<int> world = capture.rankNumbers() + capture.missingRanks;
    std::sort(world.begin(), world.end());
    world.erase(std::unique(world.begin(), world.end()), world.end());
    return world;
}

void addPart(Communicator& communicator, GroupOnRank part)
{
    if (!communicator.parts.empty() && communicator.parts.back().rank == part.rank) {
        auto& calls = communicator.parts.back().calls;
        calls.insert(calls.end(), part.calls.begin(), part.calls.end());
        std::sort(calls.begin(), calls.end()); // they point into one vector, which is in time order
    } else {
        communicator.parts.push_back(std::move(part));
    }
}

void addKnownPart(std::vector<Communicator>& family, GroupOnRank part)
{
    const Group& group = *part.group;
    auto found = std::find_if(family.begin(), family.end(), [&](const Communicator& c) { return c.is(group); });
    if (found == family.end())
        found = family.insert(found, {group.identity, group.members, {}});
    if (found->members.isEmpty())
        found->members = group.members;
    addPart(*found, std::move(part));
}

/// It joins the communicator that lists its rank, or the only one that could, or else the other unknown ones.
void addUnknownPart(std::vector<Communicator>& family, GroupOnRank part)
{
    auto found = std::find_if(family.begin(), family.end(), [&](const Communicator& c) {
        return (c.members.contains(part.rank) || (family.size() == 1 && c.members.isEmpty())) &&
               !c.hasPartOn(part.rank);
    });
    if (found == family.end())
        found = std::find_if(family.begin(), family.end(), [](const Communicator& c) { return !c.isKnown(); });
    if (found == family.end())
        found = family.insert(found, Communicator());
    if (namesNoGroup(*part.group))
        addPart(*found, std::move(part));
    else
        found->parts.push_back(std::move(part));
}

/// Steps that were inferred, or are ranges of one name, count from the start of each rank's recording. Their numbers
/// say nothing about what happened at the same time.
bool recordsStepNumbers(const Rank& rank)
{
    const std::vector<Step>& steps = rank.summary().steps;
    if (steps.empty() || rank.summary().collectives.empty())
        return true;
    return !steps.front().isInferred &&
           (steps.size() == 1 || std::ranges::count(*rank.file->labels(), Role::Step, &Label::role) != 1);
}

std::map<QString, std::vector<Communicator>> communicatorsByFamily(const Capture& capture)
{
    std::map<QString, std::vector<Communicator>> families;
    std::vector<GroupOnRank> unknown;
    for (const Rank& rank : capture.ranks) {
        std::vector<GroupOnRank> parts;
        const bool hasNumbers = recordsStepNumbers(rank);
        for (const Group& group : rank.summary().groups)
            parts.push_back({rank.number, &group, {}, hasNumbers});
        for (const Collective& call : rank.summary().collectives)
            parts.at(std::size_t(call.group())).calls.push_back(&call);
        for (GroupOnRank& part : parts) {
            const Group& group = *part.group;
            if (part.calls.empty() || isSolitary(group))
                continue;
            if (group.identity.isEmpty() && group.members.isEmpty())
                unknown.push_back(std::move(part));
            else
                addKnownPart(families[group.family], std::move(part));
        }
    }
    for (GroupOnRank& part : unknown) {
        auto& family = families[part.group->family];
        addUnknownPart(family, std::move(part));
    }
    return families;
}

QString communicatorName(const Communicator& communicator)
{
    const Group& group = *communicator.parts.front().group;
    if (!group.name.isEmpty())
        return group.name;
    return group.family.isEmpty() ? Text::tr("unnamed") : group.family;
}

/// Where the calls of one type go, and as what.
struct Route {
    Bucket* bucket = nullptr;
    CallSequence::Entry entry;
};

/// Collectives, each direction of sends and receives, and other messages keep their order only among themselves.
void splitIntoBuckets(const Communicator& communicator, const QList<int>& world,
                      const std::function<void(Bucket)>& visit)
{
    const QString name = communicatorName(communicator);
    const auto& parts = communicator.parts;
    const bool isUngrouped = !communicator.isKnown() && namesNoGroup(*parts.front().group);
    QList<int> members = isUngrouped ? world : communicator.members;
    if (members.isEmpty()) {
        for (const GroupOnRank& part : parts)
            members << part.rank;
    }
    const bool isPair = parts.size() == 2 && members.size() <= 2 && parts[0].rank != parts[1].rank;
    Bucket collectives{Bucket::Kind::Collectives, name, !communicator.isKnown(), {}, members, isUngrouped};
    Bucket loose = collectives;
    loose.kind = isPair ? Bucket::Kind::Messages : Bucket::Kind::LooseMessages;
    std::map<std::pair<int, int>, Bucket> channels;
    // A batch with several peers is the counterpart of others that have one, so the peers help only if all are known.
    const bool batchesHavePeers = std::ranges::all_of(parts, knowsAllPeers);
    const auto holdsBatches = [](const GroupOnRank& part) {
        return std::ranges::any_of(part.calls, [](const Collective* call) {
            return call->isPointToPoint() && !call->isSend() && !call->isReceive();
        });
    };
    const bool usesChannels = std::ranges::none_of(parts, holdsBatches) || singleMessagesPairUp(parts);
    std::map<std::pair<int, int>, Bucket> exchanges;

    for (const GroupOnRank& part : parts) {
        const int otherOfPair = isPair ? parts[&part == parts.data() ? 1 : 0].rank : -1;
        const Collective* allToAll = firstLaunchedAllToAll(part.calls);
        const auto routeOf = [&](const Collective& call) -> Route {
            const int peer = isPair ? otherOfPair : call.peer();
            const bool isMessage = call.isSend() || call.isReceive();
            if (isMessage && peer == part.rank)
                return {};
            if (isMessage && peer >= 0 && usesChannels)
                return {&channels[call.isSend() ? std::pair(part.rank, peer) : std::pair(peer, part.rank)],
                        entryFor(call, call.kind())};
            if (call.isPointToPoint() && !isPair && batchesHavePeers && peer >= 0 && peer != part.rank) {
                Route route{&exchanges[std::minmax(part.rank, peer)], entryFor(call, call.kind())};
                route.entry.size = -1;
                return route;
            }
            if (allToAll && call.kind() == u"sendrecv" && call.name() == allToAll->name())
                return {&collectives, entryFor(call, allToAll->kind())};
            return {call.isPointToPoint() ? &loose : &collectives, entryFor(call, call.kind())};
        };
        QSet<const Bucket*> begun;
        std::unordered_map<std::size_t, Route> routes; // by type
        for (const Collective* call : part.calls) {
            const auto [known, isNew] = routes.try_emplace(call->typeIndex());
            auto& [bucket, entry] = known->second;
            if (isNew) {
                known->second = routeOf(*call);
                if (bucket && !begun.contains(bucket)) {
                    begun << bucket;
                    bucket->sequences.push_back({part.rank, {}});
                }
            }
            if (bucket) {
                std::tie(entry.end, entry.step, entry.call) =
                    std::tuple(call->range.end, part.hasStepNumbers ? call->step : noStep, call);
                bucket->sequences.back().entries.push_back(entry);
            }
        }
    }

    const auto keep = [&](Bucket& bucket) {
        std::stable_sort(bucket.sequences.begin(), bucket.sequences.end(),
                         [](const CallSequence& a, const CallSequence& b) { return a.rank < b.rank; });
        if (!bucket.sequences.empty() && bucket.sequences.front().rank != bucket.sequences.back().rank)
            visit(std::move(bucket));
    };
    keep(collectives);
    keep(loose);
    for (auto& [ends, channel] : channels) {
        channel.kind = Bucket::Kind::Messages;
        channel.name = fill(u"%1 %2→%3"_s, name, ends.first, ends.second);
        keep(channel);
    }
    for (auto& [ends, exchange] : exchanges) {
        exchange.kind = Bucket::Kind::Messages;
        exchange.name = fill(u"%1 %2↔%3"_s, name, ends.first, ends.second);
        keep(exchange);
    }
}

} // namespace

std::vector<QList<int>> declaredMemberLists(const Capture& capture)
{
    std::set<QList<int>> lists;
    for (const Rank& rank : capture.ranks) {
        for (const DeclaredGroup& group : rank.summary().declaredGroups)
            lists.insert(group.members);
    }
    return {lists.begin(), lists.end()};
}

void forEachBucket(const Capture& capture, const CancelToken& cancel, const std::function<void(Bucket)>& visit)
{
    const QList<int> world = worldOf(capture);
    std::size_t all = 1;
    for (const Rank& rank : capture.ranks)
        all += rank.summary().collectives.size();
    std::size_t done = 0;
    for (auto& [family, communicators] : communicatorsByFamily(capture)) {
        for (Communicator& communicator : communicators) {
            cancel.checkAt(done, all);
            for (const GroupOnRank& part : communicator.parts)
                done += part.calls.size();
            splitIntoBuckets(std::exchange(communicator, {}), world, visit);
        }
    }
}

} // namespace rankline
