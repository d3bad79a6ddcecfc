#pragma once

#include "views/session/aligner.h"
#include "views/session/analysis.h"
#include "views/session/forecast.h"
#include "views/session/highlight.h"
#include "views/session/navigation.h"
#include "views/session/path_tracer.h"
#include "views/session/scope_choice.h"
#include "views/session/state_saver.h"

namespace rankline {

/// Owns all that one window's timeline and panels share, and outlives the profiles opened in it. A widget takes the
/// parts that it uses, and keeps only those.
class Document {
public:
    /// Saves and leaves what was open, and loads the user's state. The ranks follow with setCapture(). Null closes.
    void open(std::shared_ptr<Workspace> workspace, int captureIndex = 0);
    /// Call it as ranks arrive. `isComplete` starts the analysis, and with it the automatic alignment.
    void setCapture(std::shared_ptr<const Capture> capture, bool isComplete = true);
    /// Goes on from where cancelAnalysis() stopped.
    void startAnalysis();
    void cancelAnalysis();
    bool isAnalysing() const { return m_analysis.isRunning() || m_aligner.isRunning(); }

    Messages& messages() { return m_messages; }
    const OpenProfile& profile() const { return m_profile; }
    Edits& edits() { return m_edits; }
    Selection& selection() { return m_selection; }
    const Selection& selection() const { return m_selection; }
    Highlight& highlight() { return m_highlight; }
    Viewport& viewport() { return m_viewport; }
    Navigation& navigation() { return m_navigation; }
    ScopeChoice& scopeChoice() { return m_scopeChoice; }
    const Analysis& analysis() const { return m_analysis; }
    Aligner& aligner() { return m_aligner; }
    PathTracer& pathTracer() { return m_pathTracer; }
    Forecast& forecast() { return m_forecast; }
    StateSaver& saver() { return m_saver; }

private:
    Messages m_messages;
    OpenProfile m_profile;
    Edits m_edits{m_profile};
    Selection m_selection{m_profile, m_edits, m_messages};
    Highlight m_highlight;
    Viewport m_viewport{m_profile, m_edits, m_selection};
    Navigation m_navigation{m_profile, m_edits, m_selection};
    ScopeChoice m_scopeChoice{m_profile, m_edits, m_selection};
    Analysis m_analysis{m_profile, m_messages};
    Aligner m_aligner{m_profile, m_edits, m_messages};
    PathTracer m_pathTracer{m_profile, m_edits, m_selection, m_viewport, m_messages};
    Forecast m_forecast{m_profile, m_edits, m_selection, m_viewport, m_analysis};
    StateSaver m_saver{m_profile, m_edits, m_aligner, m_viewport, m_messages};
};

} // namespace rankline
