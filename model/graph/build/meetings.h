#pragma once

#include "model/clock/alignment.h"
#include "model/graph/build/draft.h"
#include "model/match/matching.h"

namespace rankline {

/// Links the transfer of every matched call to the arrivals of its members.
void linkMeetings(const Matching& matching, const Alignment& clocks, GraphDraft& draft);

} // namespace rankline
