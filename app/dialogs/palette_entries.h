#pragma once

#include "views/session/document.h"

class QAction;
class QMenuBar;

namespace rankline {

class TimelineWidget;

/// Something that the command palette can do or go to. Its texts are plain.
struct PaletteEntry {
    QString name;
    QString context; ///< the menu that holds it, or what kind of place it is; it is searched too
    QString note;    ///< its shortcut, or a figure
    std::function<void()> run;
    bool isEnabled = true;
    bool isChecked = false;
    bool isBlamed = false;
};
using PaletteEntries = std::vector<PaletteEntry>;

/// The visible actions of all menus but `skipped`, those that fill themselves included.
PaletteEntries commandEntries(const QMenuBar& menuBar, const QList<const QAction*>& skipped);
/// Those that have evidence to go to.
PaletteEntries findingEntries(Document& document);
/// The steps and the ranks.
PaletteEntries placeEntries(Document& document);
/// Those of `rank`. Without one, each lane that ranks have in common stands once, for the rank nearest to hand.
PaletteEntries laneEntries(Document& document, TimelineWidget& timeline, std::optional<int> rank = {});

} // namespace rankline
