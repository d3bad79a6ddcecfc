#include "model/input/csv_reader.h"
#include "model/input/source_database.h"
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
