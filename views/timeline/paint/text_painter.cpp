#include "views/timeline/paint/text_painter.h"

#include "model/base/ellipsis.h"
#include "model/base/text.h"

#include <QPaintEngine>

namespace rankline {
namespace {

QFont timelineFont(int pixelSize, QFont::Weight weight)
{
    QFont font;
    font.setPixelSize(pixelSize);
    font.setWeight(weight);
    // Without horizontal hinting, text is equally wide at every scale and in every format.
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

} // namespace

TextPainter::TextPainter(int pixelSize, QFont::Weight weight)
    : m_font(timelineFont(pixelSize, weight)), m_metrics(m_font)
{
}

const TextPainter::Line& TextPainter::line(const QString& text, int room)
{
    constexpr qsizetype mostLines = 20'000;
    constexpr qsizetype mostCharacters = 600;
    if (const auto found = m_lines.constFind({text, room}); found != m_lines.cend())
        return *found;
    if (m_lines.size() > mostLines)
        m_lines.clear();
    QString shown =
        printable(ellipsized(text, room > 0 ? std::min<qsizetype>(room / 2, mostCharacters) : mostCharacters));
    if (room > 0)
        shown = m_metrics.elidedText(shown, Qt::ElideRight, room);
    // One or two letters before the ellipsis would only be noise.
    const bool isStump = shown.size() <= 3 && shown.size() < text.size();
    Line made{QStaticText(shown), isStump ? 0 : m_metrics.horizontalAdvance(shown)};
    made.text.setTextFormat(Qt::PlainText);
    return *m_lines.insert({text, room}, made);
}

double TextPainter::width(const QString& text)
{
    return line(text, 0).width;
}

double TextPainter::draw(QPainter& painter, const QRectF& box, const QString& text, const QColor& color,
                         Qt::Alignment alignment)
{
    // Few different widths, so that zooming finds most lines shaped already.
    const int step = box.width() < 160 ? 8 : 24;
    const int room = int(box.width()) / step * step;
    const bool fits = width(text) <= box.width();
    if (!fits && room <= 0)
        return 0;
    const Line& shown = line(text, fits ? 0 : room);
    if (shown.width == 0)
        return 0;
    const double spare = box.width() - shown.width;
    const double indent = alignment & Qt::AlignRight ? spare : alignment & Qt::AlignHCenter ? spare / 2 : 0;
    const double x = std::round(box.left() + indent);
    const double baseline = std::round(box.center().y() + m_metrics.capHeight() / 2);
    if (painter.font() != m_font)
        painter.setFont(m_font);
    painter.setPen(color);
    if (paintsVectors(painter))
        painter.drawText(QPointF(x, baseline), shown.text.text());
    else
        painter.drawStaticText(QPointF(x, baseline - m_metrics.ascent()), shown.text);
    return shown.width;
}

bool paintsVectors(const QPainter& painter)
{
    return painter.paintEngine()->type() != QPaintEngine::Raster;
}

} // namespace rankline
