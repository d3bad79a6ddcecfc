#include "model/import/input/csv_reader.h"
#include "model/import/input/source_database.h"
#include "tests/support/inspection.h"

using namespace rankline;
using namespace rankline::test;

/// What the formats state about slices, and what the store keeps of it.
class MeaningTest : public QObject {
    Q_OBJECT

private slots:
    void aRoleFollowsTheLane();
    void aKernelBelongsToTheStepThatLaunchedIt();
    void slicesKnowTheirParentAndWhetherTheyEnded();
    void kernelsThatWaitAreCollectives_data();
    void kernelsThatWaitAreCollectives();
    void theLaunchTellsWhatAKernelDoes();
    void stepsAreFoundByName_data();
    void stepsAreFoundByName();
    void theUsersRulesCountAndCanBeTakenBack();
    void namedStepsKeepNumbersThatRise();
    void aNoteNamesTheStepsThatItConcerns();
    void unnamedDevicesAndOverheadFollowTheHost();
    void deviceRecordsThatStopAreNoticed();
    void onlyARealCrossingIsNoted();
    void aQuoteThatIsLeftOpenIsNamed();
    void theLogOfALinkedDatabaseIsRead();
};

namespace {

QByteArray named(const QByteArray& what, int pid, int tid, const QByteArray& name)
{
    return R"({"ph":"M","name":")" + what + R"(_name","pid":)" + QByteArray::number(pid) + R"(,"tid":)" +
           QByteArray::number(tid) + R"(,"args":{"name":")" + name + R"("}})";
}

QByteArray sliceEvent(const QByteArray& category, const QByteArray& name, int pid, int tid, int ts, int dur,
                      const QByteArray& arguments = {})
{
    return fill(uR"({"ph":"X","cat":"%1","name":"%2","pid":%3,"tid":%4,"ts":%5,"dur":%6,"args":{%7}})"_s,
                category.constData(), name.constData(), pid, tid, ts, dur, arguments.constData())
        .toUtf8();
}

QByteArray traceOf(const QByteArrayList& events)
{
    return '[' + events.join(',') + ']';
}

} // namespace

void MeaningTest::aRoleFollowsTheLane()
{
    const OpenedText trace(
        traceOf({named("process", 1, 0, "/device:GPU:0"), named("thread", 1, 7, "Stream #7"),
                 named("thread", 1, 9, "XLA Ops"), named("process", 2, 0, "/host:CPU"),
                 sliceEvent("", "fusion", 2, 1, 10, 50), sliceEvent("", "ncclDevKernel_AllReduce", 2, 1, 60, 5),
                 sliceEvent("", "Free", 2, 1, 70, 5), sliceEvent("", "fusion", 1, 7, 100, 8),
                 sliceEvent("", "ncclDevKernel_AllReduce", 1, 7, 110, 3), sliceEvent("", "fusion", 1, 9, 99, 10)}));
    QCOMPARE(trace.rows(u"select role from slices order by ts"_s).join(u' '),
             u"other runtime other other kernel collective"_s);
    QCOMPARE(trace.profile.file().summary().breakdown.computing, 8 * microsecond);
    QCOMPARE(trace.profile.file().summary().breakdown.communication, 3 * microsecond);
}

void MeaningTest::aKernelBelongsToTheStepThatLaunchedIt()
{
    const OpenedText trace(
        traceOf({sliceEvent("user_annotation", "ProfilerStep#4", 9, 9, 100, 10),
                 sliceEvent("user_annotation", "ProfilerStep#5", 9, 9, 110, 10),
                 sliceEvent("cuda_runtime", "cudaLaunchKernel", 9, 9, 102, 1, R"("correlation":1)"),
                 sliceEvent("cuda_runtime", "cudaLaunchKernel", 9, 9, 112, 1, R"("correlation":2)"),
                 sliceEvent("cpu_op", "afterwards", 9, 9, 130, 1), sliceEvent("kernel", "leftover", 0, 7, 101, 20),
                 sliceEvent("kernel", "first", 0, 7, 121, 100, R"("correlation":1)"),
                 sliceEvent("kernel", "unlaunched", 0, 7, 221, 9),
                 sliceEvent("kernel", "second", 0, 7, 230, 100, R"("correlation":2)")}));
    QCOMPARE(trace.rows(u"select name, ifnull(step, '-') from slices where role in ('kernel', 'op') order by ts"_s)
                 .join(u' '),
             u"leftover|- first|4 afterwards|- unlaunched|4 second|5"_s);
    QCOMPARE(trace.profile.file().summary().steps.at(0).work, (TimeRange{121 * microsecond, 230 * microsecond}));
}

