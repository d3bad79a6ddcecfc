#pragma once

#include <QFontMetricsF>
#include <QHash>
#include <QPainter>
#include <QStaticText>

namespace rankline {

/// Draws single lines of plain text in one font, shortened to fit. It remembers shaped text, since shaping the
/// hundreds of labels of a frame would take longer than all the rest.
class TextPainter {
public:
    explicit TextPainter(int pixelSize, QFont::Weight weight = QFont::Normal);

    double width(const QString& text);
    double height() const { return m_metrics.height(); }
    /// Centred vertically. Returns the width drawn, which is 0 if not even the beginning fits.
    double draw(QPainter& painter, const QRectF& box, const QString& text, const QColor& color,
                Qt::Alignment alignment = Qt::AlignLeft);

private:
    struct Line {
        QStaticText text;
        double width = 0;
    };

    /// `room` is 0 for the whole text.
    const Line& line(const QString& text, int room);

    QFont m_font;
    QFontMetricsF m_metrics;
    QHash<std::pair<QString, int>, Line> m_lines;
};

/// Whether the painter writes SVG or PDF.
bool paintsVectors(const QPainter& painter);

} // namespace rankline
