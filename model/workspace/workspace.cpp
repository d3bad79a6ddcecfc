#include "model/workspace/workspace.h"

#include "model/base/interruption.h"
#include "model/base/system_path.h"
#include "model/import/formats/report_export.h"
#include "model/run/result_cache.h"
#include "model/workspace/capture_list.h"
#include "model/workspace/opening.h"
#include "model/workspace/remote_copy.h"
#include "model/workspace/unpacked_archives.h"
#include "model/workspace/workspace_database.h"
#include "model/workspace/workspace_list.h"

#include <QDir>
#include <QRegularExpression>

namespace rankline {

struct Workspace::State {
    explicit State(WorkspacePlan plan)
        : folder(std::move(plan.folder)), inputs(plan.manifest.inputs),
          manifest(std::make_shared<Manifest>(std::move(plan.manifest))), isSnapshot(plan.isSnapshot),
          isRemote(plan.isRemote), unlistedArchives(std::move(plan.archives))
    {
    }

    QString folder;
    QStringList inputs;
    std::shared_ptr<const Manifest> manifest; ///< of what is shown; the workspace may keep more
    bool isSnapshot;
    bool isRemote; ///< until its ranks are here
    QStringList unlistedArchives;
    WorkspaceDatabase database{folder};
    std::shared_ptr<BlockCache> cache = std::make_shared<BlockCache>();
    mutable std::mutex mutex;
    std::vector<RankStore::Outcome> outcomes{manifest->sources.size()};
    mutable std::shared_ptr<const CaptureList> captureList; ///< of the outcomes, once it was asked for

    std::shared_ptr<const Manifest> shownManifest() const
    {
        const std::lock_guard lock(mutex);
        return manifest;
    }

    /// Only unpacking tells what an archive holds, and that may take long, so it is part of the first import.
    void listArchives(UnpackedArchives& archives, const ImportOptions& options)
    {
        if (unlistedArchives.isEmpty())
            return;
        const Manifest stored = database.exists() ? database.readManifest() : Manifest();
        Manifest whole = *manifest;
        ImportProgress progress;
        for (const QString& archive : std::as_const(unlistedArchives))
            progress.bytesTotal += QFileInfo(archive).size();
        for (const QString& archive : std::as_const(unlistedArchives)) {
            const std::int64_t size = QFileInfo(archive).size();
            archives.list(archive, stored, whole, [&](std::int64_t position) {
                if (options.progress)
                    options.progress({progress.bytesDone + std::min(position, size), progress.bytesTotal});
            });
            progress.bytesDone += size;
        }
        if (whole.sources.empty())
            throw Error(explainNoSources(whole));
        std::ranges::stable_sort(whole.sources, comesBefore, &SourceEntry::source);
        const std::lock_guard lock(mutex);
        outcomes.resize(whole.sources.size());
        manifest = std::make_shared<Manifest>(std::move(whole));
        captureList.reset();
        unlistedArchives.clear();
    }

    /// Before any rank file is written, so that the next opening knows what a killed import was doing.
    void recordManifest(const RankStore& store) const
    {
        const auto merge = [&](const Manifest& stored) {
            return isSnapshot ? stored
                              : mergeManifests(stored, *manifest, [&](const QString& key) { return store.has(key); });
        };
        bool isOnlyOld = false;
        if (database.exists()) {
            const Manifest stored = database.readManifest();
            isOnlyOld = merge(stored).isSameAs(stored);
            if (isOnlyOld && database.isCurrent())
                return;
        }
        try {
            database.changeManifest(merge);
        } catch (const StorageError&) {
            if (!isOnlyOld) // a read-only workspace stays in its format
                throw;
        }
    }

    RankStore::Outcome obtain(const RankStore& store, const SourceEntry& entry, RankStore::Request request,
                              const ImportRules& rules) const
    {
        request.key = entry.key;
        if (isSnapshot ? entry.isUnchanged() : QFile::exists(entry.file()))
            request.source = &entry.source;
        RankStore::Outcome outcome = store.obtain(request);
        bool isEarlier = entry.isStale;
        if (isSnapshot && outcome.ranks.empty() && store.has(entry.previousKey)) {
            request = {entry.previousKey, nullptr, request.verify, request.read};
            outcome = store.obtain(request);
            isEarlier = true;
        }
        if (outcome.ranks.empty())
            return outcome;
        if (!rules.isEmpty())
            outcome.ranks = store.obtainUnder(rules, request, outcome.ranks);
        if (isEarlier)
            outcome.failure = Diagnostic{.problem = Problem::EarlierImport};
        return outcome;
    }

