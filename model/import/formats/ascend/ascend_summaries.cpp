#include "model/import/formats/ascend/ascend_summaries.h"

#include "model/base/text.h"
#include "model/import/formats/ascend/ascend_links.h"
#include "model/import/formats/ascend/ascend_meaning.h"
#include "model/import/formats/ascend/ascend_memory.h"
#include "model/import/formats/ascend/hccl.h"
#include "model/import/formats/ascend/kernel_details.h"
#include "model/import/formats/ascend/link_totals.h"
#include "model/import/formats/common/calls.h"
#include "model/import/formats/common/format.h"
#include "model/import/input/csv_reader.h"

#include <QSet>

namespace rankline {

namespace {

class SummaryEvents {
public:
    SummaryEvents(TraceSink& sink, LinkTotals& links) : m_sink(sink), m_links(links) {}

    void addCollective(const SummaryOp& op)
    {
        const QString group =
            op.groupHash.isEmpty() ? parseHcclName(op.name).value_or(HcclName()).digits : op.groupHash;
        const std::uint32_t thread = lane("Communication", 1, group,
                                          fill(u"Group %1 Communication"_s, m_groupNames.value(group, group.right(3))));
        m_batch.addWithArguments(
            {Phase::Slice, thread, m_batch.label({op.name.toStdString()}, Role::Collective), op.start, op.duration},
            argumentsOfLinkTotals(m_links.takeFor(op)));
        m_batch.annotate(Phase::Call, CallFacts{.group = op.groupHash, .step = op.step});
        m_collectiveNames.insert(op.name);
    }

    void addKernels(const QString& path)
    {
        const QSet<QString> known = m_collectiveNames;
        CsvReader csv(path);
        csv.require({u"Name", u"Op Name"});
        csv.require({u"Start Time(us)", u"Task Start Time(us)"});
        csv.require({u"Duration(us)", u"Task Duration(us)"});
        const KernelColumns columns(csv);
        while (csv.next()) {
            const QString name = csv.cell({u"Name", u"Op Name"});
            const QString core = csv.cell({u"Accelerator Core", u"Task Type"});
            const QString stamp = csv.cell({u"Start Time(us)", u"Task Start Time(us)"});
            const auto start = parseMicroseconds(csv.number(csv.columnOf({u"Start Time(us)", u"Task Start Time(us)"})));
            const auto duration = parseMicroseconds(csv.number(csv.columnOf({u"Duration(us)", u"Task Duration(us)"})));
            if (name.isEmpty() && stamp.isEmpty())
                continue;
            // A spreadsheet saves these stamps as 1.73641E+15, which has lost the time.
            if (!start || duration.value_or(-1) < 0 || stamp.contains(u'E')) {
                m_batch.report(Problem::ImpossibleTime, (name + u" @ "_s + stamp).toStdString());
            } else if (core == u"HCCL" || core == u"COMMUNICATION") {
                if (!known.contains(name))
                    addCollective({name, {}, -1, *start, *duration});
            } else {
                const std::string text = name.toStdString();
                const QString stream = csv.cell({u"Stream ID"});
                const std::string arguments = "{\"Task Type\":" + jsonString(core).toStdString() +
                                              ",\"Type\":" + jsonString(csv.cell({u"Type", u"OP Type"})).toStdString() +
                                              columns.members() + '}';
                m_batch.addWithArguments(
                    {Phase::Slice, lane("Ascend Hardware", 0, stream, (u"Stream "_s + stream).trimmed()),
                     m_batch.label({.name = text, .variant = "task"}, roleOfAscendTask(text, "AI_CORE")), *start,
                     *duration},
                    arguments);
            }
            if (m_batch.size() >= eventsPerBatch)
                flush();
        }
    }

    void nameGroups(const std::vector<DeclaredGroup>& groups)
    {
        for (const DeclaredGroup& group : groups)
            m_groupNames[hcclGroupHash(group.name)] = group.name;
    }

    void flush() { m_sink.flush(m_batch); }

private:
    std::uint32_t lane(const char* process, int order, const QString& tid, const QString& name)
    {
        const std::uint32_t thread = m_batch.thread(process, tid.toStdString());
        if (thread == m_laneCount) {
            ++m_laneCount;
            m_batch.addMetadata(Metadata::Kind::ProcessName, thread, process);
            m_batch.addMetadata(Metadata::Kind::ProcessOrder, thread, std::to_string(order));
            m_batch.addMetadata(Metadata::Kind::ThreadName, thread, name.toStdString());
        }
        return thread;
    }

    TraceSink& m_sink;
    LinkTotals& m_links;
    EventBatch m_batch;
    std::uint32_t m_laneCount = 0;
    QSet<QString> m_collectiveNames;
    QHash<QString, QString> m_groupNames;
};

} // namespace

void AscendSummariesFormat::read(const Source& source, TraceSink& sink, const ReadOptions& options) const
{
    Outline& outline = sink.outline();
    const SideFacts facts = readSideFiles(source, outline);
    LinkTotals links(source, outline);
    SummaryEvents events(sink, links);
    events.nameGroups(outline.groups);
    for (const SummaryOp& op : facts.communication.ops)
        events.addCollective(op);
    if (const QString path = kernelDetailsFileOf(source); !path.isEmpty()) {
        try {
            events.addKernels(path);
        } catch (const StorageError&) {
            throw;
        } catch (const Error& error) {
            outline.diagnostics.add({Problem::BadSideFile, path, error.message()});
        }
    }
    events.flush();
    readAscendMemoryFiles(source, sink, options);
    links.reportUntaken(outline);
    outline.diagnostics.add({.problem = Problem::SummariesOnly});
    outline.describeCall = describeByProcessGroups(outline);
    describeAscendLanes(facts, outline);
}

} // namespace rankline
