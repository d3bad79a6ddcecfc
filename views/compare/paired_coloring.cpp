#include "views/compare/paired_coloring.h"

namespace rankline {

PairedColoring::PairedColoring()
{
    connect(&m_job, &Job::failed, this, &PairedColoring::failed);
}

void PairedColoring::clear()
{
    m_job.cancel();
    m_changes.reset();
}

void PairedColoring::read(const std::shared_ptr<const Comparison>& comparison, QList<int> ranks)
{
    ranks.removeIf([this](int rank) { return isRead(rank); });
    if (ranks.isEmpty())
        return;
    m_job.start(
        [comparison, ranks, known = m_changes](const CancelToken& cancel) {
            NameChanges changes = findNameChanges(*comparison, ranks, cancel);
            if (known) {
                changes.byRank.insert(known->byRank.begin(), known->byRank.end());
                changes.knowsNoise &= known->knowsNoise;
            }
            return std::make_shared<const NameChanges>(std::move(changes));
        },
        [this](std::shared_ptr<const NameChanges> changes) {
            m_changes = std::move(changes);
            emit changed();
        });
}

std::shared_ptr<const NameChanges> PairedColoring::changesOf(const QList<int>& ranks) const
{
    return std::ranges::all_of(ranks, [this](int rank) { return isRead(rank); }) ? m_changes : nullptr;
}

} // namespace rankline
