#include "tests/views/timeline/timeline_fixture.h"
#include "views/timeline/interact/track_edits.h"

namespace rankline::test {

class TimelineLayoutTest : public QObject {
    Q_OBJECT

private slots:
    void sortIndexOnSomeLanesHidesNone()
    {
        const QTemporaryDir folder;
        TraceText trace;
        for (int thread = 1; thread <= 4; ++thread) {
            const QByteArray id = QByteArray::number(thread);
            trace.slice("work", second, 1000, thread);
            trace.event(R"("ph":"M","name":"thread_name","pid":1,"tid":)" + id + ",\"args\":{\"name\":\"t" + id +
                        "\"}");
        }
        trace.event(R"("ph":"M","name":"thread_sort_index","pid":1,"tid":1,"args":{"sort_index":5})");
        trace.event(R"("ph":"M","name":"thread_sort_index","pid":1,"tid":4,"args":{"sort_index":-1})");
        const ShownTimeline timeline(trace.write(folder.filePath(u"t.json"_s)));
        QCOMPARE(timeline.trackNames(), (QStringList{u"t4"_s, u"t2"_s, u"t3"_s, u"t1"_s}));
    }

    void firstViewFitsFourRanks()
    {
        const ShownTimeline timeline(sampleProfile(), {1100, 550});
        const Pane pane = timeline.view().lanes();
        QVERIFY(pane.layout->height() <= pane.height);
        for (const Rank& rank : timeline.profile.capture->ranks) {
            const SliceRef step =
                timeline.slice(u"ProfilerStep#"_s + toText(rank.summary().steps.at(0).number), rank.number);
            QVERIFY(!timeline.widget.sliceRect(step).isEmpty());
            QVERIFY(!timeline.widget.sliceRect({rank.number, rank.summary().collectives.at(0).slice}).isEmpty());
        }
    }

    void noLaneIsLost_data()
    {
        QTest::addColumn<QString>("path");
        for (const char* path : {"ascend/json-level2", "ascend/db-level2", "torch/nccl-ddp"})
            QTest::newRow(path) << toText(path);
    }

    void noLaneIsLost()
    {
        REQUIRE_SHARED_DATA();
        QFETCH(QString, path);
        const OpenedProfile profile(sharedData(path));
        for (const Arrangement arrangement : {Arrangement::ByRank, Arrangement::ByLane}) {
            for (const bool packs : {false, true}) {
                const auto layout =
                    Layout::ofShownRanks(profile.capture, {.arrangement = arrangement, .packStreams = packs},
                                         {.folds = Folds{{everyProcessKey, false}, {fillerKey, false}}});
                for (const Rank& rank : profile.capture->ranks) {
                    for (int lane = 0; lane < rank.file->laneCount(); ++lane) {
                        for (int depth = 0; depth < std::ssize(rank.file->lane(lane).rows); ++depth)
                            QVERIFY(layout->place(rank.number, {lane, depth}, Role::Other).strip);
                    }
                }
            }
        }
    }

    void byLanePutsCorrespondingLanesTogether()
    {
        ShownTimeline timeline(sampleProfile());
        timeline.key(Qt::Key_2);
        const std::vector<Track>& tracks = timeline.view().lanes().layout->tracks();
        QCOMPARE(tracks.at(0).heading, Track::Heading::Lane);
        for (int rank = 0; rank < 4; ++rank) {
            QCOMPARE(tracks.at(std::size_t(rank) + 1).rank->number, rank);
            QCOMPARE(tracks.at(std::size_t(rank) + 1).key, tracks[0].key);
        }
        QVERIFY(timeline.widget.action(TimelineAction::ArrangeByLane)->isChecked());
        timeline.key(Qt::Key_1);
        QCOMPARE(timeline.view().lanes().layout->tracks().at(0).heading, Track::Heading::Rank);
    }

    void stepsStayOnTopWithAndWithoutStacks()
    {
        ShownTimeline timeline(sampleProfile());
        const QString stack = u"Python stack"_s;
        const SliceRef step =
            timeline.slice(u"ProfilerStep#"_s + toText(timeline.profile.file().summary().steps.at(0).number));
        const int top = timeline.widget.sliceRect(step).top();
        QCOMPARE(top, timeline.view().lanes().toScreen(timeline.view().lanes().layout->tracks().at(1).stripTop(0)));
        timeline.click(timeline.labelOf(*timeline.track(u"Main thread"_s), true));
        QVERIFY(timeline.track(stack));
        const auto rowOfStep = [&] {
            const PlacedSlice placed = timeline.profile.file().slice(step.id).value_or(PlacedSlice());
            return timeline.view().lanes().layout->place(0, {placed.lane, placed.depth}, Role::Step).strip;
        };
        QCOMPARE(rowOfStep(), 0);
        timeline.key(Qt::Key_H);
        QVERIFY(!timeline.track(stack));
        QCOMPARE(rowOfStep(), 0);
        QVERIFY(timeline.choose(timeline.middleOf(step), {u"Show This Thread's Python Stack"_s}));
        QVERIFY(timeline.track(stack));
    }

