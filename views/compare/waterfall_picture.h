#pragma once

#include "views/compare/waterfall.h"
#include "views/figure/picture.h"
#include "views/widgets/theme.h"

namespace rankline {

class TextPainter;

/// A waterfall in rows, with its legend below, for the window or a file. It works on any thread.
class WaterfallPicture : public Picture {
public:
    static constexpr int rowHeight = 21;

    WaterfallPicture(Waterfall waterfall, int width, const Theme& theme);

    static int heightFor(int bars);
    static int barsFitting(int height);

    const std::vector<WaterfallBar>& bars() const { return m_waterfall.bars; }
    QRect rowRect(int bar) const;
    /// Without a background.
    void paint(QPainter& painter) const;

protected:
    QString kind() const override;
    Page wholePage() const override;

private:
    double xOf(Time time) const;
    void paintNoise(QPainter& painter) const;
    void paintBar(QPainter& painter, const WaterfallBar& bar, const QRectF& row) const;
    void paintLegend(QPainter& painter, TextPainter& text) const;
    void paintShape(QPainter& painter, const QRectF& rect, const WaterfallBar& bar) const;

    Waterfall m_waterfall;
    int m_width;
    Theme m_theme;
    double m_labelWidth = 0;
    TimeRange m_axis; ///< it starts after 0 where the changes could else not be seen
};

/// A bar's time, with a sign unless it is a total.
QString waterfallValue(const WaterfallBar& bar);

} // namespace rankline
