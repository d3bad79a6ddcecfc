#include "model/base/text.h"
#include "model/export/merged_trace.h"
#include "model/findings/predict/what_if.h"
#include "model/findings/report/headline.h"
#include "model/findings/report/rank_times.h"
#include "model/query/requests.h"
#include "tests/model/properties/disguises.h"
#include "tests/support/analysed.h"

#include <QDirIterator>

#include <random>

namespace rankline::test {

/// Rules that hold for any job, over the golden traces and over RANKLINE_SEEDS simulated jobs.
class RulesTest : public QObject {
    Q_OBJECT

    struct Subject {
        explicit Subject(const QString& path)
            : traces(readTraces(path)), job(writeTraces(traces, folder.filePath(u"job"_s)))
        {
        }

        QTemporaryDir folder;
        JobTraces traces;
        AnalysedProfile job;
    };

    /// Every sixth is healthy.
    static JobShape seededShape(unsigned seed)
    {
        std::mt19937 random(seed);
        const auto among = [&](int least, int most) { return least + int(random() % unsigned(most - least + 1)); };
        JobShape shape{
            .tensor = among(1, 2), .data = among(2, 4), .stages = among(1, 2), .steps = among(4, 6), .seed = seed};
        shape.microBatches = shape.stages > 1 ? among(2, 4) : 1;
        shape.jitter = among(1, 4) / 100.0;
        shape.ranksPerHost = 4;
        const int rank = among(0, shape.ranks() - 1);
        const unsigned fault = seed % 6;
        if (fault == 1 || fault == 5)
            shape.faults.matmulFactors[rank] = among(13, 20) / 10.0;
        if (fault == 2 || fault == 5)
            shape.faults.extraLoading[(rank + 1) % shape.ranks()] = among(10, 40) * millisecond;
        if (fault == 3)
            shape.faults.pause = among(20, 50) * millisecond;
        if (fault == 4)
            shape.faults.slowLinkRank = rank;
        return shape;
    }

    /// Of the present row. It is imported once for all rules.
    const Subject& subject()
    {
        QFETCH_GLOBAL(QString, path);
        QFETCH_GLOBAL(unsigned, seed);
        std::unique_ptr<Subject>& known = m_subjects[{path, seed}];
        if (!known) {
            const QTemporaryDir simulated;
            known = std::make_unique<Subject>(path.isEmpty() ? TrainingJob(seededShape(seed)).write(simulated.path())
                                                             : path);
        }
        return *known;
    }

    static const Finding* firstBlame(const Report& report)
    {
        const auto found = std::ranges::find_if(report.explanation.findings, &Finding::blames);
        return found == report.explanation.findings.end() ? nullptr : &*found;
    }

    /// Those that it holds responsible for good, which a finding on ranks that take turns does not.
    static QSet<int> culpritsOf(const Finding* finding)
    {
        const bool takeTurns =
            !finding || finding->kind == Finding::Kind::MovingStraggler || finding->kind == Finding::Kind::Imbalance;
        return takeTurns ? QSet<int>() : QSet<int>(finding->ranks.begin(), finding->ranks.end());
    }

    static bool statesDoubt(const Report& report)
    {
        return std::ranges::count(report.explanation.findings, Finding::Kind::CannotTell, &Finding::kind) > 0 ||
               (report.outcome != Report::Outcome::Healthy && report.outcome != Report::Outcome::Blame);
    }

    static QByteArray bothVerdicts(const Report& before, const Report& after)
    {
        return fill(u"\n  before: %1\n  after:  %2\n"_s, before.verdict(), after.verdict()).toUtf8();
    }

    static void addRows(const QStringList& changes)
    {
        QTest::addColumn<QString>("change");
        for (const QString& change : changes)
            QTest::newRow(qPrintable(change)) << change;
    }

    std::map<std::pair<QString, unsigned>, std::unique_ptr<Subject>> m_subjects;

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<unsigned>("seed");
        QStringList paths;
        for (QDirIterator files(toText(RANKLINE_SOURCE_DIR "/tests/golden"), {u"*.tar.xz"_s}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();)
            paths << files.next();
        QVERIFY(!paths.isEmpty());
        paths.sort();
        for (const QString& path : std::as_const(paths))
            QTest::newRow(qPrintable(path.section(u'/', -2).section(u'.', 0, 0).remove(u"/trace"_s))) << path << 0U;
        const auto seeds = unsigned(qEnvironmentVariable("RANKLINE_SEEDS", u"18"_s).toInt());
        for (unsigned seed = 1; seed <= seeds; ++seed)
            QTest::addRow("seed-%u", seed) << QString() << seed;
    }

    void cleanupTestCase() { m_subjects.clear(); }

