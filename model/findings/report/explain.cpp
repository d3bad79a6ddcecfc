#include "model/findings/report/explain.h"

#include "model/base/text.h"
#include "model/findings/causes/doubts.h"
#include "model/findings/causes/known_causes.h"
#include "model/findings/causes/starvation.h"
#include "model/findings/causes/transfers.h"
#include "model/findings/causes/uneven_ranks.h"
#include "model/findings/causes/unknown_producer.h"
#include "model/findings/hang/logged_hang.h"
#include "model/findings/hang/timeline_hang.h"
#include "model/findings/report/ranking.h"
#include "model/findings/report/source_frame.h"
#include "model/import/formats/common/comparable_name.h"

namespace rankline {

namespace {

/// From the ends of the steps, which needs no graph.
Time meanRecordedStep(const JobSteps& steps)
{
    Time sum = 0;
    std::size_t count = 0;
    for (const auto& [rank, own] : steps.byRank) {
        TimeRange whole;
        for (const RankStep& step : own)
            whole.include(step.extent);
        sum += whole.length();
        count += own.size();
    }
    return sum / Time(std::max<std::size_t>(count, 1));
}

/// Strikes out the steps that a rank had not ended by then.
void leaveOutStepsAfter(const std::vector<RankStep>& steps, Time time, std::vector<bool>& counted)
{
    const auto first = std::ranges::find_if(steps, [&](const RankStep& step) { return step.extent.end > time; });
    if (first != steps.end() || steps.empty())
        std::fill(counted.begin() + (steps.empty() ? 0 : first->index), counted.end(), false);
}

/// What the critical path of one step has most of, beyond that of another.
QString largestDifference(const JobGraph& job, int step, int usualStep, const CancelToken& cancel)
{
    std::map<QString, std::pair<Time, const PathSegment*>> byName;
    const std::array paths{criticalPath(job, step, cancel), criticalPath(job, usualStep, cancel)};
    for (const CriticalPath& path : paths) {
        for (const PathSegment& segment : path.segments) {
            const bool isCall = segment.kind != PathKind::Host || !segment.op.isEmpty();
            auto& [time, longest] = byName[isCall ? comparableName(segment.name) : segment.userRange];
            time += &path == paths.data() ? segment.range.length() : -segment.range.length();
            if (&path == paths.data() && (!longest || segment.range.length() > longest->range.length()))
                longest = &segment;
        }
    }
    const auto most = std::ranges::max_element(byName, {}, [](const auto& entry) { return entry.second.first; });
    const Time longer = paths[0].range.length() - paths[1].range.length();
    if (most == byName.end() || !most->second.second ||
        double(longer) < threshold::unlikeStep * double(paths[1].range.length()))
        return Text::tr(
            "Its critical path is no longer than usual, so its ranks may have begun to record at different times.");
    return fill(
        Text::tr(
            "Its critical path is %1 longer than in a typical step. Of that, %2 is spent in %3, mostly on rank %4."),
        formatDuration(longer), formatDuration(std::min(most->second.first, longer)),
        most->first.isEmpty() ? Text::tr("code between operators") : shortName(most->first),
        most->second.second->slice.rank);
}

/// The times of the counted steps but one.
StepSeries otherStepTimes(const WorkTable& table, const std::vector<bool>& counted, std::size_t own)
{
    StepSeries times;
    for (std::size_t step = 0; step < counted.size(); ++step) {
        if (counted[step] && step != own)
            times.push_back(table.stepTime(step));
    }
    return times;
}

/// A profiler that stops, or a job that dies, leaves a last step with fewer calls and less time than any other.
void leaveOutCutStep(const JobGraph& job, const WorkTable& table, std::vector<bool>& counted, QStringList& notes)
{
    const std::size_t last = counted.size() - 1;
    const StepSeries others = otherStepTimes(table, counted, last);
    if (others.empty() || !counted.back() || job.steps().serving[last].phase != job.steps().serving[last - 1].phase)
        return;
    std::vector<double> calls(counted.size());
    for (const WorkRow& row : table.rows()) {
        for (std::size_t step = 0; step <= last; ++step)
            calls[step] += double(row.calls[step]) / std::max(table.ranksIn(step), 1);
    }
    // One other step does not show which kinds there are.
    const double share = others.size() > 1 ? threshold::nearlyAll : threshold::minorShare;
    if (calls.back() >= share * *std::min_element(calls.begin(), calls.end() - 1) ||
        double(table.stepTime(last)) >= share * double(std::ranges::min(others)))
        return;
    counted.back() = false;
    notes << fill(Text::tr("The recording stops early in step %1, which is left out of the findings."),
                  job.steps().numbers.back());
}

/// The last marker may stay open while the program shuts down.
void leaveOutTeardown(const JobGraph& job, std::vector<bool>& counted, QStringList& notes)
{
    const auto lastOnDevice = [&](const Rank& rank) {
        const std::vector<Step>& own = rank.summary().steps;
        const auto last = std::find_if(own.rbegin(), own.rend(), [](const Step& step) {
            return step.work.isValid() && step.breakdown.computing + step.breakdown.communication > 0;
        });
        return last == own.rend() ? -1 : job.steps().byRank.at(rank.number)[std::size_t(own.rend() - last - 1)].index;
    };
    int last = -1;
    for (const Rank& rank : job.capture().ranks)
        last = std::max(last, lastOnDevice(rank));
    if (last >= 0 && last + 2 == std::ssize(counted) && counted.back()) {
        counted.back() = false;
        notes << fill(Text::tr("The devices do no work in step %1, the last, which is left out of the findings."),
                      job.steps().numbers.back());
    }
}

void leaveOutWarmUp(const JobGraph& job, std::vector<bool>& counted, QStringList& notes, const CancelToken& cancel)
{
    const WorkTable& table = job.work(cancel);
    const StepSeries others = otherStepTimes(table, counted, 0);
    const std::vector<Serving>& serving = job.steps().serving;
    if (others.empty() || !counted.front() || serving.front().phase != serving[1].phase)
        return;
    const Time usual = lowerMedian(others);
    const Time first = table.stepTime(0);
    // An inferred step begins with its first kernel, and the recording may lack what the host did before.
    if (job.steps().areInferred && others.size() > 1 &&
        double(first) < threshold::nearlyAll * double(std::ranges::min(others))) {
        counted.front() = false;
        notes << fill(Text::tr("The recording begins within step %1, which is left out of the findings."),
                      job.steps().numbers.front());
        return;
    }
    // With one other step, nothing tells how much they vary.
    if (double(first - std::ranges::max(others)) <
            threshold::unlikeStep * double(usual) * (others.size() == 1 ? 2 : 1) ||
        !standsOut(double(first - usual), scatterOf(others)))
        return;
    int usualStep = 1;
    while (table.stepTime(std::size_t(usualStep)) != usual)
        ++usualStep;
    counted.front() = false;
    notes << fill(Text::tr("Step %1 takes %2, unlike the others, and is left out of the findings. %3"),
                  job.steps().numbers.front(), formatDuration(first), largestDifference(job, 0, usualStep, cancel));
}

std::vector<bool> stepsThatCount(const JobGraph& job, const std::optional<Hang>& hang, QStringList& notes,
                                 const CancelToken& cancel)
{
    const WorkTable& table = job.work(cancel.part(0, 0.5));
    std::vector<bool> counted;
    for (std::size_t step = 0; step < table.stepCount(); ++step)
        counted.push_back(table.ranksIn(step) > 0);
    if (hang)
        leaveOutStepsAfter(job.steps().byRank.at(hang->firstRank), hang->start, counted);
    for (const Diagnostic& diagnostic : job.capture().diagnostics) {
        if (diagnostic.problem == Problem::DeviceRecordsStop && diagnostic.rank && diagnostic.time)
            leaveOutStepsAfter(job.steps().byRank.at(*diagnostic.rank),
                               job.clocks().clock(*diagnostic.rank).toAligned(*diagnostic.time), counted);
    }
    if (!counted.empty()) {
        leaveOutCutStep(job, table, counted, notes);
        leaveOutTeardown(job, counted, notes);
        leaveOutWarmUp(job, counted, notes, cancel);
    }
    return counted;
}

/// As on an accelerator that streams its weights. No Bound says that.
bool isBoundByCopies(const ReplayedSteps& replayed)
{
    return 2 * replayed.onPath(PathKind::Copy) > replayed.recordedStep();
}

Bound boundOf(const ReplayedSteps& replayed)
{
    if (isBoundByCopies(replayed))
        return Bound::Unknown;
    // Without the profiler, the host takes so much less of the path, and the device fills what it was hiding.
    const Time overhead = replayed.recordedStep() - replayed.step();
    Time busy = 0;
    for (const WorkRow& row : replayed.table.rows()) {
        for (std::size_t step = 0; overhead > 0 && row.key.kind == WorkKind::Device && step < row.time.size(); ++step)
            busy +=
                replayed.counted[step] ? row.time[step] / replayed.table.ranksIn(step) / replayed.countedSteps() : 0;
    }
    if (2 * busy > replayed.step() && 2 * replayed.onPath(PathKind::Host) > replayed.recordedStep() &&
        replayed.onPath(PathKind::Host) - overhead < busy)
        return Bound::Compute;
    const Time host = replayed.onPath(PathKind::Host);
    const Time launch = replayed.onPath(PathKind::Launch);
    const std::array times{
        std::pair(Bound::Host, host + (host >= launch ? launch : 0)),
        std::pair(Bound::Compute, replayed.onPath(PathKind::Compute) + replayed.onPath(PathKind::Copy)),
        std::pair(Bound::Communication,
                  replayed.onPath(PathKind::Communication) + replayed.onPath(PathKind::AbsentRank)),
        std::pair(Bound::Unknown, replayed.onPath(PathKind::Idle) + replayed.onPath(PathKind::Unrecorded) + launch)};
    const auto [bound, time] = std::ranges::max(times, {}, &std::pair<Bound, Time>::second);
    return time == 0 ? Bound::Unknown : bound;
}

/// A host that is late only by what recording costs it is not late when the job runs.
void dropWhatOnlyTheProfilerDelays(const ReplayedSteps& replayed, std::vector<Suspect>& blamed, QStringList& notes)
{
    if (blamed.empty() || replayed.step() == replayed.recordedStep() ||
        replayed.step() - replayed.stepTime(pointersTo(blamed)) >= replayed.leastGain())
        return;
    notes << fill(Text::tr("%1 Without the profiler, that would cost next to nothing."), blamed.front().finding.claim);
    blamed.clear();
}

std::vector<Finding> findingsWithGains(ReplayedSteps& replayed, Explanation& explanation)
{
    // Who was late is a fact of the recording, while gains are for the job as it runs.
    std::vector<Suspect> suspects = suspectUnevenRanks(replayed, explanation.notes);
    replayed.takeOverheadOut();
    dropWhatOnlyTheProfilerDelays(replayed, suspects, explanation.notes);
    explanation.causes = addKnownCauses(replayed, suspects);
    std::ranges::move(suspectStarvation(replayed, suspects), std::back_inserter(suspects));
    for (Suspect& suspect : suspectCommunication(replayed)) {
        const auto isItsCause = [&](const Suspect& own) { return own.finding.kind == Finding::Kind::PipelineBubble; };
        if (suspect.finding.kind == Finding::Kind::PipelineBubble && std::ranges::any_of(suspects, isItsCause))
            continue;
        if (!suspect.finding.blames() || replayed.step() - replayed.stepTime({&suspect}) >= replayed.leastGain())
            suspects.push_back(std::move(suspect));
    }
    std::vector<Finding> findings = rankByGain(replayed, suspects);
    for (Finding& finding : findings) {
        finding.steps = !explanation.hasSteps     ? QList<int>()
                        : finding.steps.isEmpty() ? explanation.judgedSteps
                                                  : finding.steps;
        // Launching is everywhere, and one of its calls is no place to look.
        if (finding.evidence && finding.kind != Finding::Kind::LaunchBound)
            finding.source = usersFrameAt(replayed.job.capture(), *finding.evidence);
    }
    return findings;
}

std::vector<Explanation::PhaseTime> timesOfPhases(const ReplayedSteps& replayed)
{
    std::vector<Explanation::PhaseTime> times;
    for (const ServingPhase phase : replayed.phases()) {
        std::vector<bool> steps = replayed.counted;
        for (std::size_t step = 0; step < steps.size(); ++step)
            steps[step] = steps[step] && replayed.job.steps().serving[step].phase == phase;
        times.push_back({phase, replayed.table.meanStepTime(steps)});
    }
    return times;
}

void noteLimits(const ReplayedSteps& replayed, Explanation& explanation)
{
    if (replayed.job.steps().areInferred)
        explanation.notes << fill(Text::tr("No steps were marked. These %1 are inferred; --step-range names your own."),
                                  replayed.job.steps().count());
    if (isBoundByCopies(replayed))
        explanation.notes << fill(Text::tr("Copies fill %1 of the critical path."),
                                  formatDuration(replayed.onPath(PathKind::Copy)));
    int sampledSteps = 0;
    for (std::size_t step = 0; step < replayed.counted.size(); ++step)
        sampledSteps += replayed.isReplayed(step) ? 1 : 0;
    if (sampledSteps < replayed.countedSteps())
        explanation.notes << fill(
            Text::tr("The run is long. All %2 steps are judged, and gains come from replaying %1 that stand for them."),
            sampledSteps, replayed.countedSteps());
    std::int64_t broken = 0;
    for (const SampledGraph& sampled : replayed.graphs)
        broken += sampled.graph->brokenCycles;
    if (broken > 0)
        explanation.notes << fill(Text::tr("Dependencies that led in a circle and were left out: %1. The times or "
                                           "links in the profile contradict each other there."),
                                  broken);
}

Explanation explainSteps(const JobGraph& job, const CancelToken& cancel)
{
    if (job.capture().kind() == CaptureKind::Snapshot)
        return {};
    Explanation explanation{.hasSteps = job.steps().areRecorded, .step = meanRecordedStep(job.steps())};
    explanation.judgedStep = explanation.step;
    std::vector<Finding>& findings = explanation.findings;
    if (job.capture().kind() == CaptureKind::CallLog) {
        findings.push_back(explainCallLogs(job.capture(), cancel));
        return explanation;
    }
    if (std::optional<Finding> doubt = doubtAboutStepTotals(job.capture())) {
        findings.push_back(std::move(*doubt));
        return explanation;
    }
    if (isOfUnknownProducer(job.capture())) {
        findings.push_back(doubtAboutProducer(job.capture()));
        // Workers that come and go are each shorter than the recording.
        for (const auto& [rank, steps] : job.steps().byRank) {
            if (!job.steps().areRecorded)
                explanation.judgedStep = explanation.step = std::max(explanation.step, steps.front().extent.length());
        }
        explanation.judgedSteps = QList<int>(job.steps().numbers.begin(), job.steps().numbers.end());
        return explanation;
    }
    const std::optional<Hang> hang = findHang(job);
    if (hang) {
        findings.push_back(hang->finding);
        findings.back().gain = findings.back().gainAlone = findings.back().gainLow = findings.back().gainHigh =
            std::min(hang->length / std::max(job.steps().count(), 1), explanation.step);
    }
    for (Finding& doubt : doubtsAboutRanks(job))
        findings.push_back(std::move(doubt));
    if (!job.canBeBuilt()) {
        findings.push_back(
            cannotTell(Text::tr("The steps of this job contain too many slices for the critical path to be computed."),
                       Text::tr("Use --step-range to choose a shorter range as the step, or open fewer ranks.")));
        return explanation;
    }

    const std::vector<bool> counted = stepsThatCount(job, hang, explanation.notes, cancel);
    explanation.judgedStep = explanation.step = job.work(cancel).meanStepTime(std::vector(counted.size(), true));
    if (job.work(cancel).meanStepTime(counted) <= 0)
        return explanation;
    ReplayedSteps replayed(job, counted, cancel);
    explanation.judgedStep = replayed.recordedStep();
    explanation.flops = flopsOfStep(replayed);
    for (std::size_t step = 0; step < counted.size(); ++step) {
        if (counted[step])
            explanation.judgedSteps << job.steps().numbers[step];
    }

    const std::vector<Finding> gains = findingsWithGains(replayed, explanation);
    explanation.unprofiledStep = replayed.step();
    explanation.bound = boundOf(replayed);
    explanation.phases = timesOfPhases(replayed);
    std::vector<Finding> all = findings;
    all.insert(all.end(), gains.begin(), gains.end());
    const Time unexplained = unexplainedCommunication(replayed);
    std::ranges::move(doubtsAboutPath(replayed, all, unexplained), std::back_inserter(findings));
    if (std::optional<Finding> doubt = doubtAboutUnknownCommunication(job, cancel))
        findings.insert(findings.begin() + (hang ? 1 : 0), std::move(*doubt));
    const bool hasDoubt = std::ranges::count(findings, Finding::Kind::CannotTell, &Finding::kind) > 0;
    findings.insert(findings.end(), gains.begin(), gains.end());
    explanation.comparedAllRanks = !hasDoubt && job.capture().ranks.size() > 1 &&
                                   job.capture().missingRanks.isEmpty() && unexplained < replayed.leastGain();
    settleStatuses(explanation, job.capture().ranks.size() > 1 || !job.capture().missingRanks.isEmpty());
    noteLimits(replayed, explanation);
    return explanation;
}

} // namespace

Explanation explain(const JobGraph& job, const CancelToken& cancel)
{
    Explanation explanation = explainSteps(job, cancel);
    if (explanation.unprofiledStep == 0)
        explanation.unprofiledStep = explanation.judgedStep;
    return explanation;
}

} // namespace rankline
