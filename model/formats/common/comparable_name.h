#pragma once

#include <QString>

namespace rankline {

/// The name without the hashes, addresses and counters that differ between ranks and runs.
QString comparableName(QString name);

} // namespace rankline
