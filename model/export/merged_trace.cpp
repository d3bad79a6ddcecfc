#include "model/export/merged_trace.h"

#include "model/base/text.h"
#include "model/export/packed_file.h"

#include <QRegularExpression>

#include <array>
#include <charconv>

namespace rankline {
namespace {

/// Builds the events as text, a piece at a time.
class EventStream {
public:
    EventStream(const QString& path, const CancelToken& cancel) : m_file(path), m_cancel(cancel) {}

    EventStream& operator<<(std::string_view text)
    {
        m_text += text;
        return *this;
    }
    EventStream& operator<<(const char* text) { return *this << std::string_view(text); }
    /// As a JSON string.
    EventStream& operator<<(const QString& text) { return *this << jsonString(text).toStdString(); }
    template <class Number>
    requires std::is_arithmetic_v<Number> EventStream& operator<<(Number number)
    {
        std::array<char, 32> digits{};
        m_text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
        return *this;
    }

    /// In microseconds, with every digit.
    void time(std::string_view key, Time time)
    {
        const Time fraction = std::abs(time % microsecond);
        *this << ",\"" << key << (time < 0 ? "\":-" : "\":") << std::abs(time / microsecond)
              << (fraction < 10 ? ".00" : (fraction < 100 ? ".0" : ".")) << fraction;
    }

    void begin(std::string_view phase, int pid, int tid)
    {
        constexpr std::size_t pieceBytes = std::size_t{1} << 20;
        if (m_text.size() > pieceBytes) {
            m_cancel.check();
            m_file.write(m_text);
            m_text.clear();
        }
        *this << (std::exchange(m_isFirst, false) ? "\n" : ",\n") << R"({"ph":")" << phase << R"(","pid":)" << pid
              << R"(,"tid":)" << tid;
    }

    void commit()
    {
        m_file.write(m_text);
        m_file.commit();
    }

private:
    PackedFile m_file;
    const CancelToken& m_cancel;
    std::string m_text;
    bool m_isFirst = true;
};

/// Numbers that must be unique in the whole file.
struct MergedIds {
    int process = 0;
    int thread = 0;
    std::int64_t link = 0;
};

class RankEvents {
public:
    RankEvents(EventStream& out, MergedIds& ids, const Rank& rank, ClockMapping clock, Time base, TimeRange range)
        : m_out(out), m_ids(ids), m_rank(rank), m_file(*rank.file), m_clock(clock), m_base(base),
          m_range(range == TimeRange::all() ? range : clock.toRecorded(range))
    {
        const auto labels = m_file.labels();
        for (const Label& label : *labels) {
            QByteArray fields = ",\"name\":" + jsonString(label.name);
            if (!label.category.isEmpty())
                fields += ",\"cat\":" + jsonString(label.category);
            if (!label.colorName.isEmpty())
                fields += ",\"cname\":" + jsonString(label.colorName);
            m_labelFields.push_back(fields.toStdString());
        }
    }

    void write(const MergedTraceOptions& options)
    {
        const Lane* previous = nullptr;
        for (int id = 0; id < m_file.laneCount(); ++id) {
            const Lane& lane = m_file.lane(id);
            if (lane.kind == LaneKind::Derived || (options.wantsLane && !options.wantsLane(m_rank, id)))
                continue;
            if (!previous || previous->pid != lane.pid || previous->process != lane.process)
                beginProcess(lane);
            previous = &lane;
            const Track track = m_tracks[id] = {m_ids.process, ++m_ids.thread};
            if (lane.kind == LaneKind::Counter)
                writeSamples(lane, track);
            else
                writeSlices(lane, track);
        }
        writeFlows();
    }

private:
    struct Track {
        int pid = 0;
        int tid = 0;
    };

    void describe(Track track, std::string_view what, const QString& name, int sortIndex)
    {
        m_out.begin("M", track.pid, track.tid);
        m_out << R"(,"name":")" << what << R"(_name","args":{"name":)" << name << "}}";
        m_out.begin("M", track.pid, track.tid);
        m_out << R"(,"name":")" << what << R"(_sort_index","args":{"sort_index":)" << sortIndex << "}}";
    }

    void beginProcess(const Lane& lane)
    {
        const QString label = lane.processLabel.isEmpty() ? QString() : fill(u" (%1)"_s, lane.processLabel);
        ++m_ids.process;
        describe({m_ids.process, 0}, "process", fill(Text::tr("Rank %1: %2"), m_rank.number, lane.process + label),
                 m_ids.process);
    }

    void beginEvent(std::string_view phase, Track track, Time recorded)
    {
        m_out.begin(phase, track.pid, track.tid);
        m_out.time("ts", m_clock.toAligned(recorded) - m_base);
    }

