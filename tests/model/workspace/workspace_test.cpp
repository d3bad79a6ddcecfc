#include "model/align/clock/alignment.h"
#include "model/run/run.h"
#include "model/workspace/opening.h"
#include "model/workspace/workspace_list.h"
#include "tests/support/inspection.h"
#include "tests/support/stand_in_nsys.h"

#include <QDir>

using namespace rankline;
using namespace rankline::test;

class WorkspaceTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_scratch;

    QString profile() const { return m_scratch->filePath(u"job"_s); }
    QString store() const { return m_scratch->filePath(u"store"_s); }
    QString firstRankFile() const { return QDir(store() + u"/ranks"_s).entryInfoList({u"*.db"_s}).at(0).filePath(); }

    QString writeRank(int rank, qint64 duration) const
    {
        return writeFile(fill(u"%1/rank%2.json"_s, profile(), rank),
                         kinetoTrace(rank, 3, {completeEvent("a", 5, duration)}));
    }

    static std::shared_ptr<const Capture> opened(const QString& path, const QString& folder = {},
                                                 const ImportOptions& options = {})
    {
        Workspace workspace({path}, folder);
        workspace.import(options);
        return workspace.capture(0);
    }

    static QString durations(const std::shared_ptr<const Capture>& capture)
    {
        return rowsOf(capture, u"select dur / 1000 from slices"_s).join(u' ');
    }

    static void flipByte(const QString& path, qsizetype position)
    {
        QByteArray bytes = readFile(path);
        bytes[position] = char(~bytes[position]);
        writeFile(path, bytes);
    }

