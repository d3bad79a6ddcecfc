#pragma once

#include "views/session/document.h"
#include "views/timeline/interact/timeline_view.h"
#include "views/timeline/paint/arrow_search.h"

namespace rankline {

/// Finds, in the background, the chain of the selected slice and the visible flows of the chosen kinds.
class FlowArrows : public QObject {
    Q_OBJECT

public:
    explicit FlowArrows(TimelineView& view);

    const FoundArrows& chain() const { return m_chain; }
    const FoundArrows& ofKinds() const { return m_ofKinds; }
    /// Those that the selected call sends or receives.
    const FoundArrows& messages() const { return m_ownMessages; }
    bool isLoading() const
    {
        return m_chainJob.isRunning() || m_messagesJob.isRunning() || m_matchingJob.isRunning() ||
               m_kindsJob.isRunning();
    }
    void paint(QPainter& painter) const;

signals:
    void changed();

private:
    void findChain();
    void findMessages();
    void findKinds();

    TimelineView& m_view;
    const OpenProfile& m_profile;
    Edits& m_edits;
    Viewport& m_viewport;
    Selection& m_selection;
    Messages& m_messages;
    FoundArrows m_chain;
    FoundArrows m_ownMessages;
    FoundArrows m_ofKinds;
    Job m_chainJob{Urgency::Interactive};
    Job m_messagesJob; ///< it may have to wait for the matching
    Job m_matchingJob;
    Job m_kindsJob{Urgency::Interactive};
};

} // namespace rankline
