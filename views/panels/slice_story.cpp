#include "views/panels/slice_story.h"

#include "model/explore/call_stack.h"

#include <QFontMetrics>

namespace rankline {
namespace {

QString shortenedName(const QString& name, qsizetype length)
{
    return htmlText(name.size() > length ? name.left(length - 1) + u'…' : name);
}

/// Writes sections of rows, each a slice with a remark and a time.
class StoryWriter {
public:
    StoryWriter(const SliceStory& story, const Theme& theme, const QFont& font, int width)
        : m_story(story), m_muted(theme.mutedText.name()), m_font(font), m_width(width)
    {
    }

    QString html() const { return m_html; }

    void heading(const QString& text)
    {
        m_html += fill(u"<p style='margin:%1px 0 2px 0'><b>%2</b></p>"_s, m_html.isEmpty() ? 0 : 8, htmlText(text));
    }

    void note(const QString& text)
    {
        m_html += fill(u"<p style='margin:0; color:%1'>%2</p>"_s, m_muted, htmlText(text));
    }

    void row(SliceId id, const QString& name, const QString& remark, Time time)
    {
        const bool isSelected = id == m_story.selected.ref.id;
        QFont nameFont = m_font;
        nameFont.setBold(isSelected);
        const QFontMetrics nameMetrics(nameFont);
        const QFontMetrics metrics(m_font);
        const int room = m_width - metrics.horizontalAdvance(u"   000.0 ms   "_s);
        const int nameRoom = room - std::min(metrics.horizontalAdvance(remark), room / 3);
        const QString shownName = nameMetrics.elidedText(printable(name.left(m_width)), Qt::ElideRight, nameRoom);
        const QString shownRemark =
            metrics.elidedText(printable(remark), Qt::ElideMiddle, room - nameMetrics.horizontalAdvance(shownName));
        const QString pattern =
            isSelected ? u"<b id='%1'>%2</b>"_s : u"<a href='%1' style='text-decoration:none'>%2</a>"_s;
        m_rows += fill(u"<tr><td>%1 <span style='color:%2'>%3</span></td>"
                       "<td align='right' style='white-space:pre; padding-left:8px'>%4</td></tr>"_s,
                       fill(pattern, id, htmlText(shownName)), m_muted, htmlText(shownRemark), formatDuration(time));
    }

    void row(const PlacedSlice& placed, const QString& remark = {})
    {
        row(placed.id, m_story.labels->at(placed.slice.label).name, remark, placed.slice.duration);
    }

