#include "views/timeline/paint/legend_painter.h"

#include "model/base/text.h"
#include "views/timeline/paint/hatch.h"

namespace rankline {
namespace {

void paintSwatch(QPainter& painter, const LegendEntry& entry, QRect box, const Theme& theme)
{
    if (entry.swatch == LegendEntry::Swatch::Line)
        box = QRect(box.left(), box.center().y() - 1, box.width(), 3);
    painter.fillRect(box, entry.color);
    if (entry.swatch == LegendEntry::Swatch::Hatched)
        Hatch(theme).paint(painter, box);
    if (entry.swatch == LegendEntry::Swatch::Outline)
        painter.fillRect(box.adjusted(2, 2, -2, -2), theme.background);
}

} // namespace

QList<LegendEntry> meaningsOfColors(const Theme& theme, const Story* story)
{
    const bool hasWaits = story && story->waits.hasWaits();
    QList<LegendEntry> entries{
        {Text::tr("Step"), theme.sliceColor(Role::Step), {Role::Step}},
        {Text::tr("Computing"), theme.computing, {Role::Computing, Role::Kernel}},
        {Text::tr("Communication"), theme.communication, {Role::Communication, Role::Collective}},
        {Text::tr("Communication, not overlapped"), theme.notOverlapped, {Role::NotOverlapped}}};
    if (hasWaits) {
        entries.append({Text::tr("Waiting for another rank"),
                        theme.waiting,
                        {Role::Communication, Role::Collective, Role::NotOverlapped},
                        LegendEntry::Swatch::Hatched});
    }
    entries.append({Text::tr("Free"), theme.free, {Role::Free}});
    if (story && !story->culprits.empty())
        entries.append({Text::tr("Culprit and cause"), theme.blame, {}});
    return entries;
}

int paintLegendEntries(QPainter* painter, const QList<LegendEntry>& entries, const QRect& box, TimelineStyle& style)
{
    constexpr QSize swatch(14, 11);
    double x = box.left();
    int y = box.top();
    for (const LegendEntry& entry : entries) {
        const double text = std::min(style.text.width(entry.text), box.width() / 2.0);
        if (x + swatch.width() + 5 + text > box.right()) {
            x = box.left();
            y += legendLineHeight;
        }
        if (painter) {
            paintSwatch(*painter, entry, QRect(QPoint(int(x), y + 4), swatch), style.theme);
            style.text.draw(*painter, QRectF(x + swatch.width() + 5, y, text, legendLineHeight), entry.text,
                            style.theme.text);
        }
        x += swatch.width() + text + 22;
    }
    return y + legendLineHeight - box.top();
}

} // namespace rankline
