#include "tests/views/timeline/timeline_fixture.h"
#include "views/session/document.h"

#include <QSemaphore>
#include <QSignalSpy>

#include <thread>

namespace rankline::test {

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void editsAndTheViewComeBack()
    {
        const OpenedProfile profile(sampleProfile());
        const Time epoch = 1'700'000'000'123'456'789;
        UserState edited;
        {
            Document document;
            document.open(profile.workspace);
            document.setCapture(profile.capture, false);
            document.aligner().setRankOffset(2, 12'345);
            document.edits().edit(u"all"_s, [&](UserState& state) {
                state.colorRules = {{u"z/*"_s, Qt::red}, {u"a"_s, Qt::blue, ColorRule::Field::Category}};
                state.markers[u"m"_s] = {u"标记"_s, Qt::green, {epoch, epoch + 1}};
                state.shownRanks = QList{0, 2};
                state.arrangement = Arrangement::ByLane;
                state.hideStacks = state.packStreams = true;
                state.laneFilter = u"GPU"_s;
                state.flowKinds = QStringList{u"ac2g"_s};
                state.tracks[u"lane/x"_s] = {true, true, true, 30, 2};
            });
            document.viewport().setView({{epoch, epoch + 11}, {{u"process/x"_s, false}}, 40});
            edited = document.edits().state();
        }
        Document document;
        document.open(profile.workspace);
        QVERIFY(document.edits().state() == edited);
        QCOMPARE(document.viewport().view().range, (TimeRange{epoch, epoch + 11}));
        QCOMPARE(document.viewport().view().folds, (Folds{{u"process/x"_s, false}}));
        QCOMPARE(document.viewport().view().scroll, 40);
    }

    void twoWindowsKeepEachOthersEdits()
    {
        const OpenedProfile profile(sampleProfile());
        std::array<Document, 2> windows;
        for (Document& window : windows)
            window.open(profile.workspace);
        windows[0].setCapture(profile.capture, false);
        windows[0].aligner().setRankOffset(1, millisecond);
        for (std::size_t i = 0; i < windows.size(); ++i) {
            windows[i].edits().edit(u"edit"_s, [i](UserState& state) {
                state.markers[toText(i)] = {u"m"_s, Qt::red, {1, 2}};
                state.colorRules.append({toText(i), Qt::red});
            });
            windows[i].saver().save();
        }
        Document third;
        third.open(profile.workspace);
        QCOMPARE(third.edits().state().markers.size(), 2);
        QCOMPARE(third.edits().state().colorRules.size(), 2);
        QCOMPARE(third.edits().clock(1).offset, millisecond);
    }

    void undoAndRedoAreSaved()
    {
        const OpenedProfile profile(sampleProfile());
        Document document;
        document.open(profile.workspace);
        document.edits().edit(u"nothing"_s, [](UserState&) {});
        QVERIFY(!document.edits().undoStack()->canUndo());
        document.edits().edit(u"mark"_s, [](UserState& state) { state.markers[u"m"_s] = {u"m"_s, Qt::red, {1, 2}}; });
        document.saver().save();
        document.edits().undoStack()->undo();
        document.edits().undoStack()->redo();
        QCOMPARE(document.edits().state().markers.size(), 1);
        document.edits().undoStack()->undo();
        document.open(profile.workspace);
        QVERIFY(document.edits().state().markers.isEmpty());
    }

    void clocksThatDisagreeAreAlignedUnlessTheUserUndidIt()
    {
        const QTemporaryDir folder;
        for (const Time rank : {0, 1}) {
            TraceText trace;
            for (Time op = 1; op <= 20; ++op) {
                trace.slice("ncclDevKernel_AllReduce", second + rank * hour + op * op * millisecond, millisecond, 7,
                            "\"cat\":\"kernel\"");
            }
            trace.write(folder.filePath(fill(u"rank%1.json"_s, rank)));
        }
        const OpenedProfile profile(folder.path());
        Document document;
        const QSignalSpy banners(&document.aligner(), &Aligner::alignedOnOpening);
        for (const Time expected : {-hour, Time{0}}) {
            document.open(profile.workspace);
            document.setCapture(profile.capture);
            QTRY_VERIFY(!document.isAnalysing());
            QCOMPARE(document.edits().clock(1).offset, expected);
            QCOMPARE(banners.size(), 1);
            document.edits().undoStack()->undo();
        }
    }

    void whatIsDrawnDuringAnImportIsNotSavedOverTheAlignment()
    {
        const OpenedProfile profile(sampleProfile());
        Document document;
        document.open(profile.workspace);
        document.setCapture(profile.capture, false);
        document.aligner().setRankOffset(1, millisecond);

        // Until the others arrive, a rank without a recorded number can stand in another's place.
        auto partial = std::make_shared<Capture>();
        partial->ranks = {profile.capture->at(2)};
        partial->ranks.front().number = 1;
        document.open(profile.workspace);
        document.setCapture(partial, false);
        QCOMPARE(document.edits().clock(1).offset, 0);

        document.open(profile.workspace);
        document.setCapture(profile.capture, false);
        QCOMPARE(document.edits().clock(1).offset, millisecond);
    }

    void showingARankKeepsThoseThatHaveYetToArrive()
    {
        const OpenedProfile profile(sampleProfile());
        Document document;
        document.open(profile.workspace);
        const auto partial = std::make_shared<Capture>();
        partial->ranks = {profile.capture->at(0), profile.capture->at(1)};
        document.setCapture(partial, false);
        document.edits().setShownRanks({3});
        document.edits().showRank(1);
        document.setCapture(profile.capture, false);
        QCOMPARE(document.edits().shownRanks(), (QList{1, 3}));
    }

    void undoBringsBackNoOffsetOfOtherData()
    {
        const OpenedProfile profile(sampleProfile());
        Document document;
        document.open(profile.workspace);
        document.setCapture(profile.capture, false);
        document.aligner().setRankOffset(1, millisecond);
        document.aligner().setRankOffset(3, millisecond);
        document.selection().select({0, 0});
        const RunId before = document.profile().run()->id();

        auto changed = std::make_shared<Capture>(*profile.capture);
        changed->ranks[1].file = changed->ranks[2].file;
        document.setCapture(changed, false);
        QCOMPARE(document.edits().clock(3).offset, millisecond);
        document.edits().undoStack()->undo();
        QCOMPARE(document.edits().clock(3).offset, 0);
        QCOMPARE(document.edits().clock(1).offset, 0);

        const RunId after = document.profile().run()->id();
        QVERIFY(after != before);
        QVERIFY(document.selection().slice() && document.selection().slice()->ref.run == after);
    }

    void aJobThatHasNotBegunGivesWay()
    {
        QSemaphore started;
        bool hasRun = false;
        {
            Job job;
            QSemaphore mayEnd;
            job.start(
                [&](const CancelToken& cancel) {
                    started.release();
                    while (!cancel.isCancelled())
                        std::this_thread::yield();
                    mayEnd.acquire();
                    return true;
                },
                [](bool) {});
            started.acquire();
            job.start([&](const CancelToken&) { return hasRun = true; }, [](bool) {});
            job.start([](const CancelToken&) { return true; }, [](bool) {});
            mayEnd.release();
            QTRY_VERIFY(!job.isRunning());
        }
        QVERIFY(!hasRun);
    }

    void aNewRunOutdatesTheOneBefore()
    {
        Job job;
        QSemaphore started;
        QSemaphore mayFinish;
        QList<int> results;
        const auto collect = [&](int result) { results << result; };
        job.start(
            [&](const CancelToken&) {
                started.release();
                mayFinish.acquire();
                return 1;
            },
            collect);
        started.acquire();
        job.start([](const CancelToken&) { return 2; }, collect);
        mayFinish.release();
        QTRY_VERIFY(!job.isRunning());
        QCOMPARE(results, QList{2});

        QSignalSpy failures(&job, &Job::failed);
        job.start([](const CancelToken&) -> int { throw Error(u"damaged"_s); }, collect);
        QVERIFY(failures.wait());
        QCOMPARE(failures.first().first().toString(), u"damaged"_s);
    }
};

RANKLINE_TEST(DocumentTest)

} // namespace rankline::test

#include "document_test.moc"
