#pragma once

#include "model/base/table.h"
#include "model/findings/report/report.h"

#include <QCborValue>

namespace rankline {

/// What takes long to compute, and is small.
struct RunResults {
    Report report;
    Alignment fit;
    std::vector<Diagnostic> diagnostics;
    bool operator==(const RunResults&) const = default;
};

/// A prediction as it is told.
struct WhatIfAnswer {
    Table steps;
    QString sentence;
    QStringList caveats;
    Time recordedStep = 0;
    Time predictedStep = 0;
    bool hasSteps = false;

    bool operator==(const WhatIfAnswer&) const = default;
};

/// Each struct is a map of named, typed fields, so neither their number nor their order matters. It takes RunResults,
/// a WhatIfAnswer, a Table or diagnostics.
template <class Value>
QCborValue toStored(const Value& value);
/// Throws Error if a field is missing or of another type.
template <class Value>
Value fromStored(const QCborValue& stored);

} // namespace rankline
