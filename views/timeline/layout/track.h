#pragma once

#include "model/store/capture.h"

namespace rankline {

/// A row of a lane, or with instantDepth its instants.
struct RowRef {
    int lane = 0;
    int depth = 0;
    bool operator==(const RowRef&) const = default;
};

enum class Fold : std::uint8_t { None, Folded, Unfolded };

/// A band of the timeline: one lane, a summary of folded lanes, or a heading. It is a stack of strips, each of which
/// overlays some rows.
struct Track {
    enum class Heading : std::uint8_t { None, Rank, Lane };
    enum class Content : std::uint8_t {
        Nothing,
        Rows, ///< a strip for each depth
        Counter,
        // These have one strip.
        TopRows,
        Work,    ///< all rows, without the annotations that would cover them
        Compute, ///< the same, and without collectives and waits
        Collectives,
        Overlap
    };
    static constexpr int padding = 1;
    /// What the user can make of a row: its edge can still be grabbed, and it fits a pane.
    static constexpr int leastRowHeight = 4;
    static constexpr int mostRowHeight = 400;

    const Rank* rank = nullptr;
    std::vector<int> lanes;
    Content content = Content::Nothing;
    QString name;
    QString process;
    /// The names under which settings and folds are kept. They are equal on all ranks.
    QString key;
    QString processKey;
    Heading heading = Heading::None;
    Fold fold = Fold::None;
    Fold processFold = Fold::None;
    bool hasInstants = false; ///< in a strip below the rows
    int firstRow = 0;
    int rowCount = 1;
    int rowHeight = 0;
    int top = 0;

    const RankFile& file() const { return *rank->file; }
    int stripCount() const { return rowCount + (hasInstants ? 1 : 0); }
    int height() const { return stripCount() * rowHeight + 2 * padding; }
    int bottom() const { return top + height(); }
    int stripTop(int strip) const { return top + padding + strip * rowHeight; }
    bool holds(int lane) const { return std::find(lanes.begin(), lanes.end(), lane) != lanes.end(); }

    /// Later rows cover earlier ones.
    std::vector<RowRef> rowsOf(int strip) const;
    RoleSet shownRoles() const;
    bool shows(Role role) const { return shownRoles().has(role); }
    std::optional<int> stripOf(RowRef row, Role role) const;
};

/// "process/thread" is searched under both the process's name and its label.
bool laneMatches(const Lane& lane, const QRegularExpression& filter);
/// Throws UsageError.
QRegularExpression parseLaneFilter(const QString& pattern);

/// What a profiler records about itself and the system, as its own span and overhead.
inline bool isFiller(const Lane& lane)
{
    return lane.role == LaneRole::Extra && lane.kind != LaneKind::Counter;
}

/// Enough for a culprit's tag at any height of the rows.
constexpr int headingHeightFor(int rowHeight)
{
    return std::clamp(rowHeight + 3, 17, 22);
}

QString laneKey(const Lane& lane);
/// Of the process that a lane is shown in. All counters and other extras share one.
QString processKey(const Lane& lane);
/// For a setting that holds on one rank only.
QString keyOnRank(const QString& key, int rank);
QString rankKey(int rank);
/// In Folds, these stand for every process and every rank that has no entry of its own.
constexpr QLatin1StringView everyProcessKey("processes");
constexpr QLatin1StringView everyRankKey("ranks");
/// Unless this is unfolded, the filler is put away.
constexpr QLatin1StringView fillerKey("filler");

} // namespace rankline
