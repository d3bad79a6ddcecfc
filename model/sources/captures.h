#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace rankline {

struct Recording {
    QString home;
    std::optional<int> rank;
    int part = 0; ///< its place among the ranks of one file
};

struct CapturePlan {
    struct Member {
        int rank = 0;
        std::size_t recording = 0;
    };
    QString name;
    std::vector<Member> members; ///< by rank
};

/// Numbers the recordings without a rank, and sorts all into captures in which no rank occurs twice: by folder, and
/// then by time. There is always at least one capture.
std::vector<CapturePlan> planCaptures(const std::vector<Recording>& recordings);

} // namespace rankline
