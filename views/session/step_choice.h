#pragma once

#include "views/session/viewport.h"

namespace rankline {

/// What the user is looking at, from which any thread can tell the step.
struct StepChoice {
    /// The selection if its middle is in view or it fills the view, else the middle of the view.
    StepChoice(const Edits& edits, const Selection& selection, const Viewport& viewport);

    /// An index of JobSteps, by time alone.
    int stepAtTime(const JobGraph& job) const;
    /// A selected slice counts with its own step, which a host that runs ahead begins early. It may read a block.
    int step(const JobGraph& job) const;

    Alignment alignment;
    QList<int> ranks; ///< whose clocks can tell the time
    Time time = 0;    ///< as it is drawn
    std::optional<SliceRef> slice;
};

} // namespace rankline
