#pragma once

#include <QByteArray>

namespace rankline {

/// QSvgGenerator opens a group with a dozen attributes at every change of the painter's state. This drops the groups
/// that hold nothing, and gives the font a fallback for machines that lack it.
QByteArray compactSvg(const QByteArray& svg);

} // namespace rankline
