#pragma once

#include "model/formats/chrome/dialect.h"

namespace rankline {

/// Several ranks in one file, as Rankline, TraceLens and SGLang merge them.
class MergedDialect : public Dialect {
public:
    void describe(const Source& source, Outline& outline) const override;
};

} // namespace rankline
