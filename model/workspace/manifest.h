#pragma once

#include "model/base/diagnostic.h"
#include "model/base/settings.h"
#include "model/input/source.h"

namespace rankline {

struct SourceEntry {
    Source source;
    /// Named after the source's paths, sizes and times, so a changed source never reuses or overwrites a rank file.
    QString rankFile;
    std::int64_t bytes = 0;

    static SourceEntry of(Source source);
};

/// The names of rank files, finished or not. Nothing else in a workspace's folder is ever removed.
QStringList rankFilePatterns();

/// What a workspace was made from.
struct Manifest {
    QStringList inputs;
    std::vector<SourceEntry> sources;
    std::vector<Diagnostic> diagnostics;

    bool isSameAs(const Manifest& other) const;
};

/// A workspace's `workspace.db`. Each call opens it anew, so any number of windows and commands can share it.
class WorkspaceDatabase {
public:
    explicit WorkspaceDatabase(QString folder) : m_folder(std::move(folder)) {}

    QString path() const;
    bool exists() const;
    /// Shards pass `takeLocks` false: they only read, and network file systems may not honour locks.
    Manifest readManifest(bool takeLocks = true) const;
    void writeManifest(const Manifest& manifest) const;
    Settings readSettings() const;
    void writeSettings(const Settings& before, const Settings& after) const;

private:
    QString m_folder;
};

} // namespace rankline
