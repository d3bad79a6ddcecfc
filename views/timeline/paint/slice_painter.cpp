#include "views/timeline/paint/slice_painter.h"

#include "model/base/quantity.h"
#include "model/base/text.h"
#include "views/timeline/paint/hatch.h"

namespace rankline {
namespace {

class StripPainter {
public:
    StripPainter(QPainter& painter, const DrawRequest& request, TimelineStyle& style)
        : m_painter(painter), m_request(request), m_style(style), m_hatch(style.theme),
          m_isVector(paintsVectors(painter)), m_scanLine(request.columns(), 1, QImage::Format_ARGB32_Premultiplied)
    {
    }

    void paint(StripInk& ink)
    {
        const StripDrawing& strip = ink.strip();
        m_ink = &ink;
        m_area = ink.rectOf(0, m_request.columns());
        if (strip.track->content == Track::Content::Counter) {
            paintCounter(strip);
        } else if (strip.showsInstants) {
            paintInstants(ink);
        } else if (!strip.boxes.empty()) {
            paintBoxes(ink);
            paintHatches();
        }
    }

private:
    QRectF rectOf(int left, int right) const { return m_ink->rectOf(left, right); }

    /// Calls `fillColumns(left, right, color)` for each stretch of one colour.
    template <class Filler>
    void forEachFill(StripInk& ink, Filler fillColumns)
    {
        constexpr std::array<double, Box::fullDensity> paleness{0.3, 0.2, 0.1, 0};
        const QRgb background = m_style.theme.background.rgb();
        for (const Box& box : ink.strip().boxes) {
            const QRgb color = ink.fillOf(box);
            if (box.isOpenEnded) {
                // It breaks up into ever paler dashes.
                constexpr int dashes = 4;
                const int pitch =
                    std::clamp((box.right - box.left) / (2 * dashes), 1, qRound(6 * m_request.pixelRatio));
                const int solidEnd = box.right - dashes * pitch;
                fillColumns(box.left, solidEnd, color);
                if (ink.isStuck(box))
                    m_hatched.emplace_back(box.left, solidEnd);
                for (int dash = 1; dash <= dashes; ++dash)
                    fillColumns(solidEnd + dash * pitch - (pitch + 1) / 2, solidEnd + dash * pitch,
                                blend(color, background, 0.18 * dash));
                continue;
            }
            // A paler last column parts a slice from its neighbour.
            const bool hasEdge = box.count == 1 && box.right - box.left >= 4 && box.right < m_request.columns();
            const int end = box.right - (hasEdge ? 1 : 0);
            const QRgb solid =
                box.density == Box::fullDensity ? color : blend(color, background, paleness[box.density - 1]);
            int left = box.left;
            for (const auto& [from, to] : ink.waitsIn(box)) {
                if (from > left)
                    fillColumns(left, from, solid);
                left = std::min(to, end);
                if (left > from) {
                    fillColumns(from, left, ink.waitingFillOf(box));
                    m_hatched.emplace_back(from, left);
                }
            }
            if (end > left)
                fillColumns(left, end, solid);
            if (hasEdge)
                fillColumns(end, box.right, blend(color, background, 0.6));
        }
    }

    void paintHatches()
    {
        constexpr double narrowest = 5; // less shows no slant
        for (const auto& [left, right] : std::exchange(m_hatched, {})) {
            if (const QRectF rect = rectOf(left, right); std::min(rect.width(), rect.height()) >= narrowest)
                m_hatch.paint(m_painter, rect);
        }
    }

    void paintBoxes(StripInk& ink)
    {
        if (m_isVector) {
            std::map<QRgb, QList<QRectF>> rectsByColor;
            forEachFill(ink, [&](int left, int right, QRgb color) { rectsByColor[color] << rectOf(left, right); });
            for (const auto& [color, rects] : rectsByColor)
                fillRects(rects, color);
            return;
        }
        // One stretched line of pixels costs a fraction of a thousand thin rectangles.
        m_scanLine.fill(0);
        auto* pixels = reinterpret_cast<QRgb*>(m_scanLine.bits());
        forEachFill(ink, [&](int left, int right, QRgb color) { std::fill(pixels + left, pixels + right, color); });
        const int left = ink.strip().boxes.front().left;
        const int right = ink.strip().boxes.back().right;
        m_painter.drawImage(rectOf(left, right), m_scanLine, QRectF(left, 0, right - left, 1));
    }

