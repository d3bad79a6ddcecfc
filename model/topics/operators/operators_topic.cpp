#include "model/topics/operators/operators_topic.h"

#include "model/base/median.h"
#include "model/base/text.h"
#include "model/topics/cells.h"

namespace rankline {
namespace {

using ColumnType = TableColumn::Type;

/// More would push the other columns off the screen.
constexpr qsizetype mostRanksWithOperatorColumns = 8;

QList<std::pair<KernelKey, TopicKey>> operatorKeys()
{
    return {{KernelKey::Kernel, {u"kernel"_s, Text::tr("Kernel")}},
            {KernelKey::Type, {u"type"_s, Text::tr("Type")}},
            {KernelKey::Op, {u"op"_s, Text::tr("Operator")}},
            {KernelKey::Shapes, {u"shapes"_s, Text::tr("Shapes")}},
            {KernelKey::Module, {u"module"_s, Text::tr("Module")}},
            {KernelKey::ModuleClass, {u"class"_s, Text::tr("Class of the module")}},
            {KernelKey::Layer, {u"layer"_s, Text::tr("Layer")}},
            {KernelKey::Pass, {u"pass"_s, Text::tr("Pass")}},
            {KernelKey::Range, {u"range"_s, Text::tr("Range")}},
            {KernelKey::Core, {u"core"_s, Text::tr("Core")}},
            {KernelKey::DataType, {u"dtype"_s, Text::tr("Data type")}}};
}

/// Fills a table with a row for each group, a column at a time.
class KernelGroupTable {
public:
    KernelGroupTable(const std::vector<KernelGroup>& groups, const QList<KernelKey>& keys) : m_groups(groups)
    {
        for (const KernelGroup& group : groups)
            m_table.rows.push_back({{}, Destination{group.longest.rank, group.longest.id, {}}});
        const auto known = operatorKeys();
        for (qsizetype place = 0; place < keys.size(); ++place) {
            const TopicKey key = std::ranges::find(known, keys[place], &std::pair<KernelKey, TopicKey>::first)->second;
            add({key.name, key.title}, [&](const KernelGroup& group) { return textOrEmptyCell(group.keys[place]); });
        }
    }

    /// People are spared a column that is empty throughout.
    void add(TableColumn column, const std::function<QVariant(const KernelGroup&)>& cellOf)
    {
        bool isEmpty = true;
        for (std::size_t row = 0; row < m_groups.size(); ++row) {
            m_table.rows[row].cells << cellOf(m_groups[row]);
            isEmpty = isEmpty && m_table.rows[row].cells.back().isNull();
        }
        if (isEmpty && column.type != ColumnType::Text)
            column.audience = TableColumn::Audience::Scripts;
        m_table.columns << column;
    }

    void addRates()
    {
        add({u"tflops"_s, Text::tr("TFLOP/s"), ColumnType::Decimal,
             Text::tr("The FLOPs of the matrix multiplications, convolutions and attention in this row, divided by the "
                      "time of their kernels")},
            [](const KernelGroup& group) { return measuredCell(group.work.teraflops()); });
        add({u"gbps"_s, Text::tr("GB/s"), ColumnType::Decimal,
             Text::tr("A lower bound on the memory bandwidth used, assuming that each input is read once and each "
                      "output is written once")},
            [](const KernelGroup& group) { return measuredCell(group.work.gigabytesPerSecond()); });
        add(scriptColumn(u"flops"_s, ColumnType::Number),
            [](const KernelGroup& group) { return group.work.calls > 0 ? QVariant(group.work.flops) : QVariant(); });
        add(scriptColumn(u"bytes"_s, ColumnType::Number),
            [](const KernelGroup& group) { return group.work.bytes > 0 ? QVariant(group.work.bytes) : QVariant(); });
    }

