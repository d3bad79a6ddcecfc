#include "model/topics/stacks/stacks_topic.h"

#include "model/base/text.h"

namespace rankline {
namespace {

Table summariseStacks(const Run& run, const SummaryRequest& request, const CancelToken& cancel)
{
    const bool byDevice = request.by.contains(u"device");
    const bool byHost = request.by.contains(u"host");
    if (byDevice && byHost)
        throw UsageError(Text::tr("Stacks are weighted by \"device\" or by \"host\", not by both."));
    const StackOptions options{byDevice ? StackWeight::Device
                               : byHost ? StackWeight::Host
                                        : usualWeight(run.capture()),
                               request.by.contains(u"bottom-up"), request.by.contains(u"python")};
    return stacksTable(buildCallTree(run.capture(), resolveScope(run, request.scope, cancel), options, cancel),
                       options);
}

} // namespace

Topic stacksTopic()
{
    return {u"stacks"_s,
            Text::tr("Stacks"),
            {{u"device"_s, Text::tr("Device time launched")},
             {u"host"_s, Text::tr("Host time")},
             {u"bottom-up"_s, Text::tr("Bottom-up")},
             {u"python"_s, Text::tr("Python frames")}},
            {},
            Text::tr("No calls or device work were recorded. Profile with CPU and device activity switched on."),
            summariseStacks};
}

QString stacksAdvice(StackWeight weight)
{
    return weight == StackWeight::Device
               ? Text::tr("No device work was recorded. Choose host time, or profile with device activity switched on.")
               : Text::tr("No host calls were recorded. Profile with CPU activity switched on.");
}

QList<TableColumn> callColumns(const CallTree& tree, const StackOptions& options)
{
    using Type = TableColumn::Type;
    const bool byDevice = options.weight == StackWeight::Device;
    QList<TableColumn> columns{
        {u"call"_s, options.isBottomUp ? Text::tr("Work, then its callers") : Text::tr("Call")},
        {u"total_ns"_s, byDevice ? Text::tr("Device time") : Text::tr("Host time"), Type::Duration,
         Text::tr("Summed over the chosen ranks and time")},
        {u"share"_s, Text::tr("Share"), Type::Percent, Text::tr("Of the whole tree")},
        {u"calls"_s, Text::tr("Calls"), Type::Number,
         options.isBottomUp ? Text::tr("How many times the top-level row's work was reached through these callers")
         : byDevice         ? Text::tr("Those that launched device work")
                            : QString()}};
    if (!byDevice && !options.isBottomUp)
        columns.append({u"self_ns"_s, Text::tr("Self time"), Type::Duration, Text::tr("Outside the calls below it")});
    if (tree.rankCount() > 1) {
        columns.append({{u"least_ns"_s, Text::tr("Least on a rank"), Type::Duration},
                        {u"most_ns"_s, Text::tr("Most on a rank"), Type::Duration},
                        {u"most_rank"_s, Text::tr("Rank with most"), Type::Number}});
    }
    return columns;
}

QVariantList callCells(const CallTree& tree, const StackOptions& options, CallId id)
{
    const CallNode& node = tree[id];
    QVariantList cells{node.name.shortText(), timeCell(node.total),
                       double(node.total) / double(std::max<Time>(tree.total(), 1)),
                       node.calls > 0 ? qlonglong(node.calls) : QVariant()};
    if (options.weight == StackWeight::Host && !options.isBottomUp)
        cells << timeCell(node.self);
    if (tree.rankCount() > 1)
        cells << timeCell(tree.leastOfRank(id)) << timeCell(node.mostOfRank) << node.rankWithMost;
    return cells;
}

Destination placeOfCall(const CallTree& tree, CallId id)
{
    // A heading leads to what is heaviest below it, or from the bottom up to what it stands under.
    CallId own = id;
    if (!tree[id].slice())
        own = tree[id].children.empty() ? tree[id].parent : tree[id].children.front();
    const auto slice = tree[own].slice();
    return slice ? Destination{slice->rank, slice->id} : Destination{tree[id].rankWithMost};
}

void addCallRows(Table& table, const CallTree& tree, const std::function<Time(CallId)>& weightOf,
                 const std::function<QVariantList(CallId)>& cellsOf)
{
    for (const QString& key : {u"id"_s, u"parent"_s, u"depth"_s})
        table.columns << scriptColumn(key, TableColumn::Type::Number);
    struct Visit {
        CallId id;
        QVariant parentRow;
        int depth;
    };
    std::vector<Visit> waiting;
    const auto addChildren = [&](CallId id, const QVariant& row, int depth) {
        std::vector<CallId> children = tree[id].children;
        std::ranges::stable_sort(children, std::greater(), weightOf);
        for (auto child = children.rbegin(); child != children.rend(); ++child)
            waiting.push_back({*child, row, depth});
    };
    addChildren(CallTree::root, {}, 0);
    while (!waiting.empty()) {
        const Visit visit = waiting.back();
        waiting.pop_back();
        const QVariant row = qlonglong(table.rows.size());
        QVariantList cells = cellsOf(visit.id);
        // Dots, since a web page would drop spaces.
        cells.front() = QString(u"· "_s.repeated(visit.depth) + cells.front().toString());
        cells << row << visit.parentRow << visit.depth;
        table.rows.push_back({cells, placeOfCall(tree, visit.id)});
        addChildren(visit.id, row, visit.depth + 1);
    }
}

Table stacksTable(const CallTree& tree, const StackOptions& options)
{
    Table table{callColumns(tree, options)};
    table.columns << scriptColumn(u"name"_s) << scriptColumn(u"weight"_s);
    const QString weight = options.weight == StackWeight::Device ? u"device"_s : u"host"_s;
    const auto totalOf = [&](CallId id) { return tree[id].total; };
    addCallRows(table, tree, totalOf, [&](CallId id) {
        return callCells(tree, options, id) + QVariantList{tree[id].name.text, weight};
    });
    return table;
}

} // namespace rankline
