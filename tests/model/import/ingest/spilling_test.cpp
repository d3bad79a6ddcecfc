#include "model/import/formats/formats.h"
#include "model/import/ingest/ingest.h"
#include "model/import/ingest/staging/staging.h"
#include "tests/support/analysed.h"
#include "tests/support/inspection.h"

#include <QDir>

namespace rankline::test {

class SpillingTest : public QObject {
    Q_OBJECT

private slots:
    void aLogComesBackFromTheDisk()
    {
        const QTemporaryDir folder;
        SpillFile spill(folder.path(), 0);
        PackedLog<StagedSlice> log;
        constexpr Time count = 100'000;
        for (Time n = 0; n < count; ++n)
            log.add({n * n, n % 7, LabelId(n % 3), EventId(n)}, spill);
        QCOMPARE_GT(spill.write("end"), count);
        PackedLog<StagedSlice>::Reader reader(log);
        StagedSlice slice;
        for (Time n = 0; n < count; ++n) {
            PackedLog<StagedSlice>::Reader ahead = reader;
            QVERIFY(ahead.next(slice) && reader.next(slice) && slice.start == n * n && slice.event == n);
        }
        QVERIFY(!reader.next(slice));
        QVERIFY_THROWS_EXCEPTION(StorageError, SpillFile(folder.filePath(u"absent"_s), 0).write("x"));
    }

    void anImportIsTheSameAndLeavesNothing()
    {
        const QTemporaryDir folder;
        TrainingJob({.data = 1, .steps = 10, .layers = 1200}).write(folder.path());
        const QString path = folder.filePath(u"rank0.pt.trace.json"_s);
        const auto importedWith = [&](const QString& name, std::size_t bytesInMemory) {
            const ReadOptions options{.bytesInMemory = bytesInMemory};
            ingest([&](TraceSink& sink) { readSource({.files = {path}}, sink, options); }, path, folder.filePath(name),
                   options);
            const auto file = RankFile::open(folder.filePath(name), std::make_shared<BlockCache>()).front();
            return rowsOf(
                std::make_shared<Capture>(Capture{.ranks = {{.file = file}}}),
                u"select count(*), sum(dur * id % 1009), sum(step), (select sum(source * target % 1009) from flows) from slices"_s);
        };
        QCOMPARE(importedWith(u"spilled.db"_s, 0), importedWith(u"kept.db"_s, ReadOptions().bytesInMemory));
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files).size(), 3);
    }
};

RANKLINE_TEST(SpillingTest)

} // namespace rankline::test

#include "spilling_test.moc"
