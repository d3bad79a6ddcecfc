#pragma once

#include "model/workspace/workspace_list.h"
#include "views/session/job.h"

#include <QDialog>

namespace rankline {

class DataTable;
class MainWindow;

/// The workspaces in the user's data folder with their sizes, to open or remove.
class WorkspacesDialog : public QDialog {
    Q_OBJECT

public:
    explicit WorkspacesDialog(MainWindow* window);

private:
    /// Removes the workspace in `folder` first, if there is one.
    void list(const QString& folder = {});
    void showEntries(std::vector<WorkspaceEntry> entries);
    void choose(int row);
    void remove();

    DataTable* m_table;
    QPushButton* m_openButton;
    QPushButton* m_removeButton;
    std::vector<WorkspaceEntry> m_entries;
    int m_chosen = -1;
    Job m_job;
};

} // namespace rankline
