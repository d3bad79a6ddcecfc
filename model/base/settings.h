#pragma once

#include <QJsonValue>
#include <QMap>
#include <QString>

namespace rankline {

/// All that the user has set in a workspace. Only changed keys are saved, so give each thing that can be edited by
/// itself (a marker, a colour rule, a lane) a key of its own, and two windows will not erase each other's edits.
using Settings = QMap<QString, QJsonValue>;

} // namespace rankline
