#include "model/ingest/sink/job_facts.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/sources/identity.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace rankline {
namespace {

QJsonDocument documentOf(std::string_view json)
{
    return QJsonDocument::fromJson(QByteArray::fromRawData(json.data(), std::ssize(json)));
}

QList<int> ranksOf(const QJsonValue& list)
{
    if (list.isString())
        return parseRankList(list.toString());
    QList<int> ranks;
    for (const auto& element : list.toArray()) {
        if (const auto rank = rankFromJson(element))
            ranks << *rank;
    }
    return ranks;
}

} // namespace

QList<int> parseRankList(const QString& text)
{
    return ranksOf(QJsonDocument::fromJson(text.toUtf8()).array());
}

void JobFacts::readDistributedInfo(std::string_view json)
{
    readDistributedArguments(json);
    const QJsonObject info = documentOf(json).object();
    if (const auto recorded = rankFromJson(info[u"rank"]))
        rank = recorded;
    for (const auto& entry : info[u"pg_config"].toArray()) {
        const QJsonObject group = entry.toObject();
        const QString role = group[u"pg_desc"].toString();
        groups.push_back({group[u"pg_name"].toVariant().toString(), role == u"undefined" ? QString() : role,
                          ranksOf(group[u"ranks"])});
    }
}

void JobFacts::readParallelGroups(std::string_view json)
{
    const QJsonObject all = documentOf(json).object();
    if (!groups.empty())
        return; // the database and the side file tell the same
    for (auto group = all.begin(); group != all.end(); ++group)
        groups.push_back(
            {group.key(), group.value()[u"group_name"].toString(), ranksOf(group.value()[u"global_ranks"])});
}

void JobFacts::readDistributedArguments(std::string_view json)
{
    worldSize = std::max(worldSize, rankFromJson(documentOf(json)[u"world_size"]).value_or(0));
}

} // namespace rankline
