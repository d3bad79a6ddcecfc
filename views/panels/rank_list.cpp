#include "views/panels/rank_list.h"

#include "model/run/listings.h"
#include "views/widgets/icons.h"

#include <QHBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QTreeWidget>

namespace rankline {
namespace {

enum RankListColumn { NumberColumn, HostColumn, OffsetColumn };
constexpr int rankNumberRole = Qt::UserRole;
constexpr int exactOffsetRole = Qt::UserRole + 1;

/// Only the offset can be typed. It is shown rounded and edited with every digit.
class OffsetDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        return index.column() == OffsetColumn ? new QLineEdit(parent) : nullptr;
    }
    void setEditorData(QWidget* editor, const QModelIndex& index) const override
    {
        static_cast<QLineEdit*>(editor)->setText(index.data(exactOffsetRole).toString());
    }
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override
    {
        model->setData(index, static_cast<QLineEdit*>(editor)->text(), exactOffsetRole);
    }
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option, const QModelIndex&) const override
    {
        QRect rect = option.rect;
        rect.setLeft(std::min(rect.left(), rect.right() - 120));
        editor->setGeometry(rect);
    }
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(2, 6);
    }
};

int rankOfItem(const QTreeWidgetItem* item)
{
    return item->data(NumberColumn, rankNumberRole).toInt();
}

} // namespace

RankList::RankList(Document& document, QWidget* parent)
    : QWidget(parent), m_profile(document.profile()), m_analysis(document.analysis()), m_edits(document.edits()),
      m_aligner(document.aligner()), m_navigation(document.navigation()), m_messages(document.messages()),
      m_typed(new QLineEdit), m_chooser(new QMenu(tr("Show Ranks"), this)), m_tree(new QTreeWidget)
{
    m_typed->setAccessibleName(tr("Ranks to show"));
    m_typed->setPlaceholderText(tr("All, or 0,2-5"));
    m_typed->setClearButtonEnabled(true);
    auto* choose = new QToolButton;
    choose->setIcon(themedIcon(u"ranks"_s));
    choose->setText(tr("Show the ranks of a host or group"));
    choose->setToolTip(choose->text());
    choose->setMenu(m_chooser);
    choose->setPopupMode(QToolButton::InstantPopup);
    choose->setAutoRaise(true);

    m_tree->setAccessibleName(tr("Ranks"));
    m_tree->setHeaderLabels({tr("Rank"), tr("Host"), tr("Offset")});
    m_tree->headerItem()->setTextAlignment(OffsetColumn, Qt::AlignRight | Qt::AlignVCenter);
    m_tree->headerItem()->setToolTip(OffsetColumn, tr("Added to the recorded times. Double-click one to type it."));
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->setRootIsDecorated(false);
    m_tree->setTextElideMode(Qt::ElideLeft); // hosts differ at their ends
    m_tree->setUniformRowHeights(true);
    m_tree->setItemDelegate(new OffsetDelegate(m_tree));
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setMinimumSectionSize(24);

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(6, 4, 2, 4);
    bar->setSpacing(2);
    bar->addWidget(m_typed);
    bar->addWidget(choose);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(m_tree);

    connect(&m_profile, &OpenProfile::captureChanged, this, &RankList::rebuild);
    connect(&m_edits, &Edits::shownRanksChanged, this, &RankList::refresh);
    connect(&m_edits, &Edits::alignmentChanged, this, &RankList::refresh);
    connect(m_chooser, &QMenu::aboutToShow, this, &RankList::fillChooser);
    connect(m_typed, &QLineEdit::returnPressed, this, &RankList::applyTypedRanks);
    connect(m_typed, &QLineEdit::textEdited, this, [this](const QString& text) {
        if (text.isEmpty())
            applyTypedRanks();
    });
    connect(m_tree, &QTreeWidget::itemChanged, this, &RankList::applyEdit);
    connect(m_tree, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
        if (item->checkState(NumberColumn) == Qt::Checked)
            m_navigation.revealRank(rankOfItem(item));
    });
    connect(m_tree, &QWidget::customContextMenuRequested, this, &RankList::showContextMenu);
    rebuild();
}

void RankList::rebuild()
{
    const Capture& capture = *m_profile.capture();
    QList<QTreeWidgetItem*> items;
    bool hostsDiffer = false;
    const Table table = rankListing(capture, m_edits.alignment());
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const QVariant number = table.cell(row, u"rank");
        const QString host = table.cell(row, u"host").toString();
        auto* item = new QTreeWidgetItem({number.toString(), printable(host)});
        item->setData(NumberColumn, rankNumberRole, number);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setTextAlignment(OffsetColumn, Qt::AlignRight | Qt::AlignVCenter);
        for (const int column : {NumberColumn, HostColumn})
            item->setToolTip(column,
                             fill(u"<b>%1</b> %2"_s, htmlText(host), htmlText(table.cell(row, u"source").toString())));
        hostsDiffer |= host != table.cell(0, u"host").toString();
        items << item;
    }
    m_tree->clear();
    m_tree->addTopLevelItems(items);
    if (!capture.missingRanks.isEmpty()) {
        const QString text = fill(tr("Missing: %1"), formatRanks(capture.missingRanks));
        auto* item = new QTreeWidgetItem({text});
        item->setFlags({});
        item->setToolTip(NumberColumn, text);
        m_tree->addTopLevelItem(item);
        item->setFirstColumnSpanned(true);
    }
    m_tree->setColumnHidden(HostColumn, !hostsDiffer);
    m_tree->header()->setSectionResizeMode(QHeaderView::Fixed);
    m_tree->header()->setSectionResizeMode(hostsDiffer ? HostColumn : OffsetColumn, QHeaderView::Stretch);
    refresh();
}

