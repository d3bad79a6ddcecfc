#pragma once

#include "model/base/lazy_table.h"

#include <QVariant>
#include <QWidget>

class QHBoxLayout;
class QLabel;
class QLineEdit;
class QTableView;

namespace rankline {

class DataTableModel;
class DataTableView;
class Navigation;
class OpenProfile;

/// A sortable, filterable table that copies and saves as CSV. Rows are always numbered as they were given.
class DataTable : public QWidget {
    Q_OBJECT

public:
    /// `name` is what a screen reader calls the table, and the suggested name of its CSV file.
    DataTable(const OpenProfile& profile, const QString& name, QWidget* parent = nullptr);

    /// The user's sorting stays while the column of that key does.
    void setContents(LazyTable table);
    void setContents(const Table& table) { setContents(LazyTable::of(table)); }
    std::optional<Destination> placeOf(int row) const;
    /// From now on, a click or Enter goes to the row's place.
    void leadTo(Navigation& navigation);
    /// Empties the table and shows `message`, which is plain text, in its place.
    void showMessage(const QString& message);
    /// A heading at the very left of the bar above the table.
    void setTitle(const QString& text);
    /// Plain text in that bar.
    void setSummary(const QString& text);
    QString summary() const;
    /// Puts a control of the owner's at the left of that bar.
    void addBarWidget(QWidget* widget);
    /// For a small table in a tight place. Copy and Save stay in the context menu.
    void hideBar();

    /// With which no row needs scrolling to.
    int heightForAllRows() const;

    void sortBy(int column, Qt::SortOrder order);
    /// Whether a large table is still being sorted or filtered.
    bool isArranging() const;
    /// Highlights a row without emitting a signal; -1 for none.
    void setCurrentRow(int row);
    /// The rows that pass the filter, in the order shown, with times in nanoseconds.
    QString csv() const;
    QTableView* view() const;

signals:
    /// A click, or Enter.
    void rowActivated(int row);
    /// A click, or the arrow keys.
    void currentRowChanged(int row);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void copy() const;
    void save();
    void restoreSelection();
    void offerSorting();
    void updateMessage();

    const OpenProfile& m_profile;
    DataTableModel* m_model;
    DataTableView* m_view;
    QWidget* m_bar;
    QHBoxLayout* m_barLayout;
    QLabel* m_title;
    QLabel* m_summary;
    QLabel* m_progress;
    QLineEdit* m_filter;
    QLabel* m_message;
    QList<QAction*> m_ownActions; ///< an owner enables those that it adds to view()
    QString m_emptyMessage;
    int m_barWidgets = 1; ///< before the summary
    int m_currentRow = -1;
    std::vector<int> m_selectedRows; ///< with those that the filter hides
    bool m_settingRow = false;
};

} // namespace rankline
