#include "model/findings/memory/out_of_memory.h"

#include "model/base/median.h"
#include "model/findings/memory/holders.h"
#include "model/import/formats/remedies.h"
#include "model/work/memory/growth.h"
#include "model/work/memory/live_memory.h"
#include "model/work/memory/owners.h"
#include "model/work/memory/purposes.h"
#include "model/work/memory/segment_map.h"

#include <set>

namespace rankline {
namespace {

// All are shares of what is allocated or reserved at the failure.
/// A full allocator has a tenth or so in holes. Closing fewer than these would only put the failure off a little,
/// unless more had fitted before.
constexpr double manyHoles = 0.2;
/// Less is not worth a sentence.
constexpr double notableShare = 0.1;
/// Less is a drift that every job has.
constexpr double leastPiledUp = 0.01;
/// A history is too short to rule a leak out if this much was allocated before it, by what runs in each step.
constexpr double mostUnseen = 0.25;
/// A request of this size is the reason itself, whatever else is live.
constexpr double hugeRequest = 0.5;
/// A step that needs this many times the usual is unlike the others.
constexpr double unusualNeed = 1.25;

bool isOfModel(Purpose purpose)
{
    return purpose == Purpose::Weights || purpose == Purpose::Gradients || purpose == Purpose::OptimizerState;
}

class FailureTeller {
public:
    FailureTeller(MemoryPool& pool, const CancelToken& cancel)
        : m_pool(pool), m_failure(pool.failures.back()), m_at(pool.levels[m_failure.level]),
          m_free(std::max<std::int64_t>(m_at.reserved - m_at.allocated, 0)), m_finding{.kind =
                                                                                           Finding::Kind::OutOfMemory,
                                                                                       .ranks = {pool.rank}}
    {
        findOwners(pool, cancel);
        const std::vector<Step>& steps = pool.owner.summary().steps;
        const int index = hostStepIndexAt(steps, m_at.time, false);
        m_earlierSteps = std::span(steps).first(std::size_t(std::max(index, 0)));
        m_step = index < 0 ? nullptr : &steps[std::size_t(index)];
        m_laterSteps = std::ssize(steps) - index - 1;
        m_leaks = findLeaks(pool, m_earlierSteps, m_failure.level, cancel);
        for (const Leak& leak : m_leaks) {
            for (const std::size_t block : leak.blocks) {
                m_piled[pool.allocations[block].stack] += pool.allocations[block].bytes;
                m_piledBytes += pool.allocations[block].bytes;
            }
        }
        addLostPile();
        measureSteps();
    }

    Finding tell()
    {
        // What the step needs beyond any that fitted, what piled up, and the holes compete for the blame.
        const std::int64_t excess = m_needs.empty() ? 0 : std::max<std::int64_t>(m_need - std::ranges::max(m_needs), 0);
        const bool leaks = isShare(m_piledBytes, leastPiledUp) && m_piledBytes >= excess;
        const bool wouldFit = m_free + headroom() >= m_failure.bytes;
        // An unknown limit lies anywhere below what was asked for.
        const bool mayFit = hitLimit() && 2 * m_free >= m_failure.bytes &&
                            std::ranges::any_of(m_pool.allocations, [&](const Allocation& block) {
                                return block.madeAt < m_firstLevel && block.bytes >= m_failure.bytes;
                            });
        const bool isInPieces = (wouldFit || mayFit) && m_free >= m_piledBytes && 2 * m_free >= excess;
        const bool fittedBefore = m_at.allocated + m_failure.bytes <= mostBefore(&MemoryLevel::allocated);
        if (isInPieces && (double(m_free) >= manyHoles * double(m_at.reserved) ||
                           (fittedBefore && !leaks && !isHistoryTooShort() && m_free >= m_failure.bytes &&
                            isShare(m_free, notableShare / 2))))
            tellFragmentation();
        else if (leaks)
            tellLeak();
        else if (isHistoryTooShort())
            tellDoubt();
        else
            tellPeak();
        if (m_finding.cause == u"fragmentation" && !wouldFit)
            m_details << Text::tr(
                "An allocation at least this large succeeded earlier. Whether the fragmented free memory would have "
                "been enough depends on the process's memory limit, which is not recorded.");
        if (m_finding.cause != u"fragmentation" && isShare(m_free, notableShare))
            m_details << fill(wouldFit || hitLimit()
                                  ? Text::tr("Besides, %1 were free in pieces. Expandable segments may win those back.")
                                  : Text::tr("Besides, %1 were free in pieces, which would not have been enough."),
                              formatBytes(m_free));
        if (m_finding.cause != u"leak" && isShare(m_piledBytes, notableShare))
            m_details << fill(Text::tr("Besides, %1 piled up over the steps."), formatBytes(m_piledBytes));
        tellCircumstances();
        m_finding.message = (QStringList{m_finding.claim} + m_details).join(u' ');
        m_finding.name = m_finding.source;
        m_finding.steps = m_step ? QList{m_step->number} : QList<int>();
        m_finding.evidence = placeOfLevel(m_pool, m_failure.level);
        return m_finding;
    }

private:
    bool isShare(std::int64_t bytes, double share) const
    {
        return bytes > 0 && double(bytes) >= share * double(m_at.allocated);
    }

