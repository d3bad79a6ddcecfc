#pragma once

#include "model/base/time.h"

#include <cmath>

namespace rankline {

/// Lays a range of the common clock over a stretch of pixels.
struct TimeScale {
    TimeRange range{0, 1};
    int left = 0;
    int width = 1;

    int right() const { return left + width; }
    double timePerPixel() const { return double(range.length()) / width; }
    double x(Time time) const { return left + double(time - range.start) / timePerPixel(); }
    /// At most `margin` outside the stretch, since QPainter cannot take what a deep zoom makes of a distant time.
    double clampedX(Time time, double margin = 0) const { return std::clamp(x(time), left - margin, right() + margin); }
    Time time(double position) const { return range.start + std::llround((position - left) * timePerPixel()); }
    bool operator==(const TimeScale&) const = default;
};

} // namespace rankline
