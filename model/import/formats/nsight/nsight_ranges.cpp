#include "model/import/formats/nsight/nsight_ranges.h"

#include "model/import/formats/nsight/nsight_dialect.h"
#include "model/import/formats/nsight/nvtx_payloads.h"

#include <cmath>

namespace rankline {
namespace {

/// Users make domains too, so only those that are known count as a library's.
bool isLibraryRange(std::string_view domain, std::string_view name)
{
    static constexpr auto libraries = std::to_array<std::string_view>(
        {"NCCL", "MPI", "UCX", "NVSHMEM", "OpenSHMEM", "cuBLAS", "cuDNN", "cuFFT", "cuSPARSE", "cuSOLVER", "cuFile",
         "CCCL", "TensorRT", "TSL", "DALI", "libcudf", "GIL Trace"});
    if (domain.empty())
        return name.starts_with("nvte_"); // Transformer Engine
    return std::ranges::any_of(libraries, [&](std::string_view library) { return domain.starts_with(library); });
}

/// A list of shapes such as [[8, 128], []], which is also JSON.
bool isShapeList(std::string_view text)
{
    constexpr int deepest = 4;
    int depth = 0;
    char last = ',';
    for (const char c : text) {
        const bool isDigit = c >= '0' && c <= '9';
        const bool followsDigit = last >= '0' && last <= '9';
        const bool followsValue = followsDigit || last == ']';
        const bool fits = c == '['   ? !followsValue && ++depth <= deepest
                          : c == ']' ? last != ',' && --depth >= 0
                          : c == ',' ? followsValue && depth > 0
                          : c == ' ' ? !followsValue
                                     : isDigit && depth > 0 && last != ']';
        if (!fits)
            return false;
        last = c == ' ' ? last : c;
    }
    return depth == 0 && last == ']';
}

struct NamedRange {
    std::string_view name;
    std::string_view category;
};

/// PyTorch's emit_nvtx writes "aten::mm, seq = 4, op_id = 9, sizes = [[2, 3], [3, 4]]". All after the name goes into
/// the arguments, so that the calls of one operator share it. Nothing for any other text.
std::optional<NamedRange> takeTorchRange(std::string_view text, NsightArguments& arguments)
{
    static constexpr auto keys = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"seq", "Sequence number"}, {"op_id", "Op id"}, {"sizes", "Input Dims"}, {"input_op_ids", "Input op ids"}});
    constexpr std::string_view equals = " = ";
    std::string_view name = text;
    bool hasSequence = false;
    std::array<std::string_view, keys.size()> values;
    for (std::size_t sign = name.rfind(equals); sign != std::string_view::npos; sign = name.rfind(equals)) {
        const std::size_t comma = name.rfind(", ", sign);
        if (comma == std::string_view::npos || comma + 2 > sign)
            break;
        const std::string_view key = name.substr(comma + 2, sign - comma - 2);
        const auto known = std::size_t(
            std::ranges::find_if(keys, [&](const auto& entry) { return entry.first == key; }) - keys.begin());
        if (known == keys.size())
            break;
        values[known] = name.substr(sign + equals.size());
        hasSequence |= key == "seq";
        name = name.substr(0, comma);
    }
    if (name.size() == text.size())
        return std::nullopt;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (const auto number = numberOr<std::int64_t>(values[i], -1); number >= 0)
            arguments.addNumber(keys[i].second, number);
        else if (isShapeList(values[i]))
            arguments.addJson(keys[i].second, values[i]);
        else
            arguments.addText(keys[i].second, values[i]);
    }
    // The user's record_function() ranges get the same ending, but have no namespace and no part in autograd.
    const auto mentions = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
    const bool isOperator = (mentions("::") && !name.starts_with("FSDP::")) || hasSequence ||
                            name == "record_param_comms" || name == "detach" || name == "detach_" ||
                            name.ends_with("Backward0") || name.starts_with("triton_");
    return NamedRange{name, isOperator ? "cpu_op" : "user_annotation"};
}

class NvtxReader {
public:
    explicit NvtxReader(NsightEvents& events) : m_events(events), m_payloads(events.database) {}

    void read()
    {
        m_events.scan(
            "NVTX_EVENTS",
            {"start", "end", "eventType", "globalTid", "text", "textId", "domainId", "category", "jsonText",
             "jsonTextId", "binaryData", "int64Value", "int32Value", "uint32Value", "uint64Value", "doubleValue",
             "floatValue"},
            [this](const Statement& row) { add(row); }, "where eventType in (34, 59, 60)");
    }

private:
    enum {
        Type = 2,
        Thread,
        Literal,
        TextId,
        Domain,
        Category,
        Payload,
        Signed = Payload + 3,
        Unsigned = Signed + 3,
        Real
    };

