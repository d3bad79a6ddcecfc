#include "model/store/shared_file.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/base/writing.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QThread>
#include <QUuid>

// The lock is the folder <file>.lock, which holds one folder named by its holder's id. It is taken by renaming such a
// pair into place, which fails while another is there. The holder writes its draft in its own folder, so whoever moves
// that away breaks the lock for good: a holder that was only slow can no longer publish.

namespace rankline {
namespace {

/// It is held for milliseconds, so a holder that is seen for this long was killed or stalls.
constexpr std::chrono::seconds longestLock(5);
constexpr int mostLockAttempts = 4;
constexpr unsigned long lockPollMs = 10;

QString lockFolderOf(const QString& path)
{
    return path + u".lock"_s;
}

/// Where a holder's folder lies before and after it has the lock.
QString waitingFolderOf(const QString& path, const QString& id)
{
    return fill(u"%1.%2.turn"_s, path, id);
}

QString lockHolderOf(const QString& path)
{
    static const QRegularExpression id(uR"(\A[0-9a-f]{32}\z)"_s);
    return QDir(lockFolderOf(path)).entryList(QDir::Dirs | QDir::NoSymLinks).filter(id).value(0);
}

void removeDraftFolder(const QString& path, const QString& folder)
{
    QFile::remove(folder + u'/' + QFileInfo(path).fileName());
    QDir().rmdir(folder);
}

void releaseLock(const QString& path, const QString& id)
{
    const QString ended = waitingFolderOf(path, id);
    if (!id.isEmpty() && QDir().rename(lockFolderOf(path) + u'/' + id, ended))
        removeDraftFolder(path, ended);
    QDir().rmdir(lockFolderOf(path)); // which fails if the next holder has come
}

/// Windows replaces no file that is open, and a reader has it open for a moment only.
void renameOverReaders(const QString& draft, const QString& path)
{
    for (const QDeadlineTimer patience(longestLock / 2);; QThread::msleep(lockPollMs)) {
        try {
            return renameOver(draft, path);
        } catch (const Error&) {
            if (patience.hasExpired() || !QFile::exists(draft))
                throw;
        }
    }
}

void takeLock(const QString& path, const QString& id)
{
    const QString waiting = waitingFolderOf(path, id);
    const auto removal = qScopeGuard([&] {
        QDir().rmdir(waiting + u'/' + id);
        QDir().rmdir(waiting);
    });
    makeFolder(waiting + u'/' + id);
    QString holder;
    // Timed here, since the clocks of a cluster's nodes and of its file server may differ.
    for (QDeadlineTimer patience(longestLock);; QThread::msleep(lockPollMs)) {
        try {
            return renameOver(waiting, lockFolderOf(path));
        } catch (const Error& error) {
            if (const QString now = lockHolderOf(path); now != holder) {
                holder = now;
                patience.setRemainingTime(longestLock);
            } else if (patience.hasExpired() && holder.isEmpty()) {
                throw Error(lockFolderOf(path) + u": "_s + error.message());
            } else if (patience.hasExpired()) {
                releaseLock(path, holder);
                if (lockHolderOf(path) == holder) // it is another user's
                    throw Error(lockFolderOf(path) + u": "_s + error.message());
            }
            QDir().rmdir(lockFolderOf(path)); // Windows renames nothing over an empty folder
        }
    }
}

} // namespace

void replaceSharedFile(const QString& path, const std::function<void(const QString& draft)>& write)
{
    if (!QFileInfo(QFileInfo(path).path()).isDir())
        throw Error(Text::tr("the folder is gone"));
    // Renaming would replace even a file that is protected.
    if (QFile file(path); file.exists() && !file.open(QIODevice::ReadWrite | QIODevice::ExistingOnly))
        throw Error(file.errorString());
    for (int attempt = 1;; ++attempt) {
        const QString id = QUuid::createUuid().toString(QUuid::Id128);
        takeLock(path, id);
        const auto ending = qScopeGuard([&] { releaseLock(path, id); });
        const QString draft = fill(u"%1/%2/%3"_s, lockFolderOf(path), id, QFileInfo(path).fileName());
        try {
            write(draft);
            if (QFile::exists(path))
                QFile::setPermissions(draft, QFile::permissions(path));
            return renameOverReaders(draft, path);
        } catch (const Error&) {
            if (lockHolderOf(path) == id || attempt == mostLockAttempts)
                throw;
        }
    }
}

void removeAbandonedLocks(const QString& path)
{
    releaseLock(path, lockHolderOf(path));
    const QFileInfo file(path);
    for (const QFileInfo& waiting : file.dir().entryInfoList({waitingFolderOf(file.fileName(), QString(32, u'?'))},
                                                             QDir::Dirs | QDir::NoSymLinks)) {
        QDir(waiting.filePath()).rmdir(waiting.fileName().section(u'.', -2, -2));
        removeDraftFolder(path, waiting.filePath());
    }
}

} // namespace rankline