    void endRows() { m_html += fill(u"<table width='100%' cellspacing='0'>%1</table>"_s, std::exchange(m_rows, {})); }

private:
    const SliceStory& m_story;
    QString m_muted;
    QFont m_font;
    int m_width;
    QString m_html;
    QString m_rows;
};

void writeGap(StoryWriter& writer, const SliceStory& story)
{
    const FreeGap& gap = *story.gap;
    writer.heading(Text::tr("What ended the gap"));
    if (gap.launch)
        writer.row(*gap.launch, Text::tr("launch"));
    if (gap.nextWork)
        writer.row(*gap.nextWork, story.file->lane(gap.nextWork->lane).thread);
    writer.endRows();
    if (!gap.nextWork)
        writer.note(Text::tr("No device work starts where this gap ends."));
    else if (!gap.launch)
        writer.note(story.whyNoLaunch);

    writer.heading(Text::tr("On the host meanwhile, by self time"));
    for (const auto& [lane, work] : gap.host)
        writer.row(work.longestSlice.id, work.name, story.file->lane(lane).thread, work.self);
    writer.endRows();
    if (gap.host.empty())
        writer.note(Text::tr("No host thread recorded anything. Record Python stacks to see what ran."));
}

void writeChain(StoryWriter& writer, const SliceStory& story)
{
    writer.heading(Text::tr("Flow"));
    for (const PlacedSlice& placed : story.chain.slices) {
        const bool isInferred =
            std::any_of(story.chain.links.begin(), story.chain.links.end(), [&](const FlowLink& link) {
                return link.target.id == placed.id && link.kind == FlowLink::Kind::Inferred;
            });
        const Lane& lane = story.file->lane(placed.lane);
        const QString place = lane.role == LaneRole::Host ? QString() : lane.thread;
        writer.row(placed, isInferred ? fill(Text::tr("%1 (inferred from ids)"), place) : place);
    }
    writer.endRows();
    if (story.chain.truncated)
        writer.note(Text::tr("It launched more than is listed. Select a slice inside it."));
    if (!story.whyNoLaunch.isEmpty())
        writer.note(story.whyNoLaunch);
}

} // namespace

SliceStory readSliceStory(const std::shared_ptr<const Capture>& capture, const SelectedSlice& selected,
                          const CancelToken& cancel)
{
    const auto file = capture->at(selected.ref.rank).file;
    SliceStory story{selected,
                     file,
                     file->labels(),
                     file->arguments(selected.placed.slice),
                     callStack(*file, selected.placed),
                     flowChain(*file, selected.ref.id)};
    if (selected.label.role == Role::Free)
        story.gap = explainGap(capture, selected.ref.rank, selected.placed.slice.range(), cancel);
    story.whyNoLaunch =
        whyNoLaunch(*file, story.gap && story.gap->nextWork ? story.gap->nextWork->id : selected.ref.id);
    return story;
}

QString sliceFactsHtml(const SliceStory& story, const Document& document, const Theme& theme)
{
    const auto& [ref, placed, label] = story.selected;
    QString rows;
    const auto fact = [&](const QString& name, const QString& value) {
        if (!value.isEmpty()) {
            rows += fill(u"<tr><td style='color:%1; padding-right:10px; white-space:pre'>%2</td><td>%3</td></tr>"_s,
                         theme.mutedText.name(), htmlText(name), shortenedName(value, 1000));
        }
    };
    constexpr qsizetype longestTitle = 90;
    if (placed.depth != instantDepth) {
        fact(Text::tr("Duration"), formatTime(placed.slice.duration));
        fact(Text::tr("Self time"), formatTime(placed.slice.self));
    }
    fact(Text::tr("Start"), formatTime(document.clock(ref.rank).toAligned(placed.slice.start) - document.origin()));
    fact(Text::tr("Rank"), toText(ref.rank));
    const Lane& lane = story.file->lane(placed.lane);
    fact(Text::tr("Lane"), lane.process + u" / "_s + lane.thread);
    fact(Text::tr("Category"), label.category);
    if (const Collective* call = story.file->collective(ref.id)) {
        fact(Text::tr("Group"), story.file->summary().groups[std::size_t(call->group)].name);
        fact(Text::tr("Step"), call->step < 0 ? QString() : toText(call->step));
    }
    fact(Text::tr("Recorded at"), toText(placed.slice.start) + u" ns"_s);
    if (label.name.size() > longestTitle)
        fact(Text::tr("Full name"), label.name);
    return fill(u"<p style='margin:0 0 4px 0'><b>%1</b></p><table cellspacing='0' cellpadding='1'>%2</table>"_s,
                shortenedName(label.name, longestTitle), rows);
}

QString sliceContextHtml(const SliceStory& story, const Theme& theme, const QFont& font, int width)
{
    StoryWriter writer(story, theme, font, width);
    if (story.gap) {
        writeGap(writer, story);
        return writer.html();
    }
    if (!story.chain.slices.empty() || !story.whyNoLaunch.isEmpty())
        writeChain(writer, story);
    if (story.stack.empty() && !writer.html().isEmpty())
        return writer.html();
    writer.heading(Text::tr("Call stack, innermost first"));
    for (auto caller = story.stack.rbegin(); caller != story.stack.rend(); ++caller)
        writer.row(*caller);
    writer.endRows();
    if (story.stack.empty())
        writer.note(Text::tr("Nothing encloses this slice, and no flow leads to or from it."));
    return writer.html();
}

} // namespace rankline
