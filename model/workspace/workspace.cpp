#include "model/workspace/workspace.h"

#include "model/sources/captures.h"
#include "model/workspace/importer.h"
#include "model/workspace/job_diagnostics.h"
#include "model/workspace/opening.h"

#include <QDateTime>
#include <QDir>
#include <QSet>

namespace rankline {

struct Workspace::State {
    /// What has become of a source: neither is set while it waits.
    struct Outcome {
        std::shared_ptr<const RankFile> file;
        std::optional<Diagnostic> failure;
    };

    explicit State(WorkspacePlan plan) : folder(std::move(plan.folder)), manifest(std::move(plan.manifest)) {}

    QString folder;
    Manifest manifest;
    WorkspaceDatabase database{folder};
    std::shared_ptr<BlockCache> cache = std::make_shared<BlockCache>();
    mutable std::mutex mutex;
    std::vector<Outcome> outcomes{manifest.sources.size()};

    QString rankFolder() const { return folder + u"/ranks"_s; }
    QString rankPath(const SourceEntry& entry) const { return rankFolder() + u'/' + entry.rankFile; }

    void recordManifest(bool isShard) const
    {
        if (database.exists()) {
            const Manifest stored = database.readManifest(!isShard);
            if (stored.isSameAs(manifest))
                return;
            checkSameProfile(stored, manifest, folder);
        }
        database.writeManifest(manifest);
    }

    /// Reading every byte on opening is cheap up to this size. Beyond it, each block's own checksum has to do.
    bool isSmall() const
    {
        std::int64_t bytes = 0;
        for (const SourceEntry& entry : manifest.sources)
            bytes += QFileInfo(rankPath(entry)).size();
        return bytes <= std::int64_t{1} << 30;
    }

    /// The stored rank file, or else why there is none.
    Outcome openStored(const SourceEntry& entry, bool verify) const
    {
        QString reason = Text::tr("it was never imported");
        try {
            if (QFile::exists(rankPath(entry)))
                return {std::make_shared<RankFile>(rankPath(entry), cache, verify), {}};
        } catch (const NewerFormatError&) {
            throw;
        } catch (const Error& error) {
            reason = fill(Text::tr("%1 is damaged: %2"), rankPath(entry), error.message());
        }
        return {nullptr, Diagnostic{.problem = Problem::NotImported, .source = entry.source.path(), .detail = reason}};
    }

    Outcome importAnew(const SourceEntry& entry, bool isDamaged, const ReadOptions& options) const
    {
        QDir().mkpath(rankFolder());
        if (isDamaged)
            QFile::remove(rankPath(entry));
        try {
            importSource(entry.source, rankPath(entry), options);
            return {std::make_shared<RankFile>(rankPath(entry), cache, false), {}};
        } catch (const StorageError&) {
            // Another process may have finished the same rank, and cleared our unfinished file away.
            if (Outcome theirs = openStored(entry, true); theirs.file)
                return theirs;
            throw;
        } catch (const Error& error) {
            return {
                nullptr,
                Diagnostic{.problem = Problem::Unreadable, .source = entry.source.path(), .detail = error.message()}};
        }
    }

    /// Rank files of sources that changed, and what killed imports left behind.
    void removeLeftovers() const
    {
        QSet<QString> current;
        for (const SourceEntry& entry : manifest.sources)
            current << entry.rankFile;
        const QDir ranks(rankFolder());
        for (const QString& name : ranks.entryList(rankFilePatterns(), QDir::Files, QDir::Unsorted)) {
            const QString finished = name.section(u'.', 0, 1);
            if (!current.contains(finished) || (name != finished && ranks.exists(finished)))
                QFile::remove(ranks.filePath(name));
        }
    }

    std::vector<Outcome> snapshot() const
    {
        const std::lock_guard lock(mutex);
        return outcomes;
    }

