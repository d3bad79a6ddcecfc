#include "views/timeline/interact/timeline_actions.h"

#include "model/base/ellipsis.h"
#include "views/timeline/interact/flow_arrows.h"
#include "views/timeline/interact/row_walk.h"
#include "views/timeline/interact/track_edits.h"
#include "views/timeline/interact/what_if_menu.h"
#include "views/widgets/color_button.h"
#include "views/widgets/marker_dialog.h"
#include "views/widgets/menu_label.h"

#include <QInputDialog>
#include <QMenu>

#include <set>

namespace rankline {

namespace {

bool needsOneJob(TimelineAction action)
{
    using enum TimelineAction;
    constexpr std::array all{AlignOnEnd, AlignOnStart, SetBaseSlice,  AlignStartToBase, AlignEndToBase, ShowPath,
                             WhySoLate,  NextPiece,    PreviousPiece, NextLeg,          PreviousLeg};
    return std::ranges::count(all, action) > 0;
}

} // namespace

TimelineActions::TimelineActions(QWidget& widget, TimelineView& view, TimelineOverlay& overlay)
    : m_widget(widget), m_view(view), m_overlay(overlay), m_profile(view.document().profile()),
      m_edits(view.document().edits()), m_aligner(view.document().aligner()), m_viewport(view.document().viewport()),
      m_selection(view.document().selection()), m_navigation(view.document().navigation()),
      m_messages(view.document().messages()), m_tracer(view.document().pathTracer()),
      m_flowMenu(new QMenu(tr("Show All Flows"), &widget)), m_stepMenu(new QMenu(tr("Go to Step"), &widget)),
      m_markerMenu(new QMenu(tr("Go to Marker"), &widget))
{
    addNavigation();
    addSelection();
    addAlignment();
    addPath();
    addLanes();
    update();
    connect(&view, &TimelineView::changed, this, &TimelineActions::update);
    connect(&m_selection, &Selection::selectionChanged, this, &TimelineActions::update);
    connect(&m_tracer, &PathTracer::pathChanged, this, &TimelineActions::update);
    connect(&m_tracer, &PathTracer::runningChanged, this, &TimelineActions::update);
    connect(&m_followJob, &Job::failed, &m_messages, &Messages::warn);
    connect(&m_profile, &OpenProfile::captureChanged, &m_followJob, &Job::cancel);
    connect(m_flowMenu, &QMenu::aboutToShow, this, &TimelineActions::fillFlowMenu);
    connect(m_markerMenu, &QMenu::aboutToShow, this, &TimelineActions::fillMarkerMenu);
    connect(m_stepMenu, &QMenu::aboutToShow, this, [this] {
        if (m_view.mixedRanks())
            return m_stepMenu->clear();
        std::vector<StepEntry> steps;
        for (const auto& [number, range] : alignedSteps(*m_profile.capture(), m_edits.state())) {
            const bool overlaps =
                !steps.empty() && steps.back().range.end > range.start && steps.back().range.end < range.end;
            steps.push_back({number, range, overlaps ? range.end - steps.back().range.end : range.length()});
        }
        fillStepMenu(*m_stepMenu, steps);
    });
}

QAction* TimelineActions::add(TimelineAction which, const QString& text, const QList<QKeySequence>& keys,
                              const std::function<void()>& run, const Condition& isEnabled, const Condition& isChecked)
{
    auto* action = new QAction(text, this);
    action->setShortcuts(keys);
    action->setCheckable(bool(isChecked));
    m_widget.addAction(action);
    m_updates.emplace_back([this, which, action, isEnabled, isChecked] {
        action->setVisible(!m_view.mixedRanks() || !needsOneJob(which));
        // Behind a page, a key would change what nobody sees.
        action->setEnabled(m_widget.isVisibleTo(m_widget.window()) && !m_profile.capture()->ranks.empty() &&
                           (!isEnabled || isEnabled()));
        action->setChecked(isChecked && isChecked());
    });
    connect(action, &QAction::triggered, this, [this, run] {
        run();
        update();
    });
    return m_actions[which] = action;
}

void TimelineActions::update()
{
    for (const auto& updateOne : m_updates)
        updateOne();
}

void TimelineActions::addNavigation()
{
    using enum TimelineAction;
    constexpr double zoomStep = 1.5;
    add(ZoomIn, tr("Zoom In"), {Qt::Key_W}, [this] { m_view.zoom(1 / zoomStep, m_overlay.focusX()); });
    add(ZoomOut, tr("Zoom Out"), {Qt::Key_S}, [this] { m_view.zoom(zoomStep, m_overlay.focusX()); });
    add(PanLeft, tr("Pan Left"), {Qt::Key_A}, [this] { m_view.pan(-m_view.scale().width / 8.0); });
    add(PanRight, tr("Pan Right"), {Qt::Key_D}, [this] { m_view.pan(m_view.scale().width / 8.0); });
    add(
        ZoomToSelection, tr("Zoom to Selection"), {Qt::Key_F, Qt::SHIFT | Qt::Key_Z},
        [this] {
            m_view.zoomTo(m_selection.range());
            if (const auto& slice = m_selection.slice())
                m_navigation.reveal(slice->ref.inRun());
        },
        [this] { return m_selection.range().isValid(); });
    add(
        ZoomBack, tr("Previous Zoom"), {Qt::Key_Backspace}, [this] { m_view.goBack(); },
        [this] { return m_view.canGoBack(); });
    add(
        ZoomForward, tr("Next Zoom"), {Qt::SHIFT | Qt::Key_Backspace}, [this] { m_view.goForward(); },
        [this] { return m_view.canGoForward(); });
    add(ResetZoom, tr("Reset Zoom"), {Qt::CTRL | Qt::Key_0}, [this] { m_view.setRange({}); });
}

void TimelineActions::addSelection()
{
    using enum TimelineAction;
    const Condition hasSlice = [this] { return m_selection.slice().has_value(); };
    add(
        PreviousSlice, tr("Previous Slice"), {Qt::Key_Comma}, [this] { stepSlice(-1); }, hasSlice);
    add(
        NextSlice, tr("Next Slice"), {Qt::Key_Period}, [this] { stepSlice(1); }, hasSlice);
    add(SliceAbove, tr("Slice Above"), {Qt::CTRL | Qt::Key_Up}, [this] { selectInNextRow(m_view, -1); });
    add(SliceBelow, tr("Slice Below"), {Qt::CTRL | Qt::Key_Down}, [this] { selectInNextRow(m_view, 1); });
    add(
        FollowFlowBack, tr("Follow Flow Back"), {Qt::Key_BracketLeft}, [this] { follow(Direction::Backward); },
        hasSlice);
    add(
        FollowFlow, tr("Follow Flow"), {Qt::Key_BracketRight}, [this] { follow(Direction::Forward); }, hasSlice);
    add(SelectAll, tr("Select All"), {QKeySequence::SelectAll}, [this] {
        m_selection.selectArea({m_viewport.extent(), everyLane(m_view)});
    })->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    add(ClearSelection, tr("Clear Selection"), {Qt::Key_Escape}, [this] {
        if (m_tracer.isActive()) {
            m_tracer.clear();
            return;
        }
        if (!m_selection.range().isValid()) {
            m_overlay.setBaseSlice({});
            m_view.endComparison();
        }
        m_selection.clear();
    })->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    add(
        MarkSelection, tr("Mark Selection"), {Qt::Key_M}, [this] { toggleSelectionMarker(); },
        [this] { return m_selection.range().isValid(); });
    add(AddMarker, tr("Add Marker"), {Qt::Key_K}, [this] {
        const Time time = m_view.scale().time(m_overlay.focusX());
        addMarker(m_edits, m_selection.area() ? m_selection.range() : TimeRange{time, time});
    });
    add(
        RemoveMarkers, tr("Delete All Markers"), {},
        [this] { m_edits.edit(tr("Delete All Markers"), [](UserState& state) { state.markers.clear(); }); },
        [this] { return !m_edits.state().markers.isEmpty(); });
}

void TimelineActions::addAlignment()
{
    using enum TimelineAction;
    const Condition canAlign = [this] { return m_selection.slice() && m_profile.capture()->ranks.size() > 1; };
    const Condition hasBase = [this, canAlign] { return canAlign() && m_overlay.baseSlice(); };
    const auto alignOn = [this](Edge edge) {
        if (const auto& slice = m_selection.slice())
            m_aligner.alignOn(slice->ref.inRun(), edge);
    };
    add(
        AlignOnEnd, tr("Align Ranks on Its End"), {Qt::Key_E}, [alignOn] { alignOn(Edge::End); }, canAlign);
    add(
        AlignOnStart, tr("Align Ranks on Its Start"), {Qt::SHIFT | Qt::Key_E}, [alignOn] { alignOn(Edge::Start); },
        canAlign);
    add(
        SetBaseSlice, tr("Set as Base Slice"), {Qt::Key_B}, [this] { m_overlay.setBaseSlice(m_selection.slice()); },
        canAlign);
    add(
        AlignStartToBase, tr("Align Its Start to the Base Slice"), {Qt::Key_L}, [this] { alignToBase(Edge::Start); },
        hasBase);
    add(
        AlignEndToBase, tr("Align Its End to the Base Slice"), {Qt::Key_R}, [this] { alignToBase(Edge::End); },
        hasBase);
}

void TimelineActions::addPath()
{
    using enum TimelineAction;
    add(
        ShowPath, tr("Critical Path"), {Qt::Key_P},
        [this] { m_tracer.isActive() ? m_tracer.clear() : m_tracer.traceStep(); }, {},
        [this] { return m_tracer.isActive(); });
    add(
        WhySoLate, tr("Why Did This Start So Late?"), {Qt::Key_Y}, [this] { m_tracer.traceSelectedSlice(); },
        [this] {
            const std::optional<SelectedSlice>& slice = m_selection.slice();
            return slice && isRecordedWork(*m_profile.capture(), *slice);
        });
    const auto addWalk = [this](TimelineAction which, const QString& text, const QKeySequence& key, int direction,
                                PathTracer::Stride stride) {
        add(
            which, text, {key},
            [this, direction, stride] {
                m_tracer.walk(direction, stride, Time(narrowestPathPart * m_view.scale().timePerPixel()));
            },
            [this] { return m_tracer.traced() != nullptr; });
    };
    addWalk(NextPiece, tr("Next Piece of the Path"), Qt::Key_N, 1, PathTracer::Stride::Piece);
    addWalk(PreviousPiece, tr("Previous Piece of the Path"), Qt::SHIFT | Qt::Key_N, -1, PathTracer::Stride::Piece);
    addWalk(NextLeg, tr("Next Leg of the Path"), Qt::Key_J, 1, PathTracer::Stride::Leg);
    addWalk(PreviousLeg, tr("Previous Leg of the Path"), Qt::SHIFT | Qt::Key_J, -1, PathTracer::Stride::Leg);
}

void TimelineActions::addLanes()
{
    using enum TimelineAction;
    const auto addEdit = [this](TimelineAction which, const QString& text, const QList<QKeySequence>& keys,
                                const std::function<void(UserState&)>& change, const Condition& isEnabled,
                                const Condition& isChecked = {}) {
        add(
            which, text, keys, [this, text, change] { m_edits.edit(text, change); }, isEnabled, isChecked);
    };
    const UserState* now = &m_edits.state();
    const auto addArrangement = [&](TimelineAction which, const QString& text, Qt::Key key, Arrangement arrangement) {
        addEdit(
            which, text, {key}, [arrangement](UserState& state) { state.arrangement = arrangement; }, {},
            [now, arrangement] { return now->arrangement == arrangement; });
    };
    addArrangement(ArrangeByRank, tr("By Rank"), Qt::Key_1, Arrangement::ByRank);
    addArrangement(ArrangeByLane, tr("By Lane"), Qt::Key_2, Arrangement::ByLane);
    addEdit(
        HideStacks, tr("Hide Python Stacks"), {Qt::Key_H},
        [](UserState& state) {
            state.hideStacks = !state.hideStacks;
            for (TrackSetting& track : state.tracks)
                track.togglesStacks = false;
        },
        {}, [now] { return now->hideStacks; });
    addEdit(
        PackStreams, tr("Pack Streams"), {}, [](UserState& state) { state.packStreams = !state.packStreams; }, {},
        [now] { return now->packStreams; });
    add(
        ThinRanks, tr("One Row a Rank"), {Qt::Key_3}, [this] { m_view.setThinRanks(!m_view.hasThinRanks()); }, {},
        [this] { return m_view.hasThinRanks(); });
    const Condition showsFiller = [this] { return !m_view.folds().value(fillerKey, true); };
    add(
        ShowFiller, tr("Show the Profiler's Own Lanes"), {},
        [this, showsFiller] {
            Folds folds = m_view.folds();
            folds[fillerKey] = showsFiller();
            m_view.setFolds(folds);
        },
        {}, showsFiller);
    add(
        ToggleFold, tr("Fold or Unfold Around the Selection"), {Qt::Key_X}, [this] { toggleSelectedProcess(m_view); },
        [this] { return m_selection.slice().has_value(); });
    add(FoldAll, tr("Fold All"), {}, [this] { m_view.setFolds({{everyProcessKey, true}}); });
    add(UnfoldAll, tr("Unfold All"), {}, [this] { m_view.setFolds({{everyProcessKey, false}}); });
    add(FilterLanes, tr("Filter Lanes…"), {}, [this] { askForFilter(); });
    add(
        ShowAllLanes, tr("Show All Lanes"), {}, [this] { showAllLanes(m_edits); }, [now] { return hidesLanes(*now); });
    addEdit(
        UnpinAll, tr("Unpin All"), {},
        [](UserState& state) {
            for (TrackSetting& track : state.tracks)
                track.pinned = false;
        },
        [now] { return std::ranges::any_of(now->tracks, &TrackSetting::pinned); });
    addEdit(
        ResetLanes, tr("Reset Lanes"), {},
        [](UserState& state) {
            state.tracks.clear();
            state.laneFilter.clear();
        },
        [now] { return !now->tracks.isEmpty() || !now->laneFilter.isEmpty(); });
}

void TimelineActions::stepSlice(int direction)
{
    const std::optional<SelectedSlice>& slice = m_selection.slice();
    if (!slice)
        return;
    const Row& row = m_profile.capture()->at(slice->ref.rank).file->row(slice->placed.lane, slice->placed.depth);
    const std::int64_t id = std::int64_t(slice->ref.id) + direction;
    if (id >= row.firstId && id < row.firstId + row.count)
        m_navigation.reveal({slice->ref.rank, SliceId(id)});
}

void TimelineActions::follow(Direction direction)
{
    const std::optional<SelectedSlice>& slice = m_selection.slice();
    if (!slice)
        return;
    m_followJob.start(
        [direction, ref = slice->ref.inRun(), capture = m_profile.capture()](const CancelToken& cancel) {
            const std::optional<ChainSlice> next = followChain(*capture, ref, direction);
            cancel.check();
            return std::pair(next, next || direction == Direction::Forward ? QString() : whyNoLaunch(*capture, ref));
        },
        [this](const std::pair<std::optional<ChainSlice>, QString>& found) {
            if (found.first)
                m_navigation.reveal(found.first->ref());
            else if (!found.second.isEmpty())
                m_messages.inform(found.second);
        });
}

void TimelineActions::toggleSelectionMarker()
{
    const TimeRange range = m_selection.range();
    const QMap<QString, Marker> markers = m_edits.state().markers;
    for (const auto& [id, marker] : markers.asKeyValueRange()) {
        if (marker.range == range) {
            removeMarker(m_edits, id);
            return;
        }
    }
    if (const std::optional<SelectedSlice>& slice = m_selection.slice()) {
        addMarker(m_edits, range, m_view.style().caption(slice->label).text.left(80),
                  Marker::Pin{slice->ref.rank, slice->placed.slice.range()});
    } else {
        addMarker(m_edits, range);
    }
}

void TimelineActions::alignToBase(Edge edge)
{
    const std::optional<SelectedSlice>& slice = m_selection.slice();
    const std::optional<SelectedSlice>& base = m_overlay.baseSlice();
    if (!slice || !base)
        return;
    if (slice->ref.rank == base->ref.rank) {
        m_messages.inform(tr("Select a slice on another rank than the base slice's."));
        return;
    }
    const TimeRange target = m_edits.clock(base->ref.rank).toAligned(base->placed.slice.range());
    const TimeRange own = m_selection.range();
    Alignment moved = m_edits.alignment();
    moved.move(slice->ref.rank, edge == Edge::Start ? target.start - own.start : target.end - own.end);
    m_aligner.setAlignment(moved, tr("Align to Base Slice"));
}

void TimelineActions::askForFilter()
{
    auto* dialog = new QInputDialog(&m_widget);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Filter Lanes"));
    dialog->setLabelText(tr("Show the lanes whose process/thread matches this regular expression:"));
    dialog->setTextValue(m_edits.state().laneFilter);
    dialog->open();
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& text) {
        try {
            m_edits.edit(tr("Filter Lanes"),
                         [&](UserState& state) { state.laneFilter = parseLaneFilter(text).pattern(); });
        } catch (const Error& error) {
            m_messages.warn(error.message());
        }
    });
}

