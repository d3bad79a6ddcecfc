#pragma once

#include "views/session/document.h"
#include "views/timeline/interact/timeline_actions.h"

#include <QMenu>

namespace rankline {

/// The context menu for a point of the timeline. A slice there becomes the selection.
class TimelineMenu : public QMenu {
    Q_OBJECT

public:
    TimelineMenu(QWidget& timeline, TimelineView& view, TimelineCanvas& canvas, const TimelineActions& actions,
                 QPoint point);

private:
    void addShared(std::initializer_list<TimelineAction> actions);
    void addEdit(const QString& text, const std::function<void(UserState&)>& change);
    void addSliceEntries(const SelectedSlice& slice);
    void addKernelRules(const Label& label);
    void addStepRules(const Label& label);
    void addRule(const QString& text, const ImportRules& rule);
    void addColorMenu(const QString& title, const QString& text, ColorRule::Field field, const QColor& current);
    void addRankEntries(int rank);
    void addTrackEntries(const Track& track);
    void addArrangeMenu(const Track& track);
    void askForOffset(int rank);

    QWidget& m_timeline;
    TimelineView& m_view;
    const OpenProfile& m_profile;
    Edits& m_edits;
    Aligner& m_aligner;
    Selection& m_selection;
    Navigation& m_navigation;
    Messages& m_messages;
    const TimelineActions& m_actions;
    /// It keeps the clicked track alive.
    Hit m_hit;
};

} // namespace rankline
