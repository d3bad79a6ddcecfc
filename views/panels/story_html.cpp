#include "views/panels/story_html.h"

#include "model/base/ellipsis.h"
#include "model/base/text.h"
#include "views/widgets/cell_format.h"

#include <QFontMetrics>

namespace rankline {
namespace {

QString shortenedName(const QString& name, qsizetype length)
{
    return htmlText(ellipsized(name, length));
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

    void row(SliceRef slice, const QString& name, const QString& remark, Time time)
    {
        const bool isSelected = slice == m_story.slice;
        const QString id = fill(u"%1/%2"_s, slice.rank, slice.id);
        QFont nameFont = m_font;
        nameFont.setBold(isSelected);
        const QFontMetrics nameMetrics(nameFont);
        const QFontMetrics metrics(m_font);
        const int room = m_width - metrics.horizontalAdvance(u"   000.0 ms   "_s);
        const int nameRoom = room - std::min(metrics.horizontalAdvance(remark), room / 3);
        const QString shownName =
            nameMetrics.elidedText(printable(compactSignature(name).left(m_width)), Qt::ElideRight, nameRoom);
        const QString shownRemark =
            metrics.elidedText(printable(remark), Qt::ElideMiddle, room - nameMetrics.horizontalAdvance(shownName));
        const QString pattern =
            isSelected ? u"<b id='%1'>%2</b>"_s : u"<a href='%1' style='text-decoration:none'>%2</a>"_s;
        m_rows += fill(u"<tr><td>%1 <span style='color:%2'>%3</span></td>"
                       "<td align='right' style='white-space:pre; padding-left:8px'>%4</td></tr>"_s,
                       fill(pattern, id, htmlText(shownName)), m_muted, htmlText(shownRemark), formatDuration(time));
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

} // namespace

QString sliceFactsHtml(const SliceStory& story, const Theme& theme)
{
    QString rows;
    const auto fact = [&](const QString& name, const QString& value, const QString& exact = {}) {
        if (!value.isEmpty()) {
            rows += fill(u"<tr><td style='color:%1; padding-right:10px; white-space:pre'>%2</td>"
                         "<td><span title=\"%3\">%4</span></td></tr>"_s,
                         theme.mutedText.name(), htmlText(name), htmlText(exact), shortenedName(value, 1000));
        }
    };
    for (const TableColumn& column : story.facts.columns) {
        const QVariant cell = story.facts.cell(0, column.key);
        if (holdsNanoseconds(column.type) && cell.typeId() == QMetaType::LongLong)
            fact(column.title, roundedCellText(cell, column), exactCellText(cell, column));
        else
            fact(column.title, cellText(cell, column.type));
    }
    constexpr qsizetype longestTitle = 90;
    const QString title = compactSignature(story.name);
    if (story.name.size() > longestTitle || title != story.name)
        fact(Text::tr("Full name"), story.name);
    return fill(u"<p style='margin:0 0 4px 0'><b>%1</b></p><table cellspacing='0' cellpadding='1'>%2</table>"_s,
                shortenedName(title, longestTitle), rows);
}

QString sliceFactsText(const SliceStory& story)
{
    QString text = printable(story.name) + u'\n';
    for (const TableColumn& column : story.facts.columns) {
        if (const QString value = exactCellText(story.facts.cell(0, column.key), column); !value.isEmpty())
            text += column.title + u'\t' + printable(value) + u'\n';
    }
    return text;
}

QString sliceContextHtml(const SliceStory& story, const Theme& theme, const QFont& font, int width)
{
    StoryWriter writer(story, theme, font, width);
    for (const auto& [title, slices, notes] : story.sections) {
        writer.heading(title);
        for (std::size_t row = 0; row < slices.rows.size(); ++row) {
            const Destination place = slices.rows[row].place.value_or(Destination());
            writer.row({place.rank, place.slice.value_or(noSlice)}, slices.cell(row, u"name").toString(),
                       slices.cell(row, u"remark").toString(), slices.cell(row, u"time_ns").toLongLong());
        }
        writer.endRows();
        for (const QString& note : notes)
            writer.note(note);
    }
    return writer.html();
}

} // namespace rankline
