#pragma once

#include "model/findings/case_file.h"

namespace rankline {

/// The reasons for which the ranks cannot be compared, each with what to record.
std::vector<Finding> doubtsAboutRanks(const JobGraph& job);

/// Those that show only on the critical path. `findings` are the ones found so far.
std::vector<Finding> doubtsAboutPath(const CaseFile& file, const std::vector<Finding>& findings);

Finding cannotTell(const QString& message, const QString& hint, const QList<int>& ranks = {});

} // namespace rankline
