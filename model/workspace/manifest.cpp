#include "model/workspace/manifest.h"

#include "model/base/error.h"
#include "model/base/system_path.h"
#include "model/base/text.h"

#include <QFileInfo>
#include <QSet>

#include <algorithm>
#include <map>
#include <set>

namespace rankline {

namespace {

/// A profile that was moved still has its file names and sizes.
QString likenessOf(const SourceEntry& entry)
{
    return QFileInfo(entry.source.path()).fileName() + u'/' + toText(entry.bytes);
}

void checkSameProfile(const Manifest& stored, const Manifest& found)
{
    QSet<QString> known;
    for (const SourceEntry& entry : stored.sources)
        known << entry.source.path() << likenessOf(entry);
    const auto isKnown = [&](const SourceEntry& entry) {
        return known.contains(entry.source.path()) || known.contains(likenessOf(entry)) ||
               liesIn(entry.source.path(), stored.inputs);
    };
    if (!stored.sources.empty() && std::none_of(found.sources.begin(), found.sources.end(), isKnown)) {
        throw Error(
            fill(Text::tr("The workspace belongs to another profile (%1). Choose another folder, or remove it first."),
                 stored.inputs.join(u", "_s)));
    }
}

/// Finds for each stored source the found one that takes its place.
class Successors {
public:
    Successors(const Manifest& stored, Manifest& found) : m_inputs(found.inputs)
    {
        QSet<QString> storedPaths;
        for (const SourceEntry& entry : stored.sources)
            storedPaths << entry.source.path();
        for (SourceEntry& entry : found.sources) {
            m_byPath[entry.source.path()] = &entry;
            if (storedPaths.contains(entry.source.path()))
                continue;
            m_newByHome.emplace(entry.source.home, &entry);
            m_newByLikeness.emplace(likenessOf(entry), &entry);
        }
    }

    /// The same file, another form of the same recording, or the same file in another place.
    SourceEntry* take(const SourceEntry& old)
    {
        if (const auto same = m_byPath.find(old.source.path()); same != m_byPath.end())
            return same->second;
        SourceEntry* next = liesIn(old.source.path(), m_inputs) ? takeFrom(m_newByHome, old.source.home) : nullptr;
        return next || QFile::exists(old.file()) ? next : takeFrom(m_newByLikeness, likenessOf(old));
    }

private:
    SourceEntry* takeFrom(std::multimap<QString, SourceEntry*>& entries, const QString& key)
    {
        for (auto entry = entries.lower_bound(key); entry != entries.end() && entry->first == key;) {
            SourceEntry* next = entry->second;
            entry = entries.erase(entry);
            if (m_taken.insert(next).second)
                return next;
        }
        return nullptr;
    }

    QStringList m_inputs;
    std::map<QString, SourceEntry*> m_byPath;
    std::multimap<QString, SourceEntry*> m_newByHome;
    std::multimap<QString, SourceEntry*> m_newByLikeness;
    std::set<const SourceEntry*> m_taken;
};

} // namespace

bool liesIn(const QString& path, const QStringList& folders)
{
    return std::any_of(folders.begin(), folders.end(), [&](const QString& folder) {
        return path.startsWith(folder, pathCase) &&
               (path.size() == folder.size() || path[folder.size()] == u'/' || folder.endsWith(u'/'));
    });
}

bool Manifest::isSameAs(const Manifest& other) const
{
    const auto identity = [](const SourceEntry& entry) {
        return std::tie(entry.key, entry.previousKey, entry.isStale);
    };
    return inputs == other.inputs &&
           std::equal(sources.begin(), sources.end(), other.sources.begin(), other.sources.end(),
                      [&](const SourceEntry& a, const SourceEntry& b) { return identity(a) == identity(b); }) &&
           std::equal(diagnostics.begin(), diagnostics.end(), other.diagnostics.begin(), other.diagnostics.end(),
                      [](const Diagnostic& a, const Diagnostic& b) {
                          // Other details are translated. This one is the archive's key.
                          return a.problem == b.problem && a.source == b.source &&
                                 (a.problem != Problem::NoProfileInArchive || a.detail == b.detail);
                      });
}

Manifest mergeManifests(const Manifest& stored, const Manifest& found,
                        const std::function<bool(const QString&)>& isImported)
{
    checkSameProfile(stored, found);
    Manifest merged = found;
    Successors successors(stored, merged);
    std::vector<SourceEntry> kept;
    bool isAnyRewritten = false;
    for (const SourceEntry& old : stored.sources) {
        SourceEntry* next = successors.take(old);
        if (next && next->key == old.key) {
            next->previousKey = old.previousKey;
        } else if (next) {
            next->previousKey = isImported(old.key) ? old.key : old.previousKey;
            isAnyRewritten |= next->source.path() == old.source.path();
        } else if (isImported(old.key) || isImported(old.previousKey) || !liesIn(old.source.path(), found.inputs)) {
            kept.push_back(old);
        }
    }

    QSet<QString> keptPaths;
    QStringList keptInputs;
    for (SourceEntry& entry : kept) {
        entry.isStale |= isAnyRewritten && !entry.isUnchanged();
        keptPaths << entry.source.path();
        merged.sources.push_back(entry);
    }
    for (const QString& input : stored.inputs) {
        const auto holdsIt = [&](const SourceEntry& entry) { return liesIn(entry.source.path(), {input}); };
        if (!liesIn(input, found.inputs) && std::any_of(kept.begin(), kept.end(), holdsIt))
            keptInputs << input;
    }
    merged.inputs.removeIf([&](const QString& input) { return liesIn(input, keptInputs); });
    merged.inputs += keptInputs;
    merged.inputs.sort();
    // Ranks without a number count up in this order, whichever of them were opened last.
    std::stable_sort(merged.sources.begin(), merged.sources.end(),
                     [](const SourceEntry& a, const SourceEntry& b) { return comesBefore(a.source, b.source); });

    std::erase_if(merged.diagnostics,
                  [&](const Diagnostic& diagnostic) { return keptPaths.contains(diagnostic.source); });
    std::copy_if(stored.diagnostics.begin(), stored.diagnostics.end(), std::back_inserter(merged.diagnostics),
                 [&](const Diagnostic& d) { return liesIn(d.source, keptInputs) && !liesIn(d.source, found.inputs); });
    return merged;
}

} // namespace rankline