    void add(const Statement& row)
    {
        const std::int64_t type = row.integer(Type);
        const std::int64_t globalTid = row.integer(Thread);
        const std::string_view domain = m_events.session.domainName(nsightProcessOf(globalTid), row.integer(Domain));
        if (isNcclCall(type, domain))
            return;
        std::string_view text = row.isNull(Literal) ? m_events.database.string(row, TextId) : row.bytes(Literal);
        if (!isValidUtf8(text))
            text = m_mendedText = utf8Of(row, Literal);
        std::optional<NamedRange> range = takeTorchRange(text, m_events.arguments);
        if (!range) {
            range = {text, isLibraryRange(domain, text) ? nvtxLibraryCategory : "nvtx"};
            addAttributes(row, domain);
        }
        const std::uint32_t thread = m_events.hostThread(globalTid);
        if (type == int(NvtxType::PushPop))
            addPushedRange(m_events, row, thread, range->name, range->category);
        else if (type == int(NvtxType::StartEnd))
            addFreeRange(row, thread, *range);
        else if (const std::optional<Time> time = m_events.timeOf(row, 0))
            m_events.batch.addWithArguments(
                {Phase::Instant, thread, m_events.batch.label({range->name, range->category, {}, "instant"}), *time, 0},
                m_events.arguments.text());
    }

    void addAttributes(const Statement& row, std::string_view domain)
    {
        NsightArguments& arguments = m_events.arguments;
        arguments.addText("Domain", domain);
        if (const std::int64_t id = row.integer(Category); id != 0) {
            const auto& names = m_events.session.categories;
            const auto named = names.find({nsightProcessOf(row.integer(Thread)), row.integer(Domain), id});
            arguments.addText("Category", named == names.end() ? std::to_string(id) : named->second);
        }
        for (int column = Signed; column < row.columnCount(); ++column) {
            if (row.isNull(column))
                continue;
            if (column < Unsigned)
                arguments.addNumber("Value", row.integer(column));
            else if (column == Unsigned)
                arguments.addJson("Value", std::to_string(std::uint64_t(row.integer(column))));
            else if (std::isfinite(row.real(column)))
                arguments.addJson("Value", QByteArray::number(row.real(column), 'g', 15).toStdString());
            break;
        }
        addPayload(arguments, m_payloads.read(row, Payload, row.integer(Domain)));
    }

    /// These need not nest, and may end on another thread.
    void addFreeRange(const Statement& row, std::uint32_t thread, NamedRange named)
    {
        const bool isOpen = row.isNull(1);
        const std::optional<TimeRange> range = isOpen ? std::nullopt : m_events.rangeOf(row);
        const std::optional<Time> start = isOpen  ? m_events.timeOf(row, 0)
                                          : range ? std::optional(range->start)
                                                  : std::nullopt;
        if (!start)
            return;
        const LabelId label = m_events.label(named.name, named.category);
        m_events.batch.addWithArguments({Phase::AsyncBegin, thread, label, *start, ++m_freeRanges},
                                        m_events.arguments.text());
        if (range)
            m_events.batch.addWithArguments({Phase::AsyncEnd, thread, label, range->end, m_freeRanges}, {});
    }

    NsightEvents& m_events;
    NvtxPayloads m_payloads;
    std::string m_mendedText;
    std::int64_t m_freeRanges = 0;
};

} // namespace

bool isNcclCall(std::int64_t eventType, std::string_view domain)
{
    return eventType == int(NvtxType::PushPop) && domain == "NCCL";
}

void addPayload(NsightArguments& arguments, const std::vector<JsonMember>& payload)
{
    std::string key;
    for (const JsonMember& member : payload) {
        key.clear();
        appendEscapedJson(key, member.key.toStdString());
        arguments.addJson(key, member.value);
    }
}

void addPushedRange(NsightEvents& events, const Statement& row, std::uint32_t thread, std::string_view name,
                    std::string_view category)
{
    const bool tellsOfCollective = name.starts_with("nccl");
    if (row.isNull(1)) {
        if (const std::optional<Time> start = events.timeOf(row, 0))
            events.addThroughDialects({Phase::Begin, thread, 0, *start, 0}, name, category);
    } else if (!tellsOfCollective) {
        events.addSlice(row, thread, events.label(name, category));
    } else if (const std::optional<TimeRange> range = events.rangeOf(row)) {
        events.addThroughDialects({Phase::Slice, thread, 0, range->start, range->length()}, name, category);
    }
}

void readNvtxRanges(NsightEvents& events)
{
    NvtxReader(events).read();
}

void readNsightHostRecords(NsightEvents& events)
{
    const auto read = [&](const char* table, const char* nameColumn, NsightLanes lanes, std::string_view category) {
        events.scan(table, {"start", "end", "globalTid", nameColumn}, [&](const Statement& row) {
            const LabelId label =
                events.labelById(row.integer(3), [&] { return std::pair(events.database.string(row, 3), category); });
            events.addSlice(row, events.hostThread(row.integer(2), lanes), label);
        });
    };
    read("OSRT_API", "nameId", NsightLanes::System, nsightSystemCategory);
    for (const char* table : {"PROFILER_OVERHEAD", "CUPTI_ACTIVITY_KIND_OVERHEAD"})
        read(table, "nameId", NsightLanes::Overhead, "overhead");
    for (const char* table : {"CUBLAS_EVENTS", "CUDNN_EVENTS"})
        read(table, "nameId", NsightLanes::Host, nvtxLibraryCategory);
    for (const char* table : {"MPI_P2P_EVENTS", "MPI_COLLECTIVES_EVENTS", "MPI_START_WAIT_EVENTS", "MPI_OTHER_EVENTS"})
        read(table, "textId", NsightLanes::Host, nvtxLibraryCategory);
}

} // namespace rankline
