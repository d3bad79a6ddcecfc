#include "app/commands/command.h"
#include "app/commands/compare_output.h"
#include "app/commands/terminal.h"
#include "model/compare/comparison_text.h"
#include "model/compare/gate.h"
#include "model/compare/tables/change_tables.h"
#include "model/query/requests.h"
#include "model/workspace/opening.h"
#include "views/report/html_page.h"

#include <QFileInfo>

namespace rankline {
namespace {

constexpr int defaultChangeRows = 12;

/// As a share of the base's step.
std::optional<double> parseSlowdownLimit(const Invocation& invocation)
{
    if (!invocation.has(u"fail-above"_s))
        return {};
    const QString text = invocation.value(u"fail-above"_s).trimmed();
    bool isNumber = false;
    const double percent = text.endsWith(u'%') ? text.chopped(1).toDouble(&isNumber) : 0;
    // A bare 0.03 could mean 3%.
    if (!isNumber || !std::isfinite(percent) || percent < 0)
        throw UsageError(
            fill(Text::tr("--fail-above takes a percentage with its sign, such as 3%, not \"%1\"."), text));
    return percent / 100;
}

/// The side's own option, such as --base-ranks, or else the one for both.
QString optionOfSide(const Invocation& invocation, Which which, const QString& name)
{
    const QString own = (which == Which::Base ? u"base-"_s : u"new-"_s) + name;
    return invocation.has(own) ? own : name;
}

Scope scopeOfSide(const Invocation& invocation, Which which)
{
    Scope scope;
    if (const QString option = optionOfSide(invocation, which, u"ranks"_s); invocation.has(option))
        scope.ranks = parseRanks(invocation.value(option));
    if (const QString option = optionOfSide(invocation, which, u"step"_s); invocation.has(option))
        scope.steps = parseRanks(invocation.value(option));
    return scope;
}

/// The profiles that the command names, of which nothing is opened before sides() is asked.
class ComparedProfiles {
public:
    explicit ComparedProfiles(const Invocation& invocation)
        : m_scopes{scopeOfSide(invocation, Which::Base), scopeOfSide(invocation, Which::New)},
          m_base(invocation.with({invocation.paths().mid(0, 1),
                                  invocation.paths().size() == 1 ? u"workspace"_s : u"base-workspace"_s,
                                  optionOfSide(invocation, Which::Base, u"capture"_s)})),
          m_new(invocation.with(
              {{invocation.paths().back()}, u"workspace"_s, optionOfSide(invocation, Which::New, u"capture"_s)}))
    {
        if (invocation.paths().size() > 2)
            throw UsageError(
                Text::tr("Name two profiles, the base and the new one. Put several files of one into a folder."));
        checkWorkspacesApart({m_base.paths(), invocation.value(u"base-workspace"_s)},
                             {m_new.paths(), invocation.value(u"workspace"_s)});
        const auto captureOf = [&](Which which) {
            return invocation.number(optionOfSide(invocation, which, u"capture"_s), -1, 0); // -1 for the newest
        };
        m_isOneRun = QFileInfo(invocation.paths().front()) == QFileInfo(invocation.paths().back()) &&
                     captureOf(Which::Base) == captureOf(Which::New);
        if (invocation.paths().size() == 1 && m_isOneRun && m_scopes.base == m_scopes.next) {
            throw UsageError(Text::tr("Name a second profile, or two steps, ranks or captures of this one, as with "
                                      "--base-step 2 --new-step 5."));
        }
    }

    Both<Side> sides()
    {
        const Side next = sideOf(m_new, m_scopes.next);
        if (!m_isOneRun && m_base.paths() == m_new.paths() && m_scopes.base == m_scopes.next &&
            m_base.captureIndex() == m_new.captureIndex())
            throw UsageError(
                fill(Text::tr("Both sides are capture %1, which is the newest. Name another."), m_new.captureIndex()));
        if (m_isOneRun)
            return {{next.run, next.name, m_scopes.base, next.earlierCycles}, next};
        return {sideOf(m_base, m_scopes.base), next};
    }

    void checkExportTarget(const QString& path)
    {
        m_new.open().checkExportTarget(path);
        if (!m_isOneRun)
            m_base.open().checkExportTarget(path);
    }

private:
    static Side sideOf(Invocation& profile, const Scope& scope)
    {
        Side side{profile.openRun(Invocation::Warnings::All), profile.open().name(), scope};
        if (!profile.namesCapture())
            side.earlierCycles = profile.open().earlierCyclesOf(side.run->capture());
        return side;
    }

