#pragma once

#include <QString>

#include <functional>

namespace rankline {

/// Replaces a small file that many processes share with what `write` puts at the path that it is given. Writers take
/// turns, so `write` may read the file and no change is lost. Readers need no turn, as they see the old file or the
/// new one. It relies on renaming alone, and so is safe on file systems without locks. `write` is called again if it
/// stalled and lost its turn. Throws Error.
void replaceSharedFile(const QString& path, const std::function<void(const QString& draft)>& write);

/// Removes what writers of `path` left behind when they were killed. No writer may be at work.
void removeAbandonedLocks(const QString& path);

} // namespace rankline
