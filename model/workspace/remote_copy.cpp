#include "model/workspace/remote_copy.h"

#include "model/base/writing.h"
#include "model/run/analysis_version.h"
#include "model/store/file_format.h"
#include "model/workspace/rank_store.h"
#include "model/workspace/remote_path.h"
#include "model/workspace/remote_protocol.h"
#include "model/workspace/workspace_list.h"

#include <QCborArray>
#include <QFileInfo>

namespace rankline {

RemoteCopy::RemoteCopy(const QStringList& inputs, const ImportOptions& options) : m_options(options)
{
    QString host;
    QCborArray paths;
    for (const QString& input : inputs) {
        const RemotePath remote = RemotePath::parse(input).value_or(RemotePath());
        host = remote.host;
        paths << remote.path;
    }
    try {
        m_session = std::make_unique<SshSession>(host, options.cancel);
    } catch (const RemoteProgramMissing& missing) {
        if (!options.installsRemotely || !missing.canInstall)
            throw;
        installOnHost(host, options.cancel);
        m_session = std::make_unique<SshSession>(host, options.cancel);
    }
    m_session->send({{u"paths"_s, paths},
                     {u"exports"_s, options.exportsReports},
                     {u"language"_s, Text::tr("en", "the code of this language")}});
    QCborMap message = m_session->receive();
    for (; message.contains(u"progress"_s); message = m_session->receive()) {
        const QCborArray figures = message.value(u"progress"_s).toArray();
        const auto figure = [&](int place, qint64 most) {
            return std::clamp<qint64>(figures[place].toInteger(), 0, most);
        };
        constexpr qint64 mostBytes = qint64{1} << 50;
        m_progress = {figure(0, mostBytes), figure(1, mostBytes), int(figure(2, 1 << 30)), int(figure(3, 1 << 30))};
        m_progress.stage = figures[4].toBool() ? ImportProgress::Stage::Analysing : ImportProgress::Stage::Importing;
        report();
    }
    readOffer(message, host);
    m_manifest.inputs = inputs;
}

void RemoteCopy::readOffer(const QCborMap& offer, const QString& host)
{
    m_manifest = manifestFromMessage(offer, host);
    const QCborArray files = offer[u"files"_s].toArray();
    if (m_manifest.sources.empty() || files.size() != std::ssize(m_manifest.sources))
        rejectMessage();
    for (const auto& value : files) {
        const QCborMap file = value.toMap();
        constexpr qint64 mostBytes = qint64{1} << 40;
        Offer& own = m_files.emplace_back(Offer{std::clamp<qint64>(file[u"bytes"_s].toInteger(), 0, mostBytes),
                                                file[u"checksum"_s].toInteger(), int(file[u"urgency"_s].toInteger())});
        if (own.bytes == 0)
            own.failure =
                Diagnostic{.problem = problemWithCode(file[u"problem"_s].toString()).value_or(Problem::Unreadable),
                           .detail = file[u"detail"_s].toString()};
    }
    m_verdict = offer[u"verdict"_s].toString();
    if (offer[u"analysis"_s].toString() != toText(analysisVersion()) || !offer.contains(u"results"_s))
        return;
    m_results = fromStored<RunResults>(offer[u"results"_s]);
    for (Diagnostic& diagnostic : m_results->diagnostics)
        diagnostic.source = diagnostic.source.isEmpty() ? QString() : RemotePath{host, diagnostic.source}.text();
}

void RemoteCopy::report()
{
    if (m_options.progress)
        m_options.progress(m_progress);
}

void RemoteCopy::fetch(const QString& workspace, const std::function<bool(std::size_t)>& isHere,
                       const std::function<void(std::size_t)>& arrived)
{
    const auto pathOf = [&](std::size_t source) {
        return ranksFolderOf(workspace) + u'/' + rankFileName(m_manifest.sources[source].key);
    };
    // An import never gives the same bytes twice, so a part is continued only from the file that it began with.
    const auto partialOf = [&](std::size_t source) {
        return fill(u"%1.%2.tmp"_s, pathOf(source),
                    QString::asprintf("%016llx%016llx", qulonglong(m_files[source].checksum),
                                      qulonglong(m_files[source].bytes)));
    };
    m_progress = {.sourcesTotal = int(m_files.size()), .stage = ImportProgress::Stage::Fetching, .verdict = m_verdict};
    std::vector<std::pair<std::size_t, qint64>> wanted; // with the offset
    for (std::size_t source = 0; source < m_files.size(); ++source) {
        if (m_files[source].failure || isHere(source)) {
            arrived(source);
            ++m_progress.sourcesDone;
            continue;
        }
        const qint64 offset = std::min<qint64>(QFileInfo(partialOf(source)).size(), m_files[source].bytes);
        wanted.emplace_back(source, offset);
        m_progress.bytesTotal += m_files[source].bytes - offset;
    }
    report();
    std::ranges::stable_sort(wanted, std::greater(), [&](const auto& own) { return m_files[own.first].urgency; });
    QCborArray request;
    for (const auto& [source, offset] : wanted)
        request << QCborArray{qint64(source), offset};
    m_session->send({{u"wanted"_s, request}});
    makeWorkspaceFolder(ranksFolderOf(workspace));
    for (const auto& [source, offset] : wanted) {
        // Two that fetch at once write the same bytes to the same places.
        QFile partial(partialOf(source));
        if (!partial.open(QIODevice::ReadWrite | QIODevice::Unbuffered) || !partial.seek(offset))
            failToWriteWorkspace(workspace, partial.errorString());
        receiveFile(partial, m_files[source].bytes);
        partial.close();
        try {
            RankFile::open(partial.fileName(), std::make_shared<BlockCache>());
        } catch (const Error& error) {
            if (partial.remove() || !isHere(source))
                throw Error(fill(Text::tr("The copy of %1 arrived damaged, and is fetched anew next time: %2"),
                                 m_manifest.sources[source].source.path(), error.message()));
        }
        try {
            renameOver(partial.fileName(), pathOf(source)); // over a damaged one, if any
        } catch (const Error& error) {
            if (!isHere(source))
                failToWriteWorkspace(workspace, error.message());
        }
        arrived(source);
        ++m_progress.sourcesDone;
        report();
    }
}

void RemoteCopy::receiveFile(QFile& partial, std::int64_t bytes)
{
    while (partial.pos() < bytes) {
        const QByteArray piece = m_session->receive().value(u"bytes"_s).toByteArray();
        if (piece.isEmpty() || piece.size() > bytes - partial.pos())
            rejectMessage();
        if (partial.write(piece) != piece.size())
            failToWriteWorkspace(QFileInfo(partial).path(), partial.errorString());
        m_progress.bytesDone += piece.size();
        report();
    }
}

} // namespace rankline
