#include "app/commands/anchor_options.h"
#include "app/commands/color_options.h"
#include "app/commands/command.h"
#include "app/commands/size_options.h"
#include "app/commands/terminal.h"
#include "model/export/merged_trace.h"
#include "views/figure/figure_request.h"
#include "views/report/page_timeline.h"
#include "views/session/save_file.h"
#include "views/session/state_settings.h"
#include "views/timeline/layout/track.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace rankline {
namespace {

void parseSelection(const QString& text, FigureRequest& request)
{
    static const QRegularExpression slice(uR"(\A(\d{1,9}):(\d{1,9})\z)"_s);
    if (const QRegularExpressionMatch match = slice.match(text); match.hasMatch()) {
        request.selectedSlice = {match.captured(1).toInt(), match.captured(2).toUInt()};
        return;
    }
    if (const QStringList ends = text.split(u".."_s); ends.size() == 2)
        request.selectedTime = {parseDuration(ends.first()), parseDuration(ends.last())};
    if (!request.selectedTime || !request.selectedTime->isValid()) {
        throw UsageError(fill(
            Text::tr("--select needs a rank and a slice's id, as in 2:1045, or two times, as in 1ms..3ms, not \"%1\""),
            text));
    }
}

FigureRequest parseFigureRequest(const Invocation& invocation)
{
    FigureRequest request;
    if (invocation.has(u"ranks"_s))
        request.ranks = parseRanks(invocation.value(u"ranks"_s));
    if (invocation.has(u"lanes"_s))
        request.lanes = parseLaneFilter(invocation.value(u"lanes"_s)).pattern();
    if (invocation.has(u"step"_s))
        request.step = invocation.number(u"step"_s, 0, 0);
    if (invocation.has(u"from"_s))
        request.from = parseDuration(invocation.value(u"from"_s));
    if (invocation.has(u"to"_s))
        request.to = parseDuration(invocation.value(u"to"_s));
    if (request.step && (request.from || request.to))
        throw UsageError(Text::tr("Give either --step, or --from and --to"));
    if (request.to && *request.to <= request.from.value_or(0))
        throw UsageError(Text::tr("--to must be later than --from"));
    if (invocation.has(u"group-by"_s))
        request.arrangement =
            invocation.choice(u"group-by"_s, {u"rank"_s, u"lane"_s}) == 0 ? Arrangement::ByRank : Arrangement::ByLane;
    if (invocation.has(u"hide-python"_s) && invocation.has(u"show-python"_s))
        throw UsageError(Text::tr("Give either --hide-python or --show-python"));
    if (invocation.has(u"hide-python"_s) || invocation.has(u"show-python"_s))
        request.hidesPython = invocation.has(u"hide-python"_s);
    request.isFolded = invocation.has(u"folded"_s);
    request.showsPath = invocation.has(u"path"_s);
    request.showsFindings = invocation.has(u"findings"_s);
    for (const QString& selection : invocation.values(u"select"_s))
        parseSelection(selection, request);
    request.showsWhy = invocation.has(u"why"_s);
    if (request.showsWhy && (!request.selectedSlice || request.showsPath))
        throw UsageError(Text::tr("--why needs a slice from --select, and cannot go with --path"));
    request.flows = invocation.values(u"flows"_s);
    request.colors = colorRulesOf(invocation);
    request.size = parseFigureSize(invocation);
    request.isDark = invocation.choice(u"theme"_s, {u"light"_s, u"dark"_s}) == 1;
    request.title = invocation.value(u"title"_s);
    return request;
}

MergedTraceOptions mergedTraceOptions(const FigureRequest& request, TimeRange range)
{
    MergedTraceOptions options{.ranks = request.ranks.value_or(QList<int>())};
    if (request.step || request.from || request.to)
        options.range = range;
    options.wantsLane = [filter = parseLaneFilter(request.lanes.value_or(QString())), request](const Rank& rank,
                                                                                               int id) {
        const Lane& lane = rank.file->lane(id);
        return laneMatches(lane, filter) && !(request.hidesPython.value_or(false) && lane.kind == LaneKind::Python);
    };
    return options;
}

void runExport(Invocation& invocation)
{
    const QString path = invocation.value(u"output"_s);
    const bool isTrace = isMergedTracePath(path);
    const bool isPage = isWebPagePath(path);
    if (!isTrace && !isPage && !Figure::isFigurePath(path))
        throw UsageError(Text::tr("Give -o a file that ends in .png, .svg, .pdf, .html, .json, .json.gz or .json.zst"));
    FigureRequest request = parseFigureRequest(invocation);
    request.isFolded &= !isTrace;
    const bool explains = request.showsPath || request.showsFindings || request.showsWhy;
    if (isPage && request.arrangement == Arrangement::ByLane)
        throw UsageError(Text::tr("A web page is always arranged by rank."));
    const qsizetype pageBytes =
        qsizetype(invocation.number(u"page-size"_s, int(PageTimeline::defaultBytes / 1'000'000), 1, 200)) * 1'000'000;
    if ((isTrace || isPage) && (explains || invocation.has(u"select"_s) || invocation.has(u"flows"_s)))
        throw UsageError(Text::tr("--path, --findings, --select and --flows need a figure: a .png, .svg or .pdf file"));
    const AnchorOptions anchor(invocation);
    const bool keepsClocks = invocation.choice(u"align"_s, {u"auto"_s, u"none"_s}) == 1;
    if (anchor.hasAnchor() && invocation.has(u"align"_s))
        throw UsageError(Text::tr("Give either --anchor or --align"));
    if (!isTrace)
        startPainting();

    const Workspace& workspace = invocation.open();
    bool aligns = !keepsClocks && (anchor.hasAnchor() || invocation.has(u"align"_s));
    if (!aligns && invocation.has(u"reference"_s))
        printMessage(Text::tr("--reference has no effect without --align auto or --anchor."));
    const auto run =
        invocation.openRun(aligns || explains ? Invocation::Warnings::All : Invocation::Warnings::OfImport);
    const std::shared_ptr<const Capture>& capture = run->sharedCapture();
    workspace.checkExportTarget(path);
    const Settings settings = workspace.loadSettings();
    UserState saved = readUserState(settings, capture->index);
    // Whoever gets a page cannot align it, so it is aligned unless the user has chosen otherwise.
    aligns |= isPage && saved.alignment == Alignment();
    if (keepsClocks)
        saved.alignment = {.method = Alignment::Method::Recorded};
    else
        saved.alignment = aligns ? anchor.align(*run, invocation) : invocation.savedAlignment(*run);
    if (!invocation.has(u"title"_s))
        request.title = workspace.titleOf(run->capture().index);
    const ViewState view = readViewState(settings, capture->index);
    const UserState state = request.state(*capture, saved, view);
    FigureOptions options = request.options(capture, state, view);

    QJsonObject result{{u"file"_s, QFileInfo(path).absoluteFilePath()}};
    if (isTrace) {
        const std::int64_t uncertain =
            writeMergedTrace(*capture, state.alignment, path, mergedTraceOptions(request, options.range));
        result[u"uncertain_arrows"] = qint64(uncertain);
        if (uncertain > 0)
            printMessage(describeUncertainArrows(uncertain));
    } else if (isPage) {
        PageTimeline page = PageTimeline::of(*run, state, {});
        page.range = options.range;
        page.mostBytes = pageBytes;
        page.isDark = request.isDark;
        saveFile(&workspace, path, [&] { return htmlTimelinePage(request.title, *run, page, {}).toUtf8(); });
    } else {
        warnOfIdleRules(*capture, state.colorRules);
        request.explain(*run, state, options);
        const Figure figure(capture, state, options);
        figure.save(path);
        result[u"width"] = figure.size().width();
        result[u"height"] = figure.size().height();
    }
    if (invocation.has(u"json"_s))
        invocation.printAnswer(result);
    else
        printLine(fill(Text::tr("Wrote %1"), path));
}

} // namespace

