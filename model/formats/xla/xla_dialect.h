#pragma once

#include "model/formats/chrome/dialect.h"

namespace rankline {

/// The JSON that JAX and TensorFlow derive from their profiles. It has no categories, so the lane tells what a slice
/// is.
class XlaDialect : public Dialect {
public:
    std::string_view variantOf(const ChromeEvent& slice) const override;
    std::optional<Meaning> meaningOf(const ChromeEvent& slice) const override;
    void annotate(const ChromeEvent& slice, Role role, EventBatch& batch) const override;
    void describe(const Source& source, Outline& outline) const override;
};

} // namespace rankline
