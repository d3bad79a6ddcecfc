#include "model/base/text.h"
#include "tests/support/analysed.h"

namespace rankline::test {

class RunTest : public QObject {
    Q_OBJECT

    static constexpr auto kineto = ClusterShape::Format::Kineto;

private slots:
    void theIdFollowsTheDataAndNotItsPlace()
    {
        const AnalysedCluster cluster({.tensor = 2, .data = 1, .format = kineto});
        const auto idOf = [](const QString& path) { return Run(OpenedProfile(path).capture).id(); };
        const QTemporaryDir copy;
        QVERIFY(idOf(copyFolder(cluster.folder.path(), copy.path())) == cluster.job.run->id());
        QVERIFY(idOf(copy.filePath(u"rank0.pt.trace.json"_s)) != cluster.job.run->id());

        const AnalysedCluster again({.tensor = 2, .data = 1, .seed = 2, .format = kineto});
        QVERIFY(again.job.run->sliceRef({1, 5}) != cluster.job.run->sliceRef({1, 5}));
    }

    void itComputesOnlyWhatIsAskedAndCanRetry()
    {
        const OpenedProfile profile(sampleProfile());
        const Run run(profile.capture);
        const CancelToken cancel;
        cancel.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, run.report(cancel));
        QVERIFY(!run.matching.ready());

        run.diagnostics();
        const Matching* matching = run.matching.ready();
        QVERIFY(matching && !run.fit.ready() && !run.report.ready());
        QCOMPARE(run.report().stragglers.at(0).rank, 2);
        QCOMPARE(&run.matching(), matching);
    }

    void waitsAreMeasuredOnTheFitUnlessTheClocksAgree()
    {
        const AnalysedCluster skewed({.tensor = 2, .data = 2, .ranksPerHost = 2});
        QCOMPARE_LT(skewed.worstError(skewed.job.report.alignment), 20 * microsecond);
        const AnalysedCluster agreeing({.tensor = 2, .data = 2, .skew = 0, .drift = 0});
        for (const int rank : agreeing.job.capture->rankNumbers()) {
            QCOMPARE(agreeing.job.run->clocks().clock(rank), ClockMapping());
            QVERIFY(agreeing.job.run->clocks().shareClock(0, rank));
        }
    }

    void diagnosticsOfImportAndMatchingComeGravestFirst()
    {
        const QTemporaryDir folder;
        const Cluster cluster(folder.path(), {.tensor = 4, .data = 1, .unevenShare = 0});
        writeFile(folder.filePath(u"rank9.json"_s), {});
        const AnalysedProfile job(folder.path());
        QCOMPARE(job.run->diagnostics().front().problem, Problem::EmptyFile);
        QVERIFY(!job.findings(Problem::CounterShift).empty());
    }

    void aJobWithRanksLeftOutIsNeverHealthy_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("mention");
        QTest::newRow("absent") << QByteArray("absent") << u"Missing ranks: 2."_s;
        QTest::newRow("empty") << QByteArray() << u"could not be read: 1."_s;
        QTest::newRow("without collectives")
            << QByteArray(R"([{"ph":"X","name":"load","pid":1,"tid":1,"ts":1,"dur":1}])") << u"with another: 2."_s;
    }

    void aJobWithRanksLeftOutIsNeverHealthy()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, mention);
        const AnalysedCluster whole({.tensor = 1, .data = 4, .format = kineto});
        QCOMPARE(whole.job.report.outcome, Report::Outcome::Healthy);

        const QString file = writeFile(whole.folder.filePath(u"rank2.pt.trace.json"_s), content);
        if (content == "absent")
            QFile::remove(file);
        const AnalysedProfile rest(whole.folder.path());
        QCOMPARE(rest.report.outcome, Report::Outcome::Incomplete);
        QVERIFY2(rest.report.verdict().contains(mention), qPrintable(rest.report.verdict()));
    }
};

RANKLINE_TEST(RunTest)

} // namespace rankline::test

#include "run_test.moc"
