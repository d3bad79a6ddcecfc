#include "tests/app/window/window_driver.h"
#include "views/panels/search_panel.h"
#include "views/panels/sql_panel.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeWidget>

using namespace rankline;
using namespace rankline::test;

class WindowPanelsTest : public QObject {
    Q_OBJECT

    WindowDriver& user() { return *m_user; }
    QString textOf(const QString& browser) { return user().find<QTextBrowser>(browser).toPlainText(); }
    int rowsOf(const QString& table) { return user().find<QTableView>(table).model()->rowCount(); }

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<WindowDriver> m_user;

private slots:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        m_user = std::make_unique<WindowDriver>(writeSmallJob(m_folder->path()));
    }

    void cleanup() { m_user.reset(); }

    void detailsShowSelfTimeArgumentsAndOtherRanks()
    {
        user().clickSlice(user().sliceNamed(u"aten::mm"_s));
        QTRY_VERIFY(textOf(u"Slice"_s).contains(u"Self time\n3.9 ms"));
        QVERIFY(textOf(u"Flow and call stack"_s).contains(u"ProfilerStep#1"));
        auto& arguments = user().find<QTreeWidget>(u"Arguments"_s);
        QCOMPARE(arguments.topLevelItem(1)->text(1), u"<b>x"_s);
        QVERIFY(!arguments.topLevelItem(1)->toolTip(1).contains(u"<b>"));
        arguments.setCurrentItem(arguments.topLevelItem(0));
        QTest::keyClick(&arguments, Qt::Key_Right);
        QCOMPARE(arguments.topLevelItem(0)->child(1)->text(1), u"[4,2]"_s);
        user().clickRow(u"Same op on other ranks"_s, 1);
        QVERIFY(user().document().selection().slice()->ref.inRun() == user().sliceNamed(u"aten::mm"_s, 1));
    }

    void aClickedCollectiveLeadsToItsLaunch()
    {
        user().clickSlice(user().sliceNamed(u"ncclDevKernel_AllReduce"_s));
        user().clickLink(u"Flow and call stack"_s, u"c10d::allreduce_"_s);
        QCOMPARE(user().selectedName(), u"c10d::allreduce_"_s);
        user().pressInTimeline(Qt::Key_BracketRight);
        QTRY_COMPARE(user().selectedName(), u"cudaLaunchKernel"_s);
        user().pressInTimeline(Qt::Key_BracketRight);
        QTRY_COMPARE(user().selectedName(), u"ncclDevKernel_AllReduce"_s);
    }

    void argumentValuesStayInViewInANarrowPanel()
    {
        user().clickSlice(user().sliceNamed(u"ncclDevKernel_AllReduce"_s));
        QTRY_VERIFY(user().isShown(u"Arguments"_s));
        auto& arguments = user().find<QTreeWidget>(u"Arguments"_s);
        arguments.setFixedWidth(160);
        QTRY_COMPARE_LE(arguments.header()->length(), arguments.viewport()->width());
        QCOMPARE_GE(arguments.columnWidth(1), 50);
    }

    void flowRowsKeepToOneLineInANarrowPanel()
    {
        user().clickSlice(user().sliceNamed(u"ncclDevKernel_AllReduce"_s));
        QTRY_VERIFY(textOf(u"Flow and call stack"_s).contains(u"ncclDevKernel_AllReduce"));
        auto& browser = user().find<QTextBrowser>(u"Flow and call stack"_s);
        browser.setFixedWidth(220);
        QTRY_VERIFY(!browser.toPlainText().contains(u"ncclDevKernel_AllReduce"));
        QVERIFY(browser.document()->size().width() <= 220);
        for (QTextBlock block = browser.document()->begin(); block.isValid(); block = block.next())
            QVERIFY2(block.layout()->lineCount() <= 1, qPrintable(block.text()));
    }

    void aFreeGapShowsTheHostAndTheLaunchThatEndedIt()
    {
        const Search free(user().document().profile().capture(), {}, SearchMatcher({u"Free"_s}));
        const auto gaps = free.collect(100).first;
        const auto longest = std::ranges::max(gaps, {}, [](const SearchHit& hit) { return hit.slice.duration; });
        user().clickSlice(longest.place.slice);
        QTRY_VERIFY(textOf(u"Flow and call stack"_s).contains(u"load_batch"));
        user().clickLink(u"Flow and call stack"_s, u"cudaLaunchKernel"_s);
        QCOMPARE(user().selectedName(), u"cudaLaunchKernel"_s);
    }

    void lengthCoveredTimeAndSumAreToldApart()
    {
        const SliceRef whole = user().sliceNamed(u"Communication"_s);
        const SliceRef exposed = user().sliceNamed(u"Communication(Not Overlapped)"_s);
        user().bringIntoView(whole);
        const QRect lower = user().bringIntoView(exposed);
        const QRect upper = user().timeline().sliceRect(whole);
        user().dragInTimeline(upper.center() - QPoint(upper.width() / 4, 0),
                              lower.center() + QPoint(lower.width() / 4, 0));
        const Time length = user().document().selection().range().length();
        const QString totals = user().find<QLabel>(u"Totals"_s).text();
        QVERIFY2(totals.startsWith(fill(u"Length <b>%1</b> · Covered <b>%1</b> · Sum <b>%2</b>"_s,
                                        formatDuration(length), formatDuration(2 * length))),
                 qPrintable(totals));
        QVERIFY(totals.contains(u"The sum is larger"));
    }

    void statisticsCompareRanksAndLeadToTheLongestSlice()
    {
        user().pressInTimeline(Qt::Key_A, Qt::ControlModifier);
        QTRY_VERIFY(rowsOf(u"Statistics"_s) > 5);
        user().type(u"Filter rows"_s, u"load_b"_s);
        QCOMPARE(rowsOf(u"Statistics"_s), 1);
        QTest::keyClick(&user().find<QTableView>(u"Statistics"_s), Qt::Key_Home);
        user().clickButton(u"Copy"_s);
        QCOMPARE(QApplication::clipboard()->text(),
                 u"Name,Count,Total (ns),Self (ns),Mean (ns),Min (ns),Max (ns),Rank 0 (ns),Rank 1 (ns)\n"
                 "train.py(9): load_batch,6,149400000,149400000,24900000,9900000,39900000,29700000,119700000\n"_s);
        user().clickRow(u"Statistics"_s, 0);
        QCOMPARE(user().document().selection().slice()->ref.rank, 1);
        QCOMPARE(rowsOf(u"Statistics"_s), 1);
        QVERIFY(user().isShown(u"Duration histogram"_s));
    }

    void searchCountsDimsAndSteps()
    {
        user().pressInTimeline(Qt::Key_F, Qt::ControlModifier);
        auto& field = user().find<QLineEdit>(u"Search"_s);
        QVERIFY(field.hasFocus());
        QTest::keyClicks(&field, u"GEMM"_s);
        const auto& status = user().find<QLabel>(u"Search status"_s);
        QTRY_COMPARE(status.text(), u"6 found"_s);
        QVERIFY(user().document().highlight().searchFilter().findsLabel({u"gemm"_s}) &&
                !user().document().highlight().searchFilter().findsLabel({u"other"_s}));
        QTest::keyClick(&field, Qt::Key_Return);
        QVERIFY(user().document().selection().slice()->ref.inRun() == user().sliceNamed(u"gemm"_s));
        QTest::keyClick(&field, Qt::Key_Return, Qt::ShiftModifier);
        QTRY_COMPARE(status.text(), u"6 of 6"_s);
        user().clickRow(u"Search results"_s, 1);
        QVERIFY(user().document().selection().slice()->ref.inRun() == user().sliceNamed(u"gemm"_s, 1));
        user().clickButton(u"Match Case"_s);
        QTRY_COMPARE(status.text(), u"0 found"_s);
        user().clickButton(u"Regular Expression"_s);
        user().type(u"Search"_s, u"gem("_s);
        QTRY_COMPARE(status.text(), u"Invalid"_s);
        QTest::keyClick(&field, Qt::Key_Escape);
        QVERIFY(!user().document().highlight().searchFilter().findsLabel);
    }

    void searchStartsFromTheView()
    {
        user().document().navigation().reveal(user().sliceNamed(u"gemm"_s, 0, 1));
        user().pressInTimeline(Qt::Key_F);
        user().pressInTimeline(Qt::Key_Escape);
        user().type(u"Search"_s, u"gemm"_s);
        const auto& status = user().find<QLabel>(u"Search status"_s);
        QTRY_COMPARE(status.text(), u"6 found"_s);
        QTest::keyClick(&user().find<QLineEdit>(u"Search"_s), Qt::Key_Return);
        QTRY_COMPARE(status.text(), u"3 of 6"_s);
        QVERIFY(user().panels().search().summary().contains(u"add up to"));
    }

    void searchStepsBeyondItsTable()
    {
        SearchPanel panel(user().document(), 2);
        QString status;
        connect(&panel, &SearchPanel::statusChanged, this, [&](const QString& text) { status = text; });
        panel.setQuery({u"gemm"_s});
        QTRY_COMPARE(status, u"6 found"_s);
        QCOMPARE(panel.view()->model()->rowCount(), 2);
        for (int hit = 0; hit < 7; ++hit) {
            panel.goToHit(Direction::Forward);
            QTRY_COMPARE(status, fill(u"%1 of 6"_s, hit % 6 + 1));
            QVERIFY(user().document().selection().slice()->ref.inRun() ==
                    user().sliceNamed(u"gemm"_s, hit % 2, hit % 6 / 2));
        }
    }

    void eventListOfALaneSortsAndLeadsToTheTimeline()
    {
        user().clickSlice(user().sliceNamed(u"gemm"_s, 1), Qt::RightButton);
        user().chooseInPopup({u"Event List"_s});
        QTRY_COMPARE(rowsOf(u"Events"_s), 6);
        const QHeaderView* header = user().find<QTableView>(u"Events"_s).horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(2) + 20, 8});
        user().clickRow(u"Events"_s, 0);
        QVERIFY(user().document().selection().slice()->ref.inRun() ==
                user().sliceNamed(u"ncclDevKernel_AllReduce"_s, 1));
    }

    void deviceMemoryIsACounterLane()
    {
        user().clickTab(Panel::Events);
        auto& lanes = user().find<QComboBox>(u"Lane"_s);
        const int memory = lanes.findText(u"allocated"_s, Qt::MatchContains);
        QVERIFY(memory >= 0);
        QCOMPARE(user().document().profile().capture()->at(0).file->lane(memory).kind, LaneKind::Counter);
        while (lanes.currentIndex() < memory)
            QTest::keyClick(&lanes, Qt::Key_Down);
        QTRY_COMPARE(user().cell(u"Events"_s, 2, 1), u"3072"_s);
    }

    void sqlExamplesRunAndRowsLeadToTheTimeline()
    {
        user().clickPage(u"SQL"_s);
        auto& editor = user().find<QPlainTextEdit>(u"SQL query"_s);
        for (const SqlExample& example : sqlExamples()) {
            editor.setPlainText(example.sql);
            user().clickButton(u"Run"_s);
            QTRY_VERIFY2(rowsOf(u"Query result"_s) > 0, qPrintable(example.title));
        }
        editor.setFocus();
        editor.selectAll();
        QTest::keyClicks(&editor, u"select rank, id from slices where name = 'gemm'"_s);
        QTest::keyClick(&editor, Qt::Key_Return, Qt::ControlModifier);
        QTRY_COMPARE(rowsOf(u"Query result"_s), 6);
        user().clickRow(u"Query result"_s, 0);
        QCOMPARE(user().selectedName(), u"gemm"_s);
    }

    void sqlRowsOutlastArrivingRanksButNotReplacedOnes()
    {
        const std::shared_ptr<const Capture> whole = user().document().profile().capture();
        const auto partial = std::make_shared<Capture>(*whole);
        partial->ranks.pop_back();
        user().document().setCapture(partial, false);
        user().clickPage(u"SQL"_s);
        user().find<QPlainTextEdit>(u"SQL query"_s).setPlainText(u"select rank, id from slices where name = 'gemm'"_s);
        const QAbstractItemModel* rows = user().find<QTableView>(u"Query result"_s).model();
        user().clickButton(u"Run"_s);
        QTRY_COMPARE(rows->rowCount(), 3);
        user().document().setCapture(whole, false);
        QCOMPARE(rows->rowCount(), 3);
        user().document().setCapture(partial, false);
        QTRY_COMPARE(rows->rowCount(), 0);
    }

    void statisticsGoWithOneOfTheirRanks()
    {
        user().pressInTimeline(Qt::Key_A, Qt::ControlModifier);
        QTRY_VERIFY(rowsOf(u"Statistics"_s) > 5);
        const QAbstractItemModel* rows = user().find<QTableView>(u"Statistics"_s).model();
        user().document().selection().select(user().sliceNamed(u"gemm"_s));
        const auto partial = std::make_shared<Capture>(*user().document().profile().capture());
        partial->ranks.pop_back();
        user().document().setCapture(partial, false);
        QVERIFY(user().document().selection().slice().has_value());
        QTRY_COMPARE(rows->rowCount(), 0);
    }

    void markersAreListedRenamedAndRemoved()
    {
        user().clickSlice(user().sliceNamed(u"gemm"_s));
        user().pressInTimeline(Qt::Key_M);
        user().clickTab(Panel::Markers);
        user().clickRow(u"Markers"_s, 0);
        QCOMPARE(user().cell(u"Markers"_s, 0, 2), formatDuration(20 * millisecond));
        user().clickButton(u"Edit…"_s);
        auto* field = QApplication::activeModalWidget()->findChild<QLineEdit*>();
        field->selectAll();
        QTest::keyClicks(field, u"slow\r"_s);
        QCOMPARE(user().document().edits().state().markers.first().name, u"slow"_s);
        user().clickButton(u"Delete"_s);
        QCOMPARE(rowsOf(u"Markers"_s), 0);
        user().pressInTimeline(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user().cell(u"Markers"_s, 0, 0), u"slow"_s);
    }

    void rankListChoosesRanksAndTakesOffsets()
    {
        user().type(u"Ranks to show"_s, u"1-5\r"_s);
        QCOMPARE(user().document().edits().shownRanks(), QList<int>{1});
        user().chooseMenu({u"View"_s, u"Show Ranks"_s, u"Of a Host"_s, u"node0"_s});
        QCOMPARE(user().document().edits().shownRanks(), QList<int>{0});
        auto& tree = user().find<QTreeView>(u"Ranks"_s);
        const QRect row = tree.visualRect(tree.model()->index(1, 0));
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, {10, row.center().y()});
        QCOMPARE(user().document().edits().shownRanks().size(), 2);

        const QPoint offset = tree.visualRect(tree.model()->index(1, 2)).center();
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, offset);
        QTest::mouseDClick(tree.viewport(), Qt::LeftButton, {}, offset);
        auto* editor = tree.findChild<QLineEdit*>();
        QVERIFY(editor);
        QTest::keyClicks(editor, u"-1.5ms\r"_s);
        QTRY_COMPARE(user().document().edits().clock(1).offset, -1500 * microsecond);
        QCOMPARE(tree.model()->index(1, 2).data().toString(), formatOffset(-1500 * microsecond));

        user().type(u"Ranks to show"_s, u"7\r"_s);
        QVERIFY(user().isShown(u"Warning"_s));
        QCOMPARE(user().document().edits().shownRanks().size(), 2);
    }

    void diagnosticsHaveABadgeAndLeadToTheRank()
    {
        const QString cut = m_folder->filePath(u"rank1.json"_s);
        writeFile(cut, readFile(cut).chopped(200));
        user().document().edits().setShownRanks({0});
        user().pressInTimeline(Qt::Key_F5);
        user().waitUntilOpen();
        QVERIFY(user().find<QLabel>(u"Errors and warnings"_s).text().toInt() > 0);
        user().clickPage(u"Diagnostics"_s);
        user().type(u"Filter rows"_s, u"cut-file"_s);
        user().clickRow(u"Diagnostics"_s, 0);
        QVERIFY(textOf(u"Explanation"_s).contains(u"rank1.json"));
        user().clickButton(u"Show in Timeline"_s);
        QVERIFY(user().timeline().isVisible());
        QCOMPARE(user().document().edits().shownRanks().size(), 2);
    }
};

RANKLINE_TEST(WindowPanelsTest)
#include "panels_test.moc"
