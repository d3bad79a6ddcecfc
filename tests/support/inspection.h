#pragma once

#include "tests/support/profiles.h"

namespace rankline::test {

/// Each row's cells, joined by '|'.
QStringList rowsOf(const std::shared_ptr<const Capture>& capture, const QString& sql);
/// The codes of the diagnostics that are at least this grave, sorted.
QStringList codesOf(const Capture& capture, Severity least = Severity::Warning);
/// Throws if there is none with this code.
Diagnostic diagnosticOf(const Capture& capture, const QString& code);
/// The message of the Error that `work` throws, or nothing.
QString errorOf(const std::function<void()>& work);

/// A complete event as JSON, with times in microseconds.
QByteArray completeEvent(const QByteArray& name, qint64 ts, qint64 dur, const QByteArray& more = {}, int tid = 1);
/// A Kineto trace of one rank.
QByteArray kinetoTrace(int rank, int worldSize, const QByteArrayList& events);

/// One trace, given as text, and its workspace.
struct OpenedText {
    explicit OpenedText(const QByteArray& text) : profile(writeFile(folder.filePath(u"trace.json"_s), text)) {}
    QStringList rows(const QString& sql) const { return rowsOf(profile.capture, sql); }
    QStringList warnings() const { return codesOf(*profile.capture); }

    QTemporaryDir folder;
    OpenedProfile profile;
};

} // namespace rankline::test
