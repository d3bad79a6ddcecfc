#pragma once

#include "views/timeline/layout/time_scale.h"
#include "views/timeline/paint/style.h"

namespace rankline {

/// The ticks of a time scale, and the flags of the markers and the anchor below them.
class Ruler {
public:
    static constexpr int tickHeight = 22;
    static constexpr int flagHeight = 17;

    struct Flag {
        QString markerId; ///< empty for the anchor
        Marker marker;
        QRectF label; ///< from the top of the ruler
    };

    /// Flags that would collide go to further rows, up to `mostFlagRows`; beyond that they are shortened.
    Ruler(const TimeScale& scale, Time origin, const UserState& state, TimelineStyle& style, int mostFlagRows);

    int height() const { return tickHeight + m_flagRows * flagHeight; }
    const std::vector<Time>& ticks() const { return m_ticks; }
    const std::vector<Flag>& flags() const { return m_flags; }
    void paint(QPainter& painter, int top, TimelineStyle& style) const;
    /// The lines of the markers and the anchor, over the lanes.
    void paintLines(QPainter& painter, int top, int bottom) const;

private:
    void placeTicks(TimelineStyle& style);
    void placeFlags(TimelineStyle& style, int mostRows);

    TimeScale m_scale;
    Time m_origin;
    Time m_step = 1;
    std::vector<Time> m_ticks;
    std::vector<Flag> m_flags;
    int m_flagRows = 0;
};

} // namespace rankline
