#pragma once

#include "model/findings/predict/what_if.h"
#include "model/run/run.h"

namespace rankline {

/// From the run's cache, if these changes were asked about before. It throws what predict() does.
WhatIfAnswer answerWhatIf(const Run& run, const QList<Change>& changes, const CancelToken& cancel = {});

} // namespace rankline
