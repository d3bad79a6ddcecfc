#include "views/widgets/color_button.h"

#include <QColorDialog>

namespace rankline {

QIcon colorSwatch(const QColor& color)
{
    QPixmap pixmap(32, 32);
    pixmap.fill(color);
    return pixmap;
}

ColorButton::ColorButton(const QColor& color, QWidget* parent) : QPushButton(parent)
{
    setColor(color);
    setAutoDefault(false);
    setAccessibleName(tr("Colour"));
    connect(this, &QPushButton::clicked, this, [this] {
        if (const QColor chosen = QColorDialog::getColor(m_color, this); chosen.isValid())
            setColor(chosen);
    });
}

void ColorButton::setColor(const QColor& color)
{
    m_color = color;
    setIcon(colorSwatch(color));
    setText(color.name());
}

} // namespace rankline
