#include "tests/views/timeline/timeline_fixture.h"
#include "views/timeline/paint/path_overlay.h"

#include <random>

namespace rankline::test {

class PathOverlayTest : public QObject {
    Q_OBJECT

private slots:
    /// Against a plain scan: a pixel is lit if a segment lies in it, and dim if none is near.
    void manySegmentsAreMergedByPixel()
    {
        const OpenedProfile profile(sampleProfile());
        const auto layout = Layout::ofShownRanks(profile.capture, {}, {});
        const Pane pane{layout, 0, layout->height()};
        std::mt19937 random(12);
        std::vector<PathSegment> segments;
        Time now = 0;
        int rank = 0;
        for (int index = 0; index < 100'000; ++index) {
            // Stretches in which the path stays on a rank take turns with those in which it flickers.
            if (index % 500 == 0 || index / 10'000 % 2 == 1)
                rank = int(random() % 2);
            const TimeRange range{now, now + 1 + Time(random() % 200)};
            segments.push_back({.slice = {rank, noSlice}, .range = range, .recorded = range});
            now = range.end;
        }
        const TimeScale scale{{now / 10, now}, 200, 1000};
        const PathDrawing drawing = layOutPath(segments, pane, scale, {});
        QCOMPARE(drawing.tracks.size(), 2U);
        QVERIFY(!drawing.crossings.empty() && std::ssize(drawing.crossings) < scale.width);
        QVERIFY(std::ranges::all_of(drawing.crossings, &PathDrawing::Crossing::changesRank));
        for (const auto& [track, own] : drawing.tracks) {
            QVERIFY(std::ssize(own.work) < scale.width);
            std::vector<bool> isUsed(std::size_t(scale.right()) + 3);
            std::vector<bool> isLit(isUsed.size());
            for (const PathSegment& segment : segments) {
                if (segment.slice.rank == track->rank->number && scale.range.contains(segment.range.start))
                    isUsed[std::size_t(scale.x(segment.range.start))] = true;
            }
            for (const PathDrawing::Stretch& stretch : own.work)
                std::fill(isLit.begin() + int(stretch.left), isLit.begin() + int(stretch.right) + 1, true);
            QVERIFY(std::count(isLit.begin(), isLit.end(), true) < scale.width * 9 / 10);
            for (auto x = std::size_t(scale.left); x < std::size_t(scale.right()); ++x)
                QVERIFY(isLit[x] ? isUsed[x - 1] || isUsed[x] || isUsed[x + 1] : !isUsed[x]);
        }
    }
};

RANKLINE_TEST(PathOverlayTest)

} // namespace rankline::test

#include "path_overlay_test.moc"