private slots:
    void init()
    {
        m_scratch.emplace();
        for (const int rank : {0, 1, 2})
            writeRank(rank, 10 + rank);
    }

    void twoProfilesInOneFolderDoNotDisturbEachOther()
    {
        const QStringList before = QDir(profile()).entryList();
        std::array<QString, 8> seen;
        parallelFor(seen.size(), 8, [&](std::size_t i) {
            seen.at(i) = durations(opened(fill(u"%1/rank%2.json"_s, profile(), i % 2)));
        });
        for (std::size_t i = 0; i < seen.size(); ++i)
            QCOMPARE(seen.at(i), toText(10 + i % 2));
        QCOMPARE(QDir(profile()).entryList(), before);
        QVERIFY(errorOf([&] { opened(profile(), profile() + u"/inside"_s); }).contains(u"never written"_s));
    }

    void onlyAChangedSourceIsImportedAgainAndSettingsStay()
    {
        opened(profile(), store());
        Workspace({store()}).saveSettings({}, {{u"colour"_s, u"red"_s}});
        const auto stamps = [&] {
            QSet<QString> all;
            for (const QFileInfo& file : QDir(store() + u"/ranks"_s).entryInfoList(QDir::Files))
                all << file.fileName() + toText(file.lastModified().toMSecsSinceEpoch());
            return all;
        };
        const QSet<QString> before = stamps();
        writeRank(1, 500);
        QCOMPARE(durations(opened(profile(), store())), u"10 500 12"_s);
        QCOMPARE(stamps().size(), 3);
        QCOMPARE((stamps() & before).size(), 2);
        QCOMPARE(Workspace({store()}).loadSettings().value(u"colour"_s).toString(), u"red"_s);
    }

    void openingOneFileKeepsTheOthers()
    {
        opened(profile(), store());
        QCOMPARE(durations(opened(profile() + u"/rank1.json"_s, store())), u"11"_s);
        QVERIFY(QDir(profile()).removeRecursively());
        QCOMPARE(durations(opened(store())), u"10 11 12"_s);
        QCOMPARE(Workspace({store()}).name(), u"job"_s);
    }

    void aProfileShowsWhatItHoldsAndTheWorkspaceWhatItHeld()
    {
        opened(profile(), store());
        QVERIFY(QFile::remove(profile() + u"/rank2.json"_s));
        writeFile(profile() + u"/rank1.json"_s, {});
        QCOMPARE(durations(opened(profile(), store())), u"10"_s);
        QCOMPARE(durations(opened(store())), u"10 11 12"_s);
        QCOMPARE(codesOf(*opened(store())), QStringList());

        const Pruning pruning = planPruning(store());
        QVERIFY(pruning.sources.size() == 2 && !pruning.takesAll);
        QVERIFY(QFile::remove(profile() + u"/rank0.json"_s)); // which was not listed, and so stays
        QVERIFY(planPruning(store()).takesAll);
        pruneWorkspace(pruning);
        QCOMPARE(durations(opened(store())), u"10"_s);
        QCOMPARE(QDir(store() + u"/ranks"_s).entryList(QDir::Files).size(), 1);
    }

    void aBaselineSurvivesANewRun()
    {
        opened(profile(), store());
        for (const int rank : {0, 1, 2})
            writeRank(rank, 500);
        QCOMPARE(durations(opened(store())), u"10 11 12"_s);
    }

    void onlyAWholeImportReplacesARankAndAMixIsNamed()
    {
        opened(profile(), store());
        writeRank(0, 500);
        writeFile(profile() + u"/rank1.json"_s, "damaged");
        QVERIFY(QFile::remove(profile() + u"/rank2.json"_s));
        QCOMPARE(durations(opened(profile(), store())), u"500"_s);
        const auto kept = opened(store());
        QCOMPARE(durations(kept), u"500 11 12"_s);
        QCOMPARE(std::ranges::count(kept->diagnostics, Problem::EarlierImport, &Diagnostic::problem), 2);
    }

    void aMovedProfileIsNotCountedTwice()
    {
        opened(profile(), store());
        const QString moved = m_scratch->filePath(u"moved"_s);
        QVERIFY(QDir().rename(profile(), moved));
        opened(moved, store());
        Workspace workspace({store()});
        workspace.import();
        QCOMPARE(workspace.captureNames().size(), 1);
        QCOMPARE(workspace.name(), u"moved"_s);
        QCOMPARE(QDir(store() + u"/ranks"_s).entryList(QDir::Files).size(), 3);
    }

    void aDamagedWorkspaceCanBeRemovedButNotAForeignOne()
    {
        opened(profile(), store());
        writeFile(store() + u"/workspace.db"_s, "damaged");
        removeWorkspace(store());
        QVERIFY(!QFile::exists(store()));
        const QString foreign = writeFile(store() + u"/workspace.db"_s, "another program's");
        QVERIFY_THROWS_EXCEPTION(Error, removeWorkspace(store()));
        QVERIFY(QFile::exists(foreign));
    }

    void aTraceIsFoundWhateverItsName()
    {
        QVERIFY(QFile::rename(profile() + u"/rank1.json"_s, profile() + u"/rank1.bin"_s));
        writeFile(profile() + u"/model.bin"_s, QByteArray(1000, '\x80'));
        writeFile(profile() + u"/make.py"_s, R"(events = [{"ph": "X", "ts": 1}, {"ph": "X", "ts": 2}])");
        const auto capture = opened(profile());
        QCOMPARE(durations(capture), u"10 11 12"_s);
        QCOMPARE(codesOf(*capture), QStringList());
    }

    void aCancelledImportLeavesNothingHalfDone()
    {
        ImportOptions options{.jobs = 1};
        options.progress = [&](const ImportProgress& progress) {
            if (progress.sourcesDone == 1 && progress.bytesDone > progress.bytesTotal / 2)
                options.cancel.cancel();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, opened(profile(), store(), options));
        QCOMPARE(QDir(store() + u"/ranks"_s).entryList(QDir::Files).size(), 1);
        QCOMPARE(durations(opened(profile(), store())), u"10 11 12"_s);
    }

    void shardsFillOneWorkspaceAndAGapIsNamed()
    {
        opened(profile(), store(), {.shard = 0, .shardCount = 2});
        const QString away = m_scratch->filePath(u"away"_s);
        QVERIFY(QDir().rename(profile(), away));
        QCOMPARE(opened(store())->missingRanks, QList{1});
        QVERIFY(diagnosticOf(*opened(store()), u"not-imported"_s).source.endsWith(u"rank1.json"_s));
        QVERIFY(QDir().rename(away, profile()));
        opened(profile(), store(), {.shard = 1, .shardCount = 2});
        QVERIFY(QDir(profile()).removeRecursively());
        QVERIFY(QDir().rename(store(), away));
        QCOMPARE(durations(opened(away)), u"10 11 12"_s);
    }

    /// Windows cannot replace it then.
    void aDamagedFileThatIsOpenElsewhereIsNotRead()
    {
        opened(profile(), store());
        QFile held(QDir(store() + u"/ranks"_s).entryInfoList(QDir::Files).at(0).filePath());
        QVERIFY(held.open(QIODevice::ReadWrite | QIODevice::Unbuffered) && held.seek(8192));
        held.write(QByteArray(held.size() - held.pos(), 'x'));
        for (const bool isHeld : {true, false}) {
            if (!isHeld)
                held.close();
            Workspace again({profile()}, store());
            again.import();
            QCOMPARE(rowsOf(again.capture(0), u"select * from slices"_s),
                     rowsOf(OpenedProfile(profile()).capture, u"select * from slices"_s));
        }
        QCOMPARE(RankFile::open(held.fileName(), std::make_shared<BlockCache>()).size(), 1U);
    }

    void damageAnywhereInARankFileIsNoticed()
    {
        opened(profile(), store());
        const QString path = firstRankFile();
        const QByteArray good = readFile(path);
        for (qsizetype position = 4090; position < good.size(); position += 4096) {
            if (position / 4096 == 1)
                position += 5; // the seal's page holds nothing but its last bytes
            flipByte(path, position);
            QCOMPARE(durations(opened(profile(), store())), u"10 11 12"_s);
            QVERIFY(readFile(path).at(position) != char(~good.at(position)));
        }
        QVERIFY(QDir(profile()).removeRecursively());
        flipByte(path, 9000);
        QVERIFY(diagnosticOf(*opened(store()), u"not-imported"_s).detail.contains(path));
    }

    void aNewerFormatIsRefusedAndLeftUntouched()
    {
        opened(profile(), store());
        for (const QString& path : {firstRankFile(), QString(store() + u"/workspace.db"_s)}) {
            Database(path, Database::Access::ReadWrite).execute("pragma user_version = 99");
            const QByteArray before = readFile(path);
            QVERIFY_THROWS_EXCEPTION(NewerFormatError, opened(profile(), store()));
            QCOMPARE(readFile(path), before);
        }
    }

    void anotherProfileDoesNotTakeOverAWorkspace()
    {
        opened(profile(), store());
        QVERIFY(errorOf([&] { opened(sampleProfile(), store()); }).contains(u"belongs to another profile"_s));
        QCOMPARE(durations(opened(store())), u"10 11 12"_s);
    }

    void twoWindowsKeepEachOthersEdits()
    {
        opened(profile(), store());
        const Workspace first({store()});
        const Workspace other({store()});
        const Settings start{{u"old"_s, 1}};
        first.saveSettings({}, start);
        first.saveSettings(start, {{u"marker"_s, qint64(1790000000000000001)}});
        other.saveSettings(start, {{u"old"_s, 1}, {u"colour"_s, u"red"_s}});
        QCOMPARE(first.loadSettings(), (Settings{{u"marker"_s, qint64(1790000000000000001)}, {u"colour"_s, u"red"_s}}));
    }

    void aVanishedFolderGivesAClearError()
    {
        opened(profile(), store());
        const Workspace workspace({store()});
        QVERIFY(QDir(store()).removeRecursively());
        QVERIFY(errorOf([&] { workspace.saveSettings({}, {{u"a"_s, 1}}); }).contains(store()));
    }

    void removingTakesOnlyTheWorkspace()
    {
        Workspace workspace({profile()});
        workspace.import();
        const auto isListed = [&] {
            const auto all = listWorkspaces();
            return std::any_of(all.begin(), all.end(),
                               [&](const WorkspaceEntry& e) { return e.folder == workspace.folder() && e.bytes > 0; });
        };
        QVERIFY(isListed());
        writeFile(workspace.folder() + u"/ranks/notes.db"_s, "mine");
        removeWorkspace(workspace.folder());
        QVERIFY(!isListed());
        QCOMPARE(QDir(workspace.folder() + u"/ranks"_s).entryList(QDir::Files), QStringList{u"notes.db"_s});
        QVERIFY_THROWS_EXCEPTION(Error, removeWorkspace(profile()));
    }

    void filesThatOnlyHaveOurNamesStay()
    {
        QStringList mine{u"ranks/0123456789abcdef0123-4.db"_s, u"workspace.db.old.tmp"_s,
                         fill(u"ranks/0123456789abcdef0123.db.%1.tmp"_s, QString(32, u'a')),
                         fill(u".unpacked-%1/notes"_s, QString(32, u'a'))};
        for (int number = 0; number < 10; ++number)
            mine << fill(u"results/run%1.results"_s, number)
                 << fill(u"results/%1.results"_s, toText(number).repeated(40));
        for (const QString& name : std::as_const(mine))
            writeFile(store() + u'/' + name, "mine");
        QVERIFY_THROWS_EXCEPTION(Error, removeWorkspace(store()));
        Run(opened(profile(), store()), resultsFolderOf(store())).report();
        QCOMPARE(filesBelow(store()).size(), mine.size() + 5);
        removeWorkspace(store());
        for (const QString& name : std::as_const(mine))
            QCOMPARE(readFile(store() + u'/' + name), "mine");
        QCOMPARE(filesBelow(store()).size(), mine.size());
    }

    void twoSidesNeverShareAWorkspace()
    {
        opened(profile(), store());
        Workspace usual({profile()});
        usual.import();
#ifdef Q_OS_WIN
        const QString link = store().toUpper();
#else
        const QString link = m_scratch->filePath(u"link"_s);
        QVERIFY(QFile::link(store(), link));
#endif
        const QString other = copyFolder(profile(), m_scratch->filePath(u"other"_s));
        const QString fresh = m_scratch->filePath(u"fresh"_s);
        using Sides = std::pair<ProfileChoice, ProfileChoice>;
        for (const auto& [a, b] :
             {Sides{{{store()}, {}}, {{profile()}, store()}},
              Sides{{{store() + u"/workspace.db"_s}, {}}, {{profile()}, link}},
              Sides{{{usual.folder()}, {}}, {{profile()}, {}}}, Sides{{{other}, usual.folder()}, {{profile()}, {}}},
              Sides{{{other}, fresh}, {{profile()}, fresh + u"/."_s}}, Sides{{{other}, {}}, {{profile()}, other}}}) {
            QVERIFY_THROWS_EXCEPTION(UsageError, checkWorkspacesApart(a, b));
            QVERIFY_THROWS_EXCEPTION(UsageError, checkWorkspacesApart(b, a));
        }
        QVERIFY_THROWS_NO_EXCEPTION(checkWorkspacesApart({{store()}, {}}, {{profile()}, {}}));
        QVERIFY_THROWS_NO_EXCEPTION(checkWorkspacesApart({{store()}, {}}, {{link}, {}}));
        QVERIFY_THROWS_NO_EXCEPTION(checkWorkspacesApart({{profile()}, store()}, {{profile()}, store()}));
    }

    void anExportNeverOverwritesASource()
    {
        const Workspace workspace({profile()}, store());
        QVERIFY_THROWS_EXCEPTION(Error, workspace.checkExportTarget(profile() + u"/../job/rank1.json"_s));
        QVERIFY_THROWS_EXCEPTION(Error,
                                 workspace.checkExportTarget(writeFile(profile() + u"/op_statistic.csv"_s, "a,b")));
        QVERIFY_THROWS_NO_EXCEPTION(workspace.checkExportTarget(writeFile(profile() + u"/figure.png"_s, "mine")));
        QVERIFY_THROWS_NO_EXCEPTION(workspace.checkExportTarget(m_scratch->filePath(u"merged.json"_s)));
    }
};

RANKLINE_TEST(WorkspaceTest)
#include "workspace_test.moc"
