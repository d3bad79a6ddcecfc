#pragma once

#include <QTableView>

namespace rankline {

class DataTableModel;

/// The grid of a DataTable. Columns are as wide as their contents, so that names stay near their numbers, and texts
/// give way where the figures would not fit.
class DataTableView : public QTableView {
public:
    explicit DataTableView(DataTableModel& cells);

    /// For new contents.
    void measureColumns();
    /// The selected rows as they are shown, from the top.
    std::vector<int> selectedShownRows() const;
    /// `rows` are from the top.
    void selectShownRows(const std::vector<int>& rows);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    int widthNeededBy(int column) const;
    void fitColumns();

    const DataTableModel& m_cells;
    std::vector<int> m_neededWidths;
};

} // namespace rankline
