#include "model/graph/build/builder.h"

#include "model/graph/build/blocking.h"
#include "model/graph/build/meetings.h"
#include "model/graph/build/step_spans.h"
#include "model/graph/build/stream_links.h"
#include "model/graph/build/thread_links.h"

namespace rankline {

namespace {

/// A host with the devices that it drives.
struct ProcessDraft {
    std::vector<const Rank*> ranks; ///< the one with the host first
    GraphDraft draft;
    std::vector<DeviceStream> streams;
    std::vector<std::size_t> firstStreams; ///< by rank, and one more
    std::set<StreamHabit> habits;
    // Where its draft went in the whole one. The streams keep the ids that they had before.
    FrameId firstFrame = 0;
    NodeId firstNode = 0;

    std::span<const DeviceStream> streamsOf(std::size_t rank) const
    {
        return std::span(streams).subspan(firstStreams[rank], firstStreams[rank + 1] - firstStreams[rank]);
    }
};

void draftProcess(ProcessDraft& process, const Capture& capture, const Alignment& clocks, const JobSteps& steps,
                  int firstStep, int lastStep, Names& names)
{
    std::vector<RankWindow> windows;
    windows.reserve(process.ranks.size());
    for (const Rank* rank : process.ranks)
        windows.emplace_back(*rank, clocks.clock(rank->number), steps.byRank.at(rank->number), firstStep - 1, lastStep,
                             names);
    GraphDraft& draft = process.draft;
    Host host = windows.front().steps().empty() ? Host() : readHost(windows.front(), draft);
    const ThreadLinks threadLinks(host, windows.front(), draft);
    addHostNodes(host, windows.front(), draft);
    threadLinks.addEdges();
    process.firstStreams = {0};
    for (const RankWindow& window : windows) {
        if (!window.steps().empty()) {
            std::vector<DeviceStream> streams = addDeviceNodes(window, host, capture, draft);
            linkStreams(streams, host, draft, process.habits);
            std::move(streams.begin(), streams.end(), std::back_inserter(process.streams));
        }
        process.firstStreams.push_back(process.streams.size());
    }
    linkBlockingCalls(host, process.streams, draft);
    addStepSpans(windows, host, process.streams, draft);
}

void linkByHabits(std::vector<ProcessDraft> processes, GraphDraft& whole, const CancelToken& cancel)
{
    std::set<StreamHabit> habits;
    for (ProcessDraft& process : processes)
        habits.merge(process.habits);
    std::vector<std::vector<std::pair<NodeId, NodeId>>> edges(processes.size());
    parallelFor(processes.size(), availableCores(), [&](std::size_t index) {
        cancel.check();
        const ProcessDraft& process = processes[index];
        for (std::size_t rank = 0; rank < process.ranks.size(); ++rank) {
            for (const auto& [from, to] :
                 edgesByHabit(process.streamsOf(rank), habits, std::span(whole.frames).subspan(process.firstFrame)))
                edges[index].emplace_back(process.firstNode + from, process.firstNode + to);
        }
    });
    for (const auto& ofProcess : edges) {
        for (const auto& [from, to] : ofProcess)
            whole.link(from, to, Reason::Stream);
    }
}

} // namespace

StepGraph buildStepGraph(const Matching& matching, const Alignment& clocks, const JobSteps& steps, int firstStep,
                         int lastStep, Names& names, const CancelToken& cancel)
{
    std::vector<ProcessDraft> processes;
    for (std::vector<const Rank*>& ranks : ranksByProcess(matching.capture()))
        processes.push_back({std::move(ranks)});
    // A few at a time, or all their drafts would be in memory beside the whole.
    const std::size_t batchSize = 8 * std::size_t(availableCores());
    GraphDraft whole;
    for (std::size_t first = 0; first < processes.size(); first += batchSize) {
        const std::span batch = std::span(processes).subspan(first, std::min(batchSize, processes.size() - first));
        parallelFor(batch.size(), availableCores(), [&](std::size_t index) {
            cancel.check();
            draftProcess(batch[index], matching.capture(), clocks, steps, firstStep, lastStep, names);
        });
        if (first == 0)
            whole.reserveFor(batch[batch.size() / 2].draft, processes.size());
        for (ProcessDraft& process : batch) {
            process.firstFrame = FrameId(whole.frames.size());
            process.firstNode = NodeId(whole.nodes.size());
            whole.append(std::exchange(process.draft, {}));
        }
    }
    linkByHabits(std::move(processes), whole, cancel);
    linkMeetings(matching, clocks, whole);
    cancel.check();
    return std::move(whole).finish(firstStep, lastStep);
}

StepGraph buildProcessGraph(const Capture& capture, const std::vector<const Rank*>& ranks, const Alignment& clocks,
                            const JobSteps& steps, int firstStep, int lastStep, Names& names)
{
    ProcessDraft process{ranks};
    draftProcess(process, capture, clocks, steps, firstStep, lastStep, names);
    return std::move(process.draft).finish(firstStep, lastStep, false);
}

std::vector<std::vector<const Rank*>> ranksByProcess(const Capture& capture)
{
    std::map<int, std::vector<const Rank*>> byHost;
    for (const Rank& rank : capture.ranks) {
        const Rank& host = capture.hostOf(rank);
        std::vector<const Rank*>& ranks = byHost[host.number];
        ranks.insert(&host == &rank ? ranks.begin() : ranks.end(), &rank);
    }
    std::vector<std::vector<const Rank*>> processes;
    processes.reserve(byHost.size());
    for (auto& [number, ranks] : byHost)
        processes.push_back(std::move(ranks));
    return processes;
}

} // namespace rankline
