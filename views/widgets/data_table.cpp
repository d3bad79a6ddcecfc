#include "views/widgets/data_table.h"

#include "model/base/text.h"
#include "views/session/navigation.h"
#include "views/widgets/data_table_model.h"
#include "views/widgets/data_table_view.h"
#include "views/widgets/menu_label.h"
#include "views/widgets/save_dialog.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolButton>

#include <numeric>

namespace rankline {

DataTable::DataTable(const OpenProfile& profile, const QString& name, QWidget* parent)
    : QWidget(parent), m_profile(profile), m_model(new DataTableModel(this)), m_view(new DataTableView(*m_model)),
      m_bar(new QWidget), m_barLayout(new QHBoxLayout(m_bar)), m_title(new QLabel), m_summary(new QLabel),
      m_progress(new QLabel), m_filter(new QLineEdit), m_message(new QLabel)
{
    m_view->setAccessibleName(name);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_view->installEventFilter(this);

    m_message->setTextFormat(Qt::PlainText);
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setWordWrap(true);
    m_message->setForegroundRole(QPalette::PlaceholderText);
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    (new QHBoxLayout(m_view->viewport()))->addWidget(m_message);

    QFont bold;
    bold.setBold(true);
    m_title->setFont(bold);
    m_title->setTextFormat(Qt::PlainText);
    m_title->hide();
    m_progress->setText(tr("Arranging the rows…"));
    m_progress->setForegroundRole(QPalette::PlaceholderText);
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_filter->setPlaceholderText(tr("Filter rows"));
    m_filter->setAccessibleName(tr("Filter rows"));
    m_filter->setClearButtonEnabled(true);
    m_filter->setFixedWidth(fontMetrics().averageCharWidth() * 20);
    m_barLayout->setContentsMargins(8, 3, 4, 3);
    m_barLayout->setSpacing(6);
    m_barLayout->addWidget(m_title);
    m_barLayout->addWidget(m_summary, 1);
    m_barLayout->addWidget(m_progress);
    m_barLayout->addWidget(m_filter);

    QAction* copyAction = m_view->addAction(tr("Copy"), QKeySequence::Copy, this, &DataTable::copy);
    copyAction->setShortcutContext(Qt::WidgetShortcut);
    copyAction->setToolTip(tr("Copy the selected rows, or else all"));
    QAction* saveAction = m_view->addAction(tr("Save as CSV…"), this, &DataTable::save);
    saveAction->setIconText(tr("CSV…"));
    for (QAction* action : {copyAction, saveAction}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        m_barLayout->addWidget(button);
    }

    // The headings take no focus.
    m_view->addAction(tr("Sort By…"), Qt::ALT | Qt::Key_Down, this, &DataTable::offerSorting)
        ->setShortcutContext(Qt::WidgetShortcut);
    m_ownActions = m_view->actions();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_bar);
    layout->addWidget(m_view);
    setFocusProxy(m_view);

    connect(m_filter, &QLineEdit::textChanged, m_model, &DataTableModel::setFilter);
    connect(m_model, &QAbstractItemModel::modelReset, this, &DataTable::updateMessage);
    connect(m_view, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (index.isValid() && m_view->selectedShownRows().size() <= 1)
            emit rowActivated(m_model->givenRow(index.row()));
    });
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (index.isValid() && !m_settingRow) {
            m_currentRow = m_model->givenRow(index.row());
            emit currentRowChanged(m_currentRow);
        }
    });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (m_settingRow)
            return;
        m_selectedRows = m_view->selectedShownRows();
        for (int& row : m_selectedRows)
            row = m_model->givenRow(row);
    });
    connect(m_model, &QAbstractItemModel::modelReset, this, &DataTable::restoreSelection);
    connect(m_model, &DataTableModel::arrangingChanged, this, &DataTable::updateMessage);
    connect(m_model, &DataTableModel::failed, this, &DataTable::showMessage);
    updateMessage();
}

void DataTable::setContents(LazyTable table)
{
    m_emptyMessage = tr("No rows");
    m_currentRow = -1;
    m_selectedRows.clear();
    m_model->setContents(std::move(table));
    if (m_model->sortColumn() < 0)
        m_view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    m_view->measureColumns();
}

std::optional<Destination> DataTable::placeOf(int row) const
{
    return m_model->placeOf(row);
}

void DataTable::leadTo(Navigation& navigation)
{
    connect(this, &DataTable::rowActivated, &navigation, [this, &navigation](int row) {
        if (const auto place = placeOf(row))
            navigation.goTo(*place);
    });
}

void DataTable::showMessage(const QString& message)
{
    m_emptyMessage = message;
    m_currentRow = -1;
    m_selectedRows.clear();
    m_model->setContents({m_model->columns()});
    setSummary({});
}

