#include "model/sources/discovery.h"

#include "model/base/text.h"
#include "model/sources/identity.h"
#include "model/sources/sniff.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

#include <map>

namespace rankline {
namespace {

/// Ascend writes one recording in several forms. Of these, only the first that a rank has is loaded.
enum class Form { FrameworkDatabase, TraceView, MsprofDatabase, MsprofJson, BrokenTimeline, Summaries, Independent };

struct Candidate {
    Form form = Form::Independent;
    Source source;
};

struct Harvest {
    std::vector<Candidate> candidates;
    QStringList sideFiles;
};

QRegularExpression namePattern(const QString& pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

/// A torch_npu or MindSpore rank's folder, or a bare msprof folder, whatever it is called.
bool isProfilerFolder(const QStringList& names)
{
    static const auto sign =
        namePattern(uR"(^(ASCEND_PROFILER_OUTPUT|profiler_info(_\d+)?\.json|mindstudio_profiler_output)$)"_s);
    return names.indexOf(sign) >= 0 || (names.contains(u"FRAMEWORK"_s) && !names.filter(u"PROF_"_s).isEmpty());
}

bool isProfilerFolder(const QDir& folder, const QStringList& names)
{
    static const QRegularExpression ownName(uR"(^PROF_\d+_|_\d{14,}_ascend_(pt|ms)$)"_s);
    static const QRegularExpression device(uR"(^device_\d+$)"_s);
    const qsizetype first = names.indexOf(device);
    return isProfilerFolder(names) || folder.dirName().contains(ownName) ||
           (first >= 0 && folder.exists(names[first] + u"/info.json."_s + names[first].section(u'_', 1)));
}

Form formOf(const QString& name, Content content)
{
    static const auto frameworkDatabase = namePattern(uR"(^ascend_\w+_profiler)"_s);
    static const auto msprof = namePattern(uR"(^msprof_(slice_)?\d)"_s);
    const bool isDatabase = content == Content::Database;
    Form form = Form::Independent;
    if (name.contains(frameworkDatabase))
        form = Form::FrameworkDatabase;
    else if (name.startsWith(u"trace_view."_s, Qt::CaseInsensitive))
        form = Form::TraceView;
    else if (name.contains(msprof))
        form = isDatabase ? Form::MsprofDatabase : Form::MsprofJson;
    return form == Form::Independent || isDatabase || content == Content::Trace ? form : Form::BrokenTimeline;
}

/// msprof cuts a timeline into parts or iterations, and a second export leaves a second set. Takes the newest of each.
void joinMsprofParts(std::vector<Candidate>& candidates)
{
    static const auto part = namePattern(uR"(^msprof_(slice_\d+|\d+_\d+_\d+)[_.])"_s);
    for (const Form form : {Form::MsprofJson, Form::MsprofDatabase}) {
        std::map<QString, QString> newestByPart;
        std::optional<Candidate> joined;
        for (const Candidate& candidate : candidates) {
            if (candidate.form != form)
                continue;
            joined = candidate;
            newestByPart[part.match(QFileInfo(candidate.source.path()).fileName()).captured(1)] =
                candidate.source.path();
        }
        if (!joined)
            continue;
        if (const auto whole = newestByPart.find({}); whole != newestByPart.end() && newestByPart.size() > 1) {
            if (stampOf(whole->second) >= stampOf(newestByPart.rbegin()->second))
                newestByPart.erase(std::next(whole), newestByPart.end());
            else
                newestByPart.erase(whole);
        }
        joined->source.files.clear();
        for (const auto& [name, path] : newestByPart)
            joined->source.files << path;
        std::erase_if(candidates, [&](const Candidate& candidate) { return candidate.form == form; });
        candidates.push_back(*joined);
    }
}

class FolderWalker {
public:
    explicit FolderWalker(Discovery& discovery) : m_discovery(discovery) {}

    void addInput(const QString& path)
    {
        const bool isFile = !QFileInfo(path).isDir();
        const QString home = enclosingProfilerFolder(isFile ? QFileInfo(path).path() : path);
        m_root = !home.isEmpty() ? home : isFile ? QFileInfo(path).path() : path;
        m_chosenFile = isFile ? path : QString();
        m_visited.clear();
        if (!isFile || !home.isEmpty()) {
            walk(m_root, nullptr);
            return;
        }
        const Sniffed sniffed = sniff(path);
        Harvest harvest;
        if (formOf(QFileInfo(path).fileName(), sniffed.content) != Form::Independent ||
            path.endsWith(u"/communication.json"_s)) {
            scanFiles(QDir(m_root).entryInfoList(QDir::Files), harvest);
            settle(harvest, m_root);
        } else if (sniffed.content == Content::Empty) {
            report(Problem::EmptyFile, path);
        } else if (sniffed.content == Content::OtherJson) {
            reportOtherJson(path);
        } else {
            add(candidateFor(path, sniffed, Form::Independent).source);
        }
    }

private:
    QString enclosingProfilerFolder(const QString& path)
    {
        constexpr int deepestFile = 4; // rank/PROF_*/device_0/timeline
        const auto known = m_homes.constFind(path);
        if (known != m_homes.cend())
            return *known;
        QString outermost;
        QDir folder(path);
        for (int level = 0; level < deepestFile; ++level) {
            if (!m_isHome.contains(folder.path()))
                m_isHome[folder.path()] = isProfilerFolder(folder, folder.entryList(QDir::AllEntries, QDir::Unsorted));
            if (m_isHome[folder.path()])
                outermost = folder.path();
            if (!folder.cdUp())
                break;
        }
        return m_homes[path] = outermost;
    }

    /// `enclosing` gathers the files of the profiler folder that this one lies in, if any.
    void walk(const QString& path, Harvest* enclosing)
    {
        const QDir folder(path);
        const QString canonical = folder.canonicalPath();
        if (m_visited.contains(canonical) || folder.exists(u"workspace.db"_s))
            return;
        m_visited.insert(canonical);
        if (!folder.isReadable())
            report(Problem::Unreadable, path, Text::tr("no permission to list the folder"));

        const QFileInfoList entries = folder.entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name);
        QStringList names;
        for (const QFileInfo& entry : entries)
            names << entry.fileName();
        const bool isHome = !enclosing && isProfilerFolder(folder, names);
        Harvest own;
        Harvest& harvest = enclosing ? *enclosing : own;
        scanFiles(entries, harvest);
        static const QRegularExpression noTimeline(uR"(^(FRAMEWORK|cluster_analysis_output)$)"_s);
        static const QRegularExpression rawData(uR"(^(data|sqlite|logs?|mindstudio_profiler_log)$)"_s);
        for (const QFileInfo& entry : entries) {
            const bool isInside = enclosing || isHome;
            if (entry.isDir() && !entry.fileName().contains(noTimeline) &&
                !(isInside && entry.fileName().contains(rawData)))
                walk(entry.filePath(), isInside ? &harvest : nullptr);
        }
        if (!enclosing && !settle(own, path) && isHome)
            reportUnparsed(path, names);
    }

    void scanFiles(const QFileInfoList& entries, Harvest& harvest)
    {
        static const auto side = namePattern(
            uR"(^(profiler_info(_\d+)?\.json|profiler_metadata\.json|info\.json(\.\d+)?|communication\.json|)"
            uR"((kernel_details|op_summary\w*|operator_memory|step_trace_time)\.csv)$)"_s);
        static const auto redundant = namePattern(
            uR"(^(msprof_tx|step_trace|hccl|task_time)_[\d_]+\.json$|^communication_matrix\.json$|^sample\.json$|^(start|end)_info|)"
            uR"(mindstudio_insight_data\.db$|\.(csv|py|sh|md|html|pb|pt|ckpt|safetensors|bin)$|-(wal|shm)$)"_s);
        static const auto log = namePattern(uR"(\.(log|out|err|txt)$)"_s);
        std::vector<Candidate> found;
        for (const QFileInfo& entry : entries) {
            if (!entry.isFile())
                continue;
            const QString name = entry.fileName();
            ++m_discovery.filesSeen;
            m_discovery.logsSeen += name.contains(log) ? 1 : 0;
            if (name.contains(side))
                harvest.sideFiles << entry.filePath();
            else if (!name.contains(redundant) || entry.filePath() == m_chosenFile)
                scanFile(entry, found);
        }
        // JAX saves the same trace a second time for Perfetto.
        if (found.size() > 1)
            std::erase_if(found,
                          [](const Candidate& c) { return c.source.path().endsWith(u"/perfetto_trace.json.gz"_s); });
        joinMsprofParts(found);
        harvest.candidates.insert(harvest.candidates.end(), found.begin(), found.end());
    }

    void scanFile(const QFileInfo& file, std::vector<Candidate>& found)
    {
        static const auto traceName =
            namePattern(uR"(\.json(\.gz|\.zst)?(\.tmp)?$|profiler\w*\.db$|^msprof_\d+\.db$)"_s);
        const QString path = file.filePath();
        const Sniffed sniffed = sniff(path);
        const Form form = formOf(file.fileName(), sniffed.content);
        const bool isTimeline = sniffed.content == Content::Trace || sniffed.content == Content::Database;
        const bool shouldBeTimeline = file.fileName().contains(traceName) && sniffed.content != Content::OtherDatabase;
        if (isTimeline && file.fileName().contains(u"async_llm"_s))
            report(Problem::FrontEndTrace, path);
        else if (sniffed.content == Content::OtherJson && form == Form::Independent)
            reportOtherJson(path);
        else if (shouldBeTimeline && sniffed.content == Content::Empty)
            report(Problem::EmptyFile, path);
        else if (isTimeline || shouldBeTimeline) // if it is none, its import will name the cause
            found.push_back(candidateFor(path, sniffed, form));
    }

    static Candidate candidateFor(const QString& path, const Sniffed& sniffed, Form form)
    {
        const bool isDatabase = sniffed.content == Content::Database || sniffed.content == Content::OtherDatabase ||
                                (sniffed.content != Content::Trace && path.endsWith(u".db"_s, Qt::CaseInsensitive));
        return {form,
                {isDatabase ? SourceKind::AscendDatabase : SourceKind::ChromeJson, {path}, {}, path, sniffed.rank}};
    }

    /// Chooses among the forms that one folder yielded. Returns whether there was any.
    bool settle(Harvest& harvest, const QString& folder)
    {
        static const auto summary =
            namePattern(uR"(.*/(communication\.json|kernel_details\.csv|op_summary\w*\.csv))"_s);
        std::vector<Candidate>& candidates = harvest.candidates;
        if (const QStringList files = harvest.sideFiles.filter(summary); !files.isEmpty())
            candidates.push_back({Form::Summaries, {SourceKind::Summaries, {files.front()}, {}, folder, {}}});
        const auto isChosen = [&](const Candidate& candidate) { return candidate.source.files.contains(m_chosenFile); };
        if (std::any_of(candidates.begin(), candidates.end(),
                        [&](const Candidate& c) { return isChosen(c) && c.form != Form::Summaries; }))
            std::erase_if(candidates, std::not_fn(isChosen));
        Form best = Form::Independent;
        for (const Candidate& candidate : candidates)
            best = std::min(best, candidate.form);
        const bool hasOwnTrace = std::any_of(candidates.begin(), candidates.end(),
                                             [](const Candidate& c) { return c.form == Form::Independent; });
        for (Candidate& candidate : candidates) {
            if (candidate.form == Form::BrokenTimeline && best != Form::BrokenTimeline)
                report(Problem::Unreadable, candidate.source.path(),
                       Text::tr("it is damaged, so another form of this rank's timeline is shown"));
            if ((candidate.form != best && candidate.form != Form::Independent) ||
                (candidate.form == Form::Summaries && hasOwnTrace))
                continue;
            if (candidate.form != Form::Independent ||
                harvest.sideFiles.indexOf(namePattern(u".*/profiler_info.*"_s)) >= 0)
                attachSideFiles(candidate.source, harvest.sideFiles, folder);
            add(candidate.source);
        }
        return !candidates.empty();
    }

    static void attachSideFiles(Source& source, const QStringList& sideFiles, const QString& folder)
    {
        const QString& path = source.path();
        const auto sharedLength = [&](const QString& other) {
            return std::mismatch(path.begin(), path.end(), other.begin(), other.end()).first - path.begin();
        };
        source.sideFiles = sideFiles;
        std::stable_sort(source.sideFiles.begin(), source.sideFiles.end(),
                         [&](const QString& a, const QString& b) { return sharedLength(a) > sharedLength(b); });
        if (QFileInfo(path).path() != folder)
            source.home = folder;
    }

    void add(Source source)
    {
        if (m_added.contains(source.path()))
            return;
        m_added.insert(source.path());
        if (!source.rank)
            source.rank = rankOf(source, m_root);
        m_discovery.sources.push_back(std::move(source));
    }

    void reportUnparsed(const QString& path, const QStringList& names)
    {
        if (names.contains(u"FRAMEWORK"_s) || !names.filter(u"PROF_"_s).isEmpty()) {
            const QString module = path.endsWith(u"_ms"_s) ? u"mindspore"_s : u"torch_npu"_s;
            report(Problem::UnparsedData, path,
                   fill(u"python -c \"from %1.profiler.profiler import analyse; analyse('%2')\""_s, module, path));
        } else if (names.contains(u"host"_s) || !names.filter(u"device_"_s).isEmpty()) {
            report(Problem::UnparsedData, path, fill(u"msprof --export=on --output='%1'"_s, path));
        } else {
            report(Problem::Unreadable, path, Text::tr("the profiler made this folder but wrote no timeline into it"));
        }
    }

    /// One note covers them all, since a dump tool can leave thousands.
    void reportOtherJson(const QString& path)
    {
        if (m_firstOtherJson.isEmpty())
            m_firstOtherJson = path;
        report(Problem::NotATrace, m_firstOtherJson);
    }

    void report(Problem problem, const QString& path, const QString& detail = {})
    {
        m_discovery.diagnostics.add({.problem = problem, .source = path, .detail = detail});
    }

    Discovery& m_discovery;
    QString m_root;
    QString m_chosenFile;
    QString m_firstOtherJson;
    QSet<QString> m_visited;
    QSet<QString> m_added;
    QHash<QString, QString> m_homes;
    QHash<QString, bool> m_isHome;
};

} // namespace

Discovery discoverSources(const QStringList& inputs)
{
    Discovery discovery;
    FolderWalker walker(discovery);
    for (const QString& input : inputs)
        walker.addInput(input);
    std::sort(discovery.sources.begin(), discovery.sources.end(), [](const Source& a, const Source& b) {
        if (a.rank != b.rank)
            return a.rank.value_or(INT_MAX) < b.rank.value_or(INT_MAX);
        return naturalCompare(a.path(), b.path()) < 0;
    });
    return discovery;
}

} // namespace rankline
