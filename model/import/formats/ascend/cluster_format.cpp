#include "model/import/formats/ascend/cluster_format.h"

#include "model/base/error.h"
#include "model/import/formats/ascend/ascend_links.h"
#include "model/import/formats/ascend/ascend_meaning.h"
#include "model/import/formats/ascend/cluster_tables.h"
#include "model/import/formats/common/calls.h"
#include "model/import/formats/common/step_totals.h"

#include <QRegularExpression>

namespace rankline {
namespace {

const QRegularExpression& clusterFileName()
{
    static const auto name =
        namePattern(uR"((^|/)cluster_(analysis\.db|step_trace_time\.csv|communication(_matrix)?\.json)$)"_s);
    return name;
}

class ClusterEvents {
public:
    ClusterEvents(TraceSink& sink, const ReadOptions& options) : m_sink(sink), m_options(options) {}

    /// The files give a step's length and not its time, so steps lie end to end from `start`.
    void addSteps(int rank, const std::map<int, Breakdown>& steps, Time start)
    {
        for (const auto& [recorded, parts] : steps) {
            const int number = std::max(recorded, 0);
            const Time length = parts.computing + parts.notOverlapped + parts.free;
            const std::string name = "ProfilerStep#" + std::to_string(number);
            const LabelId label =
                m_batch.label({name}, [&] { return Meaning{.role = Role::Step, .stepNumber = number}; });
            m_batch.addWithArguments(
                {Phase::Slice, lane(rank, stepTotalsProcess.data(), 0, {}, u"Steps"_s), label, start, length}, {});
            m_sink.outline().ranks.back().stepTotals[number] = parts;
            start = std::min(start + length, timeLimit);
        }
    }

    void addOp(int rank, const SummaryOp& op, const std::vector<RecordedTransfer>& links)
    {
        const std::uint32_t thread =
            lane(rank, "Communication", 1, op.groupHash, fill(u"Group %1 Communication"_s, op.groupHash.right(3)));
        m_batch.addWithArguments(
            {Phase::Slice, thread, m_batch.label({op.name.toStdString()}, Role::Collective), op.start, op.duration},
            argumentsOfLinkTotals(links));
        m_batch.annotate(Phase::Call, CallFacts{.group = op.groupHash, .step = op.step});
        if (m_batch.size() >= eventsPerBatch)
            flush();
    }

    void finish()
    {
        flush();
        for (const auto& [pid, part] : m_parts)
            m_sink.outline().processes[pid].part = part;
    }

private:
    std::uint32_t lane(int rank, const char* process, int order, const QString& tid, const QString& name)
    {
        const QString pid = fill(u"%1.%2"_s, rank, order);
        const std::uint32_t thread = m_batch.thread(pid.toStdString(), tid.isEmpty() ? "0" : tid.toStdString());
        if (thread == m_laneCount) {
            ++m_laneCount;
            const int part = m_parts[pid] = m_sink.outline().ranks.back().hostPart;
            m_batch.addMetadata(Metadata::Kind::ProcessName, thread, process);
            m_batch.addMetadata(Metadata::Kind::ProcessOrder, thread, std::to_string(2 * part + order));
            m_batch.addMetadata(Metadata::Kind::ThreadName, thread, name.toStdString());
        }
        return thread;
    }

    void flush()
    {
        m_options.cancel.check();
        m_sink.flush(m_batch);
    }

    TraceSink& m_sink;
    const ReadOptions& m_options;
    EventBatch m_batch;
    std::uint32_t m_laneCount = 0;
    std::map<QString, int> m_parts; ///< by pid
};

} // namespace

void AscendClusterFormat::read(const Source& source, TraceSink& sink, const ReadOptions& options) const
{
    Outline& outline = sink.outline();
    ClusterTables tables = readClusterTables(source, outline.diagnostics, options.cancel);
    Time firstStart = timeLimit;
    for (auto& [number, rank] : tables.ranks) {
        std::ranges::stable_sort(rank.ops, {}, &SummaryOp::start);
        if (!rank.ops.empty())
            firstStart = std::min(firstStart, rank.ops.front().start);
    }
    firstStart = firstStart == timeLimit ? 0 : firstStart;

    outline.ranks.clear();
    outline.groups = std::move(tables.groups);
    ClusterEvents events(sink, options);
    for (const auto& [number, rank] : tables.ranks) {
        LinkTotals links(tables.linkFile, rank.links);
        if (!rank.steps.empty() || !rank.ops.empty()) {
            outline.ranks.push_back({.number = number, .hostPart = int(outline.ranks.size())});
            events.addSteps(number, rank.steps, rank.ops.empty() ? firstStart : rank.ops.front().start);
            for (const SummaryOp& op : rank.ops)
                events.addOp(number, op, links.takeFor(op));
        }
        links.reportUntaken(outline);
    }
    if (outline.ranks.empty()) {
        const std::vector<Diagnostic>& faults = outline.diagnostics.entries();
        throw Error(faults.empty() ? Text::tr("this cluster summary holds neither steps nor collectives")
                                   : faults.front().detail);
    }
    events.finish();
    outline.diagnostics.add({.problem = Problem::SummariesOnly,
                             .detail = Text::tr("This is a cluster's summary. Its steps are totals without a recorded "
                                                "start, and are drawn end to end from a rank's first collective.")});
    outline.describeCall = describeByProcessGroups(outline);
    describeAscendLanes({}, outline);
}

FileUse AscendClusterLayout::useOf(const QString& fileName) const
{
    return fileName.contains(clusterFileName()) || fileName == u"communication_group.json" ? FileUse::Side
                                                                                           : FileUse::Unknown;
}

void AscendClusterLayout::choose(Harvest& harvest, DiagnosticLog& /*diagnostics*/) const
{
    if (const QStringList files = harvest.sideFiles.filter(clusterFileName());
        harvest.candidates.empty() && !files.isEmpty())
        harvest.candidates.push_back(
            {{AscendClusterFormat::storedId, {files.front()}, files, harvest.folder, {}}, Content::Timeline});
}

QString AscendClusterLayout::folderSummedUpBy(const Source& source) const
{
    if (source.format != AscendClusterFormat::storedId)
        return {};
    const QFileInfo folder(source.home);
    return folder.fileName() == u"cluster_analysis_output" ? folder.path() : source.home;
}

} // namespace rankline
