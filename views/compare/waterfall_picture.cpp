#include "views/compare/waterfall_picture.h"

#include "model/base/text.h"
#include "views/compare/change_colors.h"
#include "views/timeline/paint/text_painter.h"

namespace rankline {
namespace {

constexpr int waterfallFontPixels = 12;
constexpr int waterfallMargin = 8;
constexpr int waterfallValueWidth = 76;
constexpr int waterfallBarInset = 4;

QColor waterfallNoiseColor(const Theme& theme)
{
    return blend(theme.background.rgb(), theme.mutedText.rgb(), 0.2);
}

TimeRange waterfallAxis(const Waterfall& waterfall)
{
    const Time base = waterfall.bars.front().to;
    Time least = base - waterfall.noise.value_or(0);
    Time most = base + waterfall.noise.value_or(0);
    for (const WaterfallBar& bar : waterfall.bars) {
        least = std::min(least, bar.to);
        most = std::max(most, bar.to);
    }
    // Changes that span a quarter of the step can be read against all of it.
    const Time span = most - least;
    const bool isCut = span > 0 && 4 * span < most;
    return {isCut ? least - span / 3 - 1
                  : std::min<Time>(0, std::ranges::min(waterfall.bars, {}, &WaterfallBar::to).to),
            std::max<Time>(most, 1)};
}

} // namespace

QString waterfallValue(const WaterfallBar& bar)
{
    return bar.isTotal() ? formatDuration(bar.to) : formatStepChange(bar.to - bar.from);
}

WaterfallPicture::WaterfallPicture(Waterfall waterfall, int width, const Theme& theme)
    : m_waterfall(std::move(waterfall)), m_width(width), m_theme(theme), m_axis(waterfallAxis(m_waterfall))
{
    constexpr double mostLabelShare = 0.4;
    TextPainter bold(waterfallFontPixels, QFont::DemiBold);
    TextPainter plain(waterfallFontPixels);
    for (const WaterfallBar& bar : bars())
        m_labelWidth = std::max(m_labelWidth, std::ceil((bar.isTotal() ? bold : plain).width(bar.label)));
    m_labelWidth = std::min(m_labelWidth, mostLabelShare * width);
}

int WaterfallPicture::heightFor(int bars)
{
    return (bars + 1) * rowHeight + waterfallMargin;
}

int WaterfallPicture::barsFitting(int height)
{
    return (height - heightFor(0)) / rowHeight;
}

QRect WaterfallPicture::rowRect(int bar) const
{
    return {0, waterfallMargin / 2 + bar * rowHeight, m_width, rowHeight};
}

double WaterfallPicture::xOf(Time time) const
{
    const double left = m_labelWidth + waterfallValueWidth + 2.5 * waterfallMargin;
    const double share = double(std::max(time, m_axis.start) - m_axis.start) / double(m_axis.length());
    return std::round(left + share * std::max(m_width - 1.5 * waterfallMargin - left, 1.0));
}

void WaterfallPicture::paint(QPainter& painter) const
{
    TextPainter bold(waterfallFontPixels, QFont::DemiBold);
    TextPainter plain(waterfallFontPixels);
    paintNoise(painter);
    for (int n = 0; n < int(bars().size()); ++n) {
        const WaterfallBar& bar = bars()[std::size_t(n)];
        const QRectF row = rowRect(n);
        TextPainter& text = bar.isTotal() ? bold : plain;
        const QColor ink = bar.isWithinNoise || bar.kind == WaterfallBar::Kind::Rest ? m_theme.mutedText : m_theme.text;
        const QRectF label(waterfallMargin, row.top(), m_labelWidth, rowHeight);
        text.draw(painter, label, bar.label, ink);
        text.draw(painter, {label.right(), row.top(), waterfallValueWidth, rowHeight}, waterfallValue(bar), ink,
                  Qt::AlignRight);
        if (bar.kind != WaterfallBar::Kind::New) {
            painter.fillRect(QRectF(xOf(bar.to), row.bottom() - waterfallBarInset, 1, 2 * waterfallBarInset),
                             m_theme.mutedText);
        }
        paintBar(painter, bar, row);
    }
    paintLegend(painter, plain);
}

void WaterfallPicture::paintNoise(QPainter& painter) const
{
    if (!m_waterfall.noise)
        return;
    const Time base = bars().front().to;
    const double left = xOf(base - *m_waterfall.noise);
    painter.fillRect(QRectF(left, rowRect(0).top(), std::max(xOf(base + *m_waterfall.noise) - left, 1.0),
                            double(bars().size()) * rowHeight),
                     waterfallNoiseColor(m_theme));
}

void WaterfallPicture::paintBar(QPainter& painter, const WaterfallBar& bar, const QRectF& row) const
{
    const double left = xOf(std::min(bar.from, bar.to));
    const QRectF rect(left, row.top() + waterfallBarInset, xOf(std::max(bar.from, bar.to)) - left + 1,
                      rowHeight - 2 * waterfallBarInset);
    paintShape(painter, rect, bar);
    if (!bar.isTotal() || m_axis.start <= 0)
        return;
    // The mark of a broken axis.
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(m_theme.background, 2));
    for (const double x : {left + 10, left + 15})
        painter.drawLine(QLineF(x, rect.bottom() + 1, x + 5, rect.top() - 1));
    painter.restore();
}

