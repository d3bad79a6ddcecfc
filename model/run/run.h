#pragma once

#include "model/align/clock/saved_alignment.h"
#include "model/base/lazy.h"
#include "model/base/table.h"
#include "model/findings/report/report.h"
#include "model/run/references.h"
#include "model/run/result_cache.h"
#include "model/work/call_waits.h"

namespace rankline {

/// One capture and all that follows from it. Nothing in it depends on what the user has set. Any thread may ask it,
/// but whatever takes a CancelToken can take long and throw Error or Cancelled, so keep that off the GUI thread.
class Run {
public:
    /// Computes nothing yet. `cacheFolder` is Workspace::resultsFolder(), or empty to compute everything anew.
    explicit Run(std::shared_ptr<const Capture> capture, const QString& cacheFolder = {});

    RunId id() const { return m_id; }
    const Capture& capture() const { return *m_capture; }
    const std::shared_ptr<const Capture>& sharedCapture() const { return m_capture; }
    RunSliceRef sliceRef(SliceRef slice) const { return {m_id, slice.rank, slice.id}; }
    RunLaneRef laneRef(int rank, int lane) const { return {m_id, rank, lane}; }

    // `run.report(cancel)` computes once and `run.report.ready()` never blocks. A result lives as long as the run.
    // To add one, declare it here and say in the constructor how it is computed.
    /// Only ops that are possible on the fitted clocks, so the members of each share a clock.
    const Lazy<Matching> matching;
    /// The clocks of the largest set of ranks that matched ops connect, fitted to them.
    const Lazy<Alignment> fit;
    /// What waits and findings are measured on. Each connected set of ranks has its fit, or its recorded clocks where
    /// that shows that they agree. Compare two ranks' times only if Alignment::shareClock() says so.
    const Lazy<Alignment> clocks;
    const Lazy<CallWaits> waits;
    const Lazy<JobGraph> graph;
    const Lazy<Report> report;
    /// Those of the capture, the matching and the clocks, gravest first.
    const Lazy<std::vector<Diagnostic>> diagnostics;
    const Lazy<Table> collectives;
    const Lazy<Table> lanes;

    const ResultCache& cache() const { return m_cache; }
    /// Whether the report, the fit and the diagnostics come from the cache, and so need no matching.
    bool isCached(const CancelToken& cancel = {}) const { return m_cached(cancel).has_value(); }
    /// How much of the work for the report is done, from 0 to 1. It never blocks.
    double progress() const { return m_progress; }

    // The user's alignment, which decides only what is drawn. Each result records the ranks that it was made for.

    /// Without `reference`, this is the fit.
    Alignment alignAutomatically(std::optional<int> reference = {}, const CancelToken& cancel = {}) const;
    /// A rank that cannot be placed stays where `current` has it.
    Alignment alignOnAnchor(SliceRef anchor, Edge edge, const Alignment& current = {},
                            const CancelToken& cancel = {}) const;
    /// Every alignment that the user resets, types or drags must pass through this before it is saved.
    Alignment ownAlignment(Alignment edited) const;
    /// The alignment to use in place of one that was saved, or made for an earlier run of the same window. An automatic
    /// one is fitted again if ranks were added or changed; any other holds only for the ranks that are unchanged.
    /// The GUI thread can draw what keepWhatHolds() gives meanwhile, and needs this only if that says `needsFit`.
    RestoredAlignment restoreAlignment(const Alignment& saved, const CancelToken& cancel = {}) const;

private:
    std::shared_ptr<const Capture> m_capture;
    RunId m_id;
    ResultCache m_cache;
    const Lazy<std::optional<RunResults>> m_cached;
    mutable std::atomic<double> m_progress = 0;
    mutable Alignment m_everySet; ///< written with `matching`, which needs the fit, and read only after it
};

} // namespace rankline
