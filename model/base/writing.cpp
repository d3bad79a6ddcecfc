#include "model/base/writing.h"

#include "model/base/error.h"
#include "model/base/system_path.h"
#include "model/base/text.h"

#include <QDir>
#include <QFile>

#include <filesystem>

namespace rankline {

void writeAll(QFileDevice& file, QByteArrayView bytes)
{
    // The write that fills a disk is only short. It is the next one that tells why.
    while (!bytes.isEmpty()) {
        const qint64 written = file.write(bytes.data(), bytes.size());
        if (written <= 0)
            throw Error(file.errorString());
        bytes = bytes.sliced(written);
    }
}

void makeFolder(const QString& path)
{
    if (!QDir().mkpath(path)) {
        const QString cause = qt_error_string();
        throw Error(fill(Text::tr("the folder cannot be created (%1)"), cause));
    }
}

void makePrivateFolder(const QString& path)
{
    if (!QDir().mkdir(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner)) {
        const QString cause = qt_error_string();
        throw Error(fill(Text::tr("the folder cannot be created (%1)"), cause));
    }
}

void copyFile(const QString& from, const QString& to)
{
    constexpr qint64 pieceBytes = 1 << 20;
    QFile source(from);
    if (!source.open(QIODevice::ReadOnly))
        throw Error(source.errorString());
    QFile copy(to);
    if (!copy.open(QIODevice::WriteOnly | QIODevice::NewOnly | QIODevice::Unbuffered))
        throw Error(copy.errorString());
    for (QByteArray piece = source.read(pieceBytes); !piece.isEmpty(); piece = source.read(pieceBytes))
        writeAll(copy, piece);
    if (source.error() != QFile::NoError)
        throw Error(source.errorString());
}

void renameOver(const QString& from, const QString& to)
{
    std::error_code error;
    std::filesystem::rename(systemPathOf(from).toStdU16String(), systemPathOf(to).toStdU16String(), error);
    if (error)
        throw Error(QString::fromLocal8Bit(error.message()));
}

} // namespace rankline
