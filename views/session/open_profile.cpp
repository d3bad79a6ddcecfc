#include "views/session/open_profile.h"

namespace rankline {

void OpenProfile::open(std::shared_ptr<Workspace> workspace, int captureIndex)
{
    m_workspace = std::move(workspace);
    m_captureIndex = captureIndex;
    m_run = std::make_shared<Run>(std::make_shared<Capture>());
    emit opened();
    emit captureChanged();
}

void OpenProfile::setRun(std::shared_ptr<const Run> run)
{
    m_run = std::move(run);
    emit captureChanged();
}

} // namespace rankline
