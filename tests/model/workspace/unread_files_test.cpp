#include "model/base/shell_words.h"
#include "model/base/sqlite.h"
#include "model/import/formats/unread/perfetto_packets.h"
#include "tests/support/archives.h"
#include "tests/support/inspection.h"
#include "tests/support/stand_in_nsys.h"

#include <QProcess>

// Debian 12's qemu-user lacks the clone() flag with which QProcess starts a program.
#define REQUIRE_CHILD_PROCESSES()                                                                                      \
    REQUIRE_UNIX();                                                                                                    \
    if (qEnvironmentVariableIsSet("RANKLINE_TEST_EMULATED"))                                                           \
    QSKIP("No process can be started under this emulator")

using namespace rankline;
using namespace rankline::test;

class UnreadFilesTest : public QObject {
    Q_OBJECT

    static QByteArray trace(int rank, const QByteArray& name = "op")
    {
        return kinetoTrace(rank, 2, {completeEvent(name, 10, 5)});
    }

    /// A track's descriptor, and an event on it.
    static QByteArray packets()
    {
        return QByteArray::fromHex("0a075001e203020801"
                                   "0a0840645001 5a024801");
    }

    static QString writeUnread(const QString& path)
    {
        if (path.endsWith(u".pftrace"))
            return writeFile(path, packets());
        if (path.endsWith(u".json"))
            return writeFile(path, R"({"rocprofiler-sdk-tool": [{"metadata": {}}]})");
        if (!path.endsWith(u".db"))
            return StandInNsys::writeReport(path, trace(0));
        Database(path, Database::Access::Create).execute("create table rocpd_kernel_dispatch_0a_1b (id)");
        return path;
    }

