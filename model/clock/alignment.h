#pragma once

#include "model/base/settings.h"
#include "model/base/time.h"
#include "model/clock/data_id.h"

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

/// How a rank came by its clock mapping, or why it has none. The numbers are stored.
enum class Placement {
    Recorded,
    Reference,
    Fitted,
    Anchored,
    Followed, ///< outside the anchor's group, but it shares groups with ranks that are placed
    Typed,
    Alone,
    NoCollectives,
    NoCounterparts,
    NotConnected, ///< its groups do not lead to the reference rank
    LacksAnchor,
    OtherData, ///< it was added or changed after the alignment was made
};

/// Such as "It recorded no collectives".
QString placementText(Placement placement);

struct RankAlignment {
    ClockMapping clock;
    bool aligned = false;
    int matched = 0;
    Time residual = 0; ///< the median distance between its ends and those of its counterparts
    Placement placement = Placement::Recorded;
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
    std::map<int, DataId> madeFor;      ///< empty in what release 1.0 saved

    ClockMapping clock(int rank) const
    {
        const auto found = ranks.find(rank);
        return found == ranks.end() ? ClockMapping() : found->second.clock;
    }
    RankAlignment of(int rank) const
    {
        const auto found = ranks.find(rank);
        return found == ranks.end() ? RankAlignment() : found->second;
    }
    /// Whether times of the two ranks can be compared. Ask this of Run::clocks.
    bool shareClock(int a, int b) const { return a == b || ranks.empty() || (of(a).aligned && of(b).aligned); }
    /// Gives one rank an offset of the user's own at `origin`, a recorded time. The rank keeps its drift.
    void setOffset(int rank, Time offset, Time origin);
    /// Moves one rank by `distance` from where it is.
    void move(int rank, Time distance);
    void setMadeFor(const Capture& capture);
    /// The ranks that an anchor or the automatic fit could not place.
    QList<int> unplacedRanks() const;
    /// For a caption or a status line, such as "Aligned on the end of X". It names the ranks left out.
    QString description() const;
    bool operator==(const Alignment&) const = default;
};

/// It may have been made for other data, so use only what Run::restoreAlignment() makes of it.
Alignment readAlignment(const Settings& settings, int capture);
void writeAlignment(Settings& settings, int capture, const Alignment& alignment);

} // namespace rankline
