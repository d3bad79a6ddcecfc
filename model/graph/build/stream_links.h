#pragma once

#include "model/graph/build/device.h"

#include <set>

namespace rankline {

/// A kind of task that was seen to wait for a kind of task on another stream.
struct StreamHabit {
    NameId waiter = Names::none;
    NameId awaited = Names::none;
    std::size_t stream = 0;

    auto operator<=>(const StreamHabit&) const = default;
};

/// Links the tasks of one device to what they waited for on its other streams, or on the host if their launch is
/// missing.
void linkStreams(std::span<const DeviceStream> streams, const Host& host, GraphDraft& draft,
                 std::set<StreamHabit>& habits);

/// Where the awaited task had ended in time, the wait left no trace. A habit that any rank showed stands for it, unless
/// this device ever breaks it.
std::vector<std::pair<NodeId, NodeId>> edgesByHabit(std::span<const DeviceStream> streams,
                                                    const std::set<StreamHabit>& habits, std::span<const Frame> frames);

} // namespace rankline
