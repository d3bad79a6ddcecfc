#include "views/session/viewport.h"

namespace rankline {

Viewport::Viewport(const OpenProfile& profile, const Edits& edits, const Selection& selection)
    : m_profile(profile), m_edits(edits), m_selection(selection)
{
    // Connected before any widget is, so a widget's slots find the new extent.
    connect(&profile, &OpenProfile::opened, this, &Viewport::measure);
    connect(&profile, &OpenProfile::captureChanged, this, &Viewport::measure);
    connect(&edits, &Edits::alignmentChanged, this, &Viewport::followRanks);
    connect(&edits, &Edits::shownRanksChanged, this, [this] {
        measure();
        emit viewChanged();
    });
}

void Viewport::setView(const ViewState& view)
{
    m_view = view;
    emit viewChanged();
}

TimeRange Viewport::wholeRange() const
{
    return m_extent.isValid() ? m_extent.widened(std::max<Time>(m_extent.length() / 200, 5)) : TimeRange{0, second};
}

TimeRange Viewport::viewRange() const
{
    const TimeRange whole = wholeRange();
    return m_view.range.length() > 0 && m_view.range.touches(whole) ? m_view.range : whole;
}

void Viewport::measure()
{
    m_extent = alignedExtent(*m_profile.capture(), m_edits.state());
    m_origin = timeOrigin(*m_profile.capture(), m_edits.alignment());
}

/// Ranks can move by minutes. If the user's slices left the view, it would show nothing.
void Viewport::followRanks(const Alignment& before)
{
    measure();
    if (m_view.range.isValid()) {
        const int rank = m_selection.slice() ? m_selection.slice()->ref.rank : m_edits.shownRanks().value(0);
        const TimeRange moved = m_edits.clock(rank).toAligned(before.clock(rank).toRecorded(m_view.range));
        if (!moved.touches(m_view.range))
            m_view.range = moved;
    }
    emit viewChanged();
}

} // namespace rankline
