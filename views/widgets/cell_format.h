#pragma once

#include "model/base/table.h"

// How the window shows a cell. The terminal and the files have cellText(), which keeps more digits.

namespace rankline {

/// A fraction of 1 for a cell that is drawn with a bar.
constexpr int shareRole = Qt::UserRole;
/// True for a cell that marks its row as the one at fault.
constexpr int blameRole = Qt::UserRole + 1;

bool holdsNanoseconds(TableColumn::Type type);
/// A part of a whole, as opposed to a relative change.
bool holdsShares(const TableColumn& column);

/// To five digits, which tell neighbouring moments apart: "187.76 ms".
QString formatInstant(Time time);
/// A kernel's signature without its return type, namespaces and parameters. The template arguments stay, since they
/// tell its variants apart. Any other text stays as it is.
QString compactSignature(const QString& text);

/// Rounded to what matters.
QString roundedCellText(const QVariant& cell, const TableColumn& column);
/// With every digit and character.
QString exactCellText(const QVariant& cell, const TableColumn& column);

/// What an item model answers for a cell, and for a heading.
QVariant cellData(const QVariant& cell, const TableColumn& column, int role);
QVariant headingData(const TableColumn& column, int role);

} // namespace rankline
