#include "tests/views/timeline/timeline_fixture.h"

#include <QRandomGenerator>

namespace rankline::test {
namespace {

constexpr int drawnColumns = 800;

DrawList drawAll(const OpenedProfile& profile, TimeRange range, Fetch fetch = Fetch::Load,
                 const Alignment& alignment = {})
{
    const auto layout = Layout::ofShownRanks(profile.capture, {}, {});
    return buildDrawList({{layout, 0, layout->height()}, {range, 0, drawnColumns}}, alignment, fetch);
}

/// Bursts of short slices between long slices and long gaps.
std::vector<TimeRange> randomRanges(int count, quint32 seed)
{
    QRandomGenerator random(seed);
    std::vector<TimeRange> ranges;
    Time time = second;
    for (int i = 0; i < count; ++i) {
        const auto length = [&] { return 1 + random.bounded(random.bounded(500) == 0 ? 3'000'000 : 400); };
        const Time start = time + length();
        time = start + length();
        ranges.push_back({start, time});
    }
    return ranges;
}

QString writeRanges(const QString& path, const std::vector<TimeRange>& ranges)
{
    TraceText trace;
    for (std::size_t i = 0; i < ranges.size(); ++i)
        trace.slice("op" + QByteArray::number(int(i % 7)), ranges[i].start, ranges[i].length());
    return trace.write(path);
}

} // namespace

class DrawListTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithAPlainScan()
    {
        const QTemporaryDir folder;
        const std::vector<TimeRange> slices = randomRanges(30'000, 1);
        const OpenedProfile profile(writeRanges(folder.filePath(u"t.json"_s), slices));
        QRandomGenerator random(2);
        for (int round = 0; round < 60; ++round) {
            const Time middle = slices[random.bounded(quint32(slices.size()))].start;
            const TimeRange range = TimeRange{middle, middle}.widened(Time{500} << random.bounded(20));
            const TimeScale scale{range, 0, drawnColumns};
            const std::vector<Box> boxes = drawAll(profile, range).strips.at(0).boxes;
            std::vector<bool> isDrawn(drawnColumns);
            for (const Box& box : boxes) {
                QVERIFY(box.left < box.right && !isDrawn.at(std::size_t(box.left)));
                std::fill(isDrawn.begin() + box.left, isDrawn.begin() + box.right, true);
            }
            std::vector<bool> isNearSlice(drawnColumns);
            for (const TimeRange slice : slices) {
                if (slice.end <= range.start || slice.start >= range.end)
                    continue;
                const auto columns = [&](std::vector<bool>& all, int margin) {
                    return std::pair(all.begin() + std::max(0, int(scale.clampedX(slice.start)) - margin),
                                     all.begin() + std::min(drawnColumns, int(scale.clampedX(slice.end)) + 1 + margin));
                };
                const auto [nearFirst, nearEnd] = columns(isNearSlice, 2);
                std::fill(nearFirst, nearEnd, true);
                const double visible = scale.clampedX(slice.end) - scale.clampedX(slice.start);
                const auto [first, end] = columns(isDrawn, 1);
                QVERIFY2(std::find(first, end, true) != end || (visible < 1 && slice.clippedTo(range) != slice),
                         "a slice is not drawn");
                if (visible > 8 && slice.clippedTo(range) == slice)
                    QVERIFY(std::ranges::any_of(boxes,
                                                [&](const Box& box) { return box.range == slice && box.count == 1; }));
            }
            for (std::size_t column = 3; column + 3 < drawnColumns; ++column)
                QVERIFY2(!isDrawn[column] || isNearSlice[column], "idle time is drawn as busy");
        }
    }