    /// A block that is older than the history, and that the exception freed before the dump, has lost its stack.
    static bool hasLostStack(const Allocation& block)
    {
        return block.purpose == Purpose::Unknown && block.freedAt != Allocation::never;
    }

    void addLostPile()
    {
        std::set<std::int64_t> sizes;
        for (const Leak& leak : m_leaks) {
            for (const std::size_t block : leak.blocks) {
                sizes.insert(m_pool.allocations[block].bytes);
                m_hasEarlierPile |= m_pool.allocations[block].isEarlier;
            }
        }
        for (const Allocation& block : m_pool.allocations) {
            if (hasLostStack(block) && block.isLiveAt(m_failure.level) && sizes.contains(block.bytes)) {
                m_piledBytes += block.bytes;
                m_hasEarlierPile = true;
            }
        }
    }

    /// Before the step that failed.
    std::int64_t mostBefore(std::int64_t MemoryLevel::*total) const
    {
        return *std::ranges::max_element(std::span(m_pool.levels).first(m_firstLevel + 1), {}, total).*total;
    }

    /// A device that has more free than was asked for did not refuse: a limit did.
    bool hitLimit() const
    {
        return m_failure.deviceFree > m_failure.bytes + m_failure.bytes / 4 + (std::int64_t{64} << 20);
    }

    /// How much more the allocator could have reserved. A limit is not recorded, but it allowed the most so far.
    std::int64_t headroom() const
    {
        if (m_failure.deviceFree >= 0 && !hitLimit())
            return m_failure.deviceFree;
        return std::ranges::max_element(std::span(m_pool.levels).first(m_failure.level + 1), {}, &MemoryLevel::reserved)
                   ->reserved -
               m_at.reserved;
    }

    std::size_t firstLevelOf(const Step& step) const { return m_pool.levelAt(step.range.start - 1).value_or(0); }

    /// A step needs what it allocates above its start.
    void measureSteps()
    {
        // The first sets up what stays, or is cut off.
        for (const Step& step : m_earlierSteps.subspan(m_earlierSteps.size() > 1 ? 1 : 0)) {
            const std::size_t first = firstLevelOf(step);
            const auto own =
                std::span(m_pool.levels).subspan(first, m_pool.levelAt(step.range.end).value_or(first) - first + 1);
            m_needs.push_back(std::ranges::max_element(own, {}, &MemoryLevel::allocated)->allocated -
                              own.front().allocated);
        }
        m_firstLevel = m_step ? firstLevelOf(*m_step) : 0;
        m_need = m_at.allocated + m_failure.bytes - m_pool.levels[m_firstLevel].allocated;
    }

