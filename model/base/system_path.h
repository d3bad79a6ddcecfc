#pragma once

#include <QString>

namespace rankline {

/// How the system compares the names of files.
#ifdef Q_OS_WIN
constexpr Qt::CaseSensitivity pathCase = Qt::CaseInsensitive;
#else
constexpr Qt::CaseSensitivity pathCase = Qt::CaseSensitive;
#endif

/// Absolute, for a library that hands it to the system as it is. On Windows it may then have over 260 characters.
QString systemPathOf(const QString& path);

} // namespace rankline
