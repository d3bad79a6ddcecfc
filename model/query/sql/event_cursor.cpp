#include "model/query/sql/event_cursor.h"

#include "model/base/parallel.h"

#include <set>

namespace rankline {

namespace {

/// A longer scan would only push the view, and its own first blocks, out of the cache.
constexpr std::size_t mostBlocksKept = 256;

std::string_view roleName(Role role)
{
    switch (role) {
    case Role::Step:
        return "step";
    case Role::Annotation:
        return "range";
    case Role::HostOp:
        return "op";
    case Role::PythonFrame:
        return "python";
    case Role::Runtime:
        return "runtime";
    case Role::Kernel:
        return "kernel";
    case Role::Copy:
        return "copy";
    case Role::Collective:
        return "collective";
    default:
        return "other";
    }
}

} // namespace

std::string_view declarationOf(EventColumn column)
{
    static constexpr auto declarations = std::to_array<std::string_view>(
        {"rank integer",       "id integer",       "lane integer",   "depth integer",      "ts integer",
         "aligned_ts integer", "source integer",   "target integer", "name text",          "category text",
         "dur integer",        "self_dur integer", "args text",      "value real",         "inferred integer",
         "parent integer",     "step integer",     "role text",      "unfinished integer", "source_rank integer"});
    return declarations.at(std::size_t(column));
}

const std::vector<EventTable>& eventTables()
{
    using C = EventColumn;
    using Kind = EventTable::Kind;
    static const std::vector<EventTable> tables{
        {Kind::Slices,
         "slices",
         {C::Rank, C::Id, C::Lane, C::Name, C::Category, C::Ts, C::AlignedTs, C::Dur, C::Depth, C::Args, C::Self,
          C::Parent, C::Step, C::Role, C::Unfinished}},
        {Kind::Instants, "instants", {C::Rank, C::Lane, C::Name, C::Category, C::Ts, C::AlignedTs, C::Args}},
        {Kind::Counters, "counters", {C::Rank, C::Lane, C::Name, C::Ts, C::AlignedTs, C::Value}},
        {Kind::Flows, "flows", {C::Rank, C::Source, C::Target, C::Category, C::Inferred, C::SourceRank}}};
    return tables;
}

EventCursor::EventCursor(const QuerySource& source, const EventTable& table, const EventBounds& bounds,
                         Shortcuts shortcuts)
    : m_source(source), m_kind(table.kind), m_bounds(bounds), m_shortcuts(std::move(shortcuts))
{
    const std::vector<Rank>& ranks = source.run->capture().ranks;
    m_nextRank = std::partition_point(
        ranks.begin(), ranks.end(), [&](const Rank& rank) { return rank.number < m_bounds[EventColumn::Rank].start; });
    fill();
}

void EventCursor::fill()
{
    while (atEnd()) {
        m_entries.clear();
        m_position = 0;
        m_lastUnreadId = -1;
        if (m_nextPart < m_parts.size())
            readPart();
        else if (m_nextRank != m_source.run->capture().ranks.end() &&
                 m_nextRank->number <= m_bounds[EventColumn::Rank].end)
            enterRank();
        else
            return;
    }
}

const std::string& EventCursor::nameOf(LabelId label) const
{
    const auto [known, isNew] = m_names.try_emplace(label);
    if (isNew)
        known->second = m_labels->at(label).name.toStdString();
    return known->second;
}

void EventCursor::chooseLabels()
{
    m_isWanted.assign(m_labels->size(), false);
    m_wanted = {};
    for (LabelId label = 0; label < m_labels->size(); ++label) {
        if (m_shortcuts.wantsName((*m_labels)[label].name.toStdString())) {
            m_isWanted[label] = true;
            m_wanted.add(label);
        }
    }
}

void EventCursor::enterRank()
{
    m_rank = &*m_nextRank++;
    const RankFile& file = *m_rank->file;
    m_labels = file.labels();
    m_arguments.emplace(file);
    m_names.clear();
    m_clock = m_source.alignment.clock(m_rank->number);
    const TimeRange aligned = m_bounds[EventColumn::AlignedTs];
    // The margin on the common clock takes in all the recorded times that a jump maps to one.
    const auto recorded = [&](Time time, Time margin) {
        return std::abs(time) >= timeLimit - 1 ? time : m_clock.toRecorded(time + margin) + margin;
    };
    m_times = m_bounds[EventColumn::Ts].clippedTo({recorded(aligned.start, -2), recorded(aligned.end, 2)});
    m_parts.clear();
    m_nextPart = 0;

    if (m_shortcuts.find) {
        for (const SliceId id : m_shortcuts.find(*m_rank, m_times)) {
            const PlacedSlice placed = file.slice(id).value_or(PlacedSlice());
            m_entries.push_back({.id = id, .slice = placed.slice, .lane = placed.lane, .depth = placed.depth});
        }
        return;
    }
    if (m_kind == EventTable::Kind::Flows) {
        const auto ids = [&](EventColumn column) { return m_bounds[column].clippedTo({0, noSlice}); };
        const bool byTarget = ids(EventColumn::Target).length() < ids(EventColumn::Source).length();
        const TimeRange range = ids(byTarget ? EventColumn::Target : EventColumn::Source);
        if (!range.isValid())
            return;
        const auto [first, last] = std::pair(SliceId(range.start), SliceId(range.end));
        for (const Flow& flow : byTarget ? file.flowsInto(first, last) : file.flowsFrom(first, last))
            m_entries.push_back({.flow = flow});
        return;
    }
    if (m_shortcuts.wantsName)
        chooseLabels();
    const TimeRange lanes = m_bounds[EventColumn::Lane].clippedTo({0, file.laneCount() - 1});
    for (Time id = lanes.start; id <= lanes.end; ++id) {
        const Lane& lane = file.lane(int(id));
        if (m_kind == EventTable::Kind::Instants && lane.instants) {
            addParts(int(id), 0, *lane.instants, lane.instants->firstId);
        } else if (m_kind == EventTable::Kind::Counters && lane.kind == LaneKind::Counter) {
            addParts(int(id), 0, lane.rows.front(), 0);
        } else if (m_kind == EventTable::Kind::Slices && lane.holdsRecordedSlices()) {
            for (std::size_t depth = 0; depth < lane.rows.size(); ++depth)
                addParts(int(id), int(depth), lane.rows[depth], lane.rows[depth].firstId);
        }
    }
    // Arguments are stored in the order of the file, so row after row would unpack each block many times.
    if (m_shortcuts.readsArguments && m_parts.size() > mostBlocksKept)
        std::ranges::stable_sort(m_parts, {}, &Part::start);
}

void EventCursor::addParts(int lane, int depth, const Row& row, std::int64_t firstId)
{
    const TimeRange ids = m_bounds[EventColumn::Id].clippedTo({firstId, firstId + row.count - 1});
    if (!ids.isValid() || !m_times.touches(row.range) || !m_bounds[EventColumn::Depth].contains(depth))
        return;
    const auto index = m_rank->file->block<BlockRef>(row.levels.front().series);
    const auto blockOf = [&](Time id) { return std::size_t(id - firstId) / recordsPerBlock; };
    const auto firstInTime = std::size_t(firstReaching(*index, m_times.start) - index->begin());
    for (std::size_t i = std::max(blockOf(ids.start), firstInTime);
         i <= blockOf(ids.end) && index->at(i).summary.start <= m_times.end; ++i) {
        const BlockRef& ref = (*index)[i];
        if (m_isWanted.empty() || m_wanted.intersects(ref.labels))
            m_parts.push_back({lane, depth, ref.block, firstId + std::int64_t(i * recordsPerBlock), ref.summary.count,
                               ref.summary.start});
    }
}

void EventCursor::loadArgumentsAhead(std::span<const Block<Slice>> blocks) const
{
    constexpr std::size_t mostLoaded = 128; // well within their part of the cache
    const Block<BlockRef> index = m_rank->file->block<BlockRef>(m_rank->summary().arguments);
    std::set<const BlockRef*> wanted;
    for (const Block<Slice>& slices : blocks) {
        for (std::size_t n = 0; slices && n < slices->size() && wanted.size() < mostLoaded; n += 16) {
            if (const auto ref = firstReaching(*index, (*slices)[n].event); ref != index->end())
                wanted.insert(&*ref);
        }
    }
    const std::vector refs(wanted.begin(), wanted.end());
    parallelFor(refs.size(), availableCores(), [&](std::size_t n) { m_rank->file->argumentBlock(*refs[n]); });
}

Block<Slice> EventCursor::slicesOfLongScan(std::size_t part)
{
    if (part % m_readAhead.size() == 0) {
        parallelFor(std::min(m_readAhead.size(), m_parts.size() - part), availableCores(), [&](std::size_t n) {
            m_readAhead[n] = m_rank->file->block<Slice>(m_parts[part + n].block, Fetch::Stream);
        });
        // Only for a query that asks most rows for them.
        if (2 * std::exchange(m_argumentReads, 0) > m_readAhead.size() * recordsPerBlock)
            loadArgumentsAhead(m_readAhead);
    }
    return std::move(m_readAhead[part % m_readAhead.size()]);
}

void EventCursor::readPart()
{
    const Part& part = m_parts[m_nextPart++];
    const TimeRange ids = m_bounds[EventColumn::Id].clippedTo({part.firstId, part.firstId + part.count - 1});
    const auto addEach = [&](const auto& records, auto add) {
        for (Time id =
                 std::max<Time>(ids.start, part.firstId + (firstReaching(records, m_times.start) - records.begin()));
             id <= ids.end; ++id) {
            const auto& record = records.at(std::size_t(id - part.firstId));
            if (record.range().start > m_times.end)
                break;
            add(id, record);
        }
    };
    const auto addSlice = [&](Time id, const Slice& slice) {
        if (m_isWanted.empty() || m_isWanted.at(slice.label))
            m_entries.push_back({.id = id, .slice = slice, .lane = part.lane, .depth = part.depth});
    };
    const Fetch fetch = m_parts.size() > mostBlocksKept ? Fetch::Stream : Fetch::Load;
    if (m_kind == EventTable::Kind::Counters) {
        addEach(*m_rank->file->block<Sample>(part.block, fetch), [&](Time id, const Sample& sample) {
            m_entries.push_back({(Time(part.lane) << 26) + id, {sample.time}, sample.value, {}, part.lane});
        });
    } else if (m_shortcuts.readsRecords) {
        addEach(*(fetch == Fetch::Stream ? slicesOfLongScan(m_nextPart - 1)
                                         : m_rank->file->block<Slice>(part.block, fetch)),
                addSlice);
    } else if (ids.isValid()) {
        m_entries.push_back({.id = ids.start, .lane = part.lane, .depth = part.depth});
        m_lastUnreadId = ids.end;
    }
}

std::string_view EventCursor::arguments() const
{
    ++m_argumentReads;
    const std::string_view text = m_arguments ? m_arguments->of(m_entries[m_position].slice) : std::string_view();
    return text.empty() ? "{}" : text;
}

std::int64_t EventCursor::rowId() const
{
    const Entry& entry = m_entries[m_position];
    if (m_kind == EventTable::Kind::Flows)
        return std::int64_t(qHashMulti(0, m_rank->number, entry.flow.source, entry.flow.target, entry.flow.category));
    return (std::int64_t(m_rank->number) << 42) + entry.id;
}

EventCursor::Cell EventCursor::cell(EventColumn column) const
{
    const Entry& entry = m_entries[m_position];

    switch (column) {
    case EventColumn::Rank:
        return Time(m_rank->number);
    case EventColumn::Id:
        return entry.id;
    case EventColumn::Lane:
        return Time(entry.lane);
    case EventColumn::Depth:
        return Time(entry.depth);
    case EventColumn::Ts:
        return entry.slice.start;
    case EventColumn::AlignedTs:
        return m_clock.toAligned(entry.slice.start);
    case EventColumn::Source:
        return Time(entry.flow.source);
    case EventColumn::Target:
        return Time(entry.flow.target);
    case EventColumn::Name:
        return m_kind == EventTable::Kind::Counters ? m_rank->file->lane(entry.lane).thread.toStdString() : name();
    case EventColumn::Category:
        return (m_kind == EventTable::Kind::Flows ? m_labels->at(entry.flow.category).name
                                                  : m_labels->at(entry.slice.label).category)
            .toStdString();
    case EventColumn::Dur:
        return entry.slice.duration;
    case EventColumn::Self:
        return entry.slice.self;
    case EventColumn::Args:
        return std::string(arguments());
    case EventColumn::Value:
        return entry.value;
    case EventColumn::Inferred:
        return Time(entry.flow.inferred);
    case EventColumn::Parent:
        return entry.slice.parent == noSlice ? Cell() : Time(entry.slice.parent);
    case EventColumn::Step: {
        const int step = m_rank->file->stepOf(SliceId(entry.id));
        return step == noStep ? Cell() : Time(step);
    }
    case EventColumn::Role:
        return std::string(roleName(m_labels->at(entry.slice.label).role));
    case EventColumn::Unfinished:
        return Time(entry.slice.isUnfinished);
    case EventColumn::SourceRank:
        return Time(m_source.run->capture().ownerOf(*m_rank, entry.flow.source).number);
    }
    Q_UNREACHABLE();
}

} // namespace rankline
