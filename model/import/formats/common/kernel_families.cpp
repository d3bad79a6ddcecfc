#include "model/import/formats/common/kernel_families.h"

#include "model/base/text.h"

#include <QCache>
#include <QRegularExpression>
#include <mutex>

namespace rankline {

namespace {

QString findKernelFamily(const QString& name)
{
    const auto family = [](const QString& type, const QString& pattern) {
        return std::pair(type, QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
    };
    // The first that fits. Attention and convolutions are built from matrix products, and often named after them.
    static const std::array families{
        family(u"fused"_s, uR"(^triton_(poi|red|per|for)_|^(\w+_)?fusion[\d._]*$)"_s),
        family(u"attention"_s, u"attention|fmha|flash_?(fwd|bwd|attn)|sdpa"_s),
        family(u"convolution"_s, u"conv(?!er)|[wd]grad|fprop|winograd"_s),
        family(u"matmul"_s, u"gemm|gemv|matmul|nvjet|^bmm_|^Cijk_|splitKreduce"_s),
        family(u"normalization"_s, u"(layer|batch|rms|group|instance)_?norm|GammaBeta|bn_(fw|bw)"_s),
        family(u"softmax"_s, u"softmax"_s),
        family(u"loss"_s, u"nll_?loss|cross_?entropy"_s),
        family(u"optimizer"_s, u"adam|sgd"_s),
        family(u"sorting"_s, u"sort|topk"_s),
        family(u"indexing"_s, u"embedding|index|gather|scatter"_s),
        family(u"pooling"_s, u"pool"_s),
        family(u"random"_s, u"dropout|distribution|random"_s),
        family(u"reduction"_s, u"reduce|scan"_s),
        family(u"copy"_s, u"copy|(?<!broad|no)cast|transpose|transdata|tensormove|nchwToNhwc|nhwcToNchw"_s),
        family(u"elementwise"_s, u"elementwise|multi_tensor_apply|foreach"_s)};
    const auto found = std::ranges::find_if(families, [&](const auto& entry) { return name.contains(entry.second); });
    return found == families.end() ? u"other"_s : found->first;
}

} // namespace

QString kernelFamilyOf(const QString& name)
{
    // Each page and table of a report asks about the same names, and each name tries all the patterns.
    constexpr qsizetype mostLettersKept = 4 << 20;
    static QCache<QString, QString> known(mostLettersKept);
    static std::mutex mutex;
    if (const std::lock_guard lock(mutex); const QString* family = known.object(name))
        return *family;
    QString family = findKernelFamily(name);
    const std::lock_guard lock(mutex);
    known.insert(name, new QString(family), name.size());
    return family;
}

bool isExpertKernel(const QString& name)
{
    static const QRegularExpression expert(
        u"expert|(?<![a-z])moe|grouped_?(gemm|mm|matmul)|GroupProblemShape|^bmm_.*dynBatch"_s,
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(expert);
}

} // namespace rankline
