#include "model/import/ingest/staging/begins_and_ends.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"

#include <numeric>

namespace rankline {
namespace {

class Pairer {
public:
    /// Begins that wait for their end, each with the lane that its slice will go to.
    using Stack = std::vector<std::pair<StagedMark, StagedLane*>>;

    Pairer(StagedTrace& trace, const TimeFilter& filter, DiagnosticLog& diagnostics)
        : m_trace(trace), m_filter(filter), m_diagnostics(diagnostics)
    {
    }

    void pairThread(StagedThread& thread)
    {
        std::vector<StagedMark> marks = thread.beginsAndEnds.take();
        std::stable_sort(marks.begin(), marks.end(), [](const auto& a, const auto& b) { return a.time < b.time; });
        Stack open;
        for (const StagedMark& mark : marks)
            add(open, mark, m_trace.outline.labels[mark.label].role == Role::PythonFrame ? thread.python : thread.own);
        m_unclosed.insert(m_unclosed.end(), open.begin(), open.end());
    }

    void pairAsync()
    {
        const std::vector<StagedMark> marks = m_trace.asyncMarks.take();
        std::vector<std::uint32_t> order(marks.size());
        std::iota(order.begin(), order.end(), 0U);
        std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
            return std::tie(marks[a].value, marks[a].time, a) < std::tie(marks[b].value, marks[b].time, b);
        });
        Stack open;
        for (std::size_t i = 0; i < order.size(); ++i) {
            add(open, marks[order[i]], m_trace.threads[m_trace.asyncThreads[order[i]]].async);
            if (i + 1 == order.size() || marks[order[i + 1]].value != marks[order[i]].value) {
                m_unclosed.insert(m_unclosed.end(), open.begin(), open.end());
                open.clear();
            }
        }
    }

    void closeAtEndOfTrace()
    {
        if (m_unclosed.empty())
            return;
        for (const StagedThread& thread : m_trace.threads) {
            for (const auto* log : {&thread.own.slices, &thread.python.slices, &thread.instants}) {
                log->forEach([&](const StagedSlice& slice) {
                    if (m_filter.isPlausible(slice.start, slice.duration))
                        m_latest = std::max(m_latest, slice.end());
                });
            }
        }
        for (const auto& [begin, lane] : m_unclosed) {
            lane->slices.add({begin.time, m_latest - begin.time, begin.label, begin.event}, m_trace.spill);
            lane->additions.add({0, 0, 0, begin.event, Phase::Unfinished}, m_trace.spill);
            report(Problem::UnclosedBegin, begin);
        }
    }

private:
    void add(Stack& open, const StagedMark& mark, StagedLane& lane)
    {
        if (!m_filter.isPlausible(mark.time))
            return reportImpossibleTime(m_diagnostics, m_trace.outline.labels[mark.label], mark.time);
        m_latest = std::max(m_latest, mark.time);
        if (mark.phase == Phase::Begin || mark.phase == Phase::AsyncBegin) {
            if (open.size() >= 2 * limits::rowsPerLane)
                throw Error(fill(Text::tr("more than %1 slices overlap in one lane"), limits::rowsPerLane));
            open.emplace_back(mark, &lane);
            return;
        }
        if (open.empty())
            return report(Problem::UnmatchedEnd, mark);
        // A named end closes the innermost begin of that name; any other closes the innermost of all.
        const QString& name = m_trace.outline.labels[mark.label].name;
        auto closed = std::find_if(open.rbegin(), open.rend(), [&](const auto& begin) {
            return name.isEmpty() || m_trace.outline.labels[begin.first.label].name == name;
        });
        if (closed == open.rend())
            closed = open.rbegin();
        const auto [begin, beginLane] = *closed;
        open.erase(std::next(closed).base());
        beginLane->slices.add({begin.time, mark.time - begin.time, begin.label, begin.event}, m_trace.spill);
        beginLane->additions.add({0, mark.event, 0, begin.event, Phase::EndArguments}, m_trace.spill);
    }

    void report(Problem problem, const StagedMark& mark)
    {
        m_diagnostics.add({.problem = problem,
                           .detail = m_trace.outline.labels[mark.label].name.left(80),
                           .time = mark.time + m_filter.baseTime()});
    }

    StagedTrace& m_trace;
    const TimeFilter& m_filter;
    DiagnosticLog& m_diagnostics;
    Stack m_unclosed;
    Time m_latest = -timeLimit;
};

} // namespace

void pairBeginsAndEnds(StagedTrace& trace, const TimeFilter& filter, DiagnosticLog& diagnostics)
{
    Pairer pairer(trace, filter, diagnostics);
    for (StagedThread& thread : trace.threads)
        pairer.pairThread(thread);
    pairer.pairAsync();
    pairer.closeAtEndOfTrace();
}

void reportImpossibleTime(DiagnosticLog& diagnostics, const Label& label, Time recorded)
{
    diagnostics.add({.problem = Problem::ImpossibleTime,
                     .detail = label.name.left(40) + u" @ "_s + formatDecimal(recorded, microsecond)});
}

} // namespace rankline
