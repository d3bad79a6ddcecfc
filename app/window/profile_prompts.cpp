#include "app/window/profile_prompts.h"

#include "app/window/preferences.h"
#include "model/base/text.h"

#include <QDir>
#include <QFileDialog>

namespace rankline {
namespace {

QString folderOfLatestProfile()
{
    const QString latest = Preferences().recentProfiles().value(0).value(0);
    return latest.isEmpty() ? QString() : QFileInfo(latest).path();
}

} // namespace

QStringList askForProfileFolder(QWidget* parent, const QString& title)
{
    const QString folder = QFileDialog::getExistingDirectory(parent, title, folderOfLatestProfile());
    return folder.isEmpty() ? QStringList() : QStringList{folder};
}

QStringList askForTraceFiles(QWidget* parent, const QString& title)
{
    return QFileDialog::getOpenFileNames(
        parent, title, folderOfLatestProfile(),
        Text::tr("Traces and archives (*.json *.gz *.zst *.db *.sqlite *.nsys-rep *.qdrep *.xplane.pb *trace_rank_* "
                 "*.pkl *.pickle *.zip *.tar *.tgz *.xz *.bz2);;All files (*)"));
}

QString describePaths(const QStringList& paths)
{
    QString first = paths.value(0);
    if (first.startsWith(QDir::homePath() + u'/'))
        first.replace(0, QDir::homePath().size(), u'~');
    first = printable(QDir::toNativeSeparators(first));
    return paths.size() > 1 ? fill(Text::tr("%1 and %2 more"), first, paths.size() - 1) : first;
}

} // namespace rankline
