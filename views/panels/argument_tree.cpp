#include "views/panels/argument_tree.h"

#include "model/base/json.h"
#include "model/base/text.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>

namespace rankline {
namespace {

constexpr int argumentJsonRole = Qt::UserRole;

std::string jsonOfItem(const QTreeWidgetItem* item)
{
    return item->data(0, argumentJsonRole).toByteArray().toStdString();
}

} // namespace

ArgumentTree::ArgumentTree(QWidget* parent) : QTreeWidget(parent)
{
    setAccessibleName(tr("Arguments"));
    setHeaderLabels({tr("Argument"), tr("Value")});
    setFrameShape(QFrame::NoFrame);
    setAlternatingRowColors(true);
    setUniformRowHeights(true);
    setIndentation(14);
    setColumnWidth(1, 40); // the least; it stretches
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Copy Value"), QKeySequence::Copy, this, [this] {
        if (currentItem())
            QGuiApplication::clipboard()->setText(jsonText(jsonOfItem(currentItem())));
    })->setShortcutContext(Qt::WidgetShortcut);
    addAction(tr("Copy All as JSON"), this, [this] { QGuiApplication::clipboard()->setText(toText(m_json)); });
    // Members are added as they are opened, since a value can be large and deep.
    connect(this, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* item) {
        if (item->childCount() == 0)
            addMembers(item, jsonOfItem(item));
    });
}

void ArgumentTree::setJson(const std::string& json)
{
    m_json = json;
    clear();
    addMembers(invisibleRootItem(), json);
    setVisible(topLevelItemCount() > 0);
    fitNames();
}

void ArgumentTree::resizeEvent(QResizeEvent* event)
{
    QTreeWidget::resizeEvent(event);
    fitNames();
}

/// In a narrow panel the names give way, so that the values stay in view.
void ArgumentTree::fitNames()
{
    setColumnWidth(0, std::min(std::clamp(sizeHintForColumn(0) + 8, 90, 190), viewport()->width() * 3 / 5));
}

void ArgumentTree::addMembers(QTreeWidgetItem* parent, const std::string& json)
{
    constexpr int mostMembers = 5000;
    constexpr qsizetype longestValue = 2000;
    const bool isArray = json.starts_with('[');
    for (const JsonMember& member : jsonMembers(json)) {
        const int index = parent->childCount();
        if (index == mostMembers) {
            (new QTreeWidgetItem(parent, {u"…"_s, tr("Copy the value to get the rest")}))->setFlags({});
            break;
        }
        const QString value = jsonText(member.value).left(longestValue);
        auto* item = new QTreeWidgetItem(parent, {isArray ? toText(index) : printable(member.key), printable(value)});
        item->setData(0, argumentJsonRole, QByteArray::fromStdString(member.value));
        QStringList lines = value.split(u'\n');
        for (QString& line : lines)
            line = htmlText(line);
        item->setToolTip(0, fill(u"<qt>%1</qt>"_s, htmlText(item->text(0).left(longestValue))));
        item->setToolTip(1, fill(u"<qt>%1</qt>"_s, lines.join(u"<br>")));
        if (member.value.size() > 2 && (member.value.front() == '{' || member.value.front() == '['))
            item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    }
}

} // namespace rankline
