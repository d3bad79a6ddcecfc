#pragma once

#include "views/timeline/layout/layout.h"

namespace rankline {

/// With more ranks than this, nobody scrolls to the culprit: it comes first, and thin rows are offered.
constexpr qsizetype mostRanksInOrder = 32;

/// `options` with the most detail and the highest rows at which the shown ranks take at most `height`. Where nothing
/// fits, they are compact. The user's folds and lane settings play no part, so changing one leaves the rest in place.
LayoutOptions fittedTo(int height, const std::shared_ptr<const Capture>& capture, UserState state,
                       LayoutOptions options);

} // namespace rankline
