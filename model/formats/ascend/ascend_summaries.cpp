#include "model/formats/ascend/ascend_summaries.h"

#include "model/base/error.h"
#include "model/base/json.h"
#include "model/base/text.h"
#include "model/input/csv_reader.h"
#include "model/sources/identity.h"

#include <QJsonDocument>
#include <QSet>

namespace rankline {
namespace {

std::string memberValue(const std::vector<JsonMember>& members, QStringView key)
{
    const auto found =
        std::find_if(members.begin(), members.end(), [&](const JsonMember& member) { return member.key == key; });
    return found == members.end() ? std::string() : found->value;
}

/// Ops lie under a step and a kind, or at the top in msprof's own export. Times are read from their digits.
void collectSummaryOps(std::string_view json, int step, int depth, std::vector<SummaryOp>& ops)
{
    for (const JsonMember& member : jsonMembers(json)) {
        if (member.key.startsWith(u"Total"))
            continue;
        if (depth < 2 && (member.key.startsWith(u"step") || member.key == u"p2p" || member.key == u"collective")) {
            bool isNumbered = false;
            const int number = member.key.mid(4).toInt(&isNumbered);
            collectSummaryOps(member.value, isNumbered ? number : step, depth + 1, ops);
            continue;
        }
        const auto times = jsonMembers(memberValue(jsonMembers(member.value), u"Communication Time Info"));
        const auto start = parseMicroseconds(jsonText(memberValue(times, u"Start Timestamp(us)")).toStdString());
        const auto duration = parseDecimal(jsonText(memberValue(times, u"Elapse Time(ms)")).toStdString(), 6);
        if (!start || duration.value_or(-1) < 0)
            throw Error(fill(Text::tr("%1 has no time"), member.key));
        ops.push_back({member.key.section(u'@', 0, 0), member.key.section(u'@', 1), step, *start, *duration});
    }
}

void readCommunicationJson(const QString& path, JobFacts& job)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(file.errorString());
    const QByteArray text = file.readAll();
    const qsizetype start = std::max<qsizetype>(text.indexOf('{'), 0); // after any byte-order mark
    job.summaryFile = path;
    collectSummaryOps({text.constData() + start, std::size_t(text.size() - start)}, -1, 0, job.summaryOps);
    if (job.summaryOps.empty())
        readJsonObject(path); // throws if damage is the reason
}

void readClaimedDevice(const QString& path, QStringView column, JobFacts& job)
{
    CsvReader csv(path);
    bool isNumber = false;
    const int device = csv.next() ? csv.cell({column}).remove(u"NPU:"_s).toInt(&isNumber) : 0;
    if (isNumber)
        job.claimedDevices[path + u'\n' + column.toString()] = device;
}

class SummaryEvents {
public:
    explicit SummaryEvents(const std::function<void(EventBatch&)>& merge) : m_merge(merge) {}

    void addCollective(const SummaryOp& op)
    {
        const QString group =
            op.groupHash.isEmpty() ? parseHcclName(op.name).value_or(HcclName()).digits : op.groupHash;
        const std::uint32_t thread = lane("Communication", 1, group,
                                          fill(u"Group %1 Communication"_s, m_groupNames.value(group, group.right(3))));
        m_batch.addWithArguments({Phase::Slice, thread, m_batch.label(op.name.toStdString()), op.start, op.duration},
                                 {});
        m_batch.annotate(CollectiveFacts{.group = op.groupHash, .step = op.step});
        m_collectiveNames.insert(op.name);
    }

    void addKernels(const QString& path)
    {
        constexpr std::size_t eventsPerBatch = 4096;
        const QSet<QString> known = m_collectiveNames;
        for (CsvReader csv(path); csv.next();) {
            const QString name = csv.cell({u"Name", u"Op Name"});
            const QString core = csv.cell({u"Accelerator Core", u"Task Type"});
            const QString stamp = csv.cell({u"Start Time(us)", u"Task Start Time(us)"});
            const auto start = parseMicroseconds(stamp.toStdString());
            const auto duration = parseMicroseconds(csv.cell({u"Duration(us)", u"Task Duration(us)"}).toStdString());
            if (name.isEmpty() && stamp.isEmpty())
                continue;
            // A spreadsheet saves these stamps as 1.73641E+15, which has lost the time.
            if (!start || duration.value_or(-1) < 0 || stamp.contains(u'E')) {
                m_batch.report(Problem::ImpossibleTime, (name + u" @ "_s + stamp).toStdString());
            } else if (core == u"HCCL" || core == u"COMMUNICATION") {
                if (!known.contains(name))
                    addCollective({name, {}, -1, *start, *duration});
            } else {
                const QString stream = csv.cell({u"Stream ID"});
                const QJsonObject arguments{{u"Task Type"_s, core},
                                            {u"Type"_s, csv.cell({u"Type", u"OP Type"})},
                                            {u"Input Shapes"_s, csv.cell({u"Input Shapes"})}};
                m_batch.addWithArguments({Phase::Slice,
                                          lane("Ascend Hardware", 0, stream, (u"Stream "_s + stream).trimmed()),
                                          m_batch.label(name.toStdString(), {}, {}, "AI_CORE"), *start, *duration},
                                         QJsonDocument(arguments).toJson(QJsonDocument::Compact).toStdString());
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

    void flush()
    {
        m_batch.seal();
        m_merge(m_batch);
        m_batch.clear();
    }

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

    const std::function<void(EventBatch&)>& m_merge;
    EventBatch m_batch;
    std::uint32_t m_laneCount = 0;
    QSet<QString> m_collectiveNames;
    QHash<QString, QString> m_groupNames;
};

} // namespace

void readSideFiles(const Source& source, JobFacts& job)
{
    const auto read = [&](QStringView name, const std::function<void(const QString&)>& reader) {
        const QString path = source.sideFile(name);
        try {
            if (!path.isEmpty())
                reader(path);
        } catch (const Error& error) {
            job.diagnostics.add({.problem = Problem::BadSideFile, .source = path, .detail = error.message()});
        }
    };
    read(u"profiler_info", readJsonObject);
    read(u"profiler_metadata", [&](const QString& path) {
        const QJsonObject metadata = readJsonObject(path);
        job.readParallelGroups(QJsonDocument(metadata[u"parallel_group_info"].toObject()).toJson().toStdString());
        job.readDistributedArguments(QJsonDocument(metadata[u"distributed_args"].toObject()).toJson().toStdString());
    });
    read(u"communication.json", [&](const QString& path) { readCommunicationJson(path, job); });
    read(u"operator_memory", [&](const QString& path) { readClaimedDevice(path, u"Device Type", job); });
    for (const QStringView name : {u"kernel_details", u"step_trace_time"})
        read(name, [&](const QString& path) { readClaimedDevice(path, u"Device_id", job); });
}

void readSummaryEvents(const Source& source, JobFacts& job, const std::function<void(EventBatch&)>& merge)
{
    SummaryEvents events(merge);
    events.nameGroups(job.groups);
    for (const SummaryOp& op : job.summaryOps)
        events.addCollective(op);
    const QString kernels = source.sideFile(u"kernel_details");
    if (const QString path = kernels.isEmpty() ? source.sideFile(u"op_summary") : kernels; !path.isEmpty())
        events.addKernels(path);
    events.flush();
    job.diagnostics.add({.problem = Problem::SummariesOnly});
}

} // namespace rankline
