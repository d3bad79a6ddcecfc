#include "model/import/formats/common/job_json.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

namespace rankline {

QJsonObject readJsonObject(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(file.errorString());
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(file.readAll(), &error);
    if (!document.isObject())
        throw Error(error.errorString());
    return document.object();
}

std::optional<int> rankFromJson(const QJsonValue& value)
{
    bool isNumber = false;
    const qlonglong rank = value.toVariant().toLongLong(&isNumber);
    return isNumber && rank >= 0 && rank < limits::ranks ? std::optional(int(rank)) : std::nullopt;
}

QJsonObject parseJsonObject(std::string_view json)
{
    return QJsonDocument::fromJson(QByteArray::fromRawData(json.data(), std::ssize(json))).object();
}

QList<int> ranksFromJson(const QJsonValue& list)
{
    QList<int> ranks;
    for (const auto& element :
         list.isString() ? QJsonDocument::fromJson(list.toString().toUtf8()).array() : list.toArray()) {
        if (const auto rank = rankFromJson(element))
            ranks << *rank;
    }
    return ranks;
}

QList<int> ranksFromJson(const QJsonValue& list, int size)
{
    const QString gap = u", ..."_s;
    QString text = list.toString();
    if (!text.contains(gap))
        return ranksFromJson(list);
    const qsizetype shown = text.first(text.indexOf(gap)).count(u',') + 1;
    const QList<int> listed = ranksFromJson(text.remove(gap));
    if (shown < 2 || listed.size() < shown || size < listed.size() || size > limits::ranks)
        return {};
    const std::int64_t stride = listed[1] - listed[0];
    if (stride <= 0 || listed[0] + stride * (size - 1) >= limits::ranks)
        return {};
    QList<int> ranks(size);
    for (int place = 0; place < size; ++place)
        ranks[place] = listed[0] + place * int(stride);
    // Without its last member, the list proves nothing about those that are left out.
    const qsizetype tail = listed.size() - shown;
    return tail > 0 && ranks.first(shown) + ranks.last(tail) == listed ? ranks : QList<int>();
}

} // namespace rankline
