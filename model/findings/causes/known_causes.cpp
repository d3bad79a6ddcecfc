#include "model/findings/causes/known_causes.h"

#include "model/findings/advice/cause_rule.h"
#include "model/import/formats/remedies.h"

#include <set>

namespace rankline {
namespace {

Time workSavedBy(const StepGraph& graph, std::pair<NodeId, float> change)
{
    return Time(double(1 - change.second) * double(graph.nodes[change.first].work()));
}

/// The ranks and steps in which the fixes change most.
void locateFixes(const ReplayedSteps& replayed, Suspect& suspect)
{
    std::map<int, Time> byRank;
    StepSeries bySteps(replayed.counted.size());
    for (const auto& [graph, fix] : suspect.fixes) {
        for (const auto& change : fix.factors) {
            const int step = graph->nodes[change.first].step;
            if (graph->answersFor(step) && replayed.counted[std::size_t(step)]) {
                byRank[graph->frameOf(change.first).slice.rank] += workSavedBy(*graph, change);
                bySteps[std::size_t(step)] += workSavedBy(*graph, change);
            }
        }
    }
    Finding& finding = suspect.finding;
    if (sumOf(bySteps) == 0) {
        finding.ranks = replayed.job.steps().mainRanks;
        return;
    }
    const Time most = std::ranges::max_element(byRank, {}, [](const auto& own) { return own.second; })->second;
    for (const auto& [rank, time] : byRank) {
        if (double(time) >= threshold::minorShare * double(most))
            finding.ranks << rank;
    }
    // Of a long run only some steps are replayed. What all of those have is taken to be in all.
    const std::vector<std::size_t> steps = stepsThatMatter(bySteps);
    for (std::size_t step = 0; step < bySteps.size(); ++step) {
        if (replayed.isReplayed(step) && !std::ranges::binary_search(steps, step)) {
            for (const std::size_t own : steps)
                finding.steps << replayed.job.steps().numbers[own];
            return;
        }
    }
}

void giveRemedy(Finding& finding, const Remedy& remedy)
{
    finding.hint = (remedy.text + u' ' + remedy.caveat).trimmed();
    finding.code = remedy.code;
}

/// Its words come from the graph in which its fix saves most.
std::optional<Suspect> suspectCause(const ReplayedSteps& replayed, const CauseRule& rule)
{
    std::optional<Suspect> suspect;
    Time most = -1;
    for (const SampledGraph& sampled : replayed.graphs) {
        replayed.cancel.check();
        std::optional<Advice> advice = rule.find(*sampled.facts);
        if (!advice)
            continue;
        const StepGraph& graph = *sampled.graph;
        Suspect& own = suspect ? *suspect : suspect.emplace(Suspect{.leastGain = rule.leastGain});
        Time saved = 0;
        for (const auto& change : advice->fix.factors)
            saved += workSavedBy(graph, change);
        own.fixes[&graph] = std::move(advice->fix);
        if (saved <= most)
            continue;
        most = saved;
        Finding& finding =
            own.finding = {.kind = rule.kind, .name = advice->name, .claim = advice->claim, .cause = rule.cause};
        const Rank* rank = &replayed.job.capture().ranks.front();
        if (advice->evidence != noNode) {
            const Node& node = graph.nodes[advice->evidence];
            const Frame& frame = graph.frameOf(advice->evidence);
            const bool isUnnamed = frame.slice.id == noSlice || frame.role == Role::Step;
            rank = &replayed.job.capture().at(frame.slice.rank);
            finding.evidence = replayed.placeOf(frame, isUnnamed ? TimeRange{node.start, node.end} : frame.range);
            if (isUnnamed)
                finding.evidence->slice.reset();
            const FrameId named = frame.userRange != noFrame ? frame.userRange
                                  : frame.op != noFrame      ? frame.op
                                                             : node.frame;
            if (finding.name.isEmpty())
                finding.name = isUnnamed ? rule.title : replayed.job.name(graph.frames[named].name);
        }
        const QString key = advice->variant.isEmpty() ? rule.cause : rule.cause + u'/' + advice->variant;
        giveRemedy(finding, remedyFor(key, rank->summary(), advice->value));
    }
    if (suspect)
        locateFixes(replayed, *suspect);
    return suspect;
}

/// Erases those of `known` that only late ranks have.
void explainBlame(const ReplayedSteps& replayed, std::vector<Suspect>& blamed, std::vector<Suspect>& known)
{
    std::map<QString, QList<int>> explained;
    for (Suspect& suspect : blamed) {
        Finding& finding = suspect.finding;
        const Suspect* cause = finding.kind == Finding::Kind::Imbalance || finding.cause.startsWith(u"uneven")
                                   ? nullptr
                                   : knownCauseOf(replayed, suspect, known);
        if (cause) {
            finding.cause = cause->finding.cause;
            finding.claim += u' ' + cause->finding.claim;
            finding.hint = cause->finding.hint;
            finding.code = cause->finding.code;
            explained[finding.cause] += finding.ranks;
        } else if (!finding.cause.isEmpty()) {
            const Remedy remedy = remedyFor(finding.cause, replayed.job.capture().at(finding.ranks.front()).summary());
            finding.hint = finding.cause == u"extra-work" ? remedy.text : finding.hint;
            finding.code = remedy.code;
        }
    }
    std::erase_if(known, [&](const Suspect& suspect) {
        return std::ranges::includes(sortedRanks(explained[suspect.finding.cause]), suspect.finding.ranks);
    });
}

} // namespace

const Suspect* knownCauseOf(const ReplayedSteps& replayed, const Suspect& suspect, std::span<const Suspect> all)
{
    constexpr double leastShare = 0.6;
    std::map<const Suspect*, double> explained;
    double whole = 0;
    for (const SampledGraph& sampled : replayed.graphs) {
        const StepGraph& graph = *sampled.graph;
        const Scenario scenario = replayed.scenarioOf(sampled, {&suspect});
        const auto cutOf = [&](NodeId id) {
            return std::max(0.0, double(1 - scenario.factors[id])) * double(graph.nodes[id].work());
        };
        for (NodeId id = 0; id < graph.nodes.size(); ++id)
            whole += cutOf(id);
        for (const Suspect& other : all) {
            // Causes in the kernels or in launching would explain any rank that is slow throughout, and all ranks have
            // them.
            const bool canExplain = other.finding.kind == Finding::Kind::HostWork ||
                                    other.finding.kind == Finding::Kind::Synchronisation ||
                                    other.finding.ranks.size() < replayed.job.steps().mainRanks.size();
            const auto fix = other.fixes.find(&graph);
            if (!canExplain || fix == other.fixes.end() || other.finding.cause == u"launch-overhead")
                continue;
            for (const auto& change : fix->second.factors)
                explained[&other] += std::min(cutOf(change.first), double(workSavedBy(graph, change)));
        }
    }
    const auto most = std::ranges::max_element(explained, {}, [](const auto& own) { return own.second; });
    return most != explained.end() && most->second > leastShare * whole ? most->first : nullptr;
}

std::vector<CauseStatus> addKnownCauses(const ReplayedSteps& replayed, std::vector<Suspect>& blamed)
{
    std::vector<CauseStatus> statuses;
    std::vector<Suspect> known;
    std::map<Lack, bool> lacks;
    for (const CauseRule& rule : causeRules()) {
        CauseStatus& status = statuses.emplace_back(CauseStatus{.cause = rule.cause});
        for (const Lack lack : rule.needs) {
            const auto [own, isNew] = lacks.try_emplace(lack);
            if (isNew)
                own->second = std::ranges::all_of(
                    replayed.graphs, [&](const SampledGraph& sampled) { return sampled.facts->lacks(lack); });
            status.lack = own->second && !status.lack ? lack : status.lack;
        }
        if (std::optional<Suspect> suspect = rule.find ? suspectCause(replayed, rule) : std::nullopt)
            known.push_back(std::move(*suspect));
    }
    const std::vector<Time> times = replayed.stepTimes({}, pointersTo(known));
    for (std::size_t index = 0; index < known.size(); ++index) {
        const Finding& finding = known[index].finding;
        const Time gain = std::max<Time>(replayed.step() - times[index], 0);
        if (known[index].leastGain <= threshold::leastGain ||
            double(gain) >= known[index].leastGain * double(replayed.step()))
            *std::ranges::find(statuses, finding.cause, &CauseStatus::cause) = {
                finding.cause, true, {}, gain, finding.claim, finding.hint, finding.evidence};
    }
    explainBlame(replayed, blamed, known);
    std::ranges::move(known, std::back_inserter(blamed));
    return statuses;
}

void settleStatuses(Explanation& explanation, bool hasPeers)
{
    const std::vector<CauseRule> rules = causeRules();
    for (CauseStatus& status : explanation.causes) {
        const auto finding = std::ranges::find(explanation.findings, status.cause, &Finding::cause);
        if (!status.isFound && finding != explanation.findings.end())
            status = {status.cause, true, {}, finding->gainAlone, finding->claim, finding->hint, finding->evidence};
        // A rank that is late for a reason that is not known may have any of these.
        const bool isOpen = !explanation.comparedAllRanks ||
                            std::ranges::any_of(explanation.findings,
                                                [](const Finding& own) { return own.blames() && own.cause.isEmpty(); });
        if (!status.isFound && !status.lack && hasPeers && isOpen &&
            std::ranges::find(rules, status.cause, &CauseRule::cause)->needs.contains(Lack::OtherRanks))
            status.lack = explanation.comparedAllRanks ? Lack::Shapes : Lack::OtherRanks;
    }
}

double flopsOfStep(const ReplayedSteps& replayed)
{
    const auto forEachProduct = [](const GraphFacts& facts, const auto& visit) {
        for (const NodeId id : facts.kernels) {
            if (facts.graph.answersFor(facts.graph.nodes[id].step) &&
                (facts.is(id, Trait::Product) || facts.is(id, Trait::Convolution) || facts.is(id, Trait::Attention)))
                visit(id);
        }
    };
    double allowedUnknown = 0; // the time of products without FLOPs, beyond which there is no figure
    for (const SampledGraph& sampled : replayed.graphs)
        forEachProduct(*sampled.facts, [&](NodeId id) {
            allowedUnknown += (1 - threshold::nearlyAll) * double(sampled.facts->work(id));
        });
    double flops = 0;
    int steps = 0;
    for (const SampledGraph& sampled : replayed.graphs) {
        const GraphFacts& facts = *sampled.facts;
        const StepGraph& graph = facts.graph;
        std::set<FrameId> counted;
        forEachProduct(facts, [&](NodeId id) {
            if (allowedUnknown < 0)
                return;
            const Operands own = facts.operands.of(id);
            if (own.areKernels || counted.insert(facts.operands.operatorOf(id)).second)
                flops += own.flops;
            allowedUnknown -= own.flops > 0 ? 0 : double(facts.work(id));
        });
        steps += int(std::ranges::count_if(graph.spans, [&](const StepSpan& span) {
            return graph.answersFor(span.step) && replayed.counted[std::size_t(span.step)];
        }));
    }
    return allowedUnknown >= 0 ? flops / std::max(steps, 1) : 0;
}

} // namespace rankline
