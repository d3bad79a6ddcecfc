#include "model/import/formats/stored/stored_reader.h"

#include "model/base/text.h"
#include "model/import/formats/chrome/batch_parser.h"
#include "model/import/formats/chrome/chrome_format.h"
#include "model/import/formats/chrome/event_rules.h"
#include "model/import/formats/common/format.h"
#include "model/import/formats/common/step_totals.h"

#include <QRegularExpression>

namespace rankline {

namespace {

using RankFiles = std::span<const std::shared_ptr<const RankFile>>;

/// These follow from the events, so the import finds them again or has learnt better.
bool isDerivedAgain(Problem problem)
{
    return problem == Problem::CrossingSlices || problem == Problem::SuspectDuration ||
           problem == Problem::BackwardFlow || problem == Problem::NoEvents || problem == Problem::DeviceRecordsStop ||
           problem == Problem::NoDeviceWork || problem == Problem::NoCollectives || problem == Problem::CallLog;
}

/// Format 1 kept only the groups that were used, under names such as "tp (3)".
std::vector<DeclaredGroup> recoverDeclaredGroups(const RankSummary& rank)
{
    static const QRegularExpression described(uR"(^(.+) \((.+)\)$)"_s);
    std::vector<DeclaredGroup> groups;
    bool hadOthers = false;
    for (const Group& group : rank.groups) {
        const auto match = described.match(group.name);
        const QString name = match.hasMatch() ? match.captured(2) : group.name;
        const auto isKnown = [&](const DeclaredGroup& known) { return known.name == name; };
        hadOthers |= group.members.isEmpty();
        if (!group.members.isEmpty() && std::none_of(groups.begin(), groups.end(), isKnown))
            groups.push_back({name, match.captured(1), group.members});
    }
    // Calls without a group were not put into the one that is left, so that was not the only one.
    if (hadOthers && groups.size() == 1)
        groups.emplace_back();
    return groups;
}

class StoredRankReader {
public:
    StoredRankReader(const RankFile& file, RankFiles all, Dialects dialects, TraceSink& sink,
                     const ReadOptions& options)
        : m_file(file), m_dialects(dialects), m_sink(sink), m_options(options), m_parser(dialects),
          m_labels(file.labels())
    {
        for (const Label& label : *m_labels)
            m_texts.push_back({label.name.toStdString(), label.category.toStdString(), label.colorName.toStdString()});
        for (const auto& rank : all) {
            if (rank.get() == &file || rank->summary().hostPart == file.summary().part)
                m_flowOwners.push_back(rank.get());
        }
        for (const Diagnostic& diagnostic : file.summary().diagnostics) {
            if (diagnostic.problem == Problem::UnclosedBegin && file.summary().importerVersion == 0)
                m_unclosedNames += diagnostic.detail;
        }
        m_namesSteps = std::none_of(m_labels->begin(), m_labels->end(),
                                    [](const Label& label) { return label.role == Role::Step; });
    }

    void read()
    {
        for (int id = 0; id < m_file.laneCount(); ++id) {
            if (m_file.lane(id).kind != LaneKind::Derived)
                readLane(id);
        }
        readMemoryOfSideFiles();
        // Arguments lie in the order of the source, so all rows advance together and each block is unpacked about once.
        constexpr std::int64_t slicesPerWindow = 200'000;
        const TimeRange whole = m_file.summary().range;
        const Time window = whole.length() / (1 + m_file.summary().sliceCount / slicesPerWindow) + 1;
        for (Time start = whole.start; start <= whole.end; start += window) {
            for (int id = 0; id < m_file.laneCount(); ++id) {
                if (m_file.lane(id).holdsRecordedSlices())
                    readSlices(m_file.lane(id), {start, start + window - 1});
            }
        }
        flush();
    }

private:
    struct Texts {
        std::string name;
        std::string category;
        std::string colorName;
    };

    bool isSnapshot() const { return m_file.summary().kind == CaptureKind::Snapshot; }
    std::uint32_t threadOf(const Lane& lane) { return m_batch.thread(lane.pid.toStdString(), lane.tid.toStdString()); }

