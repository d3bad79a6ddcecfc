#pragma once

#include "model/workspace/manifest.h"

#include <QCborMap>

namespace rankline {

// Two copies of Rankline talk through ssh's pipes, in messages of CBOR that each follow their length:
//   here: the paths   there: progress, then the manifest, the findings and the list of rank files
//   here: the files that it lacks, and from where   there: their bytes, in that order

/// Begins each line with which the other side's shell introduces itself. Its start-up files may print anything before.
constexpr auto greetingMark = "@rankline ";
/// The line after which messages follow. Only equal ones understand each other's workspaces.
QByteArray protocolGreeting();

constexpr qsizetype messageHeaderBytes = 4;
QByteArray framedMessage(const QCborMap& message);
/// Throws Error for a length that no message has.
qsizetype messageLength(const QByteArray& header);

QCborMap manifestToMessage(const Manifest& manifest);
/// With `host` before every path, so that none can name a file here. Throws Error.
Manifest manifestFromMessage(const QCborMap& message, const QString& host);

/// Throws the Error for anything that the protocol does not allow.
[[noreturn]] void rejectMessage();

} // namespace rankline
