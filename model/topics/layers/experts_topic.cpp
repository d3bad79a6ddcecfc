#include "model/topics/layers/experts_topic.h"

#include "model/findings/advice/graph_facts.h"
#include "model/import/formats/common/kernel_families.h"
#include "model/store/structure_lanes.h"
#include "model/topics/cells.h"

#include <set>

namespace rankline {
namespace {

/// The counts that go ahead of the tokens are a few numbers for each expert.
constexpr std::int64_t leastTokenElements = 4096;

bool carriesTokens(const QString& kind, std::int64_t elements)
{
    return kind == u"dispatch" || kind == u"combine" ||
           (kind.startsWith(u"alltoall") && (elements < 0 || elements >= leastTokenElements));
}

/// What the experts of one layer do once.
struct ExpertBurst {
    Nodes work;
    bool isBackward = false;
};

/// `work` and `calls` are those of one step of one rank, by start.
std::vector<ExpertBurst> burstsBetweenCalls(const GraphFacts& facts, const Nodes& work,
                                            const std::vector<CallNodes>& calls)
{
    const StepGraph& graph = facts.graph;
    const bool areNamed =
        std::ranges::any_of(calls, [](const CallNodes& call) { return call.call->kind() == u"dispatch"; });
    if (!areNamed && calls.size() % 2 != 0)
        return {};
    std::vector<ExpertBurst> bursts;
    std::size_t withProducts = 0;
    for (std::size_t n = 0; n + 1 < calls.size(); ++n) {
        // The backward pass of an exchange sends the other way, so it keeps this order.
        if (areNamed ? calls[n].call->kind() != u"dispatch" || calls[n + 1].call->kind() != u"combine" : n % 2 != 0)
            continue;
        const auto startOf = [&](NodeId id) { return graph.nodes[id].start; };
        const Time from = std::min(graph.nodes[calls[n].transfer].end, graph.nodes[calls[n + 1].arrival].start);
        ExpertBurst burst{{std::ranges::lower_bound(work, from, {}, startOf),
                           std::ranges::lower_bound(work, graph.nodes[calls[n + 1].arrival].start, {}, startOf)}};
        const auto backward =
            std::ranges::count_if(burst.work, [&](NodeId id) { return facts.isIn(id, Trait::BackwardNode); });
        burst.isBackward = 2 * backward > std::ssize(burst.work);
        // Sequence parallelism attends between its exchanges, and a recommender turns from one pass to the other.
        const bool attends = std::ranges::any_of(burst.work, [&](NodeId id) { return facts.is(id, Trait::Attention); });
        const bool turns = !burst.work.empty() && !facts.isIn(burst.work.front(), Trait::BackwardNode) &&
                           facts.isIn(burst.work.back(), Trait::BackwardNode);
        // An expert has two products at least, unless it got no tokens.
        const auto products =
            std::ranges::count_if(burst.work, [&](NodeId id) { return facts.is(id, Trait::Product); });
        withProducts += products > 1 ? 1 : 0;
        if (!areNamed && (attends || turns || calls[n].call->group() != calls[n + 1].call->group()))
            return {};
        if (!attends)
            bursts.push_back(std::move(burst));
    }
    return areNamed || 2 * withProducts > bursts.size() ? bursts : std::vector<ExpertBurst>();
}

std::vector<ExpertBurst> burstsOfGroupedProducts(const GraphFacts& facts, const Nodes& work)
{
    std::vector<ExpertBurst> bursts;
    bool isOpen = false;
    for (const NodeId id : work) {
        const bool isExpert =
            facts.is(id, Trait::OfExperts) && !facts.is(id, Trait::Selection) && !facts.is(id, Trait::Softmax);
        if (isExpert && !std::exchange(isOpen, true))
            bursts.push_back({{}, facts.isIn(id, Trait::BackwardNode)});
        if (isExpert)
            bursts.back().work.push_back(id);
        isOpen &= !facts.is(id, Trait::Attention) && !facts.is(id, Trait::Softmax);
    }
    return bursts;
}

/// Without grouped products, an expert's tokens or weights are gathered after the router's choice. Nothing tells its
/// backward pass, so this is for inference.
std::vector<ExpertBurst> burstsAfterRouting(const GraphFacts& facts, const Nodes& work)
{
    std::vector<ExpertBurst> bursts;
    Nodes pending;
    bool isRouted = false;
    bool isActivated = false;
    for (const NodeId id : work) {
        if (facts.isIn(id, Trait::BackwardNode) || facts.is(id, Trait::OfBackwardPass))
            return {};
        const bool routes = facts.is(id, Trait::Selection) && !facts.is(id, Trait::PicksToken);
        if (routes && !isRouted)
            bursts.emplace_back();
        if (routes || facts.is(id, Trait::Attention) || facts.is(id, Trait::PicksToken) ||
            (facts.is(id, Trait::Softmax) && !pending.empty())) {
            isRouted = routes;
            isActivated = false;
            pending.clear();
        } else if (isRouted && (facts.is(id, Trait::Lookup) || !pending.empty())) {
            pending.push_back(id);
            isActivated |= facts.is(id, Trait::Activation) &&
                           std::ranges::any_of(pending, [&](NodeId own) { return facts.is(own, Trait::Product); });
            if (isActivated && facts.is(id, Trait::Product)) {
                std::ranges::copy(std::exchange(pending, {}), std::back_inserter(bursts.back().work));
                isActivated = false;
            }
        }
    }
    std::erase_if(bursts, [](const ExpertBurst& burst) { return burst.work.empty(); });
    // One alone may be sampling and the next embedding.
    return bursts.size() > 1 ? bursts : std::vector<ExpertBurst>();
}

/// The rows of the first product. 0 without shapes, and in a loop over experts, where it has only one's.
double tokensOf(const GraphFacts& facts, const Nodes& work)
{
    constexpr std::size_t mostProductsOfExpert = 3;
    std::set<FrameId> products;
    NodeId first = noNode;
    for (const NodeId id : work) {
        if (facts.is(id, Trait::Product) && products.insert(facts.graph.frameOf(id).op).second && first == noNode)
            first = id;
    }
    // A bias has one dimension, and the tokens come before the weights.
    for (const Tensor& tensor : first == noNode || products.size() > mostProductsOfExpert
                                    ? std::vector<Tensor>()
                                    : facts.operands.of(first).tensors) {
        if (tensor.shape.size() > 1)
            return tensor.shape.size() == 2 ? double(tensor.shape.front()) : 0;
    }
    return 0;
}

struct ExpertLoad {
    Time time = 0;
    double tokens = 0;
    Time longest = -1;
    Destination place;
};

class ExpertTally {
public:
    explicit ExpertTally(const std::vector<RankScope>& scopes)
    {
        for (const RankScope& scope : scopes)
            m_scopes.emplace(scope.rank->number, scope);
    }

