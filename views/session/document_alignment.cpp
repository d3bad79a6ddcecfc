// The part of Document that matches, aligns and analyses the ranks in the background.

#include "views/session/document.h"

#include "model/analysis/report.h"
#include "model/clock/anchor.h"
#include "model/clock/automatic.h"

namespace rankline {

bool Document::isAnalysing() const
{
    return m_matchingJob.isRunning() || m_reportJob.isRunning() || m_aligningJob.isRunning();
}

void Document::startMatching()
{
    m_reportJob.cancel();
    m_matchingJob.start(
        [capture = m_capture](const CancelToken& cancel) {
            auto matching = std::make_shared<const Matching>(*capture, cancel);
            return std::pair(matching, rankline::alignAutomatically(*matching, {}, cancel));
        },
        [this](const std::pair<std::shared_ptr<const Matching>, Alignment>& result) {
            m_matching = result.first;
            m_automatic = std::make_shared<Alignment>(result.second);
            m_report.reset();
            alignOnOpening();
            startReport();
            emit analysisChanged();
        });
}

void Document::alignOnOpening()
{
    if (alignment().method != Alignment::Method::Unset)
        return;
    if (const auto disagreement = clockDisagreement(*m_capture, *m_automatic)) {
        // Undo leads back to this, so that the next opening respects it.
        m_state.alignment.method = Alignment::Method::Recorded;
        setAlignment(*m_automatic, tr("Align Automatically"));
        emit alignedOnOpening(*disagreement);
    }
}

void Document::startReport()
{
    if (!m_matching)
        return;
    m_reportJob.start(
        [matching = m_matching, saved = alignment(), automatic = m_automatic](const CancelToken& cancel) {
            return analyse(*matching, alignmentForAnalysis(matching->capture(), saved, *automatic), cancel);
        },
        [this](Report report) {
            m_report = std::make_shared<Report>(std::move(report));
            emit analysisChanged();
        });
}

void Document::setAlignment(const Alignment& alignment, const QString& description)
{
    m_aligningJob.cancel();
    edit(description, [&](UserState& state) { state.alignment = alignment; });
}

void Document::startAligning(const QString& description, const std::function<Alignment(const Matching&)>& align)
{
    m_aligningJob.start(
        [align, capture = m_capture, matching = m_matching](const CancelToken& cancel) {
            return matching ? align(*matching) : align(Matching(*capture, cancel));
        },
        [this, description](const Alignment& result) {
            setAlignment(result, description);
            if (const QList<int> unplaced = result.unplacedRanks(); !unplaced.isEmpty()) {
                emit notice(fill(tr("These ranks could not be aligned and stay put: %1. Rank %2: %3."),
                                 formatRanks(unplaced), unplaced.first(),
                                 placementText(result.ranks.at(unplaced.first()).placement)));
            }
        });
}

void Document::alignOn(SliceRef anchor, Edge edge)
{
    startAligning(tr("Align on Anchor"), [anchor, edge, current = alignment()](const Matching& matching) {
        return alignOnAnchor(matching, anchor, edge, current);
    });
}

void Document::alignAutomatically()
{
    startAligning(tr("Align Automatically"),
                  [](const Matching& matching) { return rankline::alignAutomatically(matching); });
}

void Document::resetAlignment()
{
    setAlignment({.method = Alignment::Method::Recorded}, tr("Reset Alignment"));
}

void Document::setRankOffset(int rank, Time offset)
{
    Alignment typed = alignment();
    const auto known = typed.ranks.find(rank);
    const bool drifts = known != typed.ranks.end() && known->second.clock.drift != 0;
    typed.setOffset(rank, offset, drifts ? known->second.clock.origin : m_capture->at(rank).summary().range.start);
    setAlignment(typed, tr("Set Offset"));
}

} // namespace rankline
