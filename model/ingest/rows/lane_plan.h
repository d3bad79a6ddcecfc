#pragma once

#include "model/ingest/staging/staging.h"

namespace rankline {

/// A lane before its layout, and where its events wait.
struct LanePlan {
    Lane lane;
    StagedThread* thread = nullptr;
    StagedLane* slices = nullptr;
    PackedLog<StagedSample>* samples = nullptr;
    bool bindsFlows = false;
    SliceId firstId = 0;

    std::size_t size() const;
};

/// The lanes in display order, named and classified, each with room for its ids. `nextId` gets the first free one.
std::vector<LanePlan> planLanes(StagedRank& rank, SliceId& nextId);

/// Sets the keys by which lanes correspond across ranks: names without the numbers that differ between processes.
void assignLaneKeys(std::vector<Lane>& lanes, const std::map<QString, QString>& groupRoles);

} // namespace rankline
