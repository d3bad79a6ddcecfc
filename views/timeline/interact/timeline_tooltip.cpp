#include "views/timeline/interact/timeline_tooltip.h"

#include "model/base/ellipsis.h"
#include "model/base/quantity.h"

namespace rankline {
namespace {

QString tooltipOf(const QString& title, QStringList lines)
{
    constexpr qsizetype longestTitle = 300;
    constexpr qsizetype longestLine = 80;
    QString text = ellipsized(title, longestTitle);
    QStringList parts;
    for (qsizetype at = 0; at < text.size(); at += longestLine)
        parts << htmlText(text.mid(at, longestLine));
    text = u"<p style='white-space:pre'><b>"_s + parts.join(u"<br>"_s) + u"</b>"_s;
    lines.removeAll(QString());
    for (const QString& line : lines)
        text += u"<br>"_s + htmlText(line);
    return text + u"</p>"_s;
}

QString gutterTooltip(const Hit& hit, const Alignment& alignment, const TimelineStyle& style)
{
    const MixedRanks* mixed = style.mixed.get();
    const Track& track = *hit.track;
    const int rank = track.rank->number;
    if (track.heading == Track::Heading::Rank) {
        if (mixed)
            return tooltipOf(mixed->title(rank), {track.rank->host, track.rank->source});
        const auto found = alignment.ranks.find(rank);
        return tooltipOf(rankTitle(rank),
                         {style.culprit(rank) ? style.culprit(rank)->message : QString(), track.rank->host,
                          track.rank->source, offsetText(alignment, rank),
                          found == alignment.ranks.end() ? QString() : placementText(found->second.placement)});
    }
    constexpr std::size_t mostLanes = 12;
    QStringList lines;
    for (std::size_t i = 0; i < std::min(track.lanes.size(), mostLanes); ++i)
        lines << track.file().lane(track.lanes[i]).path();
    if (track.lanes.size() > mostLanes)
        lines << fill(Text::tr("and %1 more"), track.lanes.size() - mostLanes);
    if (track.processFold == Fold::Folded)
        lines << Text::tr("Folded. Click to see every lane.");
    return tooltipOf(track.process + u" · "_s + track.name, lines);
}

QString counterTooltip(const StripDrawing& drawing, double column)
{
    const auto step = std::ranges::find_if(drawing.steps, [&](const CounterStep& s) { return s.right > column; });
    if (step == drawing.steps.end() || step->left > column)
        return {};
    const Lane& lane = drawing.track->file().lane(drawing.track->lanes.front());
    const Sample& sample = step->sample;
    return tooltipOf(lane.thread, {formatCounter(sample.value, lane.unit),
                                   sample.low == sample.high
                                       ? QString()
                                       : fill(Text::tr("Here from %1 to %2"), formatCounter(sample.low, lane.unit),
                                              formatCounter(sample.high, lane.unit))});
}

/// How a call divides into waiting and transfer, or that a slice is to blame.
QString storyLine(const Story& story, const Rank& rank, const Label& label, TimeRange recorded)
{
    if (story.blames(rank.number, label, recorded, true))
        return Text::tr("The other ranks wait for this.");
    const Collective* call = label.role == Role::Collective ? callAt(rank, recorded) : nullptr;
    if (!call)
        return {};
    const std::optional<Time> wait = story.waits.waitOf(rank, *call);
    if (!wait)
        return Text::tr("It has no counterpart on another rank, so how much of it is waiting cannot be told.");
    return fill(Text::tr("%1: %2 of waiting, then %3 of transfer"), captionOf(*call).text, formatDuration(*wait),
                formatDuration(recorded.length() - *wait));
}

} // namespace

QString timelineTooltip(TimelineView& view, TimelineCanvas& canvas, QPoint point)
{
    Document& document = view.document();
    const Hit hit = view.hitAt(point);
    if (hit.isInGutter() && hit.track)
        return gutterTooltip(hit, document.edits().alignment(), view.style());
    if (hit.zone == Hit::Zone::Flag) {
        if (hit.markerId.isEmpty())
            return view.mixedRanks() ? QString() : tooltipOf(document.edits().alignment().description(), {});
        const Marker marker = document.edits().state().markers.value(hit.markerId);
        return tooltipOf(marker.name, {marker.range.length() > 0 ? formatDuration(marker.range.length()) : QString(),
                                       Text::tr("Double-click to edit.")});
    }
    const StripDrawing* drawing = canvas.drawingAt(hit);
    if (drawing && !drawing->steps.empty())
        return counterTooltip(*drawing, canvas.columnAt(point.x()));
    const Box* box = canvas.boxAt(hit, point.x());
    if (!box || !drawing || !drawing->labels || box->label >= drawing->labels->size())
        return {};
    const Label& label = (*drawing->labels)[box->label];
    const int rank = hit.track->rank->number;
    const QString length = formatDuration(box->range.length());
    if (box->count != 1) {
        return tooltipOf(label.name,
                         {box->count > 1 ? fill(Text::tr("One of %1 slices in %2"), box->count, length) : QString(),
                          Text::tr("Zoom in to tell the slices apart.")});
    }
    const QString start = formatTime(document.edits().clock(rank).toAligned(box->range.start) - view.origin());
    return tooltipOf(
        label.name,
        {drawing->showsInstants ? fill(Text::tr("At %1"), start) : fill(Text::tr("%1, from %2"), length, start),
         view.style().story() ? storyLine(*view.style().story(), *hit.track->rank, label, box->range) : QString(),
         box->isOpenEnded ? Text::tr("Unfinished: its end was not recorded.") : QString(),
         rankTitle(rank, view.mixedRanks()) + (label.category.isEmpty() ? QString() : u" · "_s + label.category),
         view.mixedRanks() ? view.mixedRanks()->note(rank, box->label) : QString()});
}

} // namespace rankline
