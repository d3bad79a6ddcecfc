#pragma once

#include <QPushButton>

namespace rankline {

QIcon colorSwatch(const QColor& color);

/// Shows a colour, and lets the user choose another.
class ColorButton : public QPushButton {
    Q_OBJECT

public:
    explicit ColorButton(const QColor& color, QWidget* parent = nullptr);

    QColor color() const { return m_color; }
    void setColor(const QColor& color);

private:
    QColor m_color;
};

} // namespace rankline
