#pragma once

#include "views/session/job.h"
#include "views/session/messages.h"
#include "views/session/open_profile.h"

namespace rankline {

/// Has the open Run compute its results in the background, and says when they are there.
class Analysis : public QObject {
    Q_OBJECT

public:
    Analysis(const OpenProfile& profile, Messages& messages);

    void start();
    /// Stops, and forgets the results.
    void clear();
    /// Stops, and keeps what has arrived.
    void cancel();
    bool wasCancelled() const { return m_wasCancelled; }
    bool isRunning() const { return m_job.isRunning(); }

    // Null until analysisChanged() brings them. Each keeps its run alive. A cached report comes before the matching.
    const std::shared_ptr<const Matching>& matching() const { return m_matching; }
    const std::shared_ptr<const Report>& report() const { return m_report; }
    /// Those of the import alone until the ranks are matched.
    const std::vector<Diagnostic>& diagnostics() const;

signals:
    void analysisChanged();
    void runningChanged();

private:
    const OpenProfile& m_profile;
    std::shared_ptr<const Matching> m_matching;
    std::shared_ptr<const Report> m_report;
    bool m_wasCancelled = false;
    Job m_job;
};

} // namespace rankline
