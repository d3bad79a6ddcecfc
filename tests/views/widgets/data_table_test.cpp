#include "model/base/text.h"
#include "tests/support/profiles.h"
#include "views/widgets/data_table.h"

#include "tests/views/model_testers.h"
#include "views/session/open_profile.h"
#include <QApplication>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableView>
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

        std::stable_sort(rows.begin(), rows.end(), [](const QVariantList& a, const QVariantList& b) {
            return naturalCompare(a[0].toString(), b[0].toString()) < 0;
        });
        QString expected = u"Name,Row\n"_s;
        for (const QVariantList& row : rows)
            expected += csvLine({row[0].toString(), row[1].toString()});
        QCOMPARE(table.csv(), expected);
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
