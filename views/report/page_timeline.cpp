#include "views/report/page_timeline.h"

#include "model/base/intervals.h"
#include "model/base/quantity.h"
#include "model/run/run.h"
#include "views/figure/legend.h"
#include "views/report/html_page.h"
#include "views/report/html_parts.h"
#include "views/report/page_rows.h"
#include "views/timeline/layout/fit.h"
#include "views/timeline/layout/rank_tracks.h"
#include "views/timeline/paint/mixed_ranks.h"
#include "views/timeline/paint/pane_painter.h"
#include "views/timeline/paint/story.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <set>

namespace rankline {
namespace {

/// What a record takes in a page, packed and in Base64. The first guess only, since the result is measured.
constexpr double bytesOfRecord = 6;
constexpr std::size_t mostLeadsInDetail = 4;

/// The tracks of one rank, in both states of each process.
struct PageRank {
    const Rank* rank = nullptr;
    Track overview;
    std::vector<Track> folded;
    std::vector<Track> unfolded;
};

class PageWriter {
public:
    PageWriter(const PageTimeline& page, const CancelToken& cancel)
        : m_page(page), m_cancel(cancel), m_style(page.isDark ? Theme::dark() : Theme::light(), page.state.colorRules),
          m_range(page.range.isValid() ? page.range : alignedExtent(*page.capture, page.state))
    {
        m_style.setStory(page.story);
        layOut();
    }

    QString write()
    {
        double records = double(m_page.mostBytes) / bytesOfRecord;
        for (;;) {
            const PageDetail detail = detailFor(records);
            PageRows rows(m_style, m_page.state.alignment, m_range, detail, m_cancel);
            const QByteArray json = QJsonDocument(describe(rows, detail)).toJson(QJsonDocument::Compact);
            // qCompress() puts four bytes of its own ahead of zlib's.
            const QByteArray packed = qCompress(json + '\n' + rows.bytes()).sliced(4).toBase64();
            if (packed.size() <= m_page.mostBytes)
                return markup(packed, rows.hasJoined() ? detail : PageDetail());
            if (records < 1)
                throw Error(fill(Text::tr("These lanes do not fit a page of %1. Choose fewer with --ranks or --lanes."),
                                 formatBytes(m_page.mostBytes)));
            records *= std::min(0.8, 0.9 * double(m_page.mostBytes) / double(packed.size()));
        }
    }

private:
    void layOut()
    {
        const LayoutOptions foldedOptions{.folds = Folds{{everyProcessKey, true}}, .detail = {.mainRows = 3}};
        const LayoutOptions unfoldedOptions{.folds = Folds{{everyProcessKey, false}}};
        const TrackMaker folded(*m_page.capture, m_page.state, foldedOptions);
        const TrackMaker unfolded(*m_page.capture, m_page.state, unfoldedOptions);
        QList<int> numbers = m_page.capture->rankNumbers();
        numbers.removeIf([&](int rank) { return !m_page.state.showsRank(rank); });
        if (numbers.isEmpty())
            throw Error(Text::tr("No rank is shown."));
        if (numbers.size() > mostRanksInOrder) {
            QList<int> leading = m_page.story ? m_page.story->leadingRanks() : QList<int>();
            for (const PageTimeline::Lead& lead : m_page.leads)
                leading << (lead.place ? lead.place->rank : -1);
            std::stable_partition(numbers.begin(), numbers.end(), [&](int rank) { return leading.contains(rank); });
        }
        for (const int number : std::as_const(numbers)) {
            const Rank& rank = m_page.capture->at(number);
            const bool hasLanes = std::ssize(m_ranks) < mostRanksInOrder;
            m_ranks.push_back({&rank, TrackMaker::overview(rank), hasLanes ? folded.tracks(rank) : std::vector<Track>(),
                               hasLanes ? unfolded.tracks(rank) : std::vector<Track>()});
            std::set<const Row*> rows;
            const auto addRows = [&](const Track& track) {
                for (int strip = 0; strip < track.stripCount(); ++strip) {
                    for (const RowRef row : track.rowsOf(strip))
                        rows.insert(&rank.file->row(row.lane, row.depth));
                }
            };
            addRows(m_ranks.back().overview);
            std::ranges::for_each(m_ranks.back().folded, addRows);
            std::ranges::for_each(m_ranks.back().unfolded, addRows);
            for (const Row* row : rows)
                m_rows.emplace_back(m_page.state.alignment.clock(number).toAligned(row->range), row->count);
        }
    }

