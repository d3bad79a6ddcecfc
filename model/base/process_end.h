#pragma once

namespace rankline {

/// For main() to return, once everything is closed. With MinGW it ends the process at once, since unloading that
/// compiler's C++ library can wait for ever in a program that has used threads.
int endProcess(int status);

} // namespace rankline