void MeaningTest::slicesKnowTheirParentAndWhetherTheyEnded()
{
    const OpenedText trace(
        traceOf({R"({"ph":"B","name":"open","pid":1,"tid":1,"ts":5})", sliceEvent("", "ProfilerStep#0", 1, 1, 10, 50),
                 sliceEvent("cpu_op", "stopped", 1, 1, 20, 40, R"("finished":false)")}));
    QCOMPARE(
        trace
            .rows(
                u"select s.name, s.unfinished, ifnull(p.name, '-') from slices s left join slices p on p.id = s.parent order by s.ts"_s)
            .join(u' '),
        u"open|1|- ProfilerStep#0|0|open stopped|1|ProfilerStep#0"_s);
}

void MeaningTest::kernelsThatWaitAreCollectives_data()
{
    QTest::addColumn<QByteArray>("name");
    QTest::addColumn<QString>("kind");
    const auto row = [](const char* name, const char* kind) {
        QTest::newRow(name) << QByteArray(name) << toText(kind);
    };
    row("ncclSymkDevKernel_AllReduce_AGxLL_R_sum_bf16(ncclSymkDevWorkArgs4K)", "allreduce");
    row("rccl_main_kernel(ncclDevComm*)", "collective");
    row("void vllm::cross_device_reduce_1stage<half, 4>(vllm::RankData*)", "allreduce");
    row("void (anonymous namespace)::two_shot_all_reduce_kernel<float, 16, 8>(float**)", "allreduce");
    row("void flashinfer::trtllm_allreduce_fusion::allreduce_fusion_kernel_oneshot_lamport<1>()", "allreduce");
    row("void deep_ep::intranode::cached_notify_combine<4>(int*)", "notify");
    row("void deep_ep::elastic::dispatch_impl<8>(int*)", "dispatch");
    row("void dpsk::ep::internode::combine<false>(int4*)", "combine");
    row("void deep_ep::layout::get_dispatch_layout<256, 32, 8>(long const*)", "");
    row("void scale<ncclDevKernelArgs>(deep_ep::dispatch_t)", "");
}

void MeaningTest::kernelsThatWaitAreCollectives()
{
    QFETCH(QByteArray, name);
    QFETCH(QString, kind);
    QCOMPARE(OpenedText(traceOf({sliceEvent("kernel", name, 0, 7, 10, 5)}))
                 .rows(u"select kind from collectives"_s)
                 .join(u' '),
             kind);
}

void MeaningTest::theLaunchTellsWhatAKernelDoes()
{
    const OpenedText trace(traceOf({sliceEvent("user_annotation", "nccl:all_to_all", 9, 9, 10, 10),
                                    sliceEvent("cuda_runtime", "cudaLaunchKernel", 9, 9, 12, 1, R"("correlation":1)"),
                                    sliceEvent("cuda_runtime", "cudaLaunchKernel", 9, 9, 22, 1, R"("correlation":2)"),
                                    sliceEvent("kernel", "ncclDevKernel_SendRecv", 0, 7, 30, 5, R"("correlation":1)"),
                                    sliceEvent("kernel", "ncclDevKernel_SendRecv", 0, 7, 40, 5, R"("correlation":2)"),
                                    sliceEvent("kernel", "anything", 0, 7, 50, 5, R"("Collective name":"broadcast")"),
                                    sliceEvent("kernel", "anything", 0, 7, 60, 5)}));
    QCOMPARE(trace.rows(u"select kind from collectives order by id"_s).join(u' '), u"alltoall sendrecv broadcast"_s);
}

