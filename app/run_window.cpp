#include "app/run_window.h"

namespace rankline {

int runWindow(const QStringList&, const QString&, int)
{
    return 1;
}

void installTranslation() {}

} // namespace rankline
