#include "model/compare/completeness.h"

#include "model/base/median.h"
#include "model/base/text.h"
#include "model/import/sources/capture_age.h"

#include <QDateTime>
#include <QFileInfo>

namespace rankline {
namespace {

/// A recording of fixed length holds a few steps more or fewer. With less than this share, the job may have died.
constexpr double leastShareOfSteps = 0.75;

/// The clocks of two hosts drift apart by seconds from one run to the next, and runs lie hours apart.
constexpr Time mostClockChange = 600 * second;

bool losesEvents(const Diagnostic& diagnostic)
{
    using enum Problem;
    constexpr std::array losses{UnparsedData, EarlierImport,     NotAFile,           DamagedArchive, LostRecords,
                                CutFile,      TornEvent,         DamagedCompression, NoEvents,       DeviceRecordsStop,
                                EndsEarly,    UncertainReplicas, UnrelatedCalls,     OtherRun,       IdenticalRanks};
    return diagnostic.severity() == Severity::Error || std::ranges::count(losses, diagnostic.problem) > 0;
}

/// Where each night's files join the others, an empty one belongs to no capture, and only its time tells its night.
bool isOfEarlierRun(const Diagnostic& diagnostic, const Capture& capture)
{
    const QFileInfo file(diagnostic.source);
    return !diagnostic.rank && capture.diagnostic(Problem::SeveralCaptures) && file.isFile() &&
           std::ranges::all_of(capture.ranks, [written = file.lastModified().toMSecsSinceEpoch()](const Rank& rank) {
               return written * millisecond < rank.summary().range.start;
           });
}

bool recordsDevice(const Rank& rank)
{
    return std::ranges::any_of(rank.summary().lanes, [](const Lane& lane) {
        return lane.role == LaneRole::Stream && lane.kind == LaneKind::Thread && !lane.rows.empty();
    });
}

/// Those that the other side holds, unless this one says that its job is smaller.
QList<int> lostRanks(const Side& side, const Side& other)
{
    const Capture& capture = side.run->capture();
    const bool knowsSize = std::ranges::any_of(capture.ranks, [](const Rank& r) { return r.summary().worldSize > 0; });
    QList<int> lost = side.scope.ranks || other.scope.ranks ? QList<int>() : other.ranks();
    lost.removeIf([&](int rank) {
        return capture.find(rank) || (knowsSize && !std::ranges::binary_search(capture.missingRanks, rank));
    });
    return lost;
}

/// A rank that dies writes nothing, and its file of the run before stays. On one host that shows by itself. Across
/// hosts it shows as a clock that is far behind where the other run has it.
QList<int> leftoverRanks(const Capture& capture, const Capture& other)
{
    const auto usualStart = [](const Capture& of) {
        std::vector<Time> starts;
        starts.reserve(of.ranks.size());
        for (const Rank& rank : of.ranks)
            starts.push_back(rank.summary().range.start);
        return median(std::move(starts));
    };
    const Time usual = usualStart(capture);
    const Time usualOfOther = usualStart(other);
    std::map<QString, Time> latestStarts;
    for (const Rank& rank : capture.ranks)
        latestStarts[rank.host] = std::max(latestStarts[rank.host], rank.summary().range.start);
    QList<int> leftovers;
    for (const Rank& rank : capture.ranks) {
        const TimeRange own = rank.summary().range;
        const Rank* partner = other.find(rank.number);
        const Time lag = usual - own.start;
        if (isDate(own.start) &&
            ((!rank.host.isEmpty() && own.end < latestStarts[rank.host]) ||
             (partner && lag > 0 && own == partner->summary().range && usual != usualOfOther && own.end < usual) ||
             (partner && std::abs(lag) > mostClockChange &&
              std::abs(lag - (usualOfOther - partner->summary().range.start)) > mostClockChange)))
            leftovers << rank.number;
    }
    return leftovers;
}

QStringList reasonsOfSide(const Side& side, const Side& other, const QString& title, const CancelToken& cancel)
{
    QStringList reasons;
    const Capture& capture = side.run->capture();
    const std::vector<Finding>& findings = side.run->report(cancel).explanation.findings;
    if (const auto hang = std::ranges::find(findings, Finding::Kind::Hang, &Finding::kind);
        hang != findings.end() && side.scope.steps.isEmpty())
        reasons << fill(Text::tr("%1 does not finish. %2"), title, hang->claim);

    std::vector<Diagnostic> losses = side.run->diagnostics(cancel);
    std::erase_if(losses, [&](const Diagnostic& diagnostic) {
        return !losesEvents(diagnostic) || isOfEarlierRun(diagnostic, capture) ||
               (side.scope.ranks && !(diagnostic.rank && side.scope.ranks->contains(*diagnostic.rank)));
    });
    if (!losses.empty()) {
        reasons << fill(Text::tr("%1 is incomplete. Problems found in its files: %2. The first is in %3: %4"), title,
                        losses.size(), QFileInfo(losses.front().source).fileName(), losses.front().message());
    }
    if (const QList<int> lost = lostRanks(side, other); !lost.isEmpty())
        reasons << fill(Text::tr("%1 lacks ranks that the other run has: %2."), title, formatRanks(lost));

    if (const QList<int> leftovers = leftoverRanks(capture, other.run->capture());
        !leftovers.isEmpty() && !side.scope.ranks) {
        reasons << fill(Text::tr("%1 mixes runs: these ranks were not recorded when the others were: %2."), title,
                        formatRanks(leftovers));
    }

    QList<int> hostOnly = side.ranks();
    hostOnly.removeIf([&](int rank) {
        const Rank* partner = other.run->capture().find(rank);
        return !partner || !recordsDevice(*partner) || recordsDevice(capture.at(rank));
    });
    if (!hostOnly.isEmpty()) {
        reasons << fill(Text::tr("%1 lacks the device's records that the other run has, on these ranks: %2."), title,
                        formatRanks(hostOnly));
    }
    return reasons;
}

} // namespace

QStringList reasonsForIncompleteness(const Both<Side>& sides, const Both<QString>& titles, const CancelToken& cancel)
{
    QStringList reasons;
    for (const Which which : {Which::New, Which::Base})
        reasons += reasonsOfSide(sides[which], sides[otherSide(which)], titles[which], cancel);
    const int before = sides.base.run->graph(cancel).steps().count();
    const JobSteps& steps = sides.next.run->graph(cancel).steps();
    const int now = steps.count();
    const QList<int>& judged = sides.next.run->report(cancel).explanation.judgedSteps;
    const bool breaksOff = !judged.isEmpty() && judged.back() != steps.numbers.back();
    if (sides.base.scope.steps.isEmpty() && sides.next.scope.steps.isEmpty() &&
        now < (breaksOff ? 1 : leastShareOfSteps) * before) {
        reasons << fill(Text::tr("%1 may have stopped early: it has %2 of the %3 steps that the base has. If that is "
                                 "meant, choose the steps to compare."),
                        titles.next, now, before);
    }
    return reasons;
}

} // namespace rankline
