#include "tests/support/profiles.h"
#include "views/figure/export_dialog.h"

#include <QCheckBox>
#include <QProcess>

namespace rankline::test {

class ExportCommandTest : public QObject {
    Q_OBJECT

private slots:
    void theDialogsCommandGivesItsFigure_data()
    {
        QTest::addColumn<QStringList>("boxes");
        QTest::newRow("plain") << QStringList();
        QTest::newRow("explained") << QStringList{u"path"_s, u"findings"_s};
    }

    void theDialogsCommandGivesItsFigure()
    {
        QFETCH(QStringList, boxes);
        const OpenedProfile profile(sampleProfile());
        Document document;
        document.open(profile.workspace);
        document.setCapture(profile.capture, false);
        document.aligner().setRankOffset(1, 3 * millisecond);
        document.edits().setShownRanks({1, 2});
        document.edits().edit(u"edit"_s, [](UserState& state) {
            state.arrangement = Arrangement::ByLane;
            state.colorRules = {{u"Free"_s, Qt::magenta}};
        });
        const Time start = document.viewport().extent().middle();
        document.viewport().setView({{start, start + 50 * millisecond + 7}});

        const QTemporaryDir folder;
        ExportDialog dialog(document);
        dialog.show();
        for (const QString& name : boxes) {
            QTest::keyClick(dialog.findChild<QCheckBox*>(name), Qt::Key_Space);
            QVERIFY(dialog.commandArguments({}).contains(u"--"_s + name));
        }
        dialog.saveTo(folder.filePath(u"dialog.png"_s));
        QTRY_COMPARE_WITH_TIMEOUT(dialog.result(), QDialog::Accepted, 60'000);
        QCOMPARE(exitCodeOf(dialog.commandArguments(folder.filePath(u"command.png"_s))), 0);
        QCOMPARE(QImage(folder.filePath(u"command.png"_s)), QImage(folder.filePath(u"dialog.png"_s)));
    }

    void wrongOptionsWriteNothing_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<int>("exitCode");
        for (const char* options :
             {"--lanes (", "--color Free", "--color Free=nocolour", "--scale 0", "--width 3", "--theme blue",
              "--from 2s --to 1s", "--step 1 --from 1ms", "--align none --anchor x", "-o figure.bmp",
              "--path -o trace.json", "--findings -o trace.json"})
            QTest::newRow(options) << toText(options) << 2;
        for (const char* options : {"--ranks 77", "--step 999", "--lanes nowhere", "--from 999s", "--scale 50"})
            QTest::newRow(options) << toText(options) << 1;
    }

    void wrongOptionsWriteNothing()
    {
        QFETCH(QString, options);
        QFETCH(int, exitCode);
        const QTemporaryDir folder;
        const QString target = folder.filePath(u"figure.png"_s);
        QCOMPARE(exitCodeOf(QStringList{u"export"_s, sampleProfile(), u"-o"_s, target} + options.split(u' ')),
                 exitCode);
        QVERIFY(!QFile::exists(target));
    }

private:
    static int exitCodeOf(const QStringList& arguments)
    {
        QProcess process;
        process.start(toText(RANKLINE_PROGRAM), arguments);
        return process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit ? process.exitCode()
                                                                                                : -1;
    }
};

RANKLINE_TEST(ExportCommandTest)

} // namespace rankline::test

#include "export_command_test.moc"
