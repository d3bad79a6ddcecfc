#include "model/explore/search.h"

#include "tests/model/explore/random_job.h"

using namespace rankline;
using namespace rankline::test;

class ExploreSearchTest : public QObject {
    Q_OBJECT

private slots:
    void optionsDecideWhatMatches()
    {
        const Label label{u"aten::add_"_s};
        QVERIFY(NameMatcher({u"ADD"_s})(label));
        QVERIFY(!NameMatcher({.text = u"ADD"_s, .matchCase = true})(label));
        QVERIFY(!NameMatcher({.text = u"add"_s, .wholeWord = true})(label));
        QVERIFY(NameMatcher({.text = u"aten"_s, .wholeWord = true})(label));
        QVERIFY(!NameMatcher({u"a.d"_s})(label));
        QVERIFY(NameMatcher({.text = u"mm|a.d_"_s, .isRegex = true, .wholeWord = true})(label));
        QVERIFY_THROWS_EXCEPTION(UsageError, NameMatcher({.text = u"a)(b"_s, .isRegex = true, .wholeWord = true}));
    }

    void agreesWithPlainScan()
    {
        const QTemporaryDir folder;
        const OpenedProfile profile(writeRandomJob(folder.path(), 7, 2500));
        const auto slices = scanEverySlice(*profile.capture);
        Alignment alignment;
        alignment.ranks[1].clock = {-7 * microsecond, 0, 0};
        std::mt19937 random(1);
        for (const QString& text : {u"add"_s, u"rare"_s, u"矩"_s, u"a"_s}) {
            std::vector<HitPlace> expected;
            for (const ScannedSlice& slice : slices) {
                if (slice.name.contains(text, Qt::CaseInsensitive))
                    expected.push_back(
                        {alignment.clock(slice.ref.rank).toAligned(slice.placed.slice.start), slice.ref});
            }
            std::sort(expected.begin(), expected.end());
            QVERIFY(expected.size() > 2);

            const Search search(profile.capture, alignment, NameMatcher({text}));
            const SearchResult result = search.collect(300);
            QCOMPARE(result.count, std::int64_t(expected.size()));
            QCOMPARE(result.first.size(), std::min<std::size_t>(300, expected.size()));
            for (std::size_t i = 0; i < result.first.size(); ++i) {
                QVERIFY(result.first[i].place == expected[i]);
                QVERIFY(result.first[i].name.contains(text, Qt::CaseInsensitive));
            }
            QVERIFY(search.neighbour({}, Direction::Forward) == expected.front());
            QVERIFY(search.neighbour({}, Direction::Backward) == expected.back());
            QVERIFY(!search.neighbour(expected.back(), Direction::Forward));
            for (int trial = 0; trial < 25; ++trial) {
                const std::size_t i = random() % (expected.size() - 1);
                QVERIFY(search.neighbour(expected[i], Direction::Forward) == expected[i + 1]);
                QVERIFY(search.neighbour(expected[i + 1], Direction::Backward) == expected[i]);
            }
        }
        QCOMPARE(Search(profile.capture, alignment, NameMatcher({u"absent"_s})).collect(10).count, 0);
    }

    void stopsWhenCancelled()
    {
        const OpenedProfile profile(sampleProfile());
        const Search search(profile.capture, {}, NameMatcher());
        const CancelToken token;
        token.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, search.collect(10, TimeRange::all(), token));
    }
};

RANKLINE_TEST(ExploreSearchTest)
#include "search_test.moc"
