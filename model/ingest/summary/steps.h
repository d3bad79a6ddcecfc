#pragma once

#include "model/ingest/links/flow_binder.h"
#include "model/ingest/summary/overlap.h"

#include <unordered_map>

namespace rankline {

/// Assigns device work to steps. The host runs ahead of the device, so work belongs to the step that launched it.
class StepTracker {
public:
    /// `steps` may repeat and come in any order. Without any, those that the collectives name are used.
    StepTracker(std::vector<Step> steps, const std::vector<Collective>& collectives);

    void observeLaunch(const FlowEnd& launch, const FlowEnd& work);
    /// Sets each collective's step, and returns the steps with their breakdown.
    std::vector<Step> finish(const Overlap& overlap, std::vector<Collective>& collectives);

private:
    /// -1 before the first step.
    std::ptrdiff_t stepAt(Time time) const;

    struct Launch {
        SliceId work;
        std::int32_t step;
        Time workStart;
    };

    std::vector<Step> m_steps;
    std::deque<Launch> m_launches;
};

} // namespace rankline