    void add(const GraphFacts& facts)
    {
        const StepGraph& graph = facts.graph;
        std::map<std::pair<int, int>, std::pair<Nodes, std::vector<CallNodes>>> bySteps;
        for (const NodeId id : facts.kernels.empty() ? facts.hostWork : facts.kernels) {
            if (graph.frameOf(id).isTask || graph.frameOf(id).op != noFrame)
                bySteps[{facts.rankOf(id), graph.nodes[id].step}].first.push_back(id);
        }
        for (const CallNodes& call : facts.calls) {
            if (carriesTokens(call.call->kind(), call.call->elements()))
                bySteps[{call.rank, graph.nodes[call.transfer].step}].second.push_back(call);
        }
        for (auto& [key, own] : bySteps) {
            const auto scope = m_scopes.find(key.first);
            auto& [work, calls] = own;
            if (!graph.answersFor(key.second) || scope == m_scopes.end() || work.empty())
                continue;
            const Frame& first = graph.frameOf(work.front());
            const ClockMapping clock = facts.job.clocks().clock(key.first);
            if (!scope->second.hasStep(scope->second.rank->file->stepOf(first.slice.id)))
                continue;
            std::ranges::sort(work, {}, [&](NodeId id) { return graph.nodes[id].start; });
            std::ranges::sort(calls, {}, [&](const CallNodes& call) { return graph.nodes[call.arrival].start; });
            std::vector<ExpertBurst> bursts = burstsOfGroupedProducts(facts, work);
            if (bursts.empty())
                bursts = burstsAfterRouting(facts, work);
            if (std::vector<ExpertBurst> between = burstsBetweenCalls(facts, work, calls);
                between.size() >= bursts.size())
                bursts = std::move(between);
            addBursts(facts, scope->second, clock, bursts);
            ++steps[key.first];
        }
    }

    bool lacksTokens = false;                        ///< in some step, so that their sum would be too low
    std::map<std::pair<int, int>, ExpertLoad> loads; ///< by layer and rank
    std::map<int, int> steps;                        ///< by rank

private:
    void addBursts(const GraphFacts& facts, const RankScope& scope, const ClockMapping& clock,
                   const std::vector<ExpertBurst>& bursts)
    {
        const int rank = scope.rank->number;
        const LayerFinder& finder = m_finders.try_emplace(rank, *scope.rank->file).first->second;
        int depth = 0; // without a lane of layers, they count up in the forward pass and down again
        for (const ExpertBurst& burst : bursts) {
            const int counted = burst.isBackward ? depth = std::max(depth - 1, 0) : depth++;
            if (burst.work.empty())
                continue;
            const NodeId longest = std::ranges::max(burst.work, {}, [&](NodeId id) { return facts.work(id); });
            const TimeRange range = clock.toRecorded(facts.graph.frameOf(longest).range);
            const int layer = hasLayers(scope.rank->summary()) ? finder.at(range.middle()).layer : counted;
            if (layer < 0 || !range.touches(scope.range))
                continue;
            ExpertLoad& load = loads[{layer, rank}];
            load.time += facts.work(burst.work);
            const double tokens = burst.isBackward ? 0 : tokensOf(facts, burst.work);
            load.tokens += tokens;
            lacksTokens |= tokens == 0 && !burst.isBackward &&
                           std::ranges::any_of(burst.work, [&](NodeId id) { return facts.is(id, Trait::Product); });
            if (facts.work(longest) > load.longest)
                std::tie(load.longest, load.place) =
                    std::pair(facts.work(longest), Destination{rank, facts.graph.frameOf(longest).slice.id, range});
        }
    }

