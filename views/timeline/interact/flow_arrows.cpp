#include "views/timeline/interact/flow_arrows.h"

#include "views/timeline/paint/arrow_painter.h"

namespace rankline {

FlowArrows::FlowArrows(TimelineView& view)
    : m_view(view), m_profile(view.document().profile()), m_edits(view.document().edits()),
      m_viewport(view.document().viewport()), m_selection(view.document().selection()),
      m_messages(view.document().messages())
{
    connect(&m_selection, &Selection::selectionChanged, this, &FlowArrows::findChain);
    connect(&m_selection, &Selection::selectionChanged, this, &FlowArrows::findMessages);
    connect(&m_profile, &OpenProfile::captureChanged, this, [this] {
        // Their answers would name lanes that the new ranks may lack.
        for (Job* job : {&m_messagesJob, &m_matchingJob, &m_kindsJob})
            job->cancel();
        m_ofKinds = m_ownMessages = {};
    });
    connect(&view, &TimelineView::changed, this, &FlowArrows::findKinds, Qt::QueuedConnection);
    for (const Job* job : {&m_chainJob, &m_messagesJob, &m_kindsJob})
        connect(job, &Job::failed, &m_messages, &Messages::warn);
}

void FlowArrows::findChain()
{
    m_chain = {};
    m_chainJob.cancel();
    const std::optional<SelectedSlice>& selected = m_selection.slice();
    if (!selected)
        return;
    m_chainJob.start([ref = selected->ref.inRun(),
                      capture = m_profile.capture()](const CancelToken&) { return arrowsOfChain(*capture, ref); },
                     [this](FoundArrows found) {
                         m_chain = std::move(found);
                         emit changed();
                     });
}

void FlowArrows::findMessages()
{
    m_ownMessages = {};
    m_messagesJob.cancel();
    const std::optional<SelectedSlice>& selected = m_selection.slice();
    const Rank* rank = selected ? m_profile.capture()->find(selected->ref.inRun().rank) : nullptr;
    const Collective* call = rank ? rank->file->collective(selected->ref.inRun().id) : nullptr;
    if (!call || !call->isPointToPoint() || m_view.mixedRanks())
        return;
    m_messagesJob.start([ref = selected->ref.inRun(), run = m_profile.run()](
                            const CancelToken& cancel) { return arrowsOfMessages(run->matching(cancel), ref); },
                        [this](FoundArrows found) {
                            m_ownMessages = std::move(found);
                            emit changed();
                        });
}

void FlowArrows::findKinds()
{
    const QStringList kinds = m_edits.state().flowKinds;
    if (kinds.contains(messageFlowKind) && !m_profile.run()->matching.ready() && !m_matchingJob.isRunning()) {
        m_matchingJob.start([run = m_profile.run()](const CancelToken& cancel) { return &run->matching(cancel); },
                            [this](const Matching*) { findKinds(); });
    }
    if (kinds.isEmpty()) {
        m_kindsJob.cancel();
        if (!std::exchange(m_ofKinds, {}).arrows.empty())
            emit changed();
        return;
    }
    std::map<int, TimeRange> ranges;
    for (const Pane& pane : {m_view.pinned(), m_view.lanes()}) {
        for (const Track& track : pane.visibleTracks())
            ranges[track.rank->number] = m_edits.clock(track.rank->number).toRecorded(m_viewport.viewRange());
    }
    m_kindsJob.start(
        [run = m_profile.run(), ranges, kinds](const CancelToken& cancel) {
            // The matching can take long, which is not for this thread.
            return arrowsOfKinds(run->capture(), run->matching.ready(), ranges, kinds, cancel);
        },
        [this](FoundArrows found) {
            m_ofKinds = std::move(found);
            emit changed();
        });
}

void FlowArrows::paint(QPainter& painter) const
{
    const std::array panes{m_view.pinned(), m_view.lanes()};
    const TimeScale scale = m_view.scale();
    ArrowPainter arrows(painter, panes, scale, m_edits.alignment(), m_view.style().theme,
                        ArrowPainter::Bounds::Clipped);
    arrows.paintFaint(m_ofKinds.arrows);
    arrows.paintBold(m_chain.arrows);
    arrows.paintBold(m_ownMessages.arrows);
}

} // namespace rankline
