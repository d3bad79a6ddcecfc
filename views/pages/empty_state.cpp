#include "views/pages/empty_state.h"

#include "views/widgets/wrapped_label.h"

#include <QBoxLayout>
#include <QFontDatabase>
#include <QLabel>
#include <QScrollArea>

namespace rankline {
namespace {

constexpr int adviceMargin = 12;

} // namespace

ContentOrAdvice::ContentOrAdvice(QWidget* content, QWidget* parent)
    : QStackedWidget(parent), m_text(new QWidget), m_missing(newWrappedLabel({}, QPalette::Text)),
      m_explanation(newWrappedLabel({}, QPalette::PlaceholderText)), m_how(newWrappedLabel({}, QPalette::Text)),
      m_setting(newWrappedLabel({}, QPalette::Text))
{
    QFont heading = font();
    heading.setPointSizeF(QFontInfo(heading).pointSizeF() * 1.3);
    heading.setBold(true);
    m_missing->setFont(heading);
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(QFontInfo(font()).pointSizeF());
    m_setting->setFont(fixed);
    m_setting->setMargin(8);
    m_setting->setBackgroundRole(QPalette::Window);
    m_setting->setAutoFillBackground(true);
    m_setting->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_setting->setFocusPolicy(Qt::StrongFocus);
    auto* lines = new QVBoxLayout(m_text);
    lines->setContentsMargins({});
    lines->setSpacing(6);
    for (QLabel* label : {m_missing, m_explanation, m_how, m_setting})
        lines->addWidget(label);

    auto* sheet = new QWidget;
    sheet->setBackgroundRole(QPalette::Base);
    auto* row = new QHBoxLayout;
    row->addStretch();
    row->addWidget(m_text);
    row->addStretch();
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins(0, adviceMargin, 0, adviceMargin);
    column->addStretch(2);
    column->addLayout(row);
    column->addStretch(3);
    auto* scrolled = new QScrollArea;
    scrolled->setAccessibleName(tr("What is missing"));
    scrolled->setFrameShape(QFrame::NoFrame);
    scrolled->setWidgetResizable(true);
    scrolled->setWidget(sheet);
    addWidget(content);
    addWidget(scrolled);
}

void ContentOrAdvice::showContent()
{
    setCurrentIndex(0);
}

void ContentOrAdvice::showShortfall(const Shortfall& shortfall)
{
    m_missing->setText(shortfall.missing);
    m_explanation->setText(shortfall.explanation);
    m_how->setText(shortfall.advice.how);
    m_setting->setText(shortfall.advice.setting);
    for (QLabel* label : {m_how, m_setting})
        label->setVisible(!label->text().isEmpty());
    widget(1)->setAccessibleDescription(
        QStringList{shortfall.missing, shortfall.explanation, shortfall.advice.how, shortfall.advice.setting}.join(
            u'\n'));
    setCurrentIndex(1);
}

int ContentOrAdvice::heightForShortfall() const
{
    return m_text->heightForWidth(widthOfText()) + 4 * adviceMargin;
}

int ContentOrAdvice::widthOfText() const
{
    constexpr int charactersOfALine = 96;
    return std::clamp(width() - 4 * adviceMargin, 1, charactersOfALine * fontMetrics().averageCharWidth());
}

void ContentOrAdvice::resizeEvent(QResizeEvent* event)
{
    m_text->setFixedWidth(widthOfText());
    QStackedWidget::resizeEvent(event);
}

} // namespace rankline
