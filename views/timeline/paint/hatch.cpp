#include "views/timeline/paint/hatch.h"

#include "views/timeline/paint/text_painter.h"

#include <QPainterPath>

namespace rankline {
namespace {

constexpr int hatchPitch = 6;
constexpr int hatchAlpha = 120;

} // namespace

Hatch::Hatch(const Theme& theme) : m_color(theme.background)
{
    m_color.setAlpha(hatchAlpha);
    // Wide, since a brush is laid down a tile at a time.
    QImage tile(hatchPitch * 16, hatchPitch, QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < tile.height(); ++y) {
        for (int x = 0; x < tile.width(); ++x)
            tile.setPixel(x, y, (x + y) % hatchPitch < 2 ? qPremultiply(m_color.rgba()) : 0);
    }
    m_tile = QBrush(tile);
}

void Hatch::paint(QPainter& painter, const QRectF& rect) const
{
    if (!paintsVectors(painter) && !painter.transform().isScaling()) {
        painter.fillRect(rect, m_tile);
        return;
    }
    // Along each line, x + y is constant.
    QPainterPath lines;
    for (int n = qCeil((rect.left() + rect.top()) / hatchPitch); n * hatchPitch < rect.right() + rect.bottom(); ++n) {
        const double sum = n * hatchPitch;
        const double left = std::max(rect.left(), sum - rect.bottom());
        const double right = std::min(rect.right(), sum - rect.top());
        lines.moveTo(left, sum - left);
        lines.lineTo(right, sum - right);
    }
    painter.setRenderHint(QPainter::Antialiasing, true);
    painter.strokePath(lines, QPen(m_color, 1.4, Qt::SolidLine, Qt::FlatCap));
    painter.setRenderHint(QPainter::Antialiasing, false);
}

} // namespace rankline
