#include "app/dialogs/palette_matches.h"

#include "app/dialogs/name_match.h"

namespace rankline {

void PaletteMatches::setEntries(PaletteEntries entries)
{
    beginResetModel();
    m_shown.clear();
    m_all.clear();
    append(std::move(entries));
    m_lastingCount = m_all.size();
    endResetModel();
}

void PaletteMatches::append(PaletteEntries entries)
{
    for (PaletteEntry& entry : entries) {
        QString name = entry.name.toCaseFolded();
        QString context = entry.context.toCaseFolded();
        m_all.push_back({std::move(entry), std::move(name), std::move(context)});
    }
}

void PaletteMatches::search(const QString& typed, PaletteEntries extra)
{
    beginResetModel();
    m_all.resize(m_lastingCount);
    append(std::move(extra));
    const NameMatcher matcher(typed);
    std::vector<int> scores(m_all.size());
    QSet<QString> lasting; // an extra entry may repeat one of them
    m_shown.clear();
    for (std::size_t n = 0; n < m_all.size(); ++n) {
        const Searchable& candidate = m_all[n];
        scores[n] =
            matcher.isEmpty() ? int(candidate.entry.isEnabled) : matcher.score(candidate.name, candidate.context);
        if (scores[n] == 0 || (n >= m_lastingCount && lasting.contains(candidate.name + candidate.context)))
            continue;
        if (n < m_lastingCount && m_all.size() > m_lastingCount)
            lasting << candidate.name + candidate.context;
        // What cannot be done now stays findable, but behind a match that is nearly as good.
        if (!candidate.entry.isEnabled)
            scores[n] -= scores[n] / 4;
        m_shown.push_back(n);
    }
    std::stable_sort(m_shown.begin(), m_shown.end(),
                     [&](std::size_t a, std::size_t b) { return scores[a] > scores[b]; });
    endResetModel();
}

QVariant PaletteMatches::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const PaletteEntry& shown = entry(index);
    if (role == Qt::AccessibleDescriptionRole)
        return QStringList{shown.context, shown.isEnabled ? shown.note : tr("not available now")}.join(u' ');
    return role == Qt::DisplayRole ? shown.name : QVariant();
}

} // namespace rankline
