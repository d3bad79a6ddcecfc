#pragma once

#include "model/work/job_steps.h"

namespace rankline {

/// The part of a run that a summary covers. The default is all of it.
struct Scope {
    std::optional<QList<int>> ranks; ///< sorted
    QList<int> steps;                ///< sorted, as JobSteps numbers them; empty for the whole capture
    std::map<int, TimeRange> ranges; ///< by rank, on its recorded clock; empty for no limit

    bool operator==(const Scope&) const = default;
};

/// A Scope as one rank has it.
struct RankScope {
    const Rank* rank = nullptr;
    std::optional<QList<int>> steps;    ///< sorted, as the rank numbers them
    TimeRange range = TimeRange::all(); ///< on its recorded clock

    bool hasStep(int step) const { return !steps || std::binary_search(steps->begin(), steps->end(), step); }
    /// Whether something of this step reaches into the range. One that only borders on it does not.
    bool covers(int step, TimeRange time) const;
    TimeRange clip(TimeRange time) const { return time.clippedTo(range); }
    /// The recorded steps that it covers, or 1 without any. Divide by it for a figure per step.
    int stepCount() const;
};

/// In the order of the ranks, without those that recorded none of the steps. `steps` and `clocks` are read only if
/// steps are chosen. Throws Error for a rank or step that is not there.
std::vector<RankScope> resolveScope(const Capture& capture, const Scope& scope, const JobSteps& steps,
                                    const Alignment& clocks);

} // namespace rankline
