#include "model/import/input/archive.h"

#include "model/base/json.h"
#include "model/base/system_path.h"
#include "model/base/text.h"
#include "model/import/input/byte_stream.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <archive.h>
#include <archive_entry.h>

namespace rankline {

namespace {

constexpr qsizetype archivePieceBytes = 1 << 18;

#ifdef Q_OS_WIN
int openArchiveFile(archive* reader, const QString& path)
{
    return archive_read_open_filename_w(reader, systemPathOf(path).toStdWString().c_str(), archivePieceBytes);
}

/// What Windows allows in no name, or drops at its end, becomes an underscore. The parts "." and ".." stay.
QString memberNameOf(archive_entry* entry)
{
    static const QRegularExpression forbidden(
        uR"([<>:"|?*\x00-\x1f]|(?<=[^/\\])(?<![/\\]\.|^\.)\.(?=[/\\]|\z)| (?=[/\\]|\z))"_s);
    const wchar_t* wide = archive_entry_pathname_w(entry);
    QString name = wide ? QString::fromWCharArray(wide) : QString::fromLatin1(archive_entry_pathname(entry));
    // A zip that does not state its encoding gives a character for each byte. One from Linux holds UTF-8.
    if (const QByteArray bytes = name.toLatin1(); QString::fromLatin1(bytes) == name)
        name = isValidUtf8(bytes.toStdString()) ? QString::fromUtf8(bytes) : QString::fromLocal8Bit(bytes);
    return name.replace(forbidden, u"_"_s);
}
#else
int openArchiveFile(archive* reader, const QString& path)
{
    return archive_read_open_filename(reader, QFile::encodeName(path).constData(), archivePieceBytes);
}

QString memberNameOf(archive_entry* entry)
{
    const char* utf8 = archive_entry_pathname_utf8(entry);
    const QByteArray bytes = utf8 ? utf8 : archive_entry_pathname(entry);
    // Names in an unknown code page must at least stay apart.
    return isValidUtf8(bytes.toStdString()) ? QString::fromUtf8(bytes) : QString::fromLatin1(bytes);
}
#endif

QString memberPathOf(archive_entry* entry)
{
    static const QRegularExpression separator(uR"([/\\])"_s);
    QStringList parts = memberNameOf(entry).split(separator, Qt::SkipEmptyParts);
    parts.removeAll(u"."_s);
    std::replace(parts.begin(), parts.end(), u".."_s, u"__"_s);
    return parts.join(u'/');
}

} // namespace

ArchiveKind archiveKindOf(const QString& path)
{
    constexpr qsizetype tarMagicOffset = 257;
    try {
        const QByteArray head = ByteStream(path).read(tarMagicOffset + 8);
        if (head.startsWith("PK\x03\x04") || head.startsWith("PK\x05\x06"))
            return ArchiveKind::Zip;
        if (head.startsWith("\xfd\x37zXZ") || head.startsWith("BZh"))
            return ArchiveReader(path).next() ? ArchiveKind::Tar : ArchiveKind::None;
        const QByteArray magic = head.mid(tarMagicOffset);
        return magic.startsWith("ustar") && magic.contains('\0') ? ArchiveKind::Tar : ArchiveKind::None;
    } catch (const Error&) {
        return ArchiveKind::None; // whoever reads it reports the cause
    }
}

