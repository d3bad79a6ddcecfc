#pragma once

#include "views/charts/flame_layout.h"
#include "views/figure/picture.h"
#include "views/widgets/theme.h"

namespace rankline {

class TextPainter;

using FlameColors = std::function<QColor(CallId, const Theme&)>;

/// What a box reads at its right. Without one, that is the call's time.
using FlameValues = std::function<QString(CallId)>;

/// The colours that the timeline gives these slices by default. `tree` must outlive the result.
FlameColors colorsByRole(const CallTree& tree);

/// Paints the boxes that touch `area`. The root's box reads `title`.
void paintFlames(QPainter& painter, TextPainter& text, const CallTree& tree, const FlameLayout& layout,
                 const QString& title, const FlameColors& colors, const Theme& theme, const QRectF& area,
                 const FlameValues& values = {});

/// A flame graph as a file, on any thread. `tree` must outlive it.
class FlamePicture : public Picture {
public:
    FlamePicture(const CallTree& tree, FlameLayout layout, QString title, FlameColors colors, const Theme& theme,
                 FlameValues values = {});

protected:
    QString kind() const override;
    QString title() const override { return m_title; }
    Page wholePage() const override;

private:
    const CallTree& m_tree;
    FlameLayout m_layout;
    QString m_title;
    FlameColors m_colors;
    Theme m_theme;
    FlameValues m_values;
};

constexpr int flameFontPixels = 12;

} // namespace rankline
