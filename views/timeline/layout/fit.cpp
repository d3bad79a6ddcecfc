#include "views/timeline/layout/fit.h"

namespace rankline {
namespace {

struct FitLevel {
    FoldedDetail detail;
    int lowestRow = 0;
};

using Counters = FoldedDetail::Counters;
/// From the richest. More rows are worth more than higher ones, and the last has the lowest that hold a name.
constexpr std::array<FitLevel, 8> fitLevels{{{{10, 6, 14, Counters::Drawn}, 16},
                                             {{8, 4, 7, Counters::Drawn}, 16},
                                             {{6, 4, 0, Counters::Drawn}, 16},
                                             {{4, 2, 0, Counters::Listed}, 16},
                                             {{3, 0, 0, Counters::Listed}, 16},
                                             {{2, 0, 0, Counters::Listed}, 15},
                                             {{2, 0, 0, Counters::Hidden}, 13},
                                             {{2, 0, 0, Counters::Hidden, false}, 13}}};
constexpr FitLevel scrollingLevel{{2, 0, 0, Counters::Hidden}, 15};
/// Higher rows would dwarf their names.
constexpr int highestRow = 26;
/// Thinner ranks blur into each other, and a screen of them would take too long to paint.
constexpr int thinnestRank = 5;

} // namespace

LayoutOptions fittedTo(int height, const std::shared_ptr<const Capture>& capture, UserState state,
                       LayoutOptions options)
{
    const auto ranks =
        int(std::ranges::count_if(capture->ranks, [&](const Rank& rank) { return state.showsRank(rank.number); }));
    const std::optional<Folds> folds = std::exchange(options.folds, Folds());
    state.tracks.clear();
    const auto fits = [&](const FoldedDetail& detail, int rowHeight) {
        options.detail = detail;
        options.rowHeight = rowHeight;
        return Layout::ofShownRanks(capture, state, options)->height() <= height;
    };
    const bool mayFit = ranks * 2 * fitLevels.back().lowestRow <= height;
    const std::span levels(fitLevels);
    const auto level =
        std::ranges::find_if(levels, [&](const FitLevel& l) { return mayFit && fits(l.detail, l.lowestRow); });
    int rowHeight = (level == levels.end() ? scrollingLevel : *level).lowestRow;
    for (int step = 8; step > 0 && level != levels.end(); step /= 2) {
        if (rowHeight + step <= highestRow && fits(level->detail, rowHeight + step))
            rowHeight += step;
    }
    options.detail = (level == levels.end() ? scrollingLevel : *level).detail;
    options.rowHeight = rowHeight;
    options.folds = folds;
    // Whoever folds everything wants the least.
    if (folds && folds->value(everyProcessKey) && options.detail.mainRows > FoldedDetail().mainRows)
        options.detail = {};
    if (folds && folds->value(everyRankKey))
        options.foldedRankHeight =
            std::clamp(height / std::max(ranks, 1) - 2 * Track::padding, thinnestRank, highestRow);
    return options;
}

} // namespace rankline
