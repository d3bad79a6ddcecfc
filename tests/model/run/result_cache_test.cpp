#include "model/base/text.h"
#include "model/findings/report/tables.h"
#include "model/query/requests.h"
#include "model/run/what_if_answer.h"
#include "model/workspace/workspace_list.h"
#include "tests/support/analysed.h"

#include <QCborMap>
#include <QDir>
#include <QTranslator>

namespace rankline::test {

class ResultCacheTest : public QObject {
    Q_OBJECT

    static JobShape skewedShape()
    {
        return {.faults = {.extraLoading = {{1, 30 * millisecond}}}, .missingRanks = {3}, .ranksPerHost = 2};
    }

    static bool findsResults(const Workspace& workspace)
    {
        return Run(workspace.capture(0), workspace.resultsFolder()).isCached();
    }

private slots:
    void aCopiedWorkspaceAnswersWithoutMatching()
    {
        const ImportedJob job(skewedShape());
        const Workspace& workspace = *job.profile.workspace;
        const Run first(job.profile.capture, workspace.resultsFolder());
        QVERIFY(!first.isCached());
        const Report& computed = first.report();
        QCOMPARE_GT(first.progress(), 0.8);

        const QTemporaryDir elsewhere;
        Workspace copy({copyFolder(workspace.folder(), elsewhere.filePath(u"copy"_s))});
        copy.import();
        const Run again(copy.capture(0), copy.resultsFolder());
        const Report& cached = again.report();
        QCOMPARE(cached.verdict(), computed.verdict());
        QCOMPARE(toJson(findingsTable(cached.explanation)), toJson(findingsTable(computed.explanation)));
        QCOMPARE(toJson(causesTable(cached.stragglers.at(0))), toJson(causesTable(computed.stragglers.at(0))));
        QCOMPARE(toJson(waitsTable(cached)), toJson(waitsTable(computed)));
        QVERIFY(cached.explanation.findings.at(0).evidence == computed.explanation.findings.at(0).evidence);
        QVERIFY(cached.alignment == computed.alignment && again.fit() == first.fit());
        QCOMPARE(again.diagnostics().at(0).message(), first.diagnostics().at(0).message());
        QVERIFY(cached == computed && again.diagnostics() == first.diagnostics());
        QVERIFY(!again.matching.ready());
        QVERIFY(again.clocks() == first.clocks());
        QCOMPARE(again.matching().ops().size(), first.matching().ops().size());
    }

    void summariesAndPredictionsAreComputedOnce()
    {
        const ImportedJob job(skewedShape());
        const QString folder = job.profile.workspace->resultsFolder();
        const QList<Change> faster{{.kind = Change::Kind::Transfer, .factor = 0.5}};
        const SummaryRequest ofRank{.scope = {.ranks = QList{1}}};
        const Run first(job.profile.capture, folder);
        const Run again(job.profile.capture, folder);
        for (const Topic& topic : requestsOf<Topic>()) {
            const QString computed = toCsv(summarise(topic, first, {}));
            QCOMPARE(toCsv(summarise(topic, again, {})), computed);
        }
        const WhatIfAnswer predicted = answerWhatIf(first, faster);
        QVERIFY(answerWhatIf(again, faster) == predicted);
        QVERIFY(!again.matching.ready());

        QVERIFY(answerWhatIf(again, {{.kind = Change::Kind::Transfer, .factor = 20}}) != predicted);
        for (const QString& name : {u"steps"_s, u"operators"_s, u"idle"_s}) {
            const Topic topic = requestNamed<Topic>(name);
            QCOMPARE(toCsv(summarise(topic, again, ofRank)), toCsv(summarise(topic, job.run, ofRank)));
        }
    }

    void fieldsGoByNameAndType()
    {
        const ImportedJob job(skewedShape());
        const RunResults results{job.run.report(), job.run.fit(), job.run.diagnostics()};
        QCborMap stored = toStored(results).toMap();
        stored.insert(u"report"_s, stored.take(u"report"_s)); // now the last
        stored.insert(u"later"_s, 1);
        QVERIFY(fromStored<RunResults>(stored) == results);
        stored.insert(u"diagnostics"_s, u"none"_s);
        QVERIFY_THROWS_EXCEPTION(Error, fromStored<RunResults>(stored));
        stored.remove(u"diagnostics"_s);
        QVERIFY_THROWS_EXCEPTION(Error, fromStored<RunResults>(stored));
    }

    void otherDataRulesOrLanguageAreComputedAnew()
    {
        const ImportedJob job(skewedShape());
        Workspace& workspace = *job.profile.workspace;
        Run(job.profile.capture, workspace.resultsFolder()).report();
        QVERIFY(findsResults(workspace));

        struct Shouting : QTranslator {
            bool isEmpty() const override { return false; }
            QString translate(const char*, const char* text, const char*, int) const override
            {
                return toText(text).toUpper();
            }
        };
        {
            Shouting translator;
            QCoreApplication::installTranslator(&translator);
            QVERIFY(!findsResults(workspace));
        }
        workspace.import({.moreRules = {.computing = {u"nccl*"_s}}});
        QVERIFY(!findsResults(workspace));

        JobShape fixed = skewedShape();
        fixed.faults = {};
        Workspace recordedAgain({TrainingJob(fixed).write(job.folder.path())}, workspace.folder());
        recordedAgain.import();
        QVERIFY(!findsResults(recordedAgain));
    }

    void aDamagedResultIsReplacedAndGoesWithItsWorkspace()
    {
        const ImportedJob job(skewedShape());
        const Workspace& workspace = *job.profile.workspace;
        const QString verdict = Run(job.profile.capture, workspace.resultsFolder()).report().verdict();
        const QString path = QDir(workspace.resultsFolder()).entryInfoList(QDir::Files).at(0).filePath();
        QByteArray flipped = readFile(path);
        flipped[flipped.size() / 2] ^= 4;
        for (const QByteArray& bytes : {flipped, flipped.left(9), QByteArray()}) {
            writeFile(path, bytes);
            QVERIFY(!findsResults(workspace));
            QCOMPARE(Run(job.profile.capture, workspace.resultsFolder()).report().verdict(), verdict);
            QVERIFY(findsResults(workspace));
        }
        const QTemporaryDir elsewhere;
        const QString closed = copyFolder(workspace.folder(), elsewhere.filePath(u"copy"_s));
        removeWorkspace(closed);
        QVERIFY(!QFile::exists(closed));
    }
};

RANKLINE_TEST(ResultCacheTest)

} // namespace rankline::test

#include "result_cache_test.moc"
