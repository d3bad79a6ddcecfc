#include "model/ingest/rows/lane_plan.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"

#include <QRegularExpression>

namespace rankline {
namespace {

/// Sort index, then named before unnamed, then name, then id.
struct DisplayOrder {
    double index = 0;
    QString name;
    QString id;

    int compare(const DisplayOrder& other) const
    {
        if (index != other.index)
            return index < other.index ? -1 : 1;
        if (name.isEmpty() != other.name.isEmpty())
            return name.isEmpty() ? 1 : -1;
        if (const int order = naturalCompare(name, other.name))
            return order;
        const int order = naturalCompare(id, other.id);
        return order != 0 ? order : id.compare(other.id);
    }
};

/// Kineto may name a thread twice, once merely after its process.
QString threadNameOf(const StagedThread& thread, const StagedProcess& process)
{
    for (auto name = thread.names.rbegin(); name != thread.names.rend(); ++name) {
        if (!name->endsWith(u'(' + process.name + u')'))
            return name->trimmed();
    }
    return thread.names.value(thread.names.size() - 1).trimmed();
}

QString nameOrId(const QString& name, const QString& id, const QString& noun)
{
    if (!name.isEmpty())
        return name;
    if (id.isEmpty())
        return u"Global"_s;
    return id.back().isDigit() && (id.front().isDigit() || id.front() == u'-') ? noun + u' ' + id : id;
}

LaneRole laneRoleOf(const StagedThread& thread, const StagedProcess& process, const QString& name)
{
    static const QRegularExpression deviceLabel(uR"(^(GPU|XPU|MTIA)\b)"_s);
    if (process.name == u"Overlap Analysis")
        return LaneRole::Overlap;
    if (process.name == u"HCCL" || process.name == u"Communication")
        return name.startsWith(u"Plane") ? LaneRole::Plane : LaneRole::Group;
    if (thread.hasDeviceWork || process.name == u"Ascend Hardware" || process.name.startsWith(u"/device:") ||
        process.label.contains(deviceLabel))
        return LaneRole::Stream;
    const bool onlyMarks = thread.pid.isEmpty() && thread.own.slices.empty();
    return thread.pid == u"Spans" || onlyMarks ? LaneRole::Extra : LaneRole::Host;
}

void planThread(StagedThread& thread, const StagedProcess& process, std::vector<LanePlan>& plans)
{
    const QString name = threadNameOf(thread, process);
    Lane lane{.role = laneRoleOf(thread, process, name),
              .pid = thread.pid,
              .tid = thread.tid,
              .process = nameOrId(process.name, thread.pid, u"Process"_s),
              .processLabel = process.label,
              .thread = nameOrId(name, thread.tid, u"Thread"_s)};
    lane.isMain = lane.role == LaneRole::Host && (thread.hasSteps || thread.pid == thread.tid);
    const auto plan = [&](LaneKind kind, StagedLane& slices, bool bindsFlows) {
        lane.kind = kind;
        plans.push_back({lane, &thread, &slices, nullptr, bindsFlows});
    };
    const bool hasOwn = !thread.own.slices.empty();
    if (hasOwn || !thread.instants.empty())
        plan(LaneKind::Thread, thread.own, hasOwn);
    if (!thread.python.slices.empty())
        plan(LaneKind::Python, thread.python, !hasOwn);
    if (!thread.async.slices.empty())
        plan(LaneKind::Async, thread.async, !hasOwn && thread.python.slices.empty());
}

void planCounters(StagedThread& thread, const StagedProcess& process, const std::vector<Label>& labels,
                  std::vector<LanePlan>& plans)
{
    const std::ptrdiff_t first = std::ssize(plans);
    for (auto& [series, samples] : thread.counters) {
        const Lane lane{.kind = LaneKind::Counter,
                        .role = LaneRole::Extra,
                        .pid = thread.pid,
                        .process = nameOrId(process.name, thread.pid, u"Process"_s),
                        .processLabel = process.label,
                        .thread = labels[series].name,
                        .unit = labels[series].category};
        plans.push_back({lane, &thread, nullptr, &samples});
    }
    std::stable_sort(plans.begin() + first, plans.end(), [](const LanePlan& a, const LanePlan& b) {
        return naturalCompare(a.lane.thread, b.lane.thread) < 0;
    });
}

} // namespace

std::size_t LanePlan::size() const
{
    if (samples)
        return samples->size();
    return slices->slices.size() + (lane.kind == LaneKind::Thread ? thread->instants.size() : 0);
}

std::vector<LanePlan> planLanes(StagedRank& rank, SliceId& nextId)
{
    struct Entry {
        DisplayOrder process;
        DisplayOrder own;
        StagedThread* thread;
    };
    std::vector<Entry> entries;
    for (StagedThread& thread : rank.threads) {
        const StagedProcess& process = rank.processes[thread.pid];
        entries.push_back({{process.order, process.name, thread.pid},
                           {thread.order, threadNameOf(thread, process), thread.tid},
                           &thread});
    }
    std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
        const int order = a.process.compare(b.process);
        return (order != 0 ? order : a.own.compare(b.own)) < 0;
    });

    std::vector<LanePlan> plans;
    for (auto first = entries.begin(); first != entries.end();) {
        const auto last =
            std::find_if(first, entries.end(), [&](const Entry& e) { return e.process.id != first->process.id; });
        const StagedProcess& process = rank.processes[first->process.id];
        for (auto entry = first; entry != last; ++entry)
            planThread(*entry->thread, process, plans);
        for (; first != last; ++first)
            planCounters(*first->thread, process, rank.labels, plans);
    }
    if (plans.size() > limits::lanesPerRank)
        throw Error(fill(Text::tr("it has more than %1 lanes"), limits::lanesPerRank));
    for (LanePlan& plan : plans) {
        plan.firstId = nextId;
        nextId += plan.samples ? 0 : static_cast<SliceId>(plan.size());
    }
    return plans;
}

