#include "model/findings/report/headline.h"

#include "model/base/text.h"

#include <array>
#include <set>

// The report in words: its verdict, and the same as the head of a page.

namespace rankline {
namespace {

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

/// The first finding that blames, and who else is blamed.
QString blameSentence(const Explanation& explanation)
{
    const auto first = std::ranges::find_if(explanation.findings, &Finding::blames);
    std::set<int> others;
    for (const Finding& finding : explanation.findings) {
        if (finding.namesStragglers())
            others.insert(finding.ranks.begin(), finding.ranks.end());
    }
    QString headline = explanation.headline(*first);
    for (const int rank : first->ranks + (headline == first->message ? first->thenLimitedBy : QList<int>()))
        others.erase(rank);
    constexpr std::size_t mostListed = 8;
    if (others.empty())
        return headline;
    if (others.size() > mostListed)
        return fill(Text::tr("%1 Another %2 ranks are late too."), headline, others.size());
    return fill(others.size() == 1 ? Text::tr("%1 Rank %2 is late too.") : Text::tr("%1 Ranks %2 are late too."),
                headline, formatRanks(QList<int>(others.begin(), others.end())));
}

QString outcomeSentence(const Report& report)
{
    const std::vector<Finding>& findings = report.explanation.findings;
    const auto doubt = std::ranges::find(findings, Finding::Kind::CannotTell, &Finding::kind);
    switch (report.outcome) {
    case Report::Outcome::OneRank:
        // A job on one device has nobody to wait for.
        if (!report.missingRanks.isEmpty())
            return Text::tr("Only one rank is loaded, so who waited for whom cannot be known.");
        return doubt != findings.end()                    ? doubt->message
               : report.explanation.judgedSteps.isEmpty() ? Text::tr("No work was recorded.")
                                                          : QString();
    case Report::Outcome::NoCollectives:
        return Text::tr("No collectives were recorded, so the clocks cannot be compared and who waited for whom "
                        "cannot be known.");
    case Report::Outcome::NoMatches:
        return Text::tr("No collective could be matched on two ranks, so who waited for whom cannot be known.");
    case Report::Outcome::CallsOnly:
    case Report::Outcome::UnknownProducer:
        return std::ranges::find_if(findings, &Finding::concernsTime)->message;
    case Report::Outcome::MemoryOnly:
        return findings.empty()                   ? Text::tr("Nothing was allocated.")
               : report.explanation.outOfMemory() ? QString()
                                                  : findings.front().claim;
    case Report::Outcome::Healthy:
        return Text::tr("No rank stands out as keeping the others waiting.");
    case Report::Outcome::Incomplete:
        break;
    case Report::Outcome::Blame:
        return blameSentence(report.explanation);
    }
    // Where nothing was judged, or a kernel may hide the waiting, not even the compared ranks are cleared.
    if (doubt != findings.end() &&
        (!report.leavesPartOut() || report.explanation.judgedSteps.isEmpty() || !doubt->name.isEmpty()))
        return fill(Text::tr("Whether a rank kept the others waiting cannot be known. %1"), doubt->message);
    return Text::tr("Whether a rank kept the others waiting cannot be known, since part of the job is left out. "
                    "None of the ranks that could be compared did.");
}

/// What the step is bound by and what would gain most, unless that is a rank.
QStringList stepSentences(const Report& report)
{
    const Explanation& explanation = report.explanation;
    const Finding* leading = explanation.leading();
    if ((leading && leading->blames()) || explanation.judgedSteps.isEmpty())
        return {};
    QStringList sentences =
        report.outcome == Report::Outcome::Blame ? QStringList() : QStringList{explanation.summary()};
    if (leading)
        sentences << leading->message;
    return sentences;
}

Headline::KeyFigure stepFigure(const Explanation& explanation)
{
    const QString length = formatDuration(explanation.judgedStep);
    if (!explanation.hasSteps)
        return {Text::tr("Recording"), length, Text::tr("no steps recorded")};
    const qsizetype count = explanation.judgedSteps.size();
    if (explanation.unprofiledStep < explanation.judgedStep)
        return {Text::tr("Step time"), formatDuration(explanation.unprofiledStep),
                fill(Text::tr("estimated; %1 with the profiler"), length)};
    return {Text::tr("Step time"), length,
            count == 1 ? Text::tr("from one step") : fill(Text::tr("mean of %1 steps"), count)};
}

Headline::KeyFigure boundFigure(Bound bound)
{
    return {Text::tr("Bound by"),
            bound == Bound::Host            ? Text::tr("The host")
            : bound == Bound::Compute       ? Text::tr("Computing")
            : bound == Bound::Communication ? Text::tr("Communication")
                                            : Text::tr("Cannot tell"),
            bound == Bound::Unknown ? QString() : Text::tr("on the critical path")};
}

std::vector<Headline::KeyFigure> keyFigures(const Explanation& explanation, const DevicePeaks& peaks)
{
    if (explanation.judgedStep <= 0 || explanation.judgedSteps.isEmpty())
        return {};
    std::vector figures{stepFigure(explanation), boundFigure(explanation.bound)};
    if (!explanation.phases.empty()) {
        figures.clear();
        for (const auto& [phase, step] : explanation.phases)
            figures.push_back({phase == ServingPhase::Prefill  ? Text::tr("Prefill")
                               : phase == ServingPhase::Decode ? Text::tr("Decode")
                                                               : Text::tr("Mixed"),
                               formatDuration(step), Text::tr("a step, as recorded")});
        return figures;
    }
    // Each gain counts once those above it are fixed, so they add up. A hang is no part of a usual step.
    Time gain = 0;
    for (const Finding& finding : explanation.findings)
        gain += finding.kind == Finding::Kind::Hang ? 0 : finding.gain;
    const bool isBound = std::ranges::any_of(
        explanation.findings, [](const Finding& finding) { return finding.gain > 0 && finding.gainsAtMost(); });
    if (gain > 0 && gain < explanation.unprofiledStep) {
        figures.push_back(
            {Text::tr("With all fixed"), formatDuration(explanation.unprofiledStep - gain),
             fill(isBound ? Text::tr("at best, %1 less") : Text::tr("predicted, %1 less"), formatDuration(gain))});
    }
    if (const std::optional<double> share = explanation.utilisation(peaks))
        figures.push_back({Text::tr("FLOP utilisation"),
                           *share < 0.005 ? u"<1%"_s : fill(u"%1%"_s, qRound(100 * *share)),
                           fill(Text::tr("of %1 TFLOP/s in 16 bits"), qRound(peaks.teraflops))});
    return figures;
}

} // namespace

Headline headlineOf(const Report& report, const DevicePeaks& peaks)
{
    const Explanation& explanation = report.explanation;
    const Finding* leading = explanation.leading();
    Headline headline{.blames = leading && leading->blames(), .figures = keyFigures(explanation, peaks)};
    if (const Finding* failure = explanation.outOfMemory()) {
        headline.title = failure->claim;
        headline.blames = true;
    } else if (leading && (report.outcome == Report::Outcome::Blame ||
                           (report.outcome == Report::Outcome::OneRank && !leading->cause.isEmpty())))
        headline.title = leading->claim;
    else if (report.outcome == Report::Outcome::CallsOnly || report.outcome == Report::Outcome::UnknownProducer)
        headline.title = explanation.findings.front().claim;
    else if (report.outcome == Report::Outcome::Healthy || explanation.bound == Bound::Unknown)
        headline.title = outcomeSentence(report);
    if (headline.title.isEmpty())
        headline.title = explanation.summary();
    headline.detail = report.verdict().remove(headline.title).simplified();
    return headline;
}

QString Report::whyUnmatched() const
{
    if (!explanation.explainsTime())
        return verdict();
    return alignment.ranks.size() <= 1 ? Text::tr("There is only one rank, so there is nothing to match or align.")
                                       : Text::tr("No collective could be matched between the ranks.");
}

QString Report::verdict() const
{
    const QStringList who = QStringList{outcomeSentence(*this)} + leftOutSentences(*this);
    QStringList more;
    const Finding* leading = explanation.leading();
    // A bound may be larger than the blame that leads, and no table beside the verdict must seem to contradict it.
    const auto largest = std::ranges::max_element(explanation.findings, {}, &Finding::gain);
    if (leading && largest->gain > leading->gain &&
        (largest->gainsAtMost() || largest->kind == Finding::Kind::LaunchBound))
        more << fill(Text::tr("%1 may cost up to %2 more."),
                     largest->kind == Finding::Kind::LaunchBound      ? Text::tr("Launching")
                     : largest->kind == Finding::Kind::PipelineBubble ? Text::tr("The pipeline bubble")
                                                                      : largest->kindText(),
                     formatDuration(largest->gain));
    const bool leadsWithStep = outcome == Outcome::OneRank || outcome == Outcome::Blame;
    const QStringList failure{explanation.outOfMemory() ? explanation.outOfMemory()->claim : QString()};
    return (failure + (leadsWithStep ? stepSentences(*this) + who : who + stepSentences(*this)) + more)
        .join(u' ')
        .simplified();
}

} // namespace rankline
