#include "model/run/run.h"

#include "model/align/clock/anchor.h"
#include "model/align/clock/automatic.h"
#include "model/align/clock/other_runs.h"
#include "model/align/clock/validation.h"
#include "model/base/text.h"
#include "model/findings/causes/doubts.h"
#include "model/findings/report/tables.h"
#include "model/run/capture_tables.h"

namespace rankline {
namespace {

// Shares of the time to the report, as a large job takes them.
constexpr double matchedAt = 0.4;
constexpr double fittedAt = 0.65;

RunId runIdOf(const Capture& capture)
{
    std::vector<std::int64_t> numbers;
    for (const Rank& rank : capture.ranks)
        numbers.insert(numbers.end(), {rank.number, std::int64_t(dataIdOf(rank))});
    return RunId(stableHash(numbers));
}

std::vector<Diagnostic> mergedDiagnostics(const JobGraph& job, const CancelToken& cancel)
{
    const Matching& matching = job.matching();
    const Alignment& clocks = job.clocks();
    std::vector<Diagnostic> all = matching.capture().diagnostics;
    for (const std::vector<Diagnostic>& more :
         {matching.diagnostics(), describeJumps(matching.capture(), clocks),
          findRanksRecordedApart(matching.capture(), clocks), job.unknownCommunication(cancel)})
        all.insert(all.end(), more.begin(), more.end());
    sortGravestFirst(all);
    return all;
}

} // namespace

Run::Run(std::shared_ptr<const Capture> capture, const QString& cacheFolder)
    : matching([this](const CancelToken& cancel) {
          Matching found(*m_capture, cancel.reportingTo(m_progress).part(0, matchedAt));
          // If the earlier check on the clocks took no op away, this one would not either.
          if (const auto& cached = m_cached(cancel);
              cached && cached->report.matchedOps == std::ssize(found.ops()) &&
              std::ranges::count(cached->diagnostics, Problem::OtherRun, &Diagnostic::problem) == 0)
              return found;
          ValidatedMatching validated =
              validateOnFittedClocks(std::move(found), cancel.reportingTo(m_progress).part(matchedAt, fittedAt));
          m_everySet = std::move(validated.everySet);
          return std::move(validated.matching);
      }),
      fit([this](const CancelToken& cancel) {
          if (const auto& cached = m_cached(cancel))
              return cached->fit;
          const Matching& matched = matching(cancel);
          return ownAlignment(referenceSetOf(matched, m_everySet));
      }),
      clocks([this](const CancelToken& cancel) {
          if (const auto& cached = m_cached(cancel))
              return cached->report.alignment;
          const Matching& matched = matching(cancel);
          return preferRecordedClocks(matched, m_everySet);
      }),
      waits([this](const CancelToken& cancel) { return graph(cancel).waits(cancel); }),
      graph([this](const CancelToken& cancel) { return JobGraph(matching(cancel), clocks(cancel)); }),
      report([this](const CancelToken& cancel) {
          if (const auto& cached = m_cached(cancel))
              return cached->report;
          RunResults results{{}, fit(cancel), {}};
          const JobGraph& job = graph(cancel);
          parallelInvoke(availableCores(),
                         {[&] { results.report = analyse(job, cancel.reportingTo(m_progress).part(fittedAt, 1)); },
                          [&] { results.diagnostics = diagnostics(cancel); }});
          m_cache.save(results);
          return std::move(results.report);
      }),
      diagnostics([this](const CancelToken& cancel) {
          const auto& cached = m_cached(cancel);
          return cached ? cached->diagnostics : mergedDiagnostics(graph(cancel), cancel);
      }),
      collectives(
          [this](const CancelToken& cancel) { return collectivesTable(matching(cancel), clocks(cancel), cancel); }),
      lanes([this](const CancelToken& cancel) { return lanesTable(*m_capture, cancel); }),
      m_capture(std::move(capture)), m_id(runIdOf(*m_capture)), m_cache(cacheFolder, *m_capture),
      m_cached([this](const CancelToken&) { return m_cache.load<RunResults>(); })
{
}

Alignment Run::alignAutomatically(std::optional<int> reference, const CancelToken& cancel) const
{
    if (!reference || (*reference == fit(cancel).reference && m_capture->find(*reference)))
        return fit(cancel);
    return ownAlignment(rankline::alignAutomatically(matching(cancel), reference, cancel));
}

Alignment Run::alignOnAnchor(SliceRef anchor, Edge edge, const Alignment& current, const CancelToken& cancel) const
{
    return ownAlignment(rankline::alignOnAnchor(matching(cancel), anchor, edge, current));
}

Alignment Run::ownAlignment(Alignment edited) const
{
    edited.setMadeFor(*m_capture);
    return edited;
}

RestoredAlignment Run::restoreAlignment(const Alignment& saved, const CancelToken& cancel) const
{
    RestoredAlignment restored = keepWhatHolds(*m_capture, saved);
    if (!restored.needsFit)
        return restored;
    // Markers lie on the reference's clock, so it stays the reference while it is the same rank.
    const int reference = restored.alignment.reference;
    const bool keepsReference = m_capture->find(reference) && restored.alignment.of(reference).aligned;
    return {alignAutomatically(keepsReference ? std::optional(reference) : std::nullopt, cancel),
            Text::tr("Ranks were added or changed after the alignment was saved, so the clocks were fitted again.")};
}

} // namespace rankline