void DataTable::setTitle(const QString& text)
{
    m_title->setText(text);
    m_title->setVisible(!text.isEmpty());
}

void DataTable::setSummary(const QString& text)
{
    m_summary->setText(text);
    m_summary->setToolTip(text.isEmpty() ? text : fill(u"<qt>%1</qt>"_s, htmlText(text)));
}

QString DataTable::summary() const
{
    return m_summary->text();
}

void DataTable::addBarWidget(QWidget* widget)
{
    m_barLayout->insertWidget(m_barWidgets++, widget);
}

void DataTable::hideBar()
{
    m_bar->hide();
}

int DataTable::heightForAllRows() const
{
    return (m_bar->isHidden() ? 0 : m_bar->sizeHint().height()) + m_view->horizontalHeader()->height() +
           m_model->unfilteredCount() * m_view->verticalHeader()->defaultSectionSize() +
           m_view->horizontalScrollBar()->sizeHint().height();
}

QTableView* DataTable::view() const
{
    return m_view;
}

bool DataTable::isArranging() const
{
    return m_model->isArranging();
}

void DataTable::offerSorting()
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const bool isSorted = column == m_model->sortColumn();
        const bool isRising = isSorted && m_view->horizontalHeader()->sortIndicatorOrder() == Qt::AscendingOrder;
        QAction* action = menu->addAction(menuLabel(m_model->columns()[column].title), this, [this, column, isRising] {
            sortBy(column, isRising ? Qt::DescendingOrder : Qt::AscendingOrder);
        });
        action->setCheckable(true);
        action->setChecked(isSorted);
    }
    menu->popup(m_view->viewport()->mapToGlobal(QPoint()));
}

/// Sorting and filtering keep the chosen rows, without scrolling to them.
void DataTable::restoreSelection()
{
    m_view->setAutoScroll(false);
    setCurrentRow(m_currentRow);
    m_view->setAutoScroll(true);
    if (m_selectedRows.size() < 2)
        return;
    std::vector<bool> isSelected(std::size_t(m_model->unfilteredCount()), false);
    for (const int row : m_selectedRows)
        isSelected[row] = true;
    std::vector<int> shown;
    for (int row = 0, count = m_model->rowCount(); row < count; ++row) {
        if (isSelected[m_model->givenRow(row)])
            shown.push_back(row);
    }
    const QScopedValueRollback setting(m_settingRow, true);
    m_view->selectShownRows(shown);
}

void DataTable::sortBy(int column, Qt::SortOrder order)
{
    m_view->sortByColumn(column, order);
}

void DataTable::setCurrentRow(int row)
{
    if (std::exchange(m_currentRow, row) != row)
        m_selectedRows.clear();
    m_settingRow = true;
    if (const int shown = m_model->shownRow(row); shown < 0)
        m_view->selectionModel()->clear();
    else if (shown != m_view->currentIndex().row())
        m_view->setCurrentIndex(m_model->index(shown, 0));
    m_settingRow = false;
}

QString DataTable::csv() const
{
    std::vector<int> rows(std::size_t(m_model->rowCount()));
    std::iota(rows.begin(), rows.end(), 0);
    return m_model->csv(rows);
}

bool DataTable::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_view && event->type() == QEvent::KeyPress && m_view->currentIndex().isValid()) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Return || key == Qt::Key_Enter)
            emit rowActivated(m_model->givenRow(m_view->currentIndex().row()));
    }
    return false;
}

void DataTable::copy() const
{
    const std::vector<int> rows = m_view->selectedShownRows();
    QGuiApplication::clipboard()->setText(rows.empty() ? csv() : m_model->csv(rows));
}

void DataTable::save()
{
    // Without the byte-order mark, Excel garbles Chinese names.
    askAndSave(this, m_profile, {tr("Save as CSV"), m_view->accessibleName() + u".csv"_s, tr("CSV files (*.csv)")},
               [this](const QString&) { return QByteArray("\xEF\xBB\xBF" + csv().toUtf8()); });
}

void DataTable::updateMessage()
{
    const bool hasRows = m_model->unfilteredCount() > 0;
    m_message->setText(hasRows ? tr("No row passes the filter.") : m_emptyMessage);
    m_message->setVisible(m_model->rowCount() == 0 && !isArranging());
    m_progress->setVisible(isArranging());
    m_view->horizontalHeader()->setVisible(hasRows);
    m_view->setHorizontalScrollBarPolicy(hasRows ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    m_filter->setEnabled(hasRows);
    for (QAction* action : std::as_const(m_ownActions))
        action->setEnabled(hasRows && !isArranging());
}

} // namespace rankline
