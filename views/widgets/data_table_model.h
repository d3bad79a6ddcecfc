#pragma once

#include "model/base/lazy_table.h"

#include <QAbstractTableModel>

namespace rankline {

/// The cells of a DataTable, filtered and sorted. QSortFilterProxyModel takes seconds on 100,000 rows.
class DataTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setContents(LazyTable table);
    void setFilter(const QString& text);
    const QList<TableColumn>& columns() const { return m_table.columns; }
    int sortColumn() const { return m_sortColumn; }
    int unfilteredCount() const { return m_table.rowCount; }
    int givenRow(int shownRow) const { return m_shown[std::size_t(shownRow)]; }
    /// -1 if the filter hides it.
    int shownRow(int givenRow) const;
    std::optional<Destination> placeOf(int givenRow) const;
    QString csv(const std::vector<int>& shownRows) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    QString text(int row, int column) const;
    void arrange();

    LazyTable m_table;
    QString m_filter;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    std::vector<int> m_shown;
};

} // namespace rankline