void assignLaneKeys(std::vector<Lane>& lanes, const std::map<QString, QString>& groupRoles)
{
    static const QRegularExpression digits(uR"(-?\d+)"_s);
    static const QRegularExpression groupName(uR"(^Group (\S+))"_s);
    std::map<QString, QStringList> idsByName;
    const auto numbered = [&](const QString& name, const QString& id) {
        QStringList& ids = idsByName[name];
        if (ids.isEmpty() || ids.back() != id) // the lanes of one process or thread are adjacent
            ids << id;
        return ids.size() == 1 ? name : name + u'#' + toText(ids.size());
    };
    QString latestGroup;
    for (Lane& lane : lanes) {
        const QString process = lane.process == u"HCCL" ? u"Communication"_s : lane.process;
        lane.processKey = numbered(QString(process + u' ' + lane.processLabel).remove(digits).trimmed(), lane.pid);
        QString name = lane.thread;
        if (lane.role == LaneRole::Host) {
            name = lane.isMain ? u"main"_s : name.remove(digits);
        } else if (lane.role == LaneRole::Group) {
            const auto role = groupRoles.find(groupName.match(name).captured(1));
            latestGroup = name = role != groupRoles.end() ? role->second : u"Group"_s;
        } else if (lane.role == LaneRole::Plane) {
            name.prepend(latestGroup + u' ');
        } else if (lane.kind == LaneKind::Counter && name.startsWith(u"Device ")) {
            name.remove(digits);
        }
        const QString id = lane.kind == LaneKind::Counter ? lane.thread : lane.tid;
        const int kind = int(lane.kind == LaneKind::Derived ? LaneKind::Thread : lane.kind);
        lane.key = numbered(lane.processKey + u'/' + name, id) + u'/' + toText(kind);
    }
}

} // namespace rankline
