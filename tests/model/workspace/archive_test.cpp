#include "model/import/input/byte_stream.h"
#include "model/import/sources/unpacking.h"
#include "model/workspace/workspace_list.h"
#include "tests/support/archives.h"
#include "tests/support/inspection.h"

#include <QDirIterator>

#include <csignal>

namespace rankline::test {

namespace {

ArchiveMember archivedRank(int rank, const QByteArray& name = "work")
{
    QByteArrayList events;
    for (int i = 0; i < 50; ++i)
        events << completeEvent(name, 10 * i, 5 + rank);
    return {"job/rank" + QByteArray::number(rank) + ".json", kinetoTrace(rank, 2, events)};
}

QStringList entriesBelow(const QString& folder)
{
    QStringList paths;
    for (QDirIterator entry(folder, QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot,
                            QDirIterator::Subdirectories);
         entry.hasNext();)
        paths << QDir(folder).relativeFilePath(entry.next());
    paths.sort();
    return paths;
}

} // namespace

class ArchiveTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    QString at(const char* name) const { return QDir(m_folder->path()).canonicalPath() + u'/' + toText(name); }

    /// Opens it, and says whether anything was unpacked meanwhile.
    bool unpacks(const QString& path, ImportOptions options = {}) const
    {
        bool hasCopies = false;
        options.progress = [&](const ImportProgress&) {
            hasCopies |= !entriesBelow(at("w")).filter(u".unpacked"_s).isEmpty();
        };
        Workspace(QStringList(path), at("w")).import(options);
        return hasCopies;
    }

private slots:
    void init() { m_folder.emplace(); }

