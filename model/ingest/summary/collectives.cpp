#include "model/ingest/summary/collectives.h"

#include <QRegularExpression>

namespace rankline {
namespace {

class GroupResolver {
public:
    GroupResolver(const JobFacts& job, std::vector<Group>& groups) : m_job(job), m_groups(groups)
    {
        for (const DeclaredGroup& group : job.groups)
            m_declaredByHash[hcclGroupHash(group.name)] = &group;
        for (const SummaryOp& op : job.summaryOps) {
            // Two groups can share their digits, and so the names of their ops.
            const auto [known, isNew] = m_hashByOpName.emplace(op.name, op.groupHash);
            if (!isNew && known->second != op.groupHash)
                known->second.clear();
        }
    }

    int hcclGroup(const QString& opName, const QString& digits, const QString& recordedGroup, const Lane& lane)
    {
        return lookUp({digits, recordedGroup, lane.tid}, [&] {
            static const QRegularExpression laneName(uR"(^Group (\S+))"_s);
            const auto summary = m_hashByOpName.find(opName);
            QString hash = hashMatching(digits, {recordedGroup, laneName.match(lane.thread).captured(1),
                                                 summary == m_hashByOpName.end() ? QString() : summary->second});
            if (hash.isEmpty())
                hash = onlyDeclaredHash(digits);
            Group group{digits, hash, digits, {}};
            if (const auto declared = m_declaredByHash.find(hash); declared != m_declaredByHash.end())
                describe(group, *declared->second);
            return group;
        });
    }

    int processGroup(const CollectiveFacts& facts, bool isGloo)
    {
        return lookUp({isGloo ? u"gloo"_s : QString(), facts.group, {}}, [&] {
            Group group{facts.group, {}, facts.group, parseRankList(facts.members)};
            for (const DeclaredGroup& declared : m_job.groups) {
                // Calls that name no group can only be in the job's single one.
                if (declared.name == facts.group || (facts.group.isEmpty() && m_job.groups.size() == 1))
                    describe(group, declared);
            }
            if (facts.group.isEmpty() && isGloo)
                group.family = u"gloo"_s;
            QList<int> sorted = group.members;
            std::sort(sorted.begin(), sorted.end());
            group.identity = formatRanks(sorted);
            return group;
        });
    }

private:
    template <class Describe>
    int lookUp(const std::array<QString, 3>& key, Describe describeGroup)
    {
        const auto [known, isNew] = m_ids.emplace(key, int(m_groups.size()));
        if (isNew) {
            Group group = describeGroup();
            const auto same = std::find_if(m_groups.begin(), m_groups.end(), [&](const Group& other) {
                return !group.identity.isEmpty() && other.family == group.family && other.identity == group.identity;
            });
            known->second = int(same - m_groups.begin());
            if (same == m_groups.end())
                m_groups.push_back(std::move(group));
        }
        return known->second;
    }

    static void describe(Group& group, const DeclaredGroup& declared)
    {
        group.name = declared.role.isEmpty() ? declared.name : fill(u"%1 (%2)"_s, declared.role, declared.name);
        if (!declared.members.isEmpty())
            group.members = declared.members;
    }

    /// Each clue may be the hash itself, the communicator's name, or a local index that tells nothing.
    static QString hashMatching(const QString& digits, const QStringList& clues)
    {
        for (const QString& clue : clues) {
            if (clue.size() <= 3)
                continue;
            bool isHash = false;
            clue.toULongLong(&isHash);
            QString hash = isHash ? clue : hcclGroupHash(clue);
            if (hash.endsWith(digits))
                return hash;
        }
        return {};
    }

    QString onlyDeclaredHash(const QString& digits) const
    {
        QStringList hashes;
        for (const auto& [hash, group] : m_declaredByHash) {
            if (hash.endsWith(digits))
                hashes << hash;
        }
        return hashes.size() == 1 ? hashes.front() : QString();
    }

    const JobFacts& m_job;
    std::vector<Group>& m_groups;
    std::map<QString, const DeclaredGroup*> m_declaredByHash;
    std::map<QString, QString> m_hashByOpName;
    std::map<std::array<QString, 3>, int> m_ids;
};

} // namespace

void describeCollectives(const std::vector<BuiltLane>& lanes, const std::vector<Label>& labels, const JobFacts& job,
                         RankSummary& summary)
{
    GroupResolver resolver(job, summary.groups);
    const CollectiveFacts unknown;
    for (const BuiltLane& built : lanes) {
        for (const FoundCollective& found : built.collectives) {
            const CollectiveFacts& facts = found.facts ? *found.facts : unknown;
            Collective op{.slice = found.slice,
                          .range = found.range,
                          .name = labels[found.label].name,
                          .elements = facts.elements,
                          .sequence = facts.sequence,
                          .peer = facts.peer,
                          .step = facts.step};
            QString kind = facts.kind.isEmpty() ? op.name.section(u'/', -1) : facts.kind;
            if (const auto hccl = parseHcclName(op.name)) {
                kind = hccl->kind;
                op.counter = hccl->counter;
                op.group = resolver.hcclGroup(op.name, hccl->digits, facts.group, built.lane);
            } else {
                op.group = resolver.processGroup(facts, op.name.startsWith(u"gloo:"));
            }
            op.kind = collectiveKindOf(kind);
            if (op.kind.isEmpty())
                op.kind = kind == op.name ? u"collective"_s : kind.toLower();
            summary.collectives.push_back(std::move(op));
        }
    }
    std::stable_sort(summary.collectives.begin(), summary.collectives.end(),
                     [](const Collective& a, const Collective& b) { return a.range.start < b.range.start; });
}

void compareWithSummary(const std::vector<Collective>& collectives, const JobFacts& job, DiagnosticLog& diagnostics)
{
    std::multimap<QString, Time> durations;
    for (const SummaryOp& op : job.summaryOps)
        durations.emplace(op.name, op.duration);
    for (const Collective& op : collectives) {
        const auto [first, last] = durations.equal_range(op.name);
        const auto agrees = [&](const auto& summary) {
            return std::abs(summary.second - op.range.length()) <= std::max(op.range.length() / 100, 10 * microsecond);
        };
        if (first != last && std::none_of(first, last, agrees)) {
            diagnostics.add({.problem = Problem::SummaryMismatch,
                             .source = job.summaryFile,
                             .detail = fill(u"%1: %2 / %3"_s, op.name, formatDuration(op.range.length()),
                                            formatDuration(first->second)),
                             .time = op.range.start});
        }
    }
}

} // namespace rankline
