#include "model/clock/alignment.h"
#include "tests/support/inspection.h"

#include <QDir>

using namespace rankline;
using namespace rankline::test;

/// The folders beside this file were written by released versions, and their sources are gone. They never change, and
/// every later version must pass this test.
class ReleasedFormatsTest : public QObject {
    Q_OBJECT

private slots:
    void format1OpensWhole()
    {
        const QTemporaryDir folder;
        Workspace workspace(
            {copyFolder(QStringLiteral(RANKLINE_SOURCE_DIR "/tests/model/workspace/format1"), folder.path())});
        workspace.import();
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

        const RankFile& file = *capture->at(0).file;
        QCOMPARE(file.summary().steps.at(0).number, 3);
        QCOMPARE(file.summary().breakdown.computing, 200'000);
        const Level coarse = file.row(0, 2).levels.at(1);
        QCOMPARE(file.block<Span>(file.block<BlockRef>(coarse.series)->at(0).block)->at(0).start, 1790000000000010000);

        const Alignment alignment = readAlignment(workspace.loadSettings(), 0);
        QCOMPARE(alignment.method, Alignment::Method::Anchor);
        QCOMPARE(alignment.clock(1).offset, -90'000'000);
    }
};

RANKLINE_TEST(ReleasedFormatsTest)
#include "released_formats_test.moc"
