#pragma once

#include "model/workspace/workspace.h"

// Every file that the user saves from the window goes through here. Both work on any thread, and throw Error or
// Cancelled. `workspace` is null while nothing is open.

namespace rankline {

/// Refuses a file of the profile or of its workspace. Any other is replaced only when all of `content()` is written.
void saveFile(const Workspace* workspace, const QString& path, const std::function<QByteArray()>& content,
              const CancelToken& cancel = {});

/// The same for what is too large to hold: `stream(path)` writes it through a PackedFile, which is as atomic.
void saveStream(const Workspace* workspace, const QString& path, const std::function<void(const QString&)>& stream);

} // namespace rankline