    static QString refusalOf(const QString& path)
    {
        return errorOf([&] { const OpenedProfile opened(path); });
    }

private slots:
    void eachGetsItsCommand_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("converted");
        const QString nsys = u"nsys export --type sqlite --include-json true --output "_s;
        QTest::newRow("report") << "my rank0.nsys-rep" << nsys + u"'@/my rank0.sqlite' '@/my rank0.nsys-rep'"_s
                                << "my rank0.sqlite";
        QTest::newRow("old report") << "a.qdrep" << nsys + u"@/a.sqlite @/a.qdrep"_s << "a.sqlite";
        QTest::newRow("perfetto") << "rank0.pftrace"
                                  << "traceconv json @/rank0.pftrace @/rank0.pftrace.json"
                                  << "rank0.pftrace.json";
        QTest::newRow("rocprofv3") << "7_results.db"
                                   << "rocpd convert -i @/7_results.db --output-format pftrace -d @ -o 7 && "
                                      "traceconv json @/7_results.pftrace @/7_results.pftrace.json"
                                   << "7_results.pftrace.json";
        QTest::newRow("rocprofv3's JSON") << "7_results.json"
                                          << "rocpd convert -i @/7_results.db --output-format pftrace"
                                          << "7_results.pftrace.json";
    }

    void eachGetsItsCommand()
    {
        QFETCH(QString, name);
        QFETCH(QString, command);
        QFETCH(QString, converted);
        const QTemporaryDir folder;
        command.replace(u'@', folder.path());
        const QString path = writeUnread(folder.filePath(name));
        QVERIFY2(refusalOf(path).contains(command), qPrintable(refusalOf(path)));
        QVERIFY(refusalOf(folder.path()).contains(command));

        const QString readable = writeFile(folder.filePath(u"trace_rank0.json"_s), trace(0));
        const OpenedProfile beside(folder.path());
        QCOMPARE(beside.workspace->captureNames().size(), 1);
        QCOMPARE(beside.capture->rankNumbers(), QList{0});
        QCOMPARE(diagnosticOf(*beside.capture, u"unreadable"_s).source, path);
        QVERIFY(diagnosticOf(*beside.capture, u"unreadable"_s).message().contains(command));

        QVERIFY(QFile::rename(readable, folder.filePath(converted)));
        QCOMPARE(codesOf(*OpenedProfile(folder.path()).capture, Severity::Error), QStringList());
    }

    void aChosenReportOpensItsExport()
    {
        const QTemporaryDir folder;
        const QString report = writeUnread(folder.filePath(u"a.nsys-rep"_s));
        const QString exported = writeFile(folder.filePath(u"a.sqlite"_s), trace(1));
        QCOMPARE(OpenedProfile(report).capture->at(1).source, exported);
        QCOMPARE(OpenedProfile(QStringList{report, exported}).workspace->captureNames().size(), 1);
    }

    void aShellGivesTheWordsBack()
    {
        REQUIRE_CHILD_PROCESSES();
        const QStringList words{u"a b"_s, u"it's"_s, u"$HOME;`x`*"_s, u"\"\\"_s, u"line\n"_s, {}};
        QProcess shell;
        shell.start(u"/bin/sh"_s, {u"-c"_s, u"printf '%s|' "_s + shellLine(words)});
        QVERIFY(shell.waitForFinished());
        QCOMPARE(QString::fromUtf8(shell.readAll()), words.join(u'|') + u'|');
    }

    void onlyPacketsAreTakenForPerfetto()
    {
        const QByteArray many = packets().repeated(3);
        for (qsizetype size = packets().size(); size <= many.size(); ++size)
            QVERIFY(beginsWithPerfettoPackets(many.first(size)));
        QVERIFY(!beginsWithPerfettoPackets(QByteArray::fromHex("0a09 0801 1203 475055 1a00"))); // a plane
        QVERIFY(!beginsWithPerfettoPackets("\n Profile"));
        QVERIFY(!beginsWithPerfettoPackets(packets() + "text"));
    }

    void realFilesAreNotTakenForThem()
    {
        REQUIRE_SHARED_DATA();
        const QStringList files = filesBelow(sharedData(u"xplane"_s)) + filesBelow(sharedData(u"nsight"_s));
        QVERIFY(!files.isEmpty());
        for (const QString& file : files)
            QVERIFY2(!beginsWithPerfettoPackets(readFile(file).left(1 << 16)), qPrintable(file));
    }

    void aReportIsExportedOnceAndOnlyWithConsent()
    {
        REQUIRE_CHILD_PROCESSES();
        const StandInNsys nsys;
        const QTemporaryDir profile;
        const QTemporaryDir folder;
        const QString report = StandInNsys::writeReport(profile.filePath(u"it's $(a).nsys-rep"_s), trace(1));
        Workspace workspace({profile.path()}, folder.path());
        QVERIFY(errorOf([&] { workspace.import(); }).contains(u"--export-reports"));
        QCOMPARE(workspace.exportableReports(), QStringList{report});
        QCOMPARE(nsys.runs(), QStringList());

        bool wasExporting = false;
        workspace.import(
            {.exportsReports = true, .progress = [&](const ImportProgress& p) { wasExporting = p.isExporting; }});
        QVERIFY(wasExporting);
        QCOMPARE(workspace.capture(0)->at(1).source, report);
        QCOMPARE(workspace.exportableReports(), QStringList());
        QVERIFY(
            nsys.runs().value(0).startsWith(u"export|--type|sqlite|--include-json|true|--output|"_s + folder.path()));
        QVERIFY(nsys.runs().value(0).endsWith(u'|' + report));
        QCOMPARE(filesBelow(profile.path()), QStringList{report});
        QCOMPARE(filesBelow(folder.path()).filter(u".unpacked"_s), QStringList());

        Workspace({profile.path()}, folder.path()).import({.exportsReports = true});
        QCOMPARE(nsys.runs().size(), 1);
        StandInNsys::writeReport(report, trace(1, "another op"));
        Workspace changed({profile.path()}, folder.path());
        QVERIFY(!errorOf([&] { changed.import(); }).isEmpty());
        QCOMPARE(changed.exportableReports(), QStringList{report});
        changed.import({.exportsReports = true});

        nsys.uninstall();
        Workspace later({profile.path()}, folder.path());
        later.import();
        QCOMPARE(rowsOf(later.capture(0), u"select name from slices"_s), QStringList{u"another op"_s});
    }

    void withoutTheProgramNothingIsOffered()
    {
        REQUIRE_CHILD_PROCESSES();
        const StandInNsys nsys;
        nsys.uninstall();
        const QTemporaryDir profile;
        Workspace workspace({writeUnread(profile.filePath(u"a.nsys-rep"_s))});
        const QString error = errorOf([&] { workspace.import({.exportsReports = true}); });
        QVERIFY(error.contains(u"not on the PATH") && error.contains(u"nsys export") && !error.contains(u"--export-"));
        QCOMPARE(workspace.exportableReports(), QStringList());
    }

    void aFailureCostsOnlyItsOwnReport()
    {
        REQUIRE_CHILD_PROCESSES();
        const StandInNsys nsys;
        const QTemporaryDir profile;
        StandInNsys::writeReport(profile.filePath(u"a.nsys-rep"_s), "fail");
        StandInNsys::writeReport(profile.filePath(u"b.nsys-rep"_s), "nothing");
        StandInNsys::writeReport(profile.filePath(u"c.nsys-rep"_s), trace(0));
        Workspace workspace({profile.path()});
        workspace.import({.exportsReports = true});
        const auto capture = workspace.capture(0);
        QCOMPARE(capture->rankNumbers(), QList{0});
        QCOMPARE(capture->diagnostics.at(0).detail, u"the export by nsys failed (exit status 3), and its last lines "
                                                    "were \"2 | 3 | 4 | 5 | <b>Version</b> too new\""_s);
        QCOMPARE(capture->diagnostics.at(1).detail, u"the export by nsys failed (it wrote no timeline)"_s);
        QCOMPARE(filesBelow(workspace.folder()).filter(u".unpacked"_s), QStringList());
    }

    void cancellingStopsTheProgramAndLeavesNothing()
    {
        REQUIRE_CHILD_PROCESSES();
        const StandInNsys nsys;
        const QTemporaryDir profile;
        Workspace workspace({StandInNsys::writeReport(profile.filePath(u"a.nsys-rep"_s), "hang")});
        ImportOptions options{.exportsReports = true};
        options.progress = [&](const ImportProgress& progress) {
            if (progress.bytesDone == progress.bytesTotal / 2 && nsys.isHanging())
                options.cancel.cancel();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, workspace.import(options));
        QVERIFY(!nsys.isHanging());
        QCOMPARE(filesBelow(workspace.folder()), QStringList{workspace.folder() + u"/workspace.db"_s});
    }

    void aReportInAnArchiveIsExportedToo()
    {
        REQUIRE_CHILD_PROCESSES();
        const StandInNsys nsys;
        const QTemporaryDir profile;
        const QByteArray report = readFile(writeUnread(profile.filePath(u"a.nsys-rep"_s)));
        Workspace workspace({writeArchive(profile.filePath(u"job.tar"_s), {{"job/a.nsys-rep", report, {}}})});
        const QString error = errorOf([&] { workspace.import(); });
        QVERIFY2(error.contains(u"--output ./job/a.sqlite ./job/a.nsys-rep"), qPrintable(error));
        workspace.import({.exportsReports = true});
        QCOMPARE(workspace.capture(0)->rankNumbers(), QList{0});
    }
};

RANKLINE_TEST(UnreadFilesTest)

#include "unread_files_test.moc"
