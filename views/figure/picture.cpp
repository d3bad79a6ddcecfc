#include "views/figure/picture.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "views/figure/svg_device.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageWriter>
#include <QPdfWriter>

namespace rankline {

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
    SvgDevice device(page.size, unitsPerInch());
    const auto painter = newPainter();
    painter->begin(&device);
    page.paint(*painter);
    painter->end();
    for (const auto& [rect, text] : hints())
        device.addHint(rect, text);
    return device.document(kind());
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
