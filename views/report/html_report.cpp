#include "views/report/html_report.h"

#include "model/base/text.h"
#include "model/findings/report/rank_times.h"
#include "model/findings/report/tables.h"
#include "model/graph/replay/path_tables.h"
#include "model/query/requests.h"
#include "model/run/capture_tables.h"
#include "model/topics/hang/hang_topic.h"
#include "model/topics/memory/memory_topic.h"
#include "model/topics/operators/kernel_kinds.h"
#include "views/compare/waterfall_picture.h"
#include "views/figure/figure.h"
#include "views/panels/finding_delegate.h"
#include "views/panels/waits_panel.h"
#include "views/report/html_page.h"
#include "views/report/html_parts.h"
#include "views/report/page_timeline.h"
#include "views/session/save_file.h"
#include "views/timeline/paint/story.h"

#include <QRegularExpression>

namespace rankline {
namespace {

constexpr std::size_t stragglersInDetail = 5;
/// A mean over more steps would hardly change, and each takes a graph.
constexpr qsizetype mostSummedSteps = 16;
constexpr std::size_t rowsOfPathSums = 10;
constexpr std::size_t rowsOfTopic = 30;
constexpr qsizetype mostRanksInPathFigure = 4;

QString findingsSection(const Explanation& explanation, const Theme& theme)
{
    if (explanation.findings.empty() && explanation.notes.isEmpty())
        return {};
    return reportSection(Text::tr("Findings"), howToReadGains(explanation), htmlFindings(explanation, theme));
}

QString fixesSection(const Explanation& explanation, const Theme& theme)
{
    constexpr int mostBars = 14;
    if (!showsFixes(explanation))
        return {};
    const WaterfallPicture picture(waterfallOf(explanation, mostBars), reportFigureWidth, theme);
    QStringList bars;
    for (const WaterfallBar& bar : picture.bars())
        bars << fill(Text::tr("%1: %2"), bar.label, waterfallValue(bar));
    return reportSection(Text::tr("The step with each fix"), {}, embeddedFigure(picture, bars.join(u"; ")));
}

QString kernelKindsSection(const Run& run, const CancelToken& cancel)
{
    const Table kinds = kernelKindsTable(run.graph(cancel), cancel);
    return kinds.rows.empty() ? QString()
                              : reportSection(Text::tr("Where the device's time goes"), {}, htmlTable(kinds));
}

QString stepTimesSection(const Run& run, const Theme& theme, const CancelToken& cancel)
{
    std::vector<RankStepTime> times = stepTimes(run, {}, cancel);
    std::erase_if(times, [](const RankStepTime& time) { return time.step == noStep; });
    if (std::ranges::all_of(times, [&](const RankStepTime& time) { return time.step == times.front().step; }))
        return {};
    return reportSection(
        Text::tr("Step times"),
        Text::tr("The median of the ranks in each step, within the band of all. A ring marks an outlier."),
        svgStepTimes(times, theme));
}

/// Of the judged steps, or of some that are evenly spread over them; the shortest first.
std::vector<CriticalPath> judgedPaths(const JobGraph& job, const QList<int>& steps, const CancelToken& cancel)
{
    std::vector<CriticalPath> paths;
    const qsizetype count = std::min(steps.size(), mostSummedSteps);
    paths.reserve(std::size_t(count));
    for (qsizetype n = 0; n < count; ++n)
        paths.push_back(criticalPath(job, job.steps().indexOf(steps[n * steps.size() / count]), cancel));
    std::erase_if(paths, [](const CriticalPath& path) { return path.segments.empty(); });
    std::ranges::stable_sort(paths, {}, [](const CriticalPath& path) { return path.range.length(); });
    return paths;
}

/// Those that hold most of the path. A single one gets another beside it, to show the waiting.
QList<int> ranksOnPath(const Capture& capture, const CriticalPath& path)
{
    QMap<int, Time> times;
    for (const PathSegment& segment : path.segments)
        times[segment.slice.rank] += segment.range.length();
    QList<int> ranks = capture.rankNumbers();
    std::stable_sort(ranks.begin(), ranks.end(), [&](int a, int b) { return times.value(a, -1) > times.value(b, -1); });
    ranks = ranks.mid(0, std::clamp<qsizetype>(times.size(), 2, mostRanksInPathFigure));
    std::sort(ranks.begin(), ranks.end());
    return ranks;
}

QString pathSection(const Run& run, const UserState& userState, const CancelToken& cancel)
{
    const Report& report = run.report(cancel);
    const std::vector<CriticalPath> paths = judgedPaths(run.graph(cancel), report.explanation.judgedSteps, cancel);
    if (paths.empty())
        return {};
    const CriticalPath& typical = paths[(paths.size() - 1) / 2];
    const UserState state{.alignment = report.alignment,
                          .colorRules = userState.colorRules,
                          .shownRanks = ranksOnPath(run.capture(), typical),
                          .hideStacks = true};
    const QString title =
        report.explanation.hasSteps ? fill(Text::tr("Step %1, a typical one"), typical.step) : QString();
    const TimeRange range = typical.range.widened(typical.range.length() / 50);
    const Figure figure(run.sharedCapture(), state,
                        {.range = range.clippedTo(alignedExtent(run.capture(), state)),
                         .width = reportFigureWidth,
                         .title = title,
                         .folds = Folds(),
                         .paths = {typical},
                         .cancel = cancel,
                         .story = storyOf(run, cancel)});

    const auto sums = [&](const QList<PathKey>& keys) {
        return htmlFirstRows(pathSumsTable(paths, keys), rowsOfPathSums);
    };
    return reportSection(Text::tr("The critical path"), pathsSentence(paths),
                         embeddedFigure(figure, pathsSentence({&typical, 1})) +
                             sums({PathKey::Rank, PathKey::Kind, PathKey::Range}) +
                             foldedAway(Text::tr("By operator"), sums({PathKey::Kind, PathKey::Operator})) +
                             foldedAway(Text::tr("By rank"), sums({PathKey::Rank})));
}

/// Only the lanes that tell the story: those of the causes and of the late op, the steps, and the overlap analysis.
QString laneFilterFor(const Capture& capture, const Straggler& straggler)
{
    QStringList patterns;
    for (const SliceRef op : {straggler.worst.late, straggler.worst.typical}) {
        const RankFile& file = *capture.at(op.rank).file;
        const RankFile& late = *capture.at(straggler.rank).file;
        const auto opSlice = file.slice(op.id);
        const auto culprit = late.slice(straggler.culprit().id);
        for (int id = 0; id < file.laneCount(); ++id) {
            const Lane& lane = file.lane(id);
            const bool isCulpritLane = culprit && lane.key == late.lane(culprit->lane).key;
            if (isCulpritLane || (opSlice && opSlice->lane == id) || lane.isMain || lane.role == LaneRole::Overlap)
                patterns << QRegularExpression::escape(lane.path());
        }
    }
    patterns.removeDuplicates();
    return QRegularExpression::anchoredPattern(patterns.join(u'|'));
}

QString worstInstanceSection(const Run& run, const UserState& userState, const CancelToken& cancel)
{
    const Capture& capture = run.capture();
    const Report& report = run.report(cancel);
    const Straggler& straggler = report.stragglers.front();
    if (straggler.worst.late.id == noSlice)
        return {};
    const int typical = straggler.worst.typical.rank;
    const UserState state{.alignment = report.alignment,
                          .colorRules = userState.colorRules,
                          .shownRanks = QList{std::min(straggler.rank, typical), std::max(straggler.rank, typical)},
                          .hideStacks =
                              straggler.causes.empty() || straggler.causes.front().kind != Cause::Kind::PythonFrame,
                          .laneFilter = laneFilterFor(capture, straggler)};
    const Figure figure(run.sharedCapture(), state,
                        {.range = straggler.scene(capture, report.alignment),
                         .width = reportFigureWidth,
                         .cancel = cancel,
                         .story = storyOf(run, cancel)});

    const Collective& call = *capture.at(straggler.rank).file->collective(straggler.worst.late.id);
    const QString op = call.step < 0 ? call.kind() : fill(Text::tr("%1 in step %2"), call.kind(), call.step);
    const QString note = fill(Text::tr("On its way to this %2, rank %1 took %3 longer than rank %4, a typical one."),
                              straggler.rank, op, formatDuration(straggler.worst.delay), typical);
    return reportSection(Text::tr("The worst instance"), note, embeddedFigure(figure, note));
}

QString causesSection(const Report& report)
{
    QString content;
    for (std::size_t n = 0; n < std::min(report.stragglers.size(), stragglersInDetail); ++n) {
        const Straggler& straggler = report.stragglers[n];
        if (report.stragglers.size() > 1)
            content += htmlElement(u"p"_s, straggler.sentence());
        if (!straggler.causes.empty())
            content += htmlTable(causesTable(straggler));
    }
    return reportSection(Text::tr("Why ranks were late"),
                         Text::tr("What took longer than on a typical rank. Causes can "
                                  "contain each other, so their shares need not add up."),
                         content);
}

QString latenessSection(const Matching& matching, const Report& report, const Theme& theme, const CancelToken& cancel)
{
    const LatenessGrid grid(matching, report, LatenessGrid::Columns::Collectives, cancel);
    return reportSection(Text::tr("Lateness"),
                         Text::tr("How long after its peers each rank arrived at each collective."),
                         svgLatenessMap(grid, matching.capture(), report, theme));
}

QString waitsSection(const Report& report)
{
    return reportSection(Text::tr("Delays and waits"),
                         Text::tr("A rank that is late only because it waited elsewhere causes no delay."),
                         htmlTable(waitsByDelay(report)));
}

QString breakdownSection(const Run& run, const Theme& theme, const CancelToken& cancel)
{
    QString content = htmlBreakdown(rankTimesTable(run.capture(), run.waits(cancel), cancel), theme);
    constexpr std::size_t mostStepRows = 2000;
    const std::size_t stepRows = breakdownByStep(run.capture()).size();
    if (stepRows > 0 && stepRows <= mostStepRows) {
        Table steps = summarise(stepsTopic(), run, {{}, {u"rank"_s, u"step"_s}}, cancel);
        for (const QStringView key : {u"communication_ns", u"not_overlapped_ns", u"outliers"})
            steps.columns[steps.columnOf(key)].audience = TableColumn::Audience::Scripts;
        content += foldedAway(Text::tr("By step"), htmlBreakdown(steps, theme));
    }
    return reportSection(Text::tr("Where the time went"), stepRows > 0 ? Text::tr("In the mean step.") : QString(),
                         content);
}

/// The stacks of a hang come last.
QString topicSections(const Run& run, const DevicePeaks& peaks, const CancelToken& cancel)
{
    QString sections;
    QString stacks;
    for (const Topic& topic : requestsOf<Topic>()) {
        Table table = summarise(topic, run, {.peaks = peaks}, cancel);
        if (topic.name == hangTopic().name)
            stacks = hangStacksText(table);
        if (!table.rows.empty())
            sections += reportSection(topic.title, {}, htmlFirstRows(std::move(table), rowsOfTopic));
    }
    if (!stacks.isEmpty())
        sections +=
            reportSection(Text::tr("Stacks of the calls"), {}, u"<pre>"_s + stacks.toHtmlEscaped() + u"</pre>"_s);
    return sections;
}

QString timelineSection(const Run& run, const UserState& userState, const CancelToken& cancel)
{
    PageTimeline page = PageTimeline::of(
        run,
        {.alignment = run.report(cancel).alignment, .colorRules = userState.colorRules, .markers = userState.markers},
        cancel);
    page.mostBytes /= 4;
    return reportSection(Text::tr("Timeline"), {}, page.html(cancel));
}

QString evidenceSections(const Run& run, const UserState& state, const Theme& theme, const CancelToken& cancel)
{
    const Report& report = run.report(cancel);
    QString body = fixesSection(report.explanation, theme) + kernelKindsSection(run, cancel);
    body += stepTimesSection(run, theme, cancel) + breakdownSection(run, theme, cancel);
    if (report.matchedOps > 0)
        body += latenessSection(run.matching(cancel), report, theme, cancel);

    body += htmlElement(u"p"_s, Text::tr("The evidence"), u"part"_s);
    body += timelineSection(run, state, cancel);
    if (!report.stragglers.empty())
        body += causesSection(report) + worstInstanceSection(run, state, cancel);
    body += pathSection(run, state, cancel);
    return report.matchedOps > 0 ? body + waitsSection(report) : body;
}

QString diagnosticsSection(const Table& diagnostics)
{
    QString problems;
    QString notes;
    int noteCount = 0;
    for (std::size_t row = 0; row < diagnostics.rows.size(); ++row) {
        const auto text = [&](QStringView key) { return diagnostics.cell(row, key).toString(); };
        const QString severity = text(u"severity");
        const bool isNote = severity == severityName(Severity::Note);
        const QString place = text(u"rank").isEmpty() ? text(u"source") : fill(Text::tr("Rank %1"), text(u"rank"));
        (isNote ? notes : problems) += fill(u"<li><b class=\"%1\">%1</b> %2<br>%3</li>\n"_s, severity, htmlText(place),
                                            htmlText(text(u"message")));
        noteCount += isNote ? 1 : 0;
    }
    const auto list = [](const QString& items) { return u"<ul>"_s + items + u"</ul>\n"_s; };
    return reportSection(
        Text::tr("Diagnostics"), problems.isEmpty() ? Text::tr("No warnings or errors.") : QString(),
        (problems.isEmpty() ? QString() : list(problems)) +
            (notes.isEmpty() ? QString() : foldedAway(fill(Text::tr("Notes: %1"), noteCount), list(notes))));
}

} // namespace

QString htmlReport(const QString& title, const Run& run, const UserState& state, const CancelToken& cancel,
                   const DevicePeaks& chosen)
{
    const Capture& capture = run.capture();
    const DevicePeaks peaks = peaksOf(capture, chosen);
    const Report& report = run.report(cancel);
    const Theme theme = Theme::light();

    QString body = htmlElement(u"h1"_s, title);
    body += htmlElement(
        u"p"_s,
        fill(Text::tr("Rankline report · ranks %1 · %2 · matched ops: %3"), formatRanks(capture.rankNumbers()),
             formatDuration(alignedExtent(capture, {.alignment = report.alignment}).length()), report.matchedOps),
        u"note"_s);
    body += htmlHeadline(headlineOf(report, peaks)) + findingsSection(report.explanation, theme);
    if (capture.kind() == CaptureKind::Snapshot) {
        for (const QString& key : {u"purpose"_s, u"source"_s})
            body += reportSection(Text::tr("Live at the failure or the peak"), {},
                                  htmlFirstRows(summarise(memoryTopic(), run, {.by = {key}}, cancel), rowsOfTopic));
    }
    if (capture.kind() != CaptureKind::Timeline) {
        body += topicSections(run, peaks, cancel);
        return htmlPage(title, body + diagnosticsSection(diagnosticsTable(run.diagnostics(cancel))));
    }
    QString summaries;
    parallelInvoke(availableCores(), {[&] { body += evidenceSections(run, state, theme, cancel); },
                                      [&] { summaries = topicSections(run, peaks, cancel); }});
    body += htmlElement(u"p"_s, Text::tr("Summaries and data"), u"part"_s) + summaries;
    body += reportSection(Text::tr("Clocks"), report.alignment.description() + u'.',
                          htmlTable(alignmentTable(capture, report.alignment)));
    body += diagnosticsSection(diagnosticsTable(run.diagnostics(cancel)));

    return htmlPage(title, body);
}

void writeHtmlReport(const QString& path, const QString& title, const Run& run, const UserState& state,
                     const CancelToken& cancel, const DevicePeaks& chosen)
{
    saveFile(
        nullptr, path, [&] { return htmlReport(title, run, state, cancel, chosen).toUtf8(); }, cancel);
}

} // namespace rankline
