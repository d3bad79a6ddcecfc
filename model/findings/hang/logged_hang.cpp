#include "model/findings/hang/logged_hang.h"

#include "model/base/text.h"
#include "model/findings/hang/diagnosis.h"
#include "model/findings/hang/habits.h"

namespace rankline {
namespace {

QString mismatchBasisText(Mismatch::Basis basis)
{
    switch (basis) {
    case Mismatch::Basis::Unknown:
        return Text::tr("The dumps do not tell which is right.");
    case Mismatch::Basis::OtherMembers:
        return Text::tr("Most members made the latter.");
    case Mismatch::Basis::ParallelGroups:
        return Text::tr("Parallel groups made the latter.");
    case Mismatch::Basis::EarlierSteps:
        return Text::tr("Earlier steps had the latter.");
    case Mismatch::Basis::SkippedCall:
        return Text::tr(
            "Most members skipped the second of these calls, which they made at this point in earlier steps.");
    }
    return {};
}

QString ranksPhrase(const QList<int>& ranks)
{
    return fill(ranks.size() == 1 ? Text::tr("rank %1") : Text::tr("ranks %1"), formatRanks(ranks));
}

/// Puts a diagnosis into words.
class HangTeller {
public:
    HangTeller(const CallLogs& logs, const HangDiagnosis& diagnosis) : m_logs(logs), m_diagnosis(diagnosis) {}

    /// The claim, then the details, then the hint.
    std::array<QString, 3> tell() const
    {
        using enum HangDiagnosis::Kind;
        const QString ranks = ranksPhrase(m_diagnosis.ranks);
        switch (m_diagnosis.kind) {
        case AllFinished:
            return {Text::tr("Nothing hangs: every call in the dumps has finished."),
                    {},
                    Text::tr("Dumps hold no times. To see whether a rank is slow, record a profile.")};
        case Running:
            return running();
        case UnknownRanks:
            return {fill(Text::tr("Who waits for whom cannot be known: the dump taken for %1 lists groups without it."),
                         ranks),
                    {},
                    Text::tr("A dump's rank is known only from its file name. Rename the files so that each name ends "
                             "with the global rank.")};
        case UnreadDump:
            return {fill(Text::tr("Whether the job hangs cannot be known: %1 may be missing from %2, but not every "
                                  "dump could be read."),
                         ranksPhrase(missingFromCall()), whatAndWhere(*m_diagnosis.call)),
                    {},
                    Text::tr("Copy the dumps again. If one was cut when its rank was killed, begin with that rank.")};
        case UnlistedCalls:
            return {fill(Text::tr("Whether the job hangs cannot be known: no calls were dumped for %1."), ranks),
                    m_diagnosis.isStuck ? Text::tr("Some calls are unfinished, but the call counts alone do not show "
                                                   "which rank is waiting for which.")
                                        : QString(),
                    Text::tr("Dump again with the calls included, and with a trace buffer larger than 0.")};
        case UnpairedCalls:
            return {
                fill(Text::tr("Who waits for whom cannot be known: the unfinished calls of %1 name no peers."), ranks),
                {},
                Text::tr("If the job did stop there, compare the stacks of these calls, and check the network.")};
        case DifferentCall:
            return m_diagnosis.mismatch ? differentCall(*m_diagnosis.mismatch) : std::array<QString, 3>();
        case LoneCall:
            return {fill(Text::tr("The job hangs: %1 made a call that no other member made."), ranks), outOfOrder(),
                    sameCallsHint()};
        case NeverArrives:
            return neverArrives();
        case NoDump:
            return noDump();
        case Circle:
            if (m_diagnosis.isOutOfOrder)
                return {fill(Text::tr("The job hangs: %1 left the usual order of calls, so ranks wait for each other."),
                             ranks),
                        outOfOrder(), sameCallsHint()};
            return {fill(Text::tr("The job hangs: %1 wait for each other in different calls."), ranks),
                    Text::tr("The dumps do not tell which of them is out of order."), sameCallsHint()};
        case TimedOut:
            return {fill(Text::tr("The job hangs: %1 timed out on %2, though every member had reached it."),
                         whatAndWhere(*m_diagnosis.call), ranksPhrase(ranksByCall().first)),
                    otherCalls(),
                    Text::tr("No call is wrong or missing. Check the network and the devices of these ranks.")};
        }
        return {};
    }

private:
    static QString sameCallsHint()
    {
        return Text::tr("Every member must make the same calls in the same order. Look for a branch that depends on "
                        "the rank or on its data.");
    }

