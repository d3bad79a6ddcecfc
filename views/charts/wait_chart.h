#pragma once

#include "model/store/capture.h"
#include "views/charts/stacked_bars.h"
#include "views/session/document.h"

namespace rankline {

/// Each rank's wait and transfer in the selected collective. A click on a bar goes to that rank's slice.
class WaitChart : public StackedBars {
    Q_OBJECT

public:
    explicit WaitChart(Document& document, QWidget* parent = nullptr);

    /// Whether the selection is a collective with counterparts, and so there are bars.
    bool hasCollective() const { return !m_slices.empty(); }

private:
    void followSelection();
    void rebuild();

    const Analysis& m_analysis;
    Selection& m_selection;
    Navigation& m_navigation;
    std::vector<SliceRef> m_slices;
};

} // namespace rankline
