#pragma once

#include "model/query/sql/query.h"
#include "model/store/argument_reader.h"

#include <unordered_map>
#include <variant>

namespace rankline {

enum class EventColumn {
    Rank,
    Id,
    Lane,
    Depth,
    Ts,
    AlignedTs,
    Source,
    Target,
    Name,
    Category,
    Dur,
    Self,
    Args,
    Value,
    Inferred,
    Parent,
    Step,
    Role,
    Unfinished,
    SourceRank
};
constexpr EventColumn lastIndexedColumn = EventColumn::Target;

std::string_view declarationOf(EventColumn column);

struct EventTable {
    enum class Kind { Slices, Instants, Counters, Flows };
    Kind kind;
    std::string_view name;
    std::vector<EventColumn> columns;

    /// Whether its rows have a slice id and a label.
    bool holdsSlices() const { return kind == Kind::Slices || kind == Kind::Instants; }
};

const std::vector<EventTable>& eventTables();

/// The values that a scan needs of each indexed column.
class EventBounds {
public:
    EventBounds() { m_ranges.fill(TimeRange::all()); }
    TimeRange& operator[](EventColumn column) { return m_ranges.at(std::size_t(column)); }

private:
    std::array<TimeRange, std::size_t(lastIndexedColumn) + 1> m_ranges;
};

/// Walks the rows of an event table, reading only the blocks that the bounds can reach.
class EventCursor {
public:
    using Cell = std::variant<std::monostate, std::int64_t, double, std::string>;

    /// The ids of a rank's rows that are worth reading, among those that start in a range.
    using Finder = std::function<std::vector<SliceId>(const Rank&, TimeRange)>;

    struct Shortcuts {
        Finder find;
        /// Slices and instants with other names may be left out.
        std::function<bool(const std::string&)> wantsName;
        /// Without it, only the columns of isKnownWithoutRecord() may be asked for.
        bool readsRecords = true;
        bool readsArguments = false;
    };

    EventCursor(const QuerySource& source, const EventTable& table, const EventBounds& bounds, Shortcuts shortcuts);

    static bool isKnownWithoutRecord(EventColumn column) { return column <= EventColumn::Depth; }

    bool atEnd() const { return m_position >= m_entries.size(); }
    void next()
    {
        if (m_entries[m_position].id < m_lastUnreadId)
            ++m_entries[m_position].id;
        else if (++m_position == m_entries.size())
            fill();
    }
    Cell cell(EventColumn column) const;
    /// Of a slice or instant.
    LabelId label() const { return m_entries[m_position].slice.label; }
    const std::string& name() const { return nameOf(label()); }
    /// As JSON, valid until the next call.
    std::string_view arguments() const;
    int rank() const { return m_rank->number; }
    /// The same for one row in every scan, which SQLite relies on for `or`.
    std::int64_t rowId() const;

private:
    /// One block, and where its records lie.
    struct Part {
        int lane = 0;
        int depth = 0;
        BlockId block = 0;
        std::int64_t firstId = 0;
        std::int64_t count = 0;
        Time start = 0;
    };
    struct Entry {
        std::int64_t id = 0;
        Slice slice;
        double value = 0;
        Flow flow;
        int lane = 0;
        int depth = 0;
    };

    const std::string& nameOf(LabelId label) const;
    void chooseLabels();
    void fill();
    void enterRank();
    void addParts(int lane, int depth, const Row& row, std::int64_t firstId);
    void readPart();
    void loadArgumentsAhead(std::span<const Block<Slice>> blocks) const;
    /// Call it for each part in turn.
    Block<Slice> slicesOfLongScan(std::size_t part);

    const QuerySource& m_source;
    EventTable::Kind m_kind;
    EventBounds m_bounds;
    Shortcuts m_shortcuts;
    std::vector<Rank>::const_iterator m_nextRank;
    const Rank* m_rank = nullptr;
    ClockMapping m_clock;
    TimeRange m_times;
    Block<Label> m_labels;
    mutable std::optional<ArgumentReader> m_arguments;
    mutable std::size_t m_argumentReads = 0; ///< since the last read-ahead
    mutable std::unordered_map<LabelId, std::string> m_names;
    std::vector<bool> m_isWanted; ///< by label; empty for all
    LabelMask m_wanted;
    std::vector<Part> m_parts;
    std::size_t m_nextPart = 0;
    std::array<Block<Slice>, 64> m_readAhead;
    std::vector<Entry> m_entries;
    std::size_t m_position = 0;
    /// Where no record is read, one entry stands for all of its block, up to this id.
    std::int64_t m_lastUnreadId = -1;
};

} // namespace rankline
