#pragma once

#include "views/timeline/interact/timeline_view.h"

// What the mouse, the keys and the menus do to tracks.

namespace rankline {

/// What these tracks draw within `range`.
SelectedArea areaOf(const Run& run, std::span<const Track> tracks, TimeRange range);

/// Of the shown ranks, folded or not, but without the hidden ones.
std::vector<RunLaneRef> everyLane(const TimelineView& view);

/// What a click there folds or unfolds, and whether it is folded now.
struct FoldKey {
    QString key;
    bool isFolded = false;
};
std::optional<FoldKey> foldKeyAt(const Hit& hit);
void toggleFold(TimelineView& view, const Hit& hit, const FoldKey& fold);

/// 0 is the default height.
void setRowHeight(Edits& edits, const QString& key, int height);
/// Puts `track` in the place of `target` if they are lanes of one process, and else its process in that of the other.
void moveTrack(Edits& edits, const Layout& layout, const Track& track, const Track& target);
/// The track whose place `track` takes when it moves one step up (-1) or down (1), or null.
const Track* neighbourOf(const Layout& layout, const Track& track, int direction);
/// On all ranks. A summary hides its process.
void hideTrack(Edits& edits, const Track& track);
bool hidesLanes(const UserState& state);
void showAllLanes(Edits& edits);
/// The Python lane that the track is or that belongs to its thread, or null.
const Lane* stackLaneOf(const Track& track);

} // namespace rankline
