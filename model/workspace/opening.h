#pragma once

#include "model/workspace/manifest.h"

namespace rankline {

/// Where a workspace lies and what belongs in it.
struct WorkspacePlan {
    QString folder;
    Manifest manifest;
};

/// Resolves the user's paths without writing anything. Throws Error, saying why, if there is nothing to open.
WorkspacePlan planWorkspace(const QStringList& paths, const QString& folder);

/// Throws Error if `stored` belongs to another profile than `wanted`, whose import would replace it.
void checkSameProfile(const Manifest& stored, const Manifest& wanted, const QString& folder);

/// The canonical form of a path that need not exist yet.
QString resolvedPath(const QString& path);

} // namespace rankline
