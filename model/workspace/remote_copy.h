#pragma once

#include "model/run/stored_results.h"
#include "model/workspace/manifest.h"
#include "model/workspace/ssh_session.h"
#include "model/workspace/workspace.h"

#include <QFile>

namespace rankline {

/// Has another machine import and analyse a profile, and brings its rank files here.
class RemoteCopy {
public:
    /// It returns when that machine is done. `inputs` are on one host. Throws Error or Cancelled.
    RemoteCopy(const QStringList& inputs, const ImportOptions& options);

    const Manifest& manifest() const { return m_manifest; }
    /// Of the newest capture, if the other side analyses exactly as this one does.
    const std::optional<RunResults>& results() const { return m_results; }
    /// Why a source could not be read there.
    std::optional<Diagnostic> failureOf(std::size_t source) const { return m_files[source].failure; }

    /// Calls `arrived` once for each source, when its rank file is in the workspace or it has none: first for those
    /// that `isHere` accepts, and then the culprits'. What an earlier call left half done is continued.
    void fetch(const QString& workspace, const std::function<bool(std::size_t source)>& isHere,
               const std::function<void(std::size_t source)>& arrived);

private:
    struct Offer {
        std::int64_t bytes = 0;
        std::int64_t checksum = 0;
        int urgency = 0;
        std::optional<Diagnostic> failure;
    };

    void readOffer(const QCborMap& offer, const QString& host);
    void receiveFile(QFile& partial, std::int64_t bytes);
    void report();

    const ImportOptions& m_options;
    std::unique_ptr<SshSession> m_session;
    Manifest m_manifest;
    std::vector<Offer> m_files; ///< by source
    QString m_verdict;
    std::optional<RunResults> m_results;
    ImportProgress m_progress;
};

} // namespace rankline
