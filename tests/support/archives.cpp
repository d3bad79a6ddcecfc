#include "tests/support/archives.h"

#include "tests/support/profiles.h"

#include <archive.h>
#include <archive_entry.h>

namespace rankline::test {

QString writeArchive(const QString& path, const std::vector<ArchiveMember>& members, const char* password)
{
    writeFile(path, {});
    const std::unique_ptr<archive, decltype(&archive_write_free)> out(archive_write_new(), archive_write_free);
    const auto check = [&](la_ssize_t status) {
        if (status < 0)
            throw Error(toText(archive_error_string(out.get())));
    };
    if (path.endsWith(u".zst")) {
        check(archive_write_set_format_gnutar(out.get()));
        check(archive_write_add_filter_zstd(out.get()));
    } else {
        check(archive_write_set_format_filter_by_ext(out.get(), qPrintable(path)));
    }
    if (password) {
        check(archive_write_set_options(out.get(), "zip:encryption=zipcrypt"));
        check(archive_write_set_passphrase(out.get(), password));
    }
    check(archive_write_open_filename(out.get(), qPrintable(path)));
    for (const ArchiveMember& member : members) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), member.path.constData());
        archive_entry_set_mode(entry.get(), (member.linkTarget.isEmpty() ? AE_IFREG : AE_IFLNK) | 0644);
        archive_entry_set_size(entry.get(), member.content.size());
        if (!member.linkTarget.isEmpty())
            archive_entry_set_symlink(entry.get(), member.linkTarget.constData());
        check(archive_write_header(out.get(), entry.get()));
        check(archive_write_data(out.get(), member.content.constData(), std::size_t(member.content.size())));
    }
    check(archive_write_close(out.get()));
    return path;
}

} // namespace rankline::test
