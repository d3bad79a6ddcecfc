#pragma once

#include "views/session/job.h"
#include "views/widgets/data_table_order.h"

#include <QAbstractTableModel>

namespace rankline {

/// The cells of a DataTable, filtered and sorted. A large table is arranged in the background, and shows its rows as
/// they were until then. Each new arrangement is a reset.
class DataTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit DataTableModel(QObject* parent = nullptr);

    void setContents(LazyTable table);
    void setFilter(const QString& text);
    const QList<TableColumn>& columns() const { return m_table.columns; }
    const LazyTable& table() const { return m_table; }
    int sortColumn() const { return m_order.column; }
    bool isArranging() const { return m_job.isRunning(); }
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

signals:
    void arrangingChanged();
    void failed(const QString& message);

private:
    bool isArrangedAtOnce() const;
    void arrange();
    void showRows(std::vector<int> rows);

    LazyTable m_table;
    RowOrder m_order;
    std::vector<int> m_shown;
    Job m_job{Urgency::Interactive};
};

} // namespace rankline