    std::map<int, RankScope> m_scopes;
    std::map<int, LayerFinder> m_finders;
};

Table summariseExperts(const Run& run, const SummaryRequest& request, const CancelToken& cancel)
{
    using Type = TableColumn::Type;
    Table table;
    for (const QString& key : request.by)
        table.columns << TableColumn{key, key == u"rank" ? Text::tr("Rank") : Text::tr("Layer"), Type::Number};
    table.columns << QList<TableColumn>{
        {u"time_ns"_s, Text::tr("Expert work"), Type::Duration,
         Text::tr("In the mean step, summed over the row's ranks and layers")},
        {u"share"_s, Text::tr("Share"), Type::Percent, Text::tr("Of all the experts' work")},
        {u"tokens"_s, Text::tr("Tokens"), Type::Number,
         Text::tr("Tokens per step, counted as the rows of the experts' matrix multiplications. This needs recorded "
                  "shapes")},
        {u"token_share"_s, Text::tr("Share of the tokens"), Type::Percent}};
    if (std::ranges::none_of(run.capture().ranks, mayHaveExperts) || !run.graph(cancel).canBeBuilt())
        return table;
    const JobGraph& job = run.graph(cancel);
    ExpertTally tally(resolveScope(run, request.scope, cancel));
    job.forEachGraph(cancel, [&](const StepGraph& graph) {
        tally.add(GraphFacts(job, graph, std::vector(std::size_t(job.steps().count()), true), cancel));
    });

    std::map<QList<int>, ExpertLoad> groups;
    Time all = 0;
    double allTokens = 0;
    for (const auto& [key, load] : tally.loads) {
        QList<int> keys;
        for (const QString& name : request.by)
            keys << (name == u"rank" ? key.second : key.first);
        ExpertLoad& sum = groups[keys];
        sum.time += load.time / tally.steps.at(key.second);
        sum.tokens += load.tokens / tally.steps.at(key.second);
        all += load.time / tally.steps.at(key.second);
        allTokens += load.tokens / tally.steps.at(key.second);
        if (load.longest > sum.longest)
            std::tie(sum.longest, sum.place) = std::pair(load.longest, load.place);
    }
    for (const auto& [keys, load] : groups) {
        table.rows.push_back(
            {QVariantList(keys.begin(), keys.end()) +
                 QVariantList{timeCell(load.time), double(load.time) / double(std::max<Time>(all, 1)),
                              load.tokens > 0 && !tally.lacksTokens ? QVariant(qRound64(load.tokens)) : QVariant(),
                              load.tokens > 0 && !tally.lacksTokens ? QVariant(load.tokens / allTokens) : QVariant()},
             load.place});
    }
    return table;
}

} // namespace

bool mayHaveExperts(const Rank& rank)
{
    const CallList& calls = rank.summary().collectives;
    for (std::size_t type = 0; type < calls.typeCount(); ++type) {
        if (carriesTokens(calls.type(type).kind, calls.type(type).elements))
            return true;
    }
    return std::ranges::any_of(*rank.file->labels(), [&](const Label& label) {
        return label.role == Role::Kernel &&
               (isExpertKernel(label.name) ||
                (hasLayers(rank.summary()) && label.name.contains(u"topk", Qt::CaseInsensitive)));
    });
}

QString balanceSentence(const Explanation& explanation)
{
    const auto uneven = std::ranges::find(explanation.findings, u"uneven-work"_s, &Finding::cause);
    if (uneven != explanation.findings.end())
        return explanation.headline(*uneven);
    return explanation.comparedAllRanks
               ? Text::tr("Uneven work costs too little to be a finding.")
               : Text::tr("Not all ranks could be compared, so what uneven work costs is not known.");
}

Topic expertsTopic()
{
    return {u"experts"_s,
            Text::tr("Experts"),
            {{u"layer"_s, Text::tr("Layer")}, {u"rank"_s, Text::tr("Rank")}},
            {u"rank"_s},
            Text::tr("No expert computation was found: the profile has no grouped matrix multiplications, and no work "
                     "between an MoE dispatch and combine."),
            summariseExperts};
}

} // namespace rankline
