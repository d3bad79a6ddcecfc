#pragma once

#include "model/store/capture.h"

#include <QJsonObject>

namespace rankline {

/// What a merged trace must say beside its events to open again as these ranks. MergedDialect reads it.
QJsonObject jobFactsOf(const Capture& capture, const QList<int>& ranks);

} // namespace rankline
