#pragma once

#include "views/session/edits.h"

class QWidget;

namespace rankline {

/// With a name and a colour that no other marker has, as far as the colours last.
void addMarker(Edits& edits, TimeRange range, const QString& name = {}, const std::optional<Marker::Pin>& pin = {});
void removeMarker(Edits& edits, const QString& id);
/// Opens a dialog to rename, recolour or delete it.
void editMarker(Edits& edits, const QString& id, QWidget* parent);

} // namespace rankline
