#include "model/import/formats/ascend/ascend_memory.h"

#include "model/import/formats/ascend/ascend_meaning.h"
#include "model/import/formats/ascend/ascend_tables.h"
#include "model/import/formats/common/format.h"
#include "model/import/input/csv_reader.h"

#include <cmath>
#include <set>

namespace rankline {

namespace {

/// The graph engine has an allocator of its own beside the framework's.
constexpr std::string_view graphEngine = "GE";
/// So have the workspaces of operators.
constexpr std::string_view workspaceAllocator = "WORKSPACE";

struct AllocatorTotals {
    std::optional<Time> time;
    std::int64_t allocated = MemoryEvent::unknown;
    std::int64_t reserved = MemoryEvent::unknown;
};

/// A block that was made before the recording has no first time, and one that outlived it no second.
struct BlockLifetime {
    std::string_view op;
    std::int64_t bytes = 0;
    AllocatorTotals made;
    AllocatorTotals freed;
    bool isOfGraphEngine = op.starts_with("cann::");
    bool isWorkspace = false;

    /// Empty for the framework's.
    std::string_view allocator() const
    {
        return isWorkspace ? workspaceAllocator : isOfGraphEngine ? graphEngine : std::string_view();
    }
};

/// Nothing in its own row tells a workspace's block, but the totals of that allocator have a record of the same moment.
class WorkspaceRecords {
public:
    void add(const AllocatorTotals& totals)
    {
        if (totals.time)
            m_records.emplace(*totals.time, totals.allocated);
    }

    bool include(const BlockLifetime& block) const
    {
        const AllocatorTotals& totals = block.made.time ? block.made : block.freed;
        return totals.time && m_records.contains({*totals.time, totals.allocated});
    }

private:
    std::set<std::pair<Time, std::int64_t>> m_records;
};

void addBlockLifetime(EventBatch& batch, std::uint32_t process, int device, std::int64_t key,
                      const BlockLifetime& block)
{
    const LabelId allocator = batch.memoryName(block.allocator());
    const LabelId op = batch.memoryName(block.op);
    for (const auto& [totals, bytes] : {std::pair(block.made, block.bytes), std::pair(block.freed, -block.bytes)}) {
        if (totals.time)
            batch.addMemory(process,
                            {*totals.time, key, bytes, totals.allocated, totals.reserved, device, allocator, op});
    }
}

/// "APP" is the whole process and "PTA+GE" a sum, so neither is an allocator.
void addAllocatorTotals(EventBatch& batch, std::uint32_t process, int device, std::string_view component,
                        const AllocatorTotals& totals)
{
    if (!totals.time || totals.allocated < 0 || component == "APP" || component.find('+') != std::string_view::npos)
        return;
    const bool isFramework = component == "PTA" || component == "MindSpore";
    batch.addMemory(process, {.time = *totals.time,
                              .allocated = totals.allocated,
                              .reserved = totals.reserved,
                              .device = device,
                              .allocator = isFramework ? noLabel : batch.memoryName(component)});
}

std::int64_t plausibleBytes(double bytes)
{
    return bytes >= 0 && bytes <= double(MemoryEvent::mostBytes) ? std::llround(bytes) : MemoryEvent::unknown;
}

/// From a time and two sizes in consecutive columns.
AllocatorTotals totalsInRow(const Statement& row, int column)
{
    const auto bytesAt = [&](int at) { return row.isNull(at) ? MemoryEvent::unknown : plausibleBytes(row.real(at)); };
    return {row.isNull(column) ? std::nullopt : std::optional(std::clamp(row.integer(column), -timeLimit, timeLimit)),
            bytesAt(column + 1), bytesAt(column + 2)};
}

/// The database names the graph engine's blocks like any other, but they alone have no stream.
bool streamTellsGraphEngine(const AscendTables& tables)
{
    if (tables.column("OP_MEMORY.streamPtr") == "null" || tables.column("MEMORY_RECORD.component") == "null")
        return false;
    for (Statement row = tables.prepare("select distinct component from MEMORY_RECORD"); row.next();) {
        if (tables.string(row, 0) == graphEngine)
            return true;
    }
    return false;
}

class MemoryFileReader {
public:
    MemoryFileReader(TraceSink& sink, const ReadOptions& options) : m_sink(sink), m_options(options)
    {
        const Outline& outline = sink.outline();
        if (const std::set<int> devices = ascendDevicesIn(outline); devices.size() == 1)
            m_onlyDevice = *devices.begin();
        double lastOrder = 0;
        for (const auto& [pid, process] : outline.processes) {
            lastOrder = std::max(lastOrder, process.order);
            if (process.name == QLatin1StringView(processName)) {
                m_process = m_batch.thread(pid.toStdString(), {});
                return;
            }
        }
        m_process = m_batch.thread(processName, {});
        m_batch.addMetadata(Metadata::Kind::ProcessName, m_process, processName);
        m_batch.addMetadata(Metadata::Kind::ProcessOrder, m_process, std::to_string(lastOrder + 1));
    }

