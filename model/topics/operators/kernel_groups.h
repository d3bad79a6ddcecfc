#pragma once

#include "model/base/lazy.h"
#include "model/graph/replay/job_graph.h"
#include "model/topics/operators/duration_sample.h"
#include "model/topics/operators/kernels.h"
#include "model/work/scope.h"

#include <set>

namespace rankline {

enum class KernelKey { Kernel, Type, Op, Shapes, Module, ModuleClass, Layer, Pass, Range, Core, DataType };

/// Summed over the operators whose work is known.
struct WorkTotal {
    std::int64_t calls = 0;
    double flops = 0;
    Time busy = 0;
    double bytes = 0;
    Time busyWithBytes = 0; ///< of those whose bytes are known too

    void add(const WorkTotal& other);
    std::optional<double> teraflops() const;
    std::optional<double> gigabytesPerSecond() const;
    /// FLOPs for each byte, if all bytes are known.
    std::optional<double> intensity() const;
};

/// The kernels that agree in the chosen keys. Their times are cut to the scope's range.
struct KernelGroup {
    struct PipeTime {
        double busy = 0;
        Time measured = 0;
    };

    QStringList keys;
    std::int64_t count = 0;
    Time total = 0;
    Time onPath = 0;
    DurationSample durations;
    WorkTotal work;
    std::set<QString> cores;
    std::map<QString, PipeTime> pipes;
    std::vector<std::pair<int, Time>> byRank; ///< of the ranks that ran any, in order
    SliceRef longest;
    Time longestTime = -1;
};

struct KernelGroups {
    std::vector<KernelGroup> groups; ///< the longest total first
    QList<int> ranks;                ///< those of the scope that ran a kernel
    Time total = 0;
};

/// By rank and slice, the parts of kernels that lie on a critical path, on the rank's recorded clock.
using KernelsOnPath = std::map<int, std::unordered_multimap<SliceId, TimeRange>>;

// These read blocks, and throw Error or Cancelled.

KernelsOnPath findKernelsOnPath(const JobGraph& job, const Scope& scope, const CancelToken& cancel);
KernelGroups groupKernels(const Capture& capture, const std::vector<RankScope>& scopes, const QList<KernelKey>& keys,
                          const Lazy<KernelsOnPath>& onPath, const CancelToken& cancel);

} // namespace rankline
