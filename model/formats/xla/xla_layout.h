#pragma once

#include "model/formats/common/layout.h"

namespace rankline {

/// The folder of one JAX or TensorFlow profile.
class XlaLayout : public Layout {
public:
    void choose(Harvest& harvest, DiagnosticLog& diagnostics) const override;
};

} // namespace rankline