void MeaningTest::stepsAreFoundByName_data()
{
    QTest::addColumn<QString>("pattern");
    QTest::addColumn<int>("length");
    QTest::addColumn<QString>("numbers");
    QTest::newRow("vLLM") << u"execute_context_1(%1)_generation_0(0)"_s << 50 << u"0 1 2"_s;
    QTest::newRow("SGLang") << u"step[DECODE bs=%1]"_s << 50 << u"0 1 2"_s;
    QTest::newRow("numbered") << u"iteration %1"_s << 50 << u"7 8 9"_s;
    QTest::newRow("one repeated range") << u"train"_s << 98 << u"0 1 2"_s;
    QTest::newRow("a phase of the loop") << u"load"_s << 50 << QString();
}

void MeaningTest::stepsAreFoundByName()
{
    QFETCH(QString, pattern);
    QFETCH(int, length);
    QFETCH(QString, numbers);
    QByteArrayList events;
    for (int step = 7; step < 10; ++step) {
        events << sliceEvent("user_annotation", QString(pattern).replace(u"%1"_s, toText(step)).toUtf8(), 9, 9,
                             100 * step, length)
               << sliceEvent("cpu_op", "aten::mm", 9, 9, 100 * step + 1, 5);
    }
    QCOMPARE(OpenedText(traceOf(events)).rows(u"select step from slices where role = 'step' order by ts"_s).join(u' '),
             numbers);
}

void MeaningTest::theUsersRulesCountAndCanBeTakenBack()
{
    const OpenedText trace(traceOf({sliceEvent("user_annotation", "ProfilerStep#1", 9, 9, 5, 100),
                                    sliceEvent("user_annotation", "batch [a]", 9, 9, 10, 20),
                                    sliceEvent("user_annotation", "batch [b]", 9, 9, 40, 20),
                                    sliceEvent("kernel", "my/exchange<2>", 0, 7, 12, 5),
                                    sliceEvent("kernel", "ncclKernel_AllReduce", 0, 7, 42, 5)}));
    Workspace& workspace = *trace.profile.workspace;
    const auto roles = [&](const ImportOptions& options) {
        workspace.import(options);
        return rowsOf(workspace.capture(0), u"select role from slices order by ts"_s).join(u' ');
    };
    const ImportRules rules{{u"my*"_s}, {u"nccl*"_s}, u"batch [?]"_s};
    QCOMPARE(roles({.moreRules = rules}), u"other step collective step kernel"_s);
    QCOMPARE(roles({}), u"step range kernel range collective"_s);
    Settings saved;
    writeImportRules(saved, rules);
    workspace.saveSettings({}, saved);
    QCOMPARE(roles({}), u"other step collective step kernel"_s);
    roles({.moreRules = {.stepRange = u"absent"_s}});
    QCOMPARE(codesOf(*workspace.capture(0)), QStringList{u"no-step-range"_s});
}

void MeaningTest::namedStepsKeepNumbersThatRise()
{
    const auto numbersOf = [](const QByteArrayList& endings) {
        QByteArrayList events;
        for (const QByteArray& ending : endings)
            events.prepend(sliceEvent("user_annotation", "batch " + ending, 9, 9, 100 * int(events.size() + 1), 50));
        const OpenedText trace(traceOf(events));
        trace.profile.workspace->import({.moreRules = {.stepRange = u"batch *"_s}});
        return rowsOf(trace.profile.workspace->capture(0), u"select step from slices order by ts"_s).join(u' ');
    };
    QCOMPARE(numbersOf({"17", "18", "20"}), u"17 18 20"_s);
    QCOMPARE(numbersOf({"32", "32", "64"}), u"0 1 2"_s);
    QCOMPARE(numbersOf({"17", "19", "18"}), u"0 1 2"_s);
    QCOMPARE(numbersOf({"17", "18", "last"}), u"0 1 2"_s);
}

