#include "model/findings/causes/unknown_producer.h"

#include "model/base/text.h"
#include "model/findings/causes/doubts.h"

#include <set>

namespace rankline {
namespace {

/// Overlap lanes are ours, and a step without a recorded number may come from the user's rule.
bool isStatedByFormat(const Label& label)
{
    using enum Role;
    return label.role == Step ? label.stepNumber != noStep
                              : label.role != Other && label.role != Computing && label.role != Communication &&
                                    label.role != NotOverlapped && label.role != Free;
}

} // namespace

bool isOfUnknownProducer(const Capture& capture)
{
    if (capture.kind() != CaptureKind::Timeline)
        return false;
    bool hasSlices = false;
    for (const Rank& rank : capture.ranks) {
        hasSlices |= rank.summary().sliceCount > 0;
        // Only a known producer's header tells the job's size.
        if (const auto labels = rank.file->labels();
            rank.summary().worldSize > 0 || std::ranges::any_of(*labels, isStatedByFormat))
            return false;
    }
    return hasSlices;
}

WorkerCount countWorkers(const Capture& capture)
{
    WorkerCount most;
    for (const Rank& rank : capture.ranks) {
        std::set<QString> processes;
        std::set<std::pair<QString, QString>> threads;
        for (const Lane& lane : rank.summary().lanes) {
            if (lane.holdsRecordedSlices() && !lane.rows.empty()) {
                processes.insert(lane.pid);
                threads.emplace(lane.pid, lane.tid);
            }
        }
        most = {std::max(most.processes, int(processes.size())), std::max(most.threads, int(threads.size()))};
    }
    return most;
}

Finding doubtAboutProducer(const Capture& capture)
{
    const auto [processes, threads] = countWorkers(capture);
    QStringList offers;
    if (processes > 1)
        offers << fill(Text::tr("If its %1 processes are workers, take them as ranks: --rank-by process."), processes);
    if (threads > processes)
        offers << fill(Text::tr("If its %1 threads are workers, take them as ranks: --rank-by thread."), threads);
    if (capture.ranks.size() > 1)
        offers << Text::tr("To compare the ranks, align them on a slice that they share.");
    offers << Text::tr("For a verdict, record with the framework's profiler.");
    Finding doubt = cannotTell(Text::tr("What bounds this job cannot be told."), offers.join(u' '));
    doubt.message += u' ' + Text::tr("Rankline does not recognise the profiler that wrote this trace, so it cannot "
                                     "tell which slices are computation, communication or waiting.");
    return doubt;
}

} // namespace rankline