    bool isHistoryTooShort() const
    {
        std::int64_t unseen = 0;
        for (const auto& [stack, bytes] : stacksAt(m_pool, m_failure.level, [](const Allocation& block) {
                 return hasLostStack(block) ||
                        (block.isEarlier && (block.purpose == Purpose::Other || block.purpose == Purpose::Activations));
             }))
            unseen += bytes;
        return m_earlierSteps.size() < 3 && isShare(unseen, mostUnseen) && !isShare(m_failure.bytes, hugeRequest);
    }

    void conclude(const QString& cause, const QString& reason, const QString& remedy)
    {
        const QString request = formatBytes(m_failure.bytes);
        m_finding.cause = cause;
        m_finding.claim = fill(Text::tr("Rank %1 ran out of memory: %2"), m_pool.rank, reason);
        const QString asker = shortFrame(m_pool.sourceOf(m_failure.stack));
        const bool isBackward =
            m_failure.stack != noCaller && m_pool.frames[m_failure.stack].purpose == Purpose::Backward;
        const QString who = isBackward ? Text::tr("The backward pass") : asker.isEmpty() ? Text::tr("The job") : asker;
        m_details.prepend(
            m_step ? fill(Text::tr("%1 asked for %2 in step %3, with %4 allocated."), who, request, m_step->number,
                          formatBytes(m_at.allocated))
                   : fill(Text::tr("%1 asked for %2, with %3 allocated."), who, request, formatBytes(m_at.allocated)));
        const Remedy fix = remedyFor(remedy, m_pool.owner.summary());
        m_finding.hint = (fix.text + u' ' + fix.caveat).trimmed();
        m_finding.code = fix.code;
    }

    void tellLeak()
    {
        const Leak& worst = *std::ranges::max_element(m_leaks, {}, &Leak::bytesPerStep);
        std::int64_t rate = 0;
        for (const Leak& leak : m_leaks)
            rate += leak.bytesPerStep;
        std::set<CallerId> kinds;
        for (const auto& [stack, bytes] : m_piled) {
            if (stack != noCaller && m_pool.frames[stack].purpose == Purpose::Activations &&
                isShare(bytes, leastPiledUp))
                kinds.insert(stack);
        }
        // An output is one tensor, or a few. What many lines of a model allocate is held by its graph.
        constexpr std::size_t mostOutputs = 2;
        const bool keepsGraph = kinds.size() > mostOutputs;
        const QString caller = commonSource(m_pool, m_piled, true);
        m_finding.source = keepsGraph ? caller : commonSource(m_pool, m_piled);
        const QString name = shortName(shortFrame(m_finding.source.isEmpty() ? worst.name : m_finding.source));
        m_details << fill(
            m_hasEarlierPile ? Text::tr("%1 had piled up by then, from before the history and from %2 of its %3 steps.")
                             : Text::tr("%1 had piled up by then, from %2 of the %3 steps before."),
            formatBytes(m_piledBytes), worst.keepingSteps, worst.steps);
        if (caller != m_finding.source)
            m_details << fill(Text::tr("The model is called in %1."), shortFrame(caller));
        conclude(u"leak"_s,
                 fill(keepsGraph ? Text::tr("each step keeps another %1, the activations of the pass in %2.")
                                 : Text::tr("each step keeps another %1 that %2 allocates."),
                      formatBytes(rate), name.isEmpty() ? Text::tr("code outside any operator") : name),
                 keepsGraph ? u"leak/graph"_s : u"leak"_s);
    }

