#include "model/base/text.h"
#include "tests/support/profiles.h"
#include "views/widgets/cell_format.h"
#include "views/widgets/data_table.h"
#include "views/widgets/data_table_order.h"

#include "tests/views/model_testers.h"
#include "views/session/open_profile.h"
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QTableView>
#include <QThread>
#include <QTimer>
#include <QToolButton>

#include <random>

namespace rankline::test {

class DataTableTest : public QObject {
    Q_OBJECT

    static void showColumn(DataTable& table, const QVariantList& cells)
    {
        Table contents{{TableColumn{u"value"_s, u"Value"_s}}};
        for (const QVariant& cell : cells)
            contents.rows.push_back({QVariantList{cell}});
        table.setContents(contents);
        table.resize(600, 400);
        table.show();
    }

    static void clickHeading(DataTable& table, int column)
    {
        const QHeaderView* header = table.view()->horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(column) + 12, 8});
    }

    static void clickRow(DataTable& table, int row, Qt::KeyboardModifiers modifiers = {})
    {
        QTableView* view = table.view();
        QTest::mouseClick(view->viewport(), Qt::LeftButton, modifiers,
                          view->visualRect(view->model()->index(row, 0)).center());
    }

    static QString shown(DataTable& table, int row, int column, int role = Qt::DisplayRole)
    {
        return table.view()->model()->index(row, column).data(role).toString();
    }

    /// The names count down from "op4999", and the numbers up from 0.
    static LazyTable countdown(const std::shared_ptr<std::atomic<int>>& readsOnThisThread)
    {
        return {{{u"name"_s, u"Name"_s}, {u"row"_s, u"Row"_s, TableColumn::Type::Duration}},
                5000,
                [readsOnThisThread, thread = QThread::currentThread()](int row, int column) {
                    *readsOnThisThread += int(QThread::currentThread() == thread);
                    return column == 0 ? QVariant(fill(u"op%1"_s, 4999 - row)) : timeCell(row);
                }};
    }

    OpenProfile m_profile;

