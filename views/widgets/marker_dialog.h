#pragma once

#include "views/session/document.h"

class QWidget;

namespace rankline {

/// With a name and a colour that no other marker has, as far as the colours last.
void addMarker(Document& document, TimeRange range, const QString& name = {});
void removeMarker(Document& document, const QString& id);
/// Opens a dialog to rename, recolour or delete it.
void editMarker(Document& document, const QString& id, QWidget* parent);

} // namespace rankline