    /// On the common clock; invalid for a place that is not in the page.
    TimeRange rangeOf(const std::optional<Destination>& place) const
    {
        const Rank* rank = place && m_page.state.showsRank(place->rank) ? m_page.capture->find(place->rank) : nullptr;
        if (!rank)
            return {};
        const std::optional<PlacedSlice> placed = place->slice ? rank->file->slice(*place->slice) : std::nullopt;
        const TimeRange recorded = placed ? placed->slice.range() : place->range;
        const TimeRange aligned =
            recorded.isValid() ? m_page.state.alignment.clock(place->rank).toAligned(recorded) : recorded;
        return aligned.isValid() && aligned.touches(m_range) ? aligned : TimeRange();
    }

    /// As if each row were evenly filled.
    double recordsIn(TimeRange range, Time bucket) const
    {
        double records = 0;
        for (const auto& [extent, count] : m_rows) {
            if (!extent.touches(range))
                continue;
            const auto length = double(extent.clippedTo(range).length() + 1);
            const double slices = count * length / double(extent.length() + 1);
            records += bucket == 0 ? slices : std::min(slices, length / double(bucket) + 1);
        }
        return records;
    }

    /// Half of the records go to the whole, and half to the surroundings of the leads.
    PageDetail detailFor(double records) const
    {
        PageDetail detail;
        if (recordsIn(m_range, 0) <= records)
            return detail;
        for (detail.bucket = 1; detail.bucket <= m_range.length() && recordsIn(m_range, detail.bucket) > records / 2;)
            detail.bucket *= 2;
        std::vector<Time> centres;
        for (const PageTimeline::Lead& lead : m_page.leads) {
            if (const TimeRange range = rangeOf(lead.place); range.isValid() && centres.size() < mostLeadsInDetail)
                centres.push_back(range.middle());
        }
        if (centres.empty())
            centres.push_back(m_page.firstView.isValid() ? m_page.firstView.middle() : m_range.middle());
        std::vector<TimeRange> exact;
        for (const Time centre : centres) {
            Time reach = m_range.length();
            while (reach > 0 && recordsIn({centre - reach, centre + reach}, 0) > records / 2 / double(centres.size()))
                reach = reach * 4 / 5;
            if (reach > 0)
                exact.push_back(TimeRange{centre - reach, centre + reach}.clippedTo(m_range));
        }
        detail.exact = IntervalSet(std::move(exact)).ranges();
        return detail;
    }

    QJsonArray pairOf(TimeRange range) const
    {
        return {qint64(range.start - m_range.start), qint64(range.end - m_range.start)};
    }

    QJsonObject describe(const Track& track, PageRows& rows)
    {
        QJsonArray strips;
        for (int strip = 0; strip < track.stripCount(); ++strip) {
            QJsonArray own;
            for (const RowRef row : track.rowsOf(strip))
                own << rows.rowOf(*track.rank, row);
            strips.append(own);
        }
        QJsonObject object{{u"name"_s, printable(track.name)},
                           {u"strips"_s, strips},
                           {u"roles"_s, qint32(track.shownRoles().bits)},
                           {u"waits"_s, rows.waitsOf(track)}};
        if (track.content == Track::Content::Counter) {
            const Lane& lane = track.file().lane(track.lanes.front());
            object[u"counter"] = QJsonArray{formatCounter(std::max(lane.high, 0.0), lane.unit),
                                            m_style.colors.color({lane.thread}).name()};
        }
        return object;
    }

