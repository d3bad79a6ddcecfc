#include "model/explore/slice_story.h"

#include "model/base/text.h"
#include "model/explore/call_stack.h"
#include "model/explore/flow_chain.h"
#include "model/explore/free_gap.h"

namespace rankline {
namespace {

class StoryTeller {
public:
    StoryTeller(const RankFile& file, int rank) : m_file(file), m_labels(file.labels()), m_rank(rank) {}

    const Label& labelOf(const PlacedSlice& placed) const { return m_labels->at(placed.slice.label); }

    Table facts(const PlacedSlice& placed, Time start) const
    {
        using Type = TableColumn::Type;
        const auto unlessInstant = [&](Time time) {
            return placed.depth == instantDepth ? QVariant() : timeCell(time);
        };
        const Lane& lane = m_file.lane(placed.lane);
        const Collective* call = m_file.collective(placed.id);
        Table table{{{u"duration_ns"_s, Text::tr("Duration"), Type::Duration},
                     {u"self_ns"_s, Text::tr("Self time"), Type::Duration},
                     {u"start_ns"_s, Text::tr("Start"), Type::Instant},
                     {u"rank"_s, Text::tr("Rank"), Type::Number},
                     {u"lane"_s, Text::tr("Lane")},
                     {u"category"_s, Text::tr("Category")},
                     {u"group_name"_s, Text::tr("Group")},
                     {u"step"_s, Text::tr("Step"), Type::Number},
                     {u"recorded_at"_s, Text::tr("Recorded at")}}};
        table.rows.push_back(
            {{unlessInstant(placed.slice.duration), unlessInstant(placed.slice.self), timeCell(start), m_rank,
              QString(lane.process + u" / "_s + lane.thread), labelOf(placed).category,
              call ? m_file.summary().groups[std::size_t(call->group)].name : QVariant(),
              call && call->step >= 0 ? call->step : QVariant(), QString(toText(placed.slice.start) + u" ns"_s)},
             Destination{m_rank, placed.id}});
        return table;
    }

    StorySection endOfGap(const FreeGap& gap) const
    {
        StorySection section = titled(Text::tr("What ended the gap"));
        if (gap.launch)
            add(section, *gap.launch, Text::tr("launch"));
        if (gap.nextWork)
            add(section, *gap.nextWork, m_file.lane(gap.nextWork->lane).thread);
        if (!gap.nextWork)
            section.notes << Text::tr("No device work starts where this gap ends.");
        else if (!gap.launch)
            section.notes << whyNoLaunch(m_file, gap.nextWork->id);
        return section;
    }

    StorySection hostDuring(const FreeGap& gap) const
    {
        StorySection section = titled(Text::tr("On the host meanwhile, by self time"));
        for (const auto& [lane, work] : gap.host) {
            section.slices.rows.push_back({{work.name, m_file.lane(lane).thread, timeCell(work.self)},
                                           Destination{m_rank, work.longestSlice.id}});
        }
        if (gap.host.empty())
            section.notes << Text::tr("No host thread recorded anything. Record Python stacks to see what ran.");
        return section;
    }

    StorySection flow(SliceId id) const
    {
        StorySection section = titled(Text::tr("Flow"));
        const FlowChain chain = flowChain(m_file, id);
        for (const PlacedSlice& placed : chain.slices) {
            const bool isInferred = std::ranges::any_of(chain.links, [&](const FlowLink& link) {
                return link.target.id == placed.id && link.kind == FlowLink::Kind::Inferred;
            });
            const Lane& lane = m_file.lane(placed.lane);
            const QString place = lane.role == LaneRole::Host ? QString() : lane.thread;
            add(section, placed, isInferred ? fill(Text::tr("%1 (inferred from ids)"), place) : place);
        }
        if (chain.truncated)
            section.notes << Text::tr("It launched more than is listed. Select a slice inside it.");
        if (const QString why = whyNoLaunch(m_file, id); !why.isEmpty())
            section.notes << why;
        return section;
    }

    StorySection callers(const PlacedSlice& placed) const
    {
        StorySection section = titled(Text::tr("Call stack, innermost first"));
        const std::vector<PlacedSlice> stack = callStack(m_file, placed);
        for (auto caller = stack.rbegin(); caller != stack.rend(); ++caller)
            add(section, *caller, {});
        if (stack.empty())
            section.notes << Text::tr("Nothing encloses this slice, and no flow leads to or from it.");
        return section;
    }

private:
    static StorySection titled(const QString& title)
    {
        return {title, Table{{{u"name"_s, Text::tr("Name")},
                              {u"remark"_s, Text::tr("Lane")},
                              {u"time_ns"_s, Text::tr("Duration"), TableColumn::Type::Duration}}}};
    }

    void add(StorySection& section, const PlacedSlice& placed, const QString& remark) const
    {
        section.slices.rows.push_back(
            {{labelOf(placed).name, remark, timeCell(placed.slice.duration)}, Destination{m_rank, placed.id}});
    }

    const RankFile& m_file;
    Block<Label> m_labels;
    int m_rank;
};

} // namespace

SliceStory readSliceStory(const std::shared_ptr<const Capture>& capture, int rank, const PlacedSlice& placed,
                          ClockMapping clock, Time origin, const CancelToken& cancel)
{
    const RankFile& file = *capture->at(rank).file;
    const StoryTeller teller(file, rank);
    SliceStory story{.slice = {rank, placed.id},
                     .name = teller.labelOf(placed).name,
                     .facts = teller.facts(placed, clock.toAligned(placed.slice.start) - origin),
                     .arguments = file.arguments(placed.slice)};
    if (teller.labelOf(placed).role == Role::Free) {
        const FreeGap gap = explainGap(capture, rank, placed.slice.range(), cancel);
        story.sections = {teller.endOfGap(gap), teller.hostDuring(gap)};
        return story;
    }
    cancel.check();
    if (StorySection flow = teller.flow(placed.id); !flow.slices.rows.empty() || !flow.notes.isEmpty())
        story.sections.push_back(std::move(flow));
    cancel.check();
    if (StorySection callers = teller.callers(placed); !callers.slices.rows.empty() || story.sections.empty())
        story.sections.push_back(std::move(callers));
    return story;
}

} // namespace rankline
