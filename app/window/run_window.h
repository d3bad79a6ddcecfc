#pragma once

#include <QStringList>

namespace rankline {

/// Shows the main window and runs the event loop of the QApplication. `workspaceFolder` may be empty.
int runWindow(const QStringList& paths, const QString& workspaceFolder, int capture);

/// Loads the language that the user chose, or else the locale's. It needs only a QCoreApplication.
void installTranslation();

} // namespace rankline
