#include "model/align/clock/clock_fit.h"

#include "model/base/median.h"

#include <Eigen/IterativeLinearSolvers>

// Iteratively reweighted least squares, with an equation for each call and, as unknowns, an offset and a drift for each
// rank and the true end of each op. Conjugate gradients solve them in time linear in the calls, which a factorisation
// would not for large groups.
// Errors are in microseconds and times in seconds, which makes a drift parts per million.

namespace rankline {
namespace {

using Unknowns = std::vector<double>;

constexpr double leastScale = 2;
constexpr double looseOpTrust = 0.02;
constexpr double usualDriftLimit = 200;
/// A large job is fitted to a sample. 48 ops place a rank to a seventh of the scatter of one, and all are checked
/// later.
constexpr std::size_t enoughEnds = 20'000;
constexpr std::size_t leastOpsOfGroup = 48;

/// A sparse linear system with more equations than unknowns.
class LeastSquares {
public:
    explicit LeastSquares(std::size_t unknowns) : m_squareSums(unknowns) {}

    void addEquation(double target) { m_targets.push_back(target); }
    /// To the last equation.
    void addTerm(std::size_t unknown, double factor)
    {
        m_terms.emplace_back(int(m_targets.size() - 1), int(unknown), factor);
        m_squareSums[unknown] += factor * factor;
    }

    /// An unknown that no equation has is zero.
    Unknowns solve()
    {
        // Columns of length one make the solver's test of convergence weigh all unknowns alike. It must be strict,
        // since stages that only messages connect add little to the sum however far off they are.
        constexpr double tolerance = 1e-5;
        constexpr double negligibleGradient = 3e-5; // in standard errors; going on would chase rounding
        constexpr int mostIterations = 600;         // enough to pass a correction along a pipeline of 300 stages
        Unknowns scales(m_squareSums.size());
        for (std::size_t n = 0; n < scales.size(); ++n)
            scales[n] = m_squareSums[n] > 0 ? 1 / std::sqrt(m_squareSums[n]) : 0;
        for (Eigen::Triplet<double>& term : m_terms)
            term = {term.row(), term.col(), term.value() * scales[std::size_t(term.col())]};
        Eigen::SparseMatrix<double> matrix(std::ssize(m_targets), std::ssize(scales));
        matrix.setFromTriplets(m_terms.begin(), m_terms.end());
        const Eigen::Map<const Eigen::VectorXd> targets(m_targets.data(), std::ssize(m_targets));

        Unknowns solution(scales.size());
        const double gradient = (matrix.transpose() * targets).norm();
        if (gradient <= negligibleGradient)
            return solution;
        Eigen::LeastSquaresConjugateGradient<Eigen::SparseMatrix<double>, Eigen::IdentityPreconditioner> solver(matrix);
        solver.setTolerance(std::max(tolerance, negligibleGradient / gradient)).setMaxIterations(mostIterations);
        const Eigen::VectorXd scaled = solver.solve(targets);
        for (std::size_t n = 0; n < solution.size(); ++n)
            solution[n] = scaled[Eigen::Index(n)] * scales[n];
        return solution;
    }

private:
    std::vector<Eigen::Triplet<double>> m_terms;
    std::vector<double> m_targets;
    std::vector<double> m_squareSums;
};

class ClockFit {
public:
    ClockFit(const Matching& matching, const std::vector<Chain>& chains, const ClockJumps& jumps,
             const CancelToken& cancel)
        : m_cancel(cancel), m_scales(2 * matching.groups().size(), leastScale)
    {
        for (const Chain& chain : chains) {
            const auto add = [&](int rank, std::size_t index) {
                const Time origin = matching.capture().at(rank).summary().range.start;
                m_ranks[rank] = {index,
                                 {chain.offsets.at(rank), 0, origin, jumps.value(rank)},
                                 middleOfCalls(matching.capture().at(chain.root))};
            };
            add(chain.root, 0);
            for (const ChainLink& link : chain.links) {
                const bool hasOwnClock = link.group != ChainLink::sameProcess;
                add(link.rank, hasOwnClock ? m_clockCount++ : m_ranks.at(link.parent).index);
                if (hasOwnClock)
                    m_links.push_back(link);
            }
        }
        m_solution.resize(2 * m_clockCount);
        m_driftOf.assign(m_clockCount, 0);
        std::size_t ends = 1;
        for (const MatchedGroup& group : matching.groups())
            ends += group.opCount * std::size_t(group.ranks.size());
        for (const MatchedGroup& group : matching.groups()) {
            for (const MatchedOp* op :
                 matching.sampleOf(group, std::max(leastOpsOfGroup, group.opCount * enoughEnds / ends)))
                observe(*op);
        }
    }

