#include "model/import/formats/xla/xla_remedies.h"

#include <QCoreApplication>
#include <array>

namespace rankline {

RemedyTable xlaRemedies()
{
    // clang-format off
    static constexpr auto table = std::to_array<RemedyEntry>({
    {"fp32",
     QT_TRANSLATE_NOOP("rankline::Text", "Allow reduced precision in matrix multiplications, or compute in bfloat16."),
     "jax.config.update(\"jax_default_matmul_precision\", \"tensorfloat32\")",
     QT_TRANSLATE_NOOP("rankline::Text", "This rounds the operands of products to 10 bits of mantissa.")},
    {"eager-attention",
     QT_TRANSLATE_NOOP("rankline::Text", "Call the fused attention."),
     "out = jax.nn.dot_product_attention(q, k, v, implementation=\"cudnn\")",
     QT_TRANSLATE_NOOP("rankline::Text", "Results differ in rounding, and the attention weights are no longer returned.")},
    {"unfused",
     QT_TRANSLATE_NOOP("rankline::Text", "Put the whole step under one jax.jit."),
     "step = jax.jit(step)",
     ""},
    {"launch-overhead",
     QT_TRANSLATE_NOOP("rankline::Text", "Put the whole step under one jax.jit, or make the batch larger."),
     "step = jax.jit(step)",
     ""},
    {"compilation",
     QT_TRANSLATE_NOOP("rankline::Text", "Pad the inputs to a few sizes. The option below tells what changed."),
     "jax.config.update(\"jax_explain_cache_misses\", True)",
     ""},
    });
    // clang-format on
    return table;
}

} // namespace rankline
