#pragma once

#include "model/store/capture.h"

namespace rankline {

/// Adds what shows only when the ranks are seen together: those that are missing, and those that end early.
void diagnoseJob(Capture& capture, const QList<int>& expectedRanks, const QString& profile);

} // namespace rankline
