#pragma once

#include "model/base/diagnostic.h"
#include "model/input/source.h"

namespace rankline {

struct Discovery {
    std::vector<Source> sources; ///< by rank as far as it is known, then by path
    DiagnosticLog diagnostics;
    int filesSeen = 0;
    int logsSeen = 0;
};

/// Walks canonical paths and says which files belong to which rank.
Discovery discoverSources(const QStringList& inputs);

} // namespace rankline
