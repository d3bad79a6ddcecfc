#include "app/dialogs/name_match.h"
#include "app/window/page_tabs.h"
#include "tests/app/window/window_driver.h"
#include "views/timeline/interact/timeline_view.h"

#include <QApplication>
#include <QLineEdit>
#include <QListView>
#include <QMenuBar>

using namespace rankline;
using namespace rankline::test;

class CommandPaletteTest : public QObject {
    Q_OBJECT

    /// The names that it lists.
    static QStringList ask(WindowDriver& user, const QString& typed)
    {
        if (!user.isShown(u"Command or place"_s)) {
            user.window.activateWindow();
            if (!QTest::qWaitForWindowActive(&user.window))
                throw Error(u"The window is not active"_s);
            QTest::keyClick(&user.window, Qt::Key_K, Qt::ControlModifier);
        }
        user.type(u"Command or place"_s, typed);
        const QAbstractItemModel& matches = *user.find<QListView>(u"Matches"_s).model();
        QStringList names;
        for (int row = 0; row < matches.rowCount(); ++row)
            names << matches.index(row, 0).data().toString();
        return names;
    }

    static void press(WindowDriver& user, Qt::Key key)
    {
        QTest::keyClick(&user.find<QLineEdit>(u"Command or place"_s), key);
    }

    static void run(WindowDriver& user, const QString& typed)
    {
        ask(user, typed);
        press(user, Qt::Key_Return);
    }

private slots:
    void ranksWhatWasMeantFirst_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("meant");
        for (const auto& [typed, meant] : {std::pair("rank 1", "rank 1"),
                                           {"r12", "rank 12"},
                                           {"12", "rank 12"},
                                           {"FIG exp", "export figure"},
                                           {"exprot", "export figure"},
                                           {"ef", "export figure"},
                                           {"crtical", "critical path"},
                                           {"path", "path"},
                                           {"reduce", "allreduce"},
                                           {"路径", "关键路径"},
                                           {"zzz", ""},
                                           {"rank 2", ""}})
            QTest::newRow(typed) << toText(typed) << toText(meant);
    }

    void ranksWhatWasMeantFirst()
    {
        QFETCH(const QString, typed);
        QFETCH(const QString, meant);
        const NameMatcher matcher(typed);
        const QStringList names{
            u"rank 512"_s,      u"rank 120"_s,      u"rank 12"_s, u"rank 1"_s,    u"export merged trace"_s,
            u"export figure"_s, u"critical path"_s, u"path"_s,    u"allreduce"_s, u"关键路径"_s};
        const QString best = std::ranges::max(names, {}, [&](const QString& name) { return matcher.score(name); });
        QCOMPARE(matcher.score(best) > 0 ? best : QString(), meant);
    }

    void reachesWhateverTheMenusHold()
    {
        WindowDriver user;
        int runs = 0;
        QMenu* menu = user.window.menuBar()->addMenu(u"&Extra"_s);
        menu->addAction(u"Frob &One"_s, this, [&] { runs += 1; });
        menu->addMenu(u"More"_s)->addAction(u"Frob <b>Two</b> && Co…"_s, this, [&] { runs += 10; });
        menu->addAction(u"Frob Hid"_s)->setVisible(false);
        menu->addAction(u"Frob Off"_s, this, [&] { runs += 100; })->setEnabled(false);
        QCOMPARE(ask(user, u"frob"_s), (QStringList{u"Frob One"_s, u"Frob <b>Two</b> & Co"_s, u"Frob Off"_s}));
        press(user, Qt::Key_PageDown);
        press(user, Qt::Key_Return);
        QCOMPARE(runs, 0);
        press(user, Qt::Key_Up);
        press(user, Qt::Key_Return);
        QCOMPARE(runs, 10);
        QVERIFY(!user.isShown(u"Command or place"_s));

        QVERIFY(ask(user, u"qqqq"_s).isEmpty());
        press(user, Qt::Key_Return);
        press(user, Qt::Key_Escape);
        QVERIFY(!user.isShown(u"Command or place"_s));
        run(user, u"who is slow"_s);
        user.waitUntilOpen();
        QCOMPARE(user.document().edits().shownRanks().size(), 4);
    }

    void goesToFindingsRanksStepsAndLanes()
    {
        WindowDriver user(sampleProfile());
        Edits& edits = user.document().edits();
        edits.setShownRanks({0});
        user.clickPage(u"Overview"_s);
        run(user, u"r3"_s);
        QCOMPARE(edits.shownRanks(), (QList<int>{0, 3}));
        QVERIFY(user.timeline().isVisible());

        const auto [number, step] = *alignedSteps(*user.document().profile().capture(), edits.state()).rbegin();
        run(user, u"step "_s + toText(number));
        const TimeRange seen = user.document().viewport().viewRange();
        QVERIFY(seen.contains(step.middle()) && seen.length() < 2 * step.length());

        const std::vector<Lane>& lanes = user.document().profile().capture()->at(1).summary().lanes;
        const auto lane = std::ranges::find(lanes, u"Free"_s, &Lane::thread);
        edits.edit({}, [&](UserState& state) { state.tracks[laneKey(*lane)].hidden = true; });
        run(user, u"free rank 1"_s);
        const std::optional<SelectedSlice> selected = user.document().selection().slice();
        QCOMPARE(selected ? selected->placed.lane : -1, lane - lanes.begin());
        QCOMPARE(selected ? selected->ref.rank : -1, 1);
        QVERIFY(selected && !user.timeline().sliceRect(selected->ref.inRun()).isEmpty());
        QVERIFY(user.timeline().view().lanes().layout->find(1, laneKey(*lane)));

        run(user, u"late load_batch"_s);
        QVERIFY(user.selectedName().contains(u"load_batch"));
        run(user, u"by lane"_s);
        QCOMPARE(edits.state().arrangement, Arrangement::ByLane);
    }
};

RANKLINE_TEST(CommandPaletteTest)
#include "command_palette_test.moc"
