#pragma once

#include "views/timeline/interact/timeline_view.h"

// What the mouse does by pointing, for the keyboard.

namespace rankline {

/// Selects a slice in the next row above (-1) or below (1) that has one in view, as near to the selection's time as
/// there is. Without a selection it begins at the top of the screen.
void selectInNextRow(TimelineView& view, int direction);

/// Folds or unfolds the process of the selected slice, or unfolds its rank.
void toggleSelectedProcess(TimelineView& view);

} // namespace rankline
