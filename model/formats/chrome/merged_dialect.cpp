#include "model/formats/chrome/merged_dialect.h"

#include "model/base/limits.h"
#include "model/base/text.h"

#include <QRegularExpression>

namespace rankline {

namespace {

/// What a merger put before a process's name or id. It sorts like the ranks.
struct Owner {
    std::optional<int> number;
    QString tag;

    bool operator<(const Owner& other) const
    {
        return number != other.number ? number < other.number : naturalCompare(tag, other.tag) < 0;
    }
};

/// Also gives the process back the name that it had before the merge.
std::optional<Owner> takeOwner(const QString& pid, ProcessOutline& process)
{
    static const QRegularExpression named(
        uR"(^(?:Rank (\d{1,6}): |RANK (\d{1,6}) - )(.+?)(?: \(((?:CPU|GPU|NPU|XPU|MTIA)[^()]*)\))?$)"_s);
    static const QRegularExpression tagged(uR"(^\[(?:TP(\d{1,6}))?((?:-?(?:DP|PP|EP)\d+)*)\] )"_s);
    if (const auto match = named.match(process.name); match.hasMatch()) {
        process.name = match.captured(3);
        if (match.hasCaptured(4))
            process.label = match.captured(4);
        return Owner{match.captured(match.hasCaptured(1) ? 1 : 2).toInt()};
    }
    const auto match = tagged.match(pid);
    if (!match.hasMatch() || match.capturedLength() < 5)
        return std::nullopt;
    // A tensor rank is the rank only where there is no other dimension.
    if (match.captured(2).isEmpty())
        return Owner{match.captured(1).toInt()};
    return Owner{std::nullopt, match.captured(2) + u' ' + match.captured(1)};
}

} // namespace

void MergedDialect::describe(const Source& /*source*/, Outline& outline) const
{
    if (outline.ranks.size() > 1)
        return;
    std::map<Owner, std::vector<ProcessOutline*>> owners;
    for (auto& [pid, process] : outline.processes) {
        if (const std::optional<Owner> owner = takeOwner(pid, process))
            owners[*owner].push_back(&process);
    }
    if (owners.empty())
        return;
    outline.ranks.clear();
    for (const auto& [owner, processes] : owners) {
        const int part = int(outline.ranks.size());
        outline.ranks.push_back({owner.number, part, true});
        for (ProcessOutline* process : processes)
            process->part = part;
    }
}

} // namespace rankline
