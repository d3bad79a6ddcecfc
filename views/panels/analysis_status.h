#pragma once

#include "model/analysis/report.h"
#include "views/session/document.h"

namespace rankline {

/// Why a panel has no matched ops to show; empty if it has.
inline QString whyNoMatches(const Document& document)
{
    if (document.capture()->ranks.empty())
        return Text::tr("Open a profile to see who waited for whom.");
    if (!document.report() || !document.matching())
        return Text::tr("Matching the collectives of all ranks…");
    return document.report()->ops.empty() ? document.report()->verdict() : QString();
}

/// Calls `update` now, and whenever the matching or the report may have changed.
template <class Panel>
void followAnalysis(Document& document, Panel* panel, void (Panel::*update)())
{
    QObject::connect(&document, &Document::captureChanged, panel, update);
    QObject::connect(&document, &Document::analysisChanged, panel, update);
    (panel->*update)();
}

} // namespace rankline
