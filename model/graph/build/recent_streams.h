#pragma once

#include "model/graph/build/device.h"

namespace rankline {

/// Finds the streams that were active last before a moment. A captured graph spreads its kernels over hundreds of
/// streams, and to try each of them for each task would take their product.
class RecentStreams {
public:
    /// `activeAt` is the time of a task that counts, such as its launch or its end.
    RecentStreams(std::span<const DeviceStream> streams, Time DeviceTask::*activeAt);

    /// The last `threshold::recentStreams` that were active by `time`, and all that were so after `since`, in the order
    /// of the streams. Of a device with no more streams than that, it gives all. It is valid until the next call.
    std::span<const DeviceStream* const> before(Time time, Time since = timeLimit);

private:
    using Streams = std::vector<const DeviceStream*>;
    struct Use {
        Time time;
        const DeviceStream* stream;
    };

    /// The streams of the first `count` uses, the latest first.
    Streams latestOf(std::size_t count) const;

    std::vector<Use> m_uses;            ///< by time; empty if the streams are few
    std::vector<Streams> m_checkpoints; ///< latestOf() for each multiple of threshold::recentStreams
    Streams m_found;
};

} // namespace rankline