    void fillRects(const QList<QRectF>& rects, const QColor& color)
    {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(color);
        m_painter.drawRects(rects);
    }

    void paintInstants(StripInk& ink)
    {
        const double radius = std::min(4.0, m_area.height() / 2);
        const double middle = m_area.center().y();
        double free = m_area.left();
        m_painter.setPen(Qt::NoPen);
        m_painter.setRenderHint(QPainter::Antialiasing, true);
        for (const Box& box : ink.strip().boxes) {
            const QRectF rect = rectOf(box.left, box.right);
            for (double x = std::max(rect.left(), free); x < rect.right(); x = free) {
                const std::array<QPointF, 4> diamond{
                    {{x - radius, middle}, {x, middle - radius - 1}, {x + radius, middle}, {x, middle + radius + 1}}};
                const QRgb color = ink.fillOf(box);
                m_painter.setBrush(QColor(blend(color, m_style.theme.text.rgb(), 0.2)));
                m_painter.drawConvexPolygon(diamond.data(), int(diamond.size()));
                free = x + radius + 1;
            }
        }
        m_painter.setRenderHint(QPainter::Antialiasing, false);
    }

    void paintCounter(const StripDrawing& strip)
    {
        const Lane& lane = strip.track->file().lane(strip.track->lanes.front());
        const double low = std::min(lane.low, 0.0);
        const double high = std::max(lane.high, 0.0);
        const auto y = [&](double value) {
            const double share = (value - low) / (high - low);
            return m_area.bottom() - 1 -
                   (std::isfinite(share) ? std::clamp(share, 0.0, 1.0) : 0) * (m_area.height() - 2);
        };
        QList<QRectF> areas;
        QList<QRectF> line;
        std::optional<double> before;
        for (const CounterStep& step : strip.steps) {
            const Sample& sample = step.sample;
            const double held = std::exchange(before, sample.value).value_or(sample.value);
            if (step.left < 0 || step.left >= m_request.columns())
                continue;
            const QRectF columns = rectOf(step.left, step.right);
            const auto between = [&](double lower, double upper) {
                return QRectF(columns.left(), std::round(y(upper)), columns.width(),
                              std::round(y(lower)) - std::round(y(upper)) + 1);
            };
            areas << between(std::min(sample.value, 0.0), std::max(sample.value, 0.0));
            line << between(std::min(sample.low, held), std::max(sample.high, held));
        }
        const Theme& theme = m_style.theme;
        const QColor color = m_style.colors.color({lane.thread});
        fillRects(areas, blend(color.rgb(), theme.background.rgb(), 0.55));
        fillRects(line, blend(color.rgb(), theme.text.rgb(), 0.3));
        if (m_area.height() < 14)
            return;
        const QString scale =
            low < 0 ? fill(Text::tr("%1 to %2"), formatCounter(low, lane.unit), formatCounter(high, lane.unit))
                    : formatCounter(high, lane.unit);
        const QRectF label(m_area.left() + 1, m_area.top(), m_style.text.width(scale) + 7, 13);
        m_painter.fillRect(label, theme.background);
        m_style.text.draw(m_painter, label, scale, theme.mutedText, Qt::AlignHCenter);
    }

    QPainter& m_painter;
    const DrawRequest& m_request;
    TimelineStyle& m_style;
    Hatch m_hatch;
    bool m_isVector;
    QImage m_scanLine;
    const StripInk* m_ink = nullptr;
    QRectF m_area;
    std::vector<std::pair<int, int>> m_hatched;
};

} // namespace

void paintSlices(QPainter& painter, std::span<StripInk> strips, const DrawRequest& request, TimelineStyle& style)
{
    StripPainter stripPainter(painter, request, style);
    for (StripInk& ink : strips)
        stripPainter.paint(ink);
}

} // namespace rankline