    QString caveat() const
    {
        return m_diagnosis.hasTimedOut ? QString()
                                       : u' ' + Text::tr("A dump does not record how long a call has waited, so dumps "
                                                         "of a job that is still running can look the same.");
    }

    QString whatAndWhere(const LoggedCall& call) const
    {
        if (!call.isListed)
            return m_logs.locate(call);
        return fill(Text::tr("%1, %2"), m_logs.describe(call), m_logs.locate(call));
    }

    QString withCaller(const QString& text, const LoggedCall& call) const
    {
        const QString caller = m_logs.factsOf(call).caller;
        return caller.isEmpty() ? text : fill(Text::tr("%1, from %2"), text, caller);
    }

    QString waiters() const
    {
        QList<int> directly;
        QList<int> through;
        for (const auto& [rank, standing] : m_diagnosis.standings) {
            const bool awaitsRoot = std::ranges::any_of(m_diagnosis.ranks, [&, &awaited = standing.awaited](int root) {
                return std::ranges::binary_search(awaited, root);
            });
            if (standing.state == Standing::State::Waits)
                (awaitsRoot ? directly : through) << rank;
        }
        return through.isEmpty() ? fill(Text::tr("Waiting: %1."), ranksPhrase(directly))
                                 : fill(Text::tr("Waiting directly: %1. Waiting indirectly, through other ranks: %2."),
                                        ranksPhrase(directly), ranksPhrase(through));
    }

    /// Those of the diagnosis's ranks that its call waits for. The others need not even be in its group.
    QList<int> missingFromCall() const
    {
        QList<int> missing;
        std::ranges::set_intersection(m_diagnosis.ranks, m_diagnosis.standings.at(m_diagnosis.call->rank).awaited,
                                      std::back_inserter(missing));
        return missing;
    }

    /// Those that stand in its call, and the others.
    std::pair<QList<int>, QList<int>> ranksByCall() const
    {
        const LoggedCall& call = *m_diagnosis.call;
        std::pair<QList<int>, QList<int>> ranks;
        for (const int rank : m_diagnosis.ranks) {
            const LoggedCall* own = m_diagnosis.standings.at(rank).call;
            const bool isInIt = own && own->group == call.group && own->call->sequence() == call.call->sequence() &&
                                (!call.call->isPointToPoint() || rank == call.rank);
            (isInIt ? ranks.first : ranks.second) << rank;
        }
        return ranks;
    }

    QString otherCalls() const
    {
        const QList<int> others = ranksByCall().second;
        return others.isEmpty() ? QString() : fill(Text::tr("In other such calls: %1."), ranksPhrase(others));
    }

    QString firstAbsence() const
    {
        return fill(Text::tr("Missing from %1: %2."), whatAndWhere(*m_diagnosis.call), ranksPhrase(missingFromCall()));
    }

    std::array<QString, 3> neverArrives() const
    {
        const QString ranks = ranksPhrase(m_diagnosis.ranks);
        const bool isInCall = m_diagnosis.standings.at(m_diagnosis.ranks.front()).state == Standing::State::Finishing;
        const QString hint =
            (isInCall ? Text::tr("That rank's device or process stopped: see its log, and the "
                                 "device's errors.")
                      : Text::tr("That rank is outside any call: see its log, and its stack with py-spy.")) +
            caveat();
        const QString details = waiters() + u' ' + lastCall();
        if (missingFromCall() != m_diagnosis.ranks)
            return {fill(Text::tr("The job hangs: %1 never arrive at the calls that wait for them."), ranks),
                    firstAbsence() + u' ' + details, hint};
        return {fill(m_diagnosis.ranks.size() == 1 ? Text::tr("The job hangs: %1 never arrives at %2.")
                                                   : Text::tr("The job hangs: %1 never arrive at %2."),
                     ranks, whatAndWhere(*m_diagnosis.call)),
                details, hint};
    }

