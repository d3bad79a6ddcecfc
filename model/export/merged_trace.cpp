#include "model/export/merged_trace.h"

#include "model/base/text.h"
#include "model/export/arrow_plan.h"
#include "model/export/job_facts.h"
#include "model/export/packed_file.h"

#include <QJsonDocument>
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
    std::int64_t firstBinding = 0; ///< of the ranks that are being written
};

class RankEvents {
public:
    RankEvents(EventStream& out, MergedIds& ids, const Rank& rank, const ClockMapping& clock, Time base,
               const MergedTraceOptions& options)
        : m_out(out), m_ids(ids), m_rank(rank), m_file(*rank.file), m_clock(clock), m_base(base),
          m_range(options.range == TimeRange::all() ? options.range : clock.toRecorded(options.range)),
          m_labels(m_file.labels())
    {
        for (int id = 0; id < m_file.laneCount(); ++id) {
            if (m_file.lane(id).kind != LaneKind::Derived && (!options.wantsLane || options.wantsLane(m_rank, id)))
                m_tracks[id] = {};
        }
        for (const Label& label : *m_labels) {
            QByteArray fields = ",\"name\":" + jsonString(label.name);
            if (!label.category.isEmpty())
                fields += ",\"cat\":" + jsonString(label.category);
            if (!label.colorName.isEmpty())
                fields += ",\"cname\":" + jsonString(label.colorName);
            m_labelFields.push_back(fields.toStdString());
        }
    }

    bool writes(const PlacedSlice& placed) const
    {
        return m_tracks.contains(placed.lane) && placed.slice.range().touches(m_range);
    }

    void writeArrowEnd(std::string_view phase, const ArrowPlan::End& end, const ArrowPlan::Arrow& arrow)
    {
        const QString& category = (*m_labels)[arrow.category].name;
        m_out.begin(phase, m_tracks[end.lane].pid, m_tracks[end.lane].tid);
        m_out.time("ts", end.time - m_base);
        m_out << R"(,"id":)" << m_ids.link << R"(,"name":)" << category << R"(,"cat":)" << category << R"(,"bp":"e")"
              << (arrow.isReversed ? R"(,"args":{"reversed":true}})" : "}");
    }

    void write(const ArrowPlan& arrows)
    {
        const Lane* previous = nullptr;
        for (auto& [id, track] : m_tracks) {
            const Lane& lane = m_file.lane(id);
            if (!previous || previous->pid != lane.pid || previous->process != lane.process)
                beginProcess(lane);
            previous = &lane;
            track = {m_ids.process, ++m_ids.thread};
            if (lane.kind == LaneKind::Counter)
                writeSamples(lane, track);
            else
                writeSlices(lane, track, arrows);
        }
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
        ++m_ids.process;
        // Never translated, since it tells the ranks apart when the file is opened.
        describe({m_ids.process, 0}, "process", fill(u"Rank %1: %2"_s, m_rank.number, lane.labelledProcess()),
                 m_ids.process);
    }

    void beginEvent(std::string_view phase, Track track, Time recorded)
    {
        m_out.begin(phase, track.pid, track.tid);
        m_out.time("ts", m_clock.toAligned(recorded) - m_base);
    }

    void writeBinding(SliceId slice, const ArrowPlan& arrows)
    {
        const auto found = arrows.bindings.find(slice);
        if (found == arrows.bindings.end())
            return;
        const auto [source, category] = found->second;
        m_out << R"(,"bind_id":)" << m_ids.firstBinding + source
              << (source == slice ? R"(,"flow_out":true)" : R"(,"flow_in":true)") << R"(,"flow_cat":)"
              << (*m_labels)[category].name;
    }

    /// A call that comes from a summary has no arguments, and no marker to tell its step.
    std::string argumentsOf(SliceId id, const Slice& slice) const
    {
        std::string arguments = m_file.arguments(slice);
        const Collective* call = arguments.empty() ? m_file.collective(id) : nullptr;
        if (!call || call->counter() < 0 || call->step == noStep)
            return arguments;
        const QString& group = m_file.summary().groups[std::size_t(call->group())].identity;
        return R"({"summary_step":)" + std::to_string(call->step) + R"(,"summary_group":)" +
               jsonString(group).toStdString() + '}';
    }

    void endEvent(SliceId id, const Slice& slice)
    {
        m_out << m_labelFields[slice.label];
        if (slice.isUnfinished)
            m_out << R"(,"unfinished":true)";
        if (const std::string arguments = argumentsOf(id, slice); !arguments.empty())
            m_out << R"(,"args":)" << arguments;
        m_out << "}";
    }