    void run()
    {
        constexpr double mostDriftError = 8;    // in ppm; a vaguer drift is worse than the parent's
        constexpr double significantErrors = 4; // among many ranks, some differ by three by chance
        constexpr int reweighings = 4;
        // First every rank that could show a drift is free to, and then only those that did.
        for (const bool mustBeSignificant : {false, true}) {
            const Unknowns before = m_solution;
            const std::vector<std::size_t> driftBefore = m_driftOf;
            const std::vector<Evidence> evidence = driftEvidence();
            for (const ChainLink& link : m_links) {
                const std::size_t rank = m_ranks.at(link.rank).index;
                const std::size_t parent = m_ranks.at(link.parent).index;
                const double drift = before[driftBefore[rank]];
                const double error = evidence[rank].standardError();
                const bool isOwn =
                    evidence[rank].isEnough() &&
                    (!mustBeSignificant || (error < mostDriftError &&
                                            std::abs(drift - before[driftBefore[parent]]) > significantErrors * error));
                m_driftOf[rank] = isOwn ? m_clockCount + rank : m_driftOf[parent];
                m_solution[m_clockCount + rank] = isOwn ? drift : 0;
            }
            for (int round = 0; round < reweighings; ++round) {
                m_cancel.check();
                reweigh();
                solve();
            }
        }
    }

    std::map<int, ClockMapping> clocks() const
    {
        std::map<int, ClockMapping> clocks;
        for (const auto& [number, rank] : m_ranks) {
            ClockMapping& clock = clocks[number] = rank.chained;
            const double drift = m_solution[m_driftOf[rank.index]];
            const double correction =
                m_solution[rank.index] + drift * double(clock.origin + clock.offset - rank.middle) / second;
            clock.offset += std::llround(correction * microsecond);
            clock.drift = drift * 1e-6;
        }
        return clocks;
    }

private:
    struct FittedRank {
        std::size_t index = 0; ///< of its clock; 0 for every root
        ClockMapping chained;
        Time middle = 0; ///< of its set's calls, from which times count
    };
    struct End {
        std::size_t rank = 0;
        double error = 0; ///< against the op's first member, under the chained offsets
        double weight = 1;
    };
    struct Op {
        std::size_t first = 0;
        std::size_t last = 0;
        std::size_t scale = 0; ///< twice its group, plus one if its members need not end together
        double time = 0;
    };
    /// How well a rank's ops in the group that placed it fix a slope.
    struct Evidence {
        double count = 0;
        double weight = 0;
        double timeSum = 0;
        double squareSum = 0;
        double earliest = HUGE_VAL;
        double latest = -HUGE_VAL;

        /// Over fewer ops or a shorter time, the scatter of the ends would pass for a slope.
        bool isEnough() const
        {
            constexpr double leastOps = 6;
            constexpr double leastSeconds = 0.5;
            return count >= leastOps && latest - earliest >= leastSeconds;
        }
        double standardError() const { return std::sqrt(2 / (squareSum - timeSum * timeSum / weight)); }
    };

    std::span<End> endsOf(const Op& op) { return {m_ends.data() + op.first, op.last - op.first}; }
    std::span<const End> endsOf(const Op& op) const { return {m_ends.data() + op.first, op.last - op.first}; }

    static Time middleOfCalls(const Rank& rank)
    {
        const auto& calls = rank.summary().collectives;
        return (calls.empty() ? rank.summary().range : TimeRange{calls.front().range.start, calls.back().range.end})
            .middle();
    }

    void observe(const MatchedOp& op)
    {
        const auto isFitted = [&](const Member& member) { return m_ranks.contains(member.rank); };
        if (!op.endsAllCalls() || !std::all_of(op.members.begin(), op.members.end(), isFitted))
            return;
        const FittedRank& firstRank = m_ranks.at(op.members.front().rank);
        const Time firstEnd = firstRank.chained.toAligned(op.call().range.end);
        const std::size_t first = m_ends.size();
        for (const Member& member : op.members) {
            const FittedRank& rank = m_ranks.at(member.rank);
            m_ends.push_back(
                {rank.index, double(rank.chained.toAligned(member.call->range.end) - firstEnd) / microsecond});
        }
        m_ops.push_back({first, m_ends.size(), std::size_t(2 * op.group + (op.call().endsTogether() ? 0 : 1)),
                         double(firstEnd - firstRank.middle) / second});
    }

