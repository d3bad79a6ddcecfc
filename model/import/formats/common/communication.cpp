#include "model/import/formats/common/communication.h"

#include "model/base/text.h"

#include <algorithm>
#include <array>
#include <span>

namespace rankline {

namespace {

// The first row that fits counts. A library's other kernels, such as those that compute a layout, wait for nobody.
constexpr auto kernelFamilies = std::to_array<KernelFamily>({
    {"ncclKernel", "", "", ""},
    {"ncclDevKernel", "", "", ""},
    {"ncclSymk", "Kernel", "", ""},
    {"ncclSymDevKernel", "", "", ""},
    {"ncclAll", "Kernel", "", ""},
    {"ncclBroadcast", "Kernel", "", ""},
    {"ncclReduce", "Kernel", "", ""},
    {"rccl", "Kernel", "", ""},
    {"rccl_main_kernel", "", "", ""},
    {"msccl", "Kernel", "", ""},
    {"oneccl_", "", "", ""},
    {"cross_device_reduce_", "", "allreduce", "custom all-reduce"},
    {"multimem_all_reduce", "", "allreduce", "symmetric memory"},
    {"multimem_all_gather", "", "allgather", "symmetric memory"},
    {"one_shot_all_reduce", "", "allreduce", "symmetric memory"},
    {"two_shot_all_reduce", "", "allreduce", "symmetric memory"},
    {"allreduce_fusion", "", "allreduce", "fused all-reduce"},
    {"deep_ep::", "notify", "notify", "DeepEP"},
    {"deep_ep::", "::dispatch", "dispatch", "DeepEP"},
    {"deep_ep::", "::combine", "combine", "DeepEP"},
    {"dpsk::ep::", "notify", "notify", "DeepEP"},
    {"dpsk::ep::", "::dispatch", "dispatch", "DeepEP"},
    {"dpsk::ep::", "::combine", "combine", "DeepEP"},
    {"MoeDistributeDispatch", "", "dispatch", "fused experts"},
    {"MoeDistributeCombine", "", "combine", "fused experts"},
    {"MatmulAllReduce", "", "allreduce", "fused matmul"},
    {"MatmulReduceScatter", "", "reducescatter", "fused matmul"},
    {"AllGatherMatmul", "", "allgather", "fused matmul"},
    {"MatmulAllreduce", "", "allreduce", "fused matmul"},
    {"MatMulAllReduce", "", "allreduce", "fused matmul"},
    {"MatMul", "AlltoAll", "alltoall", "fused matmul"},
    {"Matmul", "AlltoAll", "alltoall", "fused matmul"},
    {"QuantAllReduce", "", "allreduce", "fused quantisation"},
    {"QuantReduceScatter", "", "reducescatter", "fused quantisation"},
    {"DispatchFFNCombine", "", "dispatchcombine", "fused experts"},
    {"DispatchGmmCombine", "", "dispatchcombine", "fused experts"},
    {"MoeDispatchNormal", "", "dispatch", "fused experts"},
    {"MoeCombineNormal", "", "combine", "fused experts"},
    {"NotifyDispatch", "", "notify", "fused experts"},
    {"DistributeBarrier", "", "barrier", "fused experts"},
    {"LcclAll", "", "", "LCCL"},
    {"LcclReduce", "", "", "LCCL"},
    {"LcclBroadcast", "", "", "LCCL"},
});

/// Without template arguments and parameters, whose types may come from a communication library.
std::string_view functionOf(std::string_view kernel)
{
    constexpr std::string_view anonymous = "(anonymous namespace)";
    std::size_t end = kernel.find_first_of("<(");
    while (end != std::string_view::npos && kernel.substr(end).starts_with(anonymous))
        end = kernel.find_first_of("<(", end + 1);
    return kernel.substr(0, end);
}

} // namespace

const KernelFamily* communicationFamilyOf(std::string_view kernel)
{
    const std::string_view function = functionOf(kernel);
    const auto mentions = [&](std::string_view part) { return function.find(part) != std::string_view::npos; };
    const std::span families(kernelFamilies);
    const auto found = std::ranges::find_if(
        families, [&](const KernelFamily& family) { return mentions(family.scope) && mentions(family.word); });
    return found == families.end() || mentions("layout") ? nullptr : &*found;
}

QString collectiveKindOf(const QString& text)
{
    const QString plain = text.toLower().remove(u'_').remove(u'-').replace(u"receive"_s, u"recv"_s);
    // Longer kinds come before those that they contain.
    for (const QString& kind :
         {u"allreduce"_s, u"allgatherv"_s, u"allgather"_s, u"reducescatterv"_s, u"reducescatter"_s, u"alltoall"_s,
          u"batchsendrecv"_s, u"sendrecv"_s, u"broadcast"_s, u"barrier"_s, u"permute"_s, u"send"_s, u"recv"_s,
          u"gather"_s, u"scatter"_s, u"reduce"_s}) {
        if (plain.contains(kind))
            return kind;
    }
    return {};
}

std::int64_t bytesOf(std::int64_t elements, std::string_view type)
{
    // Most names hold their number of bits. The first row that fits counts.
    static constexpr auto sizes =
        std::to_array<std::pair<std::string_view, int>>({{"ComplexDouble", 16},
                                                         {"ComplexFloat", 8},
                                                         {"ComplexHalf", 4},
                                                         {"Float4_e", 1}, // two values, packed
                                                         {"8_e", 1},
                                                         {"FP8", 1},
                                                         {"128", 16},
                                                         {"64", 8},
                                                         {"32", 4},
                                                         {"16", 2},
                                                         {"8", 1},
                                                         {"Double", 8},
                                                         {"Long", 8},
                                                         {"Float", 4},
                                                         {"Int", 4},
                                                         {"Half", 2},
                                                         {"Short", 2},
                                                         {"Byte", 1},
                                                         {"Char", 1},
                                                         {"Bool", 1}});
    constexpr std::int64_t mostElements = std::int64_t{1} << 58;
    for (const auto& [part, size] : sizes) {
        if (elements >= 0 && elements < mostElements && type.find(part) != std::string_view::npos)
            return elements * size;
    }
    return -1;
}

} // namespace rankline
