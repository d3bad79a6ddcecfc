#include "views/figure/svg_device.h"

#include "model/base/text.h"

#include <QBuffer>
#include <QCryptographicHash>
#include <QPaintEngine>
#include <QPainterPath>
#include <set>
#include <span>

namespace rankline {
namespace {

constexpr double millimetresPerInch = 25.4;

QString svgNumber(double value)
{
    return QString::number(value, 'g', 7);
}

QString svgAttribute(QStringView name, const QString& value)
{
    return u' ' + name.toString() + u"=\""_s + value + u'"';
}

QString svgText(const QString& text)
{
    // XML has no way to write these two.
    return printable(text).remove(QChar(0xfffe)).remove(QChar(0xffff)).toHtmlEscaped();
}

QString svgPlace(const QRectF& rect)
{
    return svgAttribute(u"x", svgNumber(rect.x())) + svgAttribute(u"y", svgNumber(rect.y())) +
           svgAttribute(u"width", svgNumber(rect.width())) + svgAttribute(u"height", svgNumber(rect.height()));
}

QString svgPathData(const QPainterPath& path)
{
    QString data;
    QPointF start;
    for (int index = 0; index < path.elementCount(); ++index) {
        const QPainterPath::Element element = path.elementAt(index);
        data += element.isMoveTo() ? u'M' : element.isLineTo() ? u'L' : element.isCurveTo() ? u'C' : u' ';
        data += svgNumber(element.x) + u',' + svgNumber(element.y);
        const bool isLast = index + 1 == path.elementCount() || path.elementAt(index + 1).isMoveTo();
        if (element.isMoveTo())
            start = element;
        else if (isLast && start == element)
            data += u'Z';
    }
    return svgAttribute(u"d", data);
}

} // namespace

class SvgDevice::Engine : public QPaintEngine {
public:
    Engine() : QPaintEngine(AllFeatures) {}

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override
    {
        openGroup({});
        return true;
    }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& changed) override
    {
        m_hasNewPlace |=
            changed.state().testAnyFlags(DirtyTransform | DirtyClipRegion | DirtyClipPath | DirtyClipEnabled);
    }

    void drawPath(const QPainterPath& path) override
    {
        add(u"<path"_s + svgPathData(path) + fillStyle() + strokeStyle() +
            (path.fillRule() == Qt::OddEvenFill ? svgAttribute(u"fill-rule", u"evenodd"_s) : QString()) + u"/>"_s);
    }

    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override
    {
        QPainterPath path;
        path.addPolygon(QList<QPointF>(points, points + count));
        if (mode == PolylineMode)
            return add(u"<path"_s + svgPathData(path) + svgAttribute(u"fill", u"none"_s) + strokeStyle() + u"/>"_s);
        path.closeSubpath();
        path.setFillRule(mode == OddEvenMode ? Qt::OddEvenFill : Qt::WindingFill);
        drawPath(path);
    }

    using QPaintEngine::drawRects;
    void drawRects(const QRectF* rects, int count) override
    {
        for (const QRectF& rect : std::span(rects, std::size_t(count)))
            add(u"<rect"_s + svgPlace(rect.normalized()) + fillStyle() + strokeStyle() + u"/>"_s);
    }

    void drawPixmap(const QRectF& target, const QPixmap& pixmap, const QRectF& source) override
    {
        drawImage(target, pixmap.toImage(), source, {});
    }

    void drawImage(const QRectF& target, const QImage& image, const QRectF& source,
                   Qt::ImageConversionFlags /*flags*/) override
    {
        QBuffer png;
        image.copy(source.toAlignedRect()).save(&png, "png");
        add(u"<image"_s + svgPlace(target) + svgAttribute(u"opacity", svgNumber(painter()->opacity())) +
            uR"( preserveAspectRatio="none" image-rendering="optimizeSpeed" style="image-rendering:pixelated")"_s +
            svgAttribute(u"xlink:href", u"data:image/png;base64,"_s + QString::fromLatin1(png.data().toBase64())) +
            u"/>"_s);
    }

    void drawTextItem(const QPointF& baseline, const QTextItem& item) override
    {
        const QFont font = item.font();
        const double size =
            font.pixelSize() > 0 ? font.pixelSize() : font.pointSizeF() * paintDevice()->logicalDpiY() / 72;
        add(u"<text"_s + svgAttribute(u"x", svgNumber(baseline.x())) + svgAttribute(u"y", svgNumber(baseline.y())) +
            colorStyle(u"fill"_s, painter()->pen().color()) +
            svgAttribute(u"font-family", svgText(font.family()) + u", sans-serif"_s) +
            svgAttribute(u"font-size", svgNumber(size)) + svgAttribute(u"font-weight", toText(int(font.weight()))) +
            (font.italic() ? svgAttribute(u"font-style", u"italic"_s) : QString()) + u'>' + svgText(item.text()) +
            u"</text>"_s);
    }

    QString elements;

private:
    QString colorStyle(const QString& part, const QColor& color) const
    {
        const double opacity = double(color.alphaF()) * painter()->opacity();
        return svgAttribute(part, color.name()) +
               (opacity < 1 ? svgAttribute(QString(part + u"-opacity"_s), QString::number(opacity, 'g', 3))
                            : QString());
    }

