#include "views/session/open_profile.h"

namespace rankline {

bool keepsRank(const Capture& before, const Capture& after, int number)
{
    const Rank* earlier = before.find(number);
    const Rank* later = after.find(number);
    return earlier && later && earlier->file == later->file;
}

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
    const bool keepsAll = std::ranges::all_of(
        capture()->ranks, [&](const Rank& rank) { return keepsRank(*capture(), run->capture(), rank.number); });
    m_run = std::move(run);
    if (!keepsAll)
        emit ranksReplaced();
    emit captureChanged();
}

} // namespace rankline
