#include "views/session/analysis.h"

namespace rankline {

Analysis::Analysis(const OpenProfile& profile, Messages& messages) : m_profile(profile)
{
    connect(&m_job, &Job::failed, &messages, &Messages::warn);
}

void Analysis::start()
{
    m_job.start(
        [this, run = m_profile.run()](const CancelToken& cancel) {
            run->diagnostics(cancel);
            m_job.post(cancel, [this, matching = std::shared_ptr<const Matching>(run, &run->matching(cancel))] {
                m_matching = matching;
                emit analysisChanged();
            });
            return std::shared_ptr<const Report>(run, &run->report(cancel));
        },
        [this](std::shared_ptr<const Report> report) {
            m_report = std::move(report);
            emit analysisChanged();
        });
}

void Analysis::clear()
{
    m_job.cancel();
    m_report.reset();
    if (std::exchange(m_matching, {}))
        emit analysisChanged();
}

const std::vector<Diagnostic>& Analysis::diagnostics() const
{
    const auto* all = m_profile.run()->diagnostics.ready();
    return all ? *all : m_profile.capture()->diagnostics;
}

} // namespace rankline
