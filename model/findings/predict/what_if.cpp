#include "model/findings/predict/what_if.h"

#include "model/base/text.h"
#include "model/findings/advice/cause_rule.h"
#include "model/findings/predict/scenario_maker.h"

namespace rankline {

namespace {

/// By frame: from the first of its nodes, and of those of the slices inside it on its thread, to the last.
std::vector<TimeRange> predictedRanges(const StepGraph& graph, const std::vector<TimeRange>& times, int step)
{
    std::vector<TimeRange> ranges(graph.frames.size());
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        const Node& node = graph.nodes[id];
        const auto dependencies = graph.dependenciesOf(id);
        if (node.step != step || isMeetingMark(graph, id))
            continue;
        ranges[node.frame].include(times[id]);
        // A call that waits begins when the work before it ends.
        for (const Dependency& dependency : node.waits ? dependencies : std::span<const Dependency>()) {
            if (dependency.reason == Reason::Order)
                ranges[node.frame].include({times[dependency.from].end, times[id].end});
        }
    }
    // The frames of a thread come after those that enclose them.
    for (auto id = FrameId(graph.frames.size()); id-- > 0;) {
        const Frame& frame = graph.frames[id];
        if (frame.parent < id && graph.frames[frame.parent].lane == frame.lane &&
            graph.frames[frame.parent].slice.rank == frame.slice.rank && ranges[id].isValid() &&
            frame.range.end <= graph.frames[frame.parent].range.end)
            ranges[frame.parent].include(ranges[id]);
    }
    return ranges;
}

} // namespace

QString Change::text() const
{
    const QString where = ranks.isEmpty() ? QString()
                                          : fill(ranks.size() == 1 ? Text::tr(" on rank %1") : Text::tr(" on ranks %1"),
                                                 formatRanks(ranks));
    if (kind == Kind::Balance)
        return Text::tr("With all ranks balanced");
    if (kind == Kind::Fix)
        return fill(Text::tr("Fixed: %1"), causeRuleNamed(glob).title);
    if (kind == Kind::MicroBatches)
        return fill(Text::tr("With %1 micro-batches"), int(factor));
    if (kind == Kind::WithoutProfiler)
        return Text::tr("Without the profiler's overhead");
    if (kind == Kind::LikePeers)
        return fill(ranks.size() == 1 ? Text::tr("Rank %1 like its peers") : Text::tr("Ranks %1 like their peers"),
                    formatRanks(ranks));
    const QString what = kind == Kind::Scale ? glob
                         : glob.isEmpty()    ? Text::tr("All transfers")
                                             : fill(Text::tr("The transfers of %1"), glob);
    if (factor == 0)
        return fill(Text::tr("%1%2 removed"), what, where);
    return fill(factor < 1 ? Text::tr("%1%2, %3 times as fast") : Text::tr("%1%2, %3 times as long"), what, where,
                QString::number(factor < 1 ? 1 / factor : factor, 'g', 3));
}

QList<Change> changesThatFix(const Explanation& explanation, const Finding& finding)
{
    const Change fix{.kind = Change::Kind::Fix, .glob = finding.cause};
    return explanation.unprofiledStep < explanation.judgedStep
               ? QList{Change{.kind = Change::Kind::WithoutProfiler}, fix}
               : QList{fix};
}

double parseFactor(const QString& text)
{
    bool isNumber = false;
    const double factor = text.toDouble(&isNumber);
    if (!isNumber || std::isnan(factor) || factor < 0 || factor > largestFactor)
        throw UsageError(fill(Text::tr("\"%1\" is not a factor from 0 to %2, such as 0.5."), text, int(largestFactor)));
    return factor;
}

Change parseScale(const QString& text)
{
    // Names hold both signs, so the last one counts.
    const qsizetype equals = text.lastIndexOf(u'=');
    if (equals <= 0)
        throw UsageError(fill(
            Text::tr("--scale takes GLOB=FACTOR or GLOB=FACTOR@RANKS, as in 'load_batch=0.5@3', not \"%1\"."), text));
    const QString value = text.mid(equals + 1);
    return {Change::Kind::Scale, text.left(equals), parseFactor(value.section(u'@', 0, 0)),
            value.contains(u'@') ? parseRanks(value.section(u'@', 1)) : QList<int>()};
}