    /// The number inside a trace counts, and may stand at its very end, so ranks settle only as they are imported.
    std::vector<CapturePlan> plan(const std::vector<Outcome>& known) const
    {
        std::vector<Recording> recordings;
        for (const SourceEntry& entry : manifest.sources) {
            const auto& file = known[recordings.size()].file;
            recordings.push_back({entry.source.home, file ? file->summary().recordedRank : entry.source.rank});
        }
        return planCaptures(recordings);
    }
};

Workspace::Workspace(const QStringList& paths, const QString& folder)
    : m_state(std::make_unique<State>(planWorkspace(paths, folder)))
{
}

Workspace::~Workspace() = default;

QString Workspace::folder() const
{
    return m_state->folder;
}

QStringList Workspace::inputs() const
{
    return m_state->manifest.inputs;
}

QString Workspace::name() const
{
    const QFileInfo first(inputs().value(0));
    return inputs().size() > 1 ? first.dir().dirName() : first.fileName();
}

void Workspace::import(const ImportOptions& options)
{
    State& state = *m_state;
    const std::vector<SourceEntry>& sources = state.manifest.sources;
    const bool isShard = options.shardCount > 1;
    state.recordManifest(isShard);

    std::vector<std::size_t> own;
    ImportProgress progress;
    for (auto index = std::size_t(options.shard); index < sources.size(); index += std::size_t(options.shardCount)) {
        own.push_back(index);
        progress.bytesTotal += sources[index].bytes;
        ++progress.sourcesTotal;
    }
    std::mutex progressMutex;
    const auto advance = [&](std::int64_t bytes, int finishedSources) {
        const std::lock_guard lock(progressMutex);
        progress.bytesDone += bytes;
        progress.sourcesDone += finishedSources;
        if (options.progress)
            options.progress(progress);
    };

    const bool verify = options.verifyAll || state.isSmall();
    parallelFor(own.size(), options.jobs, [&](std::size_t position) {
        options.cancel.check();
        const SourceEntry& entry = sources[own[position]];
        const bool existed = QFile::exists(state.rankPath(entry));
        State::Outcome outcome = state.openStored(entry, verify);
        std::atomic<std::int64_t> reported = 0;
        if (!outcome.file && QFile::exists(entry.source.path())) {
            // Many sources take a thread each; few share the threads out.
            const ReadOptions read{.threads = (options.jobs - 1) / int(own.size()) + 1,
                                   .cancel = options.cancel,
                                   .advance = [&](std::int64_t bytes) {
                                       reported += bytes;
                                       advance(bytes, 0);
                                   }};
            outcome = state.importAnew(entry, existed, read);
        }
        {
            const std::lock_guard lock(state.mutex);
            state.outcomes[own[position]] = std::move(outcome);
        }
        advance(entry.bytes - reported, 1);
    });
    if (!isShard)
        state.removeLeftovers();

    QStringList failures;
    for (const State::Outcome& outcome : state.snapshot()) {
        if (outcome.failure)
            failures << outcome.failure->source + u": "_s + outcome.failure->message();
    }
    if (!own.empty() && failures.size() == std::ssize(own))
        throw Error(failures.mid(0, 12).join(u'\n'));
}

QStringList Workspace::captureNames() const
{
    QStringList names;
    for (const CapturePlan& plan : m_state->plan(m_state->snapshot()))
        names << plan.name;
    return names;
}

std::shared_ptr<const Capture> Workspace::capture(int index) const
{
    const std::vector<State::Outcome> outcomes = m_state->snapshot();
    const std::vector<CapturePlan> plans = m_state->plan(outcomes);
    if (index < 0 || index >= std::ssize(plans))
        throw Error(
            fill(Text::tr("There is no capture %1. The captures are numbered 0 to %2."), index, plans.size() - 1));

    auto capture = std::make_shared<Capture>(Capture{.index = index, .diagnostics = m_state->manifest.diagnostics});
    QList<int> expected;
    bool isComplete = true;
    for (const auto [number, recording] : plans[std::size_t(index)].members) {
        const auto& [file, failure] = outcomes[recording];
        const Source& source = m_state->manifest.sources[recording].source;
        if (file || source.rank)
            expected << number;
        isComplete &= file || failure;
        if (failure)
            capture->diagnostics.push_back(*failure);
        if (!file)
            continue;
        capture->ranks.push_back({number, file->summary().host, source.path(), file});
        for (Diagnostic diagnostic : file->summary().diagnostics) {
            diagnostic.rank = number;
            capture->diagnostics.push_back(std::move(diagnostic));
        }
    }
    const QString profile = inputs().size() == 1 ? inputs().front() : QFileInfo(inputs().value(0)).path();
    if (isComplete)
        diagnoseJob(*capture, expected, profile);
    if (plans.size() > 1)
        capture->diagnostics.push_back(
            {.problem = Problem::SeveralCaptures, .source = profile, .count = std::ssize(plans)});
    std::stable_sort(capture->diagnostics.begin(), capture->diagnostics.end(),
                     [](const Diagnostic& a, const Diagnostic& b) { return a.severity() > b.severity(); });
    return capture;
}

Settings Workspace::loadSettings() const
{
    return m_state->database.exists() ? m_state->database.readSettings() : Settings();
}

void Workspace::saveSettings(const Settings& before, const Settings& after) const
{
    m_state->database.writeSettings(before, after);
}

void Workspace::checkExportTarget(const QString& path) const
{
    const QString target = resolvedPath(path);
    bool isOurs = target == m_state->database.path() || target.startsWith(m_state->rankFolder() + u'/');
    const auto isTarget = [&](const QString& file) { return resolvedPath(file) == target; };
    if (QFile::exists(target)) {
        for (const SourceEntry& entry : m_state->manifest.sources) {
            const QStringList files = entry.source.files + entry.source.sideFiles;
            isOurs |= std::any_of(files.begin(), files.end(), isTarget);
        }
        // The other forms of a timeline, and a profiler's summaries, belong to the profile too.
        isOurs |= target.contains(u"/ASCEND_PROFILER_OUTPUT/"_s) && target.contains(u".json"_s);
    }
    if (isOurs)
        throw Error(
            fill(Text::tr("%1 is part of the profile or its workspace and is never overwritten. Choose another name."),
                 path));
}

const BlockCache& Workspace::cache() const
{
    return *m_state->cache;
}

} // namespace rankline