    void tellFragmentation()
    {
        const SegmentMap map = segmentMapAt(m_pool, m_failure.level);
        StackBytes pins;
        std::int64_t pinning = 0;
        std::int64_t blocks = 0;
        std::int64_t inEmpty = 0;
        int pinned = 0;
        for (const SegmentMap::Segment& segment : map.segments) {
            const std::int64_t held = segment.bytes - segment.freeBytes;
            inEmpty += held == 0 ? segment.bytes : 0;
            if (held == 0 || double(segment.freeBytes) < notableShare * double(segment.bytes))
                continue;
            ++pinned;
            pinning += held;
            for (const SegmentMap::Piece& piece : segment.pieces) {
                if (piece.block) {
                    pins[piece.block->stack] +=
                        std::int64_t(double(segment.freeBytes) * double(piece.bytes) / double(held));
                    ++blocks;
                }
            }
        }
        m_finding.source = commonSource(m_pool, pins);
        // Before it fails, the allocator gives back every empty segment that it may.
        const bool isInPools = map.areRecorded && 2 * inEmpty > m_free;
        if (!map.areRecorded)
            m_details << Text::tr("A trace does not record the segments. A snapshot would show the pieces.");
        else if (isInPools)
            m_details << fill(Text::tr("Of the free memory, %1 is in empty segments held by a captured graph or "
                                       "another private memory pool."),
                              formatBytes(inEmpty));
        else
            m_details << fill(
                Text::tr("The largest piece has %1. Segments with holes: %2, pinned by %3 blocks of %4 in all."),
                formatBytes(map.largestHole()), pinned, blocks, formatBytes(pinning));
        if (map.areRecorded && !isInPools && !m_finding.source.isEmpty())
            m_details << fill(Text::tr("Above all, these come from %1."), shortFrame(m_finding.source));
        if (map.areRecorded && !isInPools && map.largestHole() >= m_failure.bytes)
            m_details << Text::tr("The largest free block could not be used, because it belongs to another stream or "
                                  "memory pool, or the allocator may not split it.");
        if (m_free < m_failure.bytes && m_free + headroom() >= m_failure.bytes)
            m_details << fill(
                Text::tr("Together with the %1 that was not yet reserved, the free memory would have been enough."),
                formatBytes(headroom()));
        const bool expands = std::ranges::any_of(map.segments, &SegmentMap::Segment::isExpandable);
        conclude(u"fragmentation"_s, fill(Text::tr("%1 were free, but in pieces."), formatBytes(m_free)),
                 isInPools ? u"pools"_s
                 : expands ? u"pinned-pages"_s
                           : u"fragmentation"_s);
    }

    void tellDoubt()
    {
        m_finding.source = commonSource(m_pool, stacksAt(m_pool, m_failure.level, &Allocation::isEarlier));
        m_details << fill(Text::tr("The allocated memory consisted of: %1."),
                          purposesText(purposesAt(m_pool, m_failure.level)));
        conclude({}, Text::tr("its history is too short to tell a leak from a peak."), u"short-history"_s);
    }

    void tellPeak()
    {
        const auto purposes = purposesAt(m_pool, m_failure.level);
        const Purpose largest = purposes.empty() ? Purpose::Other : purposes.front().first;
        std::int64_t ofModel = 0;
        for (const auto& [purpose, bytes] : purposes)
            ofModel += isOfModel(purpose) ? bytes : 0;
        if (!purposes.empty())
            m_details << fill(Text::tr("The allocated memory consisted of: %1."), purposesText(purposes));
        const std::int64_t usual = m_needs.empty() ? 0 : median(m_needs);
        const bool isHuge = isShare(m_failure.bytes, hugeRequest);
        const bool isUnlike =
            !m_needs.empty() && double(m_need) > unusualNeed * double(usual) && isShare(m_need - usual, notableShare);
        const bool isModel = !isUnlike && isShare(ofModel, 0.5);
        const StackBytes stacks = stacksAt(m_pool, m_failure.level, [&](const Allocation& block) {
            return isUnlike ? block.madeAt > m_firstLevel : block.purpose == largest;
        });
        m_finding.source = isHuge ? m_pool.sourceOf(m_failure.stack) : QString();
        if (m_finding.source.isEmpty())
            m_finding.source = commonSource(m_pool, stacks);
        if (m_finding.source.isEmpty())
            m_finding.source = m_pool.sourceOf(m_failure.stack);
        else if (!isHuge)
            m_details << fill(
                isUnlike ? Text::tr("Most of what this step allocated comes from %1.")
                         : Text::tr("Most of the memory in the largest of these categories was allocated by %1."),
                shortFrame(m_finding.source));
        // The remedy goes by what the step added, or else by all that is live.
        std::int64_t addedToModel = 0;
        for (const Allocation& block : m_pool.allocations)
            addedToModel += block.madeAt > m_firstLevel && block.isLiveAt(m_failure.level) && isOfModel(block.purpose)
                                ? block.bytes
                                : 0;
        if (isUnlike && 2 * addedToModel > m_need)
            m_details << fill(Text::tr("The step added %1 of weights, gradients and optimizer state."),
                              formatBytes(addedToModel));
        if (isUnlike && m_step)
            return conclude(u"peak"_s,
                            fill(Text::tr("step %1 needed at least %2, where the steps before it usually took %3."),
                                 m_step->number, formatBytes(m_need), formatBytes(usual)),
                            2 * addedToModel > m_need ? u"peak/model"_s : u"peak/unlike"_s);
        tellLikeness();
        if (isHuge)
            return conclude(u"peak"_s, fill(Text::tr("one tensor of %1 did not fit."), formatBytes(m_failure.bytes)),
                            u"peak/request"_s);
        if (isModel)
            return conclude(u"peak"_s,
                            fill(Text::tr("weights, gradients and optimizer state took %1."), formatBytes(ofModel)),
                            u"peak/model"_s);
        const QString most = formatBytes(purposes.empty() ? 0 : purposes.front().second);
        conclude(u"peak"_s,
                 largest == Purpose::Unknown ? fill(Text::tr("what was allocated before the recording took %1."), most)
                                             : fill(Text::tr("%1 took %2."), purposeText(largest).toLower(), most),
                 largest == Purpose::KeyValueCache ? u"peak/cache"_s : u"peak"_s);
    }

