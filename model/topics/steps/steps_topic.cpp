#include "model/topics/steps/steps_topic.h"

#include "model/base/median.h"
#include "model/base/text.h"
#include "model/findings/report/tables.h"
#include "model/store/structure_lanes.h"
#include "model/topics/cells.h"
#include "model/work/exposed_waits.h"
#include "model/work/noise.h"

namespace rankline {
namespace {

void markOutliers(const std::vector<RankStepTime*>& steps)
{
    if (std::ssize(steps) <= threshold::fewSteps)
        return;
    std::vector<Time> values;
    values.reserve(steps.size());
    for (const RankStepTime* step : steps)
        values.push_back(step->length());
    const Time usual = median(values);
    const double scatter = scatterOf(std::move(values));
    for (RankStepTime* step : steps) {
        if (!step->isOutlier() && isOutlier(step->length() - usual, usual, scatter))
            step->usual = usual;
    }
}

std::vector<RankStepTime> allStepTimes(const Capture& capture, const StepKey& stepKey)
{
    std::vector<RankStepTime> all;
    for (const Rank& rank : capture.ranks) {
        for (const StepWindow& window : stepWindowsOrWhole(rank.summary()))
            all.push_back({rank.number, stepKey.of(rank.number, window.number), window});
    }
    std::map<int, std::vector<RankStepTime*>> byRank;
    std::map<int, std::vector<RankStepTime*>> byStep;
    for (RankStepTime& step : all) {
        if (step.step != noStep) {
            byRank[step.rank].push_back(&step);
            byStep[step.step].push_back(&step);
        }
    }
    for (const auto* groups : {&byRank, &byStep}) {
        for (const auto& [number, steps] : *groups)
            markOutliers(steps);
    }
    return all;
}

QList<TableColumn> partColumns()
{
    return breakdownTable({}).columns.mid(1) + exposedColumns();
}

struct StepParts {
    const StepWindow* window = nullptr;
    std::optional<Time> waiting;
};

/// One for each of `times`, which are rank by rank.
std::vector<StepParts> partsOfSteps(const Run& run, const std::vector<RankStepTime>& times, const CancelToken& cancel)
{
    const CallWaits& waits = run.waits(cancel);
    const std::vector<Rank>& ranks = run.capture().ranks;
    std::vector<StepParts> parts(times.size());
    parallelFor(ranks.size(), availableCores(), [&](std::size_t n) {
        cancel.check();
        const std::span own(std::ranges::lower_bound(times, ranks[n].number, {}, &RankStepTime::rank),
                            std::ranges::upper_bound(times, ranks[n].number, {}, &RankStepTime::rank));
        if (own.empty())
            return;
        const ExposedWaits exposed(ranks[n], waits);
        for (const RankStepTime& time : own)
            parts[std::size_t(&time - times.data())] = {&time.window,
                                                        exposed.in(time.window.range, time.window.breakdown)};
    });
    return parts;
}

/// The means of the steps in which the device was recorded; empty cells without any.
QVariantList partCells(const std::vector<StepParts>& steps)
{
    const auto measured = std::ranges::count_if(steps, &StepWindow::isMeasured, &StepParts::window);
    const auto meanCell = [measured](Time sum) { return measured > 0 ? timeCell(sum / measured) : QVariant(); };
    Breakdown sum;
    std::optional<Time> waiting;
    for (const auto& [window, waited] : steps) {
        for (const auto part :
             {&Breakdown::computing, &Breakdown::communication, &Breakdown::notOverlapped, &Breakdown::free})
            sum.*part += window->breakdown.*part;
        if (waited)
            waiting = waiting.value_or(0) + *waited;
    }
    return {meanCell(sum.computing),
            meanCell(sum.communication),
            meanCell(sum.notOverlapped),
            meanCell(sum.free),
            meanCell(sum.notOverlapped - waiting.value_or(0)),
            waiting ? meanCell(*waiting) : QVariant()};
}

Table summariseSteps(const Run& run, const SummaryRequest& request, const CancelToken& cancel)
{
    using Type = TableColumn::Type;
    const std::vector<RankStepTime> times = stepTimes(run, request.scope, cancel);
    const std::vector<StepParts> parts = partsOfSteps(run, times, cancel);
    std::map<QList<int>, std::vector<const RankStepTime*>> groups;
    for (const RankStepTime& time : times) {
        QList<int> key;
        for (const QString& name : request.by)
            key << (name == u"rank" ? time.rank : time.step);
        groups[key].push_back(&time);
    }

    const TableColumn rank{u"rank"_s, Text::tr("Rank"), Type::Number};
    const TableColumn step{u"step"_s, Text::tr("Step"), Type::Number};
    const auto spread = groups.size() < times.size() ? TableColumn::Audience::Everyone : TableColumn::Audience::Scripts;
    const auto unlessKey = [&](QStringView key) {
        return request.by.contains(key) ? TableColumn::Audience::Scripts : spread;
    };
    Table table;
    for (const QString& name : request.by)
        table.columns << (name == u"rank" ? rank : step);
    table.columns
        << TableColumn{u"step_ns"_s, Text::tr("Step time"), Type::Duration,
                       Text::tr("Measured from the end of the previous step to the end of this step's marker or of its "
                                "last task, whichever is later. Times are averaged over the row's ranks or steps")}
        << partColumns()
        << QList<TableColumn>{{u"shortest_ns"_s, Text::tr("Shortest"), Type::Duration, {}, spread},
                              {u"longest_ns"_s, Text::tr("Longest"), Type::Duration, {}, spread},
                              {u"longest_rank"_s, Text::tr("On rank"), Type::Number, {}, unlessKey(u"rank")},
                              {u"longest_step"_s, Text::tr("In step"), Type::Number, {}, unlessKey(u"step")},
                              {u"outliers"_s, Text::tr("Outliers"), Type::Number,
                               Text::tr("Steps that take much longer than the other steps of the same rank, or than "
                                        "the same step on other ranks")}};
    for (const auto& [key, members] : groups) {
        Time sum = 0;
        std::vector<StepParts> ownParts;
        for (const RankStepTime* member : members) {
            sum += member->length();
            ownParts.push_back(parts[std::size_t(member - times.data())]);
        }
        const auto [shortest, longest] = std::ranges::minmax(members, {}, &RankStepTime::length);
        TableRow& row = table.rows.emplace_back(TableRow{{}, longest->place()});
        for (const int number : key)
            row.cells << stepNumberCell(number);
        row.cells << timeCell(sum / std::ssize(members)) << partCells(ownParts) << timeCell(shortest->length())
                  << timeCell(longest->length()) << longest->rank << stepNumberCell(longest->step)
                  << int(std::ranges::count_if(members, &RankStepTime::isOutlier));
    }
    return table;
}

} // namespace

std::vector<RankStepTime> stepTimes(const Run& run, const Scope& scope, const CancelToken& cancel)
{
    std::map<int, RankScope> scopes;
    for (const RankScope& own : resolveScope(run, scope, cancel))
        scopes.emplace(own.rank->number, own);
    std::vector<RankStepTime> times = allStepTimes(run.capture(), StepKey(run, {u"step"_s}, cancel));
    std::erase_if(times, [&](const RankStepTime& time) {
        const auto own = scopes.find(time.rank);
        return own == scopes.end() || !own->second.covers(time.window.number, time.window.range);
    });
    return times;
}

Topic stepsTopic()
{
    return {u"steps"_s,
            Text::tr("Steps"),
            {{u"step"_s, Text::tr("Step")}, {u"rank"_s, Text::tr("Rank")}},
            {u"step"_s},
            Text::tr("Nothing was recorded."),
            summariseSteps};
}

QList<TableColumn> stepsColumns()
{
    using Type = TableColumn::Type;
    return QList{scriptColumn(u"rank"_s, Type::Number), scriptColumn(u"step"_s, Type::Number),
                 scriptColumn(u"ts"_s, Type::Instant), scriptColumn(u"dur"_s, Type::Duration)} +
           partColumns() +
           QList{scriptColumn(u"phase"_s), scriptColumn(u"batch"_s, Type::Number),
                 scriptColumn(u"tokens"_s, Type::Number), scriptColumn(u"inferred"_s, Type::Flag)};
}

std::vector<TableRow> stepsRows(const Run& run, const Rank& rank, const CancelToken& cancel)
{
    const ExposedWaits exposed(rank, run.waits(cancel));
    std::vector<TableRow> rows;
    for (const StepWindow& step : stepWindowsOrWhole(rank.summary())) {
        const Step own = rank.summary().steps.empty() ? Step() : rank.summary().steps[rows.size()];
        rows.push_back(
            {QVariantList{rank.number, stepNumberCell(step.number), timeCell(step.range.start),
                          timeCell(step.range.length())} +
                 partCells({{&step, exposed.in(step.range, step.breakdown)}}) +
                 QVariantList{textOrEmptyCell(phaseName(own.serving.phase)), countOrEmptyCell(own.serving.batch),
                              countOrEmptyCell(own.serving.tokens), own.isInferred},
             Destination{rank.number, {}, step.range}});
    }
    return rows;
}

} // namespace rankline
