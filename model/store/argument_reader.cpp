#include "model/store/argument_reader.h"

#include "model/base/json.h"

namespace rankline {

std::string_view ArgumentReader::of(const Slice& slice)
{
    if (slice.endEvent == 0)
        return ofEvent(slice.event);
    const std::string atBegin(ofEvent(slice.event));
    m_merged = mergeJsonObjects(atBegin, std::string(ofEvent(slice.endEvent)));
    return m_merged;
}

std::string_view ArgumentReader::ofEvent(EventId event)
{
    if (event == 0)
        return {};
    if (!m_events.contains(event)) {
        if (!m_index)
            m_index = m_file->block<BlockRef>(m_file->summary().arguments);
        const auto ref = firstReaching(*m_index, event);
        if (ref == m_index->end() || ref->summary.start > event)
            return {};
        m_block = m_file->argumentBlock(*ref);
        m_events = ref->range();
    }
    const auto place = std::size_t(event - m_events.start);
    const std::uint32_t start = m_block->starts.at(place);
    return compactJson(std::string_view(m_block->texts).substr(start, m_block->starts.at(place + 1) - start - 1),
                       m_compact);
}

} // namespace rankline
