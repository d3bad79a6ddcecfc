#include "views/figure/sheet.h"

#include "model/base/text.h"
#include "views/figure/figure_paths.h"
#include "views/timeline/layout/fit.h"
#include "views/timeline/paint/arrow_painter.h"

namespace rankline {
namespace {

constexpr int sheetMargin = 16;
constexpr int titleHeight = 32;
constexpr int subtitleSize = 13;
constexpr int subtitleLineHeight = 19;
constexpr int gapBelowSubtitle = 8;
constexpr int captionLineHeight = 16;
constexpr int gapBelowFindings = 8;

bool hasSlicesIn(const Track& track, int strip, TimeRange recorded)
{
    bool isFound = false;
    for (const RowRef ref : track.rowsOf(strip)) {
        const Row& row = track.file().row(ref.lane, ref.depth);
        if (row.range.clippedTo(recorded) == row.range)
            return true;
        track.file().scan(row, recorded, Fetch::Load, [&](SliceId, const Slice&) {
            isFound = true;
            return false;
        });
    }
    return isFound;
}

/// A figure cannot be unfolded or panned, so it needs no fold marks, and no rows that are empty in its range.
std::vector<Track> tracksForPaper(std::vector<Track> tracks, TimeRange range, const Alignment& alignment)
{
    std::erase_if(tracks, [](const Track& track) {
        return track.content == Track::Content::Nothing && track.processFold == Fold::Folded &&
               track.file().lane(track.lanes.front()).role == LaneRole::Extra;
    });
    if (std::ranges::all_of(tracks, [](const Track& track) { return track.content == Track::Content::Nothing; }))
        throw Error(Text::tr("There is nothing to draw: no lane of the chosen ranks matches."));
    for (Track& track : tracks) {
        track.fold = track.processFold = Fold::None;
        const TimeRange recorded = alignment.clock(track.rank->number).toRecorded(range);
        while (track.rowCount > 1 && !hasSlicesIn(track, track.rowCount - 1, recorded))
            --track.rowCount;
    }
    return tracks;
}

/// A piece that is wider than a line, as a kernel's name can be, is cut between characters.
QStringList linesOf(const QStringList& pieces, TextPainter& text, int width)
{
    QStringList lines;
    for (const QString& piece : pieces) {
        if (!lines.isEmpty() && text.width(lines.last() + u' ' + piece) <= width) {
            lines.last() += u' ' + piece;
            continue;
        }
        lines << QString();
        for (const char32_t code : piece.toUcs4()) {
            const QString character = QString::fromUcs4(&code, 1);
            if (text.width(lines.last() + character) > width)
                lines << QString();
            lines.last() += character;
        }
    }
    return lines;
}

std::shared_ptr<const Layout> layoutOfFigure(const std::shared_ptr<const Capture>& capture, const UserState& state,
                                             const FigureOptions& options)
{
    LayoutOptions layout{.folds = options.folds,
                         .rowHeight = 17,
                         .neededLanes = options.mixed ? options.mixed->neededLanes() : NeededLanes()};
    if (const std::optional<Callout>& selected = options.selected) {
        layout.neededLanes[selected->rank][selected->placed.lane] = selected->placed.depth + 1;
        if (layout.folds)
            layout.folds->insert(rankKey(selected->rank), false);
    }
    const bool isThin = layout.folds && layout.folds->value(everyRankKey);
    // As high as a slide of this width.
    if (isThin)
        layout.foldedRankHeight = fittedTo(options.width * 9 / 16, capture, state, layout).foldedRankHeight;
    const auto shown =
        std::ranges::count_if(capture->ranks, [&](const Rank& rank) { return state.showsRank(rank.number); });
    if (options.story && !isThin && shown > mostRanksInOrder)
        layout.leadingRanks = options.story->leadingRanks();
    return layoutShowingPaths(capture, state, layout, options.paths);
}

} // namespace

Figure::Sheet::Sheet(const std::shared_ptr<const Capture>& capture, const UserState& state,
                     const FigureOptions& options)
    : m_state(state), m_options(options), m_style(options.isDark ? Theme::dark() : Theme::light(), state.colorRules),
      m_layout(layoutOfFigure(capture, state, options)), m_path(joinedSegments(options.paths))
{
    m_style.mixed = options.mixed;
    m_style.setStory(options.story);
    const Time origin = options.mixed ? 0 : timeOrigin(*capture, state.alignment);
    const TimeRange extent = alignedExtent(*capture, state);
    TimeRange range = options.range.isValid() ? options.range : extent;
    if (!range.touches(extent)) {
        throw Error(fill(Text::tr("There is nothing to draw at that time. The chosen ranks end at %1."),
                         formatDuration(extent.end - origin)));
    }
    range.end = std::max(range.end, range.start + 1);
    m_layout = std::make_shared<Layout>(capture, tracksForPaper(m_layout->tracks(), range, state.alignment),
                                        m_layout->labels());

    const auto [first, other] = gutterWidths(*m_layout, state.alignment, m_style);
    const int widestColumn = options.width / 5;
    m_gutter = {sheetMargin, sheetMargin + std::min(first - 8, widestColumn)};
    const int left = m_gutter.split + std::min(other - 8, widestColumn);
    m_scale = {range, left, options.width - sheetMargin - left};
    m_ruler.emplace(m_scale, origin, state, m_style, std::numeric_limits<int>::max());

    const int textWidth = options.width - 2 * sheetMargin;
    for (const QString& paragraph : options.findings) {
        if (m_summaryLines.isEmpty())
            m_summaryLines = linesOf(paragraph.split(u' '), m_style.boldText, textWidth);
        else
            m_findingLines << linesOf(paragraph.split(u' '), m_style.text, textWidth);
    }
    const QStringList hiddenRanks = hiddenRanksSentence(options.paths, state).split(u' ', Qt::SkipEmptyParts);
    const QStringList caption =
        options.mixed ? options.mixedCaption.split(u' ') : hiddenRanks + captionOf(*capture, state, range);
    m_captionLines = linesOf(caption, m_style.text, textWidth);
    TextPainter subtitle(subtitleSize);
    m_subtitleLines = linesOf(options.subtitle.split(u' ', Qt::SkipEmptyParts), subtitle, textWidth);
}

std::vector<Figure::Sheet::Page> Figure::Sheet::pages(int mostLaneHeight) const
{
    std::vector<Page> pages;
    int top = 0;
    while (m_layout->height() - top > mostLaneHeight) {
        const int limit = top + mostLaneHeight;
        const Track& cut = *m_layout->trackAt(limit);
        const Track* heading = m_layout->headingOf(cut);
        const int earliest = top + mostLaneHeight / 2;
        int end = cut.stripTop((limit - cut.stripTop(0)) / cut.rowHeight);
        if (cut.top > earliest)
            end = heading && heading->top > earliest ? heading->top : cut.top;
        pages.push_back({top, end - top, false});
        top = end;
    }
    pages.push_back({top, m_layout->height() - top, true});
    return pages;
}

int Figure::Sheet::rulerTop() const
{
    return sheetMargin + (m_options.title.isEmpty() ? 0 : titleHeight) +
           (m_subtitleLines.isEmpty() ? 0 : int(m_subtitleLines.size()) * subtitleLineHeight + gapBelowSubtitle);
}

const Track* Figure::Sheet::continuedHeading(const Page& page) const
{
    const Track* heading = m_layout->headingOf(*m_layout->trackAt(page.scroll));
    return heading && heading->top < page.scroll ? heading : nullptr;
}

int Figure::Sheet::lanesTop(const Page& page) const
{
    const Track* heading = continuedHeading(page);
    return rulerTop() + m_ruler->height() + (heading ? heading->height() : 0);
}

QSize Figure::Sheet::size(const Page& page) const
{
    // Room for every entry, so that the size is known without reading the slices.
    const int legend = paintLegend(nullptr, completeLegend(fullLegend(m_style, m_state.colorRules)), 0);
    const int caption = page.isLast ? captionHeight() : 0;
    return {m_options.width, lanesTop(page) + page.laneHeight + legend + caption + sheetMargin};
}

QList<LegendEntry> Figure::Sheet::completeLegend(QList<LegendEntry> entries) const
{
    if (const auto own = m_style.mixed ? m_style.mixed->legend(m_style.theme) : QList<std::pair<QString, QColor>>();
        !own.isEmpty()) {
        entries.clear();
        for (const auto& [text, color] : own)
            entries.append({text, color, {}});
    }
    if (!m_path.empty()) {
        const QString text = m_options.isPathOfSelected ? Text::tr("What the selected slice waited for")
                                                        : Text::tr("Critical path; the rest is dimmed");
        entries.prepend({text, m_style.theme.blame, {}, LegendEntry::Swatch::Line});
    }
    return entries;
}

int Figure::Sheet::paintLegend(QPainter* painter, const QList<LegendEntry>& entries, int top) const
{
    constexpr int gapAbove = 8;
    const QRect box(sheetMargin, top + gapAbove, m_scale.right() - sheetMargin, 0);
    return gapAbove + paintLegendEntries(painter, entries, box, m_style) + 2;
}

int Figure::Sheet::captionHeight() const
{
    return int(m_summaryLines.size() + m_findingLines.size() + m_captionLines.size()) * captionLineHeight +
           (m_summaryLines.isEmpty() ? 0 : gapBelowFindings);
}

void Figure::Sheet::paintCaption(QPainter& painter, int top) const
{
    QRectF box(sheetMargin, top, m_options.width - 2 * sheetMargin, captionLineHeight);
    const auto paintLines = [&](const QStringList& lines, TextPainter& text, const QColor& color) {
        for (const QString& line : lines) {
            text.draw(painter, box, line, color);
            box.translate(0, captionLineHeight);
        }
    };
    paintLines(m_summaryLines, m_style.boldText, m_style.theme.text);
    paintLines(m_findingLines, m_style.text, m_style.theme.text);
    box.translate(0, m_summaryLines.isEmpty() ? 0 : gapBelowFindings);
    paintLines(m_captionLines, m_style.text, m_style.theme.mutedText);
}

void Figure::Sheet::paintCallout(QPainter& painter, const Pane& pane, const Callout& callout) const
{
    const Place place = m_layout->place(callout.rank, {callout.placed.lane, callout.placed.depth}, callout.role);
    const TimeRange range = m_state.alignment.clock(callout.rank).toAligned(callout.placed.slice.range());
    if (!place.strip || !range.touches(m_scale.range))
        return;
    const int top = pane.toScreen(place.track->stripTop(*place.strip));
    if (!pane.contains(top))
        return;
    const Theme& theme = m_style.theme;
    const double left = m_scale.clampedX(range.start);
    const QRectF slice(left, top, std::max(m_scale.clampedX(range.end) - left, 1.0), place.track->rowHeight - 1);
    painter.setPen(QPen(theme.text, 2, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(slice);

    // On the rank's heading, where it covers no slice.
    const Track* heading = m_layout->headingOf(*place.track);
    if (!heading || heading->heading != Track::Heading::Rank || !pane.contains(pane.toScreen(heading->top)))
        return;
    const double width = std::min(m_style.boldText.width(callout.text) + 14, double(m_scale.width));
    const double middle = std::floor(slice.center().x());
    // A culprit's own tag reaches into the heading from the left.
    const Culprit* culprit = m_style.culprit(callout.rank);
    const double taken =
        culprit ? m_gutter.left + m_style.boldText.width(rankTitle(callout.rank) + culprit->tag) + 32 : 0;
    const QRectF tag(std::min(std::max({middle - width / 2, double(m_scale.left), taken}), m_scale.right() - width),
                     pane.toScreen(heading->top) + 2, width, heading->height() - 4);
    painter.fillRect(QRectF(QPointF(middle - 1, tag.bottom()), QPointF(middle + 1, slice.top())), theme.text);
    painter.fillRect(tag, theme.text);
    m_style.boldText.draw(painter, tag, callout.text, theme.background, Qt::AlignHCenter);
}

void Figure::Sheet::paint(QPainter& painter, const Page& page, double pixelRatio)
{
    const Theme& theme = m_style.theme;
    const int width = m_options.width - 2 * sheetMargin;
    painter.fillRect(QRect(QPoint(), size(page)), theme.background);
    TextPainter(17, QFont::DemiBold)
        .draw(painter, QRectF(sheetMargin, sheetMargin, width, 22), m_options.title, theme.text);
    TextPainter subtitle(subtitleSize);
    for (int y = sheetMargin + (m_options.title.isEmpty() ? 0 : titleHeight - 4);
         const QString& line : m_subtitleLines) {
        subtitle.draw(painter, QRectF(sheetMargin, y, width, subtitleLineHeight), line, theme.text);
        y += subtitleLineHeight;
    }
    m_ruler->paint(painter, rulerTop(), m_style);

    const int top = rulerTop() + m_ruler->height();
    m_shortenedNames.clear();
    PaneContext context{.gutter = m_gutter, .alignment = m_state.alignment, .gridTimes = m_ruler->ticks()};
    if (const Track* heading = continuedHeading(page))
        paintPane(painter, {{{m_layout, top, heading->height(), heading->top}, m_scale}}, context, m_style);
    const DrawList list = buildDrawList({{m_layout, lanesTop(page), page.laneHeight, page.scroll}, m_scale, pixelRatio},
                                        m_state.alignment, Fetch::Load, m_options.cancel);
    m_options.cancel.check();
    context.path = m_path;
    context.shortened = &m_shortenedNames;
    paintPane(painter, list, context, m_style);
    ArrowPainter arrows(painter, {&list.request.pane, 1}, m_scale, m_state.alignment, theme,
                        ArrowPainter::Bounds::Whole);
    arrows.paintFaint(m_options.otherArrows);
    arrows.paintBold(m_options.selectedArrows);
    const int bottom = list.request.pane.bottom();
    m_ruler->paintLines(painter, top, bottom);
    for (const Callout& callout : m_options.callouts)
        paintCallout(painter, list.request.pane, callout);
    if (m_options.selected)
        paintCallout(painter, list.request.pane, *m_options.selected);
    for (const QRect& edge : {QRect(sheetMargin, top, width, 1), QRect(sheetMargin, bottom, width + 1, 1),
                              QRect(sheetMargin, top, 1, bottom - top), QRect(m_scale.right(), top, 1, bottom - top)})
        painter.fillRect(edge, theme.border);

    const QList<LegendEntry> legend = completeLegend(legendOf(list, m_style, m_state.colorRules));
    const int captionTop = bottom + (legend.isEmpty() ? 8 : paintLegend(&painter, legend, bottom));
    if (page.isLast)
        paintCaption(painter, captionTop);
}

} // namespace rankline
