#pragma once

class QWidget;

namespace rankline {

/// From now on, once a window is worked by keyboard, a ring marks its focused widget where the style draws nothing:
/// around lists, tables, charts and the timeline.
void showFocusRings();

/// For a window's focusNextPrevChild(): Tab follows the layout. Qt's own order is that in which widgets were made, and
/// leaps over whatever stands between a container and its focus proxy.
bool focusNextInLayout(QWidget& window, bool isForward);

/// From now on, Tab does the same in every dialog.
void orderDialogsByLayout();

/// Gives the focus to the largest widget in `part` that Tab reaches, which is its content. False if there is none.
bool focusByKeyboard(QWidget& part);

} // namespace rankline