    void writeSlices(const Lane& lane, Track track, const ArrowPlan& arrows)
    {
        describe(track, "thread", lane.thread, track.tid);
        for (const Row& row : lane.rows) {
            m_file.scan(row, m_range, Fetch::Stream, [&](SliceId id, const Slice& slice) {
                if (lane.kind == LaneKind::Async) {
                    // These may overlap, which the slices of a thread must not.
                    beginEvent("b", track, slice.start);
                    m_out << R"(,"id":)" << ++m_ids.link;
                    writeBinding(id, arrows);
                    endEvent(id, slice);
                    beginEvent("e", track, slice.range().end);
                    m_out << R"(,"id":)" << m_ids.link << m_labelFields[slice.label] << "}";
                } else {
                    beginEvent("X", track, slice.start);
                    m_out.time("dur", m_clock.toAligned(slice.range()).length());
                    writeBinding(id, arrows);
                    endEvent(id, slice);
                }
                return true;
            });
        }
        if (!lane.instants)
            return;
        m_file.scan(*lane.instants, m_range, Fetch::Stream, [&](SliceId id, const Slice& instant) {
            beginEvent("i", track, instant.start);
            m_out << R"(,"s":"t")";
            endEvent(id, instant);
            return true;
        });
    }

    void writeSamples(const Lane& lane, Track track)
    {
        std::string fields = R"(,"name":)" + jsonString(lane.thread).toStdString();
        if (!lane.unit.isEmpty())
            fields += R"(,"unit":)" + jsonString(lane.unit).toStdString();
        for (const Row& row : lane.rows) {
            m_file.scan<Sample>(row, m_range, Fetch::Stream, [&](SliceId, const Sample& sample) {
                beginEvent("C", track, sample.time);
                m_out << fields << R"(,"args":{"value":)" << sample.value << "}}";
                return true;
            });
        }
    }

    EventStream& m_out;
    MergedIds& m_ids;
    const Rank& m_rank;
    const RankFile& m_file;
    ClockMapping m_clock;
    Time m_base;
    TimeRange m_range;
    Block<Label> m_labels;
    std::vector<std::string> m_labelFields;
    std::map<int, Track> m_tracks;
};

/// Viewers read `ts` as a double, which cannot hold the nanoseconds of an epoch time, and Perfetto drops what lies
/// before 0. So times count from a base, as in Kineto's files.
Time baseTimeOf(const Capture& capture, const Alignment& alignment, const QList<int>& ranks)
{
    TimeRange whole;
    for (const int number : ranks) {
        for (const Lane& lane : capture.at(number).summary().lanes) {
            for (const Row& row : lane.rows)
                whole.include(alignment.clock(number).toAligned(row.range));
            if (lane.instants)
                whole.include(alignment.clock(number).toAligned(lane.instants->range));
        }
    }
    return whole.isValid() && (whole.start > hour || whole.start < 0) ? whole.start / second * second - second : 0;
}

} // namespace

bool isMergedTracePath(const QString& path)
{
    static const QRegularExpression ending(uR"(\.json(\.gz|\.zst)?$)"_s, QRegularExpression::CaseInsensitiveOption);
    return path.contains(ending);
}

std::int64_t writeMergedTrace(const Capture& capture, const Alignment& alignment, const QString& path,
                              const MergedTraceOptions& options)
{
    const QList<int> numbers = options.ranks.isEmpty() ? capture.rankNumbers() : options.ranks;
    const Time base = baseTimeOf(capture, alignment, numbers);
    // Flows stay among the ranks that share a host process.
    std::map<int, std::vector<const Rank*>> byHost;
    for (const int number : numbers)
        byHost[capture.hostOf(capture.at(number)).number].push_back(&capture.at(number));

    EventStream out(path, options.cancel);
    out << R"({"displayTimeUnit":"ns","baseTimeNanoseconds":)" << base << R"(,"otherData":{"alignment":)"
        << alignment.description() << R"(,"rankline":)"
        << QJsonDocument(jobFactsOf(capture, numbers)).toJson(QJsonDocument::Compact).toStdString()
        << R"(},"traceEvents":[)";
    // Perfetto numbers the other flows from 0, among the same ids.
    constexpr std::int64_t bindingsPerHost = std::int64_t{1} << 32;
    MergedIds ids;
    std::int64_t uncertainArrows = 0;
    int done = 0;
    for (const auto& [host, ranks] : byHost) {
        ids.firstBinding += bindingsPerHost;
        std::map<int, RankEvents> events;
        for (const Rank* rank : ranks)
            events.try_emplace(rank->number, out, ids, *rank, alignment.clock(rank->number), base, options);
        const auto isWritten = [&](const Rank& rank, const PlacedSlice& slice) {
            return events.contains(rank.number) && events.at(rank.number).writes(slice);
        };
        const ArrowPlan plan = planArrows(capture, alignment, ranks, isWritten, options.cancel);
        for (auto& [number, own] : events) {
            options.cancel.check();
            own.write(plan);
            if (options.progress)
                options.progress(++done, int(numbers.size()));
        }
        for (const ArrowPlan::Arrow& arrow : plan.arrows) {
            ++ids.link;
            events.at(arrow.first.rank).writeArrowEnd("s", arrow.first, arrow);
            events.at(arrow.last.rank).writeArrowEnd("f", arrow.last, arrow);
        }
        uncertainArrows += plan.uncertainArrows;
    }
    out << "\n]}\n";
    out.commit();
    return uncertainArrows;
}

QString describeUncertainArrows(std::int64_t count)
{
    return fill(Text::tr("Arrows that another viewer may drop or attach to a neighbouring slice: %1. The format cannot "
                         "tie several arrows to slices that begin together."),
                count);
}

} // namespace rankline