void TimelineActions::fillFlowMenu()
{
    m_flowMenu->clear();
    const QStringList chosen = m_edits.state().flowKinds;
    std::set<QString> kinds(chosen.begin(), chosen.end());
    std::set<int> seen;
    // The ranks on the screen have their names in memory.
    const Pane pane = m_view.lanes();
    for (const Track& track : pane.visibleTracks()) {
        if (!m_view.mixedRanks() && seen.insert(track.rank->number).second &&
            std::ranges::any_of(track.rank->summary().collectives, &Collective::isPointToPoint))
            kinds.insert(messageFlowKind);
        if (const Block<Label> labels = track.file().labels(Fetch::Cached)) {
            for (const LabelId category : track.rank->summary().flowCategories)
                kinds.insert(labels->at(category).name);
        }
    }
    for (const QString& kind : kinds) {
        const QString text = kind == messageFlowKind ? tr("From Send to Receive")
                             : kind.isEmpty()        ? tr("Without a category")
                                                     : menuText(kind);
        QAction* action = m_flowMenu->addAction(text, this, [this, kind] {
            m_edits.edit(tr("Show Flows"), [&](UserState& state) {
                if (!state.flowKinds.removeOne(kind))
                    state.flowKinds << kind;
            });
        });
        action->setCheckable(true);
        action->setChecked(chosen.contains(kind));
    }
    if (kinds.empty())
        m_flowMenu->addAction(tr("No flows were recorded"))->setEnabled(false);
}

