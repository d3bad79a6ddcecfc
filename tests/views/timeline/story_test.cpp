#include "tests/support/training_job.h"
#include "tests/views/timeline/timeline_fixture.h"
#include "views/session/state_settings.h"

namespace rankline::test {
namespace {

JobShape jobWithLateRank(int ranks, int late)
{
    return {.data = ranks, .steps = 4, .layers = 1, .faults = {.extraLoading = {{late, 40 * millisecond}}}};
}

QList<int> ranksFromTheTop(const ShownTimeline& timeline)
{
    QList<int> ranks;
    for (const Track& track : timeline.view().lanes().layout->tracks()) {
        if (track.heading == Track::Heading::Rank)
            ranks << track.rank->number;
    }
    return ranks;
}

int pixelsOfColor(const QImage& image, const QRect& area, const QColor& color)
{
    int count = 0;
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (int x = area.left(); x <= area.right(); ++x)
            count += image.pixel(x, y) == color.rgb() ? 1 : 0;
    }
    return count;
}

} // namespace

class StoryTest : public QObject {
    Q_OBJECT

private slots:
    void theCulpritIsRedAndThoseWhoWaitAreNot()
    {
        const QTemporaryDir folder;
        ShownTimeline timeline(TrainingJob(jobWithLateRank(4, 2)).write(folder.path()));
        const Theme theme = Theme::light();
        const QImage image = timeline.widget.viewport()->grab().toImage();
        const Pane pane = timeline.view().lanes();
        for (const Track& track : pane.layout->tracks()) {
            const QRect band(0, pane.toScreen(track.top), image.width(), track.height());
            QCOMPARE(pixelsOfColor(image, band, theme.blame) > 0, track.rank->number == 2);
            if (track.content == Track::Content::Collectives)
                QCOMPARE(pixelsOfColor(image, band, theme.waiting) > 100 * track.rowHeight, track.rank->number != 2);
        }
        const auto cornerOf = [&](SliceRef slice) { return timeline.widget.sliceRect(slice).topLeft() + QPoint(2, 1); };
        QCOMPARE(timeline.colorAt(cornerOf(timeline.slice(u"load_batch"_s, 2))), theme.blame);

        // A colour of the user's wins.
        timeline.document.edits().edit({}, [](UserState& state) { state.colorRules = {{u"load_*"_s, Qt::cyan}}; });
        QCOMPARE(timeline.colorAt(cornerOf(timeline.slice(u"load_batch"_s, 2))), QColor(Qt::cyan));
    }

    void theWaitsOfALongRunArriveFromTheBackground()
    {
        const QTemporaryDir folder;
        ShownTimeline timeline(
            TrainingJob({.data = 2, .steps = 3, .layers = 700, .faults = {.matmulFactors = {{1, 2}}}})
                .write(folder.path()));
        QCOMPARE_GT(timeline.profile.file(0).summary().collectives.size(), 2000U);
        const auto showsWaiting = [&] {
            const QImage image = timeline.widget.viewport()->grab().toImage();
            return pixelsOfColor(image, image.rect(), Theme::light().waiting) > 100;
        };
        QTRY_VERIFY(showsWaiting());
    }

    void onlyTheLongInstancesOfACauseAreBlamed()
    {
        const Story story{.culprits = {{3, {.causes = {{u"batch"_s, {500, 600}, 60}}}}}};
        QVERIFY(story.blames(3, {u"batch"_s}, {0, 70}, true));
        QVERIFY(story.blames(3, {u"batch 17"_s}, {0, 70}, true));
        QVERIFY(!story.blames(3, {u"batch"_s}, {0, 50}, true));
        QVERIFY(!story.blames(3, {u"batch_norm"_s}, {0, 70}, true));
        QVERIFY(!story.blames(2, {u"batch"_s}, {0, 70}, true));
        QVERIFY(!story.blames(3, {u"batch"_s}, {0, 400}, false));
        QVERIFY(story.blames(3, {u"batch"_s}, {0, 900}, false));
    }

    void aHealthyJobHasNoRed()
    {
        const QTemporaryDir folder;
        ShownTimeline timeline(TrainingJob({.steps = 4, .layers = 1}).write(folder.path()));
        const QImage image = timeline.widget.grab().toImage();
        QCOMPARE(pixelsOfColor(image, image.rect(), Theme::light().blame), 0);
    }

    void theFirstViewFillsItsHeight_data()
    {
        QTest::addColumn<int>("ranks");
        QTest::addColumn<int>("height");
        QTest::newRow("eight ranks at 1080p") << 8 << 880;
        QTest::newRow("eight ranks on a laptop") << 8 << 720;
        QTest::newRow("four ranks") << 4 << 700;
    }

    void theFirstViewFillsItsHeight()
    {
        QFETCH(int, ranks);
        QFETCH(int, height);
        const QTemporaryDir folder;
        ShownTimeline timeline(TrainingJob(jobWithLateRank(ranks, 1)).write(folder.path()), {1200, height});
        const Pane pane = timeline.view().lanes();
        QVERIFY(pane.layout->height() <= pane.height);
        QVERIFY(pane.layout->height() > pane.height * 4 / 5);

        // The panel that a click opens leaves the slice under the pointer.
        const SliceRef slice = timeline.slice(u"load_batch"_s, 1);
        const QPoint point = timeline.middleOf(slice);
        timeline.click(point);
        timeline.widget.resize(1200, height - 250);
        timeline.settle();
        QCOMPARE(timeline.middleOf(slice), point);
    }

