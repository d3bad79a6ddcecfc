#pragma once

#include "model/base/parallel.h"
#include "model/base/settings.h"
#include "model/import/ingest/import_rules.h"
#include "model/store/capture.h"

namespace rankline {

struct Manifest;

struct ImportProgress {
    /// A remote profile is imported and analysed there, and then fetched.
    enum class Stage { Importing, Analysing, Fetching };

    std::int64_t bytesDone = 0;
    std::int64_t bytesTotal = 0;
    int sourcesDone = 0;
    int sourcesTotal = 0;     ///< 0 while archives are being unpacked
    bool isExporting = false; ///< some of the sources are reports that their profiler exports first
    Stage stage = Stage::Importing;
    QString verdict; ///< while it is fetched
};

/// What the import made of one source.
struct StoredSource {
    std::vector<std::shared_ptr<const RankFile>> ranks;
    std::optional<Diagnostic> failure; ///< without a source
};

struct ImportOptions {
    int jobs = availableCores();
    int shard = 0;
    int shardCount = 1;
    bool verifyAll = false; ///< checks every stored byte, however large the workspace
    /// Leaves each rank's calls packed until they are asked for. A window does not, since it reads them as it draws.
    bool defersCalls = false;
    bool usesSavedRules = true;
    ImportRules moreRules;         ///< for this opening only
    bool exportsReports = false;   ///< the user agreed to running the profiler's own program; see report_export.h
    bool installsRemotely = false; ///< the user agreed to installing Rankline on a host that lacks it
    CancelToken cancel;
    /// Called on the importing threads, one at a time and often. When `sourcesDone` grows, capture() has more ranks.
    std::function<void(const ImportProgress&)> progress;
};

/// A profile's sources, their rank files and the user's settings. All members may be called from any thread.
class Workspace {
public:
    /// `paths` are profile folders and trace files, on this machine or on one other, or one workspace folder. Without
    /// `folder`, the workspace lies in the user's data folder. This walks the paths, so keep it off the GUI thread.
    /// Throws Error, whose message (perhaps of several lines) says why there is nothing to show.
    explicit Workspace(const QStringList& paths, const QString& folder = {});
    ~Workspace();
    Q_DISABLE_COPY_MOVE(Workspace)

    QString folder() const;
    /// Where a Run of its captures caches its results.
    QString resultsFolder() const;
    /// The canonical paths that the workspace was made from.
    QStringList inputs() const;
    /// A short name for titles.
    QString name() const;

    /// Opens the rank files, and imports those that are missing, outdated or damaged. A source that cannot be read
    /// becomes a diagnostic, and no stored rank is lost by it. Call it again after saving other rules. Throws
    /// Cancelled, StorageError, or Error if no source at all could be read.
    void import(const ImportOptions& options = {});

    /// The reports that the latest import left out, if the program that exports them is installed.
    QStringList exportableReports() const;

    std::shared_ptr<const Manifest> manifest() const;
    /// One for each of the manifest's sources.
    std::vector<StoredSource> storedSources() const;

    QStringList captureNames() const;
    /// The capture that was recorded last, as far as the import has come. It is the default everywhere.
    int newestCapture() const;
    /// Throws Error for an index that does not exist.
    std::shared_ptr<const Capture> capture(int index) const;
    /// The captures that the same processes recorded before this one, as a profiler that repeats its schedule does.
    std::vector<std::shared_ptr<const Capture>> earlierCyclesOf(const Capture& capture) const;
    /// name(), with the capture's where there are several.
    QString titleOf(int capture) const;

    Settings loadSettings() const;
    /// Saves the keys in which `after` differs from `before`, all or none. Throws StorageError.
    void saveSettings(const Settings& before, const Settings& after) const;

    /// Throws Error if an export to `path` would overwrite a file of the profile or of the workspace.
    void checkExportTarget(const QString& path) const;
    const BlockCache& cache() const;

private:
    void fetch(const ImportOptions& options);

    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace rankline
