#include "views/session/selection.h"

namespace rankline {

Selection::Selection(const OpenProfile& profile, const Edits& edits, Messages& messages)
    : m_profile(profile), m_edits(edits), m_messages(messages)
{
}

TimeRange Selection::range() const
{
    if (m_slice)
        return m_edits.clock(m_slice->ref.rank).toAligned(m_slice->placed.slice.range());
    return m_area ? m_area->range : TimeRange();
}

void Selection::select(SliceRef slice)
{
    const RunSliceRef ref = m_profile.run()->sliceRef(slice);
    if (m_slice && m_slice->ref == ref)
        return;
    m_slice.reset();
    m_area.reset();
    try {
        const RankFile& file = *m_profile.capture()->at(slice.rank).file;
        if (const auto placed = file.slice(slice.id))
            m_slice = {ref, *placed, file.labels()->at(placed->slice.label)};
    } catch (const Error& error) {
        m_messages.warn(error.message());
    }
    emit selectionChanged();
}

void Selection::selectArea(SelectedArea area)
{
    std::sort(area.lanes.begin(), area.lanes.end());
    m_slice.reset();
    m_area = std::move(area);
    emit selectionChanged();
}

void Selection::clear()
{
    if (!m_slice && !m_area)
        return;
    m_slice.reset();
    m_area.reset();
    emit selectionChanged();
}

void Selection::carryOverTo(const Run& next)
{
    const auto isKept = [&](int number) { return keepsRank(*m_profile.capture(), next.capture(), number); };
    if ((m_slice && !isKept(m_slice->ref.rank)) ||
        (m_area && !std::ranges::all_of(m_area->lanes, isKept, &RunLaneRef::rank)))
        clear();
    if (m_slice)
        m_slice->ref.run = next.id();
    if (m_area) {
        for (RunLaneRef& lane : m_area->lanes)
            lane.run = next.id();
    }
}

} // namespace rankline
