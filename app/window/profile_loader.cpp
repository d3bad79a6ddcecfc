#include "app/window/profile_loader.h"

#include "model/workspace/manifest.h"
#include "model/workspace/ssh_session.h"

#include <QDeadlineTimer>

namespace rankline {

ProfileLoader::ProfileLoader(Document& document, QObject* parent) : QObject(parent), m_document(document)
{
    connect(&m_job, &Job::runningChanged, this, &ProfileLoader::loadingChanged);
    connect(&m_job, &Job::failed, this, &ProfileLoader::failed);
    // Queued, since the ranks must not be replaced in the middle of an undo or of an opening.
    connect(&document.edits(), &Edits::stateChanged, this, &ProfileLoader::followRules, Qt::QueuedConnection);
}

void ProfileLoader::open(const OpenRequest& request)
{
    m_document.saver().save(); // the import reads the saved rules
    m_request = request;
    m_rulesBefore.reset();
    m_isTakingRulesBack = false;
    const OpenRequest copy = m_request;
    m_request.exportsReports = m_request.installsRemotely = m_canInstall = false;
    m_job.start([this, copy](const CancelToken& cancel) { return import(copy, cancel); },
                [this](std::shared_ptr<const Capture> capture) {
                    // Only the import tells which capture is the newest.
                    if (const auto workspace = m_document.profile().workspace();
                        capture->index != m_document.profile().captureIndex())
                        m_document.open(workspace, capture->index);
                    m_document.setCapture(std::move(capture));
                    emit finished();
                    followRules();
                });
    m_document.open(nullptr);
}

std::shared_ptr<const Capture> ProfileLoader::import(const OpenRequest& request, const CancelToken& cancel)
{
    const auto workspace = std::make_shared<Workspace>(request.paths, request.workspaceFolder);
    m_job.post(cancel, [this, workspace, request] {
        m_document.open(workspace, request.capture.value_or(0));
        m_request.rules = {}; // or reloading would bring back a rule that was removed
        m_shownRules = m_document.edits().state().importRules.with(request.rules);
        m_document.edits().edit(tr("Add Rules"), [this](UserState& state) { state.importRules = m_shownRules; });
    });

    QDeadlineTimer nextProgress(0);
    QDeadlineTimer nextRanks(0);
    int sourcesShown = 0;
    ImportProgress::Stage stage = ImportProgress::Stage::Importing;
    const auto report = [&](const ImportProgress& progress) {
        if (nextProgress.hasExpired() || std::exchange(stage, progress.stage) != progress.stage) {
            nextProgress.setRemainingTime(50);
            m_job.post(cancel, [this, progress] { emit progressed(progress); });
        }
        if (progress.sourcesDone == sourcesShown || !nextRanks.hasExpired() || workspace->manifest()->sources.empty())
            return;
        if (const qsizetype count = workspace->captureNames().size();
            request.capture ? *request.capture >= count : count > 1)
            return;
        // Every batch of ranks lays the timeline out again, which takes longer the more there are.
        nextRanks.setRemainingTime(200 + progress.sourcesDone);
        sourcesShown = progress.sourcesDone;
        m_job.post(cancel, [this, capture = workspace->capture(request.capture.value_or(0))] {
            m_document.setCapture(capture, false);
        });
    };
    try {
        workspace->import({.moreRules = request.rules,
                           .exportsReports = request.exportsReports,
                           .installsRemotely = request.installsRemotely,
                           .cancel = cancel,
                           .progress = report});
    } catch (const RemoteProgramMissing& missing) {
        m_job.post(cancel, [this, canInstall = missing.canInstall] { m_canInstall = canInstall; });
        throw;
    }
    return workspace->capture(request.capture.value_or(workspace->newestCapture()));
}

void ProfileLoader::followRules()
{
    const auto workspace = m_document.profile().workspace();
    if (workspace && !isLoading() && m_document.edits().state().importRules != m_shownRules)
        importUnder(m_document.edits().state().importRules);
}

void ProfileLoader::importUnder(const ImportRules& rules)
{
    m_rulesBefore = std::exchange(m_shownRules, rules);
    m_isTakingRulesBack = false;
    m_job.start(
        [this, rules, workspace = m_document.profile().workspace(),
         index = m_document.profile().captureIndex()](const CancelToken& cancel) {
            int sourcesShown = -1;
            const auto report = [&](const ImportProgress& progress) {
                if (std::exchange(sourcesShown, progress.sourcesDone) != progress.sourcesDone)
                    m_job.post(cancel, [this, progress] { emit progressed(progress); });
            };
            workspace->import({.usesSavedRules = false, .moreRules = rules, .cancel = cancel, .progress = report});
            return workspace->capture(index);
        },
        [this](std::shared_ptr<const Capture> capture) {
            m_document.setCapture(std::move(capture));
            followRules();
        });
}

void ProfileLoader::cancel()
{
    if (!isLoading() || m_isTakingRulesBack)
        return;
    m_job.cancel();
    if (m_rulesBefore) {
        // Some ranks may already follow the new rules, so this imports once more.
        const ImportRules before = *m_rulesBefore;
        m_document.edits().edit(tr("Cancel Rule"), [&](UserState& state) { state.importRules = before; });
        importUnder(before);
        m_isTakingRulesBack = true;
        return;
    }
    if (!m_document.profile().capture()->ranks.empty())
        m_document.setCapture(m_document.profile().capture());
    emit cancelled();
}

void ProfileLoader::close()
{
    m_job.cancel();
    m_request = {};
    m_document.open(nullptr);
}

void ProfileLoader::chooseCapture(int index)
{
    const auto workspace = m_document.profile().workspace();
    if (!workspace || isLoading() || index == m_document.profile().captureIndex())
        return;
    try {
        auto capture = workspace->capture(index);
        m_request.capture = index;
        m_document.open(workspace, index);
        m_document.setCapture(std::move(capture));
        emit finished();
    } catch (const Error& error) {
        m_document.messages().warn(error.message());
    }
}

} // namespace rankline
