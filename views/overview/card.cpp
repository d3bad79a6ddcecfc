#include "views/overview/card.h"

#include "model/base/text.h"
#include "views/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace rankline {

Card::Card(const QString& title, QWidget* content, QWidget* parent)
    : QWidget(parent), m_note(new QLabel), m_link(new QToolButton)
{
    auto* heading = new QLabel(title);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    bold.setPointSizeF(QFontInfo(bold).pointSizeF() * 1.1);
    heading->setFont(bold);
    m_note->setTextFormat(Qt::PlainText);
    m_note->setForegroundRole(QPalette::PlaceholderText);
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_link->setAutoRaise(true);
    m_link->setCursor(Qt::PointingHandCursor);
    heading->setFixedHeight(m_link->sizeHint().height());

    auto* head = new QHBoxLayout;
    head->setContentsMargins(10, 4, 2, 0);
    head->setSpacing(12);
    head->addWidget(heading);
    head->addWidget(m_note, 1);
    head->addWidget(m_link);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 3, 4, 4);
    layout->setSpacing(4);
    layout->addLayout(head);
    layout->addWidget(content, 1);
    m_link->hide();
    connect(m_link, &QToolButton::clicked, this, &Card::linkClicked);
}

void Card::setNote(const QString& note)
{
    m_note->setText(note);
}

void Card::setLink(const QString& text)
{
    m_link->setText(text + u" ›"_s);
    m_link->setAccessibleName(fill(tr("Open %1"), text));
    m_link->setVisible(!text.isEmpty());
}

void Card::paintEvent(QPaintEvent* /*event*/)
{
    const Theme theme = Theme::of(palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QColor(blend(theme.grid.rgb(), theme.border.rgb(), 0.6)));
    painter.setBrush(theme.background);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
}

} // namespace rankline
