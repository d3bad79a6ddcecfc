#include "views/figure/figure.h"

#include "model/base/text.h"
#include "views/figure/compact_svg.h"
#include "views/figure/sheet.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageWriter>
#include <QPdfWriter>
#include <QSaveFile>
#include <QSvgGenerator>

namespace rankline {
namespace {

/// QPainter's coordinates end here, and viewers give up near it too.
constexpr int longestSide = 32'000;
constexpr double mostPixels = 250e6;
constexpr int unitsPerInch = 96;

Error tooLargeError(double width, double height, const QString& format)
{
    return Error(fill(Text::tr("The figure would be %1 by %2 pixels, which is too large for %3. Choose fewer ranks or "
                               "lanes (--ranks, --lanes, --hide-python, --folded) or a smaller size, or save it as "
                               "PDF, which is paged."),
                      std::llround(width), std::llround(height), format));
}

} // namespace

Figure::Figure(const std::shared_ptr<const Capture>& capture, const UserState& state, const FigureOptions& options)
    : m_sheet(std::make_unique<Sheet>(capture, state, options))
{
}

Figure::~Figure() = default;

QSize Figure::size() const
{
    return m_sheet->size(m_sheet->whole());
}

QImage Figure::toImage() const
{
    return preview(m_sheet->options().scale, std::numeric_limits<int>::max());
}

QImage Figure::preview(double scale, int height) const
{
    Sheet::Page page = m_sheet->whole();
    page.laneHeight = std::min(page.laneHeight, height);
    const QSizeF pixels = QSizeF(m_sheet->size(page)) * scale;
    if (std::max(pixels.width(), pixels.height()) > longestSide || pixels.width() * pixels.height() > mostPixels)
        throw tooLargeError(pixels.width(), pixels.height(), u"PNG"_s);
    QImage image(pixels.toSize(), QImage::Format_RGB32);
    if (image.isNull())
        throw tooLargeError(pixels.width(), pixels.height(), u"PNG"_s);
    {
        QPainter painter(&image);
        painter.scale(image.width() / (pixels.width() / scale), image.height() / (pixels.height() / scale));
        m_sheet->paint(painter, page, scale);
    }
    const int dotsPerMeter = qRound(unitsPerInch * scale / 0.0254);
    image.setDotsPerMeterX(dotsPerMeter);
    image.setDotsPerMeterY(dotsPerMeter);
    return image;
}

QByteArray Figure::toSvg() const
{
    const QSize units = size();
    if (units.height() > 4 * longestSide)
        throw tooLargeError(units.width(), units.height(), u"SVG"_s);
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(unitsPerInch);
    generator.setSize(units);
    generator.setViewBox(QRect(QPoint(), units));
    // The title stays out of the metadata, which some releases of Qt write without escaping it.
    generator.setTitle(Text::tr("Timeline"));
    generator.setDescription(u"Rankline"_s);
    QPainter painter(&generator);
    m_sheet->paint(painter, m_sheet->whole(), 1);
    painter.end();
    return compactSvg(buffer.data());
}

QByteArray Figure::toPdf() const
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setResolution(unitsPerInch);
    writer.setTitle(printable(m_sheet->options().title));
    writer.setCreator(u"Rankline"_s);
    QPainter painter;
    // At most as tall as an upright sheet of this width.
    for (const Sheet::Page& page : m_sheet->pages(std::max(m_sheet->options().width * 13 / 10, 1000))) {
        const QPageSize pageSize(QSizeF(m_sheet->size(page)) / unitsPerInch, QPageSize::Inch, {},
                                 QPageSize::ExactMatch);
        writer.setPageLayout(QPageLayout(pageSize, QPageLayout::Portrait, {}));
        if (!(painter.isActive() ? writer.newPage() : painter.begin(&writer)))
            throw Error(Text::tr("The PDF could not be made."));
        m_sheet->paint(painter, page, 1);
    }
    painter.end();
    return buffer.data();
}

bool Figure::isFigurePath(const QString& path)
{
    return QStringList{u"png"_s, u"svg"_s, u"pdf"_s}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

void Figure::save(const QString& path, const CancelToken& cancel) const
{
    if (!isFigurePath(path))
        throw UsageError(fill(Text::tr("%1 does not end in .png, .svg or .pdf."), path));
    QSaveFile file(path);
    const auto check = [&](bool succeeded) {
        if (!succeeded)
            throw Error(fill(Text::tr("Cannot write %1: %2"), path, file.errorString()));
    };
    check(file.open(QIODevice::WriteOnly));
    if (const QString format = QFileInfo(path).suffix().toLower(); format == u"png") {
        QImageWriter writer(&file, "png");
        // For PNG this only trades size for time, and flat colours pack well with little effort.
        writer.setQuality(75);
        check(writer.write(toImage()));
    } else {
        check(file.write(format == u"svg" ? toSvg() : toPdf()) >= 0);
    }
    cancel.check();
    check(file.commit());
}

} // namespace rankline
