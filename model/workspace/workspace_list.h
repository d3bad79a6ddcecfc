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
    bool isReadable = true;
};

/// Where the workspace of these canonical paths lies unless the user chooses a folder.
QString defaultWorkspaceFolder(QStringList inputs);
QString ranksFolderOf(const QString& workspace);
QString resultsFolderOf(const QString& workspace);
/// The workspaces in the user's data folder, newest first.
std::vector<WorkspaceEntry> listWorkspaces();
/// Removes the ranks whose sources are deleted or empty, and the workspace if no other is left. Returns their sources.
/// Throws Error.
QStringList pruneWorkspace(const QString& folder);

/// Removes the files that Rankline wrote in `folder`, damaged or not, and the folder if that empties it. Throws Error.
void removeWorkspace(const QString& folder);

} // namespace rankline
