#include "model/topics/serving/phases_topic.h"

#include "model/store/structure_lanes.h"
#include "model/topics/cells.h"
#include "model/topics/steps/steps_topic.h"

namespace rankline {
namespace {

/// One step of the job. Its times are means over the ranks.
struct ServedStep {
    int number = 0;
    Serving serving;
    int ranks = 0;
    Time length = 0;
    Time hostGap = 0;
    bool replaysGraph = true;
    Destination place;
};

std::vector<ServedStep> servedSteps(const Run& run, const Scope& scope, const CancelToken& cancel)
{
    const JobSteps& job = run.graph(cancel).steps();
    std::map<int, ServedStep> byNumber;
    for (const RankStepTime& time : job.areRecorded ? stepTimes(run, scope, cancel) : std::vector<RankStepTime>()) {
        const std::vector<Step>& steps = run.capture().at(time.rank).summary().steps;
        const auto own = std::ranges::lower_bound(steps, time.window.number, {}, &Step::number);
        if (own == steps.end() || own->serving.phase == ServingPhase::None)
            continue;
        ServedStep& step = byNumber[time.step];
        if (step.ranks++ == 0) {
            step.number = time.step;
            step.serving = scope.ranks && scope.ranks->size() == 1 ? own->serving
                                                                   : job.serving[std::size_t(job.indexOf(time.step))];
            step.place = time.place();
        }
        step.length += time.length();
        const Time idleFrom =
            own != steps.begin() && std::prev(own)->work.isValid() ? std::prev(own)->work.end : time.window.range.start;
        step.hostGap += own->work.isValid() ? std::max<Time>(own->work.start - idleFrom, 0) : 0;
        step.replaysGraph &= own->replaysGraph;
    }
    std::vector<ServedStep> steps;
    for (auto& [number, step] : byNumber) {
        step.length /= step.ranks;
        step.hostGap /= step.ranks;
        steps.push_back(step);
    }
    return steps;
}

QVariantList phaseCells(std::vector<ServedStep>& steps)
{
    std::ranges::sort(steps, {}, &ServedStep::length);
    const auto count = std::ssize(steps);
    const auto percentile = [&](int percent) {
        return timeCell(steps[std::size_t((count * percent + 99) / 100 - 1)].length);
    };
    Time length = 0;
    Time hostGap = 0;
    Both<double> counted; // the tokens, and the time of the steps that tell theirs
    for (const ServedStep& step : steps) {
        length += step.length;
        hostGap += step.hostGap;
        if (step.serving.tokens >= 0)
            counted = {counted.base + step.serving.tokens, counted.next + double(step.length)};
    }
    return {qlonglong(count),
            timeCell(length / count),
            percentile(50),
            percentile(99),
            counted.next > 0 ? QVariant(counted.base * double(second) / counted.next) : QVariant(),
            timeCell(hostGap / count),
            double(std::ranges::count_if(steps, &ServedStep::replaysGraph)) / double(count)};
}

Table summarisePhases(const Run& run, const SummaryRequest& request, const CancelToken& cancel)
{
    using Type = TableColumn::Type;
    const bool isByStep = request.by.contains(u"step");
    const bool isByBatch = isByStep || request.by.contains(u"batch");
    Table table{{{u"phase"_s, Text::tr("Phase")}}};
    if (isByBatch)
        table.columns << TableColumn{u"batch"_s, Text::tr("Batch"), Type::Number};
    if (isByStep)
        table.columns << TableColumn{u"step"_s, Text::tr("Step"), Type::Number};
    table.columns << QList<TableColumn>{
        {u"steps"_s, Text::tr("Steps"), Type::Number},
        {u"mean_ns"_s, Text::tr("Mean"), Type::Duration},
        {u"p50_ns"_s, Text::tr("Median"), Type::Duration},
        {u"p99_ns"_s, Text::tr("p99"), Type::Duration},
        {u"tokens_per_s"_s, Text::tr("Tokens a second"), Type::Decimal,
         Text::tr("The throughput of one replica, if the serving engine records token counts")},
        {u"host_gap_ns"_s, Text::tr("Host's gap"), Type::Duration,
         Text::tr("The time from the last device task of the previous step to the first device task of this step")},
        {u"graph_share"_s, Text::tr("Replayed a graph"), Type::Percent}};
    if (std::ranges::none_of(run.capture().ranks, [](const Rank& rank) { return hasPhases(rank.summary()); }))
        return table;
    std::map<std::tuple<int, ServingPhase, int>, std::vector<ServedStep>> groups;
    for (const ServedStep& step : servedSteps(run, request.scope, cancel))
        groups[{isByStep ? step.number : 0, step.serving.phase, isByBatch ? step.serving.batch : 0}].push_back(step);
    for (auto& [key, steps] : groups) {
        QVariantList cells{phaseName(steps.front().serving.phase)};
        if (isByBatch)
            cells << countOrEmptyCell(steps.front().serving.batch);
        if (isByStep)
            cells << steps.front().number;
        cells += phaseCells(steps);
        table.rows.push_back({cells, steps.back().place});
    }
    return table;
}

} // namespace

Topic phasesTopic()
{
    return {u"phases"_s,
            Text::tr("Phases"),
            {{u"phase"_s, Text::tr("Phase")}, {u"batch"_s, Text::tr("Batch")}, {u"step"_s, Text::tr("Step")}},
            {u"phase"_s},
            Text::tr("No step is known to be a prefill or a decode step. Record several steps of a serving engine."),
            summarisePhases};
}

} // namespace rankline