void MeaningTest::aNoteNamesTheStepsThatItConcerns()
{
    const auto detailWith = [](const QByteArray& range) {
        const OpenedText trace(
            traceOf({sliceEvent("user_annotation", range, 9, 9, 10, 50), sliceEvent("kernel", "gemm", 0, 7, 20, 5)}));
        return diagnosticOf(*trace.profile.capture, u"no-collectives"_s).detail;
    };
    QCOMPARE(detailWith("step[DECODE bs=32]"), u"in step 0"_s);
    QCOMPARE(detailWith("load"), u"no step is marked"_s);
}

void MeaningTest::unnamedDevicesAndOverheadFollowTheHost()
{
    const OpenedText trace(
        traceOf({sliceEvent("overhead", "Activity Buffer Request", -1, 0, 5, 50),
                 sliceEvent("kernel", "gemm", 0, 7, 20, 5), sliceEvent("cpu_op", "aten::mm", 9, 9, 10, 5)}));
    QStringList names;
    QList<LaneRole> roles;
    for (const Lane& lane : trace.profile.file().summary().lanes) {
        if (lane.kind == LaneKind::Thread) {
            names << lane.process + u'/' + lane.thread;
            roles << lane.role;
        }
    }
    QCOMPARE(names.join(u", "), u"Process 9/Thread 9, Device 0/stream 7, Profiler overhead/Thread 0"_s);
    QCOMPARE(roles, (QList{LaneRole::Host, LaneRole::Stream, LaneRole::Extra}));
}

void MeaningTest::deviceRecordsThatStopAreNoticed()
{
    const auto warnings = [](int recorded) {
        QByteArrayList events;
        for (int i = 0; i < 100; ++i) {
            const QByteArray id = "\"correlation\":" + QByteArray::number(i + 1);
            events << sliceEvent("cuda_runtime", "cudaLaunchKernel", 9, 9, 100 + 100 * i, 5, id);
            if (i < recorded)
                events << sliceEvent("kernel", "gemm", 0, 7, 110 + 100 * i, 50, id);
        }
        return OpenedText(traceOf(events)).warnings();
    };
    QCOMPARE(warnings(97), QStringList());
    QCOMPARE(warnings(40), QStringList{u"device-records-stop"_s});
}

void MeaningTest::onlyARealCrossingIsNoted()
{
    const auto isNoted = [](const QByteArray& category, int secondStart) {
        const OpenedText trace(
            traceOf({sliceEvent(category, "a", 1, 1, 10, 20), sliceEvent(category, "b", 1, 1, secondStart, 20)}));
        return codesOf(*trace.profile.capture, Severity::Note).contains(u"crossing-slices"_s);
    };
    QVERIFY(isNoted("cpu_op", 20));
    QVERIFY(!isNoted("cpu_op", 29));
    QVERIFY(!isNoted("kernel", 20));
}

void MeaningTest::aQuoteThatIsLeftOpenIsNamed()
{
    const QTemporaryDir folder;
    CsvReader csv(writeFile(folder.filePath(u"a.csv"_s),
                            "\xef\xbb\xbfName,Shape\r\n5\" disk,\"\"\"1,2\"\"\"\t\r\n\r\n\"open,1\nnext,2\n"));
    QVERIFY(csv.next());
    QCOMPARE(csv.cell({u"Name"}), u"5\" disk"_s);
    QCOMPARE(csv.cell({u"Shape"}), u"\"1,2\""_s);
    QVERIFY(errorOf([&] { csv.next(); }).contains(u"line 4"_s));
}

void MeaningTest::theLogOfALinkedDatabaseIsRead()
{
    REQUIRE_UNIX();
    const QTemporaryDir folder;
    const QString path = folder.filePath(u"real.db"_s);
    Database(path, Database::Access::Create).execute("create table t (x)");
    Database writer(path, Database::Access::ReadWrite);
    writer.execute("pragma journal_mode = wal; insert into t values (7)");
    QVERIFY(QFile::link(path, folder.filePath(u"link.db"_s)));
    const SourceDatabase linked(folder.filePath(u"link.db"_s));
    QVERIFY(linked.prepare("select x from t where x = 7").next());
}

RANKLINE_TEST(MeaningTest)
#include "meaning_test.moc"