    std::vector<Evidence> driftEvidence() const
    {
        std::vector<std::size_t> groupOf(m_clockCount);
        for (const ChainLink& link : m_links)
            groupOf[m_ranks.at(link.rank).index] = std::size_t(link.group);
        std::vector<Evidence> evidence(m_clockCount);
        for (const Op& op : m_ops) {
            const double weight = 1 / (m_scales[op.scale] * m_scales[op.scale]);
            for (const End& end : endsOf(op)) {
                Evidence& e = evidence[end.rank];
                if (groupOf[end.rank] == op.scale / 2)
                    e = {e.count + 1,
                         e.weight + weight,
                         e.timeSum + weight * op.time,
                         e.squareSum + weight * op.time * op.time,
                         std::min(e.earliest, op.time),
                         std::max(e.latest, op.time)};
            }
        }
        return evidence;
    }

    double remainingError(const Op& op, const End& end) const
    {
        return end.error + m_solution[end.rank] + m_solution[m_driftOf[end.rank]] * op.time;
    }

    /// Cauchy weights, on a scale for each group: ends agree far better within a host than across a network.
    void reweigh()
    {
        std::vector<double> residuals(m_ends.size());
        std::vector<std::vector<double>> byScale(m_scales.size());
        std::vector<int> opCounts(m_scales.size());
        std::vector<double> errors;
        for (const Op& op : m_ops) {
            errors.clear();
            for (const End& end : endsOf(op))
                errors.push_back(remainingError(op, end));
            const bool isPair = errors.size() == 2;
            const double centre = isPair ? (errors[0] + errors[1]) / 2 : median(errors);
            for (std::size_t n = 0; n < errors.size(); ++n) {
                residuals[op.first + n] = std::abs(errors[n] - centre) * (isPair ? std::sqrt(2.0) : 1);
                if (isPair || errors[n] != centre)
                    byScale[op.scale].push_back(residuals[op.first + n]);
            }
            ++opCounts[op.scale];
        }

        // A few ops can be fitted exactly, which says nothing about how well they agree.
        constexpr int fewOps = 8;
        const double usualScale = sigmasPerMedianDeviation * median(residuals);
        for (std::size_t n = 0; n < m_scales.size(); ++n)
            m_scales[n] = std::max(
                {sigmasPerMedianDeviation * median(byScale[n]), opCounts[n] < fewOps ? usualScale : 0, leastScale});
        for (const Op& op : m_ops) {
            const double variance = m_scales[op.scale] * m_scales[op.scale];
            for (std::size_t n = op.first; n < op.last; ++n)
                m_ends[n].weight = (op.scale % 2 ? looseOpTrust : 1) / (variance + residuals[n] * residuals[n] / 6);
        }
    }

    /// Solves for the step from the present solution, and from each op's weighted mean as its true end.
    void solve()
    {
        LeastSquares system(m_solution.size() + m_ops.size());
        std::size_t trueEnd = m_solution.size();
        for (const Op& op : m_ops) {
            double sum = 0;
            double weights = 0;
            for (const End& end : endsOf(op)) {
                sum += end.weight * remainingError(op, end);
                weights += end.weight;
            }
            for (const End& end : endsOf(op)) {
                const double root = std::sqrt(end.weight);
                system.addEquation(root * (sum / weights - remainingError(op, end)));
                system.addTerm(trueEnd, -root);
                if (end.rank != 0)
                    system.addTerm(end.rank, root);
                if (m_driftOf[end.rank] != 0)
                    system.addTerm(m_driftOf[end.rank], root * op.time);
            }
            ++trueEnd;
        }
        // A weak pull towards no drift decides where the data does not.
        for (std::size_t drift = m_clockCount; drift < m_solution.size(); ++drift) {
            system.addEquation(-m_solution[drift] / usualDriftLimit);
            system.addTerm(drift, 1 / usualDriftLimit);
        }
        const Unknowns step = system.solve();
        for (std::size_t n = 0; n < m_solution.size(); ++n)
            m_solution[n] += step[n];
    }

    const CancelToken& m_cancel;
    std::map<int, FittedRank> m_ranks;
    std::size_t m_clockCount = 1;
    std::vector<ChainLink> m_links;
    std::vector<Op> m_ops;
    std::vector<End> m_ends;
    std::vector<double> m_scales;
    Unknowns m_solution;                ///< an offset for each rank, then a drift for each
    std::vector<std::size_t> m_driftOf; ///< where a rank's drift is; the reference's offset, always zero, means none
};

} // namespace

std::map<int, ClockMapping> fitClocks(const Matching& matching, const std::vector<Chain>& chains,
                                      const ClockJumps& jumps, const CancelToken& cancel)
{
    if (chains.empty())
        return {};
    ClockFit fit(matching, chains, jumps, cancel);
    fit.run();
    return fit.clocks();
}

} // namespace rankline
