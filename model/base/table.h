#pragma once

#include <QStringList>
#include <QVariant>

#include <vector>

namespace rankline {

struct TableColumn {
    /// Duration, Offset and Instant cells hold nanoseconds as qlonglong; Percent cells hold a fraction of 1.
    enum class Type { Text, Number, Duration, Offset, Instant, Percent };

    QString title;
    Type type = Type::Text;
    QString toolTip;
};

/// A cell as it is read. A null QVariant is an empty one.
QString cellText(const QVariant& cell, TableColumn::Type type);

/// A result that the window, the terminal and the HTML report all show.
struct Table {
    QList<TableColumn> columns;
    std::vector<QVariantList> rows;

    /// The titles, then the rows.
    QList<QStringList> texts() const;
};

} // namespace rankline
