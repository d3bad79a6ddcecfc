#pragma once

#include <QString>

#include <vector>

namespace rankline::test {

struct ArchiveMember {
    QByteArray path;
    QByteArray content;
    QByteArray linkTarget; ///< makes it a symbolic link
};

/// Of the kind that the ending of `path` names. Returns `path`.
QString writeArchive(const QString& path, const std::vector<ArchiveMember>& members, const char* password = nullptr);

} // namespace rankline::test
