#pragma once

#include <QImage>
#include <QPainter>

#include <functional>
#include <memory>
#include <optional>

namespace rankline {

enum class PictureFormat { Png, Svg, Pdf };

/// By the suffix, if it is one of the three.
std::optional<PictureFormat> pictureFormatOf(const QString& path);

/// A figure or a chart, which becomes a PNG, SVG or PDF file here and nowhere else.
class Picture {
public:
    struct Page {
        QSize size;
        /// With a painter from newPainter().
        std::function<void(QPainter&)> paint;
    };

    /// What an SVG viewer shows when the pointer rests on a place.
    struct Hint {
        QRectF rect;
        QString text;
    };

    Picture() = default;
    virtual ~Picture() = default;
    Q_DISABLE_COPY_MOVE(Picture)

    /// Pixels of an image for each unit of its page, so that it stays sharp on a dense screen.
    static constexpr int sharpScale = 2;

    /// Unless it is overridden, the whole page at `sharpScale`, painted with a plain QPainter.
    virtual QImage toImage() const;
    // These throw Error.
    QByteArray toPng() const;
    QByteArray toSvg() const;
    QByteArray toPdf() const;
    /// In the format of the path's suffix.
    QByteArray contentFor(const QString& path) const;

protected:
    /// What kind of picture it is, in the program's own words.
    virtual QString kind() const = 0;
    /// It may hold the user's or a trace's text.
    virtual QString title() const { return kind(); }
    /// By default a unit is a pixel of CSS.
    virtual int unitsPerInch() const { return 96; }
    virtual Page wholePage() const = 0;
    virtual std::vector<Page> printedPages() const { return {wholePage()}; }
    /// Of the whole page, once it has been painted.
    virtual std::vector<Hint> hints() const { return {}; }
    /// One that has not begun.
    virtual std::shared_ptr<QPainter> newPainter() const { return std::make_shared<QPainter>(); }
};

} // namespace rankline
