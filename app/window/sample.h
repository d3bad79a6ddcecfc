#pragma once

#include <QString>

namespace rankline {

/// Copies the bundled sample to the user's data folder, unless it is there, and returns its folder. Throws Error.
QString installSample();

} // namespace rankline
