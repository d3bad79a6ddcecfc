#include "app/commands/command.h"
#include "app/commands/terminal.h"
#include "model/findings/advice/cause_rule.h"
#include "model/findings/predict/what_if.h"
#include "model/run/what_if_answer.h"

namespace rankline {

namespace {

QList<Change> changesOf(const Invocation& invocation)
{
    QList<Change> changes;
    if (invocation.has(u"balance"_s))
        changes << Change{.kind = Change::Kind::Balance};
    for (const QString& ranks : invocation.values(u"like-peers"_s))
        changes << Change{.kind = Change::Kind::LikePeers, .ranks = parseRanks(ranks)};
    for (const QString& scale : invocation.values(u"scale"_s))
        changes << parseScale(scale);
    for (const QString& factor : invocation.values(u"transfer"_s))
        changes << Change{.kind = Change::Kind::Transfer, .factor = parseFactor(factor)};
    for (const QString& cause : invocation.values(u"fix"_s).join(u',').split(u',', Qt::SkipEmptyParts))
        changes << Change{.kind = Change::Kind::Fix, .glob = causeRuleNamed(cause).cause};
    if (invocation.has(u"micro-batches"_s))
        changes << Change{.kind = Change::Kind::MicroBatches,
                          .factor = double(invocation.number(u"micro-batches"_s, 1, 1))};
    if (invocation.has(u"without-profiler"_s))
        changes << Change{.kind = Change::Kind::WithoutProfiler};
    return changes;
}

void runWhatIf(Invocation& invocation)
{
    const bool asCsv = invocation.wantsCsv();
    const QList<Change> changes = changesOf(invocation);
    const auto run = invocation.openRun(Invocation::Warnings::All);
    const auto [steps, sentence, caveats, recorded, predicted, hasSteps] = answerWhatIf(*run, changes);
    if (invocation.has(u"json"_s)) {
        return invocation.printAnswer({{u"recorded_step_ns"_s, qint64(recorded)},
                                       {u"predicted_step_ns"_s, qint64(predicted)},
                                       {u"steps"_s, toJson(steps)},
                                       {u"caveats"_s, QJsonArray::fromStringList(caveats)}});
    }
    for (const QString& caveat : caveats)
        printMessage(caveat);
    if (asCsv)
        return printBytes(toCsv(steps).toUtf8());
    for (const Change& change : changes)
        printLine(change.text());
    printLine(sentence);
    if (hasSteps) {
        printLine();
        printTable(steps);
    }
}

} // namespace

Command whatIfCommand()
{
    return {u"whatif"_s,
            Text::tr("Predict the step time after a change"),
            {{u"scale"_s,
              Text::tr("Multiply by FACTOR the time of the matching slices, of the slices inside them, and of the "
                       "device tasks they launch. A factor of 0 removes them."),
              u"GLOB=FACTOR[@RANKS]"_s},
             {u"transfer"_s, Text::tr("Multiply the time of every transfer. 0.5 is twice the bandwidth."), u"FACTOR"_s},
             {u"like-peers"_s, Text::tr("Let these ranks do no more work than their peers."), u"RANKS"_s},
             {u"balance"_s, Text::tr("Make slow ranks like their peers, and share uneven work out evenly.")},
             {u"fix"_s, Text::tr("Make the usual fix of this cause. \"summary --of advice\" lists the causes."),
              u"CAUSE"_s},
             {u"micro-batches"_s, Text::tr("Split a pipeline's batch into this many micro-batches."), u"N"_s},
             {u"without-profiler"_s, Text::tr("Take the profiler's own overhead out, as the report does.")},
             Invocation::csvOption()},
            runWhatIf};
}

} // namespace rankline
