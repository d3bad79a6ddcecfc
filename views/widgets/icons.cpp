#include "views/widgets/icons.h"

#include "model/base/text.h"

#include <QFile>
#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>
#include <QPalette>
#include <QXmlStreamReader>

namespace rankline {
namespace {

/// The commands M, L, C and Z, with a space after each word.
QPainterPath iconPathOf(QStringView data)
{
    const QList<QStringView> words = data.split(u' ');
    QPainterPath path;
    for (qsizetype at = 0; at < words.size(); ++at) {
        const auto point = [&](qsizetype n) {
            return QPointF(words.value(at + 2 * n + 1).toDouble(), words.value(at + 2 * n + 2).toDouble());
        };
        if (words[at] == u"M")
            path.moveTo(point(0));
        else if (words[at] == u"L")
            path.lineTo(point(0));
        else if (words[at] == u"C")
            path.cubicTo(point(0), point(1), point(2));
        else if (words[at] == u"Z")
            path.closeSubpath();
    }
    return path;
}

/// Our icons are SVG files of stroked paths and filled rectangles, and that is all of SVG that this knows.
void paintIcon(QPainter& painter, const QByteArray& svg, const QRect& rect, const QColor& stroke)
{
    for (QXmlStreamReader reader(svg); !reader.atEnd();) {
        if (reader.readNext() != QXmlStreamReader::StartElement)
            continue;
        const QXmlStreamAttributes attributes = reader.attributes();
        const auto number = [&](QStringView name) { return attributes.value(name.toString()).toDouble(); };
        if (reader.name() == u"svg") {
            const double side = attributes.value(u"viewBox"_s).split(u' ').last().toDouble();
            const double scale = std::min(rect.width(), rect.height()) / side;
            painter.setTransform(QTransform()
                                     .translate(QRectF(rect).center().x(), QRectF(rect).center().y())
                                     .scale(scale, scale)
                                     .translate(-side / 2, -side / 2),
                                 true);
        } else if (reader.name() == u"path") {
            painter.strokePath(iconPathOf(attributes.value(u"d"_s)),
                               QPen(stroke, number(u"stroke-width"), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        } else {
            QPainterPath shape;
            shape.addRoundedRect(number(u"x"), number(u"y"), number(u"width"), number(u"height"), number(u"rx"),
                                 number(u"rx"));
            painter.fillPath(shape, QColor::fromString(attributes.value(u"fill"_s)));
        }
    }
}

class ThemedIconEngine : public QIconEngine {
public:
    explicit ThemedIconEngine(QByteArray svg) : m_svg(std::move(svg)) {}

    QIconEngine* clone() const override { return new ThemedIconEngine(m_svg); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override
    {
        const QColor color = QGuiApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::ButtonText);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        paintIcon(*painter, m_svg, rect, color);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

    /// The system asks for these, for a window's icon.
    QList<QSize> availableSizes(QIcon::Mode, QIcon::State) override
    {
        return {{16, 16}, {32, 32}, {64, 64}, {128, 128}};
    }

private:
    QByteArray m_svg;
};

} // namespace

QIcon themedIcon(const QString& name)
{
    QFile file(fill(u":/icons/%1.svg"_s, name));
    return file.open(QIODevice::ReadOnly) ? QIcon(new ThemedIconEngine(file.readAll())) : QIcon();
}

} // namespace rankline
