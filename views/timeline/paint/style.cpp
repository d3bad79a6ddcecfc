#include "views/timeline/paint/style.h"

namespace rankline {

void TimelineStyle::setStory(std::shared_ptr<const Story> story)
{
    m_story = std::move(story);
    m_waits.clear();
    m_deferredWaits.clear();
}

const Culprit* TimelineStyle::culprit(int rank) const
{
    return m_story && m_story->culprits.contains(rank) ? &m_story->culprits.at(rank) : nullptr;
}

const WaitProfile* TimelineStyle::waitsOf(const Track& track)
{
    constexpr std::size_t mostCallsAtOnce = 2000; // a tenth of a millisecond
    if (!m_story || !m_story->waits.hasWaits())
        return nullptr;
    if (const auto known = m_waits.find({track.rank->number, track.lanes}); known != m_waits.end())
        return &known->second;
    const WaitsRequest request{*track.rank, track.lanes};
    if (!m_defersWaits || track.rank->summary().collectives.size() <= mostCallsAtOnce)
        return addWaits(request, m_story->waits.profileOf(request.rank, request.lanes));
    const auto isSame = [&](const WaitsRequest& other) {
        return other.rank.number == request.rank.number && other.lanes == request.lanes;
    };
    if (std::ranges::none_of(m_deferredWaits, isSame))
        m_deferredWaits.push_back(request);
    return nullptr;
}

const WaitProfile* TimelineStyle::addWaits(const WaitsRequest& request, WaitProfile profile)
{
    // More than the thinnest rows of a tall screen.
    constexpr std::size_t mostProfiles = 600;
    if (m_waits.size() >= mostProfiles)
        m_waits.clear();
    return &m_waits.emplace(std::pair(request.rank.number, request.lanes), std::move(profile)).first->second;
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
