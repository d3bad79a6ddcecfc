#include "model/run/result_cache.h"

#include "model/base/text.h"
#include "model/run/analysis_version.h"
#include "model/store/own_files.h"

#include <QCborArray>
#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QSaveFile>

namespace rankline {
namespace {

/// The reports, summaries and predictions of some captures, languages and rules. Those that were used last stay.
constexpr qsizetype mostCachedResults = 64;

} // namespace

QString ResultCache::pathOf(const QCborArray& question) const
{
    // Findings are sentences, and any translated text tells the language.
    QCborArray key{toText(analysisVersion()), Text::tr("Computing"), formatRanks(m_capture.missingRanks),
                   toStored(m_capture.diagnostics), question};
    for (const Rank& rank : m_capture.ranks)
        key << rank.number << rank.host << rank.source << rank.summary().part << qint64(rank.summary().checksum);
    for (const Rank& rank : m_capture.snapshots ? m_capture.snapshots->ranks : std::vector<Rank>())
        key << rank.number << rank.source << qint64(rank.summary().checksum);
    const QByteArray hash = QCryptographicHash::hash(key.toCborValue().toCbor(), QCryptographicHash::Sha1);
    return fill(u"%1/%2.results"_s, m_folder, QString::fromLatin1(hash.toHex()));
}

QCborValue ResultCache::read(const QCborArray& question) const
{
    if (m_folder.isEmpty())
        return {};
    QFile file(pathOf(question));
    if (!file.open(QIODevice::ReadOnly) || file.read(resultsMark.size()) != resultsMark.toByteArray())
        return {};
    const QByteArray frame = file.readAll();
    if (QFile used(file.fileName()); used.open(QIODevice::Append | QIODevice::ExistingOnly))
        used.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime);
    return QCborValue::fromCbor(QByteArray::fromStdString(decompress({frame.data(), std::size_t(frame.size())})));
}

void ResultCache::write(const QCborArray& question, const QByteArray& cbor) const
{
    QDir().mkdir(m_folder);
    const QFileInfoList newestFirst = markedResultsIn(m_folder);
    for (const QFileInfo& old : newestFirst.mid(mostCachedResults - 1))
        QFile::remove(old.filePath());
    if (QSaveFile file(pathOf(question)); file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) {
        const QByteArray marked = compress({cbor.data(), std::size_t(cbor.size())}).prepend(resultsMark);
        if (file.write(marked) == marked.size())
            file.commit();
    }
}

} // namespace rankline
