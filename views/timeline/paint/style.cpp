#include "views/timeline/paint/style.h"

namespace rankline {

void TimelineStyle::setStory(std::shared_ptr<const Story> story)
{
    m_story = std::move(story);
    m_waits.clear();
}

const Culprit* TimelineStyle::culprit(int rank) const
{
    return m_story && m_story->culprits.contains(rank) ? &m_story->culprits.at(rank) : nullptr;
}

const WaitProfile* TimelineStyle::waitsOf(const Track& track)
{
    // More than the thinnest rows of a tall screen.
    constexpr std::size_t mostProfiles = 400;
    if (!m_story || !m_story->waits.hasWaits())
        return nullptr;
    const std::pair key(track.rank->number, track.lanes);
    if (const auto known = m_waits.find(key); known != m_waits.end())
        return &known->second;
    if (m_waits.size() >= mostProfiles)
        m_waits.clear();
    return &m_waits.emplace(key, m_story->waits.profileOf(*track.rank, track.lanes)).first->second;
}

Caption TimelineStyle::caption(const Label& label)
{
    constexpr qsizetype mostCaptions = 20'000;
    const std::pair key(label.name, int(label.role));
    if (const auto known = m_captions.constFind(key); known != m_captions.cend())
        return *known;
    if (m_captions.size() >= mostCaptions)
        m_captions.clear();
    return *m_captions.insert(key, captionOf(label));
}

} // namespace rankline