    void workFollowsPixelsAndNotEvents()
    {
        const QTemporaryDir folder;
        const auto workFor = [&](int count) {
            std::vector<TimeRange> slices;
            for (Time i = 0, pitch = second / count; i < count; ++i)
                slices.push_back({second + i * pitch, second + i * pitch + pitch / 2});
            const OpenedProfile profile(writeRanges(folder.filePath(toText(count) + u".json"_s), slices));
            const std::int64_t readBefore = profile.workspace->cache().readCount();
            const DrawList list = drawAll(profile, {second, 2 * second});
            return std::tuple(list.strips.at(0).boxes.size(), list.recordsVisited,
                              profile.workspace->cache().readCount() - readBefore);
        };
        const auto [fewBoxes, fewRecords, fewReads] = workFor(2'000);
        const auto [boxes, records, reads] = workFor(200'000);
        QVERIFY(fewBoxes > 0 && boxes > 0 && boxes <= drawnColumns);
        QVERIFY(records <= std::max<std::size_t>(2 * fewRecords, 4 * drawnColumns));
        QVERIFY(reads <= fewReads + 2);
    }

    void showsHowBusyALaneIs()
    {
        const QTemporaryDir folder;
        TraceText trace;
        for (Time i = 0; i < 20'000; ++i)
            trace.slice("op", second + i * 1000, i < 10'000 ? 950 : 50);
        const OpenedProfile profile(trace.write(folder.filePath(u"t.json"_s)));
        const std::vector<Box> boxes = drawAll(profile, profile.file().summary().range).strips.at(0).boxes;
        const auto densityAt = [&](int column) {
            return std::ranges::find_if(boxes, [&](const Box& box) { return box.right > column; })->density;
        };
        QVERIFY(densityAt(200) >= 3);
        QCOMPARE(densityAt(600), 1);
    }

    void neverReadsOrLeavesALaneBlankWhileBlocksAreMissing()
    {
        const QTemporaryDir folder;
        const OpenedProfile profile(writeRanges(folder.filePath(u"t.json"_s), randomRanges(20'000, 3)));
        const TimeRange all = profile.file().summary().range;
        const std::int64_t reads = profile.workspace->cache().readCount();
        const DrawList cold = drawAll(profile, all, Fetch::Cached);
        QVERIFY(!cold.isComplete && !cold.strips.at(0).boxes.empty());
        QCOMPARE(profile.workspace->cache().readCount(), reads);

        drawAll(profile, all);
        QVERIFY(drawAll(profile, all, Fetch::Cached).isComplete);
        const DrawList closer = drawAll(profile, {all.start, all.start + 20'000}, Fetch::Cached);
        QVERIFY(!closer.isComplete && !closer.strips.at(0).boxes.empty());
    }

    void appliesTheClockMapping()
    {
        const QTemporaryDir folder;
        const OpenedProfile profile(TraceText().slice("a", second, 100).write(folder.filePath(u"t.json"_s)));
        Alignment alignment;
        alignment.ranks[0].clock.offset = hour + 300;
        const Box box = drawAll(profile, {hour + second, hour + second + drawnColumns}, Fetch::Load, alignment)
                            .strips.at(0)
                            .boxes.at(0);
        QCOMPARE(box.left, 300);
        QCOMPARE(box.right, 400);
    }

    void counterKeepsItsValueAndItsPeaks()
    {
        const QTemporaryDir folder;
        TraceText trace;
        trace.slice("a", second, 100 * millisecond);
        for (int i = 0; i < 5000; ++i)
            trace.event(R"("ph":"C","name":"mem","pid":1,"ts":)" + QByteArray::number(1'000'000 + i) +
                        R"(,"args":{"v":)" + (i == 2345 ? "99}" : "5}"));
        const OpenedProfile profile(trace.write(folder.filePath(u"t.json"_s)));
        const auto stepsIn = [&](TimeRange range) {
            const DrawList list = drawAll(profile, range);
            return std::ranges::find_if(
                       list.strips, [](const StripDrawing& s) { return s.track->content == Track::Content::Counter; })
                ->steps;
        };
        QCOMPARE(std::ranges::max(stepsIn(profile.file().summary().range), {},
                                  [](const CounterStep& s) { return s.sample.high; })
                     .sample.high,
                 99.0);
        const std::vector<CounterStep> later = stepsIn({second + 50 * millisecond, second + 60 * millisecond});
        QVERIFY(std::ranges::any_of(
            later, [](const CounterStep& s) { return s.left == 0 && s.right == drawnColumns && s.sample.value == 5; }));
    }
};

RANKLINE_TEST(DrawListTest)

} // namespace rankline::test

#include "draw_list_test.moc"
