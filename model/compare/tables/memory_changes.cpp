#include "model/compare/tables/memory_changes.h"

#include "model/base/text.h"
#include "model/compare/tables/change_cells.h"
#include "model/topics/memory/memory_topic.h"

namespace rankline {
namespace {

/// The pools of one allocator on a pair of ranks.
struct PoolPair {
    RankPairs::Pair ranks;
    Both<std::optional<MemoryUse>> uses;

    std::int64_t change() const { return uses.base && uses.next ? uses.next->peak - uses.base->peak : 0; }
};

std::vector<PoolPair> pairPools(const Comparison& comparison, const CancelToken& cancel)
{
    // Partners may have devices of other numbers, so these go by their order.
    using Allocator = std::tuple<bool, std::size_t, QString>;
    std::map<std::pair<Allocator, int>, PoolPair> pools;
    for (const Which which : bothSides) {
        std::vector<MemoryUse> uses = memoryUse(*comparison.sides[which].run, comparison.scopeOf(which), cancel);
        std::ranges::stable_sort(uses, {}, &MemoryUse::device);
        std::map<Allocator, int> seen;
        for (const MemoryUse& use : uses) {
            const auto pair = std::size_t(comparison.ranks.pairedNumber(which, use.rank).value_or(0) / 2);
            const Allocator allocator{use.device == hostDevice, pair, use.allocator};
            PoolPair& pool = pools[{allocator, seen[allocator]++}];
            pool.ranks = comparison.ranks.pairs()[pair];
            pool.uses[which] = use;
        }
    }
    std::vector<PoolPair> pairs;
    pairs.reserve(pools.size());
    for (const auto& [key, pool] : pools)
        pairs.push_back(pool);
    std::ranges::stable_sort(pairs, std::greater(), [](const PoolPair& pool) { return std::abs(pool.change()); });
    return pairs;
}

/// Memory that one side did not record has not appeared or vanished, so it has no status.
QVariantList poolStatusCells(const Comparison& comparison, const PoolPair& pool)
{
    if (!pool.uses.base || !pool.uses.next) {
        const Which lacking = pool.uses.base ? Which::New : Which::Base;
        return {fill(pool.ranks[lacking] ? Text::tr("Not recorded in %1") : Text::tr("No such rank in %1"),
                     comparison.titles[lacking]),
                QVariant()};
    }
    const bool isSame = double(std::abs(pool.change())) <= threshold::leastChange * double(pool.uses.base->peak);
    const ChangeStatus status = isSame              ? ChangeStatus::Same
                                : pool.change() > 0 ? ChangeStatus::Grew
                                                    : ChangeStatus::Shrank;
    return {changeStatusText(status), changeStatusName(status)};
}

TableRow poolPairRow(const Comparison& comparison, const PoolPair& pool)
{
    const Which side = pool.uses.next && pool.change() >= 0 ? Which::New : Which::Base;
    const MemoryUse shown = pool.uses[side].value_or(MemoryUse());
    QVariantList cells{pool.uses.next.value_or(shown).title};
    for (const Which which : bothSides) {
        const std::optional<int> rank = pool.ranks[which];
        cells << (rank ? QVariant(*rank) : QVariant());
    }
    cells << poolStatusCells(comparison, pool);
    const auto addBytes = [&](const auto& bytesOf) {
        for (const Which which : bothSides) {
            const std::optional<MemoryUse>& use = pool.uses[which];
            const auto bytes = use ? std::optional<std::int64_t>(std::invoke(bytesOf, *use)) : std::nullopt;
            cells << (bytes ? QVariant(qlonglong(*bytes)) : QVariant());
        }
    };
    addBytes(&MemoryUse::peak);
    const bool isInBoth = pool.uses.base && pool.uses.next;
    const std::int64_t base = pool.uses.base ? pool.uses.base->peak : 0;
    cells << (isInBoth ? QVariant(qlonglong(pool.change())) : QVariant())
          << (isInBoth && base > 0 ? QVariant(double(pool.change()) / double(base)) : QVariant());
    addBytes(&MemoryUse::reserved);
    addBytes(&MemoryUse::growthPerStep);
    return {cells, comparison.ranks.paired(side, Destination{shown.rank, {}, {shown.peakTime, shown.peakTime}})};
}

} // namespace

Table memoryChanges(const Comparison& comparison, const CancelToken& cancel)
{
    using Type = TableColumn::Type;
    const QString growth = Text::tr("How much the allocated memory grows with each step");
    Table table{
        {{u"name"_s, Text::tr("Memory")},
         {u"base_rank"_s, Text::tr("Base rank"), Type::Number},
         {u"new_rank"_s, Text::tr("New rank"), Type::Number},
         {u"status_text"_s, Text::tr("Status"), Type::Text, Text::tr("Whether the peak changed by more than 1%")},
         scriptColumn(u"status"_s),
         {u"base_peak_bytes"_s, Text::tr("Base peak"), Type::Bytes},
         {u"new_peak_bytes"_s, Text::tr("New peak"), Type::Bytes},
         {u"change_bytes"_s, Text::tr("Change"), Type::Bytes},
         {u"relative_change"_s, Text::tr("Relative"), Type::Percent},
         {u"base_reserved_bytes"_s, Text::tr("Base reserved"), Type::Bytes},
         {u"new_reserved_bytes"_s, Text::tr("New reserved"), Type::Bytes},
         {u"base_growth_bytes"_s, Text::tr("Base growth"), Type::Bytes, growth},
         {u"new_growth_bytes"_s, Text::tr("New growth"), Type::Bytes, growth}}};
    for (const PoolPair& pool : pairPools(comparison, cancel))
        table.rows.push_back(poolPairRow(comparison, pool));
    return table;
}

} // namespace rankline
