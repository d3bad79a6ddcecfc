#include "model/base/text.h"
#include "model/export/merged_trace.h"
#include "tests/support/analysed.h"
#include "tests/support/memory_trace.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <set>

namespace rankline::test {

class MergedTraceTest : public QObject {
    Q_OBJECT

    using Event = std::tuple<TimeRange, QString, std::string>;

    static void addSlices(const RankFile& file, ClockMapping clock, std::multiset<Event>& events)
    {
        const auto labels = file.labels();
        for (const Lane& lane : file.summary().lanes) {
            for (std::size_t depth = 0; lane.holdsRecordedSlices() && depth < lane.rows.size(); ++depth) {
                file.scan(lane.rows[depth], TimeRange::all(), Fetch::Load, [&](SliceId, const Slice& slice) {
                    events.emplace(clock.toAligned(slice.range()), labels->at(slice.label).name, file.arguments(slice));
                    return true;
                });
            }
        }
    }

    static QList<QJsonObject> eventsIn(const QString& path, const QString& phase)
    {
        QList<QJsonObject> found;
        const QJsonArray events = QJsonDocument::fromJson(readFile(path))[u"traceEvents"].toArray();
        for (const auto& event : events) {
            if (event[u"ph"].toString() == phase)
                found << event.toObject();
        }
        return found;
    }

    static QStringList countersIn(const QString& path)
    {
        const OpenedProfile profile(path);
        QStringList counters;
        for (const Lane& lane : profile.file().summary().lanes) {
            if (lane.kind == LaneKind::Counter)
                counters << fill(u"%1|%2|%3"_s, lane.thread, lane.unit, lane.rows.front().count);
        }
        return counters;
    }

