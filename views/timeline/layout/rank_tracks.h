#pragma once

#include "views/session/user_state.h"
#include "views/timeline/layout/track.h"

#include <QRegularExpression>

namespace rankline {

/// A few rows of one lane, shown although its process is folded.
struct LaneExcerpt {
    QString laneKey;
    int depth = 0;
};

/// By rank and lane, how many of its rows are wanted.
using NeededLanes = QHash<int, QHash<int, int>>;

/// How much a folded process shows.
struct FoldedDetail {
    enum class Counters : std::uint8_t { Hidden, Listed, Drawn };

    int mainRows = 2;  ///< of the thread that runs the steps
    int sideRows = 0;  ///< of the other busy threads
    int stackRows = 0; ///< of the main thread's Python stack
    Counters counters = Counters::Listed;
    bool showsBreakdown = true;
    bool operator==(const FoldedDetail&) const = default;
};

struct LayoutOptions {
    /// If absent, everything is unfolded and nothing can be folded.
    std::optional<Folds> folds;
    std::optional<LaneExcerpt> excerpt;
    int rowHeight = 16;
    /// They are shown even if they are hidden or their process is folded.
    NeededLanes neededLanes;
    FoldedDetail detail;
    int foldedRankHeight = 0; ///< 0 for that of any heading
    QList<int> leadingRanks;  ///< these come first
};

/// Turns a rank's lanes into tracks: hides, orders, packs and folds them. The arguments must outlive it.
class TrackMaker {
public:
    TrackMaker(const Capture& capture, const UserState& state, const LayoutOptions& options);

    /// While it is folded, the heading holds the rank's overview.
    Track heading(const Rank& rank) const;
    std::vector<Track> tracks(const Rank& rank) const;
    /// Whether or not their processes are folded.
    std::vector<Track> pinnedTracks(const Rank& rank) const;
    /// One strip that tells when the rank was busy, and with what.
    static Track overview(const Rank& rank);

private:
    struct Process {
        QString key;
        QString title;
        std::vector<int> lanes;
    };

    std::vector<Process> processes(const Rank& rank) const;
    bool isShown(const Lane& lane, bool hidesFiller) const;
    /// Whether a folded process has no room at this detail.
    bool isLeftOut(const Rank& rank, const Process& process) const;
    Fold foldOf(const QString& key, bool isFoldedByDefault) const;
    std::vector<Track> laneTracks(const Rank& rank, const Process& process) const;
    void gatherIdleCounters(std::vector<Track>& tracks, const Rank& rank) const;
    std::vector<Track> summaryTracks(const Rank& rank, const Process& process) const;
    void addDetail(std::vector<Track>& tracks, const Rank& rank, const Process& process) const;
    void addExcerpt(std::vector<Track>& tracks, const Rank& rank, const Process& process) const;
    void addNeededLanes(std::vector<Track>& tracks, const Rank& rank, const Process& process) const;
    void finish(Track& track, const Rank& rank, const Process& process, Fold processFold) const;

    const UserState& m_state;
    const LayoutOptions& m_options;
    QRegularExpression m_filter;
    bool m_foldsProcesses;
    bool m_hasPins;
};

} // namespace rankline
