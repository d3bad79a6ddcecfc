#include "views/figure/picture.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageWriter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace rankline {
namespace {

/// QSvgGenerator opens a group with a dozen attributes at every change of the painter's state. This drops the groups
/// that hold nothing, and gives the font a fallback for machines that lack it.
QByteArray compactSvg(const QByteArray& svg)
{
    // A trace's text cannot match either pattern, since its brackets and quotes are escaped.
    static const QRegularExpression emptyGroup(uR"(<g [^<>]*>\s*</g>\s*)"_s);
    static const QRegularExpression fontFamily(uR"( font-family="([^"]*)\")"_s);
    return QString::fromUtf8(svg)
        .remove(emptyGroup)
        .replace(fontFamily, uR"( font-family="\1, sans-serif")"_s)
        .toUtf8();
}

QByteArray svgOfHints(const std::vector<Picture::Hint>& hints)
{
    QString svg;
    for (const auto& [rect, text] : hints) {
        svg += fill(uR"(<rect x="%1" y="%2" width="%3" height="%4" fill-opacity="0"><title>%5</title></rect>)"_s,
                    qRound(rect.x()), qRound(rect.y()), qRound(rect.width()), qRound(rect.height()),
                    printable(text).toHtmlEscaped()) +
               u'\n';
    }
    return svg.toUtf8();
}

} // namespace

std::optional<PictureFormat> pictureFormatOf(const QString& path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix == u"png")
        return PictureFormat::Png;
    if (suffix == u"svg")
        return PictureFormat::Svg;
    return suffix == u"pdf" ? std::optional(PictureFormat::Pdf) : std::nullopt;
}

QImage Picture::toImage() const
{
    const Page page = wholePage();
    QImage image(page.size * sharpScale, QImage::Format_RGB32);
    image.setDevicePixelRatio(sharpScale);
    QPainter painter(&image);
    page.paint(painter);
    return image;
}

QByteArray Picture::toPng() const
{
    QBuffer buffer;
    QImageWriter writer(&buffer, "png");
    // For PNG this only trades size for time, and flat colours pack well with little effort.
    writer.setQuality(75);
    if (!writer.write(toImage()))
        throw Error(writer.errorString());
    return buffer.data();
}

QByteArray Picture::toSvg() const
{
    const Page page = wholePage();
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(unitsPerInch());
    generator.setSize(page.size);
    generator.setViewBox(QRect(QPoint(), page.size));
    // The title stays out of the metadata, which some releases of Qt write without escaping it.
    generator.setTitle(kind());
    generator.setDescription(u"Rankline"_s);
    const auto painter = newPainter();
    painter->begin(&generator);
    page.paint(*painter);
    painter->end();
    QByteArray svg = compactSvg(buffer.data());
    return svg.insert(svg.lastIndexOf("</svg>"), svgOfHints(hints()));
}

QByteArray Picture::toPdf() const
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setResolution(unitsPerInch());
    writer.setTitle(printable(title()));
    writer.setCreator(u"Rankline"_s);
    const auto painter = newPainter();
    for (const Page& page : printedPages()) {
        const QPageSize pageSize(QSizeF(page.size) / unitsPerInch(), QPageSize::Inch, {}, QPageSize::ExactMatch);
        writer.setPageLayout(QPageLayout(pageSize, QPageLayout::Portrait, {}));
        if (!(painter->isActive() ? writer.newPage() : painter->begin(&writer)))
            throw Error(Text::tr("The PDF could not be made."));
        page.paint(*painter);
    }
    painter->end();
    return buffer.data();
}

QByteArray Picture::contentFor(const QString& path) const
{
    const auto format = pictureFormatOf(path);
    if (!format)
        throw UsageError(fill(Text::tr("%1 does not end in .png, .svg or .pdf."), path));
    if (format == PictureFormat::Png)
        return toPng();
    return format == PictureFormat::Svg ? toSvg() : toPdf();
}

} // namespace rankline
