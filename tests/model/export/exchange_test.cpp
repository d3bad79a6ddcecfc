#include "model/export/merged_trace.h"
#include "tests/support/inspection.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <random>

namespace rankline::test {

namespace {

/// The pairs of slice names that a viewer joins if it takes events in time order, binds `s` and `f` to the slice that
/// began last on their thread, and drops an end without a start. Reversed arrows are turned back.
QStringList arrowsSeenByViewer(const QString& path)
{
    std::vector<QJsonObject> events;
    const QJsonArray written = QJsonDocument::fromJson(readFile(path))[u"traceEvents"].toArray();
    for (const auto& event : written)
        events.push_back(event.toObject());
    std::ranges::stable_sort(events, {}, [](const QJsonObject& event) { return event[u"ts"].toDouble(); });
    QHash<int, QString> latest;
    QHash<qint64, QString> begun;
    QStringList arrows;
    for (const QJsonObject& event : events) {
        const QString phase = event[u"ph"].toString();
        const QString name = event[u"name"].toString();
        const int thread = event[u"tid"].toInt();
        const qint64 id = event[event.contains(u"bind_id") ? u"bind_id" : u"id"].toInteger();
        if (phase == u"X" || phase == u"i")
            latest[thread] = name;
        const QString slice = event.contains(u"bind_id") ? name : latest[thread];
        if (phase == u"s" || event[u"flow_out"].toBool())
            begun[id] = slice;
        else if ((phase == u"f" || event[u"flow_in"].toBool()) && begun.contains(id))
            arrows << (event[u"args"][u"reversed"].toBool() ? slice + u'|' + begun[id] : begun[id] + u'|' + slice);
    }
    arrows.sort();
    return arrows;
}

QStringList arrowsOf(const OpenedProfile& profile, const QString& more = {})
{
    QStringList arrows =
        rowsOf(profile.capture, u"select s.name, t.name"_s + more +
                                    u" from flows f join slices s on s.rank = f.source_rank and s.id = f.source "
                                    "join slices t on t.rank = f.rank and t.id = f.target"_s);
    arrows.sort();
    return arrows;
}

QByteArray flowEvent(char phase, int id, qint64 ts, int tid, const QByteArray& name = "f")
{
    return "{\"ph\":\"" + QByteArray(1, phase) + "\",\"bp\":\"e\",\"cat\":\"link\",\"name\":\"" + name +
           "\",\"id\":" + QByteArray::number(id) + ",\"pid\":1,\"tid\":" + QByteArray::number(tid) +
           ",\"ts\":" + QByteArray::number(ts) + '}';
}

/// What must come back from a merged trace, a line for each rank.
QStringList factsOf(const Capture& capture)
{
    QStringList facts;
    for (const Rank& rank : capture.ranks) {
        const RankSummary& own = rank.summary();
        QStringList line{fill(u"%1 on %2 with %3 of %4: %5 slices, %6 computing, %7 calls"_s, rank.number, rank.host,
                              capture.hostOf(rank).number, own.worldSize, own.sliceCount, own.breakdown.computing,
                              own.collectives.size())};
        for (const Step& step : own.steps)
            line << fill(u"step %1 of %2"_s, step.number, step.range.length());
        for (const Group& group : own.groups)
            line << group.name + u' ' + formatRanks(group.members);
        facts << line.join(u", "_s);
    }
    return facts;
}

} // namespace

class ExchangeTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QString m_merged = m_folder.filePath(u"merged.json"_s);

private slots:
    void arrowsReachTheirOwnSlices_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"async-flow", "flow-crossing", "flow-parent-same-start", "flow-source-encloses-target"})
            QTest::newRow(name) << toText(name);
    }

    void arrowsReachTheirOwnSlices()
    {
        REQUIRE_SHARED_DATA();
        QFETCH(QString, name);
        const OpenedProfile job(sharedData(fill(u"exchange/export-%1.json"_s, name)));
        QCOMPARE(arrowsOf(job).size(), 1);
        QCOMPARE(writeMergedTrace(*job.capture, {}, m_merged), 0);
        QCOMPARE(arrowsSeenByViewer(m_merged), arrowsOf(job));
        QVERIFY(!readFile(m_merged).contains("reversed"));
        QCOMPARE(arrowsOf(OpenedProfile(m_merged), u", f.category"_s), arrowsOf(job, u", f.category"_s));
    }

    void everyArrowIsRightOrCounted()
    {
        for (unsigned seed = 0; seed < 20; ++seed) {
            std::mt19937 random(seed);
            QByteArrayList events;
            for (int slice = 0; slice < 24; ++slice) {
                const qint64 start = 100 * (slice / 3) + qint64(random() % 40);
                events << completeEvent("slice" + QByteArray::number(slice), start, 55, {}, slice % 3);
                if (random() % 4 == 0)
                    events << completeEvent("inner", start + qint64(random() % 2), 3, {}, slice % 3);
            }
            for (int flow = 0; flow < 12; ++flow) {
                for (const char phase : {'s', 'f'})
                    events << flowEvent(phase, flow, 100 * qint64(random() % 8) + 50, int(random() % 3));
            }
            const OpenedText job('[' + events.join(',') + ']');
            const std::int64_t uncertain = writeMergedTrace(*job.profile.capture, {}, m_merged);
            QStringList missed = arrowsOf(job.profile);
            QVERIFY(uncertain < missed.size());
            const QStringList seen = arrowsSeenByViewer(m_merged);
            QCOMPARE(seen.size(), missed.size());
            for (const QString& arrow : seen)
                missed.removeOne(arrow);
            QVERIFY2(missed.size() <= uncertain, qPrintable(missed.join(u' ')));
            QCOMPARE(arrowsOf(OpenedProfile(m_merged), u", f.category"_s), arrowsOf(job.profile, u", f.category"_s));
        }
    }

    void aMergedTraceReopensAsItsRanks_data()
    {
        QTest::addColumn<QString>("folder");
        for (const char* folder :
             {"torch/nccl-pipeline", "situations/jax-many-devices", "situations/serving-step-markers",
              "situations/ascend-aicpu-names", "ascend/json-2024-01"})
            QTest::newRow(folder) << toText(folder);
    }

    void aMergedTraceReopensAsItsRanks()
    {
        REQUIRE_SHARED_DATA();
        QFETCH(QString, folder);
        const OpenedProfile job(sharedData(folder));
        writeMergedTrace(*job.capture, {}, m_merged);
        const OpenedProfile reopened(m_merged);
        QCOMPARE(factsOf(*reopened.capture), factsOf(*job.capture));
        const QString flows = u"select rank, source_rank, category, count(*) from flows group by 1, 2, 3"_s;
        QCOMPARE(rowsOf(reopened.capture, flows), rowsOf(job.capture, flows));
    }

    void theUsersRulesComeBack()
    {
        const OpenedText job(kinetoTrace(3, 8,
                                         {completeEvent("round", 0, 50), completeEvent("round", 60, 50),
                                          completeEvent("mine", 70, 5, "\"cat\": \"kernel\"", 2)}));
        job.profile.workspace->import({.moreRules = {{u"mine"_s}, {}, u"round"_s}});
        const auto ruled = job.profile.workspace->capture(0);
        QCOMPARE(ruled->at(3).summary().steps.size(), 2U);
        writeMergedTrace(*ruled, {}, m_merged);
        QCOMPARE(factsOf(*OpenedProfile(m_merged).capture), factsOf(*ruled));
    }

    void flowsOfOneIdDifferByName()
    {
        const OpenedText job('[' +
                             QByteArrayList{completeEvent("a", 0, 5), completeEvent("b", 10, 5),
                                            completeEvent("c", 20, 5), completeEvent("d", 30, 5),
                                            flowEvent('s', 1, 1, 1, "x"), flowEvent('s', 1, 11, 1, "y"),
                                            flowEvent('f', 1, 21, 1, "x"), flowEvent('f', 1, 31, 1, "y")}
                                 .join(',') +
                             ']');
        QCOMPARE(arrowsOf(job.profile), (QStringList{u"a|c"_s, u"b|d"_s}));
    }

    void statesKeepTheirLengthAndCountersTheirSign()
    {
        REQUIRE_SHARED_DATA();
        const OpenedProfile states(sharedData(u"exchange/import-state-with-duration.json"_s));
        QCOMPARE(rowsOf(states.capture, u"select name, dur from slices order by 2"_s),
                 (QStringList{u"Running|30000"_s, u"Sleeping|60000"_s, u"work|90000"_s}));
        const OpenedProfile counter(sharedData(u"exchange/import-counter-plus-sign.json"_s));
        QCOMPARE(counter.file().lane(0).high, 2.5);
        QCOMPARE(counter.file().lane(0).low, -1.5);
    }
};

RANKLINE_TEST(ExchangeTest)

} // namespace rankline::test

#include "exchange_test.moc"