    void manyRanksBeginWithTheCulpritAndOfferThinRows()
    {
        const QTemporaryDir folder;
        ShownTimeline timeline(TrainingJob(jobWithLateRank(40, 31)).write(folder.path()));
        QCOMPARE(ranksFromTheTop(timeline).first(), 31);
        QCOMPARE(ranksFromTheTop(timeline).at(1), timeline.view().style().story()->typicalRank);
        QCOMPARE(ranksFromTheTop(timeline).size(), 40);

        QVERIFY(timeline.widget.overlay().statusLink().endsWith(u"One row a rank"));
        timeline.click({30, 32});
        QCOMPARE(ranksFromTheTop(timeline), timeline.profile.capture->rankNumbers());
        QCOMPARE(timeline.view().lanes().layout->tracks().size(), 40);
        QVERIFY(timeline.view().lanes().layout->height() <= timeline.view().lanes().height);
        timeline.key(Qt::Key_3);
        QCOMPARE(ranksFromTheTop(timeline).first(), 31);
    }

    void theProfilersOwnLanesAreAwayUntilAskedFor()
    {
        ShownTimeline timeline(sampleProfile());
        const auto showsFiller = [&] {
            return std::ranges::any_of(timeline.view().lanes().layout->tracks(), [](const Track& track) {
                return std::ranges::any_of(track.lanes, [&](int id) { return isFiller(track.file().lane(id)); });
            });
        };
        QVERIFY(!showsFiller());
        timeline.widget.action(TimelineAction::ShowFiller)->trigger();
        QVERIFY(showsFiller());
        timeline.widget.action(TimelineAction::ShowFiller)->trigger();
        QVERIFY(!showsFiller());
        const SliceRef span = timeline.slice(u"PyTorch Profiler (0)"_s);
        timeline.document.navigation().reveal(span);
        QVERIFY(!timeline.widget.sliceRect(span).isEmpty());
    }

    void aMarkerOnASliceFollowsItsClock()
    {
        ShownTimeline timeline(sampleProfile());
        Edits& edits = timeline.document.edits();
        timeline.click(timeline.middleOf(timeline.slice(u"load_batch"_s, 2)));
        timeline.key(Qt::Key_M);
        const TimeRange before = edits.state().markers.first().range;
        timeline.document.aligner().setRankOffset(2, edits.clock(2).offset + 7 * millisecond);
        QVERIFY(edits.state().markers.first().range != before);
        QCOMPARE(edits.state().markers.first().range, timeline.document.selection().range());
        QCOMPARE(readUserState(toSettings(edits.state(), {}, 0), 0).markers, edits.state().markers);
        edits.undoStack()->undo();
        QCOMPARE(edits.state().markers.first().range, before);
    }

    void keysAloneSelectAndUnfold()
    {
        ShownTimeline timeline(sampleProfile());
        timeline.key(Qt::Key_Down, Qt::ControlModifier);
        const std::optional<SelectedSlice>& selected = timeline.document.selection().slice();
        QVERIFY(selected && selected->label.role == Role::Step);
        const std::optional<SliceRef> step = timeline.selected();
        timeline.key(Qt::Key_Down, Qt::ControlModifier);
        QVERIFY(selected && selected->placed.depth == 1);
        timeline.key(Qt::Key_Up, Qt::ControlModifier);
        QCOMPARE(timeline.selected(), step);
        QVERIFY(timeline.track(u"Main thread"_s));
        timeline.key(Qt::Key_X);
        QVERIFY(!timeline.track(u"Main thread"_s));
        timeline.key(Qt::Key_X);
        QVERIFY(timeline.track(u"Main thread"_s));
    }

    void namesAndKernelsCanBeReadInBothThemes()
    {
        for (int color = 0; color < 0x1000000; color += 251)
            QVERIFY(contrastRatio(QRgb(color), labelColorOn(QRgb(color))) >= 4.5);
        for (const Theme& theme : {Theme::light(), Theme::dark()}) {
            for (char letter = 'a'; letter <= 'z'; ++letter) {
                const QColor kernel = theme.sliceColor(Role::Kernel, QChar::fromLatin1(letter));
                QVERIFY(contrastRatio(kernel.rgb(), theme.background.rgb()) >= 3);
            }
            const QRgb culpritsBand = blend(theme.background.rgb(), theme.blame.rgb(), 0.1);
            const QRgb band = blend(theme.panel.rgb(), theme.border.rgb(), 0.25);
            for (const QColor& text : {theme.text, theme.mutedText, theme.blame, theme.anchor, theme.warning}) {
                for (const QRgb ground : {theme.background.rgb(), theme.panel.rgb(), band, culpritsBand})
                    QVERIFY2(contrastRatio(text.rgb(), ground) >= 4.5, qPrintable(text.name()));
            }
        }
    }
};

RANKLINE_TEST(StoryTest)

} // namespace rankline::test

#include "story_test.moc"
