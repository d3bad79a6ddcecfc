#pragma once

#include "model/input/source.h"

#include <QJsonObject>

// What names and side files tell about a source.

namespace rankline {

/// Throws Error if the file is no JSON object.
QJsonObject readJsonObject(const QString& path);
/// A rank written as a number or as text; nothing for -1 and anything else.
std::optional<int> rankFromJson(const QJsonValue& value);

/// From the side files, then from the names of the source and of its folders below `root`.
std::optional<int> rankOf(const Source& source, const QString& root);
QString hostOf(const Source& source);
/// The time in the source's name as sortable digits, or 0.
double stampOf(const QString& home);
/// Equal for the recordings of one process: its path without times and stages.
QString workerOf(const QString& home);

} // namespace rankline
