#include "views/figure/figure_request.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "views/figure/figure_paths.h"
#include "views/figure/legend.h"
#include "views/timeline/layout/track.h"

#include <QRegularExpression>

namespace rankline {

UserState FigureRequest::state(const Capture& capture, const UserState& saved) const
{
    UserState state{.alignment = saved.alignment,
                    .colorRules = colors + saved.colorRules,
                    .markers = saved.markers,
                    .shownRanks = ranks,
                    .arrangement = arrangement,
                    .hideStacks = hidesPython,
                    .laneFilter = parseLaneFilter(lanes).pattern()};
    if (state.shownRanks) {
        std::sort(state.shownRanks->begin(), state.shownRanks->end());
        for (const int rank : *state.shownRanks)
            capture.at(rank);
    }
    if (isFolded) {
        state.packStreams = saved.packStreams;
        state.tracks = saved.tracks;
        for (TrackSetting& track : state.tracks)
            track.togglesStacks &= hidesPython == saved.hideStacks;
    }
    return state;
}

FigureOptions FigureRequest::options(const Capture& capture, const UserState& state, const Folds& savedFolds) const
{
    TimeRange range = alignedExtent(capture, state);
    if (step) {
        const std::map<int, TimeRange> steps = alignedSteps(capture, state);
        QList<int> numbers;
        for (const auto& recorded : steps)
            numbers << recorded.first;
        if (steps.empty())
            throw Error(Text::tr("The chosen ranks recorded no steps."));
        if (!steps.contains(*step))
            throw Error(fill(Text::tr("There is no step %1. The steps are %2."), *step, formatRanks(numbers)));
        range = steps.at(*step);
    } else if (from || to) {
        const Time origin = timeOrigin(capture, state.alignment);
        range =
            TimeRange{from ? origin + *from : range.start, to ? origin + *to : range.end}.clippedTo(TimeRange::all());
        range.end = std::max(range.end, range.start);
    }
    return {range, width, scale, isDark, title, isFolded ? std::optional(savedFolds) : std::nullopt};
}

void FigureRequest::explain(const Run& run, const UserState& state, FigureOptions& options) const
{
    if (showsPath)
        options.paths = pathsIn(run.graph(options.cancel), state.alignment, options.range, options.cancel);
    if (showsFindings)
        options.findings = findingsCaption(run.report(options.cancel));
}

QStringList FigureRequest::arguments() const
{
    const FigureRequest defaults;
    QStringList words;
    const auto add = [&](bool isNeeded, const QString& option, const QString& value) {
        if (isNeeded)
            words << (value.startsWith(u'-') ? QStringList{option + u'=' + value} : QStringList{option, value});
    };
    const auto exactly = [](std::optional<Time> time) {
        return formatDecimal(time.value_or(0), millisecond) + u"ms"_s;
    };
    add(ranks.has_value(), u"--ranks"_s, formatRanks(ranks.value_or(QList<int>())));
    add(!lanes.isEmpty(), u"--lanes"_s, lanes);
    add(step.has_value(), u"--step"_s, toText(step.value_or(0)));
    add(from.has_value(), u"--from"_s, exactly(from));
    add(to.has_value(), u"--to"_s, exactly(to));
    add(arrangement == Arrangement::ByLane, u"--group-by"_s, u"lane"_s);
    if (hidesPython)
        words << u"--hide-python"_s;
    if (isFolded)
        words << u"--folded"_s;
    if (showsPath)
        words << u"--path"_s;
    if (showsFindings)
        words << u"--findings"_s;
    for (const ColorRule& rule : colors)
        add(true, u"--color"_s, rule.pattern + u'=' + rule.color.name());
    add(width != defaults.width, u"--width"_s, toText(width));
    add(scale != defaults.scale, u"--scale"_s, QString::number(scale));
    add(isDark, u"--theme"_s, u"dark"_s);
    return words;
}

QString shellLine(const QStringList& words)
{
    static const QRegularExpression plain(uR"(\A[\w@%+=:,./-]+\z)"_s);
    QStringList quoted;
    for (QString word : words)
        quoted << (plain.match(word).hasMatch() ? word : u'\'' + word.replace(u'\'', uR"('\'')"_s) + u'\'');
    return quoted.join(u' ');
}

} // namespace rankline