void WaterfallPicture::paintShape(QPainter& painter, const QRectF& rect, const WaterfallBar& bar) const
{
    using enum WaterfallBar::Kind;
    QColor color = bar.to > bar.from ? slowerColor(m_theme) : fasterColor(m_theme);
    if (bar.isTotal())
        color = sideColor(m_theme, bar.kind == Base ? Which::Base : Which::New);
    else if (bar.kind == Rest)
        color = m_theme.mutedText;
    if (bar.isWithinNoise)
        color = blend(color.rgb(), m_theme.background.rgb(), 0.55);
    painter.fillRect(rect, color);
    constexpr double outline = 2;
    if (bar.kind == Overlap && rect.width() > 2 * outline)
        painter.fillRect(rect.adjusted(outline, outline, -outline, -outline), m_theme.background);
}

/// Of only what the bars use.
void WaterfallPicture::paintLegend(QPainter& painter, TextPainter& text) const
{
    using enum WaterfallBar::Kind;
    QRectF free = rowRect(int(bars().size())).adjusted(waterfallMargin, 2, 0, 2);
    const auto addEntry = [&](const QString& words) {
        constexpr double side = 10;
        const QRectF swatch(free.left(), std::round(free.center().y() - side / 2), side, side);
        free.setLeft(swatch.right() + 5);
        free.setLeft(std::round(free.left() + text.draw(painter, free, words, m_theme.mutedText) + 14));
        return swatch;
    };
    const auto explain = [&](const QString& words, const auto& isSuch) {
        if (const auto bar = std::ranges::find_if(bars(), isSuch); bar != bars().end())
            paintShape(painter, addEntry(words), *bar);
    };
    const auto sure = [](WaterfallBar::Kind kind, bool isMore) {
        return [=](const WaterfallBar& bar) {
            return bar.kind == kind && !bar.isWithinNoise && (bar.to > bar.from) == isMore;
        };
    };
    if (m_waterfall.noise) {
        painter.fillRect(addEntry(fill(Text::tr("noise ±%1"), formatDuration(*m_waterfall.noise))),
                         waterfallNoiseColor(m_theme));
    }
    explain(Text::tr("slower"), sure(Work, true));
    explain(Text::tr("faster"), sure(Work, false));
    explain(Text::tr("now exposed"), sure(Overlap, true));
    explain(Text::tr("now hidden"), sure(Overlap, false));
    explain(Text::tr("faint: within its noise"), [](const WaterfallBar& bar) { return bar.isWithinNoise; });
    if (const QString cut = fill(Text::tr("axis from %1"), formatDuration(m_axis.start));
        m_axis.start > 0 && text.width(cut) < free.width() - 2 * waterfallMargin)
        text.draw(painter, free.adjusted(0, 0, -1.5 * waterfallMargin, 0), cut, m_theme.mutedText, Qt::AlignRight);
}

QString WaterfallPicture::kind() const
{
    return Text::tr("Waterfall of the step time");
}

Picture::Page WaterfallPicture::wholePage() const
{
    const QSize size(m_width, heightFor(int(bars().size())));
    return {size, [this, size](QPainter& painter) {
                painter.fillRect(QRect(QPoint(), size), m_theme.background);
                paint(painter);
            }};
}

} // namespace rankline
