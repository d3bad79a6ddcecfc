#include "model/topics/operators/kernel_groups.h"

#include "model/graph/replay/critical_path.h"
#include "model/import/formats/operator_facts.h"

namespace rankline {
namespace {

QString keyOfKernel(const Kernel& kernel, KernelKey key)
{
    switch (key) {
    case KernelKey::Type:
        return kernel.type;
    case KernelKey::Op:
        return kernel.site.opName.isEmpty() ? kernel.name : kernel.site.opName;
    case KernelKey::Shapes:
        return kernel.shapes;
    case KernelKey::Module:
        return kernel.site.module;
    case KernelKey::ModuleClass:
        return classOfModule(kernel.site.module);
    case KernelKey::Layer:
        return kernel.place.layer < 0 ? QString() : QString::number(kernel.place.layer);
    case KernelKey::Pass:
        return kernel.place.pass;
    case KernelKey::Range:
        return kernel.site.range;
    case KernelKey::Core:
        return kernel.core;
    case KernelKey::DataType:
        return kernel.dataType;
    case KernelKey::Kernel:
        break;
    }
    return kernel.name;
}

using GroupsByKeys = std::map<QStringList, KernelGroup>;

void addKernel(KernelGroup& group, const Kernel& kernel, int rank, Time time)
{
    ++group.count;
    group.total += time;
    group.durations.add(time);
    if (time > group.longestTime) {
        group.longestTime = time;
        group.longest = {rank, kernel.slice};
    }
    if (const auto& work = kernel.work)
        group.work.add(
            {1, work->load.flops, work->busy, work->load.bytes.value_or(0), work->load.bytes ? work->busy : 0});
    if (!kernel.core.isEmpty())
        group.cores.insert(kernel.core);
    for (const PipeRatio& pipe : kernel.pipes) {
        KernelGroup::PipeTime& sum = group.pipes[pipe.pipe];
        sum.busy += pipe.ratio * double(time);
        sum.measured += time;
    }
}

GroupsByKeys groupsOfRank(const Capture& capture, const RankScope& scope, const QList<KernelKey>& keys,
                          const Lazy<KernelsOnPath>& onPath, const CancelToken& cancel)
{
    const int rank = scope.rank->number;
    const std::vector<Kernel> kernels = listKernels(capture, *scope.rank, cancel);
    const KernelsOnPath& path = onPath(cancel);
    const auto ownPath = path.find(rank);
    GroupsByKeys groups;
    QStringList texts;
    for (const Kernel& kernel : kernels) {
        if (!scope.covers(kernel.step, kernel.range))
            continue;
        texts.clear();
        for (const KernelKey key : keys)
            texts << keyOfKernel(kernel, key);
        KernelGroup& group = groups[texts];
        const TimeRange counted = scope.clip(kernel.range);
        addKernel(group, kernel, rank, counted.length());
        if (ownPath == path.end())
            continue;
        for (auto [part, last] = ownPath->second.equal_range(kernel.slice); part != last; ++part)
            group.onPath += part->second.clippedTo(counted).length();
    }
    return groups;
}

void addGroupOfRank(KernelGroup& sum, const KernelGroup& group, int rank)
{
    sum.count += group.count;
    sum.total += group.total;
    sum.onPath += group.onPath;
    sum.durations.add(group.durations);
    sum.work.add(group.work);
    sum.cores.insert(group.cores.begin(), group.cores.end());
    for (const auto& [name, pipe] : group.pipes) {
        sum.pipes[name].busy += pipe.busy;
        sum.pipes[name].measured += pipe.measured;
    }
    sum.byRank.emplace_back(rank, group.total);
    if (group.longestTime > sum.longestTime) {
        sum.longestTime = group.longestTime;
        sum.longest = group.longest;
    }
}

} // namespace

void WorkTotal::add(const WorkTotal& other)
{
    calls += other.calls;
    flops += other.flops;
    busy += other.busy;
    bytes += other.bytes;
    busyWithBytes += other.busyWithBytes;
}

std::optional<double> WorkTotal::teraflops() const
{
    return busy > 0 ? std::optional(flops / double(busy) / 1000) : std::nullopt;
}

std::optional<double> WorkTotal::gigabytesPerSecond() const
{
    return busyWithBytes > 0 ? std::optional(bytes / double(busyWithBytes)) : std::nullopt;
}

std::optional<double> WorkTotal::intensity() const
{
    return bytes > 0 && busyWithBytes == busy ? std::optional(flops / bytes) : std::nullopt;
}

KernelsOnPath findKernelsOnPath(const JobGraph& job, const Scope& scope, const CancelToken& cancel)
{
    KernelsOnPath path;
    for (int step = 0; step < job.steps().count(); ++step) {
        // A step's kernel can lie on the path of the next step, where a rank lags behind the others.
        const auto isChosen = [&](int index) {
            return index >= 0 && index < job.steps().count() &&
                   scope.steps.contains(job.steps().numbers[std::size_t(index)]);
        };
        if (!scope.steps.isEmpty() && !isChosen(step - 1) && !isChosen(step) && !isChosen(step + 1))
            continue;
        cancel.check();
        const auto graph = job.graphOf(step, cancel);
        for (const PathPiece& piece : criticalPieces(job, *graph, step)) {
            const Frame& frame = graph->frameOf(piece.node);
            if (piece.kind == PathKind::Compute && frame.role == Role::Kernel)
                path[frame.slice.rank].emplace(frame.slice.id,
                                               job.clocks().clock(frame.slice.rank).toRecorded(piece.range));
        }
    }
    return path;
}

KernelGroups groupKernels(const Capture& capture, const std::vector<RankScope>& scopes, const QList<KernelKey>& keys,
                          const Lazy<KernelsOnPath>& onPath, const CancelToken& cancel)
{
    KernelGroups result;
    GroupsByKeys sums;
    // A few ranks at a time, merged in their order, so that memory stays small and the sums never vary.
    const std::size_t batchSize = 2 * std::size_t(availableCores());
    for (std::size_t first = 0; first < scopes.size(); first += batchSize) {
        std::vector<GroupsByKeys> batch(std::min(batchSize, scopes.size() - first));
        parallelFor(batch.size(), availableCores(), [&](std::size_t index) {
            batch[index] = groupsOfRank(capture, scopes[first + index], keys, onPath, cancel);
        });
        for (std::size_t index = 0; index < batch.size(); ++index) {
            const int rank = scopes[first + index].rank->number;
            if (!batch[index].empty())
                result.ranks << rank;
            for (const auto& [texts, group] : batch[index])
                addGroupOfRank(sums[texts], group, rank);
        }
    }
    for (auto& [texts, group] : sums) {
        group.keys = texts;
        result.total += group.total;
        result.groups.push_back(std::move(group));
    }
    std::ranges::sort(result.groups, [](const KernelGroup& a, const KernelGroup& b) {
        return a.total != b.total ? a.total > b.total : a.keys < b.keys;
    });
    return result;
}

} // namespace rankline
