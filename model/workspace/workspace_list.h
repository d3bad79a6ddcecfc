#pragma once

#include <QDateTime>
#include <QStringList>

#include <vector>

namespace rankline {

struct WorkspaceEntry {
    QString folder;
    QStringList inputs;
    std::int64_t bytes = 0;
    QDateTime modified;
};

/// Where the workspace of these canonical paths lies unless the user chooses a folder.
QString defaultWorkspaceFolder(QStringList inputs);
/// The workspaces in the user's data folder, newest first.
std::vector<WorkspaceEntry> listWorkspaces();
/// Removes the files that Rankline wrote in `folder`, and the folder if that empties it. Throws Error.
void removeWorkspace(const QString& folder);

} // namespace rankline
