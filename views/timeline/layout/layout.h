#pragma once

#include "views/timeline/layout/rank_tracks.h"

#include <span>

namespace rankline {

/// Where a slice belongs. Without a strip it is folded away, and the track is the one that stands for its lane.
struct Place {
    const Track* track = nullptr;
    std::optional<int> strip;
};

/// Tracks, one below the other. It never changes, so any thread may read it.
class Layout {
public:
    /// What the two columns of the gutter say.
    enum class Labels { ProcessAndLane, RankAndOffset, RankAndLane };

    static std::shared_ptr<const Layout> ofShownRanks(const std::shared_ptr<const Capture>& capture,
                                                      const UserState& state, const LayoutOptions& options);
    static std::shared_ptr<const Layout> ofPinnedTracks(const std::shared_ptr<const Capture>& capture,
                                                        const UserState& state, const LayoutOptions& options);
    /// Thin bands for a few of the shown ranks, which together are at most `height` high.
    static std::shared_ptr<const Layout> ofOverview(const std::shared_ptr<const Capture>& capture,
                                                    const UserState& state, int height);

    Layout(std::shared_ptr<const Capture> capture, std::vector<Track> tracks, Labels labels);

    const std::vector<Track>& tracks() const { return m_tracks; }
    Labels labels() const { return m_labels; }
    qsizetype rankCount() const { return m_tracksByRank.size(); }
    int height() const { return m_tracks.empty() ? 0 : m_tracks.back().bottom(); }
    std::span<const Track> tracksBetween(int top, int bottom) const;
    const Track* trackAt(int y) const;
    /// The heading that `track` stands under, or null.
    const Track* headingOf(const Track& track) const;
    const Track* firstTrackOf(int rank) const;
    const Track* find(int rank, const QString& key) const;
    /// One that holds the lane and shows that role, else one that holds it, else null.
    const Track* trackOfLane(int rank, int lane, Role role) const;
    Place place(int rank, RowRef row, Role role) const;

private:
    std::shared_ptr<const Capture> m_capture;
    std::vector<Track> m_tracks;
    Labels m_labels;
    QHash<int, std::vector<std::size_t>> m_tracksByRank;
    std::vector<std::size_t> m_headings;
};

/// The part of a layout that is shown, and where.
struct Pane {
    std::shared_ptr<const Layout> layout;
    int top = 0;
    int height = 0;
    int scroll = 0;

    int bottom() const { return top + height; }
    bool contains(int y) const { return y >= top && y < bottom(); }
    int toScreen(int y) const { return y - scroll + top; }
    int toLayout(int y) const { return y + scroll - top; }
    std::span<const Track> visibleTracks() const { return layout->tracksBetween(scroll, scroll + height); }
    bool operator==(const Pane&) const = default;
};

} // namespace rankline