    void findWorkspaceRecords(const QString& totalsPath)
    {
        try {
            for (CsvReader csv(totalsPath); csv.next();) {
                if (csv.bytes(csv.columnOf({u"Component"})) == workspaceAllocator)
                    m_workspace.add(totalsIn(csv, u"Timestamp(us)", {}));
            }
        } catch (const Error&) {
            return; // readTotals() meets the same fault and reports it
        }
    }

    /// Without `hasTotalsFile`, the curves come from the blocks.
    void readBlocks(const QString& path, bool hasTotalsFile)
    {
        std::int64_t key = 0;
        readRows(path, {u"Size(KB)", u"Allocation Time(us)"}, [&](const CsvReader& csv) {
            const std::string name = csv.cell({u"Name"}).toStdString();
            BlockLifetime block{name, bytesIn(csv, u"Size"_s), totalsIn(csv, u"Allocation Time(us)", u"Allocation "_s),
                                totalsIn(csv, u"Release Time(us)", u"Release "_s)};
            // msprof's own file knows only the graph engine. It counts in KB, and gives a duration for the release.
            block.isOfGraphEngine |= !csv.cell({u"Allocation Total Allocated(KB)"}).isEmpty();
            const auto duration = parseMicroseconds(numberText(csv, u"Duration(us)").toStdString());
            if (block.made.time && !block.freed.time && duration.value_or(0) > 0)
                block.freed.time = std::min(*block.made.time + *duration, timeLimit);
            const bool endsBeforeItBegins = block.made.time && block.freed.time && block.freed.time < block.made.time;
            m_isRowSound &= !endsBeforeItBegins && (block.bytes >= 0 || (!block.made.time && !block.freed.time));
            if (!m_isRowSound)
                return;
            block.isWorkspace = m_workspace.include(block);
            addBlockLifetime(m_batch, m_process, deviceIn(csv), ++key, block);
            for (const AllocatorTotals& totals : {block.made, block.freed}) {
                if (!hasTotalsFile)
                    addCounters(block.isOfGraphEngine ? graphEngine : "PTA", totals);
            }
        });
    }

    void readTotals(const QString& path)
    {
        readRows(path, {u"Component", u"Timestamp(us)"}, [&](const CsvReader& csv) {
            const std::string component = csv.cell({u"Component"}).toStdString();
            const AllocatorTotals totals = totalsIn(csv, u"Timestamp(us)", {});
            if (!m_isRowSound)
                return;
            addAllocatorTotals(m_batch, m_process, deviceIn(csv), component, totals);
            addCounters(component, totals);
        });
    }

private:
    static constexpr const char* processName = "NPU MEM";

    static QString numberText(const CsvReader& csv, QStringView column)
    {
        const QString text = toText(csv.number(csv.columnOf({column})));
        return text == u"N/A" ? QString() : text;
    }

    void readRows(const QString& path, std::initializer_list<QStringView> required,
                  const std::function<void(const CsvReader&)>& readRow)
    {
        DiagnosticLog& diagnostics = m_sink.outline().diagnostics;
        std::int64_t unsound = 0;
        try {
            CsvReader csv(path);
            for (const QStringView column : required)
                csv.require({column});
            while (csv.next()) {
                m_isRowSound = true;
                readRow(csv);
                unsound += m_isRowSound ? 0 : 1;
                if (m_batch.size() >= eventsPerBatch)
                    flush();
            }
        } catch (const StorageError&) {
            throw;
        } catch (const Error& error) {
            diagnostics.add({Problem::BadSideFile, path, error.message()});
        }
        flush();
        if (unsound > 0) {
            diagnostics.add(
                {Problem::BadSideFile, path, fill(Text::tr("rows without an exact time or a size: %1"), unsound)});
        }
    }

    /// Its "KB" and "MB" are binary.
    std::int64_t bytesIn(const CsvReader& csv, const QString& column)
    {
        for (const auto& [unit, bytes] : {std::pair(u"(MB)"_s, 1 << 20), std::pair(u"(KB)"_s, 1 << 10)}) {
            const QString text = numberText(csv, QString(column + unit));
            if (text.isEmpty())
                continue;
            bool isNumber = false;
            const std::int64_t size = plausibleBytes(std::abs(text.toDouble(&isNumber)) * bytes);
            m_isRowSound &= isNumber && size >= 0;
            return size;
        }
        return MemoryEvent::unknown;
    }

