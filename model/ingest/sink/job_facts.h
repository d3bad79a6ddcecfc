#pragma once

#include "model/base/diagnostic.h"

#include <map>

namespace rankline {

struct DeclaredGroup {
    QString name;
    QString role; ///< such as "tp" or "default_pg"
    QList<int> members;
};

/// An op of communication.json.
struct SummaryOp {
    QString name;
    QString groupHash;
    int step = -1;
    Time start = 0;
    Time duration = 0;
};

/// What headers, tables and side files say about a rank, beside its events.
struct JobFacts {
    std::optional<int> rank;
    int worldSize = 0;
    QString host;
    std::vector<DeclaredGroup> groups;
    std::vector<SummaryOp> summaryOps;
    QString summaryFile;
    /// The device that each file claims, to be checked against the events.
    std::map<QString, int> claimedDevices;
    DiagnosticLog diagnostics;

    /// Kineto's `distributedInfo`.
    void readDistributedInfo(std::string_view json);
    /// torch_npu's `parallel_group_info`.
    void readParallelGroups(std::string_view json);
    /// torch_npu's `distributed_args`.
    void readDistributedArguments(std::string_view json);
};

/// The numbers of "[0, 1]". None if the list is shortened with "...".
QList<int> parseRankList(const QString& text);

} // namespace rankline
