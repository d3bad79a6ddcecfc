#include "model/import/formats/flight/flight_format.h"

#include "model/base/json.h"
#include "model/base/limits.h"
#include "model/import/formats/common/calls.h"
#include "model/import/formats/flight/flight_dialect.h"
#include "model/import/formats/flight/flight_dump.h"
#include "model/import/formats/flight/flight_status.h"
#include "model/import/formats/pickle/pickle_reader.h"
#include "model/import/input/byte_stream.h"

#include <QRegularExpression>
#include <QSet>

namespace rankline {
namespace {

/// A stack of Python's thousand frames fits.
constexpr std::size_t mostEntryBytes = std::size_t{1} << 20;
/// A pickle names each text once, so its calls unfold to about ten times its size. A crafted one would not stop.
constexpr std::size_t mostUnfolding = 200;

QByteArray readWholeDump(const QString& path)
{
    const QByteArray bytes = readWholeFile(path, limits::dumpBytes);
    constexpr QByteArrayView byteOrderMark = "\xef\xbb\xbf";
    return bytes.startsWith(byteOrderMark) ? bytes.sliced(byteOrderMark.size()) : bytes;
}

/// Turns entries into slices, on a lane for each group.
class FlightEvents {
public:
    FlightEvents(TraceSink& sink, std::size_t dumpBytes) : m_sink(sink), m_bytesLeft(mostUnfolding * dumpBytes) {}

    void add(const FlightEntry& entry)
    {
        constexpr std::size_t eventsPerDumpBatch = 1024; // fewer than elsewhere, since each call has its stack
        const PlainData::Value inputTypes = entry.recorded.find("input_dtypes");
        const PlainData::Value types = inputTypes.size() > 0 ? inputTypes : entry.recorded.find("output_dtypes");
        const std::string category = entry.closesBatch ? std::string(loggedBatchCategory)
                                                       : std::string(loggedCallCategory).append(types[0].text());
        writeArguments(entry.recorded);
        const LabelId label = m_batch.label({entry.name, category, entry.isFinished ? "" : unfinishedColor},
                                            entry.closesBatch ? Role::DeviceTask : Role::Collective);
        m_batch.addWithArguments({Phase::Slice, laneOf(entry), label, entry.range.start, entry.range.length()},
                                 m_arguments);
        if (!entry.closesBatch) {
            m_batch.annotate(Phase::Call, factsOfLoggedCall(entry.name, toText(entry.group), entry.sequence,
                                                            jsonOf(entry.recorded.find("input_sizes")),
                                                            jsonOf(entry.recorded.find("output_sizes"))));
        }
        if (!entry.isFinished)
            m_batch.annotate(Phase::Unfinished);
        if (m_batch.size() >= eventsPerDumpBatch)
            flush();
    }

    void flush() { m_sink.flush(m_batch); }

private:
    static std::string jsonOf(PlainData::Value value)
    {
        std::string json;
        value.appendJson(json, mostEntryBytes);
        return json;
    }

    std::uint32_t laneOf(const FlightEntry& entry)
    {
        constexpr std::string_view process = "Collectives";
        const std::uint32_t thread = m_batch.thread(process, entry.group);
        if (thread == m_laneCount) {
            ++m_laneCount;
            const QString role = toText(entry.recorded.find("process_group")[1].text());
            Group group;
            adoptDeclaredGroup(group, {toText(entry.group), role == u"undefined" ? QString() : role});
            m_batch.addMetadata(Metadata::Kind::ProcessName, thread, process);
            m_batch.addMetadata(Metadata::Kind::ThreadName, thread, "Group " + group.name.toStdString());
        }
        return thread;
    }

    /// The entry as recorded, but with each frame as one line, as Kineto writes them.
    void writeArguments(PlainData::Value entry)
    {
        m_arguments = '{';
        for (std::size_t index = 0; index < entry.size(); ++index) {
            m_arguments += index > 0 ? ",\"" : "\"";
            appendEscapedJson(m_arguments, entry.keyAt(index).text());
            m_arguments += "\":";
            if (entry.keyAt(index).text() == "frames")
                writeFrames(entry[index]);
            else
                entry[index].appendJson(m_arguments, mostEntryBytes);
        }
        m_arguments += '}';
        if (m_arguments.size() > m_bytesLeft)
            throw Error(fill(Text::tr("its calls unfold to more than %1 times its size"), mostUnfolding));
        m_bytesLeft -= m_arguments.size();
    }

    /// As a JSON string. A pickle names each text once, so the ids tell a frame that was seen before.
    const std::string& lineOf(PlainData::Value frame)
    {
        const PlainData::Value file = frame.find("filename");
        const PlainData::Value function = frame.find("name");
        const std::int64_t number = frame.find("line").integer(0);
        const std::tuple key(file.id(), function.id(), number);
        auto& [known, line] =
            m_frames[(file.id() + 31 * std::size_t{function.id()} + std::size_t(number)) % m_frames.size()];
        if (std::exchange(known, key) != key || line.empty()) {
            line = '"';
            appendEscapedJson(line, file.text());
            line += '(' + std::to_string(number) + "): ";
            appendEscapedJson(line, function.text());
            line += '"';
        }
        return line;
    }

