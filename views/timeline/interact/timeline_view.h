#pragma once

#include "views/session/document.h"
#include "views/timeline/paint/pane_painter.h"
#include "views/timeline/paint/ruler.h"

#include <QElapsedTimer>

namespace rankline {

/// What lies under a point of the timeline.
struct Hit {
    enum class Zone { Nothing, Status, Overview, Ruler, Flag, FirstColumn, SecondColumn, Lanes };

    Zone zone = Zone::Nothing;
    Pane pane;
    const Track* track = nullptr; ///< alive as long as `pane`
    int strip = 0;
    QString markerId;
    bool isOnLowerEdge = false;

    bool isInGutter() const { return zone == Zone::FirstColumn || zone == Zone::SecondColumn; }
};

/// In pixels. Walking a path passes over what is narrower.
constexpr double narrowestPathPart = 4;

/// Where everything is in the timeline, and the ways to move it: zooming, panning, scrolling and folding.
class TimelineView : public QObject {
    Q_OBJECT

public:
    static constexpr int overviewHeight = 24;
    /// How a change of the range enters the zoom history: the steps of a gesture count as one.
    enum class Move { Jump, Gesture };

    explicit TimelineView(Document& document);

    Document& document() const { return m_document; }
    TimelineStyle& style() { return m_style; }
    void setTheme(const Theme& theme);
    /// Null for the ranks of one run.
    const MixedRanks* mixedRanks() const { return m_style.mixed.get(); }
    void setMixedRanks(std::shared_ptr<const MixedRanks> mixed);
    /// The time that the ruler calls 0.
    Time origin() const { return m_style.mixed ? 0 : m_viewport.origin(); }
    void resize(QSize size);
    /// Whether the waits and the culprits are still being worked out.
    bool isLoadingStory() const { return m_storyJob.isRunning(); }

    QSize size() const { return m_size; }
    Gutter gutter() const;
    TimeScale scale() const;
    TimeScale overviewScale() const;
    const Ruler& ruler() const { return *m_ruler; }
    Pane overview() const { return {m_overview, 0, overviewHeight}; }
    Pane pinned() const;
    Pane lanes() const;
    Hit hitAt(QPoint point) const;
    /// Of the selected slice in lanes(). It lives until the next layout.
    Place selectedPlace() const;
    /// Empty if the slice is folded away. It may lie outside the pane.
    QRectF sliceRect(const Pane& pane, int rank, const PlacedSlice& slice, Role role) const;

    void setRange(TimeRange range, Move move = Move::Jump);
    /// With some room on both sides.
    void zoomTo(TimeRange range);
    /// A factor below 1 zooms in. The time at `x` stays there.
    void zoom(double factor, double x);
    void pan(double pixels);
    bool canGoBack() const { return !m_earlierRanges.isEmpty(); }
    bool canGoForward() const { return !m_laterRanges.isEmpty(); }
    void goBack() { revisit(m_earlierRanges, m_laterRanges); }
    void goForward() { revisit(m_laterRanges, m_earlierRanges); }
    void scrollTo(int y);
    void scrollPinnedBy(int pixels);

    const Folds& folds() const;
    /// `steady` is a track of lanes() that should stay where it is on the screen.
    void setFolds(const Folds& folds, const Track* steady = nullptr);
    /// One thin row for each rank.
    bool hasThinRanks() const { return folds().value(everyRankKey); }
    void setThinRanks(bool isThin);
    /// While the user drags a track's edge. An empty key ends it.
    void previewRowHeight(const QString& key, int height);

    /// The late and the typical rank, while they are shown alone.
    QList<int> comparedRanks() const { return m_comparison ? m_comparison->ranks : QList<int>(); }
    void beginComparison(const QList<int>& ranks, const std::optional<LaneExcerpt>& excerpt = {});
    void endComparison();

    /// Shows these lanes until endFocus(). Where the ranks do not fit, the others are folded or left out.
    /// The user's own folds and ranks stay as they are.
    void beginFocus(const NeededLanes& needed);
    void endFocus();
    /// Ends what keeps this rank out of view for the moment: a comparison, or a focus on others.
    void admitRank(int rank);
    bool isFocusHidingRanks() const { return m_focus && m_focus->hidesOthers; }

signals:
    /// The picture is out of date.
    void changed();

private:
    struct Comparison {
        QList<int> ranks;
        std::optional<LaneExcerpt> excerpt;
        Folds folds;
    };

    struct Focus {
        NeededLanes lanes;
        Folds folds;
        bool hidesOthers = false;
        int scrollBefore = 0;
    };

    void onOpened();
    void onStateChanged();
    void onAnalysisChanged();
    void skipEmptyTime();
    void refresh();
    void layOut();
    /// Lays out anew, keeping `steady` or else the topmost track in its place.
    void layOutAround(const Track* steady);
    void revisit(QList<TimeRange>& from, QList<TimeRange>& to);
    void storeRange(TimeRange range);

    Document& m_document;
    const OpenProfile& m_profile;
    Edits& m_edits;
    Viewport& m_viewport;
    Highlight& m_highlight;
    TimelineStyle m_style;
    QSize m_size{800, 600};
    QSize m_fittedSize = m_size; ///< the one that the lanes are made to fill
    bool m_hasLookedForEmptyTime = false;
    UserState m_shownState;
    std::optional<Comparison> m_comparison;
    std::optional<Focus> m_focus;
    std::pair<QString, int> m_previewedHeight;
    std::shared_ptr<const Layout> m_overview;
    std::shared_ptr<const Layout> m_pinned;
    std::shared_ptr<const Layout> m_lanes;
    std::optional<Ruler> m_ruler;
    int m_pinnedScroll = 0;
    QList<TimeRange> m_earlierRanges;
    QList<TimeRange> m_laterRanges;
    QElapsedTimer m_sinceGesture;
    Job m_storyJob;
};

} // namespace rankline
