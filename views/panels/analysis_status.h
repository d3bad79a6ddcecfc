#pragma once

#include "model/findings/report/report.h"
#include "views/session/analysis.h"

namespace rankline {

/// Why a panel has no matched ops to show; empty if it has.
inline QString whyNoMatches(const OpenProfile& profile, const Analysis& analysis)
{
    if (profile.capture()->ranks.empty())
        return Text::tr("Open a profile to see who waited for whom.");
    if (!analysis.report() || !analysis.matching())
        return Text::tr("Matching the collectives of all ranks…");
    return analysis.report()->matchedOps == 0 ? analysis.report()->whyUnmatched() : QString();
}

/// Calls `update` now, and whenever the matching or the report may have changed.
template <class Panel>
void followAnalysis(const OpenProfile& profile, const Analysis& analysis, Panel* panel, void (Panel::*update)())
{
    QObject::connect(&profile, &OpenProfile::captureChanged, panel, update);
    QObject::connect(&analysis, &Analysis::analysisChanged, panel, update);
    (panel->*update)();
}

} // namespace rankline
