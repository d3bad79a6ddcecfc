#include "model/workspace/opening.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/import/input/archive.h"
#include "model/import/sources/discovery.h"
#include "model/workspace/remote_path.h"
#include "model/workspace/workspace_database.h"
#include "model/workspace/workspace_list.h"

#include <QDir>

#include <filesystem>

namespace rankline {
namespace {

QString explainNothingFound(const QStringList& inputs, const Discovery& discovery)
{
    constexpr qsizetype mostLines = 12;
    QStringList lines{fill(Text::tr("No timeline was found in %1."), inputs.join(u", "_s))};
    for (const Diagnostic& diagnostic : discovery.diagnostics.entries())
        lines << diagnostic.source + u": "_s + diagnostic.message();
    if (lines.size() > mostLines) {
        const qsizetype more = lines.size() - mostLines;
        lines.resize(mostLines);
        lines << fill(Text::tr("Further findings: %1."), more);
    }
    if (discovery.logsSeen > 0) {
        lines << fill(Text::tr("Log files found: %1. The job may have ended before the profiler wrote anything; the "
                               "logs should say why."),
                      discovery.logsSeen);
    } else if (discovery.diagnostics.entries().empty()) {
        lines << fill(Text::tr("Files looked at: %1. Rankline opens Ascend profiler folders, Kineto and Chrome traces, "
                               "Nsight Systems exports, XPlane files and PyTorch's flight-recorder dumps."),
                      discovery.filesSeen);
    }
    return lines.join(u'\n');
}

QString explainWorkspaceInProfile(const QString& folder)
{
    return fill(
        Text::tr("The workspace %1 would lie inside the profile, which is never written to. Choose another folder."),
        folder);
}

QString resolvedInput(const QString& path)
{
    if (const std::optional<RemotePath> remote = RemotePath::parse(path))
        return remote->text();
    const QString input = resolvedPath(path);
    return input.endsWith(u"/workspace.db"_s) ? QFileInfo(input).path() : input;
}

struct ResolvedChoice {
    explicit ResolvedChoice(const ProfileChoice& choice) : name(choice.paths.join(u", "_s))
    {
        for (const QString& path : choice.paths)
            inputs << resolvedInput(path);
        inputs.sort();
        inputs.removeDuplicates();
        isSnapshot = inputs.size() == 1 && WorkspaceDatabase(inputs.front()).exists();
        isFolderChosen = !isSnapshot && !choice.folder.isEmpty();
        folder =
            isSnapshot ? inputs.front() : resolvedPath(isFolderChosen ? choice.folder : defaultWorkspaceFolder(inputs));
    }

    QString name;
    QStringList inputs;
    QString folder;
    bool isSnapshot = false;
    bool isFolderChosen = false;
};

WorkspacePlan planRemoteWorkspace(const ProfileChoice& choice)
{
    QSet<QString> hosts;
    for (const QString& path : choice.paths)
        hosts << RemotePath::parse(path).value_or(RemotePath()).host;
    if (hosts.size() > 1)
        throw UsageError(Text::tr("The paths of one profile must all be on one machine."));
    const ResolvedChoice resolved(choice);
    return {.folder = resolved.folder, .manifest = {resolved.inputs}, .isRemote = true};
}

/// Also where a mount or a file system that ignores case gives one folder two paths.
bool isSameFolder(const QString& first, const QString& other)
{
    std::error_code absent;
    return first == other || std::filesystem::equivalent(first.toStdU16String(), other.toStdU16String(), absent);
}

} // namespace

void checkWorkspacesApart(const ProfileChoice& first, const ProfileChoice& other)
{
    const ResolvedChoice a(first);
    const ResolvedChoice b(other);
    if (a.inputs == b.inputs || (a.isSnapshot && b.isSnapshot))
        return;
    if (isSameFolder(a.folder, b.folder)) {
        throw UsageError(
            fill(Text::tr("%1 and %2 would share the workspace %3, so one would overwrite the other and be "
                          "compared with itself. Give each a workspace of its own, or compare with a copy "
                          "of this one."),
                 a.name, b.name, a.folder));
    }
    for (const auto& [writer, profile] : {std::pair(&a, &b), std::pair(&b, &a)}) {
        if (writer->isFolderChosen && !profile->isSnapshot && liesIn(writer->folder, profile->inputs))
            throw UsageError(explainWorkspaceInProfile(writer->folder));
    }
}

QString explainNoSources(const Manifest& manifest)
{
    Discovery discovery;
    for (const Diagnostic& diagnostic : manifest.diagnostics)
        discovery.diagnostics.add(diagnostic);
    return explainNothingFound(manifest.inputs, discovery);
}

QString resolvedPath(const QString& path)
{
    const QFileInfo file(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    if (file.exists())
        return file.canonicalFilePath();
    if (file.fileName().isEmpty() || file.path() == file.filePath()) // a drive or server that is not there
        return file.filePath();
    return QDir::cleanPath(resolvedPath(file.path()) + u'/' + file.fileName());
}

WorkspacePlan planWorkspace(const QStringList& paths, const QString& folder)
{
    if (std::ranges::any_of(paths, [](const QString& path) { return RemotePath::parse(path).has_value(); }))
        return planRemoteWorkspace({paths, folder});
    QStringList inputs;
    for (const QString& path : paths) {
        if (const QString archive = archiveHolding(path); isNamedLikeArchive(archive))
            throw Error(fill(Text::tr("%1 lies in an archive, which opens only as a whole. Open %2."), path, archive));
        if (!QFileInfo::exists(path))
            throw Error(fill(Text::tr("%1 does not exist."), path));
        if (const QFileInfo input(path); !input.isFile() && !input.isDir()) {
            throw Error(
                fill(Text::tr("%1 is a pipe or a device. A trace is read more than once, so save it as a file first."),
                     path));
        }
        inputs << resolvedInput(path);
        if (WorkspaceDatabase(inputs.back()).exists()) {
            if (paths.size() > 1 || (!folder.isEmpty() && resolvedPath(folder) != inputs.back()))
                throw UsageError(fill(Text::tr("%1 is a workspace, so it cannot be opened together with other paths or "
                                               "with another workspace folder."),
                                      path));
            return {inputs.back(), WorkspaceDatabase(inputs.back()).readManifest(), true};
        }
    }
    inputs.sort();
    inputs.removeDuplicates();

    WorkspacePlan plan{folder.isEmpty() ? defaultWorkspaceFolder(inputs) : resolvedPath(folder), {inputs, {}, {}}};
    for (const QString& input : std::as_const(inputs)) {
        if (!folder.isEmpty() && liesIn(plan.folder, {input}))
            throw Error(explainWorkspaceInProfile(folder));
    }
    Discovery discovery = discoverSources(inputs);
    if (discovery.sources.empty() && discovery.archives.isEmpty())
        throw Error(explainNothingFound(inputs, discovery));
    for (Source& source : discovery.sources)
        plan.manifest.sources.push_back(SourceEntry::of(std::move(source)));
    plan.manifest.diagnostics = discovery.diagnostics.entries();
    plan.archives = discovery.archives;
    return plan;
}

} // namespace rankline