    Table take()
    {
        add(scriptColumn(u"longest_rank"_s, ColumnType::Number),
            [](const KernelGroup& group) { return group.longest.rank; });
        add(scriptColumn(u"longest_slice"_s, ColumnType::Number),
            [](const KernelGroup& group) { return qlonglong(group.longest.id); });
        return std::move(m_table);
    }

private:
    const std::vector<KernelGroup>& m_groups;
    Table m_table;
};

void addRankTotals(KernelGroupTable& table, const QList<int>& ranks)
{
    if (ranks.size() < 2)
        return;
    if (ranks.size() <= mostRanksWithOperatorColumns) {
        for (const int rank : ranks) {
            table.add({fill(u"rank_%1_ns"_s, rank), fill(Text::tr("Rank %1"), rank), ColumnType::Duration},
                      [&](const KernelGroup& group) {
                          const auto own = std::ranges::find(group.byRank, rank, &std::pair<int, Time>::first);
                          return timeCell(own == group.byRank.end() ? 0 : own->second);
                      });
        }
        return;
    }
    const auto totalsOf = [&](const KernelGroup& group) {
        std::vector<Time> totals(std::size_t(ranks.size()));
        std::ranges::transform(group.byRank, totals.begin(), &std::pair<int, Time>::second);
        return totals;
    };
    const auto mostOf = [](const KernelGroup& group) {
        return *std::ranges::max_element(group.byRank, {}, &std::pair<int, Time>::second);
    };
    const QString hint = Text::tr("Among the ranks' totals");
    table.add({u"rank_min_ns"_s, Text::tr("Least"), ColumnType::Duration, hint},
              [&](const KernelGroup& group) { return timeCell(std::ranges::min(totalsOf(group))); });
    table.add({u"rank_median_ns"_s, Text::tr("Median"), ColumnType::Duration, hint},
              [&](const KernelGroup& group) { return timeCell(median(totalsOf(group))); });
    table.add({u"rank_max_ns"_s, Text::tr("Most"), ColumnType::Duration, hint},
              [&](const KernelGroup& group) { return timeCell(mostOf(group).second); });
    table.add({u"max_rank"_s, Text::tr("Most on rank"), ColumnType::Number},
              [&](const KernelGroup& group) { return mostOf(group).first; });
}

void addCoresAndPipes(KernelGroupTable& table, const std::vector<KernelGroup>& groups, bool isByCore)
{
    if (!isByCore && std::ranges::any_of(groups, [](const KernelGroup& group) { return !group.cores.empty(); })) {
        table.add({u"core"_s, Text::tr("Core")}, [](const KernelGroup& group) {
            return textOrEmptyCell(QStringList(group.cores.begin(), group.cores.end()).join(u", "));
        });
    }
    constexpr std::size_t mostPipes = 32; // a core has about ten, and the names come from the trace
    std::set<QString> pipes;
    for (const KernelGroup& group : groups) {
        for (const auto& [name, pipe] : group.pipes) {
            if (pipe.busy > 0 && pipes.size() < mostPipes)
                pipes.insert(name);
        }
    }
    for (const QString& name : pipes) {
        table.add(
            {name, printable(name), ColumnType::Percent, Text::tr("The mean of the kernels, weighted by their time")},
            [&](const KernelGroup& group) {
                const auto pipe = group.pipes.find(name);
                return pipe == group.pipes.end() || pipe->second.measured == 0
                           ? QVariant()
                           : QVariant(pipe->second.busy / double(pipe->second.measured));
            });
    }
}

Table summariseOperators(const Run& run, const SummaryRequest& request, const CancelToken& cancel)
{
    const auto known = operatorKeys();
    QList<KernelKey> keys;
    for (const QString& name : request.by)
        keys << std::ranges::find(known, name, [](const auto& key) { return key.second.name; })->first;
    const std::vector<RankScope> scopes = resolveScope(run, request.scope, cancel);
    const JobGraph& job = run.graph(cancel);
    const Lazy<KernelsOnPath> path([&](const CancelToken& token) {
        return job.canBeBuilt() ? findKernelsOnPath(job, request.scope, token) : KernelsOnPath();
    });
    // One rank's kernels are listed on one core, so the path is found meanwhile. Many ranks need all cores for each.
    if (scopes.size() > 1)
        path(cancel);
    KernelGroups sums;
    parallelInvoke(availableCores(),
                   {[&] { path(cancel); }, [&] { sums = groupKernels(run.capture(), scopes, keys, path, cancel); }});

    KernelGroupTable table(sums.groups, keys);
    table.add({u"count"_s, Text::tr("Kernels"), ColumnType::Number},
              [](const KernelGroup& group) { return qlonglong(group.count); });
    table.add({u"total_ns"_s, Text::tr("Total"), ColumnType::Duration, Text::tr("Device time, summed over the ranks")},
              [](const KernelGroup& group) { return timeCell(group.total); });
    table.add({u"share"_s, Text::tr("Share"), ColumnType::Percent, Text::tr("Of the time of all computing kernels")},
              [&](const KernelGroup& group) { return double(group.total) / double(std::max<Time>(sums.total, 1)); });
    table.add({u"mean_ns"_s, Text::tr("Mean"), ColumnType::Duration},
              [](const KernelGroup& group) { return timeCell((group.total + group.count / 2) / group.count); });
    table.add({u"p95_ns"_s, Text::tr("p95"), ColumnType::Duration},
              [](const KernelGroup& group) { return timeCell(group.durations.percentile(95)); });
    table.add({u"critical_ns"_s, Text::tr("On the path"), ColumnType::Duration,
               Text::tr("The part of the total that lies on a step's critical path")},
              [&](const KernelGroup& group) {
                  // The path follows only the ranks that are on one clock.
                  const bool isKnown =
                      job.canBeBuilt() && std::ranges::any_of(group.byRank, [&](const auto& own) {
                          return path(cancel).contains(own.first) || job.steps().mainRanks.contains(own.first);
                      });
                  return isKnown ? timeCell(group.onPath) : QVariant();
              });
    table.addRates();
    addRankTotals(table, sums.ranks);
    addCoresAndPipes(table, sums.groups, keys.contains(KernelKey::Core));
    return table.take();
}

QList<KernelKey> rooflineKeys()
{
    return {KernelKey::Op, KernelKey::Type, KernelKey::Shapes, KernelKey::DataType};
}

Table summariseRoofline(const Run& run, const SummaryRequest& request, const CancelToken& cancel)
{
    return rooflineTable(rooflineGroups(run, request.scope, cancel), peaksOf(run.capture(), request.peaks));
}

} // namespace

Topic operatorsTopic()
{
    QList<TopicKey> keys;
    for (const auto& key : operatorKeys())
        keys << key.second;
    return {u"operators"_s,
            Text::tr("Operators"),
            keys,
            {u"op"_s, u"type"_s},
            Text::tr("This profile holds no computing kernels. Record it with the device's activity switched on. For "
                     "the host's operators, see the stacks."),
            summariseOperators};
}

Topic rooflineTopic()
{
    return {u"roofline"_s,
            Text::tr("Roofline"),
            {},
            {},
            Text::tr("No matrix product, convolution or attention has recorded shapes. Profile with "
                     "record_shapes=True, and on Ascend at Level1 or above. A replayed graph records none."),
            summariseRoofline};
}

std::vector<KernelGroup> rooflineGroups(const Run& run, const Scope& scope, const CancelToken& cancel)
{
    std::vector<KernelGroup> groups =
        groupKernels(run.capture(), resolveScope(run, scope, cancel), rooflineKeys(),
                     Lazy<KernelsOnPath>([](const CancelToken&) { return KernelsOnPath(); }), cancel)
            .groups;
    std::erase_if(groups, [](const KernelGroup& group) { return group.work.busy == 0; });
    std::ranges::stable_sort(groups, std::greater(), [](const KernelGroup& group) { return group.work.busy; });
    return groups;
}

Table rooflineTable(const std::vector<KernelGroup>& groups, DevicePeaks peaks)
{
    const auto roofOf = [&](const KernelGroup& group) {
        const std::optional<double> intensity = group.work.intensity();
        return intensity ? peaks.attainable(*intensity) : std::nullopt;
    };
    KernelGroupTable table(groups, rooflineKeys());
    table.add({u"calls"_s, Text::tr("Calls"), ColumnType::Number},
              [](const KernelGroup& group) { return qlonglong(group.work.calls); });
    table.add({u"total_ns"_s, Text::tr("Total"), ColumnType::Duration, Text::tr("Of all the kernels of these calls")},
              [](const KernelGroup& group) { return timeCell(group.work.busy); });
    table.add(
        {u"of_roof"_s, Text::tr("Of the roof"), ColumnType::Percent,
         Text::tr(
             "The achieved TFLOP/s as a share of the roofline limit at this arithmetic intensity (FLOPs per byte)")},
        [&](const KernelGroup& group) {
            const std::optional<double> roof = roofOf(group);
            return roof ? QVariant(group.work.teraflops().value_or(0) / *roof) : QVariant();
        });
    table.addRates();
    table.add({u"intensity"_s, Text::tr("FLOPs a byte"), ColumnType::Decimal},
              [](const KernelGroup& group) { return measuredCell(group.work.intensity()); });
    table.add({u"memory_bound"_s, Text::tr("Memory-bound"), ColumnType::Flag}, [&](const KernelGroup& group) {
        const std::optional<double> roof = roofOf(group);
        return roof ? QVariant(*roof < peaks.teraflops) : QVariant();
    });
    Table result = table.take();
    // Beside an operator's name its type says little, and room is short.
    if (std::ranges::none_of(groups, [](const KernelGroup& group) { return group.keys.front().isEmpty(); }))
        result.columns[result.columnOf(u"type")].audience = TableColumn::Audience::Scripts;
    return result;
}

QList<TableColumn> kernelColumns()
{
    const auto number = [](const QString& key) { return scriptColumn(key, ColumnType::Number); };
    return {number(u"rank"_s),         number(u"slice"_s),       number(u"step"_s),        scriptColumn(u"name"_s),
            scriptColumn(u"type"_s),   scriptColumn(u"op"_s),    scriptColumn(u"range"_s), scriptColumn(u"shapes"_s),
            number(u"dur"_s),          number(u"flops"_s),       number(u"bytes"_s),       number(u"ts"_s),
            scriptColumn(u"module"_s), scriptColumn(u"dtype"_s), scriptColumn(u"core"_s),  number(u"op_slice"_s),
            number(u"layer"_s),        scriptColumn(u"pass"_s)};
}

std::vector<TableRow> kernelRows(const Run& run, const Rank& rank, const CancelToken& cancel)
{
    const auto wholeCell = [](std::optional<double> value) {
        return value ? QVariant(qlonglong(std::llround(*value))) : QVariant();
    };
    std::vector<TableRow> rows;
    for (const Kernel& kernel : listKernels(run.capture(), rank, cancel)) {
        rows.push_back(
            {{rank.number, qlonglong(kernel.slice), stepNumberCell(kernel.step), kernel.name, kernel.type,
              textOrEmptyCell(kernel.site.opName), textOrEmptyCell(kernel.site.range), textOrEmptyCell(kernel.shapes),
              timeCell(kernel.range.length()), kernel.work ? wholeCell(kernel.work->load.flops) : QVariant(),
              kernel.work ? wholeCell(kernel.work->load.bytes) : QVariant(), timeCell(kernel.range.start),
              textOrEmptyCell(kernel.site.module), textOrEmptyCell(kernel.dataType), textOrEmptyCell(kernel.core),
              kernel.site.op == noSlice ? QVariant() : qlonglong(kernel.site.op), countOrEmptyCell(kernel.place.layer),
              textOrEmptyCell(kernel.place.pass)},
             Destination{rank.number, kernel.slice, {}}});
    }
    return rows;
}

} // namespace rankline
