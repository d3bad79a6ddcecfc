#include "model/align/clock/alignment.h"
#include "model/import/formats/formats.h"
#include "model/import/ingest/ingest.h"
#include "model/run/run.h"
#include "tests/support/inspection.h"

#include <QDir>

using namespace rankline;
using namespace rankline::test;

/// The folders beside this file were written by released versions, and their sources are gone. They never change, and
/// every later version must pass this test.
class ReleasedFormatsTest : public QObject {
    Q_OBJECT

private slots:
    void format1OpensWhole_data()
    {
        QTest::addColumn<int>("openings");
        QTest::addColumn<bool>("isWritable");
        QTest::newRow("while it is upgraded") << 1 << true;
        QTest::newRow("after the upgrade") << 2 << true;
        QTest::newRow("read-only") << 2 << false;
    }

    void format1OpensWhole()
    {
        QFETCH(int, openings);
        QFETCH(bool, isWritable);
        const QTemporaryDir folder;
        const QString store =
            copyFolder(QStringLiteral(RANKLINE_SOURCE_DIR "/tests/model/workspace/format1"), folder.path());
        const QStringList parts{store, store + u"/ranks"_s, store + u"/workspace.db"_s};
        const auto permit = [&](QFile::Permissions more) {
            for (const QString& part : parts)
                QFile::setPermissions(part, QFile::ReadOwner | QFile::ExeOwner | more);
        };
        const auto restore = qScopeGuard([&] { permit(QFile::WriteOwner); });
        if (!isWritable) {
            permit({});
            if (QFile probe(store + u"/probe"_s); probe.open(QIODevice::WriteOnly))
                QSKIP("this user may write anywhere");
        }
        if (openings > 1)
            Workspace({store}).import();
        Workspace workspace({store});
        workspace.import();
        QCOMPARE(QDir(store + u"/ranks"_s).entryList({u"*-*.db"_s}).size(), isWritable ? 2 : 0);
        QCOMPARE(QDir(store + u"/ranks"_s).entryList(QDir::Files).size(), 2);
        const auto capture = workspace.capture(0);
        const auto rows = [&](const QString& sql) { return rowsOf(capture, sql).join(u' '); };

        QCOMPARE(rows(u"select rank, count(*), sum(dur), sum(args ->> 'i') from slices where name = 'op' group by 1"_s),
                 u"0|1500|1500000|1124250 1|1500|1500000|1124250"_s);
        QCOMPARE(rows(u"select name, ts, dur, depth, args from slices where rank = 1 and name = '前向'"_s),
                 u"前向|1790000000090001000|5000000|1|{\"a\":1,\"b\":2}"_s);
        QCOMPARE(rows(u"select distinct kind from lanes order by 1"_s), u"async counter derived python thread"_s);
        QCOMPARE(rows(u"select name, value from counters where rank = 0"_s), u"memory|2.5"_s);
        QCOMPARE(rows(u"select name from instants"_s), u"mark mark"_s);
        QCOMPARE(rows(u"select category, inferred from flows where rank = 0 order by 1"_s), u"ac2g|0 correlation|1"_s);
        QCOMPARE(rows(u"select count(distinct id), count(*), min(kind) from collectives"_s), u"1|2|allreduce"_s);
        QCOMPARE(codesOf(*capture), QStringList{u"stray-comma"_s});

        QCOMPARE(
            rows(
                u"select distinct s.role, s.step, p.name from slices s join slices p on p.rank = s.rank and p.id = s.parent where s.name = '前向'"_s),
            u"other|3|ProfilerStep#3"_s);

        const RankFile& file = *capture->at(0).file;
        QCOMPARE(file.summary().steps.at(0).number, 3);
        QCOMPARE(file.summary().breakdown.computing, 200'000);
        const Level coarse = file.row(0, 2).levels.at(1);
        QCOMPARE(file.block<Span>(file.block<BlockRef>(coarse.series)->at(0).block)->at(0).start, 1790000000000010000);

        const Alignment alignment = readAlignment(workspace.loadSettings(), 0);
        QCOMPARE(alignment.method, Alignment::Method::Anchor);
        QCOMPARE(alignment.clock(1).offset, -90'000'000);
    }

    void format2OpensWhole()
    {
        const QTemporaryDir folder;
        const QString store =
            copyFolder(QStringLiteral(RANKLINE_SOURCE_DIR "/tests/model/workspace/format2"), folder.path());
        Workspace workspace({store});
        workspace.import({.verifyAll = true});
        // Importer 3 wrote them. Each rank is made anew, once as recorded and once under the saved rule.
        const QDir ranks(store + u"/ranks"_s);
        QCOMPARE(ranks.entryList({fill(u"*-%1.db"_s, importerVersion)}).size(), 2);
        QCOMPARE(ranks.entryList({fill(u"*-%1-*.db"_s, importerVersion)}).size(), 2);
        QCOMPARE(ranks.entryList(QDir::Files).size(), 4);
        const auto capture = workspace.capture(0);
        const auto rows = [&](const char* sql) { return rowsOf(capture, toText(sql)).join(u' '); };

        QCOMPARE(
            rows("select rank, count(*), sum(dur), sum(args ->> 'i') from slices where name = 'aten::mm' group by 1"),
            u"0|1100|8800000|604450 1|1100|8800000|604450"_s);
        QCOMPARE(
            rows("select role, count(*), count(parent), sum(step), sum(unfinished) from slices where rank = 1 group by "
                 "1"),
            u"collective|1100|0|3850|0 kernel|1100|0|3850|0 op|1101|1100|3854|1 range|2|2|7|0 runtime|2200|2200|7700|0 step|2|0|7|0"_s);
        QCOMPARE(rows("select rank, count(*), sum(wait_ns), sum(bytes), min(group_name) from collectives group by 1"),
                 u"0|1100|22000000|1126400|default_pg (0) 1|1100|0|1126400|default_pg (0)"_s);
        QCOMPARE(rows("select step, dur from steps where rank = 1"), u"3|60000000 4|60000000"_s);
        QCOMPARE(rows("select count(*), sum(inferred) from flows"), u"4400|4400"_s);
        QCOMPARE(rows("select bytes, freed_ts - ts, op, range from allocations where rank = 0"),
                 u"4096|200000|aten::mm|前向"_s);
        QCOMPARE(rows("select count(*), cast(total(value) as integer) from counters"), u"8|40960"_s);
        QCOMPARE(rows("select count(*) from instants"), u"4"_s);
        QCOMPARE(capture->at(1).host, u"node1"_s);
        QCOMPARE(capture->at(1).summary().collectives.back().sequence(), 1099);
        QVERIFY(codesOf(*capture).contains(u"unclosed-begin"));

        const RankFile& file = *capture->at(0).file;
        const Level coarse = file.row(0, 2).levels.at(1);
        QCOMPARE(file.block<Span>(file.block<BlockRef>(coarse.series)->at(0).block)->at(0).start, 1790000000000010000);

        QCOMPARE(readImportRules(workspace.loadSettings()).computing, QStringList{u"no such kernel"_s});
        const Run run(capture, workspace.resultsFolder());
        QVERIFY(!run.isCached()); // what lies there is of an earlier analysis
        const Alignment saved = readAlignment(workspace.loadSettings(), 0);
        QCOMPARE(saved.clock(1).offset, -90'000'000);
        QVERIFY(run.restoreAlignment(saved).alignment == saved);
    }

    /// Importer 7 added launches with their stacks, layers, the recording's set-up and snapshots.
    void format2WithLaunchesOpensWhole()
    {
        const QTemporaryDir folder;
        Workspace workspace(
            {copyFolder(QStringLiteral(RANKLINE_SOURCE_DIR "/tests/model/workspace/format2-launches"), folder.path())});
        workspace.import({.verifyAll = true});
        const auto capture = workspace.capture(0);
        const auto rows = [&](const char* sql) { return rowsOf(capture, toText(sql)).join(u' '); };

        QCOMPARE(rows("select count(*), sum(dur), count(distinct step), count(args ->> 'Input Dims') from slices"),
                 u"12924|4562388004|3|3831"_s);
        QCOMPARE(rows("select count(*), sum(inferred) from flows"), u"1557|0"_s);
        QCOMPARE(rows("select op, module, pass, dur from kernels order by ts limit 1"),
                 u"aten::gather|Embedding_0|forward|15456"_s);
        QCOMPARE(rows("select count(*), sum(bytes) from allocations"), u"5037|133399810048"_s);
        const Run run(capture);
        const std::vector<Finding>& findings = run.report().explanation.findings;
        QCOMPARE(findings.at(0).cause + u' ' + findings.at(0).source, u"leak /job/train.py(28): train"_s);
        QCOMPARE(findings.at(1).cause + u' ' + findings.at(1).source, u"misaligned jobs.py(82): train_step"_s);
    }

    /// An upgrade has only the stored events, and must make of them what an import makes of the source.
    void storedEventsGiveWhatTheirSourceGave_data()
    {
        QTest::addColumn<QString>("path");
        QTest::newRow("sample") << sampleProfile() + u"/rank2.pt.trace.json.zst"_s;
        for (const char* name : {"ascend/json-level2", "ascend/db-level2", "ascend/summaries-4rank",
                                 "ascend/msprof-2023", "jax", "situations/jax-many-devices", "situations/merged-alone"})
            QTest::newRow(name) << sharedData(toText(name));
    }

    void storedEventsGiveWhatTheirSourceGave()
    {
        QFETCH(QString, path);
        if (!QFile::exists(path))
            QSKIP("the shared profiles (../shared/data) are absent");
        const OpenedProfile profile(path);
        auto before = std::make_shared<Capture>();
        std::vector<std::shared_ptr<const RankFile>> files;
        for (const Rank& rank : profile.capture->ranks) {
            if (rank.file->sharesFileWith(*profile.capture->ranks.front().file)) {
                before->ranks.push_back(rank);
                files.push_back(rank.file);
            }
        }
        const QString again = profile.folder.filePath(u"again.db"_s);
        ingest([&](TraceSink& sink) { readRankFile(files, sink, {}); }, {}, again, {});
        auto after = std::make_shared<Capture>(*before);
        for (const auto& file : RankFile::open(again, std::make_shared<BlockCache>()))
            after->ranks.at(std::size_t(file->summary().part)).file = file;
        for (const char* table : {"lanes", "slices", "instants", "counters", "collectives", "allocations"}) {
            const QString sql = u"select * from "_s + toText(table);
            QVERIFY2(rowsOf(before, sql) == rowsOf(after, sql), table);
        }
        const QString flows = u"select * from flows order by 1, 2, 3, 4"_s;
        QVERIFY(rowsOf(before, flows) == rowsOf(after, flows));
    }
};

RANKLINE_TEST(ReleasedFormatsTest)
#include "released_formats_test.moc"
