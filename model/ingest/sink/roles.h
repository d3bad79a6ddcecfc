#pragma once

#include "model/store/rank_summary.h"

#include <string_view>

// The producers' naming conventions.

namespace rankline {

/// `taskType` is the "Task Type" of an Ascend device task, and empty for anything else.
Role roleOf(std::string_view name, std::string_view category, std::string_view taskType);
std::optional<int> stepNumberOf(QStringView name);

/// What an op's arguments say about it.
struct CollectiveFacts {
    QString kind;
    QString group;
    QString members; ///< a list as text, which long groups shorten with "..."
    std::int64_t elements = -1;
    std::int64_t sequence = -1;
    int peer = -1;
    int step = -1;
};

/// hcom_<kind>__<digits>_<counter>_<repeat>
struct HcclName {
    QString kind;
    QString digits;
    std::int64_t counter = -1;
};

std::optional<HcclName> parseHcclName(const QString& name);
/// The hash of a communicator's name in decimal. Its last three digits appear in op names.
QString hcclGroupHash(const QString& communicator);
/// "allreduce" for all_reduce, AllReduce, ncclDevKernel_AllReduce_Sum and so on. Empty if the text names no kind.
QString collectiveKindOf(const QString& text);

} // namespace rankline
