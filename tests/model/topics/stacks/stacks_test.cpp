#include "model/topics/stacks/stacks_topic.h"

#include "model/inspect/call_stack.h"
#include "model/inspect/slice_story.h"
#include "model/topics/stacks/call_search.h"
#include "model/topics/stacks/launched_work.h"
#include "tests/model/inspect/random_job.h"
#include "tests/support/analysed.h"
#include "tests/support/inspection.h"

namespace rankline::test {
namespace {

using StackTimes = QMap<QString, Time>;

QString stackOf(const CallTree& tree, CallId id)
{
    QStringList names;
    for (const CallId step : tree.pathTo(id))
        names << tree[step].name.text;
    return names.join(u';');
}

StackTimes selfTimesOf(const CallTree& tree)
{
    StackTimes times;
    for (CallId id = 1; id < tree.size(); ++id) {
        if (tree[id].self > 0)
            times[stackOf(tree, id)] += tree[id].self / microsecond;
    }
    return times;
}

CallTree treeOfRank(const OpenedProfile& profile, const StackOptions& options, RankScope scope = {})
{
    scope.rank = &profile.capture->ranks.front();
    return buildCallTree(*profile.capture, scope, options);
}

/// Two steps. The first has a backward pass on another thread, the second a graph launch and a task without any.
const char* const twoStepsOfLaunches = R"([
{"ph":"X","cat":"python_function","name":"train.py(3): main","pid":9,"tid":9,"ts":0,"dur":2000},
{"ph":"X","cat":"user_annotation","name":"ProfilerStep#1","pid":9,"tid":9,"ts":10,"dur":990},
{"ph":"X","cat":"python_function","name":"enter","pid":9,"tid":9,"ts":95,"dur":10},
{"ph":"X","cat":"user_annotation","name":"forward","pid":9,"tid":9,"ts":100,"dur":100},
{"ph":"X","cat":"cpu_op","name":"aten::mm","pid":9,"tid":9,"ts":110,"dur":30},
{"ph":"X","cat":"cuda_runtime","name":"cudaLaunchKernel","pid":9,"tid":9,"ts":120,"dur":10,"args":{"correlation":1}},
{"ph":"X","cat":"kernel","name":"gemm","pid":0,"tid":7,"ts":135,"dur":200,"args":{"correlation":1}},
{"ph":"X","cat":"user_annotation","name":"backward","pid":9,"tid":9,"ts":300,"dur":300},
{"ph":"X","cat":"cpu_op","name":"autograd::engine::evaluate_function: Mm","pid":9,"tid":11,"ts":320,"dur":50},
{"ph":"X","cat":"cuda_runtime","name":"cudaLaunchKernel","pid":9,"tid":11,"ts":330,"dur":10,"args":{"correlation":2}},
{"ph":"X","cat":"kernel","name":"gemm","pid":0,"tid":7,"ts":900,"dur":400,"args":{"correlation":2}},
{"ph":"X","cat":"user_annotation","name":"ProfilerStep#2","pid":9,"tid":9,"ts":1000,"dur":900},
{"ph":"X","cat":"cuda_runtime","name":"cudaGraphLaunch","pid":9,"tid":9,"ts":1100,"dur":10,"args":{"correlation":3}},
{"ph":"X","cat":"kernel","name":"gemm","pid":0,"tid":7,"ts":1300,"dur":30,"args":{"correlation":3}},
{"ph":"X","cat":"kernel","name":"relu","pid":0,"tid":7,"ts":1340,"dur":7,"args":{"correlation":3}},
{"ph":"X","cat":"kernel","name":"orphan","pid":0,"tid":7,"ts":1400,"dur":5,"args":{"correlation":99}}])";

} // namespace

class StacksTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    OpenedProfile m_launches{writeFile(m_folder.filePath(u"a.json"_s), twoStepsOfLaunches)};
    const QString m_backward = u"ProfilerStep;backward;autograd::engine::evaluate_function: Mm;cudaLaunchKernel;gemm"_s;
    const QString m_forward = u"ProfilerStep;forward;aten::mm;cudaLaunchKernel;gemm"_s;