    void tellLikeness()
    {
        if (m_needs.empty()) {
            m_details << Text::tr("No whole step was recorded before it.");
            return;
        }
        const std::int64_t before =
            m_pool.levels[firstLevelOf(m_earlierSteps[m_earlierSteps.size() > 1 ? 1 : 0])].allocated;
        const std::int64_t now = m_pool.levels[m_firstLevel].allocated;
        m_details << (!isShare(now - before, notableShare)
                          ? Text::tr("This step was like those before it, so the job runs at its limit.")
                          : fill(m_earlierSteps.size() == 1
                                     ? Text::tr("The previous step fit in memory because it started with %1 allocated, "
                                                "while this step started with %2.")
                                     : Text::tr("The memory allocated at the start of a step grew from %1 to %2, as "
                                                "tensors were replaced by larger ones."),
                                 formatBytes(before), formatBytes(now)));
    }

    void tellCircumstances()
    {
        const std::int64_t mostReserved = mostBefore(&MemoryLevel::reserved);
        if (hitLimit())
            m_details << fill(Text::tr("The device had %1 free, so a limit on the process refused it."),
                              formatBytes(m_failure.deviceFree));
        else if (m_failure.deviceFree >= 0 && isShare(mostReserved - m_at.reserved - m_failure.bytes, notableShare))
            m_details << fill(Text::tr("The allocator had been able to reserve %1 earlier, so another process or "
                                       "library has since taken some of the device's memory."),
                              formatBytes(mostReserved));
        if (m_pool.failures.size() > 1)
            m_details << fill(Text::tr("This is the last of %1 failed requests."), m_pool.failures.size());
        if (m_laterSteps > 0)
            m_details << Text::tr("The job went on afterwards.");
    }

    const MemoryPool& m_pool;
    const FailedRequest& m_failure;
    const MemoryLevel& m_at;
    std::int64_t m_free;
    Finding m_finding;
    QStringList m_details;
    std::span<const Step> m_earlierSteps;
    const Step* m_step = nullptr;
    std::ptrdiff_t m_laterSteps = 0;
    std::vector<Leak> m_leaks;
    StackBytes m_piled;
    std::int64_t m_piledBytes = 0;
    bool m_hasEarlierPile = false;
    std::vector<std::int64_t> m_needs; ///< of the earlier steps
    std::int64_t m_need = 0;
    std::size_t m_firstLevel = 0; ///< of the failing step
};

} // namespace

Finding explainFailure(MemoryPool& pool, const CancelToken& cancel)
{
    return FailureTeller(pool, cancel).tell();
}

} // namespace rankline
