#include "model/import/sources/unpacking.h"

#include "model/base/writing.h"
#include "model/import/formats/formats.h"
#include "model/import/input/archive.h"

#include <QStorageInfo>

namespace rankline {

namespace {

class Unpacker {
public:
    Unpacker(const QString& archive, const QString& folder, const UnpackOptions& options)
        : m_archive(archive), m_folder(folder), m_options(options)
    {
    }

    DiagnosticLog run()
    {
        // A zip's members do not depend on each other, so a new reader gets past a damaged one.
        constexpr int mostReaders = 32;
        const bool isZip = archiveKindOf(m_archive) == ArchiveKind::Zip;
        if (isZip)
            checkMembers(countMembers());
        const int readers = isZip ? mostReaders : 1;
        for (int attempt = 0; attempt < readers; ++attempt) {
            const std::int64_t before = m_members;
            if (readOn() || m_members == before)
                break;
        }
        if (m_encrypted > 0)
            m_findings.add({.problem = Problem::EncryptedArchive, .source = m_archive, .count = m_encrypted});
        return m_findings;
    }

private:
    using Member = ArchiveReader::Member;

    /// Up to just past the limit. It is far quicker than creating as many files.
    std::int64_t countMembers() const
    {
        std::int64_t count = 0;
        try {
            for (ArchiveReader reader(m_archive); reader.canSkip() && count <= m_options.mostMembers && reader.next();
                 ++count)
                m_options.cancel.check();
        } catch (const ArchiveReader::Damage&) {
            return count; // unpacking reports it
        }
        return count;
    }

    void checkMembers(std::int64_t count) const
    {
        if (count > m_options.mostMembers)
            throw Error(fill(Text::tr("it has more than %1 members"), m_options.mostMembers));
    }

    /// Returns whether it reached the end.
    bool readOn()
    {
        ArchiveReader reader(m_archive);
        for (std::int64_t passed = 0;;) {
            m_options.cancel.check();
            std::optional<Member> member;
            try {
                member = reader.next();
                if (!member)
                    return true;
                if (++passed <= m_members)
                    continue;
                checkMembers(++m_members);
                take(reader, *member);
            } catch (const ArchiveReader::Damage& damage) {
                m_findings.add({.problem = Problem::DamagedArchive,
                                .source = m_archive,
                                .detail = member ? member->path + u": "_s + damage.message() : damage.message()});
                if (damage.isFatal || (!member && ++m_badHeaders > m_options.mostMembers))
                    return false;
                if (member) // it fails its checksum, so none of it can be trusted
                    QFile::remove(m_folder + u'/' + member->path);
            }
        }
    }

    void take(ArchiveReader& reader, const Member& member)
    {
        const QString name = member.path.section(u'/', -1);
        const bool isWanted = m_options.members
                                  ? m_options.members->contains(member.path)
                                  : !name.startsWith(u"._") && !member.path.split(u'/').contains(u"__MACOSX"_s);
        if (!reader.canSkip())
            checkSize(member.bytes);
        if (isWanted)
            unpack(reader, member);
        // Reading on, unlike skipping, can be cancelled.
        for (bool hasMore = !reader.canSkip() && !member.isEncrypted; hasMore;)
            hasMore = !readPiece(reader).isEmpty();
    }

    void unpack(ArchiveReader& reader, const Member& member)
    {
        const QString name = member.path.section(u'/', -1);
        const QString shown = m_archive + u'/' + member.path;
        if (member.isFolder) {
            QDir().mkpath(m_folder + u'/' + member.path);
        } else if (member.isEncrypted) {
            ++m_encrypted;
        } else if (isNamedLikeArchive(name)) {
            m_findings.add({.problem = Problem::NestedArchive, .source = shown});
        } else if (member.isFile) {
            copy(reader, member);
        } else if (isNamedLikeTimeline(name)) {
            m_findings.add({.problem = Problem::NotAFile, .source = shown});
        }
    }

    void copy(ArchiveReader& reader, const Member& member)
    {
        QFile file(m_folder + u'/' + member.path);
        QDir().mkpath(QFileInfo(file).path());
        if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered, QFile::ReadOwner | QFile::WriteOwner)) {
            if (QStorageInfo(m_folder).bytesAvailable() == 0)
                failToWrite(file.errorString());
            return m_findings.add({.problem = Problem::Unreadable,
                                   .source = m_archive + u'/' + member.path,
                                   .detail = file.errorString()});
        }
        constexpr std::int64_t headBytes = 1 << 20; // more than any format needs to recognise its files
        const bool hasMore = copyUpTo(headBytes, reader, file);
        Content content =
            m_options.members || isSideData(member.path) ? Content::Timeline : sniff(file.fileName()).content;
        if (content == Content::OtherData && hasMore) { // the events may follow a long value
            copyUpTo(headBytes + std::int64_t(limits::eventBytes), reader, file);
            content = sniff(file.fileName()).content;
        }
        if (content == Content::OtherData) {
            file.resize(std::min(file.size(), qint64(1) << 12)); // enough for the note that it was skipped
        } else if ((content == Content::Unknown || content == Content::Empty) &&
                   !isNamedLikeTimeline(member.path.section(u'/', -1))) {
            file.resize(0);
        } else if (hasMore) {
            checkSize(member.bytes - file.size());
            if (member.bytes - file.size() > QStorageInfo(m_folder).bytesAvailable())
                failToWrite(fill(Text::tr("there is no room for %1"), member.path));
            copyUpTo(std::numeric_limits<std::int64_t>::max(), reader, file);
        }
    }

    /// Files that are known by their names alone.
    static bool isSideData(const QString& path)
    {
        const QString name = path.section(u'/', -1);
        return name.endsWith(u"-wal") || std::ranges::any_of(allLayouts(), [&](const FileLayout* layout) {
                   return layout->useOf(name) == FileUse::Side;
               });
    }

    /// Returns whether the member may have more.
    bool copyUpTo(std::int64_t size, ArchiveReader& reader, QFile& file)
    {
        while (file.pos() < size) {
            const QByteArrayView piece = readPiece(reader);
            if (piece.isEmpty())
                return false;
            try {
                writeAll(file, piece);
            } catch (const Error& error) {
                failToWrite(error.message());
            }
        }
        return true;
    }

    QByteArrayView readPiece(ArchiveReader& reader)
    {
        m_options.cancel.check();
        const QByteArrayView piece = reader.read();
        checkSize(piece.size());
        m_bytes += piece.size();
        m_options.progress(reader.filePosition());
        return piece;
    }

    void checkSize(std::int64_t more) const
    {
        if (more > m_options.mostBytes - m_bytes)
            throw Error(
                fill(Text::tr("it unpacks to more than %1"), QLocale::c().formattedDataSize(m_options.mostBytes, 0)));
    }

    [[noreturn]] void failToWrite(const QString& cause) const
    {
        throw StorageError(fill(Text::tr("Cannot unpack %1 in the workspace: %2. Check its free space and permissions, "
                                         "or choose another workspace with -w."),
                                m_archive, cause));
    }

    const QString& m_archive;
    const QString& m_folder;
    const UnpackOptions& m_options;
    DiagnosticLog m_findings;
    std::int64_t m_members = 0;
    std::int64_t m_badHeaders = 0;
    std::int64_t m_encrypted = 0;
    std::int64_t m_bytes = 0;
};

} // namespace

DiagnosticLog unpackProfile(const QString& archive, const QString& folder, const UnpackOptions& options)
{
    QDir().mkpath(folder);
    return Unpacker(archive, folder, options).run();
}

} // namespace rankline