private slots:
    void aHeaderClickSortsEmptyCellsThenNumbersThenText()
    {
        constexpr qlonglong stamp = 1736414119678212551;
        DataTable table(m_profile, u"Table"_s);
        checkItemModels(table);
        showColumn(table, {u"op10"_s, stamp + 1, u"op9"_s, 2.5, {}, stamp, u"op10"_s, -3, 2});
        QWidget* header = table.findChild<QTableView*>()->horizontalHeader()->viewport();
        QStringList lines{{},       u"-3"_s,   u"2"_s,   u"2.5"_s, toText(stamp), toText(stamp + 1),
                          u"op9"_s, u"op10"_s, u"op10"_s};
        for (int click = 0; click < 2; ++click) {
            QTest::mouseClick(header, Qt::LeftButton, {}, {20, 8});
            QCOMPARE(table.csv(), u"Value\n"_s + lines.join(u'\n') + u'\n');
            std::reverse(lines.begin(), lines.end());
        }
    }

    void sortingDistinctNamesAgreesWithAPlainSort()
    {
        std::mt19937 random(1);
        std::vector<QVariantList> rows;
        rows.reserve(2000);
        for (int row = 0; row < 2000; ++row)
            rows.push_back({fill(u"%1%2"_s, random() % 2 == 0 ? "op" : "kernel_", random() % 120), row});
        DataTable table(m_profile, u"Table"_s);
        checkItemModels(table);
        table.setContents(LazyTable{{{u"name"_s, u"Name"_s}, {u"row"_s, u"Row"_s, TableColumn::Type::Number}},
                                    int(rows.size()),
                                    [rows](int row, int column) { return rows[row][column]; }});
        table.sortBy(0, Qt::AscendingOrder);
        QTRY_VERIFY(!table.isArranging());

        std::stable_sort(rows.begin(), rows.end(), [](const QVariantList& a, const QVariantList& b) {
            return naturalCompare(a[0].toString(), b[0].toString()) < 0;
        });
        QString expected = u"Name,Row\n"_s;
        for (const QVariantList& row : rows)
            expected += csvLine({row[0].toString(), row[1].toString()});
        QCOMPARE(table.csv(), expected);
    }

    void arrangingAgreesWithAPlainScan()
    {
        struct Line {
            QString stem;
            int number = 0;
            int zeros = 0;
            int count = 0;
            QString name() const { return stem + QString(zeros, u'0') + toText(number); }
        };
        for (unsigned seed = 0; seed < 60; ++seed) {
            std::mt19937 random(seed);
            const auto below = [&](unsigned limit) { return int(random() % limit); };
            std::vector<Line> lines(std::size_t(below(200)), Line{});
            for (Line& line : lines)
                line = {QStringList{u"node"_s, u"Gemm_"_s, u"node_x"_s}[below(3)], 1 + below(30), below(3), below(40)};
            const RowOrder order{QStringList{{}, u"gEMM"_s, u"1"_s, u"e0"_s, u"none"_s}[below(5)], below(3) - 1,
                                 Qt::SortOrder(below(2))};

            std::vector<int> expected;
            const auto isBefore = [&](const Line& a, const Line& b) {
                if (order.column == 0)
                    return std::tie(a.stem, a.number, b.zeros) < std::tie(b.stem, b.number, a.zeros);
                return order.column == 1 && a.count < b.count;
            };
            for (int row = 0; row < std::ssize(lines); ++row) {
                const Line& line = lines[row];
                if (!QString(line.name() + u' ' + toText(line.count)).toLower().contains(order.filter.toLower()))
                    continue;
                expected.insert(std::ranges::find_if(expected,
                                                     [&](int other) {
                                                         return order.direction == Qt::AscendingOrder
                                                                    ? isBefore(line, lines[other])
                                                                    : isBefore(lines[other], line);
                                                     }),
                                row);
            }
            const LazyTable table{{{u"name"_s, u"Name"_s}, {u"count"_s, u"Count"_s, TableColumn::Type::Number}},
                                  int(lines.size()),
                                  [&](int row, int column) {
                                      return column == 0 ? QVariant(lines[row].name()) : QVariant(lines[row].count);
                                  }};
            QVERIFY2(arrangeRows(table, order) == expected, qPrintable(toText(seed)));
        }
    }

    void aLargeTableIsArrangedElsewhereAndKeepsItsSelection()
    {
        const auto reads = std::make_shared<std::atomic<int>>(0);
        DataTable table(m_profile, u"Table"_s);
        table.setContents(countdown(reads));
        table.resize(600, 200);
        table.show();
        clickRow(table, 1);
        clickRow(table, 3, Qt::ControlModifier);
        *reads = 0;
        clickHeading(table, 0);
        QVERIFY(table.isArranging());
        QCOMPARE_LT(reads->load(), 1000);
        QCOMPARE(shown(table, 0, 0), u"op4999"_s);

        // Each key outdates the request before it.
        const QSignalSpy resets(table.view()->model(), &QAbstractItemModel::modelReset);
        auto* filter = table.findChild<QLineEdit*>();
        QTest::keyClicks(filter, u"P123"_s);
        QTRY_VERIFY(!table.isArranging());
        QCOMPARE(resets.size(), 1);
        QCOMPARE(table.view()->model()->rowCount(), 11);
        QCOMPARE(shown(table, 0, 0), u"op123"_s);

        filter->selectAll();
        QTest::keyClick(filter, Qt::Key_Delete);
        QTRY_COMPARE(table.view()->model()->rowCount(), 5000);
        QCOMPARE(table.view()->currentIndex().data().toString(), u"op4996"_s);
        table.view()->actions().first()->trigger();
        QCOMPARE(QApplication::clipboard()->text(), u"Name,Row (ns)\nop4996,3\nop4998,1\n"_s);
    }

    void sortingLeavesTheOwnersActionsAlone()
    {
        DataTable table(m_profile, u"Table"_s);
        showColumn(table, {2, 1});
        QAction* action = table.view()->addAction(u"Edit"_s);
        action->setEnabled(false);
        table.sortBy(0, Qt::AscendingOrder);
        QVERIFY(!action->isEnabled());
        QVERIFY(table.view()->actions().first()->isEnabled());
    }

    void newContentsOutdateAnArrangement()
    {
        DataTable table(m_profile, u"Table"_s);
        table.setContents(countdown(std::make_shared<std::atomic<int>>()));
        table.sortBy(0, Qt::AscendingOrder);
        table.setContents(Table{{{u"name"_s, u"Name"_s}}, {{{u"b"_s}}, {{u"a"_s}}}});
        QVERIFY(!table.isArranging());
        QCOMPARE(table.csv(), u"Name\na\nb\n"_s);
        table.setContents(countdown(std::make_shared<std::atomic<int>>()));
        QTRY_COMPARE(shown(table, 0, 0), u"op0"_s);
    }

    void theKeyboardSorts()
    {
        DataTable table(m_profile, u"Table"_s);
        showColumn(table, {u"node1"_s, u"node01"_s, u"node1"_s, u"node01"_s});
        table.activateWindow();
        table.setFocus();
        QTRY_VERIFY(table.view()->hasFocus());
        QTest::keyClick(table.view(), Qt::Key_Down, Qt::AltModifier);
        QTRY_VERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Down);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(table.csv(), u"Value\nnode01\nnode01\nnode1\nnode1\n"_s);
    }

    void figuresAreRoundedAndStayNearTheirNames()
    {
        using Type = TableColumn::Type;
        const QString kernel =
            u"void at::native::(anonymous namespace)::fill<4, at::Functor<float (*)(int)>>(int, float*)"_s;
        DataTable table(m_profile, u"Table"_s);
        table.setContents(Table{{{u"name"_s, u"Name"_s},
                                 {u"start_ns"_s, u"Start"_s, Type::Instant},
                                 {u"offset_ns"_s, u"Offset"_s, Type::Offset},
                                 {u"share"_s, u"Share"_s, Type::Percent},
                                 {u"change"_s, u"Change"_s, Type::Percent},
                                 {u"rate"_s, u"Rate"_s, Type::Decimal}},
                                {{{kernel, timeCell(187760101), timeCell(1234567890), 0.75, 0.25, 326.381}},
                                 {{QString(300, u'x'), {}, {}, 0.0001, {}, {}}}}});
        table.resize(1800, 200);
        table.show();
        QCoreApplication::processEvents();
        QStringList texts;
        for (int column = 0; column < 6; ++column)
            texts << shown(table, 0, column);
        QCOMPARE(texts.join(u'|'), u"fill<4, Functor<float (*)(int)>>|187.76 ms|+1.23 s|75.0%|+25.0%|326"_s);
        QCOMPARE(shown(table, 1, 3), u"<0.1%"_s);
        QVERIFY(shown(table, 0, 0, Qt::ToolTipRole).contains(htmlText(kernel)));
        QVERIFY(shown(table, 0, 1, Qt::ToolTipRole).contains(u"187.760101 ms"));
        QVERIFY(table.csv().contains(kernel + u"\",187760101,1234567890,0.75,0.25,326.381"_s));
        QCOMPARE(shown(table, 0, 3, shareRole), u"0.75"_s);
        QCOMPARE(shown(table, 0, 4, shareRole), QString());
        QCOMPARE_LT(table.view()->columnWidth(0), table.width() / 3);

        table.resize(700, 200);
        QTRY_VERIFY(table.view()->horizontalHeader()->length() <= table.view()->viewport()->width());
        for (const QString& plain : {u"Communication(Not Overlapped)"_s, u"aten::mm"_s, u"train.py(9): load"_s})
            QCOMPARE(compactSignature(plain), plain);
    }

    void savesAsCsvInWhichTraceTextStaysText()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"saved.csv"_s);
        DataTable table(m_profile, u"Table"_s);
        checkItemModels(table);
        showColumn(table, {u"=1+1"_s, u"a,\"b\""_s, u"通信"_s});
        QTimer::singleShot(0, this, [&] {
            auto* name = QApplication::activeModalWidget()->findChild<QLineEdit*>(u"fileNameEdit"_s);
            name->setText(path);
            QTest::keyClick(name, Qt::Key_Return);
        });
        for (QToolButton* button : table.findChildren<QToolButton*>()) {
            if (button->text() == u"CSV…")
                QTest::mouseClick(button, Qt::LeftButton);
        }
        QCOMPARE(readFile(path), u"\uFEFFValue\n'=1+1\n\"a,\"\"b\"\"\"\n通信\n"_s.toUtf8());
    }
};

RANKLINE_TEST(DataTableTest)

} // namespace rankline::test

#include "data_table_test.moc"
