#pragma once

#include <QIcon>

namespace rankline {

/// The line drawing :/icons/<name>.svg, in the text colour of whichever theme is in use when it is painted.
QIcon themedIcon(const QString& name);

} // namespace rankline
