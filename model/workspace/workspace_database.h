#pragma once

#include "model/base/settings.h"
#include "model/workspace/manifest.h"

namespace rankline {

/// A workspace's `workspace.db`. Each call opens it anew, so any number of windows and commands can share it.
class WorkspaceDatabase {
public:
    explicit WorkspaceDatabase(QString folder) : m_folder(std::move(folder)) {}

    QString path() const;
    bool exists() const;
    /// Shards pass `takeLocks` false: they only read, and network file systems may not honour locks.
    Manifest readManifest(bool takeLocks = true) const;
    /// Whether it has the present format.
    bool isCurrent() const;
    /// Creates or upgrades the file, and replaces its manifest with what `change` makes of it, all in one transaction.
    void changeManifest(const std::function<Manifest(const Manifest&)>& change) const;
    Settings readSettings() const;
    void writeSettings(const Settings& before, const Settings& after) const;

private:
    QString m_folder;
};

} // namespace rankline