    /// Gives the findings that the other side made, if they hold here too.
    std::optional<RunResults> fetchRanks(const ImportRules& rules, const ImportOptions& options)
    {
        std::optional<RemoteCopy> copy;
        try {
            copy.emplace(inputs, options);
        } catch (const RemoteProgramMissing&) {
            throw;
        } catch (const Error& error) {
            if (!database.exists())
                throw;
            throw Error(
                error.message() + u'\n' +
                fill(Text::tr("You can open the copy that was fetched last time without a connection: %1"), folder));
        }
        {
            const std::lock_guard lock(mutex);
            manifest = std::make_shared<Manifest>(copy->manifest());
            outcomes.assign(manifest->sources.size(), {});
            captureList.reset();
        }
        const RankStore store(folder, cache);
        recordManifest(store);
        const auto open = [&](std::size_t source) {
            const RankStore::Request request{.key = manifest->sources[source].key,
                                             .read = {.threads = options.jobs, .cancel = options.cancel}};
            RankStore::Outcome outcome = store.obtain(request);
            if (!outcome.ranks.empty() && !rules.isEmpty())
                outcome.ranks = store.obtainUnder(rules, request, outcome.ranks);
            return outcome;
        };
        std::map<std::size_t, RankStore::Outcome> here;
        copy->fetch(
            folder, [&](std::size_t source) { return !(here[source] = open(source)).ranks.empty(); },
            [&](std::size_t source) {
                const std::optional<Diagnostic> failure = copy->failureOf(source);
                record(source, failure                      ? RankStore::Outcome{{}, failure}
                               : here[source].ranks.empty() ? open(source)
                                                            : here[source]);
            });
        isRemote = false;
        return rules.isEmpty() ? copy->results() : std::nullopt;
    }

    void record(std::size_t source, RankStore::Outcome outcome)
    {
        const std::lock_guard lock(mutex);
        outcomes[source] = std::move(outcome);
        captureList.reset();
    }

    std::shared_ptr<const CaptureList> captures() const
    {
        const std::lock_guard lock(mutex);
        if (!captureList)
            captureList = std::make_shared<CaptureList>(manifest, outcomes);
        return captureList;
    }