bool isNamedLikeArchive(const QString& fileName)
{
    // Checkpoints are often called model.pth.tar.
    static const QRegularExpression ending(uR"((?<!\.pth|\.pt)\.(zip|tar(\.(gz|zstd?|xz|bz2))?|t(gz|zst|xz|bz2?))$)"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    return fileName.contains(ending);
}

QString archiveHolding(const QString& path)
{
    QFileInfo file(path);
    while (!file.exists() && file.path() != file.filePath())
        file.setFile(file.path());
    return file.isFile() && !QFileInfo::exists(path) ? file.filePath() : QString();
}

ArchiveReader::ArchiveReader(const QString& path)
    : m_stream(std::make_unique<ByteStream>(path)), m_archive(archive_read_new(), archive_read_free)
{
    archive_read_support_format_zip(m_archive.get());
    archive_read_support_format_tar(m_archive.get());
    archive_read_support_filter_xz(m_archive.get());
    archive_read_support_filter_bzip2(m_archive.get());
#ifdef Q_OS_WIN
    archive_read_set_format_option(m_archive.get(), "tar", "hdrcharset", "UTF-8"); // as on the cluster that wrote it
#endif
    if (!m_stream->isCompressed())
        m_stream.reset();
    const auto supply = [](archive*, void* reader, const void** data) -> la_ssize_t {
        auto& self = *static_cast<ArchiveReader*>(reader);
        try {
            self.m_packed = self.m_stream->read(archivePieceBytes);
        } catch (const Error& error) {
            self.m_streamFailure = error.message();
            return ARCHIVE_FATAL;
        }
        *data = self.m_packed.constData();
        return self.m_packed.size();
    };
    const int status = m_stream ? archive_read_open(m_archive.get(), this, nullptr, supply, nullptr)
                                : openArchiveFile(m_archive.get(), path);
    if (status != ARCHIVE_OK)
        throw Error(cause());
}

ArchiveReader::~ArchiveReader() = default;

QString ArchiveReader::cause() const
{
    if (!m_streamFailure.isEmpty())
        return m_streamFailure;
    const QString text = QString::fromLocal8Bit(archive_error_string(m_archive.get())).trimmed();
    return text.isEmpty() ? Text::tr("its data is cut or damaged") : text;
}

std::optional<ArchiveReader::Member> ArchiveReader::next()
{
    m_block = {};
    m_blockOffset = m_delivered = 0;
    m_hasEnded = false;
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(m_archive.get(), &entry);
    if (status == ARCHIVE_EOF) {
        // The checksum stands after the padding.
        if (m_stream && m_stream->read(archivePieceBytes).size() < archivePieceBytes && m_stream->isDamaged())
            throw Damage(Text::tr("its data is cut or damaged"), true);
        return std::nullopt;
    }
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) // a warning is about a name's encoding or an attribute
        throw Damage(cause(), status == ARCHIVE_FATAL);
    return Member{memberPathOf(entry), std::max<std::int64_t>(archive_entry_size(entry), 0),
                  archive_entry_filetype(entry) == AE_IFDIR,
                  archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry),
                  archive_entry_is_encrypted(entry) != 0};
}

QByteArrayView ArchiveReader::read()
{
    // Block by block, since archive_read_data() loses what it has gathered when it meets a cut.
    while (m_block.isEmpty() && m_blockOffset <= m_delivered && !m_hasEnded) {
        const void* data = nullptr;
        std::size_t size = 0;
        la_int64_t offset = 0;
        const int status = archive_read_data_block(m_archive.get(), &data, &size, &offset);
        m_hasEnded = status != ARCHIVE_OK;
        if (m_hasEnded && status != ARCHIVE_EOF)
            throw Damage(cause(), status == ARCHIVE_FATAL);
        m_block = {static_cast<const char*>(data), m_hasEnded ? 0 : qsizetype(size)};
        m_blockOffset = offset;
    }
    static const QByteArray hole(archivePieceBytes, '\0'); // of a sparse file
    const QByteArrayView piece =
        m_blockOffset > m_delivered
            ? QByteArrayView(hole).first(std::min<std::int64_t>(hole.size(), m_blockOffset - m_delivered))
            : std::exchange(m_block, {});
    m_delivered += piece.size();
    return piece;
}

bool ArchiveReader::canSkip() const
{
    return !m_stream && archive_filter_code(m_archive.get(), 0) == ARCHIVE_FILTER_NONE;
}

std::int64_t ArchiveReader::filePosition() const
{
    return m_stream ? m_stream->filePosition() : archive_filter_bytes(m_archive.get(), -1);
}

} // namespace rankline
