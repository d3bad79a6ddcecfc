#pragma once

#include "model/formats/chrome/chrome_reader.h"
#include "model/input/source.h"

namespace rankline {

/// Writes the rank file of one source. Throws Error with the cause if the source cannot be read, StorageError if the
/// rank file cannot be written, and Cancelled. It leaves a whole file or none.
void importSource(const Source& source, const QString& rankFile, const ReadOptions& options = {});

} // namespace rankline
