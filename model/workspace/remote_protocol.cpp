#include "model/workspace/remote_protocol.h"

#include "model/base/limits.h"
#include "model/import/ingest/ingest.h"
#include "model/store/file_format.h"
#include "model/workspace/remote_path.h"

#include <QCborArray>
#include <QRegularExpression>
#include <QtEndian>

namespace rankline {

QByteArray protocolGreeting()
{
    return fill(u"%1protocol 1 format %2 importer %3"_s, toText(greetingMark), formatVersion, importerVersion)
        .toLatin1();
}

QByteArray framedMessage(const QCborMap& message)
{
    const QByteArray bytes = message.toCborValue().toCbor();
    QByteArray header(messageHeaderBytes, '\0');
    qToBigEndian(quint32(bytes.size()), header.data());
    return header + bytes;
}

qsizetype messageLength(const QByteArray& header)
{
    // The manifest and the findings of a thousand ranks take a few megabytes.
    constexpr quint32 mostBytes = 256 << 20;
    const auto length = qFromBigEndian<quint32>(header.constData());
    if (length > mostBytes)
        rejectMessage();
    return length;
}

QCborMap manifestToMessage(const Manifest& manifest)
{
    QCborArray sources;
    for (const SourceEntry& entry : manifest.sources) {
        const Source& source = entry.source;
        sources << QCborMap{{u"format"_s, source.format},
                            {u"files"_s, QCborArray::fromStringList(source.files)},
                            {u"side_files"_s, QCborArray::fromStringList(source.sideFiles)},
                            {u"home"_s, source.home},
                            {u"rank"_s, source.rank.value_or(-1)},
                            {u"key"_s, entry.key},
                            {u"bytes"_s, qint64(entry.bytes)},
                            {u"archive"_s, entry.archive}};
    }
    QCborArray diagnostics;
    for (const Diagnostic& diagnostic : manifest.diagnostics)
        diagnostics << QCborArray{diagnostic.code(), diagnostic.source, diagnostic.detail, qint64(diagnostic.count)};
    return {{u"sources"_s, sources}, {u"diagnostics"_s, diagnostics}};
}

Manifest manifestFromMessage(const QCborMap& message, const QString& host)
{
    const auto pathOf = [&](const QCborValue& path) {
        return path.toString().isEmpty() ? QString() : RemotePath{host, path.toString()}.text();
    };
    const auto pathsOf = [&](const QCborValue& list) {
        QStringList paths;
        for (const auto& path : list.toArray())
            paths << pathOf(path);
        return paths;
    };
    // A key becomes the name of a file.
    static const QRegularExpression key(uR"(\A[0-9a-f]{20}\z)"_s);
    Manifest manifest;
    QSet<QString> keys;
    for (const auto& value : message[u"sources"_s].toArray()) {
        const QCborMap own = value.toMap();
        const qint64 rank = own[u"rank"_s].toInteger(-1);
        const SourceEntry& entry = manifest.sources.emplace_back(
            SourceEntry{.source = {int(own[u"format"_s].toInteger()), pathsOf(own[u"files"_s]),
                                   pathsOf(own[u"side_files"_s]), pathOf(own[u"home"_s]),
                                   rank >= 0 && rank < limits::ranks ? std::optional(int(rank)) : std::nullopt},
                        .key = own[u"key"_s].toString(),
                        .bytes = own[u"bytes"_s].toInteger(),
                        .archive = pathOf(own[u"archive"_s])});
        if (entry.source.files.isEmpty() || !entry.key.contains(key) ||
            (keys << entry.key).size() != std::ssize(manifest.sources))
            rejectMessage();
    }
    for (const auto& value : message[u"diagnostics"_s].toArray()) {
        const QCborArray own = value.toArray();
        if (const auto problem = problemWithCode(own[0].toString()))
            manifest.diagnostics.push_back({*problem, pathOf(own[1]), own[2].toString(), own[3].toInteger()});
    }
    return manifest;
}

void rejectMessage()
{
    throw Error(Text::tr("The other side sent something that is no message of Rankline's."));
}

} // namespace rankline
