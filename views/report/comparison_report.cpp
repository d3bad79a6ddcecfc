#include "views/report/comparison_report.h"

#include "model/base/text.h"
#include "model/compare/comparison_text.h"
#include "model/compare/tables/memory_changes.h"
#include "model/query/requests.h"
#include "views/compare/change_flames.h"
#include "views/compare/paired_scene.h"
#include "views/compare/waterfall_picture.h"
#include "views/report/html_parts.h"
#include "views/report/page_timeline.h"

namespace rankline {
namespace {

constexpr int barsOfReportWaterfall = 13;
constexpr std::size_t rowsOfChangeTopic = 12;
/// Narrower than the page, which so shows its text at the size of its own.
constexpr int reportWaterfallWidth = 940;

QString waterfallSection(const Comparison& comparison)
{
    const WaterfallPicture picture(waterfallOf(comparison, barsOfReportWaterfall), reportWaterfallWidth,
                                   Theme::light());
    QStringList bars;
    for (const WaterfallBar& bar : picture.bars())
        bars << fill(Text::tr("%1: %2"), bar.label, waterfallValue(bar));
    return reportSection(Text::tr("What moved the step"),
                         Text::tr("The parts add up to the change. Work that is now hidden or exposed takes as long as "
                                  "before, but the step waits for less or more of it."),
                         embeddedFigure(picture, bars.join(u"; ")) + htmlTable(causesTable(comparison)));
}

QString changeTopicSections(const Comparison& comparison, const CancelToken& cancel)
{
    QString sections;
    for (const ChangeTopic& topic : requestsOf<ChangeTopic>()) {
        Table table = topic.tabulate(comparison, cancel);
        if (table.rows.empty())
            continue;
        const QString note = sections.isEmpty() ? Text::tr("Here and below, times and counts are averages per step and "
                                                           "per rank, and the largest change comes first.")
                                                : QString();
        sections += reportSection(topic.title, note,
                                  u"<div class=\"changes\">"_s + htmlFirstRows(std::move(table), rowsOfChangeTopic) +
                                      u"</div>\n"_s);
    }
    return sections;
}

QString changeFlamesSection(const Comparison& comparison, const CancelToken& cancel)
{
    const Theme theme = Theme::light();
    QString figures;
    for (const StackWeight weight : {StackWeight::Device, StackWeight::Host}) {
        if (weight == StackWeight::Device && usualWeight(comparison) != weight)
            continue;
        const auto changes = std::make_shared<const CallChanges>(compareCalls(comparison, {.weight = weight}, cancel));
        if (changes->tree->total() == 0)
            continue;
        const FlameGraph::Contents flames = changeFlames(changes, comparison.titles, weight);
        const FlamePicture picture(*flames.tree, layOutFlames(*flames.tree, reportFigureWidth), flames.title,
                                   flames.colors, theme, flames.values);
        figures += u"<p>"_s + embeddedFigure(picture, flames.title) + u"</p>\n"_s;
    }
    if (figures.isEmpty())
        return {};
    QString legend;
    for (const auto& [words, color] : changeFlamesLegend(theme))
        legend += fill(u"<i style=\"background:%1\"></i>%2"_s, color.name(), htmlText(words));
    return reportSection(Text::tr("Flame graphs of the change"), changeFlamesNote(),
                         fill(u"<p class=\"legend\">%1</p>\n"_s, legend) + figures);
}

QString pairedPageTimeline(const Comparison& comparison, const PairedFigureRequest& request, const CancelToken& cancel)
{
    constexpr std::size_t mostLeads = 6;
    const auto scene = PairedScene::of(std::make_shared<Comparison>(comparison), request.lineUp, cancel);
    const PairedRuns& pairing = scene->pairing();
    PageTimeline page{.capture = pairing.capture,
                      .state = {.alignment = pairing.alignment},
                      .firstView = scene->firstRange(pairing.capture->rankNumbers()),
                      .mixed = scene,
                      .mostBytes = PageTimeline::defaultBytes / 4};
    QString buttons;
    for (const ChangeCause& cause : comparison.causes) {
        if (!cause.place || page.leads.size() == mostLeads)
            continue;
        std::optional<Destination> place = cause.place;
        // Only in the step that is lined up is its counterpart beside it.
        if (const auto same =
                place->slice ? sameInLinedUpStep(pairing, {place->rank, *place->slice}, cancel) : std::nullopt)
            place = Destination{same->rank, same->placed.id};
        buttons += leadButton(page.leads.size(), causeLabel(cause));
        page.leads.push_back({causeLabel(cause), place});
    }
    return u"<div class=\"leads\">"_s + buttons + u"</div>\n"_s + page.html(cancel);
}

} // namespace

QString htmlComparison(const Comparison& comparison, const CancelToken& cancel, const PairedFigureRequest& timelines)
{
    const QString title = fill(u"%1 → %2"_s, comparison.titles.base, comparison.titles.next);
    const auto describe = [&](Which which) {
        return fill(Text::tr("%1, ranks %2"), comparison.sides[which].name,
                    formatRanks(comparison.sides[which].ranks()));
    };
    QString body = htmlElement(u"h1"_s, title);
    body += htmlElement(
        u"p"_s, fill(Text::tr("Rankline comparison · base: %1 · new: %2"), describe(Which::Base), describe(Which::New)),
        u"note"_s);
    body += htmlElement(u"p"_s, comparisonSentence(comparison),
                        comparison.verdict == Comparison::Verdict::Slower ? u"verdict late"_s : u"verdict"_s);
    body += htmlElement(u"p"_s, noiseSentence(comparison));
    if (comparison.verdict == Comparison::Verdict::OnlyMemory)
        return htmlPage(title, body + htmlTable(memoryChanges(comparison, cancel)));
    for (const QString& note : comparison.notes)
        body += htmlElement(u"p"_s, note, u"note"_s);
    if (comparison.verdict != Comparison::Verdict::TooUnlike)
        body += waterfallSection(comparison);
    const auto bothTimelines = [&] {
        return reportSection(Text::tr("Both timelines"), {},
                             embeddedFigure(*pairedFigure(comparison, timelines, cancel), title) +
                                 pairedPageTimeline(comparison, timelines, cancel));
    };
    QString tables;
    QString flames;
    parallelInvoke(availableCores(),
                   {[&] { tables = changeTopicSections(comparison, cancel); }, [&] { body += bothTimelines(); },
                    [&] { flames = changeFlamesSection(comparison, cancel); }});
    return htmlPage(title, body + tables + flames);
}

} // namespace rankline
