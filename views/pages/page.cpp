#include "views/pages/page.h"

#include <QVBoxLayout>

namespace rankline {

Page::Page(Document& document, QWidget* parent)
    : QWidget(parent), m_profile(document.profile()), m_choice(document.scopeChoice()),
      m_navigation(document.navigation())
{
    connect(&m_profile, &OpenProfile::captureChanged, this, &Page::outdate);
    connect(&m_choice, &ScopeChoice::choiceChanged, this, &Page::catchUp, Qt::QueuedConnection);
}

void Page::outdate()
{
    m_filledFor.reset();
    QMetaObject::invokeMethod(this, &Page::catchUp, Qt::QueuedConnection);
}

void Page::setBody(QWidget* part)
{
    auto* box = new QVBoxLayout(this);
    box->setContentsMargins({});
    box->addWidget(part);
}

void Page::showEvent(QShowEvent* /*event*/)
{
    catchUp();
}

void Page::catchUp()
{
    if (!isVisible() || m_filledFor == scope() || run()->capture().ranks.empty())
        return;
    m_filledFor = scope();
    refill();
}

} // namespace rankline
