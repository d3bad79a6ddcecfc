#pragma once

#include "views/session/document.h"

#include <QMenu>

namespace rankline {

/// The changes that can be supposed for a rank, or for a slice on it.
class WhatIfMenu : public QMenu {
    Q_OBJECT

public:
    /// `dialogParent` outlives the menu.
    WhatIfMenu(Document& document, int rank, const std::optional<SelectedSlice>& slice, QWidget& dialogParent,
               QWidget* parent);

private:
    void addChange(const QString& text, const Change& change);
    /// Each text has the place for "Twice as Fast" and its like.
    void addSpeedUps(const QString& text, Change change);
    void addSliceChanges(const SelectedSlice& slice, bool hasOtherRanks);

    Forecast& m_forecast;
    QWidget& m_dialogParent;
};

/// Whether the slice is work that was recorded, and no instant, counter or summary.
bool isRecordedWork(const Capture& capture, const SelectedSlice& slice);

} // namespace rankline
