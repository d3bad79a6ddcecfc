#include "views/compare/paired_scene.h"

#include "model/base/text.h"
#include "model/compare/comparison_text.h"
#include "model/compare/timeline/shown_pairs.h"
#include "views/compare/change_colors.h"
#include "views/timeline/paint/pane_painter.h"

namespace rankline {

Both<QString> shortSideNames(const Comparison& comparison)
{
    constexpr qsizetype longest = 24;
    Both<Side> sides = comparison.sides;
    sides.base.scope.ranks = sides.next.scope.ranks = std::nullopt;
    Both<QString> names = sideTitles(sides);
    // What is kept holds the place where they begin to differ.
    const qsizetype alike =
        std::mismatch(names.base.cbegin(), names.base.cend(), names.next.cbegin(), names.next.cend()).first -
        names.base.cbegin();
    for (const Which which : bothSides) {
        const QString whole = names[which];
        const qsizetype start = std::max<qsizetype>(0, std::min(alike - longest / 2, whole.size() - longest));
        names[which] = (start > 0 ? u"…"_s : QString()) + whole.mid(start, longest) +
                       (start + longest < whole.size() ? u"…"_s : QString());
    }
    return names;
}

std::shared_ptr<const PairedScene> PairedScene::of(const std::shared_ptr<const Comparison>& comparison,
                                                   const LineUp& lineUp, const CancelToken& cancel)
{
    PairedRuns pairing = pairUp(comparison, lineUp, cancel);
    std::optional<PairedSlice> cause;
    if (const ChangeCause* first = toldCause(*comparison); first && first->place && first->place->slice)
        cause = sameInLinedUpStep(pairing, {first->place->rank, *first->place->slice}, cancel);
    return std::make_shared<PairedScene>(std::move(pairing), std::move(cause), nullptr);
}

PairedScene::PairedScene(PairedRuns pairing, std::optional<PairedSlice> cause,
                         std::shared_ptr<const NameChanges> changes)
    : m_pairing(std::move(pairing)), m_cause(std::move(cause)), m_changes(std::move(changes)),
      m_sideNames(shortSideNames(*m_pairing.comparison))
{
}

std::shared_ptr<const PairedScene> PairedScene::coloredBy(std::shared_ptr<const NameChanges> changes) const
{
    return std::make_shared<PairedScene>(m_pairing, m_cause, std::move(changes));
}

TimeRange PairedScene::firstRange(const QList<int>& ranks) const
{
    const TimeRange step = m_pairing.stepRange(ranks);
    return step.widened(step.length() / 100);
}

QString PairedScene::title(int rank) const
{
    return m_sideNames[RankPairs::sideOf(rank)] + u" · "_s +
           rankTitle(m_pairing.comparison->ranks.ownNumber(rank).value_or(0));
}

QColor PairedScene::runColor(int rank, const Theme& theme) const
{
    return sideColor(theme, RankPairs::sideOf(rank));
}

const ChangeUnderName* PairedScene::changeOf(int rank, LabelId label) const
{
    if (!m_changes)
        return nullptr;
    const auto found = m_changes->byRank.find(rank);
    return found != m_changes->byRank.end() && label < found->second.size() ? &found->second[label] : nullptr;
}

std::optional<QRgb> PairedScene::sliceColor(int rank, LabelId label, const Theme& theme) const
{
    if (!m_changes)
        return {};
    const ChangeUnderName* change = changeOf(rank, label);
    return (change && change->standsOut ? changeColor(theme, change->perStep) : unchangedColor(theme)).rgb();
}

QList<std::pair<QString, QColor>> PairedScene::legend(const Theme& theme) const
{
    if (!m_changes)
        return {};
    QList<std::pair<QString, QColor>> entries = changeLegend(theme);
    for (auto& [text, color] : entries) {
        if (color == unchangedColor(theme) && !m_changes->knowsNoise)
            text = fill(Text::tr("Within %1% (noise not known)"), qRound(100 * leastShareWithoutNoise));
    }
    return entries;
}

QString PairedScene::note(int rank, LabelId label) const
{
    const ChangeUnderName* change = changeOf(rank, label);
    if (!change || change->perStep == Both<Time>())
        return {};
    return fill(Text::tr("Time per step of all slices with this name: %1 in %2, %3 in %4"),
                formatDuration(change->perStep.base), m_sideNames.base, formatDuration(change->perStep.next),
                m_sideNames.next);
}

NeededLanes PairedScene::neededLanes() const
{
    NeededLanes lanes;
    if (!m_cause)
        return lanes;
    const QString& key = m_pairing.capture->at(m_cause->rank).file->lane(m_cause->placed.lane).key;
    for (const int number : {m_cause->rank, m_cause->rank ^ 1}) {
        const Rank* rank = m_pairing.capture->find(number);
        for (int lane = 0; rank && lane < rank->file->laneCount(); ++lane) {
            // One row more shows what runs inside it.
            if (rank->file->lane(lane).key == key)
                lanes[number][lane] = m_cause->placed.depth + 2;
        }
    }
    return lanes;
}

QString PairedScene::caption(const UserState& state) const
{
    const Comparison& comparison = *m_pairing.comparison;
    QStringList sentences{noiseSentence(comparison), m_pairing.description};
    if (state.shownRanks && state.shownRanks->size() < std::ssize(m_pairing.capture->ranks)) {
        const QList<int> ranks = ranksOfPairs(comparison, *state.shownRanks);
        sentences << fill(ranks.size() == 1 ? Text::tr("Of %1 ranks, only rank %2 is shown.")
                                            : Text::tr("Of %1 ranks, only ranks %2 are shown."),
                          comparison.ranks.pairs().size(), formatRanks(ranks));
    }
    if (m_changes)
        sentences << Text::tr("A colour tells how the time per step under that name changed on that pair of ranks.");
    return (sentences + comparison.notes).join(u' ');
}

std::unique_ptr<Figure> PairedScene::figureOf(const std::shared_ptr<const PairedScene>& scene, UserState state,
                                              FigureOptions options)
{
    const PairedRuns& pairing = scene->pairing();
    const Comparison& comparison = *pairing.comparison;
    if (options.title.isEmpty()) {
        const auto& [base, next] = comparison.titles;
        const QString& name = comparison.sides.next.name;
        options.title = fill(Text::tr("%1 compared with %2"), next, base);
        if (!next.contains(name))
            options.title = fill(Text::tr("%1: %2"), name, options.title);
    }
    options.subtitle = comparisonSentence(comparison);
    options.mixed = scene;
    options.mixedCaption = scene->caption(state);
    if (const ChangeCause* first = toldCause(comparison); first && first->place) {
        const QString text = fill(first->change > 0 ? Text::tr("%1: %2 more a step") : Text::tr("%1: %2 less a step"),
                                  causeLabel(*first), formatDuration(std::abs(first->change)));
        const Destination& place = *first->place;
        if (const std::optional<PairedSlice>& slice = scene->cause()) {
            options.callouts.push_back({slice->rank, slice->placed, slice->label.role, text});
        } else if (!place.slice && place.range.isValid() && state.showsRank(place.rank)) {
            state.markers[u"cause"_s] = {text,
                                         scene->runColor(place.rank, options.isDark ? Theme::dark() : Theme::light()),
                                         pairing.alignment.clock(place.rank).toAligned(place.range)};
        }
    }
    return std::make_unique<Figure>(pairing.capture, state, options);
}

} // namespace rankline
