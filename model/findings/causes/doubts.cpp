#include "model/findings/causes/doubts.h"

#include "model/base/text.h"
#include "model/import/formats/common/comparable_name.h"
#include "model/import/formats/common/step_totals.h"

namespace rankline {

namespace {

/// The steps that were not replayed may hold a slowdown that the replayed ones lack.
std::optional<Finding> doubtAboutUnreplayedSteps(const ReplayedSteps& replayed)
{
    StepSeries lengths;
    Time longestReplayed = 0;
    for (std::size_t step = 0; step < replayed.counted.size(); ++step) {
        lengths.push_back(replayed.counted[step] ? replayed.table.stepTime(step) : 0);
        longestReplayed = std::max(longestReplayed, replayed.isReplayed(step) ? lengths.back() : 0);
    }
    Time excess = 0;
    for (const Time length : lengths)
        excess += std::max<Time>(length - longestReplayed, 0);
    if (excess / replayed.countedSteps() < replayed.leastGain())
        return std::nullopt;
    const JobSteps& steps = replayed.job.steps();
    const auto longest = int(std::ranges::max_element(lengths) - lengths.begin());
    const int number = steps.numbers[std::size_t(longest)];
    Finding doubt =
        cannotTell(fill(Text::tr("The run is too long to replay every step, and some that were left out are "
                                 "slower than all the rest. Step %1 takes %2."),
                        number, formatDuration(lengths[std::size_t(longest)])),
                   fill(Text::tr("Follow the critical path of step %1, or compare it with another."), number));
    for (const int rank : steps.mainRanks) {
        const std::vector<RankStep>& own = steps.byRank.at(rank);
        if (const auto step = std::ranges::find(own, longest, &RankStep::index); step != own.end() && !doubt.evidence)
            doubt.evidence = Destination{rank, {}, replayed.job.clocks().clock(rank).toRecorded(step->extent)};
    }
    return doubt;
}

/// Records that some ranks lack and others have, so that these ranks are not compared in them.
std::vector<Finding> doubtsAboutMissingRecords(const ReplayedSteps& replayed, bool hasCulprit)
{
    const Capture& capture = replayed.job.capture();
    QList<int> withoutDevice;
    for (const Rank& rank : capture.ranks) {
        if (replayed.table.lacksDevice(rank.number))
            withoutDevice << rank.number;
    }
    std::vector<Finding> doubts;
    if (!withoutDevice.isEmpty()) {
        doubts.push_back(cannotTell(
            fill(Text::tr(
                     "No kernels were recorded on rank %1, so its work cannot be compared with that of the others."),
                 formatRanks(withoutDevice)),
            Text::tr("Record the device's activity on all ranks, and check that each profile is complete."),
            withoutDevice));
    }
    if (const QList<int> withoutHost = ranksLackingHost(replayed); !hasCulprit && !withoutHost.isEmpty()) {
        doubts.push_back(cannotTell(
            fill(Text::tr("The host of rank %1 was not recorded, so it cannot be compared with the other hosts."),
                 formatRanks(withoutHost)),
            Text::tr("Record the host's activity too."), withoutHost));
    }
    return doubts;
}

/// Waiting in collectives that no finding accounts for. Without steps, late ranks that take turns cancel out.
std::optional<Finding> doubtAboutWaiting(const ReplayedSteps& replayed, const std::vector<Finding>& findings)
{
    const Suspect noMeetings{.otherFix = [](const SampledGraph& sampled, Scenario& scenario) {
        for (const CallNodes& call : sampled.graph->calls) {
            if (call.transfer != noNode)
                scenario.ignore(call.transfer, Reason::Meeting);
        }
    }};
    const bool hasSteps = replayed.job.steps().areRecorded;
    if (replayed.job.matching().ops().empty() || (hasSteps && std::ranges::any_of(findings, &Finding::blames)))
        return {};
    Time waiting = replayed.step() - replayed.stepTime({&noMeetings});
    for (const Finding& finding : findings)
        waiting -= finding.blames() ? finding.gainAlone : 0;
    if (double(waiting) < (hasSteps ? threshold::unexplainedShare : threshold::clearShare) * double(replayed.step()))
        return {};
    return cannotTell(
        fill(Text::tr("The ranks lose %1 waiting for each other, but no particular rank or operation explains it."),
             formatDuration(waiting)),
        hasSteps ? Text::tr("Record Python stacks and shapes, and more steps.")
                 : Text::tr("A different rank may be late in each step. Record step markers, or use --step-range to "
                            "say which range is a step."));
}

/// If timing put ranks into the wrong groups, their waits for each other count as transfer.
bool hasGuessedSubgroups(const JobGraph& job)
{
    return std::ranges::any_of(job.matching().groups(), [&](const MatchedGroup& group) {
        return group.isGuessed && group.ranks.size() < std::ssize(job.capture().ranks);
    });
}

bool knowsAllMembers(const Capture& capture)
{
    return std::ranges::any_of(capture.ranks, [](const Rank& rank) {
        const RankSummary& summary = rank.summary();
        return summary.worldSize > 0 ||
               std::ranges::any_of(summary.groups, [](const Group& group) { return !group.members.isEmpty(); });
    });
}

} // namespace

QList<int> ranksLackingHost(const ReplayedSteps& replayed)
{
    const Capture& capture = replayed.job.capture();
    QList<int> ranks = capture.rankNumbers();
    ranks.removeIf([&](int rank) { return replayed.table.hasHost(capture.hostOf(capture.at(rank)).number); });
    return ranks.size() < std::ssize(capture.ranks) ? ranks : QList<int>();
}

Finding cannotTell(const QString& message, const QString& hint, const QList<int>& ranks)
{
    return {.kind = Finding::Kind::CannotTell, .ranks = ranks, .claim = message, .message = message, .hint = hint};
}

std::optional<Finding> doubtAboutUnknownCommunication(const JobGraph& job, const CancelToken& cancel)
{
    const std::vector<Diagnostic>& kernels = job.unknownCommunication(cancel);
    if (kernels.empty())
        return std::nullopt;
    const Diagnostic& first = kernels.front();
    Finding doubt = cannotTell(
        fill(Text::tr("The kernel %1 counts as computing but seems to wait for other ranks, so a late rank may be "
                      "hidden in it."),
             shortName(first.detail)),
        Text::tr("If it communicates, right-click it or name it with --communication GLOB."));
    doubt.name = first.detail;
    if (first.rank && first.time)
        doubt.evidence = Destination{*first.rank, {}, TimeRange{*first.time, *first.time}};
    return doubt;
}

std::optional<Finding> doubtAboutStepTotals(const Capture& capture)
{
    if (std::ranges::none_of(capture.ranks, [](const Rank& rank) { return hasOnlyStepTotals(rank.summary()); }))
        return std::nullopt;
    return cannotTell(Text::tr("This is a cluster's summary without a timeline, so it shows the totals of steps, "
                               "collectives and links but not their causes."),
                      Text::tr("Compare the ranks in the tables of steps and communication, and then open the "
                               "profiles of those that stand out."));
}

std::vector<Finding> doubtsAboutRanks(const JobGraph& job)
{
    const Capture& capture = job.capture();
    std::vector<Finding> doubts;
    QList<int> cut;
    for (const Diagnostic& diagnostic : capture.diagnostics) {
        if (diagnostic.problem == Problem::DeviceRecordsStop && diagnostic.rank)
            cut << *diagnostic.rank;
    }
    if (!cut.isEmpty()) {
        doubts.push_back(cannotTell(
            fill(Text::tr("The device's records of rank %1 stop early, so the steps after that cannot be judged."),
                 formatRanks(cut)),
            Text::tr("Record fewer steps, or enlarge the profiler's buffer."), cut));
    }
    if (capture.ranks.size() < 2)
        return doubts;
    QList<int> compared;
    for (const MatchedGroup& group : job.matching().groups())
        compared += group.ranks;
    std::sort(compared.begin(), compared.end());
    QList<int> others = capture.rankNumbers();
    others.removeIf([&](int rank) {
        return std::binary_search(compared.begin(), compared.end(), rank) &&
               std::binary_search(job.steps().mainRanks.begin(), job.steps().mainRanks.end(), rank);
    });
    if (!job.matching().hasCalls()) {
        doubts.push_back(
            cannotTell(Text::tr("No collectives were recorded, so the clocks cannot be compared and who waited for "
                                "whom cannot be known."),
                       Text::tr("Record the devices' activity, in a stretch in which the ranks communicate."), others));
    } else if (job.matching().ops().empty()) {
        doubts.push_back(cannotTell(
            Text::tr("No collective could be matched on two ranks, so who waited for whom cannot be known."),
            Text::tr("Check that the files are of one run, and record the same steps on all ranks."), others));
    } else if (!others.isEmpty()) {
        doubts.push_back(cannotTell(
            fill(others.size() == 1
                     ? Text::tr(
                           "Rank %1 is not on one clock with the others, so whether either waited for the other cannot "
                           "be known.")
                     : Text::tr(
                           "Ranks %1 are not on one clock with the others, so who waited for whom cannot be known."),
                 formatRanks(others)),
            Text::tr("Check that the files are of one run, and record steps in which these ranks communicate."),
            others));
    }
    return doubts;
}

std::vector<Finding> doubtsAboutPath(const ReplayedSteps& replayed, const std::vector<Finding>& findings,
                                     Time unexplained)
{
    std::vector<Finding> doubts;
    const auto has = [&](Finding::Kind kind) { return std::ranges::count(findings, kind, &Finding::kind) > 0; };
    const auto least = Time(threshold::leastDoubtfulGain * double(replayed.recordedStep()));
    const QList<int>& missing = replayed.job.capture().missingRanks;
    const Time communication = std::min(unexplained, replayed.recordedStep());
    if (communication > least && !has(Finding::Kind::AbsentRank) && !has(Finding::Kind::CannotTell)) {
        const QString time = formatDuration(communication);
        doubts.push_back(
            missing.isEmpty()
                ? cannotTell(fill(Text::tr("The step spends %1 in collectives that could not be matched on any other "
                                           "rank, so how much of that is waiting, and for whom, cannot be known."),
                                  time),
                             Text::tr("Record the same steps on all ranks."))
                : cannotTell(fill(Text::tr("The step spends %1 in collectives with rank %2, which is not loaded, so "
                                           "how much of that is waiting cannot be known."),
                                  time, formatRanks(missing)),
                             Text::tr("Add the missing profiles."), missing));
    }
    const Time transfers = std::min(replayed.onPath(PathKind::Communication), replayed.recordedStep());
    if (double(transfers) > threshold::unexplainedShare * double(replayed.recordedStep()) && doubts.empty() &&
        missing.isEmpty() && !has(Finding::Kind::CannotTell) && !knowsAllMembers(replayed.job.capture())) {
        doubts.push_back(cannotTell(
            fill(Text::tr(
                     "The step spends %1 in collectives after all loaded ranks have arrived. The profile does not say "
                     "how many ranks the job has, so this may be time spent waiting for ranks that are not loaded."),
                 formatDuration(transfers)),
            Text::tr("Add any other profiles of this job, or record at a profiler level that includes the "
                     "communication groups.")));
    }
    const bool hasCulprit = std::ranges::any_of(findings, &Finding::blames);
    if (double(transfers) > threshold::unexplainedShare * double(replayed.recordedStep()) && doubts.empty() &&
        !hasCulprit && hasGuessedSubgroups(replayed.job)) {
        doubts.push_back(
            cannotTell(fill(Text::tr("The step spends %1 in collectives whose communication group was not recorded. "
                                     "Their members are inferred from timing, so this may be waiting for other ranks."),
                            formatDuration(transfers)),
                       Text::tr("Record the communication library's ranges or arguments too, which name the groups.")));
    }
    std::ranges::move(doubtsAboutMissingRecords(replayed, hasCulprit), std::back_inserter(doubts));
    if (const auto doubt = doubts.empty() ? doubtAboutWaiting(replayed, findings) : std::nullopt)
        doubts.push_back(*doubt);
    if (const std::optional<Finding> doubt = doubtAboutUnreplayedSteps(replayed))
        doubts.push_back(*doubt);
    const Time gaps = std::min(replayed.onPath(PathKind::Idle) + replayed.onPath(PathKind::Launch) +
                                   replayed.onPath(PathKind::Unrecorded),
                               replayed.recordedStep());
    const bool areGapsBlamed =
        std::ranges::count(findings, replayed.describe({Resource::Gaps}, {}).name, &Finding::name) > 0;
    if (double(gaps) > threshold::unexplainedShare * double(replayed.recordedStep()) && !areGapsBlamed) {
        const bool hasHost = std::ranges::any_of(replayed.job.capture().ranks,
                                                 [&](const Rank& rank) { return replayed.table.hasHost(rank.number); });
        Finding& doubt = doubts.emplace_back(cannotTell(
            fill(Text::tr("For %1 of the step the device is idle although its next task is launched, or its "
                          "launch was not recorded. The profile does not say why."),
                 formatDuration(gaps)),
            hasHost
                ? Text::tr("Record the streams' synchronisation too, and watch the device's load and clock meanwhile.")
                : Text::tr("Record the host's activity too.")));
        RowIds rows;
        for (RowId row = 0; row < replayed.table.rows().size(); ++row) {
            if (replayed.table.rows()[row].key.kind == WorkKind::Gap)
                rows.push_back(row);
        }
        if (const ReplayedSteps::Instance longest = replayed.longestWork(rows); longest.graph)
            doubt.evidence = destinationOf(replayed.describe({Resource::Gaps}, longest));
    }
    return doubts;
}

} // namespace rankline
