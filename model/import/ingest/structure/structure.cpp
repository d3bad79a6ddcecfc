#include "model/import/ingest/structure/structure.h"

#include "model/base/parallel_sort.h"
#include "model/base/text.h"
#include "model/import/ingest/structure/inferred_steps.h"
#include "model/import/ingest/structure/layers.h"
#include "model/import/ingest/structure/phases.h"
#include "model/store/structure_lanes.h"

#include <unordered_map>

namespace rankline {
namespace {

/// No model has more kinds of kernels, and telling what each does takes a while.
constexpr std::size_t mostKernelNames = 5000;

/// The slices of one of the lanes, which must not overlap.
class StructureRow {
public:
    explicit StructureRow(Outline& outline) : m_outline(outline) {}

    void add(TimeRange range, const QString& name, const QString& pass, int number = noStep)
    {
        const auto [known, isNew] = m_labels.try_emplace(name);
        if (isNew)
            known->second = m_outline.addLabel({name, pass, {}, Role::Structure, LinkKind::Other, number});
        if (range.length() > 0)
            m_slices.push_back({range.start, range.length(), range.length(), known->second});
    }

    void write(QLatin1StringView name, RankWriter& writer, SliceId& nextId, std::vector<Lane>& lanes)
    {
        std::ranges::stable_sort(m_slices, {}, &Slice::start);
        for (std::size_t n = 1; n < m_slices.size(); ++n)
            m_slices[n - 1].self = m_slices[n - 1].duration =
                std::min(m_slices[n - 1].duration, m_slices[n].start - m_slices[n - 1].start);
        std::erase_if(m_slices, [](const Slice& slice) { return slice.duration == 0; });
        if (m_slices.empty())
            return;
        lanes.push_back({.kind = LaneKind::Derived,
                         .role = LaneRole::Structure,
                         .pid = structure::process,
                         .tid = name,
                         .process = structure::process,
                         .thread = name});
        lanes.back().rows.push_back(
            writer.writeRow(nextId, m_slices.size(), [&](std::size_t n) { return m_slices[n]; }));
        nextId += SliceId(m_slices.size());
    }

private:
    Outline& m_outline;
    std::map<QString, LabelId> m_labels;
    std::vector<Slice> m_slices;
};

TimeRange extentOfTasks(Tasks tasks)
{
    TimeRange range;
    for (const SequencedTask& task : tasks)
        range.include(task.range);
    return range;
}

void addPasses(Tasks step, std::span<const HostSignal> updates, StructureRow& row)
{
    const auto passOf = [&](const SequencedTask& task) {
        const auto after =
            std::ranges::upper_bound(updates, task.asked, {}, [](const HostSignal& own) { return own.range.start; });
        const bool updatesWeights = updates.empty()
                                        ? task.traits.has(Trait::Optimizer)
                                        : after != updates.begin() && std::prev(after)->range.end >= task.asked;
        return updatesWeights ? structure::optimizer : task.isBackward ? structure::backward : structure::forward;
    };
    for (auto first = step.begin(); first != step.end();) {
        const QString pass = passOf(*first);
        const auto end =
            std::find_if(first, step.end(), [&](const SequencedTask& task) { return passOf(task) != pass; });
        // Clipping the gradients, and logging, are no forward pass.
        if (pass == structure::optimizer || std::any_of(first, end, std::mem_fn(&SequencedTask::isHeavy)))
            row.add(extentOfTasks({first, end}), pass.first(1).toUpper() + pass.mid(1), pass);
        first = end;
    }
}

} // namespace

RankStructure::RankStructure(std::span<BuiltLane* const> lanes, std::span<const BuiltLane* const> hostLanes,
                             const LaunchFinder& launches, const std::vector<CallDescription>& calls,
                             const Outline& outline)
    : m_areOnHost(outline.computesOnHost)
{
    for (const BuiltLane* lane : hostLanes)
        m_signals.insert(m_signals.end(), lane->loopSignals.begin(), lane->loopSignals.end());
    std::ranges::sort(m_signals, {}, [](const HostSignal& signal) { return signal.range; });

    std::unordered_map<LabelId, std::pair<LabelId, Traits>> known;
    std::map<Trait, LabelId> kinds;
    const auto add = [&](const StagedSlice& slice, Time asked) {
        if (outline.labels[slice.label].role != (m_areOnHost ? Role::HostOp : Role::Kernel) ||
            known.size() > mostKernelNames)
            return;
        const auto [own, isNew] = known.try_emplace(slice.label, slice.label, Traits());
        auto& [kind, traits] = own->second;
        if (isNew) {
            traits = outline.vocabulary.traitsOfKernel(outline.labels[slice.label].name);
            for (const Trait trait : {Trait::Product, Trait::Attention, Trait::Convolution})
                kind = traits.has(trait) ? kinds.try_emplace(trait, slice.label).first->second : kind;
        }
        m_tasks.push_back({slice.range(), asked, slice.label, kind, traits});
    };
    std::map<SliceId, Time> messages;
    for (const CallDescription& call : calls) {
        if (call.isSend() || call.kind.endsWith(u"recv"))
            messages.emplace(call.slice, call.range.start);
    }
    std::size_t mostTasks = 0;
    for (const BuiltLane* lane : lanes)
        mostTasks += (m_areOnHost ? lane->slicesWithoutStep : lane->deviceSlices).size();
    m_tasks.reserve(mostTasks);
    for (const BuiltLane* lane : lanes) {
        if (m_areOnHost)
            lane->slicesWithoutStep.forEach([&](const StagedSlice& slice) { add(slice, slice.start); });
        else
            launches.forEachTask(*lane, [&](const StagedSlice& slice, std::optional<Time> asked) {
                if (const auto message = messages.find(slice.event); asked && message != messages.end())
                    message->second = *asked;
                add(slice, asked.value_or(-timeLimit));
            });
    }
    if (known.size() > mostKernelNames)
        m_tasks.clear();

    // One without a recorded launch follows the one that ran before it.
    parallelSort(m_tasks, 1,
                 [](const SequencedTask& a, const SequencedTask& b) { return a.range.start < b.range.start; });
    const bool hasLaunches =
        10 * std::ranges::count(m_tasks, -timeLimit, &SequencedTask::asked) < 9 * std::ssize(m_tasks);
    Time latest = -timeLimit;
    for (SequencedTask& task : m_tasks)
        latest = task.asked = !hasLaunches ? task.range.start : task.asked == -timeLimit ? latest : task.asked;
    std::erase_if(m_tasks, [](const SequencedTask& task) { return task.asked == -timeLimit; });
    parallelSort(m_tasks, 1, [](const SequencedTask& a, const SequencedTask& b) { return a.asked < b.asked; });
    for (const auto& [slice, asked] : messages) {
        if (const auto next = std::ranges::lower_bound(m_tasks, asked, {}, &SequencedTask::asked);
            next != m_tasks.end())
            next->followsMessage = true;
    }
    markBackward();
}

void RankStructure::markBackward()
{
    // Where the host does not tell, the pass runs on from one kernel that is named so to the next, unless a forward
    // pass attends in between.
    std::vector<TimeRange> ranges;
    for (const HostSignal& signal : m_signals) {
        if (signal.signal == LoopSignal::Backward)
            ranges.push_back(signal.range);
    }
    const IntervalSet backward(std::move(ranges));
    auto last = m_tasks.end();
    int attended = 0;
    for (auto task = m_tasks.begin(); task != m_tasks.end(); ++task) {
        if (backward.empty() ? task->traits.has(Trait::OfBackwardPass)
                             : backward.overlaps({task->asked, task->asked + 1})) {
            for (auto between = last == m_tasks.end() || attended > 1 ? task : last; between <= task; ++between)
                between->isBackward = true;
            std::tie(last, attended) = std::pair(task, 0);
        } else if (backward.empty() && last != m_tasks.end() && attended == 0 &&
                   task->traits.has(Trait::OverManyTensors)) {
            // The first layer's last kernels have no telling name, but the optimizer follows them.
            for (auto between = std::exchange(last, m_tasks.end()); between < task; ++between)
                between->isBackward = true;
        } else {
            attended += task->traits.has(Trait::Optimizer) || (!backward.empty() && task->isHeavy()) ? 2
                        : task->isAttention()                                                        ? 1
                                                                                                     : 0;
        }
    }
}

std::vector<Step> RankStructure::inferredSteps() const
{
    std::vector<Step> steps;
    for (const TimeRange range : inferSteps(m_tasks, m_signals))
        steps.push_back({.number = int(steps.size()), .range = range, .isInferred = true});
    return steps;
}

std::vector<Lane> RankStructure::describe(std::vector<Step>& steps, RankWriter& writer, Outline& outline,
                                          SliceId& nextId) const
{
    const auto placeAt = [&](Time time) { return std::ranges::lower_bound(m_tasks, time, {}, &SequencedTask::asked); };
    std::vector<Tasks> bySteps;
    for (std::size_t n = 0; n < steps.size(); ++n) {
        const Time end = n + 1 < steps.size()  ? steps[n + 1].range.start
                         : steps[n].isInferred ? steps[n].range.end
                                               : timeLimit;
        bySteps.emplace_back(placeAt(steps[n].range.start), placeAt(std::max(end, steps[n].range.start)));
    }
    findPhases(steps, bySteps, m_signals,
               [&](LabelId label) { return outline.vocabulary.servingOf(outline.labels[label].name); });
    if (steps.empty())
        bySteps.emplace_back(m_tasks);

    StructureRow stepsRow(outline);
    for (const Step& step : steps) {
        const QString phase = phaseName(step.serving.phase);
        if (step.isInferred)
            stepsRow.add(step.range,
                         fill(u"Step %1 (inferred%2)"_s, step.number, phase.isEmpty() ? phase : u", "_s + phase), {},
                         step.number);
    }
    std::vector<HostSignal> updates;
    std::ranges::copy_if(m_signals, std::back_inserter(updates),
                         [](const HostSignal& own) { return own.signal == LoopSignal::OptimizerStep; });
    const bool trains = std::ranges::any_of(m_tasks, &SequencedTask::isBackward);
    StructureRow passesRow(outline);
    StructureRow layersRow(outline);
    std::unordered_map<std::size_t, std::vector<FoundLayer>> byKernels; // most steps run the same
    std::vector<const std::vector<FoundLayer>*> layersOfSteps;
    int lastLayer = 0;
    for (const Tasks step : m_areOnHost ? std::span<Tasks>() : std::span(bySteps)) {
        std::size_t hash = 0;
        for (const SequencedTask& task : step)
            hash = qHash(4 * task.label + (task.isBackward ? 1 : 0) + (task.followsMessage ? 2 : 0), hash);
        const auto [layers, isNew] = byKernels.try_emplace(qHash(step.size(), hash));
        if (isNew)
            layers->second = findLayers(step);
        layersOfSteps.push_back(&layers->second);
        lastLayer = std::max(lastLayer, layers->second.empty() ? 0 : layers->second.back().number);
    }
    for (std::size_t n = 0; n < layersOfSteps.size(); ++n) {
        const Tasks step = bySteps[n];
        const std::vector<FoundLayer>& layers = *layersOfSteps[n];
        // An encoder runs only in the prefill. The layers that decode keep the numbers that follow its.
        const bool decodes = !steps.empty() && steps[n].serving.phase == ServingPhase::Decode && !layers.empty();
        const int first = decodes ? lastLayer - layers.back().number : 0;
        for (const FoundLayer& layer : layers) {
            if (layer.end <= step.size())
                layersRow.add(extentOfTasks(step.subspan(layer.first, layer.end - layer.first)),
                              fill(layer.isBackward ? u"Layer %1 backward"_s : u"Layer %1"_s, first + layer.number),
                              layer.isBackward ? structure::backward : structure::forward, first + layer.number);
        }
        if (trains)
            addPasses(step, updates, passesRow);
    }
    std::vector<Lane> lanes;
    stepsRow.write(structure::steps, writer, nextId, lanes);
    passesRow.write(structure::passes, writer, nextId, lanes);
    layersRow.write(structure::layers, writer, nextId, lanes);
    return lanes;
}

} // namespace rankline
