#pragma once

#include "views/session/user_state.h"

namespace rankline {

/// Puts each marker that was set on a slice where the state's alignment has that slice.
inline void followPins(UserState& state)
{
    for (Marker& marker : state.markers) {
        if (marker.pin)
            marker.range = state.alignment.clock(marker.pin->rank).toAligned(marker.pin->recorded);
    }
}

} // namespace rankline
