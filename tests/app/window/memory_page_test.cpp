#include "tests/app/window/window_driver.h"
#include "tests/support/memory_trace.h"
#include "views/charts/memory_chart.h"

#include <QComboBox>
#include <QListWidget>

#include <qcustomplot.h>

namespace rankline::test {

class MemoryPageTest : public QObject {
    Q_OBJECT

    /// Rank 1 keeps 2 MiB in each of four steps.
    static QString writeLeakingJob(const QString& folder)
    {
        for (const int rank : {0, 1}) {
            MemoryTrace trace(100 * MemoryTrace::mebibyte);
            trace.train(4, MemoryTrace::mebibyte * 2 * rank);
            writeFile(fill(u"%1/rank%2.json"_s, folder, rank), trace.text(rank, 2));
        }
        return folder;
    }

    static QString liveRows(WindowDriver& user)
    {
        if (!user.isShown(u"Live allocations"_s))
            return {};
        const QAbstractItemModel& model = *user.find<QTableView>(u"Live allocations"_s).model();
        QStringList rows;
        for (int row = 0; row < model.rowCount(); ++row)
            rows << model.index(row, 0).data().toString() + u' ' +
                        model.index(row, model.columnCount() - 3).data().toString();
        return rows.join(u", ");
    }

private slots:
    void aMomentListsWhatIsLiveAndLeadsToItsSlice()
    {
        const QTemporaryDir folder;
        WindowDriver user(writeLeakingJob(folder.path()));
        user.clickPage(u"Memory"_s);
        const QString earlier = u"(allocated before the recording) 100.00 MiB, "_s;
        const QString atPeak = earlier + u"aten::mm 64.00 MiB, aten::clone 8.00 MiB"_s;
        QTRY_COMPARE(liveRows(user), atPeak);

        const auto& chart = user.find<MemoryChart>(u"Memory chart"_s);
        QCustomPlot& plot = chart.plot();
        plot.replot();
        const double x = plot.xAxis->coordToPixel(double(chart.axisTime(2700 * microsecond)));
        QTest::mouseClick(&plot, Qt::LeftButton, {}, QPoint(int(x), plot.axisRect()->center().y()));
        QTRY_COMPARE(liveRows(user), earlier + u"aten::clone 4.00 MiB"_s);
        user.clickButton(u"Go to Peak"_s);
        QTRY_COMPARE(liveRows(user), atPeak);

        QTest::keyClick(&user.find<QComboBox>(u"Group live allocations"_s), Qt::Key_End);
        QTRY_COMPARE(liveRows(user), earlier + u"forward 64.00 MiB, keep 8.00 MiB"_s);
        user.clickRow(u"Allocators"_s, 1);
        QTRY_COMPARE(liveRows(user), earlier + u"forward 64.00 MiB"_s);

        user.clickRow(u"Live allocations"_s, 1);
        QTRY_VERIFY(user.timeline().isVisible());
        QTRY_COMPARE(user.selectedName(), u"aten::mm"_s);
    }

    void theFindingLeadsToTheBlocksOperator()
    {
        const QTemporaryDir folder;
        WindowDriver user(writeLeakingJob(folder.path()));
        user.clickPage(u"Overview"_s);
        auto& list = user.find<QListWidget>(u"Findings"_s);
        int row = 0;
        while (row < list.count() && !list.item(row)->data(Qt::AccessibleTextRole).toString().contains(u"Memory grows"))
            ++row;
        QVERIFY(row < list.count());
        list.scrollToItem(list.item(row));
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(row)).center());
        QTRY_COMPARE(user.selectedName(), u"aten::clone"_s);
    }

    void aProfileWithoutAllocationsSaysWhatToRecord()
    {
        const QTemporaryDir folder;
        MemoryTrace trace;
        trace.op("aten::mm", trace.step(0), 10);
        WindowDriver user(writeFile(folder.filePath(u"trace.json"_s), trace.text()));
        user.clickPage(u"Memory"_s);
        QTRY_VERIFY(says(user.window, u"profile_memory=True"_s));
    }
};

RANKLINE_TEST(MemoryPageTest)

} // namespace rankline::test

#include "memory_page_test.moc"
