#include "app/window/banner.h"

#include "model/base/ellipsis.h"
#include "model/base/text.h"
#include "views/widgets/icons.h"
#include "views/widgets/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace rankline {

Banner::Banner(const QString& name, Tone tone, QWidget* parent)
    : QWidget(parent), m_tone(tone), m_message(new QLabel), m_button(new QPushButton)
{
    setAccessibleName(name);
    m_message->setTextFormat(Qt::PlainText);
    m_message->setWordWrap(true);
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* close = new QToolButton;
    close->setIcon(themedIcon(u"close"_s));
    close->setText(tr("Close"));
    close->setAutoRaise(true);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 3, 6, 4);
    layout->addWidget(m_message, 1);
    layout->addWidget(m_button);
    layout->addWidget(close);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    connect(m_button, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(m_action, {})();
    });
    hide();
}

void Banner::announce(const QString& message, const QString& buttonText, std::function<void()> action)
{
    constexpr qsizetype longestMessage = 600;
    m_message->setText(ellipsized(message, longestMessage));
    m_action = std::move(action);
    m_button->setText(buttonText);
    m_button->setVisible(bool(m_action));
    show();
}

void Banner::paintEvent(QPaintEvent*)
{
    const Theme theme = Theme::of(palette());
    const QColor color = m_tone == Tone::Warning ? theme.warning : theme.accent;
    QPainter painter(this);
    painter.fillRect(rect(), QColor(blend(theme.background.rgb(), color.rgb(), 0.1)));
    painter.fillRect(0, 0, 3, height(), color);
    painter.fillRect(0, height() - 1, width(), 1, theme.border);
}

} // namespace rankline