    /// All but its slices.
    void readLane(int id)
    {
        const Lane& lane = m_file.lane(id);
        const std::uint32_t thread = threadOf(lane);
        m_batch.addMetadata(Metadata::Kind::ProcessName, thread, lane.process.toStdString());
        m_batch.addMetadata(Metadata::Kind::ProcessLabel, thread, lane.processLabel.toStdString());
        // Ids were given out in the order of the processes, over all ranks of the file, and so they come back the same.
        if (lane.kind != LaneKind::Counter)
            m_latestFirstId = lane.rows.empty() ? lane.instants.value_or(Row()).firstId : lane.rows.front().firstId;
        m_batch.addMetadata(Metadata::Kind::ProcessOrder, thread,
                            std::to_string(m_latestFirstId + double(id) / m_file.laneCount()));
        if (lane.kind == LaneKind::Counter) {
            const std::string name = lane.thread.toStdString();
            const std::string unit = lane.unit.toStdString();
            m_file.scan<Sample>(lane.rows.front(), TimeRange::all(), Fetch::Stream, [&](SliceId, const Sample& sample) {
                m_batch.addCounter(thread, m_batch.counter(name, unit), sample.time, sample.value);
                return flushIfFull();
            });
            return;
        }
        m_batch.addMetadata(Metadata::Kind::ThreadName, thread, lane.thread.toStdString());
        m_batch.addMetadata(Metadata::Kind::ThreadOrder, thread, std::to_string(id));
        if (!lane.instants)
            return;
        m_file.scan(*lane.instants, TimeRange::all(), Fetch::Stream, [&](SliceId, const Slice& instant) {
            const Texts& text = m_texts[instant.label];
            const LabelId label = m_batch.label({text.name, text.category, text.colorName, "instant"});
            const RawEvent raw{Phase::Instant, thread, label, instant.start, 0};
            const std::string arguments = m_file.arguments(instant);
            m_batch.addWithArguments(raw, arguments);
            m_event.name = text.name;
            m_event.category = text.category;
            m_parser.readArguments(arguments, m_event);
            for (const Dialect* dialect : m_dialects)
                dialect->addMemoryOf(m_event, raw, m_batch);
            return flushIfFull();
        });
    }

    /// Those of a thread come back by themselves, from its instants.
    void readMemoryOfSideFiles()
    {
        for (MemoryEvent event : m_file.memoryEvents()) {
            if ((event.lane != MemoryEvent::noLane && !isSnapshot()) || m_file.laneCount() == 0)
                continue;
            for (LabelId* name : {&event.allocator, &event.op})
                *name = *name == noLabel ? noLabel : m_batch.memoryName(m_texts[*name].name);
            m_batch.addMemory(event.lane == MemoryEvent::noLane ? m_batch.thread(m_file.lane(0).pid.toStdString(), {})
                                                                : threadOf(m_file.lane(event.lane)),
                              event);
            flushIfFull();
        }
    }

    void readSlices(const Lane& lane, TimeRange window)
    {
        const std::uint32_t thread = threadOf(lane);
        for (const Row& row : lane.rows) {
            m_file.scan(row, window, Fetch::Load, [&](SliceId id, const Slice& slice) {
                if (slice.start >= window.start)
                    addSlice(id, slice, thread, lane.kind == LaneKind::Async);
                return flushIfFull();
            });
        }
    }

    void addSlice(SliceId id, const Slice& slice, std::uint32_t thread, bool isAsync)
    {
        const Texts& text = m_texts[slice.label];
        if (const Label& label = (*m_labels)[slice.label]; isSnapshot()) {
            const LabelId own = m_batch.label({text.name, text.category}, [&] {
                return Meaning{label.role, label.link, label.stepNumber, label.effect};
            });
            return m_batch.addWithArguments({Phase::Slice, thread, own, slice.start, slice.duration}, {});
        }
        const std::string arguments = m_file.arguments(slice);
        m_event.name = text.name;
        m_event.category = text.category;
        m_event.colorName = text.colorName;
        m_parser.readArguments(arguments, m_event);
        const RawEvent raw = isAsync ? RawEvent{Phase::AsyncBegin, thread, 0, slice.start, id}
                                     : RawEvent{Phase::Slice, thread, 0, slice.start, slice.duration};
        addChromeSlice(m_event, raw, m_dialects, m_batch);
        if (slice.isUnfinished || wasNeverClosed(slice))
            m_batch.annotate(Phase::Unfinished);
        if (const Collective* call = m_file.collective(id))
            addFactsOfSideFiles(*call);
        addFlows(Phase::FlowIn, m_file.flowsInto(id, id));
        for (const RankFile* owner : m_flowOwners)
            addFlows(Phase::FlowOut, owner->flowsFrom(id, id));
        if (isAsync) {
            m_event.arguments.clear();
            m_event.argumentsText = {};
            addChromeSlice(m_event, {Phase::AsyncEnd, thread, 0, slice.range().end, id}, m_dialects, m_batch);
        }
    }

