#include "tests/support/profiles.h"

#include <QDirIterator>

namespace rankline::test {

QString sharedData(const QString& relativePath)
{
    return QDir::cleanPath(QStringLiteral(RANKLINE_SOURCE_DIR "/../shared/data/") + relativePath);
}

QString sampleProfile()
{
    return QStringLiteral(RANKLINE_SOURCE_DIR "/resources/sample");
}

QByteArray readFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(path + u": "_s + file.errorString());
    return file.readAll();
}

QString writeFile(const QString& path, const QByteArray& content)
{
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        throw Error(path + u": "_s + file.errorString());
    return path;
}

QString copyFolder(const QString& source, const QString& target)
{
    for (QDirIterator files(source, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString path = files.next();
        writeFile(target + u'/' + QDir(source).relativeFilePath(path), readFile(path));
    }
    return target;
}

OpenedProfile::OpenedProfile(const QStringList& paths) : workspace(std::make_shared<Workspace>(paths, folder.path()))
{
    workspace->import();
    capture = workspace->capture(0);
}

} // namespace rankline::test
