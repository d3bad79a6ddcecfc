#pragma once

#include <QStringList>

class QWidget;

namespace rankline {

// Each starts beside the latest profile, and gives no path if the user cancels.
QStringList askForProfileFolder(QWidget* parent, const QString& title);
QStringList askForTraceFiles(QWidget* parent, const QString& title);

/// The first path with the home folder as "~", and how many more there are.
QString describePaths(const QStringList& paths);

} // namespace rankline
