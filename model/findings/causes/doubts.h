#pragma once

#include "model/findings/causes/replayed_steps.h"

namespace rankline {

/// The reasons for which the ranks cannot be compared, each with what to record.
std::vector<Finding> doubtsAboutRanks(const JobGraph& job);

/// Those that show only on the critical path. `findings` are the ones found so far, and `unexplained` is what
/// unexplainedCommunication() gives.
std::vector<Finding> doubtsAboutPath(const ReplayedSteps& replayed, const std::vector<Finding>& findings,
                                     Time unexplained);

/// The waiting inside such a kernel hides whoever is late.
std::optional<Finding> doubtAboutUnknownCommunication(const JobGraph& job, const CancelToken& cancel);

/// For a profile whose steps are only totals, in which there is nothing to follow.
std::optional<Finding> doubtAboutStepTotals(const Capture& capture);

/// Those whose host was not recorded, although that of others was.
QList<int> ranksLackingHost(const ReplayedSteps& replayed);

Finding cannotTell(const QString& message, const QString& hint, const QList<int>& ranks = {});
} // namespace rankline