Command exportCommand()
{
    QList<QCommandLineOption> options{
        {{u"o"_s, u"output"_s},
         Text::tr("The file to write: .png, .svg, .pdf, .html, .json, .json.gz or .json.zst."),
         u"FILE"_s},
        {u"align"_s, Text::tr("Align automatically, or keep the recorded clocks, in place of the saved alignment."),
         u"auto|none"_s},
        {u"ranks"_s, Text::tr("The ranks to show, such as 0,2-5."), u"LIST"_s},
        {u"lanes"_s, Text::tr("Show only the lanes whose \"process/thread\" name matches this regular expression."),
         u"REGEX"_s},
        {u"step"_s, Text::tr("Only this step, with the device work that it launched."), u"N"_s},
        {u"from"_s, Text::tr("Begin at this time on the ruler, such as 1.5ms."), u"TIME"_s},
        {u"to"_s, Text::tr("End at this time on the ruler."), u"TIME"_s},
        {u"group-by"_s, Text::tr("Group the timeline by rank, or put the same lane of all ranks together."),
         u"rank|lane"_s},
        {u"hide-python"_s, Text::tr("Leave out the Python stacks.")},
        {u"show-python"_s, Text::tr("With --folded, keep the Python stacks although the window hides them.")},
        {u"folded"_s, Text::tr("Show the ranks, lanes and rows that the window last showed.")},
        {u"path"_s, Text::tr("Draw the critical path of the steps in the figure, and dim the rest.")},
        {u"findings"_s, Text::tr("List the findings below the figure.")},
        {u"select"_s, Text::tr("Outline a slice and draw its arrows, as in 2:1045, or mark a time, as in 1ms..3ms."),
         u"RANK:ID|FROM..TO"_s},
        {u"why"_s, Text::tr("Draw what the selected slice waited for, and dim the rest.")},
        {u"flows"_s, Text::tr("Draw the flows of this category, or \"messages\" for sends. May be repeated."),
         u"KIND"_s},
        {u"width"_s, Text::tr("The width of the figure (default 1600)."), u"PIXELS"_s},
        {u"page-size"_s, Text::tr("The most that a web page's timeline may take (default 8)."), u"MB"_s},
        {u"theme"_s, Text::tr("The colours of the figure (default light)."), u"light|dark"_s},
        {u"title"_s, Text::tr("The title (default: the profile's name). May be empty."), u"TEXT"_s}};
    return {u"export"_s, Text::tr("Save the timeline as a figure or a web page, or all ranks as one aligned trace."),
            options + sizeOptions() + colorOptions() + AnchorOptions::options(), runExport};
}

} // namespace rankline
