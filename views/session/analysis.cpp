#include "views/session/analysis.h"

namespace rankline {

Analysis::Analysis(const OpenProfile& profile, Messages& messages) : m_profile(profile)
{
    connect(&m_job, &Job::failed, &messages, &Messages::warn);
    connect(&m_job, &Job::runningChanged, this, &Analysis::runningChanged);
}

void Analysis::start()
{
    m_wasCancelled = false;
    m_job.start(
        [this, run = m_profile.run()](const CancelToken& cancel) {
            auto deliver = [this, run] {
                // Whoever has the matching may also ask for the steps of the graph.
                const Matching* matching = run->graph.ready() ? run->matching.ready() : nullptr;
                const Report* report = run->report.ready();
                if (matching == m_matching.get() && report == m_report.get())
                    return;
                m_matching = {run, matching};
                m_report = {run, report};
                emit analysisChanged();
            };
            run->diagnostics(cancel);
            if (run->isCached(cancel))
                run->report(cancel);
            else
                run->graph(cancel);
            m_job.post(cancel, deliver);
            run->graph(cancel);
            run->report(cancel);
            return deliver;
        },
        [](const auto& deliver) { deliver(); });
}

void Analysis::cancel()
{
    m_wasCancelled = isRunning();
    m_job.cancel();
}

void Analysis::clear()
{
    m_wasCancelled = false;
    m_job.cancel();
    const bool hadResults = m_matching || m_report;
    m_matching.reset();
    m_report.reset();
    if (hadResults)
        emit analysisChanged();
}

const std::vector<Diagnostic>& Analysis::diagnostics() const
{
    const auto* all = m_profile.run()->diagnostics.ready();
    return all ? *all : m_profile.capture()->diagnostics;
}

} // namespace rankline
