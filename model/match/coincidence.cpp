#include "model/match/pairing.h"

#include "model/base/median.h"

namespace rankline {
namespace {

constexpr Time coincidenceTolerance = 150 * microsecond;

bool canBeOneMessage(const CallSequence::Entry& a, const CallSequence::Entry& b)
{
    return a.call && b.call && a.kind == b.kind && !(a.call->isSend() && b.call->isSend()) &&
           !(a.call->isReceive() && b.call->isReceive()) && (a.size == b.size || a.size < 0 || b.size < 0);
}

/// The call of `base` that can be the other end of `entry` and ends closest to it, within the tolerance.
std::optional<int> coincidingCall(const CallSequence::Entry& entry, const CallSequence& base, Time offset)
{
    const int nearest = nearestEnd(base, entry.end + offset);
    for (const int index : {nearest, nearest - 1, nearest + 1}) {
        if (index >= 0 && index < base.size() && canBeOneMessage(entry, base[index]) &&
            std::abs(base[index].end - entry.end - offset) <= coincidenceTolerance)
            return index;
    }
    return std::nullopt;
}

/// Grows with the calls around `centre` that coincide, and with how closely they do.
double supportFor(const CallSequence& own, const CallSequence& base, int centre, Time offset)
{
    constexpr int reach = 24;
    double support = 0;
    for (int i = std::max(0, centre - reach); i < std::min(own.size(), centre + reach); ++i) {
        if (const auto j = coincidingCall(own[i], base, offset)) {
            const double miss = double(std::abs(base[*j].end - own[i].end - offset)) / coincidenceTolerance;
            support += (own[i].step == base[*j].step ? 1 : 0.7) * (1 - miss / 2);
        }
    }
    return support;
}

} // namespace

Pairing pairByCoincidence(const CallSequence& own, const CallSequence& base, std::optional<Time> knownOffset)
{
    constexpr int trialCalls = 4;
    constexpr int reach = 512;
    constexpr double leastSupport = 2.5;
    const int centre = own.size() / 2;
    Pairing pairing{.offset = knownOffset.value_or(0), .tolerance = coincidenceTolerance};
    if (!knownOffset) {
        double best = supportFor(own, base, centre, 0);
        for (int i = std::max(0, centre - trialCalls); i < std::min(own.size(), centre + trialCalls); ++i) {
            for (int j = std::max(0, base.size() / 2 - reach); j < std::min(base.size(), base.size() / 2 + reach);
                 ++j) {
                const Time offset = base[j].end - own[i].end;
                const double support = canBeOneMessage(own[i], base[j]) ? supportFor(own, base, centre, offset) : 0;
                if (support > best)
                    std::tie(best, pairing.offset) = std::pair(support, offset);
            }
        }
        if (best < leastSupport)
            return {};
    }

    // Outwards from the centre, following the drift.
    std::vector<bool> taken(base.entries.size());
    for (const int direction : {-1, 1}) {
        Time offset = pairing.offset;
        for (int i = direction > 0 ? centre : centre - 1; i >= 0 && i < own.size(); i += direction) {
            const auto j = coincidingCall(own[i], base, offset);
            if (!j || taken[std::size_t(*j)])
                continue;
            taken[std::size_t(*j)] = true;
            pairing.pairs.emplace_back(i, *j);
            offset += (base[*j].end - own[i].end - offset) / 4;
        }
    }
    std::sort(pairing.pairs.begin(), pairing.pairs.end());
    return pairing;
}

} // namespace rankline