    static void writeTwins(const QTemporaryDir& folder)
    {
        for (const char* name : {"job/rank0.json", "job/rank1.json"}) {
            writeFile(
                folder.filePath(toText(name)),
                R"([{"ph":"X","name":"launch\n","pid":1,"tid":1,"ts":10,"dur":5,"args":{"id":18446744073709551615}},)"
                R"({"ph":"X","name":"work","pid":2,"tid":1,"ts":20,"dur":5},)"
                R"({"ph":"s","name":"f","cat":"f","id":7,"pid":1,"tid":1,"ts":11},)"
                R"({"ph":"f","name":"f","cat":"f","id":7,"pid":2,"tid":1,"ts":20,"bp":"e"},)"
                R"({"ph":"b","name":"request","cat":"r","id":1,"pid":1,"tid":1,"ts":12},)"
                R"({"ph":"e","name":"request","cat":"r","id":1,"pid":1,"tid":1,"ts":40},)"
                R"({"ph":"i","name":"mark","pid":1,"tid":1,"ts":13,"s":"t"},)"
                R"({"ph":"C","name":"memory","pid":1,"ts":14,"args":{"bytes":0.1}}])");
        }
    }

private slots:
    void keepsEveryDigit_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"merged.json", "merged.json.gz", "merged.json.zst"})
            QTest::newRow(name) << toText(name);
    }

    void keepsEveryDigit()
    {
        QFETCH(QString, name);
        QVERIFY(isMergedTracePath(name));
        const AnalysedCluster cluster({.steps = 30, .layers = 8});
        const QString path = cluster.job.folder.filePath(name);
        writeMergedTrace(*cluster.job.capture, cluster.job.automatic, path);
        QCOMPARE(readFile(path).startsWith('{'), name.endsWith(u".json"));

        std::multiset<Event> expected;
        for (const Rank& rank : cluster.job.capture->ranks)
            addSlices(*rank.file, cluster.job.automatic.clock(rank.number), expected);
        std::multiset<Event> written;
        const OpenedProfile reopened(path);
        QCOMPARE(reopened.capture->rankNumbers(), cluster.job.capture->rankNumbers());
        for (const Rank& rank : reopened.capture->ranks)
            addSlices(*rank.file, {}, written);
        QCOMPARE(written.size(), expected.size());
        QVERIFY(written == expected);
    }

    void ranksShareNoIds()
    {
        const QTemporaryDir folder;
        writeTwins(folder);
        const OpenedProfile job(folder.filePath(u"job"_s));
        const QString path = folder.filePath(u"merged.json"_s);
        Alignment alignment;
        alignment.setOffset(1, -10'500, 0);
        writeMergedTrace(*job.capture, alignment, path);

        QSet<int> pids;
        QList<double> starts;
        for (const QJsonObject& slice : eventsIn(path, u"X"_s)) {
            pids << slice[u"pid"].toInt();
            starts << slice[u"ts"].toDouble();
        }
        QCOMPARE(pids.size(), 4);
        QCOMPARE(starts, (QList{1000010.0, 1000020.0, 999999.5, 1000009.5}));
        QCOMPARE(OpenedProfile(path).file(1).summary().range.start, -500);
        for (const char* phase : {"s", "f", "b", "e"}) {
            const auto events = eventsIn(path, toText(phase));
            QCOMPARE(events.size(), 2);
            QVERIFY(events[0][u"id"] != events[1][u"id"]);
        }
        QCOMPARE(eventsIn(path, u"i"_s).size(), 2);
        QCOMPARE(eventsIn(path, u"C"_s).at(1)[u"args"][u"value"].toDouble(), 0.1);
        QVERIFY(readFile(path).contains("18446744073709551615"));
        QVERIFY(readFile(path).contains("Rank 1: "));

        writeMergedTrace(*job.capture, {}, path, {.ranks = {1}, .range = {18 * microsecond, 30 * microsecond}});
        QCOMPARE(eventsIn(path, u"X"_s).size(), 1);
        QCOMPARE(eventsIn(path, u"s"_s).size(), 0);
    }

    void memoryCountersComeBackOnce()
    {
        const QTemporaryDir folder;
        MemoryTrace trace;
        trace.train(3, 0);
        const OpenedProfile job(writeFile(folder.filePath(u"job/rank0.json"_s), trace.text()));
        const QString path = folder.filePath(u"merged.json"_s);
        writeMergedTrace(*job.capture, {}, path);
        QCOMPARE(eventsIn(path, u"C"_s).size(), 12);
        const QStringList counters{u"Device 0 memory allocated|B|6"_s, u"Device 0 memory reserved|B|6"_s};
        QCOMPARE(countersIn(path), counters);

        QByteArray earlier = readFile(path);
        QVERIFY(earlier.contains(R"(,"unit":"B")"));
        earlier.replace(R"(,"unit":"B")", "");
        QCOMPARE(countersIn(writeFile(folder.filePath(u"earlier.json"_s), earlier)), counters);

        const QString alone = folder.filePath(u"alone.json"_s);
        const auto isCounter = [](const Rank& rank, int lane) {
            return rank.file->lane(lane).kind == LaneKind::Counter;
        };
        writeMergedTrace(*job.capture, {}, alone, {.wantsLane = isCounter});
        QCOMPARE(countersIn(alone), counters);
    }

    void countersKeepTheirUnits()
    {
        const OpenedText job(R"([{"ph":"X","name":"work","pid":1,"tid":1,"ts":10,"dur":5},)"
                             R"({"ph":"C","name":"clock","pid":1,"ts":11,"args":{"MHz":1800}},)"
                             R"({"ph":"C","name":"heap","pid":1,"ts":12,"args":{"KB":2}},)"
                             R"({"ph":"C","name":"queue","pid":1,"ts":13,"args":{"value":3}}])");
        const QString path = job.folder.filePath(u"merged.json"_s);
        writeMergedTrace(*job.profile.capture, {}, path);
        QCOMPARE(countersIn(path), (QStringList{u"clock|MHz|1"_s, u"heap|KB|1"_s, u"queue||1"_s}));
    }

    void unfinishedSlicesStaySo()
    {
        const OpenedText job(R"([{"ph":"B","name":"open","pid":1,"tid":1,"ts":10,"args":{"a":1}},)"
                             R"({"ph":"b","name":"request","cat":"r","id":1,"pid":1,"tid":1,"ts":12},)"
                             R"({"ph":"X","name":"done","pid":1,"tid":1,"ts":20,"dur":5}])");
        const QString path = job.folder.filePath(u"merged.json"_s);
        writeMergedTrace(*job.profile.capture, {}, path);
        const OpenedProfile reopened(path);
        QCOMPARE(rowsOf(reopened.capture, u"select name, dur, unfinished from slices order by ts"_s),
                 (QStringList{u"open|15000|1"_s, u"request|13000|1"_s, u"done|5000|0"_s}));
        const QString arguments = u"select args from slices order by ts"_s;
        QCOMPARE(rowsOf(reopened.capture, arguments), job.rows(arguments));
    }

    void aFailureLeavesTheTargetAlone()
    {
        const QTemporaryDir folder;
        writeTwins(folder);
        const OpenedProfile job(folder.filePath(u"job"_s));
        const QString path = writeFile(folder.filePath(u"out/merged.json"_s), "earlier");
        MergedTraceOptions options;
        options.progress = [&](int, int) { options.cancel.cancel(); };
        QVERIFY_THROWS_EXCEPTION(Cancelled, writeMergedTrace(*job.capture, {}, path, options));
        QCOMPARE(readFile(path), "earlier");
        QCOMPARE(QDir(folder.filePath(u"out"_s)).entryList(QDir::Files).size(), 1);
        QVERIFY_THROWS_EXCEPTION(Error, writeMergedTrace(*job.capture, {}, folder.filePath(u"absent/merged.json"_s)));
    }
};

RANKLINE_TEST(MergedTraceTest)

} // namespace rankline::test

#include "merged_trace_test.moc"
