#include "model/query/sql/query.h"
#include "tests/support/inspection.h"

#include <random>

using namespace rankline;
using namespace rankline::test;

class QueryTest : public QObject {
    Q_OBJECT

    std::optional<OpenedProfile> m_sample;

    QStringList rows(const QString& sql) const { return rowsOf(m_sample->capture, sql); }

private slots:
    void initTestCase() { m_sample.emplace(sampleProfile()); }

    void alignedTimesFindWhatLiesInAJump()
    {
        const RankSummary& rank = m_sample->file(1).summary();
        QuerySource source{std::make_shared<Run>(m_sample->capture), {}};
        source.alignment.ranks[1].clock.jumps << ClockJump{rank.range.start, rank.range.length()};
        qlonglong count = 0;
        const auto takeCount = [&](const QVariantList& row) {
            count = row.front().toLongLong();
            return true;
        };
        runQuery(source, fill(u"select count(*) from slices where rank = 1 and aligned_ts <= %1"_s, rank.range.start),
                 {[](const QStringList&) {}, takeCount});
        QCOMPARE(count, qlonglong(rank.sliceCount));
    }

    void indexedConstraintsAgreeWithAPlainScan()
    {
        std::mt19937 random(7);
        const TimeRange range = m_sample->file(1).summary().range;
        const QStringList relations{u"="_s, u"<"_s, u"<="_s, u">"_s, u">="_s};
        const auto condition = [&](const QString& column) {
            const Time value = column.endsWith(u"ts") ? range.start + Time(random() % std::uint64_t(range.length()))
                                                      : Time(random() % (column.size() == 4 ? 8 : 14000));
            return fill(u"#%1 %2 %3%4"_s, column, relations.at(qsizetype(random() % 5)), value,
                        random() % 4 == 0 ? ".5" : "");
        };
        const std::map<QString, QStringList> indexed{{u"slices"_s, {u"id"_s, u"lane"_s, u"ts"_s, u"aligned_ts"_s}},
                                                     {u"instants"_s, {u"lane"_s, u"ts"_s}},
                                                     {u"counters"_s, {u"lane"_s, u"ts"_s}},
                                                     {u"flows"_s, {u"source"_s, u"target"_s}}};
        int answered = 0;
        for (int turn = 0; turn < 60; ++turn) {
            const auto& [table, columns] = *std::next(indexed.begin(), turn % 4);
            const auto any = [&, &choices = columns] {
                return condition(choices.at(qsizetype(random() % std::size_t(choices.size()))));
            };
            const QString sql = fill(u"select count(*), total(%1 % 1000) from %2 where rank = 1 and (%3 %4 %5)"_s,
                                     columns.back(), table, any(), turn % 3 == 0 ? "or" : "and", any());
            // A unary plus keeps SQLite from handing the constraint to the table.
            const QStringList plain = rows(QString(sql).replace(u'#', u'+'));
            QCOMPARE(rows(QString(sql).remove(u'#')), plain);
            answered += plain.front().startsWith(u"0|") ? 0 : 1;
        }
        QVERIFY(answered > 20);
    }

    void joinsByIndexAgreeWithAPlainScan()
    {
        for (const char* on :
             {"#b.name = a.name", "#b.parent = a.id", "#b.step = a.step and #b.category = a.category", "#b.dur = a.dur",
              "#b.name = a.name and #b.ts between a.ts and a.ts + 5000000", "#b.name = upper(a.name) collate nocase",
              "#b.parent = a.parent", "#b.step = a.step + 0.0 and b.depth = 0"}) {
            const QString sql =
                fill(u"select count(b.id), total(b.lane + b.depth + b.dur) from (select * from slices where "
                     "rank = 0 and id % 499 = 3 limit 12) a left join slices b on b.rank = 1 and %1"_s,
                     on);
            const QStringList plain = rows(QString(sql).replace(u'#', u'+'));
            QVERIFY2(!plain.front().startsWith(u"0|"), on);
            QCOMPARE(rows(QString(sql).remove(u'#')), plain);
        }
    }