private slots:
    void deviceTimeStandsUnderItsLaunch()
    {
        QCOMPARE(selfTimesOf(treeOfRank(m_launches, {})), (StackTimes{{m_forward, 200},
                                                                      {m_backward, 400},
                                                                      {u"ProfilerStep;cudaGraphLaunch;gemm"_s, 30},
                                                                      {u"ProfilerStep;cudaGraphLaunch;relu"_s, 7},
                                                                      {u"No recorded launch;orphan"_s, 5}}));
        // The frame that crosses the start of the range is no caller of it.
        QCOMPARE(selfTimesOf(treeOfRank(m_launches, {.withPython = true})).value(u"train.py(3): main;"_s + m_forward),
                 200);
    }

    void aStepHasWhatItLaunchedAndARangeWhatRanInIt()
    {
        QCOMPARE(selfTimesOf(treeOfRank(m_launches, {}, {.steps = QList{1}})),
                 (StackTimes{{m_forward, 200}, {m_backward, 400}}));
        QCOMPARE(selfTimesOf(treeOfRank(m_launches, {}, {.range = {300 * microsecond, 1000 * microsecond}})),
                 (StackTimes{{m_forward, 35}, {m_backward, 100}}));
        QCOMPARE(selfTimesOf(treeOfRank(m_launches, {StackWeight::Host, false, true}, {.steps = QList{2}})),
                 (StackTimes{{u"Main thread;train.py(3): main;ProfilerStep"_s, 890},
                             {u"Main thread;train.py(3): main;ProfilerStep;cudaGraphLaunch"_s, 10}}));
    }

    void crossingCallsShareTheirTime()
    {
        const CallTree tree = treeOfRank(m_launches, {StackWeight::Host, false, true});
        QCOMPARE(tree.total(), (2000 + 50) * microsecond);
        QCOMPARE(selfTimesOf(tree).value(u"Main thread;train.py(3): main;ProfilerStep;enter"_s), 5);
    }

    void bottomUpListsWorkAndThenItsCallers()
    {
        const CallTree tree = treeOfRank(m_launches, {.isBottomUp = true});
        const CallNode& gemm = tree[tree[CallTree::root].children.at(0)];
        QCOMPARE(tree.total(), 642 * microsecond);
        QCOMPARE(gemm.total, 630 * microsecond);
        QCOMPARE(gemm.calls, 3);
        QCOMPARE(m_launches.file().slice(gemm.heaviest.id).value_or(PlacedSlice()).slice.duration, 400 * microsecond);
        QCOMPARE(stackOf(tree, gemm.children.at(0)), u"gemm;cudaLaunchKernel"_s);
        QCOMPARE(tree[gemm.children.at(0)].calls, 2);
    }

    void aDeepStackTurnsOverIntoATreeOfItsOwnOrder()
    {
        constexpr qint64 depth = 900;
        QByteArrayList events;
        for (qint64 level = 0; level < depth; ++level)
            events << completeEvent("call" + QByteArray::number(level) + "x", 1000 + level, 2 * (depth - level));
        const OpenedText text('[' + events.join(',') + ']');
        const CallTree tree = treeOfRank(text.profile, {.weight = StackWeight::Host, .isBottomUp = true});
        QCOMPARE(tree.total(), 2 * depth * microsecond);
        QCOMPARE(tree[CallTree::root].children.size(), depth);
        QCOMPARE_LT(tree.size(), 70 * depth);
        QVERIFY(tree.isCut() && tree[tree.size() - 1].name.text == u"Further callers");
    }

    void aMatchBelowAnotherCountsOnce()
    {
        const CallMatches matches = findCalls(treeOfRank(m_launches, {}), u"MM"_s);
        QCOMPARE(matches.nodes.size(), 5U);
        QCOMPARE(matches.time, 630 * microsecond);
    }

    void detailsGiveWhatARangeLaunched()
    {
        QMap<QString, Time> launched;
        for (const ScannedSlice& slice : scanEverySlice(*m_launches.capture)) {
            const SliceStory story = readSliceStory(m_launches.capture, 0, slice.placed, {}, 0);
            launched[slice.name] += story.facts.cell(0, u"launched_ns").toLongLong() / microsecond;
        }
        QCOMPARE(launched[u"train.py(3): main"_s], 637);
        QCOMPARE(launched[u"ProfilerStep#1"_s], 600);
        QCOMPARE(launched[u"backward"_s], 400);
        QCOMPARE(launched[u"cudaGraphLaunch"_s], 37);
        QCOMPARE(launched[u"gemm"_s], 0);
    }

    void hostTimeEqualsAPlainScan()
    {
        const QTemporaryDir folder;
        const OpenedProfile profile(writeRandomJob(folder.path(), 5, 1500));
        const TimeRange range{30'003 * microsecond, 45'007 * microsecond};
        StackTimes expected;
        const RankFile& file = profile.file();
        for (const ScannedSlice& slice : scanEverySlice(*profile.capture)) {
            const Time time = slice.placed.slice.range().clippedTo(range).length();
            if (slice.ref.rank != 0 || time == 0)
                continue;
            QString stack;
            for (const PlacedSlice& caller : callStack(file, slice.placed))
                stack += u';' + file.labels()->at(caller.slice.label).name;
            expected[stack + u';' + slice.name] += time;
        }
        StackTimes found;
        const CallTree tree = treeOfRank(profile, {StackWeight::Host}, {.range = range});
        for (CallId id = 1; id < tree.size(); ++id) {
            if (!tree[id].name.isHeading)
                found[u';' + stackOf(tree, id).section(u';', 1)] += tree[id].total;
        }
        QVERIFY(expected.size() > 50);
        QCOMPARE(found, expected);
    }

    void ranksAreMergedWithTheirSpread()
    {
        const ImportedJob job({.data = 3, .steps = 2, .faults = {.matmulFactors = {{1, 2.0}}}});
        const Capture& capture = job.run.capture();
        const CallTree merged = buildCallTree(capture, resolveScope(job.run, {}, {}), {.isBottomUp = true});
        const CallMatches matches = findCalls(merged, u"matmul_forward"_s);
        const CallId id = matches.nodes.at(0);
        std::vector<Time> times;
        for (const Rank& rank : capture.ranks) {
            const CallTree own = buildCallTree(capture, RankScope{&rank}, {.isBottomUp = true});
            times.push_back(own[own.nearest(merged, id)].total);
        }
        QCOMPARE(merged[id].total, times[0] + times[1] + times[2]);
        QCOMPARE(merged.leastOfRank(id), std::min(times[0], times[2]));
        QCOMPARE(merged[id].mostOfRank, times[1]);
        QCOMPARE(merged[id].rankWithMost, 1);
        QCOMPARE(merged[id].heaviest.rank, 1);
    }

    void theTableListsEachCallBelowItsParent()
    {
        const Run run(m_launches.capture);
        const Table table = summarise(stacksTopic(), run, {});
        QCOMPARE(table.cell(0, u"total_ns").toLongLong(), 637 * microsecond);
        QCOMPARE(table.cell(1, u"name").toString(), u"backward"_s);
        QCOMPARE(table.cell(1, u"parent"), table.cell(0, u"id"));
        QVERIFY(std::ranges::all_of(table.rows, [](const TableRow& row) { return row.place && row.place->slice; }));
        QVERIFY_THROWS_EXCEPTION(UsageError, summarise(stacksTopic(), run, {.by = {u"host"_s, u"device"_s}}));
    }

    void realTreesAgreeWithTheDetails_data()
    {
        QTest::addColumn<QString>("job");
        for (const char* job : {"ascend/json-level2", "ascend/json-level0", "ascend/db-level2", "torch/cuda-graph"})
            QTest::newRow(job) << toText(job);
    }

    /// The two go through the flows in opposite directions.
    void realTreesAgreeWithTheDetails()
    {
        REQUIRE_SHARED_DATA();
        QFETCH(QString, job);
        const OpenedProfile profile(sharedData(job));
        const Rank& rank = profile.capture->ranks.front();
        const CallTree tree = treeOfRank(profile, {});
        int compared = 0;
        for (CallId id = 1; id < tree.size(); ++id) {
            if (tree[id].children.empty() || tree[id].name.isHeading)
                continue;
            Time launched = 0;
            const PlacedSlice placed = rank.file->slice(tree[id].heaviest.id).value_or(PlacedSlice());
            for (const LaunchedKind& kind : workLaunchedBy(*profile.capture, rank.number, placed))
                launched += kind.time;
            // A task that is linked straight to its operator stands under that, and not under the queue as well.
            const bool isOfQueue = stackOf(tree, id).contains(u";Enqueue");
            QVERIFY2(isOfQueue ? launched >= tree[id].heaviestTime : launched == tree[id].heaviestTime,
                     qPrintable(fill(u"%1: %2, %3"_s, stackOf(tree, id), launched, tree[id].heaviestTime)));
            ++compared;
        }
        QVERIFY(compared > 2);
    }
};

RANKLINE_TEST(StacksTest)

} // namespace rankline::test

#include "stacks_test.moc"
