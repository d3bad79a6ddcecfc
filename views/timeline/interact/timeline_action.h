#pragma once

namespace rankline {

/// Each has a text and, where the peers have one, a shortcut. They enable and check themselves, and have no icons.
enum class TimelineAction {
    ZoomIn,          ///< W
    ZoomOut,         ///< S
    PanLeft,         ///< A
    PanRight,        ///< D
    ZoomToSelection, ///< F, Shift+Z
    ZoomBack,        ///< Backspace
    ZoomForward,     ///< Shift+Backspace
    ResetZoom,       ///< Ctrl+0
    PreviousSlice,   ///< ,
    NextSlice,       ///< .
    SliceAbove,      ///< Ctrl+Up
    SliceBelow,      ///< Ctrl+Down
    FollowFlowBack,  ///< [
    FollowFlow,      ///< ]
    SelectAll,       ///< Ctrl+A, while the timeline has the focus
    ClearSelection,  ///< Esc, likewise
    MarkSelection,   ///< M
    AddMarker,       ///< K
    RemoveMarkers,
    AlignOnEnd,       ///< E
    AlignOnStart,     ///< Shift+E
    SetBaseSlice,     ///< B
    AlignStartToBase, ///< L
    AlignEndToBase,   ///< R
    ShowPath,         ///< P, checkable
    WhySoLate,        ///< Y
    NextPiece,        ///< N
    PreviousPiece,    ///< Shift+N
    NextLeg,          ///< J
    PreviousLeg,      ///< Shift+J
    ArrangeByRank,    ///< 1, checkable
    ArrangeByLane,    ///< 2, checkable
    ThinRanks,        ///< 3, checkable
    ShowFiller,       ///< checkable
    HideStacks,       ///< H, checkable
    PackStreams,      ///< checkable
    ToggleFold,       ///< X
    FoldAll,
    UnfoldAll,
    FilterLanes,
    ShowAllLanes,
    UnpinAll,
    ResetLanes,
};

} // namespace rankline
