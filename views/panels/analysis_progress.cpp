#include "views/panels/analysis_progress.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace rankline {

AnalysisProgress::AnalysisProgress(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_text(new QLabel), m_bar(new QProgressBar), m_button(new QPushButton)
{
    m_bar->setAccessibleName(tr("Progress of the analysis"));
    m_bar->setTextVisible(false);
    m_bar->setFixedHeight(6);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 3);
    layout->setSpacing(12);
    layout->addWidget(m_text);
    layout->addWidget(m_bar, 1);
    layout->addWidget(m_button);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    hide();

    // The first tick shows it, and by then a small job is done.
    m_ticks.setInterval(400);
    connect(&m_ticks, &QTimer::timeout, this, &AnalysisProgress::showProgress);
    connect(&document.analysis(), &Analysis::runningChanged, this, &AnalysisProgress::followAnalysis);
    connect(&document.profile(), &OpenProfile::captureChanged, this, &AnalysisProgress::followAnalysis);
    connect(m_button, &QPushButton::clicked, this,
            [&document] { document.analysis().wasCancelled() ? document.startAnalysis() : document.cancelAnalysis(); });
}

void AnalysisProgress::followAnalysis()
{
    const Analysis& analysis = m_document.analysis();
    analysis.isRunning() ? m_ticks.start() : m_ticks.stop();
    if (analysis.wasCancelled() || (analysis.isRunning() && isVisible()))
        showProgress();
    else
        hide();
}

void AnalysisProgress::showProgress()
{
    const Analysis& analysis = m_document.analysis();
    m_text->setText(analysis.wasCancelled() ? tr("The analysis was stopped.")
                    : analysis.matching()   ? tr("Following what each step waited for…")
                                            : tr("Matching the collectives of all ranks…"));
    m_bar->setValue(int(100 * m_document.profile().run()->progress()));
    m_button->setText(analysis.wasCancelled() ? tr("Resume") : tr("Cancel"));
    show();
}

} // namespace rankline
