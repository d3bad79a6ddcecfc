#include "model/base/shell_words.h"
#include "tests/support/inspection.h"

using namespace rankline;
using namespace rankline::test;

class DiscoveryTest : public QObject {
    Q_OBJECT

    static QByteArray traceNamed(const QByteArray& name) { return '[' + completeEvent(name, 5, 1) + ']'; }

    /// "0:a 1:b / 0:c": each capture's ranks, with the names of their slices.
    static QString capturesOf(const QString& path)
    {
        const OpenedProfile profile(path);
        QStringList captures;
        for (int index = 0; index < profile.workspace->captureNames().size(); ++index)
            captures << rowsOf(profile.workspace->capture(index),
                               u"select rank || ':' || name from slices order by 1"_s)
                            .join(u' ');
        return captures.join(u" / "_s);
    }

private slots:
    void layoutsAreRecognised_data()
    {
        QTest::addColumn<QString>("files"); // the first holds a slice "a", the second "b", ...
        QTest::addColumn<QString>("captures");
        const auto row = [](const char* tag, const char* files, const char* captures) {
            QTest::newRow(tag) << toText(files) << toText(captures);
        };
        row("lowest free number", "x.json rank0.json rank_2.json y.json", "0:b 1:a 2:c 3:d");
        row("hosts", "h1/rank-1.json h0/rank-0.json", "0:b 1:a");
        row("torchtitan", "iteration_10/rank0_trace.json iteration_10/rank1_trace.json iteration_9/rank0_trace.json",
            "0:c / 0:a 1:b");
        row("vllm", "dp0_pp0_tp1_dcp0_ep1_rank1.1790000000000.pt.trace.json h_1.async_llm.1790000000000.pt.trace.json",
            "1:a");
        row("sglang", "1790000000.5-TP-0-DP-0.trace.json 1790000000.5-TP-0-DP-1.trace.json", "0:a 1:b");
        row("jax",
            "p/2026_01_01_10_00_00/vm.trace.json.gz p/2026_01_01_10_00_00/perfetto_trace.json.gz "
            "p/2026_01_02_10_00_00/vm.trace.json.gz",
            "0:a / 0:c");
        row("cycles on two hosts",
            "h0/rank0.1790000000000.json h0/rank0.1790000900000.json h1/rank1.1790000000001.json "
            "h1/rank1.1790000900001.json",
            "0:a 1:c / 0:b 1:d");
        row("a missed cycle", "rank0.1790000000000.json rank0.1790000900000.json rank1.1790000900001.json",
            "0:a / 0:b 1:c");
        row("cycles without a rank", "h_7.1790000000000.pt.trace.json h_7.1790000900000.pt.trace.json", "0:a / 0:b");
        row("msprof parts, exported twice",
            "P/mindstudio_profiler_output/msprof_slice_0_20260101000000.json "
            "P/mindstudio_profiler_output/msprof_slice_0_20260102000000.json "
            "P/mindstudio_profiler_output/msprof_slice_1_20260102000001.json "
            "P/mindstudio_profiler_output/msprof_tx_20260102000000.json",
            "0:b 0:c");
        row("one form a rank",
            "rank3/ASCEND_PROFILER_OUTPUT/trace_view.json "
            "rank3/PROF_1_2_A/mindstudio_profiler_output/msprof_20260101000000.json",
            "3:a");
        row("old mindspore", "profiler/ascend_timeline_display_4.json profiler/ascend_timeline_display_5.json",
            "4:a 5:b");
        row("any extension", "性能#50%/rank1.JSON 性能#50%/rank2.txt 性能#50%/rank3.json.tmp", "1:a 2:b 3:c");
    }

    void layoutsAreRecognised()
    {
        QFETCH(QString, files);
        QFETCH(QString, captures);
        const QTemporaryDir folder;
        char name = 'a';
        for (const QString& file : files.split(u' '))
            writeFile(folder.filePath(u"job/"_s + file), traceNamed(QByteArray(1, name++)));
        QCOMPARE(capturesOf(folder.filePath(u"job"_s)), captures);
    }

