#include "model/query/sql/longest_slices.h"

namespace rankline {

LongestSlices::LongestSlices(const QuerySource& source, const EventTable& table, EventCursor events,
                             const CancelToken& cancel)
    : m_source(source), m_table(table)
{
    // Each may cost the unpacking of a block, and this many take about as long as a scan of a gigabyte.
    constexpr std::size_t mostKept = 8192;
    const auto isLonger = [](const Entry& a, const Entry& b) {
        return std::tie(b.duration, a.rank, a.id) < std::tie(a.duration, b.rank, b.id);
    };
    for (; !events.atEnd(); events.next()) {
        cancel.check();
        const Entry entry{std::get<Time>(events.cell(EventColumn::Dur)), events.rank(),
                          SliceId(std::get<Time>(events.cell(EventColumn::Id)))};
        if (m_entries.size() == mostKept) {
            m_areAll = false;
            if (!isLonger(entry, m_entries.front()))
                continue;
            std::ranges::pop_heap(m_entries, isLonger);
            m_entries.pop_back();
        }
        m_entries.push_back(entry);
        std::ranges::push_heap(m_entries, isLonger);
    }
    std::ranges::sort_heap(m_entries, isLonger);
    std::ranges::reverse(m_entries);
}

std::optional<EventCursor> LongestSlices::next()
{
    if (m_entries.empty())
        return std::nullopt;
    const Entry entry = m_entries.back();
    m_entries.pop_back();
    EventBounds bounds;
    bounds[EventColumn::Rank] = {entry.rank, entry.rank};
    return EventCursor(m_source, m_table, bounds,
                       {.find = [id = entry.id](const Rank&, TimeRange) { return std::vector{id}; }});
}

} // namespace rankline
