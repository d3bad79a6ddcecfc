#include "model/sql/query.h"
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
