#include "model/import/formats/traits.h"

#include "model/base/json.h"
#include "model/base/text.h"
#include "model/import/formats/common/kernel_families.h"

#include <QHash>
#include <QRegularExpression>

namespace rankline {
namespace {

using TraitPatterns = std::vector<std::pair<Trait, QRegularExpression>>;

Traits traitsByPatterns(const TraitPatterns& patterns, const QString& name)
{
    Traits traits;
    for (const auto& [trait, pattern] : patterns) {
        if (name.contains(pattern))
            traits.add(trait);
    }
    return traits;
}

std::pair<Trait, QRegularExpression> traitIf(Trait trait, const QString& pattern)
{
    return {trait, QRegularExpression(pattern)};
}

} // namespace

Traits traitsOfTask(const QString& name, const std::string& arguments)
{
    using enum Trait;
    static const TraitPatterns patterns{
        traitIf(Fused, u"^triton_|multi_tensor_apply|Foreach|ApplyAdam|[Ff]used|fusion"_s),
        traitIf(OverManyTensors, u"multi_tensor_apply|Foreach"_s),
        // Kernels for TF32 also say f32f32. Tensile names its types after the layout, with S for single precision.
        traitIf(FullPrecision, uR"(^(?!.*tf32).*((?<![a-z])sgemm|gemm_f32f32_f32f32|scudnn)|^Cijk_\w{4}_\w{4}_S_?B)"_s),
        traitIf(UnalignedVariant, uR"((bf16|f16|h\d+gemm).*_align[124]\b)"_s),
        traitIf(BatchedProduct, u"BatchMatMul"_s),
        traitIf(LayoutConversion, u"nchwToNhwc|nhwcToNchw|batched_transpose|TransData"_s),
        traitIf(ChannelsFirst,
                uR"(batch_norm_(backward|collect_statistics|transform_input)_kernel|bn_(fw|bw)_\w*1C11)"_s),
        traitIf(Lookup, u"(?i)embedding(?!.*(backward|grad))|indexSelect|vectorized_gather|GatherV\\d"_s),
        traitIf(Activation, u"(?i)gelu|silu|relu|swiglu|swish|geglu|act_and_mul|launch_clamp|threshold_kernel|tanh"_s),
        traitIf(Recurrence, u"(?i)selective_s|causal_conv1d|chunk_scan|gated_delta|fused_recurrent|mamba"_s),
        traitIf(RecurrentCell, u"RNN|(?i:lstm)|GRU|gru_cell"_s),
        traitIf(PicksToken, u"(?i)argmax|(?<!up|down|grid_)sampl(e|ing)|multinomial|top_?p"_s),
        traitIf(
            UsesKeyValueCache,
            u"(?i)reshape_?and_?cache|kv_?cache|paged_?(attention|kv)|BatchDecode|IncreFlash|FusedInferAttention|splitkv|copy_kv|masked_multihead"_s),
        traitIf(OfPrefill, u"(?i)prefill|PromptFlash|context_attention|extend_attention"_s),
        traitIf(OfBackwardPass, u"(?i)backward|bwd|bprop|[wd]grad|Grad(V\\d)?($|_)|cutlassB_"_s),
        traitIf(Copy, u"^(?i:mem(cpy|set))"_s), traitIf(PageableUpload, uR"(HtoD \(Pageable)"_s),
        traitIf(Download, u"DtoH|Device-to-Host|DeviceToHost"_s),
        traitIf(
            Elementwise,
            uR"(CatArrayBatchedCopy|(^|_)(Add|Sub|Mul|Muls|RealDiv|Neg|Pow|Square|Sqrt|Rsqrt|Exp|Tanh|Sigmoid|Swish|Gelu|Relu|Cast|ConcatD|Slice|ReduceMean|ReduceSum|Axpy)(V\d|Grad)?$)"_s)};
    static const QHash<QString, Trait> byFamily{
        {u"matmul"_s, Product},     {u"convolution"_s, Convolution}, {u"attention"_s, Attention},
        {u"softmax"_s, Softmax},    {u"elementwise"_s, Elementwise}, {u"reduction"_s, Elementwise},
        {u"copy"_s, Elementwise},   {u"sorting"_s, Selection},       {u"normalization"_s, Normalization},
        {u"optimizer"_s, Optimizer}};
    Traits traits = traitsByPatterns(patterns, name);
    // An Ascend kernel is named after the operator that it helps, and then after itself.
    const QString own = name.startsWith(u"aclnn") ? name.section(u'_', -1) : name;
    if (const auto family = byFamily.constFind(kernelFamilyOf(own));
        family != byFamily.cend() && !traits.has(LayoutConversion))
        traits.add(*family);
    if (isExpertKernel(name))
        traits.add(OfExperts);
    if (arguments.find("\"AI_CPU\"") != std::string::npos || arguments.find("\"KERNEL_AICPU\"") != std::string::npos)
        traits.add(FallbackCore);
    return traits;
}

Traits traitsOfCall(const QString& name)
{
    using enum Trait;
    static const TraitPatterns patterns{
        traitIf(ViewWrapper, u"^aten::(t|transpose|reshape|permute|expand|unsqueeze|squeeze|select|slice|detach)$"_s),
        traitIf(Product, u"^aten::(mm|addmm|bmm|baddbmm|_grouped_mm)$"_s),
        traitIf(BatchedProduct, u"^aten::(bmm|baddbmm)$|^aclnn(BatchMatMul|Baddbmm)"_s),
        traitIf(NeedsResultSize, u"^aten::(nonzero|masked_select|_?unique\\w*|repeat_interleave|bincount)$"_s),
        traitIf(QueuesLaunch, u"^Enqueue@|^Node@launch$"_s),
        traitIf(GraphLaunch, u"GraphLaunch|aclmdlRIExecute"_s),
        traitIf(ReadsValue,
                u"^aten::(item|_local_scalar_dense|is_nonzero|nonzero|equal|masked_select|_?unique\\w*)$"_s),
        traitIf(FreesMemory,
                uR"(^(cuda|hip)Free$|^cuMem(Free|Unmap|Release)(_v2)?$|@aclrt(Free|FreePhysical|UnmapMem)$)"_s),
        traitIf(
            AllocatesMemory,
            uR"(^(cuda|hip)Malloc$|^cuMem(Alloc|Create|Map|SetAccess)(_v2)?$|@acl(rtMalloc(Align32|Physical)?|MallocMemInner)$)"_s),
        traitIf(
            Compiles,
            uR"(\(dynamo_timed\)$|^_compile\.compile_inner|_dynamo/convert_frame\.py.*: _compile$|triton/compiler/compiler\.py.*: compile$|backend_compile|XlaCompile|@aclopCompile$)"_s),
        traitIf(Compiled, u"^Torch-Compiled Region|^CompiledFunction|^## Call CompiledFxGraph"_s),
        traitIf(CompilesAndLaunches, u"@aclopCompileAndExecute"_s),
        traitIf(
            LoadsData,
            uR"(^enumerate\(DataLoader\)|(?i:dataloader)(\.py.*: __next__|_next|.*@)|^(?i:dataloader)$|train_dataloader_next)"_s),
        traitIf(LoadsInWorkers, uR"(_MultiProcessingDataLoaderIter|dataloader\.py.*: _try_get_data$)"_s),
        traitIf(CollectsGarbage, u"^(Python )?GC$|^<built-in function collect>$"_s),
        traitIf(
            SavesCheckpoint,
            uR"(torch/serialization\.py.*: save$|safetensors/torch\.py.*: save_file$|state_dict_saver\.py.*: save$|: (save_pretrained|_save_checkpoint)$)"_s),
        traitIf(OptimizerStep, uR"(^Optimizer\.step#)"_s),
        traitIf(BackwardNode, u"^autograd::engine::evaluate_function"_s),
        traitIf(
            ForwardOnly,
            u"^aten::(linear|conv[123]d|scaled_dot_product_attention|layer_norm|rms_norm|group_norm|batch_norm|softmax|silu|gelu|relu_?|dropout)$|^npu::npu_(rms_norm|swiglu|fusion_attention)$"_s),
        traitIf(AccumulatesGradient, u"AccumulateGrad"_s),
        traitIf(DataParallelForward, uR"(^DistributedDataParallel\.forward)"_s),
        traitIf(CopiesBucket, u"reducer::(mul_out|copy_bucket_to_grad|copy_)"_s),
        traitIf(SynchronisedNorm, u"SyncBatchNorm"_s),
        traitIf(Sleeps,
                uR"(^<|: _?(wait|select|sleep|get|poll|recv|read|join|run|worker|acquire|accept|bootstrap)\w*$)"_s),
        traitIf(CoreClock, u"AI Core Freq"_s)};
    return traitsByPatterns(patterns, name);
}

std::optional<double> bytesOfCopy(const std::string& arguments)
{
    for (const JsonMember& member : jsonMembers(arguments)) {
        if (member.key == u"bytes" && isJsonNumber(member.value))
            return toText(member.value).toDouble();
    }
    return std::nullopt;
}

} // namespace rankline