void TimelineActions::fillStepMenu(QMenu& menu, const std::vector<StepEntry>& steps)
{
    constexpr std::size_t mostEntries = 25;
    menu.clear();
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    std::size_t perEntry = 1;
    while (steps.size() > perEntry * mostEntries)
        perEntry *= 10;
    for (std::size_t i = 0; i < steps.size(); i += perEntry) {
        const std::vector part(steps.begin() + i, steps.begin() + std::min(i + perEntry, steps.size()));
        if (part.size() == 1) {
            const TimeRange range = part.front().range;
            menu.addAction(fill(tr("Step %1"), part.front().number) + u'\t' + formatDuration(part.front().duration),
                           this, [this, range] { m_view.zoomTo(range); });
            continue;
        }
        QMenu* inner = menu.addMenu(fill(tr("Steps %1 to %2"), part.front().number, part.back().number));
        connect(inner, &QMenu::aboutToShow, this, [this, inner, part] { fillStepMenu(*inner, part); });
    }
    if (steps.empty())
        menu.addAction(tr("No steps were recorded. Right-click a host range to take it as the step"))
            ->setEnabled(false);
}

void TimelineActions::fillMarkerMenu()
{
    m_markerMenu->clear();
    QList<Marker> markers = m_edits.state().markers.values();
    std::ranges::sort(markers, {}, &Marker::range);
    for (const Marker& marker : markers) {
        m_markerMenu->addAction(colorSwatch(marker.color), menuText(marker.name), this,
                                [this, range = marker.range] { m_view.zoomTo(range); });
    }
    if (markers.isEmpty())
        m_markerMenu->addAction(tr("No markers yet"))->setEnabled(false);
}

QString menuText(const QString& text)
{
    constexpr qsizetype longest = 36;
    return menuLabel(ellipsized(text, longest));
}

} // namespace rankline