/// The list is as narrow as it can be without cutting a number or an offset.
void RankList::fitColumns()
{
    constexpr int widestHost = 96;
    const std::array<int, 3> margins{46, 18, 20};
    std::array<int, 3> widths{};
    const QFontMetrics metrics = m_tree->fontMetrics();
    for (const int column : {NumberColumn, HostColumn, OffsetColumn}) {
        for (int row = 0; row < int(m_profile.capture()->ranks.size()); ++row)
            widths[column] =
                std::max(widths[column], metrics.horizontalAdvance(m_tree->topLevelItem(row)->text(column)));
        widths[column] = std::max(widths[column] + margins[column], m_tree->header()->sectionSizeHint(column));
        m_tree->setColumnWidth(column, widths[column]);
    }
    const int host = m_tree->isColumnHidden(HostColumn) ? 0 : std::min(widths[HostColumn], widestHost);
    m_tree->setMinimumWidth(widths[NumberColumn] + host + widths[OffsetColumn] +
                            style()->pixelMetric(QStyle::PM_ScrollBarExtent));
}

void RankList::refresh()
{
    {
        const QSignalBlocker blocker(m_tree);
        const Table table = rankListing(*m_profile.capture(), m_edits.alignment());
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            QTreeWidgetItem* item = m_tree->topLevelItem(int(row));
            const Time offset = table.cell(row, u"offset_ns").toLongLong();
            item->setCheckState(NumberColumn,
                                m_edits.state().showsRank(rankOfItem(item)) ? Qt::Checked : Qt::Unchecked);
            item->setText(OffsetColumn, offset == 0 ? u"0"_s : formatOffset(offset));
            item->setData(OffsetColumn, exactOffsetRole, formatDecimal(offset, millisecond) + u" ms"_s);
        }
    }
    fitColumns();
    m_typed->setText(m_edits.state().shownRanks ? formatRanks(m_edits.shownRanks()) : QString());
}

void RankList::fillChooser()
{
    qDeleteAll(m_chooser->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    m_chooser->clear();
    const auto offer = [this](QMenu* menu, const QString& name, const QList<int>& ranks) {
        constexpr int widestList = 260;
        const QString list = fontMetrics().elidedText(formatRanks(ranks), Qt::ElideRight, widestList);
        menu->addAction(printable(name).replace(u'&', u"&&"_s) + u'\t' + list, this,
                        [this, ranks] { m_edits.setShownRanks(ranks); });
    };
    offer(m_chooser, tr("All"), m_profile.capture()->rankNumbers());

    const auto isBefore = [](const QString& a, const QString& b) { return naturalCompare(a, b) < 0; };
    std::map<QString, QList<int>, decltype(isBefore)> byHost(isBefore);
    for (const Rank& rank : m_profile.capture()->ranks) {
        if (!rank.host.isEmpty())
            byHost[rank.host] << rank.number;
    }
    QMenu* hosts = m_chooser->addMenu(tr("Of a Host"));
    for (const auto& [host, ranks] : byHost)
        offer(hosts, host, ranks);
    QMenu* groups = m_chooser->addMenu(tr("Of a Communication Group"));
    if (const auto& matching = m_analysis.matching()) {
        for (const MatchedGroup& group : matching->groups()) {
            if (!group.isPointToPoint)
                offer(groups, group.name, group.ranks);
        }
    }
    for (QMenu* menu : {hosts, groups})
        menu->setEnabled(!menu->isEmpty());
}

void RankList::applyTypedRanks()
{
    try {
        const Capture& capture = *m_profile.capture();
        QList<int> ranks = m_typed->text().trimmed().isEmpty() ? capture.rankNumbers() : parseRanks(m_typed->text());
        const int first = ranks.value(0);
        ranks.removeIf([&](int rank) { return !capture.find(rank); });
        if (ranks.isEmpty())
            capture.at(first); // throws, and names the ranks that there are
        m_edits.setShownRanks(ranks);
    } catch (const Error& error) {
        m_messages.warn(error.message());
    }
}

void RankList::applyEdit(const QTreeWidgetItem* item, int column)
{
    const int rank = rankOfItem(item);
    if (column == NumberColumn) {
        QList<int> shown = m_edits.shownRanks();
        shown.removeAll(rank);
        m_edits.setShownRanks(item->checkState(NumberColumn) == Qt::Checked ? shown << rank : shown);
        return;
    }
    try {
        const QString text = item->data(OffsetColumn, exactOffsetRole).toString().trimmed();
        m_aligner.setRankOffset(rank, text.isEmpty() || text == u"0" ? 0 : parseDuration(text));
    } catch (const Error& error) {
        m_messages.warn(error.message());
    }
    refresh();
}

void RankList::showContextMenu(QPoint position)
{
    const QTreeWidgetItem* item = m_tree->itemAt(position);
    if (!item || item->isDisabled())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Show Only This Rank"), this,
                    [this, rank = rankOfItem(item)] { m_edits.setShownRanks({rank}); });
    menu->addAction(tr("Show All Ranks"), this, [this] { m_edits.setShownRanks(m_profile.capture()->rankNumbers()); });
    menu->addAction(tr("Type Offset"), this,
                    [this, index = QPersistentModelIndex(m_tree->indexAt(position).siblingAtColumn(OffsetColumn))] {
                        m_tree->edit(index);
                    });
    menu->popup(m_tree->viewport()->mapToGlobal(position));
}

} // namespace rankline