    void lanesCanBePinnedHiddenMovedAndResized()
    {
        const QTemporaryDir folder;
        TraceText trace;
        for (int thread = 1; thread <= 3; ++thread)
            trace.slice("work", second, 1000, thread);
        ShownTimeline timeline(trace.write(folder.filePath(u"t.json"_s)));
        const QStringList names = timeline.trackNames();
        const auto label = [&](int index) { return timeline.labelOf(*timeline.track(names[index])); };

        timeline.drag(label(0), label(2));
        QCOMPARE(timeline.trackNames(), (QStringList{names[1], names[2], names[0]}));
        QVERIFY(timeline.choose(label(0), {u"Move and Resize"_s, u"Move Up"_s}));
        QCOMPARE(timeline.trackNames(), (QStringList{names[1], names[0], names[2]}));

        const int height = timeline.track(names[0])->height();
        const QPoint edge(label(0).x(), timeline.view().lanes().toScreen(timeline.track(names[0])->bottom()) - 1);
        timeline.drag(edge, edge + QPoint(0, 20));
        QCOMPARE(timeline.track(names[0])->height(), height + 20);

        QVERIFY(timeline.choose(label(2), {u"Pin This Lane"_s}));
        QCOMPARE(timeline.view().pinned().layout->tracks().at(0).name, names[2]);
        QVERIFY(timeline.choose(label(1), {u"Hide This Lane"_s}));
        QVERIFY(!timeline.track(names[1]));
        timeline.click({40, 32});
        QVERIFY(timeline.track(names[1]));

        while (timeline.document.edits().undoStack()->canUndo())
            timeline.document.edits().undoStack()->undo();
        QCOMPARE(timeline.trackNames(), names);
        QCOMPARE(timeline.view().pinned().height, 0);
    }

    void countersThatStayAtZeroShareALine()
    {
        const QTemporaryDir folder;
        TraceText trace;
        trace.slice("work", second, 1000);
        for (const QByteArray& values : QByteArrayList{R"("a":0,"b":0,"c":0,"d":0)", R"("e":7)"})
            trace.event(R"("ph":"C","name":"n","pid":1,"ts":1000000,"args":{)" + values + '}');
        ShownTimeline timeline(trace.write(folder.filePath(u"t.json"_s)));
        QCOMPARE(timeline.trackNames().size(), 3);
        timeline.click(timeline.labelOf(*timeline.track(u"Always 0 (4)"_s)));
        QCOMPARE(timeline.trackNames().size(), 7);
    }

    void packsStreamsThatNeverOverlap()
    {
        const QTemporaryDir folder;
        TraceText trace;
        for (int stream = 1; stream <= 6; ++stream)
            trace.slice("k" + QByteArray::number(stream), second + stream * 2000, 1000, stream, R"("cat":"kernel")");
        ShownTimeline timeline(trace.write(folder.filePath(u"t.json"_s)));
        const qsizetype before = timeline.trackNames().size();
        QVERIFY(timeline.choose(timeline.middleOf(timeline.slice(u"k1"_s)), {u"Pack Streams"_s}));
        QCOMPARE(timeline.trackNames().size(), before - 5);
        timeline.click(timeline.middleOf(timeline.slice(u"k5"_s)));
        QCOMPARE(timeline.selected(), timeline.slice(u"k5"_s));
    }

    void revealingUncoversTheSlice()
    {
        ShownTimeline timeline(sampleProfile());
        const RankFile& file = timeline.profile.file(3);
        const Lane& stack = *std::ranges::find(file.summary().lanes, LaneKind::Python, &Lane::kind);
        const SliceRef frame{3, stack.rows.back().firstId};
        timeline.key(Qt::Key_H);
        timeline.document.edits().setShownRanks({0});
        timeline.document.navigation().reveal(frame);
        timeline.settle();
        QVERIFY(timeline.widget.sliceRect(frame).width() > 5);

        timeline.document.navigation().revealBeside(frame, 1);
        QVERIFY(!timeline.widget.sliceRect(frame).isEmpty());
        QVERIFY(timeline.view().lanes().layout->firstTrackOf(1) && !timeline.view().lanes().layout->firstTrackOf(0));
        timeline.click({40, 32});
        QVERIFY(timeline.view().lanes().layout->firstTrackOf(0));
    }
};

RANKLINE_TEST(TimelineLayoutTest)

} // namespace rankline::test

#include "layout_test.moc"
