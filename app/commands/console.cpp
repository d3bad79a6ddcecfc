#include "app/commands/console.h"

#ifdef Q_OS_WIN
#include <QString>
#include <qt_windows.h>

#include <fcntl.h>
#include <io.h>
#endif

namespace rankline {

bool writeToStream(std::FILE* stream, QByteArrayView bytes)
{
#ifdef Q_OS_WIN
    // A console has a code page of its own, which only its wide characters get past.
    const HANDLE handle = GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
    if (DWORD mode = 0; GetConsoleMode(handle, &mode)) {
        const QString text = QString::fromUtf8(bytes);
        DWORD written = 0;
        return WriteConsoleW(handle, text.utf16(), DWORD(text.size()), &written, nullptr);
    }
    if (_fileno(stream) < 0) // the window was started without one
        return true;
    _setmode(_fileno(stream), _O_BINARY);
#endif
    return std::fwrite(bytes.data(), 1, std::size_t(bytes.size()), stream) == std::size_t(bytes.size()) &&
           (stream == stdout || std::fflush(stream) == 0);
}

} // namespace rankline