    void theStepAddsUp()
    {
        const Run& run = *subject().job.run;
        const Table overview = rankTimesTable(run.capture(), run.waits());
        const Table steps = summarise(requestNamed<Topic>(u"steps"_s), run, {.by = {u"rank"_s}});
        QCOMPARE(overview.rows.size(), run.capture().ranks.size());
        QCOMPARE(steps.rows.size(), overview.rows.size());
        for (std::size_t row = 0; row < steps.rows.size(); ++row) {
            const auto sum = [&](const Table& table, const QStringList& keys) {
                Time time = 0;
                for (const QString& key : keys)
                    time += table.cell(row, key).toLongLong();
                return time;
            };
            const Time step = sum(steps, {u"step_ns"_s});
            const Time rounding = 4;
            QCOMPARE_GT(step, 0);
            QCOMPARE_LE(
                std::abs(sum(overview, {u"computing_ns"_s, u"transfer_ns"_s, u"waiting_ns"_s, u"free_ns"_s}) - step),
                rounding);
            QCOMPARE_LE(std::abs(sum(steps, {u"computing_ns"_s, u"not_overlapped_ns"_s, u"free_ns"_s}) - step),
                        rounding);
            QCOMPARE(overview.cell(row, u"computing_ns"), steps.cell(row, u"computing_ns"));
            QCOMPARE(overview.cell(row, u"free_ns"), steps.cell(row, u"free_ns"));
        }
    }

    void aSpeedUpSlowsNothing()
    {
        const Run& run = *subject().job.run;
        const QList<int> ranks = run.capture().rankNumbers();
        QList<Change> changes{{.kind = Change::Kind::Scale, .glob = u"*"_s, .factor = 0.5, .ranks = {ranks.back()}}};
        if (ranks.size() > 1) {
            changes << Change{.kind = Change::Kind::Transfer, .factor = 0.5}
                    << Change{.kind = Change::Kind::LikePeers, .ranks = {ranks.front()}}
                    << Change{.kind = Change::Kind::LikePeers, .ranks = ranks};
        }
        for (const Change& change : std::as_const(changes)) {
            const Prediction prediction = predict(run.graph(), {change});
            QVERIFY2(double(prediction.predicted.mean()) <= 1.002 * double(prediction.recorded.mean()),
                     qPrintable(change.text() + u": "_s + predictionSentence(run.graph(), prediction)));
        }
        const Explanation& explanation = run.report().explanation;
        for (const Finding& finding : explanation.findings) {
            QVERIFY2(std::min(finding.gain, finding.gainAlone) >= 0 && finding.gainAlone < explanation.judgedStep,
                     qPrintable(finding.message));
        }
    }

    void noRankStandsOutOnlyIfBalancingGainsLittle()
    {
        const AnalysedProfile& job = subject().job;
        if (job.capture->ranks.size() == 1) {
            QCOMPARE(job.report.outcome, Report::Outcome::OneRank);
            return;
        }
        const Prediction even = predict(job.run->graph(), {{.kind = Change::Kind::Balance}});
        QVERIFY2(job.report.outcome != Report::Outcome::Healthy ||
                     10 * even.predicted.mean() > 9 * even.recorded.mean(),
                 qPrintable(predictionSentence(job.run->graph(), even)));
    }

    void theHeadlineIsTheLargestGainOrADoubt()
    {
        const Report& report = subject().job.report;
        const Headline headline = headlineOf(report);
        const QString words = headline.title + u' ' + headline.detail;
        const std::vector<Finding>& findings = report.explanation.findings;
        const auto told = std::ranges::min_element(findings, {}, [&](const Finding& finding) {
            return std::size_t(words.indexOf(finding.claim)); // one that is not told comes last
        });
        const bool tellsOne = told != findings.end() && words.contains(told->claim);
        if (tellsOne && (told->kind == Finding::Kind::Hang || told->kind == Finding::Kind::CannotTell))
            return;
        for (const Finding& other : findings) {
            // No real fix removes all of a bubble, of exposed communication or of launching. By itself, such a bound
            // also holds the waiting for the rank that is to blame, so it counts once that rank, or a known cause,
            // is fixed.
            const bool isUpperBound = other.kind == Finding::Kind::PipelineBubble ||
                                      other.kind == Finding::Kind::ExposedCommunication ||
                                      other.kind == Finding::Kind::LaunchBound;
            const Time needed = tellsOne && (told->blames() || !told->cause.isEmpty()) && isUpperBound
                                    ? other.gain / 4
                                    : other.gainAlone;
            QVERIFY2((tellsOne ? told->gainAlone : 0) >= needed, qPrintable(words + u"\n  but: "_s + other.message));
        }
    }

    void theCacheGivesTheSameReport()
    {
        const AnalysedProfile& job = subject().job;
        const RunResults results{job.report, job.automatic, job.run->diagnostics()};
        const ResultCache cache(job.workspace->resultsFolder(), *job.capture);
        cache.save(results);
        QVERIFY(cache.load<RunResults>() == results);
    }

