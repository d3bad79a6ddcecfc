#pragma once

#include "views/session/user_state.h"

// The user's state as workspace settings, with a key for each thing that can be edited by itself.

namespace rankline {

UserState readUserState(const Settings& settings, int capture);
ViewState readViewState(const Settings& settings, int capture);
Settings toSettings(const UserState& state, const ViewState& view, int capture);

} // namespace rankline