    /// Format 1 has no flag for that, but it drew such slices to the end and named them.
    bool wasNeverClosed(const Slice& slice) const
    {
        return !m_unclosedNames.isEmpty() && slice.endEvent == 0 && slice.range().end == m_file.summary().range.end &&
               m_unclosedNames.contains((*m_labels)[slice.label].name.left(80));
    }

    /// A group that was told by a hash and not by its members, and a step without a marker, are not in the events.
    void addFactsOfSideFiles(const Collective& call)
    {
        if (call.counter() >= 0) {
            m_batch.annotate(Phase::MoreFacts,
                             CallFacts{.group = m_file.summary().groups[std::size_t(call.group())].identity,
                                       .step = m_namesSteps ? call.step : noStep});
        }
    }

    /// Inferred flows come back by themselves, from the ids in the arguments.
    void addFlows(Phase end, const std::vector<Flow>& flows)
    {
        for (const Flow& flow : flows) {
            if (flow.inferred)
                continue;
            const std::string& category = m_texts[flow.category].name;
            const auto key = keyOf(category, std::to_string(std::uint64_t{flow.source} << 32 | flow.target));
            m_batch.annotate(end, key, linkLabel(category, m_dialects, m_batch));
        }
    }

    bool flushIfFull()
    {
        if (m_batch.size() >= eventsPerBatch)
            flush();
        return true;
    }

    void flush()
    {
        m_options.cancel.check();
        m_sink.flush(m_batch);
    }

    const RankFile& m_file;
    Dialects m_dialects;
    TraceSink& m_sink;
    const ReadOptions& m_options;
    BatchParser m_parser;
    Block<Label> m_labels;
    std::vector<Texts> m_texts;
    std::vector<const RankFile*> m_flowOwners; ///< a flow is stored with the rank of its target
    QString m_unclosedNames;
    bool m_namesSteps = false;
    SliceId m_latestFirstId = 0;
    EventBatch m_batch;
    ChromeEvent m_event;
};

MemoryStacks memoryStacksOf(const RankFile& file)
{
    MemoryStacks stacks{.callers = file.callers()};
    const Block<Label> labels = file.labels();
    std::map<LabelId, LabelId> places;
    for (Caller& caller : stacks.callers) {
        const auto [known, isNew] = places.try_emplace(caller.label, LabelId(places.size()));
        if (isNew)
            stacks.frames << labels->at(caller.label).name;
        caller.label = known->second;
    }
    return stacks;
}

void restoreJobFacts(RankFiles ranks, Outline& outline)
{
    outline.ranks.clear();
    outline.kind = ranks.front()->summary().kind;
    if (outline.kind == CaptureKind::Snapshot)
        outline.memoryStacks = memoryStacksOf(*ranks.front());
    for (const auto& file : ranks) {
        const RankSummary& rank = file->summary();
        outline.ranks.push_back(
            {rank.recordedRank, rank.hostPart, rank.isMerged, rank.host, rank.callStatus, rank.setup});
        if (hasOnlyStepTotals(rank)) {
            for (const Step& step : rank.steps)
                outline.ranks.back().stepTotals[step.number] = step.breakdown;
        }
        outline.worldSize = std::max(outline.worldSize, rank.worldSize);
        for (const Lane& lane : rank.lanes) {
            if (lane.kind != LaneKind::Derived)
                outline.processes[lane.pid].part = rank.part;
        }
        for (const DeclaredGroup& group :
             rank.importerVersion == 0 ? recoverDeclaredGroups(rank) : rank.declaredGroups) {
            const auto isSame = [&](const DeclaredGroup& known) {
                return known.name == group.name && known.members == group.members;
            };
            if (std::none_of(outline.groups.begin(), outline.groups.end(), isSame))
                outline.groups.push_back(group);
        }
        for (const Diagnostic& diagnostic : rank.diagnostics) {
            if (!isDerivedAgain(diagnostic.problem))
                outline.diagnostics.add(diagnostic);
        }
    }
}

} // namespace

void readStoredRanks(RankFiles ranks, Dialects dialects, TraceSink& sink, const ReadOptions& options)
{
    for (const auto& file : ranks)
        StoredRankReader(*file, ranks, dialects, sink, options).read();
    restoreJobFacts(ranks, sink.outline());
    describeChromeTrace({}, dialects, sink.outline());
}

} // namespace rankline
