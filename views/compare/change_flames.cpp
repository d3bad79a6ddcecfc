#include "views/compare/change_flames.h"

#include "model/base/text.h"
#include "views/compare/change_colors.h"
#include "views/compare/waterfall.h"

namespace rankline {
namespace {

/// Calls are not tested against noise, and two runs of one job differ by about this much in most of them.
constexpr int leastColoredPercent = 5;

QColor callChangeColor(const Theme& theme, const Both<Time>& times)
{
    return 100 * double(std::abs(times.next - times.base)) < leastColoredPercent * double(times.base)
               ? unchangedColor(theme)
               : changeColor(theme, times);
}

QStringList describeCallChange(const CallChanges& changes, const Both<QString>& titles, CallId id)
{
    const Both<Time>& times = changes.times[id];
    QStringList lines;
    for (const Which which : bothSides) {
        const double calls = changes.counts[id][which];
        lines << (calls > 0 ? fill(Text::tr("%1: %2, calls: %3"), titles[which], formatDuration(times[which]),
                                   QString::number(std::round(calls * 100) / 100))
                            : fill(Text::tr("%1: %2"), titles[which],
                                   times[which] > 0 ? formatDuration(times[which]) : Text::tr("none")));
    }
    QString change = fill(Text::tr("Change: %1"), formatStepChange(times.next - times.base));
    if (times.base > 0 && times.next > 0)
        change += QString::asprintf(" (%+.1f%%)", 100 * double(times.next - times.base) / double(times.base));
    return lines << change;
}

} // namespace

FlameGraph::Contents changeFlames(const std::shared_ptr<const CallChanges>& changes, const Both<QString>& titles,
                                  StackWeight weight)
{
    const Both<Time> all = changes->times[CallTree::root];
    return {changes->tree,
            fill(weight == StackWeight::Device ? Text::tr("Device time launched, a step's mean on a rank: %1 → %2")
                                               : Text::tr("Host time, a step's mean on a rank: %1 → %2"),
                 formatDuration(all.base), formatDuration(all.next)),
            [changes](CallId id, const Theme& theme) { return callChangeColor(theme, changes->times[id]); },
            [changes, titles](CallId id) { return describeCallChange(*changes, titles, id); },
            [changes](CallId id) { return formatStepChange(changes->times[id].next - changes->times[id].base); }};
}

QList<std::pair<QString, QColor>> changeFlamesLegend(const Theme& theme)
{
    QList<std::pair<QString, QColor>> legend = changeLegend(theme);
    for (auto& entry : legend) {
        if (entry.second == unchangedColor(theme))
            entry.first = fill(Text::tr("Within %1%"), leastColoredPercent);
    }
    return legend;
}

QString changeFlamesNote()
{
    return Text::tr("Each call's self time is drawn at the larger of its two values, so calls that vanished stay "
                    "visible. Colours show the ratio of the two times, and do not take noise into account.");
}

} // namespace rankline
