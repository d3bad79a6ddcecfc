#pragma once

#include "model/workspace/workspace.h"
#include "views/session/job.h"
#include "views/session/user_state.h"

#include <QTimer>
#include <QUndoStack>

namespace rankline {

class Matching;
struct Report;

struct LaneRef {
    int rank = 0;
    int lane = 0;
    auto operator<=>(const LaneRef&) const = default;
};

struct SelectedSlice {
    SliceRef ref;
    PlacedSlice placed; ///< in the rank's recorded time
    Label label;
};

struct SelectedArea {
    TimeRange range;            ///< on the common clock
    std::vector<LaneRef> lanes; ///< sorted
};

/// A slice, an area or nothing.
struct Selection {
    std::optional<SelectedSlice> slice;
    std::optional<SelectedArea> area;
};

/// Says which slices a search finds. It is called from any thread.
using LabelFilter = std::function<bool(const Label&)>;

/// What one window has open, and all that its timeline and panels share. It outlives the profiles opened in it.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(QObject* parent = nullptr);
    ~Document() override;

    /// Saves and leaves what was open, and loads the user's state. The ranks follow with setCapture(). Null closes.
    void open(std::shared_ptr<Workspace> workspace, int captureIndex = 0);
    /// Call it as ranks arrive. `isComplete` starts the analysis, and with it the automatic alignment.
    void setCapture(std::shared_ptr<const Capture> capture, bool isComplete = true);
    const std::shared_ptr<Workspace>& workspace() const { return m_workspace; }
    int captureIndex() const { return m_captureIndex; }
    /// Never null; without ranks while nothing is open.
    const std::shared_ptr<const Capture>& capture() const { return m_capture; }
    /// Both are null until analysisChanged() brings them. The report follows the alignment.
    const std::shared_ptr<const Matching>& matching() const { return m_matching; }
    const std::shared_ptr<const Report>& report() const { return m_report; }
    bool isAnalysing() const;

    const UserState& state() const { return m_state; }
    const Alignment& alignment() const { return m_state.alignment; }
    ClockMapping clock(int rank) const { return m_state.alignment.clock(rank); }
    QList<int> shownRanks() const;
    /// Of the shown ranks, on the common clock.
    TimeRange extent() const { return m_extent; }
    /// Show a time on the common clock as its distance from this, as the ruler does.
    Time origin() const { return m_origin; }

    /// One step that can be undone, and is saved. `description` follows "Undo" in the menu.
    void edit(const QString& description, const std::function<void(UserState&)>& change);
    QUndoStack* undoStack() { return &m_undoStack; }
    void setAlignment(const Alignment& alignment, const QString& description);
    /// These two work in the background, and name the ranks that stayed put in a notice().
    void alignOn(SliceRef anchor, Edge edge);
    void alignAutomatically();
    /// Back to the recorded clocks, for good: the next opening will not align by itself.
    void resetAlignment();
    void setRankOffset(int rank, Time offset);
    void setShownRanks(QList<int> ranks);

    const ViewState& view() const { return m_view; }
    /// The extent with a margin, which is the most that can be visible.
    TimeRange wholeRange() const;
    /// The visible time on the common clock.
    TimeRange viewRange() const;
    void setView(const ViewState& view);
    /// Writes now what would be written in a moment, and waits for it.
    void save();

    const Selection& selection() const { return m_selection; }
    /// Of the slice or area, on the common clock; invalid if nothing is selected.
    TimeRange selectedRange() const;
    void select(SliceRef slice);
    void selectArea(SelectedArea area);
    void clearSelection();

    /// Slices that the filter does not find are dimmed. An empty filter dims nothing.
    const LabelFilter& searchFilter() const { return m_searchFilter; }
    void setSearchFilter(LabelFilter filter);

    /// Selects the slice, shows its rank, unfolds its lane and brings it into view.
    void reveal(SliceRef slice);
    /// Zooms to a range on the common clock, and scrolls to `rank` if one is given.
    void revealRange(TimeRange range, std::optional<int> rank = {});
    void revealRank(int rank) { revealRange({}, rank); }
    /// Selects the slice and shows its rank alone with `typicalRank`, over `range` or else around the slice.
    void revealBeside(SliceRef slice, int typicalRank, TimeRange range = {});

signals:
    /// Another workspace or capture, or none. The signals for capture, state and selection follow.
    void opened();
    void captureChanged();
    void analysisChanged();
    /// After any edit, undo or redo.
    void stateChanged();
    /// Just before stateChanged(), if that part changed.
    void alignmentChanged();
    void shownRanksChanged();
    void viewChanged();
    void selectionChanged();
    void searchFilterChanged();
    /// For the banner: the clocks disagreed on opening and were aligned. Its Undo is resetAlignment().
    void alignedOnOpening(rankline::Time largestOffset);
    /// Plain text for the banner or the status bar.
    void notice(const QString& message);
    void errorOccurred(const QString& message);

    // For the timeline.
    void selectionRevealed();
    void rangeRevealed(rankline::TimeRange range, std::optional<int> rank);
    void comparisonRevealed(int typicalRank, rankline::TimeRange range);
    /// From the timeline's context menu, for the window.
    void eventListRequested(rankline::LaneRef lane);

private:
    class Edit;

    void applyState(const UserState& state);
    void measure();
    void showRank(int rank);
    void startSaving();
    void startMatching();
    void startReport();
    void alignOnOpening();
    void startAligning(const QString& description, const std::function<Alignment(const Matching&)>& align);

    std::shared_ptr<Workspace> m_workspace;
    int m_captureIndex = 0;
    std::shared_ptr<const Capture> m_capture = std::make_shared<Capture>();
    std::shared_ptr<const Matching> m_matching;
    std::shared_ptr<const Report> m_report;
    std::shared_ptr<const Alignment> m_automatic;
    UserState m_state;
    ViewState m_view;
    TimeRange m_extent;
    Time m_origin = 0;
    Selection m_selection;
    LabelFilter m_searchFilter;
    QUndoStack m_undoStack;
    QTimer m_saveTimer;
    /// What the workspace holds of this window's state. Once open, only the saving thread touches it.
    Settings m_saved;
    bool m_saveFailed = false;
    QThreadPool m_savingThread;
    Job m_matchingJob;
    Job m_reportJob;
    Job m_aligningJob;
};

} // namespace rankline
