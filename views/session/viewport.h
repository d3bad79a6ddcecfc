#pragma once

#include "views/session/selection.h"

namespace rankline {

/// Where the user is looking, and how far the shown ranks reach. All times are on the common clock.
class Viewport : public QObject {
    Q_OBJECT

public:
    Viewport(const OpenProfile& profile, const Edits& edits, const Selection& selection);

    const ViewState& view() const { return m_view; }
    void setView(const ViewState& view);

    /// Of the shown ranks.
    TimeRange extent() const { return m_extent; }
    /// Show a time as its distance from this, as the ruler does.
    Time origin() const { return m_origin; }
    /// The extent with a margin, which is the most that can be visible.
    TimeRange wholeRange() const;
    TimeRange viewRange() const;

signals:
    void viewChanged();

private:
    void measure();
    void followRanks(const Alignment& before);

    const OpenProfile& m_profile;
    const Edits& m_edits;
    const Selection& m_selection;
    ViewState m_view;
    TimeRange m_extent;
    Time m_origin = 0;
};

} // namespace rankline
