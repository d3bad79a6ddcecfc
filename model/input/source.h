#pragma once

#include <QStringList>

#include <optional>

namespace rankline {

enum class SourceKind { ChromeJson, AscendDatabase, Summaries };

/// The files of one rank in one recording.
struct Source {
    SourceKind kind = SourceKind::ChromeJson;
    QStringList files;     ///< the timeline, in parts if it was cut
    QStringList sideFiles; ///< identity, groups and summaries, the nearest first
    QString home;          ///< the rank's own folder, or else its file
    std::optional<int> rank;

    const QString& path() const { return files.front(); }
    /// The nearest side file whose name begins with `prefix`, or nothing.
    QString sideFile(QStringView prefix) const
    {
        for (const QString& file : sideFiles) {
            if (QStringView(file).sliced(file.lastIndexOf(u'/') + 1).startsWith(prefix, Qt::CaseInsensitive))
                return file;
        }
        return {};
    }
};

} // namespace rankline
