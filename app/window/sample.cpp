#include "app/window/sample.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>

namespace rankline {

QString installSample()
{
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + u"/sample"_s);
    folder.mkpath(u"."_s);
    for (const QFileInfo& bundled : QDir(u":/sample"_s).entryInfoList(QDir::Files)) {
        const QString path = folder.filePath(bundled.fileName());
        // Writing it again would change its time, and so have it imported again.
        if (QFileInfo(path).size() == bundled.size())
            continue;
        QFile source(bundled.filePath());
        QSaveFile copy(path);
        if (!source.open(QIODevice::ReadOnly) || !copy.open(QIODevice::WriteOnly) || copy.write(source.readAll()) < 0 ||
            !copy.commit())
            throw Error(fill(Text::tr("The sample cannot be copied to %1: %2"), path, copy.errorString()));
    }
    return folder.path();
}

} // namespace rankline