    /// Throws Error unless one of these sources was read.
    void checkAnyRead(const std::vector<std::size_t>& sources) const
    {
        constexpr qsizetype mostLines = 12;
        const std::lock_guard lock(mutex);
        QStringList failures;
        for (const std::size_t source : sources) {
            const RankStore::Outcome& outcome = outcomes[source];
            if (!outcome.ranks.empty())
                return;
            if (outcome.failure && failures.size() < mostLines)
                failures << manifest->sources[source].source.path() + u": "_s + outcome.failure->message();
        }
        if (!failures.isEmpty())
            throw Error(failures.join(u'\n'));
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

QString Workspace::resultsFolder() const
{
    return resultsFolderOf(m_state->folder);
}

QStringList Workspace::inputs() const
{
    return m_state->inputs;
}

QString Workspace::name() const
{
    const QFileInfo first(inputs().value(0));
    return inputs().size() > 1 ? first.dir().dirName() : first.fileName();
}

void Workspace::import(const ImportOptions& options)
{
    State& state = *m_state;
    const InterruptionGuard interruption(options.cancel);
    if (state.isRemote)
        return fetch(options);
    UnpackedArchives archives(state.folder, options.cancel, options.exportsReports);
    state.listArchives(archives, options);
    const std::vector<SourceEntry>& sources = state.manifest->sources;
    const bool isShard = options.shardCount > 1;
    const RankStore store(state.folder, state.cache);
    state.recordManifest(store);
    const ImportRules saved = isShard ? ImportRules() : readImportRules(loadSettings());
    const ImportRules rules = (options.usesSavedRules ? saved : ImportRules()).with(options.moreRules);

    std::vector<std::size_t> own;
    ImportProgress progress;
    for (auto index = std::size_t(options.shard); index < sources.size(); index += std::size_t(options.shardCount)) {
        own.push_back(index);
        if (!sources[index].archive.isEmpty())
            archives.expect(sources[index].source, !store.has(sources[index].key));
        progress.isExporting |=
            options.exportsReports && isReport(sources[index].source) && !store.has(sources[index].key);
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

    // Reading every byte on opening is cheap up to this size. Beyond it, each block's own checksum has to do.
    constexpr std::int64_t smallWorkspace = std::int64_t{1} << 30;
    const bool verify = options.verifyAll || store.bytes() <= smallWorkspace;
    parallelFor(own.size(), options.jobs, [&](std::size_t position) {
        options.cancel.check();
        const SourceEntry& entry = sources[own[position]];
        std::atomic<std::int64_t> reported = 0;
        // Many sources take a thread each; few share the threads out.
        const ReadOptions read{.threads = (options.jobs - 1) / int(own.size()) + 1,
                               .cancel = options.cancel,
                               .advance = [&](std::int64_t bytes) {
                                   reported += bytes;
                                   advance(bytes, 0);
                               }};
        const RankStore::Outcome outcome =
            state.obtain(store, entry, {.verify = verify, .read = read, .archives = &archives}, rules);
        for (const auto& rank : options.defersCalls ? StoredRanks() : outcome.ranks)
            rank->summary().collectives.unpack();
        state.record(own[position], outcome);
        advance(entry.bytes - reported, 1);
    });
    if (!isShard && state.database.isCurrent()) {
        // In this order, a file that another process has just added is in the manifest too.
        const RankStore after(state.folder, state.cache);
        after.removeLeftovers(state.database.readManifest(), {saved, rules});
    }
    state.checkAnyRead(own);
}

void Workspace::fetch(const ImportOptions& options)
{
    State& state = *m_state;
    if (options.shardCount > 1)
        throw UsageError(Text::tr("Run the shards on the machine that has the profile."));
    const ImportRules saved = readImportRules(loadSettings());
    const ImportRules rules = (options.usesSavedRules ? saved : ImportRules()).with(options.moreRules);
    const std::optional<RunResults> results = state.fetchRanks(rules, options);
    RankStore(state.folder, state.cache).removeLeftovers(state.database.readManifest(), {saved, rules});
    const std::shared_ptr<const Capture> newest = capture(newestCapture());
    if (results && std::ranges::equal(results->report.ranks, newest->ranks, {}, &RankWaits::rank, &Rank::number))
        ResultCache(resultsFolder(), *newest).save(*results);
}

std::shared_ptr<const Manifest> Workspace::manifest() const
{
    return m_state->shownManifest();
}

std::vector<StoredSource> Workspace::storedSources() const
{
    const std::lock_guard lock(m_state->mutex);
    return m_state->outcomes;
}

QStringList Workspace::exportableReports() const
{
    const std::lock_guard lock(m_state->mutex);
    QStringList reports;
    for (std::size_t index = 0; index < m_state->outcomes.size(); ++index) {
        const Source& source = m_state->manifest->sources[index].source;
        const RankStore::Outcome& outcome = m_state->outcomes[index];
        if (isReport(source) && outcome.failure && outcome.failure->problem == Problem::Unreadable)
            reports << source.path();
    }
    return !reports.isEmpty() && isReportExporterInstalled() ? reports : QStringList();
}

QStringList Workspace::captureNames() const
{
    return m_state->captures()->names();
}

int Workspace::newestCapture() const
{
    return m_state->captures()->newest();
}

std::vector<std::shared_ptr<const Capture>> Workspace::earlierCyclesOf(const Capture& capture) const
{
    return m_state->captures()->earlierCyclesOf(capture);
}

QString Workspace::titleOf(int capture) const
{
    const QStringList names = captureNames();
    return names.size() > 1 ? fill(Text::tr("%1 (capture %2)"), name(), names.value(capture)) : name();
}

std::shared_ptr<const Capture> Workspace::capture(int index) const
{
    return m_state->captures()->at(index);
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
    static const QRegularExpression figure(uR"(\.(png|svg|pdf|html?)$)"_s, QRegularExpression::CaseInsensitiveOption);
    const QString target = resolvedPath(path);
    bool isOurs = target.startsWith(m_state->database.path(), pathCase) ||
                  liesIn(target, {ranksFolderOf(m_state->folder), resultsFolder()});
    if (QFile::exists(target)) {
        // A profiler writes more than Rankline reads, so in its folders only a figure is taken for the user's own.
        const bool mayBeProfilers = !target.contains(figure);
        isOurs |= mayBeProfilers && liesIn(target, inputs());
        const auto manifest = m_state->shownManifest();
        for (const SourceEntry& entry : manifest->sources) {
            const Source& source = entry.source;
            isOurs |= resolvedPath(entry.file()).compare(target, pathCase) == 0;
            for (const QString& file : source.files + source.sideFiles)
                isOurs |= resolvedPath(file).compare(target, pathCase) == 0;
            const QString home = source.sideFiles.isEmpty() || source.home != source.path()
                                     ? source.home
                                     : QFileInfo(source.home).path();
            isOurs |= mayBeProfilers && liesIn(target, {resolvedPath(home)});
        }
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
