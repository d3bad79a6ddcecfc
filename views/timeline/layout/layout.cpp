#include "views/timeline/layout/layout.h"

#include "model/base/text.h"

#include <list>

namespace rankline {
namespace {

/// A title for both, with a star for the words in which they differ: "GPU *" for "GPU 0" and "GPU 1".
QString sharedTitle(const QString& one, const QString& other)
{
    if (one == other)
        return one;
    QStringList words = one.split(u' ');
    const QStringList others = other.split(u' ');
    for (qsizetype i = 0; i < words.size(); ++i) {
        if (words[i] != others.value(i))
            words[i] = u"*"_s;
    }
    // Stars alone would say nothing, so then the first rank's title stands for all.
    return words.count(u"*"_s) == words.size() ? one : words.join(u' ');
}

/// Brings the tracks of one key together under a heading. A track that earlier ranks lack follows its predecessor.
std::vector<Track> groupedByLane(std::vector<Track> tracks, int headingHeight)
{
    using Groups = std::list<std::vector<Track>>;
    Groups groups;
    QHash<QString, Groups::iterator> groupsByKey;
    auto next = groups.begin();
    const Rank* rank = nullptr;
    for (Track& track : tracks) {
        if (std::exchange(rank, track.rank) != track.rank)
            next = groups.begin();
        auto found = groupsByKey.find(track.key);
        if (found == groupsByKey.end()) {
            Track heading = track;
            heading.heading = Track::Heading::Lane;
            heading.content = Track::Content::Nothing;
            heading.hasInstants = false;
            heading.rowCount = 1;
            heading.rowHeight = headingHeight;
            found = groupsByKey.insert(track.key, groups.insert(next, {heading}));
        }
        Track& shared = (*found)->front();
        shared.process = sharedTitle(shared.process, track.process);
        shared.name = sharedTitle(shared.name, track.name);
        next = std::next(*found);
        // A track without content only lists what is folded away, and once is enough for that.
        if (track.content != Track::Content::Nothing)
            (*found)->push_back(std::move(track));
    }
    tracks.clear();
    for (std::vector<Track>& group : groups)
        std::ranges::move(group, std::back_inserter(tracks));
    return tracks;
}

} // namespace

std::shared_ptr<const Layout> Layout::ofShownRanks(const std::shared_ptr<const Capture>& capture,
                                                   const UserState& state, const LayoutOptions& options)
{
    const TrackMaker maker(*capture, state, options);
    const bool isByRank = state.arrangement == Arrangement::ByRank;
    std::vector<Track> tracks;
    const auto add = [&](const Rank& rank) {
        if (!state.showsRank(rank.number))
            return;
        if (isByRank)
            tracks.push_back(maker.heading(rank));
        if (!isByRank || tracks.back().fold != Fold::Folded)
            std::ranges::move(maker.tracks(rank), std::back_inserter(tracks));
    };
    for (const int number : options.leadingRanks) {
        if (const Rank* rank = capture->find(number))
            add(*rank);
    }
    for (const Rank& rank : capture->ranks) {
        if (!options.leadingRanks.contains(rank.number))
            add(rank);
    }
    if (isByRank)
        return std::make_shared<Layout>(capture, std::move(tracks), Labels::ProcessAndLane);
    return std::make_shared<Layout>(capture, groupedByLane(std::move(tracks), headingHeightFor(options.rowHeight)),
                                    Labels::RankAndOffset);
}

std::shared_ptr<const Layout> Layout::ofPinnedTracks(const std::shared_ptr<const Capture>& capture,
                                                     const UserState& state, const LayoutOptions& options)
{
    const TrackMaker maker(*capture, state, options);
    std::vector<Track> tracks;
    for (const Rank& rank : capture->ranks) {
        if (state.showsRank(rank.number))
            std::ranges::move(maker.pinnedTracks(rank), std::back_inserter(tracks));
    }
    tracks = groupedByLane(std::move(tracks), 0);
    std::erase_if(tracks, [](const Track& track) { return track.heading != Track::Heading::None; });
    return std::make_shared<Layout>(capture, std::move(tracks), Labels::RankAndLane);
}

std::shared_ptr<const Layout> Layout::ofOverview(const std::shared_ptr<const Capture>& capture, const UserState& state,
                                                 int height)
{
    std::vector<const Rank*> shown;
    for (const Rank& rank : capture->ranks) {
        if (state.showsRank(rank.number))
            shown.push_back(&rank);
    }
    const std::size_t bands = std::min<std::size_t>(shown.size(), 4);
    std::vector<Track> tracks;
    for (std::size_t band = 0; band < bands; ++band) {
        tracks.push_back(TrackMaker::overview(*shown[band * shown.size() / bands]));
        tracks.back().rowHeight = height / int(bands) - 2 * Track::padding;
    }
    return std::make_shared<Layout>(capture, std::move(tracks), Labels::RankAndLane);
}

Layout::Layout(std::shared_ptr<const Capture> capture, std::vector<Track> tracks, Labels labels)
    : m_capture(std::move(capture)), m_tracks(std::move(tracks)), m_labels(labels)
{
    int top = 0;
    for (std::size_t index = 0; index < m_tracks.size(); ++index) {
        Track& track = m_tracks[index];
        track.top = top;
        top = track.bottom();
        if (track.heading != Track::Heading::None)
            m_headings.push_back(index);
        if (track.heading != Track::Heading::Lane)
            m_tracksByRank[track.rank->number].push_back(index);
    }
}

std::span<const Track> Layout::tracksBetween(int top, int bottom) const
{
    const auto first = std::ranges::partition_point(m_tracks, [&](const Track& t) { return t.bottom() <= top; });
    return {first, std::partition_point(first, m_tracks.end(), [&](const Track& t) { return t.top < bottom; })};
}

const Track* Layout::trackAt(int y) const
{
    const std::span<const Track> found = tracksBetween(y, y + 1);
    return found.empty() ? nullptr : &found.front();
}

const Track* Layout::headingOf(const Track& track) const
{
    const auto after = std::ranges::upper_bound(m_headings, std::size_t(&track - m_tracks.data()));
    return after == m_headings.begin() ? nullptr : &m_tracks[*std::prev(after)];
}

const Track* Layout::firstTrackOf(int rank) const
{
    const auto found = m_tracksByRank.find(rank);
    return found == m_tracksByRank.end() ? nullptr : &m_tracks[found->front()];
}

const Track* Layout::find(int rank, const QString& key) const
{
    for (const std::size_t index : m_tracksByRank.value(rank)) {
        if (m_tracks[index].key == key)
            return &m_tracks[index];
    }
    return nullptr;
}

const Track* Layout::trackOfLane(int rank, int lane, Role role) const
{
    const Track* holder = nullptr;
    for (const std::size_t index : m_tracksByRank.value(rank)) {
        const Track& track = m_tracks[index];
        if (!track.holds(lane))
            continue;
        if (track.shows(role))
            return &track;
        holder = holder ? holder : &track;
    }
    return holder;
}

Place Layout::place(int rank, RowRef row, Role role) const
{
    const auto indices = m_tracksByRank.find(rank);
    if (indices == m_tracksByRank.end())
        return {};
    const QString process = processKey(m_tracks[indices->front()].file().lane(row.lane));
    Place nearest;
    for (const std::size_t index : *indices) {
        const Track& track = m_tracks[index];
        if (const auto strip = track.stripOf(row, role))
            return {&track, strip};
        const bool standsForIt =
            track.holds(row.lane) || (track.processFold == Fold::Folded && track.processKey == process);
        if (standsForIt && !nearest.track)
            nearest.track = &track;
    }
    return nearest;
}

} // namespace rankline
