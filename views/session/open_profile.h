#pragma once

#include "model/run/run.h"
#include "model/workspace/workspace.h"

#include <QObject>

namespace rankline {

/// Whether the slice and lane ids of that rank mean the same in both. An import replaces the files, and a rank without
/// a recorded number can get another as more ranks arrive.
bool keepsRank(const Capture& before, const Capture& after, int number);

/// The workspace that is open, and the run of its chosen capture as far as it is imported.
class OpenProfile : public QObject {
    Q_OBJECT

public:
    /// Null while nothing is open.
    const std::shared_ptr<Workspace>& workspace() const { return m_workspace; }
    int captureIndex() const { return m_captureIndex; }
    /// Never null; without ranks while nothing is open. Each batch of ranks that arrives makes another.
    const std::shared_ptr<const Run>& run() const { return m_run; }
    const std::shared_ptr<const Capture>& capture() const { return m_run->sharedCapture(); }

signals:
    /// Another workspace or capture, or none. captureChanged() follows.
    void opened();
    /// Some rank is gone or has other data, as opposed to ranks only arriving. captureChanged() follows.
    void ranksReplaced();
    void captureChanged();

private:
    friend class Document;

    void open(std::shared_ptr<Workspace> workspace, int captureIndex);
    void setRun(std::shared_ptr<const Run> run);

    std::shared_ptr<Workspace> m_workspace;
    int m_captureIndex = 0;
    std::shared_ptr<const Run> m_run = std::make_shared<Run>(std::make_shared<Capture>());
};

} // namespace rankline