    QString fillStyle() const
    {
        const QBrush& brush = painter()->brush();
        return brush.style() == Qt::NoBrush ? svgAttribute(u"fill", u"none"_s) : colorStyle(u"fill"_s, brush.color());
    }

    QString strokeStyle() const
    {
        const QPen& pen = painter()->pen();
        if (pen.style() == Qt::NoPen)
            return {};
        const double width = pen.widthF() > 0 ? pen.widthF() : 1;
        QString style = colorStyle(u"stroke"_s, pen.color()) + svgAttribute(u"stroke-width", svgNumber(width));
        if (pen.capStyle() != Qt::FlatCap)
            style += svgAttribute(u"stroke-linecap", pen.capStyle() == Qt::RoundCap ? u"round"_s : u"square"_s);
        if (pen.joinStyle() == Qt::RoundJoin || pen.joinStyle() == Qt::BevelJoin)
            style += svgAttribute(u"stroke-linejoin", pen.joinStyle() == Qt::RoundJoin ? u"round"_s : u"bevel"_s);
        if (pen.isCosmetic())
            style += svgAttribute(u"vector-effect", u"non-scaling-stroke"_s);
        QStringList dashes;
        for (const double dash : pen.dashPattern())
            dashes << svgNumber(dash * width);
        return dashes.isEmpty() ? style : style + svgAttribute(u"stroke-dasharray", dashes.join(u','));
    }

    void add(const QString& element)
    {
        if (std::exchange(m_hasNewPlace, false))
            openGroup(placeAttributes());
        elements += element + u'\n';
    }

    /// A clip path counts in the coordinates of the group that uses it, as the painter's does.
    QString placeAttributes()
    {
        QString attributes;
        if (const QTransform t = painter()->deviceTransform(); !t.isIdentity()) {
            const QStringList numbers{svgNumber(t.m11()), svgNumber(t.m12()), svgNumber(t.m21()),
                                      svgNumber(t.m22()), svgNumber(t.dx()),  svgNumber(t.dy())};
            attributes = svgAttribute(u"transform", fill(u"matrix(%1)"_s, numbers.join(u',')));
        }
        if (!painter()->hasClipping())
            return attributes;
        // Named by its shape, since a page may hold several pictures.
        const QString data = svgPathData(painter()->clipPath());
        const QString id =
            u"clip"_s +
            QString::fromLatin1(QCryptographicHash::hash(data.toUtf8(), QCryptographicHash::Sha1).toHex().first(10));
        if (m_clips.insert(id).second)
            elements += fill(u"<clipPath id=\"%1\"><path%2/></clipPath>\n"_s, id, data);
        return attributes + svgAttribute(u"clip-path", fill(u"url(#%1)"_s, id));
    }

    void openGroup(const QString& attributes)
    {
        if (attributes == m_group)
            return;
        if (!m_group.isEmpty())
            elements += u"</g>\n"_s;
        m_group = attributes;
        if (!m_group.isEmpty())
            elements += u"<g"_s + m_group + u">\n"_s;
    }

    QString m_group; ///< the attributes of the one that is open
    std::set<QString> m_clips;
    bool m_hasNewPlace = true;
};

SvgDevice::SvgDevice(QSize size, int unitsPerInch)
    : m_size(size), m_unitsPerInch(unitsPerInch), m_engine(std::make_unique<Engine>())
{
}

SvgDevice::~SvgDevice() = default;

void SvgDevice::addHint(const QRectF& rect, const QString& text)
{
    m_engine->elements +=
        fill(u"<rect%1 fill-opacity=\"0\"><title>%2</title></rect>\n"_s, svgPlace(rect.toRect()), svgText(text));
}

QByteArray SvgDevice::document(const QString& title) const
{
    const auto millimetres = [&](int units) {
        return QString::number(units * millimetresPerInch / m_unitsPerInch) + u"mm"_s;
    };
    const QString head = fill(uR"(<?xml version="1.0" encoding="UTF-8"?>
<svg width="%1" height="%2" viewBox="0 0 %3 %4" xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xml:space="preserve">
<title>%5</title>
<desc>Rankline</desc>
)"_s,
                              millimetres(m_size.width()), millimetres(m_size.height()), m_size.width(),
                              m_size.height(), svgText(title));
    return (head + m_engine->elements + u"</svg>\n"_s).toUtf8();
}

QPaintEngine* SvgDevice::paintEngine() const
{
    return m_engine.get();
}

int SvgDevice::metric(PaintDeviceMetric metric) const
{
    switch (metric) {
    case PdmWidth:
        return m_size.width();
    case PdmHeight:
        return m_size.height();
    case PdmWidthMM:
        return qRound(m_size.width() * millimetresPerInch / m_unitsPerInch);
    case PdmHeightMM:
        return qRound(m_size.height() * millimetresPerInch / m_unitsPerInch);
    case PdmDpiX:
    case PdmDpiY:
    case PdmPhysicalDpiX:
    case PdmPhysicalDpiY:
        return m_unitsPerInch;
    case PdmDepth:
        return 32;
    case PdmNumColors:
        return std::numeric_limits<int>::max();
    case PdmDevicePixelRatio:
        return 1;
    default:
        return QPaintDevice::metric(metric);
    }
}

} // namespace rankline
