#pragma once

#include "model/graph/build/host.h"

namespace rankline {

struct DeviceTask {
    TimeRange range;
    Time reach = 0; ///< the latest end of it and those before it
    /// It was launched within these. They differ where its launch was not recorded, and never decrease along a stream.
    Time launchedFrom = -timeLimit;
    Time launchedBy = timeLimit;
    FrameId frame = noFrame;
    FrameId launch = noFrame;
    NodeId first = noNode; ///< the arrival of a collective; the same as `last` for any other task
    NodeId last = noNode;
    int step = noStep;
    bool isCollective = false;
    /// A record says that it waited for another stream: that of this index, or -1 for one that is not known.
    std::optional<int> heldBy;
    /// Records name the very tasks that it waited for, to which it is linked already. This is their latest end.
    std::optional<Time> releasedAt;
};

struct DeviceStream {
    int rank = 0;
    int lane = 0;
    std::size_t key = 0;           ///< equal for the streams that correspond across ranks
    std::vector<DeviceTask> tasks; ///< by start
    // Where the latest searches ended, so it is for one thread at a time.
    mutable std::size_t endHint = 0;
    mutable std::size_t launchHint = 0;

    // Each gives the index of the last such task, or -1.
    std::ptrdiff_t lastEndedBy(Time time) const;
    std::ptrdiff_t lastSurelyLaunchedBefore(Time time) const;
    std::ptrdiff_t lastPerhapsLaunchedBy(Time time) const;

    const DeviceTask& operator[](std::ptrdiff_t index) const { return tasks[std::size_t(index)]; }
};

/// Adds the tasks of one rank to the draft, each after the one before on its stream and after its launch.
std::vector<DeviceStream> addDeviceNodes(const RankWindow& window, const Host& host, const Capture& capture,
                                         GraphDraft& draft);

} // namespace rankline
