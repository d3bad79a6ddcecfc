#pragma once

namespace rankline {

/// Gives the application its style, and the palette that the user chose or else the one that suits the system's.
void applyAppearance();

} // namespace rankline
