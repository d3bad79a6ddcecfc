#pragma once

#include "model/base/diagnostic.h"

#include <QJsonObject>

// All terminal output goes through here, which keeps a trace's control characters from reaching it.

namespace rankline {

void printLine(const QString& text = {});
/// To stderr.
void printMessage(const QString& text);
/// To stderr, unless it is a note.
void printWarning(const Diagnostic& diagnostic);
/// The first row is the header.
void printTable(const QList<QStringList>& rows);
/// Integers keep all 64 bits.
void printJson(const QJsonObject& object);
/// For text that is safe already.
void printBytes(const QByteArray& bytes);

} // namespace rankline
