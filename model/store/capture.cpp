#include "model/store/capture.h"

#include "model/base/error.h"

namespace rankline {

const Rank* Capture::find(int number) const
{
    const auto found =
        std::partition_point(ranks.begin(), ranks.end(), [&](const Rank& rank) { return rank.number < number; });
    return found != ranks.end() && found->number == number ? &*found : nullptr;
}

const Rank& Capture::at(int number) const
{
    if (const Rank* rank = find(number))
        return *rank;
    throw Error(fill(Text::tr("There is no rank %1. The ranks are %2."), number, formatRanks(rankNumbers())));
}

QList<int> Capture::rankNumbers() const
{
    QList<int> numbers;
    for (const Rank& rank : ranks)
        numbers << rank.number;
    return numbers;
}

} // namespace rankline
