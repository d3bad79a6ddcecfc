#pragma once

namespace rankline {

/// A hash of the model's sources and of the translations, made by the build. No result of other code is ever reused.
const char* analysisVersion();

} // namespace rankline
