#include "model/analysis/report.h"

#include "model/analysis/blame.h"
#include "model/analysis/causes.h"
#include "model/analysis/waits.h"
#include "model/base/median.h"
#include "model/base/text.h"
#include "model/clock/chaining.h"

namespace rankline {
namespace {

/// Finding causes reads blocks, and nobody studies hundreds of stragglers one by one.
constexpr std::size_t stragglersWithCauses = 32;

void sumUpWaits(const Matching& matching, Report& report, const CancelToken& cancel)
{
    std::map<int, RankWaits*> ranks;
    for (RankWaits& rank : report.ranks)
        ranks[rank.rank] = &rank;
    for (const MatchedOp& op : matching.ops()) {
        cancel.check();
        OpSummary summary{.op = std::uint32_t(report.ops.size()), .start = timeLimit, .step = op.call().step};
        std::vector<Time> transfers;
        for (const Wait& wait : waitsIn(op, report.alignment)) {
            ranks[wait.slice.rank]->waiting += wait.waiting;
            ranks[wait.slice.rank]->transfer += wait.transfer;
            transfers.push_back(wait.transfer);
            summary.start = std::min(summary.start, wait.range.start);
            summary.longestWait = std::max(summary.longestWait, wait.waiting);
            if (wait.lateness >= 0)
                std::tie(summary.last, summary.lateness) = std::pair(wait.slice, wait.lateness);
        }
        summary.transfer = median(transfers);
        report.ops.push_back(summary);
    }
    std::stable_sort(report.ops.begin(), report.ops.end(),
                     [](const OpSummary& a, const OpSummary& b) { return a.start < b.start; });
}

void measureRecordedClocks(const Matching& matching, Alignment& alignment)
{
    for (const Rank& rank : matching.capture().ranks) {
        const Placement why = whyUnplaced(matching, rank);
        const bool hasMatches = why == Placement::NotConnected;
        alignment.ranks[rank.number] = {.aligned = hasMatches, .placement = hasMatches ? Placement::Recorded : why};
    }
    measureAlignment(matching, alignment);
}

void noteWhatIsLeftOut(const Matching& matching, Report& report)
{
    const Capture& capture = matching.capture();
    report.missingRanks = capture.missingRanks;
    report.unreadSources =
        int(std::count_if(capture.diagnostics.begin(), capture.diagnostics.end(), [](const Diagnostic& diagnostic) {
            return diagnostic.severity() == Severity::Error || diagnostic.problem == Problem::UnparsedData;
        }));
    for (const Rank& rank : capture.ranks) {
        if (!matching.ops().empty() && whyUnplaced(matching, rank) != Placement::NotConnected)
            report.uncomparedRanks << rank.number;
    }
}

QStringList leftOutSentences(const Report& report)
{
    QStringList sentences;
    if (!report.missingRanks.isEmpty())
        sentences << fill(Text::tr("Missing ranks: %1."), formatRanks(report.missingRanks));
    if (report.unreadSources > 0)
        sentences << fill(Text::tr("Sources that could not be read: %1."), report.unreadSources);
    if (!report.uncomparedRanks.isEmpty())
        sentences << fill(Text::tr("Ranks that share no collective with another: %1."),
                          formatRanks(report.uncomparedRanks));
    return sentences;
}

Report::Outcome outcomeOf(const Matching& matching, const Report& report)
{
    const auto& ranks = matching.capture().ranks;
    if (ranks.size() < 2)
        return Report::Outcome::OneRank;
    if (std::all_of(ranks.begin(), ranks.end(), [](const Rank& rank) { return rank.summary().collectives.empty(); }))
        return Report::Outcome::NoCollectives;
    if (matching.ops().empty())
        return Report::Outcome::NoMatches;
    if (!report.stragglers.empty())
        return Report::Outcome::Stragglers;
    return leftOutSentences(report).isEmpty() ? Report::Outcome::Healthy : Report::Outcome::Incomplete;
}

QString outcomeSentence(const Report& report)
{
    switch (report.outcome) {
    case Report::Outcome::OneRank:
        return Text::tr("There is only one rank, so who waited for whom cannot be known.");
    case Report::Outcome::NoCollectives:
        return Text::tr("No collectives were recorded, so the clocks cannot be compared and who waited for whom "
                        "cannot be known.");
    case Report::Outcome::NoMatches:
        return Text::tr("No collective was recorded on more than one rank, so who waited for whom cannot be known.");
    case Report::Outcome::Healthy:
        return Text::tr("No rank stands out as keeping the others waiting.");
    case Report::Outcome::Incomplete:
        return Text::tr("Whether a rank kept the others waiting cannot be known, since part of the job is left out. "
                        "None of the ranks that could be compared did.");
    case Report::Outcome::Stragglers:
        break;
    }
    const std::vector<Straggler>& stragglers = report.stragglers;
    QList<int> others;
    for (std::size_t n = 1; n < stragglers.size(); ++n)
        others << stragglers[n].rank;
    std::sort(others.begin(), others.end());
    QString worst = stragglers.front().sentence();
    if (others.isEmpty())
        return worst;
    if (others.size() > 8)
        return fill(Text::tr("%1 Another %2 ranks were late too."), worst, others.size());
    return fill(others.size() == 1 ? Text::tr("%1 Rank %2 was late too.") : Text::tr("%1 Ranks %2 were late too."),
                worst, formatRanks(others));
}

} // namespace

QString Cause::kindText() const
{
    switch (kind) {
    case Kind::Annotation:
        return Text::tr("Host range");
    case Kind::HostOp:
        return Text::tr("Host op");
    case Kind::PythonFrame:
        return Text::tr("Python frame");
    case Kind::Kernel:
        return Text::tr("Kernel");
    case Kind::Idle:
        return Text::tr("Idle");
    }
    return {};
}

QString Straggler::sentence() const
{
    QString text =
        steps > 1 ? fill(Text::tr("Rank %1 delayed the others by %2 over %3 steps"), rank, formatDuration(delay), steps)
                  : fill(Text::tr("Rank %1 delayed the others by %2"), rank, formatDuration(delay));
    if (causes.empty())
        return fill(Text::tr("%1."), text);
    constexpr qsizetype longestName = 80;
    const Cause& cause = causes.front();
    const QString name = cause.name.size() > longestName ? cause.name.left(longestName) + u'…' : cause.name;
    return fill(cause.share >= 0.5 ? Text::tr("%1, mostly in %2.") : Text::tr("%1, partly in %2."), text, name);
}

SliceRef Straggler::culprit() const
{
    return causes.empty() || causes.front().slice.id == noSlice ? worst.late : causes.front().slice;
}

TimeRange Straggler::scene(const Capture& capture, const Alignment& alignment, const Cause* cause) const
{
    TimeRange range;
    for (const SliceRef op : {worst.late, worst.typical})
        range.include(alignment.clock(op.rank).toAligned(capture.at(op.rank).file->collective(op.id)->range));
    const Time arrival = alignment.clock(rank).toAligned(worst.lateRange.end);
    range.include({arrival - worst.delay, arrival});
    if (!cause && !causes.empty())
        cause = &causes.front();
    if (cause && cause->range.isValid())
        range.include(alignment.clock(rank).toAligned(cause->range));
    return range.widened(range.length() / 8);
}

QString Report::verdict() const
{
    return (QStringList{outcomeSentence(*this)} + leftOutSentences(*this)).join(u' ');
}

Report analyse(const Matching& matching, const Alignment& alignment, const CancelToken& cancel)
{
    Report report{.alignment = alignment};
    if (alignment.ranks.empty())
        measureRecordedClocks(matching, report.alignment);
    std::vector<Blame> blames = assignBlame(matching, alignment, cancel);
    for (const Blame& blame : blames)
        report.ranks.push_back({.rank = blame.rank, .delay = blame.delay});
    sumUpWaits(matching, report, cancel);

    std::erase_if(blames, [](const Blame& blame) { return !blame.standsOut; });
    std::stable_sort(blames.begin(), blames.end(), [](const Blame& a, const Blame& b) { return a.delay > b.delay; });
    for (const Blame& blame : blames) {
        Straggler straggler{blame.rank, blame.delay, blame.lateSteps, blame.instances.front(), {}};
        if (report.stragglers.size() < stragglersWithCauses)
            straggler.causes = findCauses(matching.capture(), blame.instances, blame.delay, cancel);
        report.stragglers.push_back(std::move(straggler));
    }
    noteWhatIsLeftOut(matching, report);
    report.outcome = outcomeOf(matching, report);
    return report;
}

} // namespace rankline
