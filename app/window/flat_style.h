#pragma once

#include <QStyle>

namespace rankline {

/// The look of every control.
QStyle* newFlatStyle();

} // namespace rankline