    QJsonObject describe(const PageRank& own, PageRows& rows)
    {
        const int number = own.rank->number;
        QJsonArray processes;
        QStringList keys;
        for (const Track& track : own.unfolded) {
            if (keys.contains(track.processKey))
                continue;
            keys << track.processKey;
            const auto tracksOf = [&](const std::vector<Track>& all) {
                QJsonArray tracks;
                for (const Track& other : all) {
                    if (other.processKey == track.processKey)
                        tracks << describe(other, rows);
                }
                return tracks;
            };
            processes << QJsonObject{{u"title"_s, printable(track.process)},
                                     {u"folded"_s, tracksOf(own.folded)},
                                     {u"unfolded"_s, tracksOf(own.unfolded)},
                                     {u"isFolded"_s, true}};
        }
        const Culprit* culprit = m_style.culprit(number);
        // As many as a screen holds begin unfolded.
        constexpr std::size_t fewRanks = 4;
        const bool isFolded = m_ranks.size() > fewRanks && (m_page.story && !m_page.story->culprits.empty()
                                                                ? !m_page.story->leadingRanks().contains(number)
                                                                : &own - m_ranks.data() > 1);
        return {{u"number"_s, number},
                {u"title"_s, printable(rankTitle(number, m_page.mixed.get()))},
                {u"tag"_s, culprit ? printable(culprit->tag) : QString()},
                {u"overview"_s, describe(own.overview, rows)},
                {u"processes"_s, processes},
                {u"isFolded"_s, isFolded || processes.isEmpty()}};
    }

    QJsonObject describe(PageRows& rows, const PageDetail& detail)
    {
        QJsonArray ranks;
        for (const PageRank& rank : m_ranks)
            ranks << describe(rank, rows);
        QJsonArray leads;
        for (const auto& [text, place] : m_page.leads) {
            const TimeRange range = rangeOf(place);
            if (!place || !range.isValid()) {
                leads << QJsonValue();
                continue;
            }
            const Rank& rank = m_page.capture->at(place->rank);
            const std::optional<PlacedSlice> placed = place->slice ? rank.file->slice(*place->slice) : std::nullopt;
            leads << QJsonObject{{u"rank"_s, place->rank},
                                 {u"range"_s, pairOf(range)},
                                 {u"row"_s, placed ? rows.rowOf(rank, {placed->lane, placed->depth}) : -1}};
        }
        QJsonArray exact;
        for (const TimeRange range : rows.hasJoined() ? detail.exact : std::vector{m_range})
            exact.append(pairOf(range));
        QJsonArray markers;
        for (const Marker& marker : m_page.state.markers)
            markers << QJsonObject{{u"name"_s, printable(marker.name)},
                                   {u"color"_s, marker.color.name()},
                                   {u"range"_s, pairOf(marker.range)}};
        const Theme& theme = m_style.theme;
        QJsonObject colors;
        for (const auto& [name, color] : {std::pair(u"background", theme.background),
                                          {u"panel", theme.panel},
                                          {u"grid", theme.grid},
                                          {u"text", theme.text},
                                          {u"muted", theme.mutedText},
                                          {u"accent", theme.accent},
                                          {u"waiting", theme.waiting},
                                          {u"blame", theme.blame},
                                          {u"warning", theme.warning}})
            colors[QStringView(name)] = color.name();
        const QJsonObject words{
            {u"joined"_s, Text::tr("%1 slices that the page does not hold one by one. The busiest is:")},
            {u"coarse"_s, Text::tr("detail left out")},
            {u"waiting"_s, Text::tr("waiting")},
            {u"hits"_s,
             rows.hasJoined() ? Text::tr("Hits: %1, and perhaps more where detail is left out") : Text::tr("Hits: %1")},
            {u"slice"_s, Text::tr("%1: starts at %2 and takes %3")}};
        return {
            {u"length"_s, qint64(m_range.length())},
            {u"offset"_s, qint64(m_range.start - originOf())},
            {u"view"_s, pairOf(m_page.firstView.isValid() ? m_page.firstView : m_range)},
            {u"waitingRoles"_s, qint32(RoleSet::only(Role::Collective).bits | RoleSet::only(Role::Communication).bits |
                                       RoleSet::only(Role::NotOverlapped).bits)},
            {u"ranks"_s, ranks},
            {u"leads"_s, leads},
            {u"exact"_s, exact},
            {u"markers"_s, markers},
            {u"colors"_s, colors},
            {u"words"_s, words},
            {u"looks"_s, rows.looks()},
            {u"counts"_s, rows.counts()}};
    }