    void everyKindOpens_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"job.zip", "job.tar", "job.tar.gz", "job.tar.zst", "job.tar.xz", "job.tar.bz2"})
            QTest::newRow(name) << toText(name);
    }

    void everyKindOpens()
    {
        QFETCH(QString, name);
        const QString path = writeArchive(at("") + name, {archivedRank(0),
                                                          archivedRank(1),
                                                          {"__MACOSX/job/._rank0.json", "Mac OS X"},
                                                          {"job/._rank1.json", "Mac OS X"},
                                                          {"job/train.log", "step 1"}});
        const OpenedProfile profile(path);
        QCOMPARE(rowsOf(profile.capture, u"select rank, count(*), max(dur) from slices group by 1"_s),
                 (QStringList{u"0|50|5000"_s, u"1|50|6000"_s}));
        QCOMPARE(profile.capture->at(1).source, path + u"/job/rank1.json"_s);
        QCOMPARE(codesOf(*profile.capture), QStringList());
        QCOMPARE(entriesBelow(profile.folder.path()).size(), 4); // the database, the folder and two ranks
        QVERIFY(!errorOf([&] { profile.workspace->checkExportTarget(path); }).isEmpty());

        QVERIFY(QFile::rename(path, at("download")));
        QCOMPARE(OpenedProfile(at("download")).capture->ranks.size(), 2U);
    }

    void profilerFoldersOpenWithTheirSideFiles_data()
    {
        QTest::addColumn<QString>("folder");
        for (const char* folder : {"ascend/db-level1", "ascend/summaries-4rank", "ascend/msprof-2023", "jax"})
            QTest::newRow(folder) << toText(folder);
    }

    void profilerFoldersOpenWithTheirSideFiles()
    {
        REQUIRE_SHARED_DATA();
        QFETCH(QString, folder);
        const QDir source(sharedData(folder));
        std::vector<ArchiveMember> members;
        for (QDirIterator files(source.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            members.push_back({source.relativeFilePath(files.next()).toUtf8(), readFile(files.filePath())});
        const OpenedProfile packed(writeArchive(at("job.tar"), members));
        const OpenedProfile loose(source.path());
        QCOMPARE(packed.capture->rankNumbers(), loose.capture->rankNumbers());
        QCOMPARE(codesOf(*packed.capture, Severity::Note), codesOf(*loose.capture, Severity::Note));
        for (const Rank& rank : loose.capture->ranks) {
            const RankSummary& own = packed.file(rank.number).summary();
            QCOMPARE(own.sliceCount, rank.summary().sliceCount);
            QCOMPARE(own.host, rank.host);
            QCOMPARE(own.declaredGroups.size(), rank.summary().declaredGroups.size());
        }
        for (const Diagnostic& diagnostic : packed.capture->diagnostics)
            QVERIFY2(diagnostic.source.startsWith(at("job.tar")), qPrintable(diagnostic.source));
    }

    void membersStayInTheirFolderAndOnlyProfilesTakeSpace()
    {
        const QByteArray trace = archivedRank(0).content;
        const QString path = writeArchive(at("job.tar"), {{"../up.json", trace},
                                                          {at("absolute.json").toUtf8(), trace},
                                                          {.path = "link", .linkTarget = at("").toUtf8()},
                                                          {"link/through.json", trace},
                                                          {.path = "rank5.json", .linkTarget = "up.json"},
                                                          {"model.safetensors", QByteArray(3 << 20, '\x7f')},
                                                          {"inner.zip", "PK"}});
        const DiagnosticLog findings = unpackProfile(path, at("out"), {});
        QCOMPARE(QDir(at("")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 (QStringList{u"job.tar"_s, u"out"_s}));
        QCOMPARE(readFile(at("out/__/up.json")), trace);
        QCOMPARE(readFile(at("out/link/through.json")), trace);
        QCOMPARE(readFile(at("out/model.safetensors")).size(), 0);
        QCOMPARE(findings.entries().size(), 2U);
        QCOMPARE(findings.entries()[0].code(), u"not-a-file"_s);
        QCOMPARE(findings.entries()[1].code(), u"nested-archive"_s);
        QCOMPARE(findings.entries()[1].source, path + u"/inner.zip"_s);
    }

    void limitsAreKept()
    {
        for (const char* name : {"job.zip", "job.tar.gz"}) {
            const QString path = writeArchive(at(name), {archivedRank(0), archivedRank(1)});
            QVERIFY(errorOf([&] { unpackProfile(path, at("a"), {.mostMembers = 1}); }).contains(u"1 members"_s));
            QVERIFY(errorOf([&] { unpackProfile(path, at("b"), {.mostBytes = 4096}); }).contains(u"4 KiB"_s));
            QCOMPARE(errorOf([&] { unpackProfile(path, at("c"), {.mostMembers = 2}); }), QString());
        }
        // A zip is refused before any of it is written.
        errorOf([&] { unpackProfile(at("job.zip"), at("d"), {.mostMembers = 1}); });
        QVERIFY(QDir(at("d")).isEmpty());
    }

    void aCutArchiveGivesWhatIsWhole()
    {
        for (const char* name : {"job.zip", "job.tar"}) {
            const QByteArray whole = readFile(writeArchive(at(name), {archivedRank(0), archivedRank(1)}));
            const OpenedProfile profile(writeFile(at(name), whole.left(whole.indexOf("job/rank1.json") + 120)));
            QCOMPARE(profile.file(0).summary().sliceCount, 50);
            QCOMPARE(diagnosticOf(*profile.capture, u"damaged-archive"_s).source, at(name));
        }
    }

    void aCutMemberKeepsEveryWholeEvent()
    {
        const QByteArray whole = readFile(writeArchive(at("job.tar"), {archivedRank(0)}));
        const OpenedProfile profile(writeFile(at("job.tar"), whole.left(whole.indexOf("\"ts\": 200"))));
        QCOMPARE(profile.file(0).summary().sliceCount, 20);
    }

    void aDamagedMemberSparesTheOthers()
    {
        QByteArray bytes = readFile(writeArchive(at("job.zip"), {archivedRank(0), archivedRank(1)}));
        bytes.replace(bytes.indexOf("job/rank0.json") + 100, 20, QByteArray(20, '\xff'));
        const OpenedProfile profile(writeFile(at("job.zip"), bytes));
        QCOMPARE(profile.file(1).summary().sliceCount, 50);
        QVERIFY(diagnosticOf(*profile.capture, u"damaged-archive"_s).detail.contains(u"rank0.json"_s));
    }

    void whatCannotOpenSaysWhyAndLeavesNoWorkspace()
    {
        const auto messageFor = [&](const QString& path) { return errorOf([&] { unpacks(path); }); };
        QVERIFY(messageFor(writeArchive(at("a.zip"), {archivedRank(0)}, "password")).contains(u"encrypted"_s));
        QVERIFY(
            messageFor(writeArchive(at("b.tar"), {{"a.zip", readFile(at("a.zip"))}})).contains(u"inside an archive"_s));
        QVERIFY(messageFor(writeArchive(at("c.zip"), {{"train.py", "pass"}})).contains(u"holds no timeline"_s));
        QVERIFY(messageFor(writeFile(at("d.zip"), "<html>Sign in</html>")).contains(u"cannot be read"_s));
        QVERIFY(!QFile::exists(at("w")));
    }

    void onlyAChangedArchiveIsUnpackedAgain()
    {
        writeArchive(at("in/job.tar.gz"), {archivedRank(0), archivedRank(1)});
        writeArchive(at("in/code.zip"), {{"train.py", "pass"}});
        QVERIFY(unpacks(at("in")));
        QVERIFY(!unpacks(at("in")));
        QVERIFY(QDir(at("w/ranks")).removeRecursively());
        QVERIFY(unpacks(at("w"))); // a snapshot mends itself
        QCOMPARE(planPruning(at("w")).sources, QStringList());

        writeArchive(at("in/job.tar.gz"), {archivedRank(0, "other")});
        QVERIFY(unpacks(at("in")));
        QCOMPARE(planPruning(at("w")).sources, QStringList(at("in/job.tar.gz/job/rank1.json")));
        pruneWorkspace(planPruning(at("w")));
        QVERIFY(QDir(at("in")).removeRecursively());
        Workspace snapshot({at("w")});
        snapshot.import();
        QCOMPARE(rowsOf(snapshot.capture(0), u"select distinct rank, name from slices"_s), QStringList(u"0|other"_s));
    }

    void shardsShareAnArchive()
    {
        const QString path = writeArchive(at("job.zip"), {archivedRank(0), archivedRank(1)});
        for (const int shard : {1, 0}) {
            QVERIFY(unpacks(path, {.shard = shard, .shardCount = 2}));
            QCOMPARE(entriesBelow(at("w/ranks")).size(), 2 - shard);
        }
        QVERIFY(!unpacks(path));
    }

    void copiesOutliveNeitherCancelNorAKill()
    {
        const QString path = writeArchive(at("job.zip"), {archivedRank(0), archivedRank(1)});
        writeFile(at("w/.unpacked-0123456789abcdef0123456789abcdef/0/job.zip/rank0.json"), "left by a kill");
        writeFile(at("w/.unpacked-0123456789abcdef0123456789abcdef.lock"), "2147483647\nrankline\n\n");
        ImportOptions options;
        options.progress = [&](const ImportProgress&) { options.cancel.cancel(); };
        QVERIFY_THROWS_EXCEPTION(Cancelled, Workspace({path}, at("w")).import(options));
        QCOMPARE(entriesBelow(at("w")), QStringList());
    }

    void copiesArePrivateAndGoBeforeASignalEndsTheProgram()
    {
        REQUIRE_UNIX();
        static std::atomic<int> delivered;
        for (const int number : {SIGINT, SIGTERM}) {
            delivered = 0;
            const auto earlier = std::signal(number, [](int caught) { delivered = caught; });
            const QString path = writeArchive(at("job.zip"), {archivedRank(0), archivedRank(1)});
            QList<bool> arePrivate;
            bool cameEarly = false;
            ImportOptions options;
            options.progress = [&](const ImportProgress&) {
                for (const QFileInfo& folder :
                     QDir(at("w")).entryInfoList({u".unpacked*"_s}, QDir::Dirs | QDir::Hidden))
                    arePrivate << !folder.permissions().testAnyFlags(QFile::ExeGroup | QFile::ExeOther);
                std::raise(number);
                cameEarly |= delivered != 0;
            };
            QVERIFY_THROWS_EXCEPTION(Cancelled, Workspace({path}, at("w")).import(options));
            std::signal(number, earlier);
            QCOMPARE(arePrivate, QList{true});
            QVERIFY(!cameEarly && delivered == number);
            QVERIFY(!QFile::exists(at("w")));
        }
    }

    void aCommandForAMemberHoldsWhereTheUserUnpacksIt()
    {
        const QString path =
            writeArchive(at("it's $(x).zip"),
                         {archivedRank(0), {"job/a b_1_20260101120000000_ascend_pt/FRAMEWORK/torch.op_range", "raw"}});
        const OpenedProfile profile(path);
        const QString detail = diagnosticOf(*profile.capture, u"unparsed-data"_s).detail;
        QVERIFY2(detail.contains(u" './job/a b_1_20260101120000000_ascend_pt' "_s), qPrintable(detail));
    }

    void zstdWindowsOpenUpToTheLimit()
    {
        // A frame without a content size, and one raw block.
        const auto frame = [&](int windowBits) {
            return writeFile(at("long.zst"), QByteArray::fromHex("28b52ffd00") + char((windowBits - 10) << 3) +
                                                 QByteArray::fromHex("110000") + "[]");
        };
        QCOMPARE(ByteStream(frame(30)).read(10), "[]");
        QVERIFY(errorOf([&] { const OpenedProfile profile(frame(32)); }).contains(u"--long=31"_s));
    }
};

RANKLINE_TEST(ArchiveTest)

} // namespace rankline::test

#include "archive_test.moc"
