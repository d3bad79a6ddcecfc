#pragma once

namespace rankline {

/// Runs the command that the arguments name, or else the window, and returns the exit status.
int runCommandLine(int& argc, char** argv);

} // namespace rankline
