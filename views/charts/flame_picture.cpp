#include "views/charts/flame_picture.h"

#include "model/base/text.h"
#include "views/timeline/paint/text_painter.h"

namespace rankline {

FlameColors colorsByRole(const CallTree& tree)
{
    return [&tree](CallId id, const Theme& theme) {
        const CallName& name = tree[id].name;
        return id == CallTree::root || name.isHeading ? theme.free : theme.sliceColor(name.role, name.text);
    };
}

void paintFlames(QPainter& painter, TextPainter& text, const CallTree& tree, const FlameLayout& layout,
                 const QString& title, const FlameColors& colors, const Theme& theme, const QRectF& area,
                 const FlameValues& values)
{
    constexpr double padding = 4;
    for (const FlameBox& box : layout.boxes) {
        if (!box.rect.intersects(area))
            continue;
        const double left = std::round(box.rect.left());
        const QRectF rect(left, box.rect.top(), std::round(box.rect.right()) - left - 1, box.rect.height() - 1);
        if (box.kind == FlameBox::Kind::Rest) {
            painter.fillRect(rect, theme.grid);
            text.draw(painter, rect, u"…"_s, theme.mutedText, Qt::AlignHCenter);
            continue;
        }
        const QRgb own = colors(box.node, theme).rgb();
        const QRgb color = box.kind == FlameBox::Kind::Caller ? blend(own, theme.background.rgb(), 0.6) : own;
        painter.fillRect(rect, QColor(color));
        if (rect.width() < 6 * padding)
            continue;
        const QRectF inner = rect.adjusted(padding, 0, -padding, 0);
        const CallNode& node = tree[box.node];
        const QColor ink(labelColorOn(color));
        const QString name = box.node == CallTree::root ? title : node.name.shortText();
        text.draw(painter, inner, name, ink);
        if (const QString time = values ? values(box.node) : formatDuration(node.total);
            text.width(name) + 3 * padding + text.width(time) < inner.width())
            text.draw(painter, inner, time, ink, Qt::AlignRight);
    }
}

FlamePicture::FlamePicture(const CallTree& tree, FlameLayout layout, QString title, FlameColors colors,
                           const Theme& theme, FlameValues values)
    : m_tree(tree), m_layout(std::move(layout)), m_title(std::move(title)), m_colors(std::move(colors)), m_theme(theme),
      m_values(std::move(values))
{
}

QString FlamePicture::kind() const
{
    return Text::tr("Flame graph");
}

Picture::Page FlamePicture::wholePage() const
{
    const QSize size = m_layout.size.expandedTo({1, 1});
    return {size, [this, area = QRectF(QPointF(), size)](QPainter& painter) {
                TextPainter text(flameFontPixels);
                painter.fillRect(area, m_theme.background);
                paintFlames(painter, text, m_tree, m_layout, m_title, m_colors, m_theme, area, m_values);
            }};
}

} // namespace rankline
