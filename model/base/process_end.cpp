#include "model/base/process_end.h"

#ifdef __MINGW32__
#include <qt_windows.h>

#include <cstdio>
#endif

namespace rankline {

int endProcess(int status)
{
#ifdef __MINGW32__
    std::fflush(nullptr);
    TerminateProcess(GetCurrentProcess(), UINT(status));
#endif
    return status;
}

} // namespace rankline