    void theRankInTheDataBeatsTheName()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath(u"rank0.json"_s),
                  "{\"traceEvents\": " + traceNamed("a") + R"(, "distributedInfo": {"rank": 6}, "host_name": "n1"})");
        QCOMPARE(capturesOf(folder.path()), u"6:a"_s);
        QCOMPARE(OpenedProfile(folder.path()).capture->at(6).host, u"n1"_s);
    }

    void anyPathInsideARanksFolderOpensThatRank()
    {
        const QTemporaryDir folder;
        const QString home = folder.filePath(u"node7_41_20260101120000000_ascend_pt"_s);
        writeFile(home + u"/profiler_info_5.json"_s, R"({"rank_id": 5})");
        writeFile(home + u"/FRAMEWORK/torch.op_range"_s, "raw");
        writeFile(home + u"/ASCEND_PROFILER_OUTPUT/op_statistic.csv"_s, "a,b\n");
        writeFile(home + u"/ASCEND_PROFILER_OUTPUT/trace_view.json"_s, "\xef\xbb\xbf" + traceNamed("a"));
        for (const char* inside :
             {"", "/FRAMEWORK", "/profiler_info_5.json", "/ASCEND_PROFILER_OUTPUT",
              "/ASCEND_PROFILER_OUTPUT/trace_view.json", "/ASCEND_PROFILER_OUTPUT/op_statistic.csv"})
            QCOMPARE(capturesOf(home + toText(inside)), u"5:a"_s);
        QCOMPARE(OpenedProfile(home).capture->at(5).host, u"node7"_s);
    }

    void cutFilesOpenAndAbsentRanksAreNamed()
    {
        const QTemporaryDir folder;
        const QByteArrayList steps{completeEvent("ProfilerStep#1", 5, 90), completeEvent("ProfilerStep#2", 100, 90)};
        writeFile(folder.filePath(u"rank0.json"_s), kinetoTrace(0, 5, steps));
        writeFile(folder.filePath(u"rank1.json"_s), kinetoTrace(1, 5, steps).chopped(20));
        writeFile(folder.filePath(u"rank2.json"_s), {});
        writeFile(folder.filePath(u"rank3.json"_s), "\x01\x02 no trace");
        const OpenedProfile profile(folder.path());
        QCOMPARE(profile.capture->missingRanks, (QList{2, 3, 4}));
        QCOMPARE(codesOf(*profile.capture).join(u' '), u"cut-file empty-file ends-early missing-ranks unreadable"_s);
        QVERIFY(diagnosticOf(*profile.capture, u"unreadable"_s).source.endsWith(u"rank3.json"_s));
    }

    void logsAndUnparsedDataAreExplained()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath(u"train.log"_s), "[2026-01-01] RuntimeError\n");
        QVERIFY(errorOf([&] { OpenedProfile(folder.path()); }).contains(u"Log files found: 1"_s));
        writeFile(folder.filePath(u"a/FRAMEWORK/torch.op_range"_s), "raw");
        writeFile(folder.filePath(u"a/PROF_000001_2_A/device_0/data/stars_soc.data"_s), "raw");
        writeFile(folder.filePath(u"Bob's run/PROF_000001_3_B/host/data/api.data"_s), "raw");
        const QString message = errorOf([&] { OpenedProfile(folder.path()); });
        QVERIFY2(message.contains(u"import analyse"_s) && message.contains(u"msprof --export=on"_s),
                 qPrintable(message));
        QVERIFY2(message.contains(shellLine({u"Bob's run/PROF_000001_3_B"_s}).sliced(1)), qPrintable(message));
    }

    void otherJsonIsSkippedWithANote()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath(u"rank0.json"_s), traceNamed("a"));
        const QString dump =
            writeFile(folder.filePath(u"dump_rank1.json"_s), R"({"task": "statistics", "data": [{"name": "x"}]})");
        QCOMPARE(capturesOf(folder.path()), u"0:a"_s);
        QCOMPARE(diagnosticOf(*OpenedProfile(folder.path()).capture, u"not-a-trace"_s).severity(), Severity::Note);
        QVERIFY(errorOf([&] { const OpenedProfile profile(dump); }).contains(u"dump_rank1.json"_s));
        QVERIFY(errorOf([&] { const OpenedText list("[{\"loss\": 0.5}]"); }).contains(u"no trace events"_s));
    }
};

RANKLINE_TEST(DiscoveryTest)
#include "discovery_test.moc"
