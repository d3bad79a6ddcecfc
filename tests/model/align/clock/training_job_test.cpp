#include "model/base/text.h"
#include "tests/support/analysed.h"

#include <random>

Q_DECLARE_METATYPE(rankline::test::JobShape)

namespace rankline::test {

/// Matching and clocks against the known truth of jobs with launches, overlap and pipelines.
class TrainingJobTest : public QObject {
    Q_OBJECT

    struct Score {
        int matchedCalls = 0;
        int wrongOps = 0;
        int alignedRanks = 0;
        Time worstError = 0;
    };

    /// Clocks are compared while both ranks recorded, and away from jumps, whose place the traces leave open.
    static Score scoreOf(const ImportedJob& job, const JobShape& shape)
    {
        Score score;
        const Matching& matching = job.run.matching();
        for (const MatchedOp& op : matching.ops()) {
            const QList<int> trueOps = job.truth.opsOfCall(op.members.front().rank, op.call().range);
            bool isRight = true;
            for (const Member& member : op.members) {
                const QList<int> own = job.truth.opsOfCall(member.rank, member.call->range);
                isRight &= std::find_first_of(own.begin(), own.end(), trueOps.begin(), trueOps.end()) != own.end();
                score.matchedCalls += matching.find(member.slice()) == &op ? 1 : 0;
            }
            score.wrongOps += isRight ? 0 : 1;
        }

        const Alignment& fit = job.run.fit();
        for (const Rank& rank : job.profile.capture->ranks) {
            if (!fit.of(rank.number).aligned)
                continue;
            ++score.alignedRanks;
            constexpr int samples = 24;
            for (Time time = 0; time <= job.truth.length(); time += job.truth.length() / samples) {
                const auto isNear = [&](const JobShape::Jump& jump) {
                    return std::abs(time - jump.at) < job.truth.meanStepTime() + std::abs(jump.size);
                };
                const auto isRecorded = [&](int number) {
                    return job.profile.capture->at(number).summary().range.contains(job.truth.clock(number, time));
                };
                if (std::any_of(shape.jumps.begin(), shape.jumps.end(), isNear) || !isRecorded(rank.number) ||
                    !isRecorded(fit.reference))
                    continue;
                const auto placed = [&](int number) {
                    return fit.clock(number).toAligned(job.truth.clock(number, time));
                };
                score.worstError = std::max(score.worstError, std::abs(placed(rank.number) - placed(fit.reference)));
            }
        }
        return score;
    }

