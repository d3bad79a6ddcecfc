#include "views/timeline/legend_strip.h"

namespace rankline {

LegendStrip::LegendStrip(TimelineView& view, QWidget* parent) : QWidget(parent), m_view(view)
{
    setAccessibleName(tr("Legend"));
    connect(&view, &TimelineView::changed, this, &LegendStrip::findEntries);
    findEntries();
}

void LegendStrip::findEntries()
{
    const std::vector<Rank>& ranks = m_view.document().profile().capture()->ranks;
    QList<LegendEntry> entries;
    if (!ranks.empty() && !m_view.mixedRanks() &&
        std::ranges::count(ranks.front().summary().lanes, LaneRole::Overlap, &Lane::role) > 0) {
        entries = meaningsOfColors(m_view.style().theme, m_view.style().story());
        const bool communicates = !ranks.front().summary().collectives.empty();
        entries.removeIf([communicates](const LegendEntry& entry) {
            const bool isOfCommunication =
                entry.roles.contains(Role::Collective) || entry.roles.contains(Role::NotOverlapped);
            return entry.roles.contains(Role::Step) || (isOfCommunication && !communicates);
        });
    }
    if (std::ranges::equal(entries, m_entries, {}, &LegendEntry::color, &LegendEntry::color))
        return;
    m_entries = entries;
    QStringList texts;
    for (const LegendEntry& entry : std::as_const(m_entries))
        texts << entry.text;
    setAccessibleDescription(texts.join(u"; "_s));
    update();
    emit entriesChanged();
}

void LegendStrip::paintEvent(QPaintEvent*)
{
    TimelineStyle& style = m_view.style();
    QPainter painter(this);
    painter.fillRect(rect(), style.theme.panel);
    painter.fillRect(0, 0, width(), 1, style.theme.border);
    // Under the lanes if there is room, and else from the very left.
    QRect box = rect().adjusted(m_view.scale().left, 1, 0, 0);
    if (paintLegendEntries(nullptr, m_entries, box, style) > legendLineHeight)
        box.setLeft(8);
    paintLegendEntries(&painter, m_entries, box, style);
}

} // namespace rankline