    std::array<QString, 3> noDump() const
    {
        const QString ranks = ranksPhrase(m_diagnosis.ranks);
        const QString hint =
            Text::tr("A rank that crashed or was killed writes no dump: see its log. If its dump exists, add it.") +
            caveat();
        if (missingFromCall() != m_diagnosis.ranks)
            return {fill(Text::tr("The job hangs: it waits for one of %1, which left no dumps."), ranks),
                    firstAbsence() + u' ' + waiters(), hint};
        return {fill(m_diagnosis.ranks.size() == 1
                         ? Text::tr("The job hangs: it waits for %1, which left no dump, in %2.")
                         : Text::tr("The job hangs: it waits for one of %1, which left no dumps, in %2."),
                     ranks, whatAndWhere(*m_diagnosis.call)),
                waiters(), hint};
    }

    QString lastCall() const
    {
        const int rank = m_diagnosis.ranks.front();
        const LoggedCall* last = m_diagnosis.standings.at(rank).call;
        if (!last)
            return fill(Text::tr("The dump of rank %1 lists no call."), rank);
        return fill(!last->isFinished ? Text::tr("Rank %1 is still in %2, which other members have finished.")
                    : last->isListed  ? Text::tr("The last call of rank %1 was %2.")
                                      : Text::tr("Rank %1 has finished all that it began, up to %2."),
                    rank, withCaller(whatAndWhere(*last), *last));
    }

    QString outOfOrder() const
    {
        const LoggedCall& call = *m_diagnosis.call;
        const LoggedCall& usual = *usualCallInPlaceOf(m_logs, call);
        return fill(
            Text::tr(
                "Rank %1 called %2. At the same point in its earlier sequence of calls, it called %3 in group %4."),
            call.rank, withCaller(whatAndWhere(call), call), m_logs.describe(usual), m_logs.groupOf(usual).name);
    }

    std::array<QString, 3> running() const
    {
        if (!m_diagnosis.call) {
            return {Text::tr("No hang shows: the dumps end at different calls, as those of a running job do."),
                    m_diagnosis.ranks.isEmpty()
                        ? QString()
                        : fill(Text::tr("Behind the others: %1."), ranksPhrase(m_diagnosis.ranks)),
                    Text::tr("If the job did stop, begin with those, and take all dumps again while it stands still.")};
        }
        return {
            fill(Text::tr("No rank is missing from a call. On %1, %2 has not finished, although every member has "
                          "reached it."),
                 ranksPhrase(ranksByCall().first), whatAndWhere(*m_diagnosis.call)),
            (Text::tr("The dumps do not say whether it is stuck or merely under way.") + u' ' + otherCalls()).trimmed(),
            Text::tr("If the job did stop there, check the network and the devices of these ranks.")};
    }

    std::array<QString, 3> differentCall(const Mismatch& mismatch) const
    {
        const LoggedCall& wrong = *mismatch.camps.back().front();
        const LoggedCall& right = *mismatch.camps.front().front();
        const QString calls =
            fill(Text::tr("At %1, rank %2 made %3, but rank %4 made %5."), m_logs.locate(wrong), wrong.rank,
                 withCaller(m_logs.describe(wrong), wrong), right.rank, withCaller(m_logs.describe(right), right));
        const bool isDecided = mismatch.basis != Mismatch::Basis::Unknown;
        const QString claim =
            m_diagnosis.isStuck
                ? (isDecided ? Text::tr("The job hangs: %1 made a different call.")
                             : Text::tr("The job hangs: %1 made different calls."))
                : Text::tr("Nothing hangs, but a call on %1 did not fit the others, so its result is wrong.");
        return {fill(claim, ranksPhrase(m_diagnosis.ranks)), calls + u' ' + mismatchBasisText(mismatch.basis),
                sameCallsHint()};
    }

    const CallLogs& m_logs;
    const HangDiagnosis& m_diagnosis;
};

} // namespace

Finding explainCallLogs(const Capture& capture, const CancelToken& cancel)
{
    const CallLogs logs(capture, cancel);
    const HangDiagnosis diagnosis = diagnoseHang(logs, cancel);
    const auto [claim, details, hint] = HangTeller(logs, diagnosis).tell();
    Finding finding{.kind = diagnosis.isHang() ? Finding::Kind::Hang : Finding::Kind::CannotTell,
                    .ranks = diagnosis.ranks,
                    .claim = claim,
                    .message = details.isEmpty() ? claim : claim + u' ' + details,
                    .hint = hint};
    if (diagnosis.call) {
        finding.name = diagnosis.call->call->name();
        finding.evidence = diagnosis.call->place();
    }
    return finding;
}

} // namespace rankline