    Both<Scope> m_scopes;
    Invocation m_base;
    Invocation m_new;
    bool m_isOneRun = false;
};

QJsonObject comparisonJson(const Comparison& comparison)
{
    QJsonArray causes = toJson(causesTable(comparison));
    for (qsizetype row = 0; row < causes.size(); ++row) {
        QJsonObject cause = causes[row].toObject();
        cause[u"ranks"] = ranksJson(comparison.causes[std::size_t(row)].ranks);
        causes[row] = cause;
    }
    return {{u"base"_s, comparison.titles.base},
            {u"new"_s, comparison.titles.next},
            {u"base_capture"_s, comparison.sides.base.run->capture().index},
            {u"new_capture"_s, comparison.sides.next.run->capture().index},
            {u"base_step_ns"_s, qint64(comparison.step.base)},
            {u"new_step_ns"_s, qint64(comparison.step.next)},
            {u"base_steps"_s, ranksJson(comparison.steps.base)},
            {u"new_steps"_s, ranksJson(comparison.steps.next)},
            {u"change_ns"_s, qint64(comparison.change())},
            {u"noise_ns"_s, comparison.noise ? QJsonValue(qint64(*comparison.noise)) : QJsonValue()},
            {u"significant"_s, comparison.isSignificant()},
            {u"verdict"_s, verdictName(comparison.verdict)},
            {u"likeness"_s, comparison.likeness},
            {u"message"_s, comparisonSentence(comparison)},
            {u"known_causes"_s, QJsonArray::fromStringList(comparison.knownCauses)},
            {u"notes"_s, QJsonArray::fromStringList(comparison.notes)},
            {u"causes"_s, causes},
            {u"operators"_s,
             comparison.verdict == Comparison::Verdict::OnlyMemory ? QJsonArray() : toJson(workChanges(comparison))}};
}

void printVerdict(const Comparison& comparison)
{
    printLine(comparisonSentence(comparison));
    printLine(noiseSentence(comparison));
    for (const QString& note : comparison.notes)
        printLine(note);
}

void enforce(const GateResult& gate)
{
    constexpr int aboveLimit = 3;
    constexpr int cannotTell = 4;
    if (gate.outcome != GateResult::Outcome::Passed)
        throw GateFailure(gate.message, gate.outcome == GateResult::Outcome::Failed ? aboveLimit : cannotTell);
    printMessage(gate.message);
}

void runCompare(Invocation& invocation)
{
    const bool asCsv = invocation.wantsCsv();
    const std::optional<double> limit = parseSlowdownLimit(invocation);
    auto topic =
        invocation.has(u"of"_s) ? std::optional(requestNamed<ChangeTopic>(invocation.value(u"of"_s))) : std::nullopt;
    const auto mostRows = std::size_t(invocation.number(u"rows"_s, defaultChangeRows, 1));
    ComparedProfiles profiles(invocation);
    const CompareOutput output(invocation);

    const Both<Side> sides = profiles.sides();
    if (!output.path().isEmpty())
        profiles.checkExportTarget(output.path());
    const Comparison comparison = compare(sides);
    if (comparison.verdict == Comparison::Verdict::OnlyMemory) {
        if ((!output.path().isEmpty() && !isWebPagePath(output.path())) || (topic && topic->name != u"memory"))
            throw Error(comparison.incompleteness.front());
        topic = requestNamed<ChangeTopic>(u"memory"_s);
    }
    if (!output.path().isEmpty()) {
        output.write(comparison);
        printMessage(fill(Text::tr("Wrote %1"), output.path()));
    }
    const auto gate = limit ? std::optional(holdAgainstLimit(comparison, *limit)) : std::nullopt;
    const Table table = topic ? topic->tabulate(comparison, {}) : causesTable(comparison);
    if (topic && table.rows.empty())
        printMessage(topic->advice);
    if (invocation.has(u"json"_s)) {
        QJsonObject result = comparisonJson(comparison);
        if (topic)
            result[u"rows"] = toJson(table);
        if (gate)
            result[u"gate"] = QJsonObject{{u"outcome"_s, gate->outcomeName()}, {u"message"_s, gate->message}};
        printJson(result);
    } else if (asCsv) {
        printBytes(toCsv(table).toUtf8());
    } else {
        printVerdict(comparison);
        printLine();
        printFirstRows(table, topic || invocation.has(u"rows"_s) ? mostRows : table.rows.size());
    }
    if (gate)
        enforce(*gate);
}

} // namespace

Command compareCommand()
{
    const QList<QCommandLineOption> options{
        {u"fail-above"_s,
         Text::tr("Exit with status 3 if the new run's step time is longer by more than this percentage, or with "
                  "status 4 if that cannot be determined."),
         u"PERCENT%"_s},
        {u"of"_s,
         fill(Text::tr("List the changes in one topic instead of the causes. The topics are %1."),
              requestNames<ChangeTopic>()),
         u"TOPIC"_s},
        {u"rows"_s, fill(Text::tr("Print this many rows as text. The default is %1."), defaultChangeRows), u"N"_s},
        {u"ranks"_s, Text::tr("Only these ranks, such as 0,4-7."), u"LIST"_s},
        {u"base-ranks"_s, Text::tr("The same for the base alone."), u"LIST"_s},
        {u"new-ranks"_s, Text::tr("The same for the new run alone."), u"LIST"_s},
        {u"step"_s, Text::tr("Only these steps, such as 3 or 3-5."), u"LIST"_s},
        {u"base-step"_s, Text::tr("The same for the base alone."), u"LIST"_s},
        {u"new-step"_s, Text::tr("The same for the new run alone."), u"LIST"_s},
        {u"base-capture"_s, Text::tr("--capture for the base alone."), u"N"_s},
        {u"new-capture"_s, Text::tr("--capture for the new run alone."), u"N"_s},
        {u"base-workspace"_s, Text::tr("Keep the base's workspace in this folder; -w is the new run's."), u"DIR"_s},
        Invocation::csvOption()};
    return {u"compare"_s,
            Text::tr("Say what changed between two runs, steps or ranks, and what it did to the step"),
            options + CompareOutput::options(),
            runCompare,
            true,
            u"BASE [NEW]"_s};
}

} // namespace rankline
