#include "model/base/ellipsis.h"
#include "model/base/intervals.h"
#include "tests/support/inspection.h"

#include <bitset>
#include <random>

using namespace rankline;

class BaseTest : public QObject {
    Q_OBJECT

private slots:
    void timesComeFromTheirDigits()
    {
        QCOMPARE(parseMicroseconds("1790000000000010.011"), 1790000000000010011);
        QCOMPARE(parseMicroseconds("3.0400625"), 3040);
        QCOMPARE(parseMicroseconds("0.0005"), 1);
        QCOMPARE(parseMicroseconds("-1.5e3"), -1500000);
        QCOMPARE(parseMicroseconds("1e-06"), 0);
        QCOMPARE(parseMicroseconds("1.7E+15"), 1700000000000000000);
        for (const char* bad : {"", "nan", "1x", "1e", "18000000000000000", "1e99999"})
            QVERIFY2(!parseMicroseconds(bad), bad);
    }

    void longTextEndsInAnEllipsis()
    {
        QCOMPARE(ellipsized(u"abc"_s, 3), u"abc"_s);
        QCOMPARE(ellipsized(u"abcd"_s, 3), u"abc…"_s);
        QCOMPARE(ellipsized(u"ab\U00020000"_s, 3), u"ab…"_s);
    }

    void durationsAreReadAndWritten()
    {
        QCOMPARE(parseDuration(u"1.5ms"_s), 1500000);
        QCOMPARE(parseDuration(u"-40 us"_s), -40000);
        QCOMPARE(parseDuration(formatTime(180000123456)), 180000123456);
        QVERIFY_THROWS_EXCEPTION(UsageError, parseDuration(u"15"_s));
        QCOMPARE(formatDuration(1254321), u"1.25 ms"_s);
        QCOMPARE(formatDuration(999999), u"1 ms"_s);
    }

    void rankListsRoundTrip()
    {
        QCOMPARE(formatRanks(parseRanks(u"7, 0,2-5,3"_s)), u"0,2-5,7"_s);
        QVERIFY_THROWS_EXCEPTION(UsageError, parseRanks(u"5-2"_s));
    }

    void textStaysText()
    {
        QCOMPARE(csvLine({u"=1+1"_s, u"-5"_s, u"a,\"b\""_s, u"x\x1b"_s}), u"'=1+1,-5,\"a,\"\"b\"\"\",x␛\n"_s);
        QCOMPARE(fill(u"%1 %2"_s, u"50%2"_s, 7), u"50%2 7"_s);
        QVERIFY(naturalCompare(u"stream 9", u"stream 10") < 0);
    }

    void anEmptyDetailIsNotListed()
    {
        DiagnosticLog log;
        for (const QString& detail : {QString(), QString(), u"x"_s, QString(), u"y"_s})
            log.add({.problem = Problem::UnclosedBegin, .detail = detail});
        QCOMPARE(log.entries().at(0).detail, u"x, y"_s);
        QCOMPARE(log.entries().at(0).count, 5);
    }

    void intervalSetsAgreeWithBitmaps()
    {
        using Bitmap = std::bitset<256>;
        std::mt19937 random(1);
        const auto bitmapOf = [](const std::vector<TimeRange>& ranges) {
            Bitmap bits;
            for (const TimeRange range : ranges) {
                for (Time time = range.start; time < range.end; ++time)
                    bits.set(std::size_t(time));
            }
            return bits;
        };
        for (int turn = 0; turn < 500; ++turn) {
            std::array<std::vector<TimeRange>, 2> ranges;
            for (int i = 0; i < 24; ++i) {
                const Time start = Time(random() % 200);
                ranges.at(random() % 2).push_back({start, start + Time(random() % 30)});
            }
            const IntervalSet a(ranges[0]);
            const IntervalSet b(ranges[1]);
            QVERIFY(bitmapOf(a.minus(b).ranges()) == (bitmapOf(ranges[0]) & ~bitmapOf(ranges[1])));
            QCOMPARE(std::size_t(a.united(b).length()), (bitmapOf(ranges[0]) | bitmapOf(ranges[1])).count());
        }
    }
};

RANKLINE_TEST(BaseTest)
#include "base_test.moc"