    void writeFrames(PlainData::Value frames)
    {
        m_arguments += '[';
        for (std::size_t index = 0; index < frames.size(); ++index) {
            if (m_arguments.size() > mostEntryBytes)
                throw Error(fill(Text::tr("one of its calls takes more than %1"), formatBytes(mostEntryBytes)));
            if (index > 0)
                m_arguments += ',';
            m_arguments += lineOf(frames[index]);
        }
        m_arguments += ']';
    }

    TraceSink& m_sink;
    EventBatch m_batch;
    std::string m_arguments;
    std::array<std::pair<std::tuple<PlainData::Id, PlainData::Id, std::int64_t>, std::string>, 251> m_frames;
    std::size_t m_bytesLeft;
    std::uint32_t m_laneCount = 0;
};

QString withoutDumpSuffix(QString path)
{
    static const auto suffix = namePattern(uR"((\.(json|pkl|pickle|gz|zst))+$)"_s);
    return path.remove(suffix);
}

} // namespace

Probe FlightFormat::probe(const Input& input) const
{
    const QByteArray& head = input.head;
    const bool hasSigns = head.contains("pg_config") || (head.contains("entries") && head.contains("profiling_name"));
    if (isPickle(head))
        return {hasSigns || expectsTimelineIn(QFileInfo(input.path).fileName()) ? Content::Timeline : Content::Unknown};
    // A trace lists its groups under the same key, and a merged one holds a dump's entries as arguments.
    static const QRegularExpression dumpStart(
        uR"re(^(\xef\xbb\xbf)?\s*\{\s*"(version|comm_lib_version|entries|nccl_version|[nh]ccl_comm_state|pg_config|pg_status)"\s*:)re"_s);
    constexpr qsizetype startBytes = 256;
    const bool isDump =
        hasSigns && !head.contains("\"traceEvents\"") && QString::fromLatin1(head.left(startBytes)).contains(dumpStart);
    return {isDump ? Content::Timeline : Content::Unknown};
}

bool FlightFormat::expectsTimelineIn(const QString& fileName) const
{
    static const auto dumpName = namePattern(uR"((nccl|hccl|comm_lib)_trace_rank_\d+$)"_s);
    return withoutDumpSuffix(fileName).contains(dumpName);
}

void FlightFormat::read(const Source& source, TraceSink& sink, const ReadOptions& options) const
{
    const QByteArray bytes = readWholeDump(source.path());
    const PlainData data =
        isPickle(bytes) ? readPickle({bytes.constData(), std::size_t(bytes.size())}) : readPlainJson(bytes);
    const FlightDump dump = readFlightDump(data);
    FlightEvents events(sink, std::size_t(bytes.size()));
    for (const FlightEntry& entry : dump.entries) {
        options.cancel.check();
        events.add(entry);
    }
    events.flush();
    options.advance(QFileInfo(source.path()).size());

    Outline& outline = sink.outline();
    outline.groups = dump.groups;
    outline.ranks.front().callStatus = statusOfDump(data.root().find("pg_status"), dump);
    // Without listed members, a gap in the numbers is all that tells of a missing dump.
    outline.worldSize = source.rank.value_or(-1) + 1;
    for (const DeclaredGroup& group : dump.groups)
        outline.worldSize = group.members.isEmpty() ? outline.worldSize
                                                    : std::max(outline.worldSize, std::ranges::max(group.members) + 1);
    outline.describeCall = describeByProcessGroups(outline);
    outline.kind = CaptureKind::CallLog;
    FlightDialect().describe(source, outline);
}

void FlightLayout::choose(Harvest& harvest, DiagnosticLog& /*diagnostics*/) const
{
    const auto isDump = [](const Candidate& candidate) { return candidate.source.format == FlightFormat::storedId; };
    const auto isJson = [](const Candidate& candidate) {
        return QFileInfo(candidate.source.path()).fileName().contains(u".json");
    };
    QSet<QString> pickled;
    for (const Candidate& candidate : harvest.candidates) {
        if (isDump(candidate) && !isJson(candidate))
            pickled << withoutDumpSuffix(candidate.source.path());
    }
    std::erase_if(harvest.candidates, [&](const Candidate& candidate) {
        return isDump(candidate) && isJson(candidate) && pickled.contains(withoutDumpSuffix(candidate.source.path()));
    });
}

/// PyTorch appends the rank to a prefix that the user chooses, which may hold other numbers and a host's name.
std::optional<int> FlightLayout::rankOf(const Source& source) const
{
    static const auto named = namePattern(uR"(^.*(?<!local_)rank[-_]?(\d{1,6})(?!\d))"_s);
    static const auto last = namePattern(uR"((?<!\d)(\d{1,6})$)"_s);
    if (source.format != FlightFormat::storedId)
        return {};
    const QString path = withoutDumpSuffix(source.path());
    const std::optional<int> rank = rankInName(path, named);
    return rank ? rank : rankInName(path, last);
}

} // namespace rankline
