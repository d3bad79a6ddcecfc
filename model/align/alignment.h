#pragma once

#include "model/base/time.h"
#include "model/workspace/settings.h"

#include <cmath>
#include <map>

namespace rankline {

/// Takes a rank's recorded times to the common clock.
struct ClockMapping {
    Time offset = 0; ///< what is added at `origin`
    double drift = 0;
    Time origin = 0;

    Time toAligned(Time recorded) const
    {
        return recorded + offset + std::llround(drift * (double(recorded - origin)));
    }
    Time toRecorded(Time aligned) const
    {
        return aligned - offset - std::llround(drift / (1 + drift) * double(aligned - offset - origin));
    }
    TimeRange toAligned(TimeRange range) const { return {toAligned(range.start), toAligned(range.end)}; }
    TimeRange toRecorded(TimeRange range) const { return {toRecorded(range.start), toRecorded(range.end)}; }
    bool operator==(const ClockMapping&) const = default;
};

struct RankAlignment {
    ClockMapping clock;
    bool aligned = false;
    int matched = 0;
    Time residual = 0;
    bool operator==(const RankAlignment&) const = default;
};

enum class Edge { End, Start };

struct Anchor {
    QString name;
    int occurrence = 1;
    Edge edge = Edge::End;
    Time time = 0; ///< on the common clock
    bool operator==(const Anchor&) const = default;
};

struct Alignment {
    enum class Method {
        Unset,    ///< nobody has decided yet, so the window may align by itself
        Recorded, ///< the user chose the recorded clocks
        Automatic,
        Anchor,
        Manual
    };

    Method method = Method::Unset;
    int reference = 0;
    std::optional<Anchor> anchor;
    std::map<int, RankAlignment> ranks; ///< a rank that is absent keeps its recorded clock

    ClockMapping clock(int rank) const
    {
        const auto found = ranks.find(rank);
        return found == ranks.end() ? ClockMapping() : found->second.clock;
    }
    bool operator==(const Alignment&) const = default;
};

Alignment readAlignment(const Settings& settings, int capture);
void writeAlignment(Settings& settings, int capture, const Alignment& alignment);

} // namespace rankline
