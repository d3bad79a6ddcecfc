#pragma once

#include <QString>

namespace rankline {

/// Whether all of `text` fits. `*` and `?` are wildcards, and a backslash takes their meaning away.
bool matchesGlob(QStringView glob, QStringView text);

/// The glob that matches just this text.
QString globFor(QStringView text);

} // namespace rankline
