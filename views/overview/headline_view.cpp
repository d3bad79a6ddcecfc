#include "views/overview/headline_view.h"

#include "model/base/text.h"
#include "views/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>

namespace rankline {
namespace {

/// Text that is larger than usual is strong, and the rest is muted.
void setHeadlineScale(QLabel& label, double scale)
{
    QFont font = label.parentWidget()->font();
    font.setPointSizeF(QFontInfo(font).pointSizeF() * scale);
    font.setWeight(scale > 1.1 ? QFont::DemiBold : QFont::Normal);
    label.setFont(font);
    label.setForegroundRole(scale > 1.1 ? QPalette::WindowText : QPalette::PlaceholderText);
}

QLabel* newHeadlineLabel(QWidget* parent, double scale, const QString& text = {})
{
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setText(text);
    setHeadlineScale(*label, scale);
    return label;
}

QWidget* newKeyFigure(const Headline::KeyFigure& figure)
{
    auto* tile = new QWidget;
    QLabel* value = newHeadlineLabel(tile, 1.9, figure.value);
    value->setAccessibleName(fill(HeadlineView::tr("%1: %2"), figure.caption, figure.value));
    auto* layout = new QVBoxLayout(tile);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(newHeadlineLabel(tile, 1, figure.caption));
    layout->addWidget(value);
    layout->addWidget(newHeadlineLabel(tile, 0.95, figure.note));
    return tile;
}

} // namespace

HeadlineView::HeadlineView(QWidget* parent)
    : QWidget(parent), m_title(newHeadlineLabel(this, 1)), m_detail(newHeadlineLabel(this, 1.05)),
      m_row(new QHBoxLayout(this))
{
    m_title->setObjectName(u"headline"_s);
    auto* words = new QVBoxLayout;
    words->setSpacing(4);
    words->addStretch();
    for (QLabel* label : {m_title, m_detail}) {
        label->setWordWrap(true);
        label->setMinimumWidth(1); // a kernel's name must not push the figures out
        words->addWidget(label);
    }
    words->addStretch();
    m_row->setContentsMargins(18, 2, 14, 2);
    m_row->setSpacing(36);
    m_row->addLayout(words, 1);
}

void HeadlineView::setHeadline(const Headline& headline)
{
    // Several sentences in the largest type would crowd out the rest of the page.
    constexpr qsizetype longestLargeTitle = 90;
    m_blames = headline.blames;
    setHeadlineScale(*m_title, headline.title.size() > longestLargeTitle ? 1.3 : 1.7);
    m_title->setText(printable(headline.title));
    m_detail->setText(printable(headline.detail));
    m_detail->setVisible(!headline.detail.isEmpty());
    qDeleteAll(std::exchange(m_figures, {}));
    for (const Headline::KeyFigure& figure : headline.figures) {
        m_figures << newKeyFigure(figure);
        m_row->addWidget(m_figures.last(), 0, Qt::AlignVCenter);
    }
    update();
}

void HeadlineView::paintEvent(QPaintEvent* /*event*/)
{
    const Theme theme = Theme::of(palette());
    QPainter painter(this);
    for (const QWidget* figure : std::as_const(m_figures))
        painter.fillRect(figure->x() - m_row->spacing() / 2, figure->y() + 2, 1, figure->height() - 4, theme.border);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(m_blames ? theme.blame : theme.border);
    painter.drawRoundedRect(QRectF(0, 4, 4, height() - 8), 2, 2);
}

} // namespace rankline
