#pragma once

#include "model/base/diagnostic.h"
#include "model/workspace/source_entry.h"

namespace rankline {

/// What a workspace was made from.
struct Manifest {
    QStringList inputs;
    std::vector<SourceEntry> sources;
    std::vector<Diagnostic> diagnostics;

    bool isSameAs(const Manifest& other) const;
};

/// What a workspace that holds `stored` holds after opening `found`: all of that, and every stored source that
/// nothing found replaces. `isImported` tells the keys that have a rank file. Throws Error if the two are different
/// profiles.
Manifest mergeManifests(const Manifest& stored, const Manifest& found,
                        const std::function<bool(const QString&)>& isImported);

/// Whether `path` is one of `folders` or lies below it.
bool liesIn(const QString& path, const QStringList& folders);

} // namespace rankline