Prediction predict(const JobGraph& job, const QList<Change>& changes, const CancelToken& cancel)
{
    Prediction prediction{StepTimes(job.steps().count()), StepTimes(job.steps().count())};
    ScenarioMaker maker(job, changes, cancel);
    const QList<Change> withoutProfiler{{.kind = Change::Kind::WithoutProfiler}};
    if (changes.size() > 1 && changes.contains(withoutProfiler.front()))
        prediction.unprofiled = predict(job, withoutProfiler, cancel).predicted;
    job.forEachGraph(cancel, [&](const StepGraph& graph) {
        const std::vector<TimeRange> times = replay(graph, maker.make(graph));
        prediction.recorded.add(graph);
        prediction.predicted.add(graph, &times);
    });
    maker.checkAllFound();
    return prediction;
}

PredictedWork predictWork(const JobGraph& job, const QList<Change>& changes, int step, const CancelToken& cancel)
{
    const auto graph = job.graphOf(step, cancel);
    const Scenario scenario = ScenarioMaker(job, changes, cancel).make(*graph);
    const std::vector<TimeRange> times = replay(*graph, scenario);
    Time recordedStart = -timeLimit;
    Time predictedStart = -timeLimit;
    for (const StepSpan& span : graph->spans) {
        if (span.step == step && job.steps().mainRanks.contains(span.rank)) {
            recordedStart = std::max(recordedStart, graph->nodes[span.start].end);
            predictedStart = std::max(predictedStart, times[span.start].end);
        }
    }
    const Time shift = recordedStart - predictedStart;
    const std::vector<TimeRange> ranges = predictedRanges(*graph, times, step);
    PredictedWork work;
    for (const StepSpan& span : graph->spans) {
        if (span.step == step)
            work.stepEnds[span.rank] = times[span.end].end + shift;
    }
    for (FrameId id = 0; id < ranges.size(); ++id) {
        const Frame& frame = graph->frames[id];
        if (frame.slice.id != noSlice && ranges[id].length() > 0)
            work.slices.push_back(
                {frame.slice, frame.lane, frame.label, frame.role, {ranges[id].start + shift, ranges[id].end + shift}});
    }
    return work;
}

QStringList predictionCaveats(const JobGraph& job, const QList<Change>& changes)
{
    QStringList caveats;
    if (changes.isEmpty())
        return caveats;
    const Capture& capture = job.capture();
    if (!capture.missingRanks.isEmpty())
        caveats << fill(Text::tr("Ranks that are not loaded (%1) may limit the step, so the gain can be smaller."),
                        formatRanks(capture.missingRanks));
    if (capture.ranks.size() > 1 &&
        (job.matching().ops().empty() || job.steps().mainRanks.size() < std::ssize(capture.ranks)))
        caveats << Text::tr(
            "Not all ranks are tied together by matched collectives, so a change on one does not reach the others.");
    return caveats;
}

Table predictionTable(const JobGraph& job, const Prediction& prediction)
{
    using Type = TableColumn::Type;
    Table table{{{u"step"_s, Text::tr("Step"), Type::Number},
                 {u"recorded_ns"_s, Text::tr("Recorded"), Type::Duration},
                 {u"predicted_ns"_s, Text::tr("Predicted"), Type::Duration},
                 {u"change"_s, Text::tr("Change"), Type::Percent}}};
    for (int step = 0; step < job.steps().count(); ++step) {
        const Time recorded = prediction.recorded.of(step);
        const Time predicted = prediction.predicted.of(step);
        table.rows.push_back({{job.steps().numbers[std::size_t(step)], timeCell(recorded), timeCell(predicted),
                               recorded > 0 ? QVariant(double(predicted - recorded) / double(recorded)) : QVariant()}});
    }
    return table;
}

QString predictionSentence(const JobGraph& job, const Prediction& prediction)
{
    const Time recorded = prediction.unprofiled.value_or(prediction.recorded).mean();
    const Time predicted = prediction.predicted.mean();
    const QString change =
        QString::asprintf("%+.1f%%", 100 * double(predicted - recorded) / double(std::max<Time>(recorded, 1)));
    if (prediction.unprofiled)
        return fill(Text::tr("Without the profiler, it would go from %1 to %2 (%3)."), formatDuration(recorded),
                    formatDuration(predicted), change);
    return fill(job.steps().areRecorded ? Text::tr("The step would go from %1 to %2 (%3).")
                                        : Text::tr("The recording would go from %1 to %2 (%3)."),
                formatDuration(recorded), formatDuration(predicted), change);
}

} // namespace rankline
