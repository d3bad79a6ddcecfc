#pragma once

#include "views/widgets/theme.h"

#include <QRectF>

class QPainter;

namespace rankline {

/// The slanted lines that mark waiting, so that it is told from transfer without colour too. They are laid over a fill.
class Hatch {
public:
    explicit Hatch(const Theme& theme);

    /// It stays within `rect` without the painter's clipping, so it serves SVG too.
    void paint(QPainter& painter, const QRectF& rect) const;

private:
    QColor m_color;
    QBrush m_tile;
};

} // namespace rankline
