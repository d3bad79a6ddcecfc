#include "model/base/system_path.h"

#include "model/base/text.h"

#include <QDir>

namespace rankline {

QString systemPathOf(const QString& path)
{
    QString native = QDir::toNativeSeparators(QFileInfo(path).absoluteFilePath());
#ifdef Q_OS_WIN
    native = native.startsWith(uR"(\\)") ? uR"(\\?\UNC)"_s + native.sliced(1) : uR"(\\?\)"_s + native;
#endif
    return native;
}

} // namespace rankline
