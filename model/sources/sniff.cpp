#include "model/sources/sniff.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/input/byte_stream.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace rankline {
namespace {

constexpr qsizetype sniffedBytes = 1 << 16;

/// Keys come in any order, so the events may follow a long value.
bool mentionsEventsLater(ByteStream& stream, QByteArray window)
{
    const QByteArrayView key = "\"traceEvents\"";
    for (std::size_t seen = 0; seen < limits::eventBytes; seen += sniffedBytes) {
        const QByteArray more = stream.read(sniffedBytes);
        if (more.isEmpty())
            return false;
        window = window.right(key.size()) + more;
        if (window.contains(key) || window.contains("\"ph\":"))
            return true;
    }
    return false;
}

Content sniffDatabase(const QString& path)
{
    const SourceDatabase database(path);
    const bool hasTimeline = database.has("TASK") || database.has("PYTORCH_API") || database.has("CANN_API") ||
                             database.has("COMMUNICATION_OP") || database.has("MSTX_EVENTS");
    return hasTimeline && database.has("STRING_IDS") ? Content::Database : Content::OtherDatabase;
}

Sniffed sniffText(ByteStream& stream, const QByteArray& head)
{
    static const QRegularExpression jsonStart(uR"(^(\xef\xbb\xbf)?\s*(\{\s*["}]|\[[\s,]*[\[{\]"]))"_s);
    static const QRegularExpression traceSign(uR"("traceEvents"\s*:|"ph"\s*:\s*"[^"]"|"deviceProperties"\s*:)"_s);
    static const QRegularExpression recordedRank(uR"("distributedInfo"\s*:\s*\{[^{}]*"rank"\s*:\s*(\d{1,6})\b)"_s);
    const QString text = QString::fromLatin1(head);
    const bool isJson = text.contains(jsonStart);
    if (text.contains(traceSign) || (isJson && mentionsEventsLater(stream, head))) {
        // Logs and scripts quote traces, but do not go on like one.
        if (!isJson && text.count(u"\"ts\""_s) < 2)
            return {Content::Other, {}};
        const auto rank = recordedRank.match(text);
        return {Content::Trace, rank.hasMatch() ? std::optional(rank.captured(1).toInt()) : std::nullopt};
    }
    return {isJson ? Content::OtherJson : Content::Other, {}};
}

} // namespace

Sniffed sniff(const QString& path)
{
    try {
        ByteStream stream(path);
        const QByteArray head = stream.read(sniffedBytes);
        if (head.trimmed().isEmpty() && head.size() < sniffedBytes)
            return {stream.isDamaged() ? Content::Unreadable : Content::Empty, {}};
        if (head.startsWith("SQLite format 3"))
            return {sniffDatabase(path), {}};
        return sniffText(stream, head);
    } catch (const Error&) {
        return {Content::Unreadable, {}}; // the import will meet the same error and report it
    }
}

SourceDatabase::SourceDatabase(const QString& path) : m_path(path)
{
    // A write-ahead log holds rows too, and SQLite cannot read it without writing an index beside it.
    if (const QString log = path + u"-wal"_s; QFileInfo(log).size() > 0) {
        m_copy = std::make_shared<QTemporaryDir>();
        m_path = m_copy->filePath(u"copy.db"_s);
        if (!m_copy->isValid() || !QFile::copy(path, m_path) || !QFile::copy(log, m_path + u"-wal"_s))
            throw Error(Text::tr("it has a write-ahead log, and no temporary copy could be made to read it"));
    }
    connect();
}

SourceDatabase::SourceDatabase(const SourceDatabase& other) : m_path(other.m_path), m_copy(other.m_copy)
{
    connect();
}

void SourceDatabase::connect()
{
    m_database.emplace(m_path, m_copy ? Database::Access::ReadOnly : Database::Access::Immutable);
}

bool SourceDatabase::has(std::string_view table, std::string_view column) const
{
    return prepare("select 1 from pragma_table_info(?1) where ?2 = '' or name = ?2 collate nocase")
        .with(toText(table), toText(column))
        .next();
}

} // namespace rankline