    AllocatorTotals totalsIn(const CsvReader& csv, QStringView timeColumn, const QString& prefix)
    {
        AllocatorTotals totals{std::nullopt, bytesIn(csv, prefix + u"Total Allocated"_s),
                               bytesIn(csv, prefix + u"Total Reserved"_s)};
        if (const QString stamp = numberText(csv, timeColumn); !stamp.isEmpty()) {
            const std::optional<Time> time = parseMicroseconds(stamp.toStdString());
            // A spreadsheet saves these stamps as 1.73641E+15, which has lost the time.
            m_isRowSound &= time && !stamp.contains(u'E');
            totals.time = time.value_or(0) - m_sink.outline().baseTime;
        }
        return totals;
    }

    /// Old releases write NPU:0 for every device, so the timeline's own device comes first.
    int deviceIn(const CsvReader& csv) const
    {
        if (m_onlyDevice)
            return *m_onlyDevice;
        return std::max(0, csv.cell({u"Device Type", u"Device", u"Device_id"}).remove(u"NPU:"_s).toInt());
    }

    /// Named as those of the database.
    void addCounters(std::string_view component, const AllocatorTotals& totals)
    {
        for (const auto& [series, bytes] :
             {std::pair("/allocated", totals.allocated), std::pair("/reserved", totals.reserved)}) {
            if (totals.time && bytes >= 0)
                m_batch.addCounter(m_process, m_batch.counter(std::string(component) + series, "B"), *totals.time,
                                   double(bytes));
        }
    }

    void flush()
    {
        m_options.cancel.check();
        m_sink.flush(m_batch);
    }

    TraceSink& m_sink;
    const ReadOptions& m_options;
    EventBatch m_batch;
    std::uint32_t m_process = 0;
    std::optional<int> m_onlyDevice;
    WorkspaceRecords m_workspace;
    bool m_isRowSound = true;
};

} // namespace

void readAscendMemory(AscendTables& tables)
{
    const auto deviceIn = [](const Statement& row) { return std::max(0, row.smallInteger(0)); };
    const auto processOf = [&](const Statement& row) {
        return tables.deviceThread(AscendProcess::Counters, "NPU MEM", row.isNull(0) ? -1 : row.integer(0), 0, {});
    };
    const auto selectTotals = [&] {
        return tables.select({"MEMORY_RECORD.deviceId", "MEMORY_RECORD.component", "MEMORY_RECORD.timestamp",
                              "MEMORY_RECORD.totalAllocated", "MEMORY_RECORD.totalReserved"},
                             {}, "MEMORY_RECORD");
    };
    if (tables.has("OP_MEMORY")) {
        WorkspaceRecords workspace;
        if (tables.has("MEMORY_RECORD")) {
            for (Statement record = selectTotals(); record.next();) {
                if (tables.string(record, 1) == workspaceAllocator)
                    workspace.add(totalsInRow(record, 2));
            }
        }
        Statement row = tables.select(
            {"OP_MEMORY.deviceId", "OP_MEMORY.name", "OP_MEMORY.size", "OP_MEMORY.allocationTime",
             "OP_MEMORY.allocationTotalAllocated", "OP_MEMORY.allocationTotalReserved", "OP_MEMORY.releaseTime",
             "OP_MEMORY.releaseTotalAllocated", "OP_MEMORY.releaseTotalReserved", "OP_MEMORY.streamPtr"},
            {}, "OP_MEMORY");
        const bool streamTells = streamTellsGraphEngine(tables);
        for (std::int64_t key = 1; row.next(); ++key, tables.flushIfFull()) {
            const std::int64_t bytes = std::max<std::int64_t>(plausibleBytes(std::abs(row.real(2))), 0);
            BlockLifetime block{tables.string(row, 1), bytes, totalsInRow(row, 3), totalsInRow(row, 6)};
            block.isOfGraphEngine |= streamTells && row.isNull(9);
            block.isWorkspace = workspace.include(block);
            addBlockLifetime(tables.batch(), processOf(row), deviceIn(row), key, block);
        }
    }
    if (tables.has("MEMORY_RECORD")) {
        for (Statement row = selectTotals(); row.next(); tables.flushIfFull())
            addAllocatorTotals(tables.batch(), processOf(row), deviceIn(row), tables.string(row, 1),
                               totalsInRow(row, 2));
    }
}

void readAscendMemoryFiles(const Source& source, TraceSink& sink, const ReadOptions& options)
{
    const QString blocks = source.sideFile(u"operator_memory");
    const QString totals = source.sideFile(u"memory_record");
    if (blocks.isEmpty() && totals.isEmpty())
        return;
    MemoryFileReader reader(sink, options);
    if (!blocks.isEmpty() && !totals.isEmpty())
        reader.findWorkspaceRecords(totals);
    // The blocks come first, so that at one time a block is live before a record repeats the total with it.
    if (!blocks.isEmpty())
        reader.readBlocks(blocks, !totals.isEmpty());
    if (!totals.isEmpty())
        reader.readTotals(totals);
}

} // namespace rankline
