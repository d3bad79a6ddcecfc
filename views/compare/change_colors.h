#pragma once

#include "model/compare/sides.h"
#include "views/widgets/theme.h"

// The one scale for changes in time. It runs from cyan through grey to the red of blame, which stay apart in every
// common kind of colour blindness, and from the colours of computing and communication.

namespace rankline {

/// For what is as before, or within noise.
QColor unchangedColor(const Theme& theme);
/// The two ends of the scale, for a mark that has no degrees, such as a bar of the waterfall.
QColor slowerColor(const Theme& theme);
QColor fasterColor(const Theme& theme);
/// They lie beyond the ends.
QColor appearedColor(const Theme& theme);
QColor vanishedColor(const Theme& theme);

/// `strength` is from -1 for much faster to 1 for much slower. Anything but 0 can be told from unchangedColor().
QColor changeColor(const Theme& theme, double strength);
/// By the ratio: twice or half the time is an end of the scale. Without time on one side it appeared or vanished.
QColor changeColor(const Theme& theme, const Both<Time>& times);

/// Marks a side's name and ranks. It is no colour of the scale.
QColor sideColor(const Theme& theme, Which which);

/// The scale in words, from vanished to appeared.
QList<std::pair<QString, QColor>> changeLegend(const Theme& theme);

/// Swatches with their words, which wrap only between entries.
QString colorLegendHtml(const QList<std::pair<QString, QColor>>& entries);

} // namespace rankline
