#pragma once

#include "model/workspace/workspace.h"
#include "tests/support/registry.h"

#include <QTemporaryDir>
#include <QTest>

namespace rankline::test {

/// A path below the folder of shared profiles, which lies beside the checkout and may be absent.
QString sharedData(const QString& relativePath);
/// The bundled four-rank job, in which rank 2 is slow.
QString sampleProfile();

QByteArray readFile(const QString& path);
/// Creates the folders on the way, and returns `path`.
QString writeFile(const QString& path, const QByteArray& content);
/// A writable copy.
QString copyFolder(const QString& source, const QString& target);

/// A profile, imported into a workspace that goes away with it.
struct OpenedProfile {
    explicit OpenedProfile(const QStringList& paths);
    explicit OpenedProfile(const QString& path) : OpenedProfile(QStringList{path}) {}

    const RankFile& file(int rank = 0) const { return *capture->at(rank).file; }

    QTemporaryDir folder;
    std::shared_ptr<Workspace> workspace;
    std::shared_ptr<const Capture> capture;
};

} // namespace rankline::test

#ifdef Q_OS_WIN
#define REQUIRE_UNIX() QSKIP("it needs Unix's shell, links or file modes")
#else
#define REQUIRE_UNIX() static_cast<void>(0)
#endif

#define REQUIRE_SHARED_DATA()                                                                                          \
    if (!QFile::exists(rankline::test::sharedData({})))                                                                \
    QSKIP("the shared profiles (../shared/data) are absent")
