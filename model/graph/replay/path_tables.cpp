#include "model/graph/replay/path_tables.h"

#include "model/base/text.h"

#include <set>

namespace rankline {

namespace {

using PathColumn = TableColumn::Type;

Destination destinationOf(const PathSegment& segment)
{
    return {segment.slice.rank, segment.slice.id == noSlice ? std::nullopt : std::optional(segment.slice.id),
            segment.recorded};
}

QVariant textOrNull(const QString& text)
{
    return text.isEmpty() ? QVariant() : text;
}

TableColumn columnFor(PathKey key)
{
    switch (key) {
    case PathKey::Range:
        return {u"range"_s, Text::tr("Range"), PathColumn::Text,
                Text::tr("The innermost range annotated in your code that contains this work or its launch")};
    case PathKey::Operator:
        return {u"operator"_s, Text::tr("Operator or kernel")};
    case PathKey::Rank:
        return {u"rank"_s, Text::tr("Rank"), PathColumn::Number};
    case PathKey::Kind:
        return {u"kind"_s, Text::tr("Kind")};
    }
    return {};
}

QVariant cellFor(PathKey key, const PathSegment& segment)
{
    switch (key) {
    case PathKey::Range:
        return segment.userRange.isEmpty() ? Text::tr("(outside any range)") : segment.userRange;
    case PathKey::Operator:
        return segment.op.isEmpty() ? Text::tr("(code between operators)") : segment.op;
    case PathKey::Rank:
        return segment.slice.rank;
    case PathKey::Kind:
        return pathKindText(segment.kind);
    }
    return {};
}

QString whyNextWaited(Reason reason)
{
    switch (reason) {
    case Reason::Launch:
        return Text::tr("It had to be launched");
    case Reason::Stream:
        return Text::tr("It waited for this stream");
    case Reason::Block:
        return Text::tr("It waited for the device");
    case Reason::Thread:
        return Text::tr("It waited for this thread");
    case Reason::Meeting:
        return Text::tr("This rank arrived last");
    case Reason::Message:
        return Text::tr("It waited for this rank's message");
    default:
        return Text::tr("It came next");
    }
}

/// Segments that follow each other on one thread or stream.
struct PathLeg {
    std::span<const PathSegment> segments;
    Reason next = Reason::Order;
};

TableRow legRow(const PathLeg& leg)
{
    struct Sum {
        Time time = 0;
        const PathSegment* longest = nullptr;
    };
    std::map<QString, Sum> sums;
    std::map<PathKind, Time> kinds;
    for (const PathSegment& segment : leg.segments) {
        kinds[segment.kind] += segment.range.length();
        const bool isOwnWork = segment.kind == PathKind::Host && !segment.userRange.isEmpty();
        Sum& sum = sums[isOwnWork ? segment.userRange : !segment.op.isEmpty() ? segment.op : segment.name];
        sum.time += segment.range.length();
        if (!sum.longest || segment.range.length() > sum.longest->range.length())
            sum.longest = &segment;
    }
    const auto& [name, most] = *std::ranges::max_element(sums, {}, [](const auto& entry) { return entry.second.time; });
    const PathKind kind = std::ranges::max_element(kinds, {}, [](const auto& entry) { return entry.second; })->first;
    const bool isAbsent = leg.segments.back().kind == PathKind::AbsentRank;
    return {{isAbsent ? Text::tr("It waited for a rank that is not loaded") : whyNextWaited(leg.next),
             most.longest->slice.rank, pathKindText(kind),
             timeCell(leg.segments.back().range.end - leg.segments.front().range.start), textOrNull(name),
             timeCell(most.time)},
            destinationOf(*most.longest)};
}

} // namespace

Table segmentsTable(const CriticalPath& path)
{
    Table table{{columnFor(PathKey::Rank),
                 scriptColumn(u"slice"_s, PathColumn::Number),
                 {u"name"_s, Text::tr("Name")},
                 columnFor(PathKey::Range),
                 scriptColumn(u"kind"_s),
                 {u"kind_text"_s, Text::tr("Kind")},
                 scriptColumn(u"start_ns"_s, PathColumn::Instant),
                 scriptColumn(u"end_ns"_s, PathColumn::Instant),
                 {u"offset_ns"_s, Text::tr("From the start"), PathColumn::Duration},
                 {u"dur_ns"_s, Text::tr("Time"), PathColumn::Duration}}};
    table.rows.reserve(path.segments.size());
    for (const PathSegment& segment : path.segments) {
        table.rows.push_back(
            {{segment.slice.rank, segment.slice.id == noSlice ? QVariant() : qlonglong(segment.slice.id), segment.name,
              textOrNull(segment.userRange), pathKindName(segment.kind), pathKindText(segment.kind),
              timeCell(segment.range.start), timeCell(segment.range.end),
              timeCell(segment.range.start - path.range.start), timeCell(segment.range.length())},
             destinationOf(segment)});
    }
    return table;
}

Table pathSumsTable(std::span<const CriticalPath> paths, const QList<PathKey>& keys)
{
    struct Sum {
        Time time = 0;
        const PathSegment* longest = nullptr;
    };
    std::map<std::tuple<QString, QString, int, PathKind>, Sum> byKey;
    Time whole = 0;
    for (const CriticalPath& path : paths) {
        whole += path.range.length();
        for (const PathSegment& segment : path.segments) {
            Sum& sum = byKey[{keys.contains(PathKey::Range) ? segment.userRange : QString(),
                              keys.contains(PathKey::Operator) ? segment.op : QString(),
                              keys.contains(PathKey::Rank) ? segment.slice.rank : 0,
                              keys.contains(PathKey::Kind) ? segment.kind : PathKind::Host}];
            sum.time += segment.range.length();
            if (!sum.longest || segment.range.length() > sum.longest->range.length())
                sum.longest = &segment;
        }
    }
    std::vector<Sum> sums;
    sums.reserve(byKey.size());
    for (const auto& [key, sum] : byKey)
        sums.push_back(sum);
    std::stable_sort(sums.begin(), sums.end(), [](const Sum& a, const Sum& b) { return a.time > b.time; });

    Table table{{{u"time_ns"_s, Text::tr("Time a step"), PathColumn::Duration, Text::tr("On the critical path")},
                 {u"share"_s, Text::tr("Share"), PathColumn::Percent}}};
    for (const PathKey key : keys)
        table.columns << columnFor(key);
    for (const Sum& sum : sums) {
        TableRow& row = table.rows.emplace_back(TableRow{
            {timeCell(sum.time / std::ssize(paths)), double(sum.time) / double(whole)}, destinationOf(*sum.longest)});
        for (const PathKey key : keys)
            row.cells << cellFor(key, *sum.longest);
    }
    return table;
}

QString pathsSentence(std::span<const CriticalPath> paths)
{
    Time sum = 0;
    std::set<int> ranks;
    for (const CriticalPath& path : paths) {
        sum += path.range.length();
        for (const PathSegment& segment : path.segments)
            ranks.insert(segment.slice.rank);
    }
    if (ranks.empty())
        return Text::tr("No work was recorded, so there is no critical path.");
    const QString length = formatDuration(sum / std::ssize(paths));
    const QString lead =
        paths.size() == 1 ? fill(Text::tr("The critical path of step %1 takes %2"), paths.front().step, length)
                          : fill(Text::tr("The critical path takes %1 in the mean of %2 steps"), length, paths.size());
    return fill(ranks.size() == 1 ? Text::tr("%1, all on rank %2.") : Text::tr("%1, and passes through ranks %2."),
                lead, formatRanks(QList<int>(ranks.begin(), ranks.end())));
}

Table pathLegsTable(const CriticalPath& path)
{
    Table table{{{u"why"_s, Text::tr("Why"), PathColumn::Text,
                  Text::tr("Why the row above, or the slice, could not start before this had ended")},
                 columnFor(PathKey::Rank),
                 columnFor(PathKey::Kind),
                 {u"dur_ns"_s, Text::tr("Time"), PathColumn::Duration},
                 {u"name"_s, Text::tr("Mostly in")},
                 {u"name_ns"_s, Text::tr("Its time"), PathColumn::Duration}}};
    Reason next = path.lastReason;
    for (std::span<const PathSegment> rest = path.segments; !rest.empty();) {
        std::size_t first = rest.size() - 1;
        while (first > 0 && rest[first].reason == Reason::Order)
            --first;
        table.rows.push_back(legRow({rest.subspan(first), next}));
        next = rest[first].reason;
        rest = rest.first(first);
    }
    return table;
}

} // namespace rankline
