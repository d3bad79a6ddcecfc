#include "views/widgets/data_table.h"

#include "model/base/text.h"
#include "views/session/navigation.h"
#include "views/widgets/data_table_model.h"
#include "views/widgets/save_dialog.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>
#include <QToolButton>

#include <numeric>

namespace rankline {

DataTable::DataTable(const OpenProfile& profile, const QString& name, QWidget* parent)
    : QWidget(parent), m_profile(profile), m_model(new DataTableModel(this)), m_view(new QTableView),
      m_bar(new QWidget), m_barLayout(new QHBoxLayout(m_bar)), m_summary(new QLabel), m_filter(new QLineEdit),
      m_message(new QLabel)
{
    m_view->setAccessibleName(name);
    m_view->setModel(m_model);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_view->setAlternatingRowColors(true);
    m_view->setShowGrid(false);
    m_view->setWordWrap(false);
    m_view->setTabKeyNavigation(false);
    m_view->verticalHeader()->hide();
    m_view->verticalHeader()->setMinimumSectionSize(1);
    m_view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    m_view->horizontalHeader()->setHighlightSections(false);
    m_view->horizontalHeader()->setResizeContentsPrecision(60);
    m_view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    m_view->setSortingEnabled(true);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_view->installEventFilter(this);
    m_view->viewport()->installEventFilter(this);

    m_message->setTextFormat(Qt::PlainText);
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setWordWrap(true);
    m_message->setForegroundRole(QPalette::PlaceholderText);
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    (new QHBoxLayout(m_view->viewport()))->addWidget(m_message);

    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_filter->setPlaceholderText(tr("Filter rows"));
    m_filter->setAccessibleName(tr("Filter rows"));
    m_filter->setClearButtonEnabled(true);
    m_filter->setFixedWidth(fontMetrics().averageCharWidth() * 20);
    m_barLayout->setContentsMargins(8, 3, 4, 3);
    m_barLayout->addWidget(m_summary, 1);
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

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_bar);
    layout->addWidget(m_view);
    setFocusProxy(m_view);

    connect(m_filter, &QLineEdit::textChanged, m_model, &DataTableModel::setFilter);
    connect(m_model, &QAbstractItemModel::modelReset, this, &DataTable::updateMessage);
    connect(m_view, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (index.isValid() && m_view->selectionModel()->selectedRows().size() <= 1)
            emit rowActivated(m_model->givenRow(index.row()));
    });
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (index.isValid() && !m_settingRow) {
            m_currentRow = m_model->givenRow(index.row());
            emit currentRowChanged(m_currentRow);
        }
    });
    connect(m_model, &QAbstractItemModel::modelReset, this, [this] {
        // Sorting and filtering keep the chosen row, without scrolling to it.
        m_view->setAutoScroll(false);
        setCurrentRow(m_currentRow);
        m_view->setAutoScroll(true);
    });
    updateMessage();
}

void DataTable::setContents(LazyTable table)
{
    m_emptyMessage = tr("No rows");
    m_currentRow = -1;
    m_model->setContents(std::move(table));
    if (m_model->sortColumn() < 0)
        m_view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    fitColumns();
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
    m_model->setContents({m_model->columns()});
    setSummary({});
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

void DataTable::sortBy(int column, Qt::SortOrder order)
{
    m_view->sortByColumn(column, order);
}

void DataTable::setCurrentRow(int row)
{
    m_currentRow = row;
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
    if (watched == m_view && event->type() == QEvent::Resize)
        QMetaObject::invokeMethod(this, &DataTable::fitColumns, Qt::QueuedConnection);
    return false;
}

void DataTable::copy() const
{
    std::vector<int> rows;
    for (const QModelIndex& index : m_view->selectionModel()->selectedRows())
        rows.push_back(index.row());
    std::sort(rows.begin(), rows.end());
    QGuiApplication::clipboard()->setText(rows.empty() ? csv() : m_model->csv(rows));
}

void DataTable::save()
{
    // Without the byte-order mark, Excel garbles Chinese names.
    askAndSave(this, m_profile, {tr("Save as CSV"), m_view->accessibleName() + u".csv"_s, tr("CSV files (*.csv)")},
               [this](const QString&) { return QByteArray("\xEF\xBB\xBF" + csv().toUtf8()); });
}

/// Columns get the width of their contents. The widest text column takes what is left, or gives way.
void DataTable::fitColumns()
{
    constexpr int widestSlack = 120;
    constexpr int widestColumn = 360;
    constexpr int narrowestStretch = 180;
    int total = 0;
    int stretch = -1;
    int stretchNeeds = 0;
    m_view->resizeColumnsToContents();
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const int needs = m_view->columnWidth(column);
        if (m_model->columns()[column].type == TableColumn::Type::Text && needs > stretchNeeds) {
            stretch = column;
            stretchNeeds = needs;
        }
        m_view->setColumnWidth(column, std::min(needs, widestColumn));
        total += m_view->columnWidth(column);
    }
    int spare = m_view->width() - 2 * m_view->frameWidth() - style()->pixelMetric(QStyle::PM_ScrollBarExtent) - total;
    if (stretch >= 0) {
        const int before = m_view->columnWidth(stretch);
        m_view->setColumnWidth(
            stretch, std::clamp(before + spare, std::min(stretchNeeds, narrowestStretch), stretchNeeds + widestColumn));
        spare -= m_view->columnWidth(stretch) - before;
    }
    for (int column = 0, count = m_model->columnCount(); spare > 0 && column < count; ++column)
        m_view->setColumnWidth(column, m_view->columnWidth(column) + std::min(spare / count, widestSlack));
}

void DataTable::updateMessage()
{
    const bool hasRows = m_model->unfilteredCount() > 0;
    m_message->setText(hasRows ? tr("No row passes the filter.") : m_emptyMessage);
    m_message->setVisible(m_model->rowCount() == 0);
    m_view->horizontalHeader()->setVisible(hasRows);
    m_view->setHorizontalScrollBarPolicy(hasRows ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    m_filter->setEnabled(hasRows);
    for (QAction* action : m_view->actions())
        action->setEnabled(hasRows);
}

} // namespace rankline