    void shortcutsByNameAgreeWithAPlainScan()
    {
        for (const char* query :
             {"select name, count(*), sum(dur), count(parent), max(step), min(rowid) from slices group by #name",
              "select name, max(ts), count(distinct rank) from slices where rank in(1,3) and dur>9000 group by #name",
              "select name, sum(dur) from slices group by #name order by 2 desc limit 20",
              "select name from slices where lane < 3 order by #name desc limit 50 offset 900",
              "select name, count(*) from instants group by #name",
              "select name, category, sum(dur) from slices group by #name, #category",
              "select step, role, count(*), max(dur) from slices group by #step, #role",
              "select rank, name, count(*) from slices group by #rank, #name order by #rank desc, #name",
              "select count(*), min(name), lane from slices group by #lane, #depth",
              "select category, step from slices order by #category desc, #step desc limit 50 offset 700",
              "select name, min(role), count(distinct role) from slices where rank = 0 group by #name",
              "select name from slices where lane < 3 order by #name limit 50 offset 900",
              "select name, count(*) from slices group by #name collate nocase order by 2, 1",
              R"(select l.id, (select max(name) from (select name from slices where lane = l.id group by #name))
                 from lanes l where rank = 0)",
              "select count(*), total(dur) from slices where #name glob '*[Rr]educe*'",
              "select count(*), total(dur) from slices where #name like 'ATEN::_m%' or #name = 'load_batch'",
              "select count(*) from slices where #name glob 'aten*' and #name like '%add%' and rank = 2"}) {
            const QStringList plain = rows(toText(query).replace(u'#', u'+'));
            QVERIFY2(!plain.isEmpty() && !plain.front().startsWith(u"0|0"), query);
            QCOMPARE(rows(toText(query).remove(u'#')), plain);
        }
    }

    void anArgumentIsWhatSqliteWouldFind()
    {
        QByteArrayList events;
        for (const QByteArray arguments :
             {R"({"k": 7, "k": 8, "a b": "x  y", "0": 1})", R"({"in": {"k": 1}, "v": "k", "e": ""})",
              R"({"k": [ [1, 2], "x" ], "v": true})", R"({"\u006b": "a\nb", "v": null})",
              R"({"k": 1.5e3, "v": 99999999999999999999})", R"([4, {"k": 5}])", "{}"})
            events << completeEvent("a", 10 + 2 * events.size(), 1, R"("args": )" + arguments);
        const OpenedText text('[' + events.join(',') + ']');
        for (const char* key : {"'k'", "'v'", "'e'", "'a b'", "'in'", "'$.in.k'", "'0'", "0", "'none'", "null"}) {
            const QString sql = fill(u"select quote(#args ->> %1) from slices order by ts"_s, toText(key));
            QCOMPARE(rowsOf(text.profile.capture, QString(sql).remove(u'#')),
                     rowsOf(text.profile.capture, QString(sql).replace(u"#args"_s, u"(args || '')"_s)));
        }
        QCOMPARE(rowsOf(text.profile.capture, u"select args ->> 'a b' from slices where args ->> 'k' = 7"_s),
                 QStringList{u"x  y"_s});
        QVERIFY_THROWS_EXCEPTION(Error, rowsOf(text.profile.capture, u"select name ->> 'k' from slices"_s));
    }

    void theLongestWithAnArgumentAreFoundHoweverShort()
    {
        constexpr qint64 count = 20'000; // more than are tried first
        QByteArrayList events;
        for (qint64 n = 1; n <= count; ++n)
            events << completeEvent("a", 2 * count * n, 1 + n * 7919 % count,
                                    R"("args": {"n": )" + QByteArray::number(1 + n * 7919 % count) + '}');
        const OpenedText text('[' + events.join(',') + ']');
        const auto longest = [&](const char* condition) {
            return rowsOf(text.profile.capture,
                          fill(u"select dur / 1000 from slices where args ->> 'n' %1 order by dur desc limit 3"_s,
                               toText(condition)))
                .join(u' ');
        };
        QCOMPARE(longest("% 100 = 1"), u"19901 19801 19701"_s);
        QCOMPARE(longest("in (20000, 5, 4, 3)"), u"20000 5 4"_s);
        QCOMPARE(longest("< 0"), QString());
    }

    void aLongScanGivesEachSliceOnce()
    {
        constexpr qint64 count = 270'000; // more blocks than a scan keeps in the cache
        QByteArrayList events;
        for (qint64 n = 1; n <= count; ++n)
            events << completeEvent("a", 10 * n, 5);
        const OpenedText text('[' + events.join(',') + ']');
        QCOMPARE(rowsOf(text.profile.capture, u"select count(*), sum(ts = (id + 1) * 10000) from slices"_s),
                 QStringList{u"270000|270000"_s});
    }

    void aCountReadsNoBlockOfSlices()
    {
        const OpenedProfile fresh(sampleProfile());
        const auto readsOf = [&](const QString& sql) {
            const std::int64_t before = fresh.workspace->cache().readCount();
            const QStringList found = rowsOf(fresh.capture, sql);
            return std::pair(found, fresh.workspace->cache().readCount() - before);
        };
        const QStringList counted = readsOf(u"select count(*) from slices"_s).first;
        const auto [scanned, reads] = readsOf(u"select count(dur) from slices"_s);
        QCOMPARE(counted, scanned);
        QCOMPARE_GT(reads, 50);
    }

    void aJoinOnNamesOrParentsVisitsOnlyItsRows()
    {
        const auto visits = [this](const QString& on) {
            return rows(u"explain query plan select 1 from slices a left join slices b on b.rank = a.rank and "_s + on)
                .back()
                .count(u'=');
        };
        QCOMPARE(visits(u"b.name = a.name"_s), 2);
        QCOMPARE(visits(u"b.parent = a.id"_s), 2);
    }

    void mediansPercentilesAndPatterns()
    {
        const QString numbers = u" from (select column1 x from (values (4), (1), (null), (10), (2)))"_s;
        QCOMPARE(rows(u"select median(x), percentile(x, 0), percentile(x, 100), percentile(x + 0.5, 75)"_s + numbers),
                 QStringList{u"3|1|10|6"_s});
        QCOMPARE(rows(u"select median(1700000000000000001), median(null) is null"_s),
                 QStringList{u"1700000000000000001|1"_s});
        QCOMPARE(rows(u"select 'aten::mm' regexp '::(mm|add)$', 'aten::bmm' regexp '::(mm|add)$'"_s),
                 QStringList{u"1|0"_s});
        for (const char* faulty : {"percentile(1, 101)", "median('x')", "'a' regexp '('"})
            QVERIFY_THROWS_EXCEPTION(Error, rows(fill(u"select %1"_s, faulty)));
    }

    void aLookUpByIdReadsOneBlock()
    {
        const OpenedProfile fresh(sampleProfile());
        QCOMPARE(rowsOf(fresh.capture, u"select id from slices where rank = 2 and id = 100"_s), QStringList{u"100"_s});
        QVERIFY(fresh.workspace->cache().readCount() <= 3); // the labels, the row's index and the block
        const QString plan =
            rows(u"explain query plan select 1 from flows f join slices s on s.rank = f.rank and s.id = f.target"_s)
                .back();
        QVERIFY2(plan.count(u'=') == 2, qPrintable(plan));
    }

    void aResultTableIsComputedWhenItIsReadAndNotWhenItIsNamed()
    {
        const auto run = std::make_shared<Run>(m_sample->capture);
        const QueryReceiver ignored{[](const QStringList&) {}, [](const QVariantList&) { return true; }};
        runQuery({run, {}}, u"select count(*) as collectives from slices where name = 'lanes'"_s, ignored);
        runQuery({run, {}}, u"pragma table_info(collectives)"_s, ignored);
        QVERIFY(!run->matching.ready() && !run->lanes.ready());

        const CancelToken cancel;
        cancel.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, runQuery({run, {}}, u"select * from collectives"_s, ignored, cancel));
        QVERIFY(!run->collectives.ready());
        runQuery({run, {}}, u"select * from collectives"_s, ignored);
        QVERIFY(run->collectives.ready() && !run->lanes.ready());
    }

    void lookUpsInResultTablesAgreeWithARealTable()
    {
        std::mt19937 random(11);
        const std::map<QString, QStringList> columnsOf{
            {u"lanes"_s, {u"rank"_s, u"id"_s, u"kind"_s, u"thread"_s, u"pid"_s, u"tid"_s}},
            {u"collectives"_s, {u"id"_s, u"rank"_s, u"slice"_s, u"group_name"_s, u"kind"_s, u"wait_ns"_s}}};
        const QStringList forms{u"b.%1"_s,
                                u"b.%1 + 0.0"_s,
                                u"cast(b.%1 as text)"_s,
                                u"cast(b.%1 as integer)"_s,
                                u"upper(b.%1) collate nocase"_s,
                                u"nullif(b.%1, 1)"_s};
        int answered = 0;
        for (int turn = 0; turn < 60; ++turn) {
            const auto& [table, columns] = *std::next(columnsOf.begin(), turn % 2);
            const auto condition = [&, &choices = columns] {
                const QString& column = choices.at(qsizetype(random() % 6));
                return fill(u"a.%1 = %2"_s, column, fill(forms.at(qsizetype(random() % 6)), column));
            };
            const QString sql = fill(u"with copy as materialized (select * from %1) select count(*), total(a.id) "
                                     "from (select * from copy limit 20) b cross join # a where %2 %3 %4"_s,
                                     table, condition(), turn % 3 == 0 ? "or" : "and", condition());
            const QStringList real = rows(QString(sql).replace(u'#', u"copy"_s));
            QVERIFY2(rows(QString(sql).replace(u'#', table)) == real, qPrintable(sql));
            answered += real.front().startsWith(u"0|") ? 0 : 1;
        }
        QVERIFY(answered > 30);
    }

    void joinsLookResultRowsUp()
    {
        for (const QString& join : {u"collectives a join collectives b using (id)"_s,
                                    u"slices s left join collectives c on c.rank = s.rank and c.slice = s.id"_s,
                                    u"slices s left join lanes l on l.rank = s.rank and l.id = s.lane"_s}) {
            const QString inner = rows(u"explain query plan select 1 from "_s + join).back();
            QVERIFY2(inner.contains(u"VIRTUAL TABLE INDEX") && !inner.contains(u"INDEX 0:"), qPrintable(inner));
        }
    }

    void aQueryCannotWriteAttachOrLoad()
    {
        const QTemporaryDir folder;
        const QString file = folder.filePath(u"out.db"_s);
        for (const QString& sql :
             {u"delete from lanes"_s, u"drop table slices"_s, u"create table t (a)"_s, u"pragma query_only = off"_s,
              fill(u"attach '%1' as x"_s, file), fill(u"vacuum into '%1'"_s, file), u"select load_extension('x')"_s,
              u"select 1; delete from lanes"_s})
            QVERIFY2(errorOf([&] { rows(sql); }).startsWith(u"The query failed"_s), qPrintable(sql));
        QVERIFY(!QFile::exists(file));
        QCOMPARE(rows(u"select value from json_each('[4]'); -- a comment"_s), QStringList{u"4"_s});
    }

    void anEndlessQueryCanBeCancelled()
    {
        const CancelToken cancel;
        cancel.cancel();
        QVERIFY_THROWS_EXCEPTION(
            Cancelled,
            runQuery({std::make_shared<Run>(m_sample->capture), {}},
                     u"with recursive n(i) as (select 1 union all select i + 1 from n) select max(i) from n"_s, {},
                     cancel));
    }
};

RANKLINE_TEST(QueryTest)
#include "query_test.moc"
