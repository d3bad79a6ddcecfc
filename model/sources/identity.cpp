#include "model/sources/identity.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonDocument>
#include <QRegularExpression>

namespace rankline {
namespace {

const QRegularExpression& stampPattern()
{
    static const QRegularExpression stamp(uR"(\d{4}(?:_\d\d){5}|\d{13,}|\d{10}\.\d+)"_s);
    return stamp;
}

QJsonValue sideValue(const Source& source, QStringView file, QStringView key)
{
    const QString path = source.sideFile(file);
    try {
        return path.isEmpty() ? QJsonValue() : readJsonObject(path).value(key);
    } catch (const Error&) {
        return {}; // the import reports damaged side files
    }
}

std::optional<int> rankInName(const QString& path, const QRegularExpression& pattern)
{
    const auto match = pattern.match(QFileInfo(path).fileName());
    return match.hasMatch() ? std::optional(match.captured(1).toInt()) : std::nullopt;
}

} // namespace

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

std::optional<int> rankOf(const Source& source, const QString& root)
{
    static const QRegularExpression numbered(
        uR"(^(?:profiler_info|ascend_\w+_profiler|ascend_timeline_display)_(\d{1,6})\.)"_s);
    static const QRegularExpression named(uR"((?<![a-z])(?<!local_)rank[-_]?(\d{1,6})(?!\d))"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    // Where several ranks share a folder, only the file's own name tells which one this is.
    const bool sharesFolder = source.sideFiles.filter(u"/profiler_info"_s).size() > 1;
    std::optional<int> rank =
        sharesFolder ? std::nullopt : rankFromJson(sideValue(source, u"profiler_info", u"rank_id"));
    if (!rank)
        rank = rankInName(source.path(), numbered);
    if (!rank && !sharesFolder)
        rank = rankInName(source.sideFile(u"profiler_info"), numbered);
    if (!rank)
        rank = rankFromJson(sideValue(source, u"profiler_metadata", u"distributed_args")[u"rank"]);
    if (!rank)
        rank = rankFromJson(sideValue(source, u"info.json", u"rank_id"));
    for (QString path = source.path(); !rank && path.size() >= root.size() && path.contains(u'/');
         path.truncate(path.lastIndexOf(u'/')))
        rank = rankInName(path, named);
    return rank;
}

QString hostOf(const Source& source)
{
    static const QRegularExpression worker(uR"(^(.+)_\d+(?:_\d{14,}_ascend_(?:pt|ms)$|\.\d{13,}\.pt\.trace))"_s);
    const QString recorded = sideValue(source, u"info.json", u"hostname").toString();
    return recorded.isEmpty() ? worker.match(QFileInfo(source.home).fileName()).captured(1) : recorded;
}

double stampOf(const QString& home)
{
    return stampPattern().match(QFileInfo(home).fileName()).captured().remove(u'_').toDouble();
}

QString workerOf(const QString& home)
{
    static const QRegularExpression stage(uR"(-(EXTEND|PREFILL|DECODE)\b|iteration_\d+)"_s);
    return QString(home).remove(stampPattern()).remove(stage);
}

} // namespace rankline
