#pragma once

#include <QStringList>

namespace rankline {

/// The words as a POSIX shell must be given them. It is for users to paste; Rankline runs no shell.
QString shellLine(QStringList words);

} // namespace rankline