    static JobShape randomShape(unsigned seed)
    {
        std::mt19937 random(seed);
        const auto pick = [&](const QList<int>& values) {
            return values[qsizetype(random() % unsigned(values.size()))];
        };
        const auto chance = [&](unsigned percent) { return random() % 100 < percent; };
        JobShape shape{.data = 1, .seed = seed};
        while (shape.ranks() < 2 || shape.ranks() > 24)
            shape = {.tensor = pick({1, 2, 4}), .data = pick({1, 2, 3, 4}), .stages = pick({1, 2, 3, 4}), .seed = seed};
        shape.stagesBeforeData = chance(25);
        shape.steps = pick({4, 5, 8});
        shape.layers = pick({2, 3});
        shape.microBatches = shape.stages > 1 ? pick({2, 4, 6}) : 1;
        shape.jitter = pick({2, 10, 30}) / 1000.0;
        shape.batchesMessages = chance(60);
        shape.namesTensorGroup = chance(65);
        shape.namesDataGroup = chance(65);
        shape.declaresGroups = chance(70);
        shape.recordsSequenceNumbers = chance(20);
        shape.lostShare = chance(30) ? 0.02 : 0;
        shape.unevenShare = chance(30) ? 0.2 : 0;
        shape.ranksPerHost = pick({1, 2, 4, 8});
        shape.skew = pick({0, 1, 5000, 300'000}) * millisecond;
        const int someRank = int(random() % unsigned(shape.ranks()));
        if (chance(25))
            shape.faults.matmulFactors[someRank] = 1.3;
        else if (chance(30))
            shape.faults.extraLoading[someRank] = 20 * millisecond;
        else if (chance(20))
            shape.faults.pause = 30 * millisecond;
        if (chance(20)) {
            shape.steps = 8;
            shape.jumps = {{someRank / shape.ranksPerHost, TrainingJob(shape).length() * pick({40, 50, 60}) / 100,
                            pick({-20, -2, 3, 50}) * millisecond}};
        }
        return shape;
    }

    static std::vector<Diagnostic> diagnosticsOf(const Run& run, Problem problem)
    {
        std::vector<Diagnostic> found = run.diagnostics();
        std::erase_if(found, [&](const Diagnostic& diagnostic) { return diagnostic.problem != problem; });
        return found;
    }

private slots:
    void everyCallFindsItsCounterparts_data()
    {
        QTest::addColumn<JobShape>("shape");
        const auto add = [](const char* name, const JobShape& shape) { QTest::newRow(name) << shape; };
        add("overlap", {.ranksPerHost = 2});
        add("long enough to pair the obvious way",
            {.tensor = 2, .data = 2, .steps = 12, .layers = 24, .ranksPerHost = 1});
        add("long, with steps that some ranks missed",
            {.tensor = 2, .data = 2, .steps = 14, .layers = 24, .seed = 3, .unevenShare = 0.4, .ranksPerHost = 1});
        add("plain messages", {.data = 2, .stages = 3, .microBatches = 4, .ranksPerHost = 2});
        add("batches",
            {.tensor = 2, .data = 2, .stages = 3, .microBatches = 4, .batchesMessages = true, .ranksPerHost = 4});
        add("batches, no groups declared", {.tensor = 2,
                                            .data = 2,
                                            .stages = 3,
                                            .microBatches = 4,
                                            .batchesMessages = true,
                                            .declaresGroups = false,
                                            .ranksPerHost = 4});
        add("batches, stages first", {.data = 2,
                                      .stages = 3,
                                      .stagesBeforeData = true,
                                      .microBatches = 4,
                                      .batchesMessages = true,
                                      .declaresGroups = false,
                                      .ranksPerHost = 2});
        add("two communicators without a name",
            {.tensor = 2, .data = 3, .namesTensorGroup = false, .namesDataGroup = false, .ranksPerHost = 2});
        add("nothing named or declared", {.tensor = 2,
                                          .data = 2,
                                          .stages = 2,
                                          .microBatches = 3,
                                          .faults = {.extraLoading = {{3, 20 * millisecond}}},
                                          .batchesMessages = true,
                                          .namesTensorGroup = false,
                                          .namesDataGroup = false,
                                          .declaresGroups = false,
                                          .ranksPerHost = 2});
    }

    void everyCallFindsItsCounterparts()
    {
        QFETCH(JobShape, shape);
        const ImportedJob job(shape);
        const Score score = scoreOf(job, shape);
        QCOMPARE(score.wrongOps, 0);
        QCOMPARE(score.matchedCalls, job.truth.matchableCalls());
        QCOMPARE(score.alignedRanks, shape.ranks());
        QCOMPARE_LT(score.worstError, 30 * microsecond);
        for (const Diagnostic& diagnostic : job.run.diagnostics())
            QVERIFY2(diagnostic.severity() == Severity::Note || shape.unevenShare > 0,
                     qPrintable(diagnostic.message()));
    }

    /// The short ways for long sequences must give way where something is amiss.
    void aLongJobIsRightDespiteItsFaults_data()
    {
        QTest::addColumn<JobShape>("shape");
        const JobShape plain{.tensor = 2, .data = 2, .steps = 12, .layers = 24, .ranksPerHost = 1};
        const auto add = [&](const char* name, const std::function<void(JobShape&)>& change) {
            JobShape shape = plain;
            change(shape);
            QTest::newRow(name) << shape;
        };
        add("lost calls", [](JobShape& shape) { shape.lostShare = 0.01; });
        add("no group named", [](JobShape& shape) { shape.namesTensorGroup = shape.namesDataGroup = false; });
        add("a jump", [&](JobShape& shape) { shape.jumps = {{2, TrainingJob(plain).length() / 2, 3 * millisecond}}; });
    }

    void aLongJobIsRightDespiteItsFaults()
    {
        QFETCH(JobShape, shape);
        const ImportedJob job(shape);
        const Score score = scoreOf(job, shape);
        QCOMPARE(score.wrongOps, 0);
        QCOMPARE_GT(score.matchedCalls, job.truth.matchableCalls() * 98 / 100);
        QCOMPARE(score.alignedRanks, shape.ranks());
        QCOMPARE_LT(score.worstError, 30 * microsecond);
    }

    void aSampleOfOpsIsSpreadAndHasEveryRank()
    {
        const ImportedJob job({.steps = 10, .layers = 20, .unevenShare = 0.5});
        const Matching& matching = job.run.matching();
        const MatchedGroup& group = matching.groups().front();
        const std::vector<const MatchedOp*> sample = matching.sampleOf(group, 10);
        QVERIFY(sample.size() >= 10 && sample.size() < group.opCount / 4);
        QCOMPARE_GT(sample.back() - sample.front(), std::ptrdiff_t(group.opCount * 8 / 10));
        for (const int rank : group.ranks)
            QCOMPARE_GE(std::ranges::count_if(sample, [&](const MatchedOp* op) { return op->find(rank).has_value(); }),
                        8);
        QCOMPARE(matching.sampleOf(group, group.opCount).size(), group.opCount);
    }

    /// RANKLINE_JOBS=200 runs the whole sweep, and RANKLINE_FIRST_JOB chooses the first seed.
    void noRankIsCalledAlignedAndIsOff()
    {
        int ranks = 0;
        int calls = 0;
        Score total;
        QStringList failures;
        const int first = std::max(1, qEnvironmentVariableIntValue("RANKLINE_FIRST_JOB"));
        for (int seed = first; seed < first + std::max(6, qEnvironmentVariableIntValue("RANKLINE_JOBS")); ++seed) {
            const JobShape shape = randomShape(unsigned(seed));
            const ImportedJob job(shape);
            const Score score = scoreOf(job, shape);
            const QString text =
                fill(u"seed %1, %2x%3x%4: %5 aligned, off by %6, %7 wrong ops"_s, seed, shape.tensor, shape.data,
                     shape.stages, score.alignedRanks, formatDuration(score.worstError), score.wrongOps);
            if (score.worstError > 100 * microsecond)
                failures << text;
            if (score.worstError > 100 * microsecond || score.alignedRanks < shape.ranks() || score.wrongOps > 0)
                qInfo().noquote() << text;
            ranks += shape.ranks();
            calls += job.truth.matchableCalls();
            total = {total.matchedCalls + score.matchedCalls, total.wrongOps + score.wrongOps,
                     total.alignedRanks + score.alignedRanks, std::max(total.worstError, score.worstError)};
        }
        qInfo().noquote() << fill(u"%1 of %2 ranks aligned, at worst off by %3; %4 of %5 calls matched; %6 wrong ops"_s,
                                  total.alignedRanks, ranks, formatDuration(total.worstError), total.matchedCalls,
                                  calls, total.wrongOps);
        QCOMPARE(failures, QStringList());
        QCOMPARE_GE(total.alignedRanks, ranks * 95 / 100);
    }

    void stepsThatEachRankCountsByItselfMisplaceNone()
    {
        for (unsigned seed = 1; seed <= 8; ++seed) {
            JobShape shape{
                .tensor = 2, .steps = 4, .seed = seed, .jitter = 0.002, .unevenShare = 0.4, .ranksPerHost = 1};
            shape.stepMarker = seed % 2 == 0 ? "train_step" : "";
            QCOMPARE_LT(scoreOf(ImportedJob(shape), shape).worstError, 100 * microsecond);
        }
    }

    void hardJobsOfTheSweepAreAligned_data()
    {
        QTest::addColumn<int>("seed");
        QTest::newRow("a jump backwards shuffles calls") << 10;
        QTest::newRow("stages two apart keep pace") << 92;
        QTest::newRow("one pipeline ends as the next begins") << 118;
        QTest::newRow("lost calls in steps that repeat closely") << 122;
        QTest::newRow("few messages after a jump") << 175;
    }

    void hardJobsOfTheSweepAreAligned()
    {
        QFETCH(int, seed);
        const JobShape shape = randomShape(unsigned(seed));
        const Score score = scoreOf(ImportedJob(shape), shape);
        QCOMPARE(score.alignedRanks, shape.ranks());
        QCOMPARE_LT(score.worstError, 30 * microsecond);
        QCOMPARE(score.wrongOps, 0);
    }

    void jumpsAreFollowedAndNamed_data()
    {
        QTest::addColumn<JobShape>("shape");
        const auto add = [](const char* name, const QList<JobShape::Jump>& jumps, int stages = 1) {
            QTest::newRow(name) << JobShape{.tensor = 2,
                                            .data = 4 / stages,
                                            .stages = stages,
                                            .steps = 16,
                                            .microBatches = stages,
                                            .batchesMessages = true,
                                            .ranksPerHost = 4,
                                            .jumps = jumps};
        };
        add("forwards", {{1, 250 * millisecond, 50 * millisecond}});
        add("backwards", {{1, 250 * millisecond, -20 * millisecond}});
        add("on the reference", {{0, 250 * millisecond, 2 * second}});
        add("there and back", {{1, 150 * millisecond, 8 * millisecond}, {1, 380 * millisecond, -8 * millisecond}});
        add("between stages", {{1, 700 * millisecond, 40 * millisecond}}, 2);
    }

    void jumpsAreFollowedAndNamed()
    {
        QFETCH(JobShape, shape);
        const ImportedJob job(shape);
        const Score score = scoreOf(job, shape);
        QCOMPARE(score.alignedRanks, shape.ranks());
        QCOMPARE_LT(score.worstError, 30 * microsecond);
        QCOMPARE(score.wrongOps, 0);
        QCOMPARE_GE(score.matchedCalls, job.truth.matchableCalls() * 9 / 10);
        const auto notes = diagnosticsOf(job.run, Problem::ClockJump);
        QCOMPARE(std::ssize(notes), shape.jumps.size());
        const int jumper = shape.jumps.first().host * shape.ranksPerHost;
        if (shape.jumps.size() == 1)
            QCOMPARE(notes.front().rank, jumper);

        Settings settings;
        writeAlignment(settings, 0, job.run.fit());
        QCOMPARE(readAlignment(settings, 0), job.run.fit());
    }

    void aMappingKeepsOrderAndFindsEveryTimeAgain()
    {
        const ClockMapping clock{5000, 1e-3, 0, {{1000, 300}, {2000, -200}, {2500, 40}}};
        QCOMPARE(clock.toAligned(TimeRange{900, 1400}).length(), 200);
        for (Time time = 0; time < 3000; ++time) {
            const Time aligned = clock.toAligned(time);
            QCOMPARE_LE(aligned, clock.toAligned(time + 1));
            QVERIFY(clock.toRecorded(TimeRange{aligned, aligned}).contains(time));
        }
    }

    void twoRunsOfOneJobKeepTheirOwnClocks_data()
    {
        QTest::addColumn<bool>("isNumbered");
        QTest::newRow("by timing") << false;
        QTest::newRow("by number") << true;
    }

    void twoRunsOfOneJobKeepTheirOwnClocks()
    {
        QFETCH(bool, isNumbered);
        const QTemporaryDir folder;
        JobShape shape{.tensor = 4,
                       .data = 1,
                       .steps = 10,
                       .jitter = 0.03,
                       .recordsSequenceNumbers = isNumbered,
                       .missingRanks = {2, 3},
                       .ranksPerHost = 1};
        TrainingJob(shape).write(folder.path());
        shape.seed = 2;
        shape.missingRanks = {0, 1};
        const TrainingJob other(shape);
        const OpenedProfile profile(other.write(folder.path()));
        const Run run(profile.capture);
        const Alignment& clocks = run.clocks();
        QVERIFY(clocks.shareClock(0, 1) && clocks.shareClock(2, 3) && !clocks.shareClock(1, 2));
        QCOMPARE_LT(
            std::abs(clocks.clock(2).toAligned(other.clock(2, 0)) - clocks.clock(3).toAligned(other.clock(3, 0))),
            20 * microsecond);
        QCOMPARE(run.fit().unplacedRanks(), (QList{2, 3}));
        QVERIFY(!diagnosticsOf(run, Problem::UnrelatedCalls).empty());
    }

    void anUnknownKernelThatWaitsIsNamed()
    {
        const ImportedJob job(
            {.tensor = 4, .data = 1, .tensorKernel = u"toy_exchange"_s, .unevenShare = 0.3, .ranksPerHost = 1});
        const auto notes = diagnosticsOf(job.run, Problem::UnknownCommunication);
        QCOMPARE(notes.size(), 1U);
        QCOMPARE(notes.front().detail, u"toy_exchange"_s);
    }

    void faultsCostWhatTheyShould()
    {
        const auto stepWith = [](const JobFaults& faults) {
            return TrainingJob({.steps = 4, .faults = faults}).meanStepTime();
        };
        const auto costs = [&](const JobFaults& faults, Time expected) {
            return std::abs(stepWith(faults) - stepWith({}) - expected) < millisecond;
        };
        QVERIFY(costs({.extraLoading = {{2, 20 * millisecond}}}, 20 * millisecond));
        QVERIFY(costs({.pause = 30 * millisecond}, 30 * millisecond));
        QVERIFY(costs({.matmulFactors = {{1, 2.0}}}, 27 * millisecond));
        // Three transfers of 15 ms follow the first layer, where two layers and a transfer of 3 ms did.
        QVERIFY(costs({.slowLinkRank = 0}, 30 * millisecond));
        QCOMPARE_GT(stepWith({.hangingRank = 3}), 100 * second);
    }
};

RANKLINE_TEST(TrainingJobTest)

} // namespace rankline::test

#include "training_job_test.moc"
