#pragma once

#include "model/store/capture.h"

// One window may show two runs, so what the views hold names its run. Inside one run, the model uses SliceRef.

namespace rankline {

/// Derived from the ranks' numbers, slice counts and time ranges, so it is equal across reopening and re-import.
enum class RunId : std::uint64_t {};

struct RunSliceRef {
    RunId run{};
    int rank = 0;
    SliceId id = noSlice;

    SliceRef inRun() const { return {rank, id}; }
    auto operator<=>(const RunSliceRef&) const = default;
};

struct RunLaneRef {
    RunId run{};
    int rank = 0;
    int lane = 0;
    auto operator<=>(const RunLaneRef&) const = default;
};

} // namespace rankline
