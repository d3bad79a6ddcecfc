#include "views/session/document.h"

#include "views/session/state_settings.h"

namespace rankline {

class Document::Edit : public QUndoCommand {
public:
    Edit(Document& document, UserState other, const QString& description)
        : QUndoCommand(description), m_document(document), m_other(std::move(other))
    {
    }

    void redo() override { swapStates(); }
    void undo() override { swapStates(); }

private:
    void swapStates() { m_document.applyState(std::exchange(m_other, m_document.m_state)); }

    Document& m_document;
    UserState m_other;
};

Document::Document(QObject* parent) : QObject(parent)
{
    m_undoStack.setUndoLimit(200);
    m_savingThread.setMaxThreadCount(1);
    m_saveTimer.setSingleShot(true);
    m_saveTimer.setInterval(400);
    connect(&m_saveTimer, &QTimer::timeout, this, &Document::startSaving);
    for (const Job* job : {&m_matchingJob, &m_reportJob, &m_aligningJob})
        connect(job, &Job::failed, this, &Document::errorOccurred);
}

Document::~Document()
{
    // The stack signals as it is cleared, when those who listen may be half destroyed.
    m_undoStack.disconnect();
    save();
}

void Document::open(std::shared_ptr<Workspace> workspace, int captureIndex)
{
    save();
    for (Job* job : {&m_matchingJob, &m_reportJob, &m_aligningJob})
        job->cancel();
    m_workspace = std::move(workspace);
    m_captureIndex = captureIndex;
    m_capture = std::make_shared<Capture>();
    m_matching.reset();
    m_automatic.reset();
    m_report.reset();
    m_selection = {};
    m_searchFilter = {};
    m_saveFailed = false;

    Settings settings;
    try {
        if (m_workspace)
            settings = m_workspace->loadSettings();
    } catch (const Error& error) {
        emit errorOccurred(error.message());
    }
    m_state = readUserState(settings, captureIndex);
    m_view = readViewState(settings, captureIndex);
    m_saved = toSettings(m_state, m_view, captureIndex);
    measure();
    m_undoStack.clear();

    for (const auto signal : {&Document::opened, &Document::captureChanged, &Document::analysisChanged,
                              &Document::alignmentChanged, &Document::shownRanksChanged, &Document::stateChanged,
                              &Document::viewChanged, &Document::selectionChanged, &Document::searchFilterChanged})
        emit(this->*signal)();
}

void Document::setCapture(std::shared_ptr<const Capture> capture, bool isComplete)
{
    // A rank without a recorded number can get another as more ranks arrive.
    const auto isKept = [&](int number) {
        const Rank* before = m_capture->find(number);
        const Rank* after = capture->find(number);
        return before && after && before->file == after->file;
    };
    const bool keepsSelection =
        (!m_selection.slice || isKept(m_selection.slice->ref.rank)) &&
        (!m_selection.area || std::ranges::all_of(m_selection.area->lanes, isKept, &LaneRef::rank));
    if (!keepsSelection)
        clearSelection();
    m_capture = std::move(capture);
    measure();
    if (isComplete)
        startMatching();
    emit captureChanged();
}

void Document::measure()
{
    m_extent = alignedExtent(*m_capture, m_state);
    m_origin = timeOrigin(*m_capture, m_state.alignment);
}

QList<int> Document::shownRanks() const
{
    QList<int> ranks = m_capture->rankNumbers();
    ranks.removeIf([this](int rank) { return !m_state.showsRank(rank); });
    return ranks;
}

void Document::edit(const QString& description, const std::function<void(UserState&)>& change)
{
    UserState after = m_state;
    change(after);
    if (after != m_state)
        m_undoStack.push(new Edit(*this, std::move(after), description));
}

void Document::applyState(const UserState& state)
{
    const UserState before = std::exchange(m_state, state);
    const bool movesRanks = before.alignment != state.alignment;
    measure();
    m_saveTimer.start();
    if (movesRanks) {
        // Ranks can move by minutes. If the user's slices left the view, it would show nothing.
        const int rank = m_selection.slice ? m_selection.slice->ref.rank : shownRanks().value(0);
        const TimeRange moved = m_view.range.isValid()
                                    ? clock(rank).toAligned(before.alignment.clock(rank).toRecorded(m_view.range))
                                    : TimeRange();
        if (!moved.touches(m_view.range))
            m_view.range = moved;
        startReport();
        emit alignmentChanged();
    }
    if (before.shownRanks != state.shownRanks)
        emit shownRanksChanged();
    emit stateChanged();
    if (movesRanks || before.shownRanks != state.shownRanks)
        emit viewChanged();
}

void Document::setShownRanks(QList<int> ranks)
{
    std::sort(ranks.begin(), ranks.end());
    ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
    edit(tr("Choose Ranks"), [&](UserState& state) {
        state.shownRanks = ranks == m_capture->rankNumbers() ? std::nullopt : std::optional(ranks);
    });
}

void Document::showRank(int rank)
{
    if (!m_state.showsRank(rank))
        setShownRanks(shownRanks() << rank);
}

TimeRange Document::wholeRange() const
{
    return m_extent.isValid() ? m_extent.widened(std::max<Time>(m_extent.length() / 200, 5)) : TimeRange{0, second};
}

TimeRange Document::viewRange() const
{
    const TimeRange whole = wholeRange();
    return m_view.range.length() > 0 && m_view.range.touches(whole) ? m_view.range : whole;
}

void Document::setView(const ViewState& view)
{
    m_view = view;
    m_saveTimer.start();
    emit viewChanged();
}

void Document::startSaving()
{
    m_saveTimer.stop();
    if (!m_workspace)
        return;
    m_savingThread.start([this, state = m_state, view = m_view, hasEdits = m_undoStack.count() > 0] {
        try {
            const Settings settings = toSettings(state, view, m_captureIndex);
            if (settings != m_saved)
                m_workspace->saveSettings(m_saved, settings);
            m_saved = settings;
            m_saveFailed = false;
        } catch (const Error& error) {
            // Merely looking around a read-only workspace is no reason to complain.
            if (hasEdits && !std::exchange(m_saveFailed, true)) {
                QMetaObject::invokeMethod(
                    this, [this, message = error.message()] { emit errorOccurred(message); }, Qt::QueuedConnection);
            }
        }
    });
}

void Document::save()
{
    startSaving();
    m_savingThread.waitForDone();
}

TimeRange Document::selectedRange() const
{
    if (m_selection.slice)
        return clock(m_selection.slice->ref.rank).toAligned(m_selection.slice->placed.slice.range());
    return m_selection.area ? m_selection.area->range : TimeRange();
}

void Document::select(SliceRef slice)
{
    if (m_selection.slice && m_selection.slice->ref == slice)
        return;
    m_selection = {};
    try {
        const RankFile& file = *m_capture->at(slice.rank).file;
        if (const auto placed = file.slice(slice.id))
            m_selection.slice = {slice, *placed, file.labels()->at(placed->slice.label)};
    } catch (const Error& error) {
        emit errorOccurred(error.message());
    }
    emit selectionChanged();
}

void Document::selectArea(SelectedArea area)
{
    std::sort(area.lanes.begin(), area.lanes.end());
    m_selection = {.area = std::move(area)};
    emit selectionChanged();
}

void Document::clearSelection()
{
    if (!m_selection.slice && !m_selection.area)
        return;
    m_selection = {};
    emit selectionChanged();
}

void Document::setSearchFilter(LabelFilter filter)
{
    m_searchFilter = std::move(filter);
    emit searchFilterChanged();
}

void Document::reveal(SliceRef slice)
{
    select(slice);
    if (!m_selection.slice)
        return;
    showRank(slice.rank);
    emit selectionRevealed();
}

void Document::revealRange(TimeRange range, std::optional<int> rank)
{
    if (rank)
        showRank(*rank);
    emit rangeRevealed(range, rank);
}

void Document::revealBeside(SliceRef slice, int typicalRank, TimeRange range)
{
    select(slice);
    if (!m_selection.slice)
        return;
    showRank(slice.rank);
    emit comparisonRevealed(typicalRank, range);
}

} // namespace rankline
