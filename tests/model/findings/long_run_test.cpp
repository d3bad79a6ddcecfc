#include "model/base/text.h"
#include "model/findings/report/explain.h"
#include "tests/support/analysed.h"
#include "tests/support/inspection.h"

namespace rankline::test {

/// A small job stands for a long one, under a graph that may hold hardly any slices.
class LongRunTest : public QObject {
    Q_OBJECT

    /// One rank, whose steps take 10 ms but for these.
    static QByteArray stepsWith(const QMap<int, qint64>& microseconds)
    {
        QByteArrayList events;
        qint64 now = 1'000'000;
        for (int step = 0; step < 40; ++step) {
            const qint64 length = microseconds.value(step, 10'000);
            events << completeEvent("ProfilerStep#" + QByteArray::number(step), now, length,
                                    R"("cat":"user_annotation")")
                   << completeEvent("aten::mm", now + 1, length - 2, R"("cat":"cpu_op")");
            now += length;
        }
        return kinetoTrace(0, 1, events);
    }

    static Explanation sampled(const Run& run, std::int64_t slices = 1)
    {
        return explain(JobGraph(run.matching(), run.clocks(), slices));
    }

private slots:
    void aSampleFindsWhatAllStepsShow()
    {
        const ImportedJob job({.steps = 30, .faults = {.matmulFactors = {{2, 1.3}}}});
        const Finding& whole = job.run.report().explanation.findings.at(0);
        const Explanation part = sampled(job.run);
        QCOMPARE(part.judgedSteps.size(), 30);
        QVERIFY(part.notes.join(u' ').contains(u"All 30 steps are judged, and gains come from replaying 2"));
        QCOMPARE(part.findings.at(0).ranks, QList{2});
        QCOMPARE_LT(std::abs(part.findings.at(0).gain - whole.gain), whole.gain / 10);
    }

    void theWorkTableIsTheSameFromPartsAsFromTheWhole()
    {
        const ImportedJob job({.tensor = 2, .data = 2, .steps = 9, .faults = {.pause = 5 * millisecond}});
        const JobGraph parts(job.run.matching(), job.run.clocks(), 1);
        const auto sums = [](const JobGraph& graph) {
            std::map<std::tuple<int, WorkKind, QString, QString>, std::pair<StepSeries, std::vector<std::uint32_t>>>
                all;
            for (const WorkRow& row : graph.work().rows()) {
                if (row.key.kind != WorkKind::Latency && row.key.kind != WorkKind::Gap)
                    all[{row.key.rank, row.key.kind, graph.name(row.key.range), graph.name(row.key.leaf)}] = {
                        row.time, row.calls};
            }
            return all;
        };
        QVERIFY(sums(parts) == sums(job.run.graph()));
        QCOMPARE(parts.work().stepTimes(3), job.run.graph().work().stepTimes(3));
    }

    void slowStepsThatWereNotReplayedAreADoubt()
    {
        const auto doubts = [](const QMap<int, qint64>& slow) {
            const OpenedText text(stepsWith(slow));
            QStringList messages;
            for (const Finding& finding : sampled(Run(text.profile.capture)).findings)
                messages << (finding.kind == Finding::Kind::CannotTell ? QStringList{finding.message} : QStringList());
            return messages;
        };
        QCOMPARE(doubts({}), QStringList());
        QCOMPARE(doubts({{17, 100'000}}), QStringList());
        QMap<int, qint64> slow{{4, 80'000}, {5, 90'000}};
        for (int step = 20; step < 36; ++step)
            slow[step] = 30'000;
        QVERIFY(doubts(slow).value(0).endsWith(u"Step 5 takes 90 ms."));
    }

    void everyStepCounts()
    {
        const QTemporaryDir folder;
        for (const int rank : {0, 1, 2}) {
            QByteArrayList events;
            qint64 now = 1'000'000;
            for (int step = 0; step < 40; ++step) {
                const qint64 loading = step >= 25 ? 5000 : 100;
                const qint64 own = rank == 2 ? loading : 100;
                events << completeEvent("ProfilerStep#" + QByteArray::number(step), now, loading + 10'000,
                                        R"("cat":"user_annotation")")
                       << completeEvent("load_batch", now, own, R"("cat":"user_annotation")")
                       << completeEvent("aten::mm", now + own, 9000, R"("cat":"cpu_op")")
                       << completeEvent("gloo:all_reduce", now + own + 9000, loading - own + 1000,
                                        R"("cat":"user_annotation")");
                now += loading + 10'000;
            }
            writeFile(folder.filePath(fill(u"rank%1.json"_s, rank)), kinetoTrace(rank, 3, events));
        }
        const OpenedProfile profile(folder.path());
        const Explanation part = sampled(Run(profile.capture));
        const Finding& late = part.findings.at(0);
        QCOMPARE(late.ranks, QList{2});
        QCOMPARE(formatRanks(late.steps), u"25-39"_s);
        QCOMPARE(part.step, (10'100 + 4900 * 15 / 40.0) * microsecond);
        QCOMPARE_LT(std::abs(late.gain - 4900 * microsecond * 15 / 40), 10 * microsecond);
    }
};

RANKLINE_TEST(LongRunTest)

} // namespace rankline::test

#include "long_run_test.moc"
