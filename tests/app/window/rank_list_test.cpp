#include "tests/app/window/window_driver.h"
#include "tests/support/cluster.h"
#include "views/panels/rank_list.h"
#include "views/widgets/theme.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QTreeView>

using namespace rankline;
using namespace rankline::test;

class RankListTest : public QObject {
    Q_OBJECT

    static constexpr int timeColumn = 3;

    static QTreeView& listWithBars(WindowDriver& user)
    {
        auto& tree = user.find<QTreeView>(u"Ranks"_s);
        if (!QTest::qWaitFor([&] { return !tree.isColumnHidden(timeColumn); }, 30000))
            throw Error(u"The bars never came"_s);
        return tree;
    }

    static QStringList rowsUnder(const QTreeView& tree, const QModelIndex& parent = {})
    {
        QStringList rows;
        for (int row = 0; row < tree.model()->rowCount(parent); ++row)
            rows << tree.model()->index(row, 0, parent).data().toString();
        return rows;
    }

    static void clickHeader(QTreeView& tree, int column)
    {
        QTest::mouseClick(tree.header()->viewport(), Qt::LeftButton, {}, {tree.columnViewportPosition(column) + 12, 8});
    }

    static QString orderChoices(WindowDriver& user)
    {
        QMenu* menu = user.window.profilePage().rankList().orderMenu();
        emit menu->aboutToShow();
        QString texts;
        for (const QAction* action : menu->actions())
            texts += action->text() + u'\n';
        return texts;
    }

    static int pixelsOf(QTreeView& tree, int row, const QColor& color)
    {
        const QImage picture = tree.viewport()->grab().toImage();
        const int y = tree.visualRect(tree.model()->index(row, 0)).center().y();
        int count = 0;
        for (int x = 0; x < picture.width(); ++x)
            count += picture.pixelColor(x, y) == color ? 1 : 0;
        return count;
    }

private slots:
    void marksTheCulpritAndWhoWaited()
    {
        WindowDriver user(sampleProfile());
        QTreeView& tree = listWithBars(user);
        QCOMPARE(rowsUnder(tree), (QStringList{u"0"_s, u"1"_s, u"2"_s, u"3"_s}));
        const Theme theme = Theme::of(tree.palette());
        for (int row = 0; row < 4; ++row) {
            const QModelIndex index = tree.model()->index(row, 0);
            QCOMPARE(index.data(Qt::AccessibleTextRole).toString().contains(u"late in load_batch"), row == 2);
            QCOMPARE(index.data(Qt::ToolTipRole).toString().contains(u"load_batch"), row == 2);
            QCOMPARE(pixelsOf(tree, row, theme.blame) > 0, row == 2);
        }
        QVERIFY(pixelsOf(tree, 0, theme.waiting) > pixelsOf(tree, 2, theme.waiting) + 10);
        QVERIFY(tree.width() < 240);
        QVERIFY(!orderChoices(user).contains(u"Group"));

        clickHeader(tree, timeColumn);
        QCOMPARE(rowsUnder(tree).last(), u"2"_s);
        clickHeader(tree, timeColumn);
        QCOMPARE(rowsUnder(tree).first(), u"2"_s);
        user.chooseMenu({u"View"_s, u"Show Ranks"_s, u"The Culprits"_s});
        QCOMPARE(user.document().edits().shownRanks(), QList<int>{2});
    }

    void givesExactTimesAndTakesKeys()
    {
        const QTemporaryDir folder;
        WindowDriver user(writeSmallJob(folder.path()));
        QTreeView& tree = listWithBars(user);
        const QString times = tree.model()->index(0, timeColumn).data(Qt::ToolTipRole).toString();
        for (const QString& part : {u" 20 ms"_s, u" 16.4 ms"_s, u" 30 ms"_s})
            QVERIFY2(times.contains(part), qPrintable(times));

        user.pressInTimeline(Qt::Key_F6, Qt::ShiftModifier);
        QVERIFY(tree.hasFocus());
        QTest::keyClick(&tree, Qt::Key_End);
        QTest::keyClick(&tree, Qt::Key_Space);
        QCOMPARE(user.document().edits().shownRanks(), QList<int>{0});
        QTest::keyClick(&tree, Qt::Key_Return);
        QCOMPARE(user.document().edits().shownRanks().size(), 2);

        clickHeader(tree, 2);
        QTest::keyClick(&tree, Qt::Key_F2);
        QTest::keyClicks(tree.findChild<QLineEdit*>(), u"-2ms\r"_s);
        QTRY_COMPARE(rowsUnder(tree), (QStringList{u"1"_s, u"0"_s}));
        QCOMPARE(user.document().edits().clock(1).offset, -2 * millisecond);
        QCOMPARE(tree.currentIndex().data().toString(), u"1"_s);
    }

    void groupsManyRanksWithTheCulpritFirst()
    {
        const QTemporaryDir folder;
        const Cluster cluster(folder.path(), {.tensor = 2,
                                              .data = 8,
                                              .stages = 2,
                                              .steps = 5,
                                              .layers = 1,
                                              .format = ClusterShape::Format::KinetoWithSeq,
                                              .slowHostRanks = {13},
                                              .unevenShare = 0});
        WindowDriver user(folder.path());
        QTreeView& tree = listWithBars(user);
        QCOMPARE(rowsUnder(tree).first(3), (QStringList{u"13"_s, u"0"_s, u"1"_s}));
        clickHeader(tree, 0);
        QCOMPARE(rowsUnder(tree).first(2), (QStringList{u"0"_s, u"1"_s}));

        user.chooseMenu({u"View"_s, u"Order of the Rank List"_s, u"Pipeline Stage"_s});
        QCOMPARE(rowsUnder(tree), (QStringList{u"Stage 0"_s, u"Stage 1"_s}));
        const QModelIndex stage = tree.model()->index(0, 0);
        QCOMPARE(rowsUnder(tree, stage).size(), 16);
        const auto clickTick = [&](const QModelIndex& index) {
            const QRect cell = tree.visualRect(index);
            QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, {cell.left() + 12, cell.center().y()});
        };
        clickTick(stage);
        QCOMPARE(formatRanks(user.document().edits().shownRanks()), u"16-31"_s);
        clickTick(tree.model()->index(1, 0, stage));
        QCOMPARE(formatRanks(user.document().edits().shownRanks()), u"1,16-31"_s);
        QCOMPARE(stage.data(Qt::CheckStateRole).toInt(), int(Qt::PartiallyChecked));
        clickTick(stage);
        QCOMPARE(user.document().edits().shownRanks().size(), 32);

        user.chooseMenu({u"View"_s, u"Order of the Rank List"_s, u"Culprits First"_s});
        user.chooseMenu({u"View"_s, u"Order of the Rank List"_s, u"Communication Group"_s});
        QCOMPARE(rowsUnder(tree, tree.model()->index(0, 0)).first(), u"13"_s);
        QVERIFY(tree.isExpanded(tree.model()->index(0, 0)));
        QVERIFY(!tree.isExpanded(tree.model()->index(tree.model()->rowCount() - 1, 0)));
    }
};

RANKLINE_TEST(RankListTest)
#include "rank_list_test.moc"
