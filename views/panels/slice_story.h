#pragma once

#include "model/explore/flow_chain.h"
#include "model/explore/free_gap.h"
#include "views/session/document.h"
#include "views/widgets/theme.h"

namespace rankline {

/// All that the details say about a slice, read in the background.
struct SliceStory {
    SelectedSlice selected;
    std::shared_ptr<const RankFile> file;
    Block<Label> labels;
    std::string arguments;
    std::vector<PlacedSlice> stack;
    FlowChain chain;
    QString whyNoLaunch;
    std::optional<FreeGap> gap;
};

SliceStory readSliceStory(const std::shared_ptr<const Capture>& capture, const SelectedSlice& selected,
                          const CancelToken& cancel);

/// Rich text: name, place and times.
QString sliceFactsHtml(const SliceStory& story, const Document& document, const Theme& theme);
/// Rich text: the gap's cause, the flow chain and the call stack. A link's address is a slice id of the same rank.
/// Names are shortened so that each row takes one line of `width` pixels in `font`.
QString sliceContextHtml(const SliceStory& story, const Theme& theme, const QFont& font, int width);

} // namespace rankline