    void aDisguiseChangesNothing_data() { addRows({u"renumbered"_s, u"skewed"_s, u"archive"_s, u"merged"_s}); }

    void aDisguiseChangesNothing()
    {
        QFETCH(QString, change);
        QFETCH_GLOBAL(unsigned, seed);
        const Subject& own = subject();
        const QTemporaryDir folder;
        QString path = folder.filePath(change == u"archive" ? u"job.tar.zst"_s : u"job"_s);
        if (change == u"merged")
            writeMergedTrace(*own.job.capture, own.job.automatic, path += u".json"_s);
        else
            writeTraces(change == u"renumbered" ? withRanksReversed(own.traces)
                        : change == u"skewed"   ? withSkewedClocks(own.traces, seed)
                                                : own.traces,
                        path);
        const AnalysedProfile disguised(path);
        const Report& before = own.job.report;
        const Report& after = disguised.report;
        const QByteArray verdicts = bothVerdicts(before, after);

        const Finding* first = firstBlame(before);
        const Finding* again = firstBlame(after);
        QSet<int> culprits;
        for (const int rank : culpritsOf(again))
            culprits << (change == u"renumbered" ? worldSizeOf(own.traces) - 1 - rank : rank);
        QVERIFY2(after.outcome == before.outcome && culprits == culpritsOf(first), verdicts);
        // Fitted clocks are off by what the ends of an op differ, which for CPU ranks is about a millisecond.
        const Time tolerance = before.explanation.step / 50;
        QVERIFY2(std::abs(after.explanation.step - before.explanation.step) <= tolerance, verdicts);
        QVERIFY2(!first || (again->kind == first->kind && again->name == first->name &&
                            std::abs(again->gainAlone - first->gainAlone) <= tolerance),
                 verdicts);
    }

    void lessDataGivesTheSameCulpritOrADoubt_data()
    {
        addRows({u"no-steps"_s, u"no-ranges"_s, u"no-shapes"_s, u"no-groups"_s, u"no-culprit"_s, u"no-bystander"_s});
    }

    void lessDataGivesTheSameCulpritOrADoubt()
    {
        QFETCH(QString, change);
        const Subject& own = subject();
        const Report& before = own.job.report;
        QSet<int> blamed;
        bool tookTurns = false;
        QHash<QString, QSet<int>> tookTurnsIn;
        for (const Finding& finding : before.explanation.findings) {
            if (finding.blames()) {
                blamed += culpritsOf(&finding);
                tookTurns |= culpritsOf(&finding).isEmpty();
                // Without steps to tell turns by, those that had more of them are late, under the same name.
                if (change == u"no-steps" && culpritsOf(&finding).isEmpty())
                    tookTurnsIn[finding.name] += QSet<int>(finding.ranks.begin(), finding.ranks.end());
            }
        }

        JobTraces traces = change == u"no-steps"    ? withoutStepMarkers(own.traces)
                           : change == u"no-ranges" ? withoutRanges(own.traces)
                           : change == u"no-shapes" ? withoutShapes(own.traces)
                           : change == u"no-groups" ? withoutGroups(own.traces)
                                                    : own.traces;
        if ((change == u"no-culprit" || change == u"no-bystander") && traces.size() > 1) {
            // Where there is no rank of that sort, another goes.
            const auto dropped = std::ranges::max_element(traces, {}, [&](const auto& trace) {
                const bool isCulprit = change == u"no-culprit";
                return std::pair(blamed.contains(trace.first) == isCulprit, isCulprit ? trace.first : -trace.first);
            });
            // Of ranks that take turns, each is late at times.
            if (tookTurns)
                blamed << dropped->first;
            traces.erase(dropped);
        }
        if (traces == own.traces)
            return; // it never had that
        const QTemporaryDir folder;
        const AnalysedProfile lesser(writeTraces(traces, folder.path()));
        const Finding* again = firstBlame(lesser.report);
        const QByteArray verdicts = bothVerdicts(before, lesser.report);
        if (!again)
            QVERIFY2(!firstBlame(before) || statesDoubt(lesser.report), verdicts);
        else if (culpritsOf(again).isEmpty())
            QVERIFY2(tookTurns, verdicts);
        else if (again->kind == Finding::Kind::AbsentRank && again->claim.contains(u"one of"))
            QVERIFY2(blamed.intersects(culpritsOf(again)), verdicts);
        else
            QVERIFY2((blamed + tookTurnsIn.value(again->name)).contains(culpritsOf(again)), verdicts);
    }
};

RANKLINE_TEST(RulesTest)

} // namespace rankline::test

#include "rules_test.moc"
