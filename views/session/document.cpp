#include "views/session/document.h"

namespace rankline {

void Document::open(std::shared_ptr<Workspace> workspace, int captureIndex)
{
    m_saver.save();
    // Whatever refers to the ranks goes before they do.
    m_pathTracer.clear();
    m_selection.clear();
    m_highlight.setSearchFilter({});
    m_analysis.clear();
    m_profile.open(std::move(workspace), captureIndex);
    m_saver.load();
}

void Document::setCapture(std::shared_ptr<const Capture> capture, bool isComplete)
{
    const std::shared_ptr<Workspace>& workspace = m_profile.workspace();
    auto run = std::make_shared<const Run>(std::move(capture),
                                           isComplete && workspace ? workspace->resultsFolder() : QString());
    m_pathTracer.clear();
    m_selection.carryOverTo(*run);
    m_analysis.clear();
    m_profile.setRun(std::move(run));
    m_aligner.drawWhatHolds();
    if (isComplete)
        startAnalysis();
}

void Document::startAnalysis()
{
    m_analysis.start();
    m_aligner.settle();
}

void Document::cancelAnalysis()
{
    m_aligner.cancel();
    m_analysis.cancel();
}

} // namespace rankline