    Time originOf() const { return m_page.mixed ? 0 : timeOrigin(*m_page.capture, m_page.state.alignment); }

    QString markup(const QByteArray& packed, const PageDetail& detail) const
    {
        QStringList notes{Text::tr("Zoom with W and S or Ctrl+wheel. Pan with A and D or by dragging. Press F to zoom "
                                   "to the selection. Press X or click a name to fold lanes.")};
        if (detail.bucket > 0) {
            notes << fill(Text::tr("To stay within %1, slices shorter than %2 are joined where the ruler is hatched."),
                          formatBytes(m_page.mostBytes), formatDuration(detail.bucket));
        }
        if (std::ssize(m_ranks) > mostRanksInOrder)
            notes << fill(Text::tr("Only the first %1 ranks here have their lanes. The others have one row each."),
                          mostRanksInOrder);
        if (!m_page.mixed)
            notes << m_page.state.alignment.description() + u'.';
        QString legend;
        for (const LegendEntry& entry : fullLegend(m_style, m_page.state.colorRules))
            legend += entry.swatch == LegendEntry::Swatch::Line || entry.swatch == LegendEntry::Swatch::Outline
                          ? QString()
                          : fill(u"<i style=\"background: %1\"></i>%2"_s, entry.color.name(), htmlText(entry.text));
        return fill(uR"(<div class="timeline" data-timeline="%1">
<div class="tools"><input type="search" placeholder="%2" aria-label="%2"><span class="hits note"></span><button class="whole">%3</button></div>
<div class="lanes" tabindex="0" role="application" aria-label="%4"><div><canvas></canvas></div></div>
<p class="selected" aria-live="polite"></p><noscript>%5</noscript></div>
<p class="legend note">%6</p>
)"_s,
                    QString::fromLatin1(packed), htmlText(Text::tr("Search slices")), htmlText(Text::tr("Show All")),
                    htmlText(Text::tr("Timeline")), htmlText(Text::tr("The timeline needs the page's script.")),
                    legend) +
               htmlElement(u"p"_s, notes.join(u' '), u"note"_s);
    }

    const PageTimeline& m_page;
    const CancelToken& m_cancel;
    TimelineStyle m_style;
    TimeRange m_range;
    std::vector<PageRank> m_ranks;
    std::vector<std::pair<TimeRange, double>> m_rows; ///< the extent and the slices of each
};

} // namespace

PageTimeline PageTimeline::of(const Run& run, UserState state, const CancelToken& cancel)
{
    PageTimeline page{.capture = run.sharedCapture(), .state = std::move(state), .story = storyOf(run, cancel)};
    for (const Finding& finding : run.report(cancel).explanation.findings) {
        Lead& lead =
            page.leads.emplace_back(Lead{finding.claim.isEmpty() ? finding.message : finding.claim, finding.evidence});
        if (const auto causes = finding.causes.find(finding.ranks.value(0, -1));
            causes != finding.causes.end() && !causes->second.empty()) {
            const Cause& cause = causes->second.front();
            if (cause.slice.id != noSlice)
                lead.place = Destination{cause.slice.rank, cause.slice.id};
        }
    }
    return page;
}

QString PageTimeline::html(const CancelToken& cancel) const
{
    return PageWriter(*this, cancel).write();
}

QString leadButton(std::size_t lead, const QString& text)
{
    return fill(u"<button class=\"lead\" data-lead=\"%1\" disabled>%2</button>"_s, lead, htmlText(text));
}

QString htmlTimelinePage(const QString& title, const Run& run, const PageTimeline& timeline, const CancelToken& cancel)
{
    QString leads;
    for (std::size_t lead = 0; lead < timeline.leads.size(); ++lead)
        leads += leadButton(lead, timeline.leads[lead].text);
    const QString head = htmlElement(u"h1"_s, title) + htmlElement(u"p"_s, run.report(cancel).verdict()) +
                         u"<div class=\"leads\">"_s + leads + u"</div>\n"_s;
    return htmlPage(title, u"<main class=\"wide\">"_s + head + timeline.html(cancel) + u"</main>\n"_s);
}

} // namespace rankline