    void endEvent(const Slice& slice)
    {
        m_out << m_labelFields[slice.label];
        if (const std::string arguments = m_file.arguments(slice); !arguments.empty())
            m_out << R"(,"args":)" << arguments;
        m_out << "}";
    }

    void writeSlices(const Lane& lane, Track track)
    {
        describe(track, "thread", lane.thread, track.tid);
        for (const Row& row : lane.rows) {
            m_file.scan(row, m_range, Fetch::Stream, [&](SliceId, const Slice& slice) {
                if (lane.kind == LaneKind::Async) {
                    // These may overlap, which the slices of a thread must not.
                    beginEvent("b", track, slice.start);
                    m_out << R"(,"id":)" << ++m_ids.link;
                    endEvent(slice);
                    beginEvent("e", track, slice.range().end);
                    m_out << R"(,"id":)" << m_ids.link << m_labelFields[slice.label] << "}";
                } else {
                    beginEvent("X", track, slice.start);
                    m_out.time("dur", m_clock.toAligned(slice.range()).length());
                    endEvent(slice);
                }
                return true;
            });
        }
        if (!lane.instants)
            return;
        m_file.scan(*lane.instants, m_range, Fetch::Stream, [&](SliceId, const Slice& instant) {
            beginEvent("i", track, instant.start);
            m_out << R"(,"s":"t")";
            endEvent(instant);
            return true;
        });
    }

    void writeSamples(const Lane& lane, Track track)
    {
        const std::string name = jsonString(lane.thread).toStdString();
        for (const Row& row : lane.rows) {
            m_file.scan<Sample>(row, m_range, Fetch::Stream, [&](SliceId, const Sample& sample) {
                beginEvent("C", track, sample.time);
                m_out << R"(,"name":)" << name << R"(,"args":{"value":)" << sample.value << "}}";
                return true;
            });
        }
    }

    void writeFlows()
    {
        if (m_file.summary().flowsBySource == 0)
            return;
        const auto isWritten = [&](const std::optional<PlacedSlice>& placed) {
            return placed && m_tracks.contains(placed->lane) && placed->slice.range().touches(m_range);
        };
        const auto labels = m_file.labels();
        const auto index = m_file.block<BlockRef>(m_file.summary().flowsBySource);
        for (const BlockRef& ref : *index) {
            const auto flows = m_file.block<Flow>(ref.block, Fetch::Stream);
            for (const Flow& flow : *flows) {
                const auto source = m_file.slice(flow.source);
                const auto target = m_file.slice(flow.target);
                if (!isWritten(source) || !isWritten(target))
                    continue;
                const QString& category = (*labels)[flow.category].name;
                ++m_ids.link;
                for (const auto& [phase, end] : {std::pair("s", &*source), std::pair("f", &*target)}) {
                    beginEvent(phase, m_tracks[end->lane], end->slice.start);
                    m_out << R"(,"id":)" << m_ids.link << R"(,"name":)" << category << R"(,"cat":)" << category
                          << R"(,"bp":"e"})";
                }
            }
        }
    }

    EventStream& m_out;
    MergedIds& m_ids;
    const Rank& m_rank;
    const RankFile& m_file;
    ClockMapping m_clock;
    Time m_base;
    TimeRange m_range;
    std::vector<std::string> m_labelFields;
    std::map<int, Track> m_tracks;
};

} // namespace

bool isMergedTracePath(const QString& path)
{
    static const QRegularExpression ending(uR"(\.json(\.gz|\.zst)?$)"_s, QRegularExpression::CaseInsensitiveOption);
    return path.contains(ending);
}

void writeMergedTrace(const Capture& capture, const Alignment& alignment, const QString& path,
                      const MergedTraceOptions& options)
{
    const QList<int> numbers = options.ranks.isEmpty() ? capture.rankNumbers() : options.ranks;
    TimeRange whole;
    for (const int number : numbers) {
        if (const TimeRange range = capture.at(number).summary().range; range.isValid())
            whole.include(alignment.clock(number).toAligned(range));
    }
    // Viewers read `ts` as a double, which cannot hold the nanoseconds of an epoch time. So times count from a base,
    // as in Kineto's files.
    const Time base = whole.isValid() && whole.start > hour ? whole.start / second * second - second : 0;

    EventStream out(path, options.cancel);
    out << R"({"displayTimeUnit":"ns","baseTimeNanoseconds":)" << base << R"(,"otherData":{"alignment":)"
        << alignment.description() << R"(},"traceEvents":[)";
    MergedIds ids;
    int done = 0;
    for (const int number : numbers) {
        options.cancel.check();
        RankEvents(out, ids, capture.at(number), alignment.clock(number), base, options.range).write(options);
        if (options.progress)
            options.progress(++done, int(numbers.size()));
    }
    out << "\n]}\n";
    out.commit();
}

} // namespace rankline
