#include "model/base/table.h"
#include "model/base/text.h"
#include "tests/support/registry.h"

#include <QJsonObject>
#include <QTest>

namespace rankline::test {

class TableTest : public QObject {
    Q_OBJECT

    static constexpr Time epochTime = 1'790'000'000'123'456'789;

    static Table example()
    {
        using Type = TableColumn::Type;
        return {{{u"name"_s, u"Name"_s},
                 scriptColumn(u"start_ns"_s, Type::Instant),
                 {u"wait_ns"_s, u"Wait"_s, Type::Duration},
                 {u"share"_s, u"Share"_s, Type::Percent},
                 scriptColumn(u"late"_s, Type::Flag)},
                {{{u"=a,\x1b"_s, timeCell(epochTime), timeCell(1'250'000), 0.5, true}, Destination{3, 7}},
                 {{u"前向"_s, timeCell(1), QVariant(), 0.125, false}}}};
    }

private slots:
    void peopleGetTitlesAndRoundedValues()
    {
        QCOMPARE(toTerminalText(example()), u"Name  Wait     Share\n"
                                            "=a,␛  1.25 ms  50.0%\n"
                                            "前向           12.5%\n"_s);
        QVERIFY(example().shown().rows.front().place == Destination({3, 7}));
    }

    void jsonHasKeysTypesAndEveryDigit()
    {
        const QJsonArray json = toJson(example());
        QCOMPARE(json[0].toObject(), (QJsonObject{{u"name"_s, u"=a,\x1b"_s},
                                                  {u"start_ns"_s, qint64(epochTime)},
                                                  {u"wait_ns"_s, 1'250'000},
                                                  {u"share"_s, 0.5},
                                                  {u"late"_s, true}}));
        QCOMPARE(json[0][u"start_ns"].toInteger(), epochTime);
        QVERIFY(json[1][u"wait_ns"].isNull());
    }

    void csvHasKeysAndKeepsTextAsText()
    {
        QCOMPARE(toCsv(example()), u"name,start_ns,wait_ns,share,late\n"
                                   "\"'=a,␛\",1790000000123456789,1250000,0.5,true\n"
                                   "前向,1,,0.125,false\n"_s);
    }

    void cellsAreFoundByKey()
    {
        QCOMPARE(example().shown().cell(1, u"share"), QVariant(0.125));
        QVERIFY(example().shown().cell(1, u"start_ns").isNull());
    }
};

RANKLINE_TEST(TableTest)

} // namespace rankline::test

#include "table_test.moc"
