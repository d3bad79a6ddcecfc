#include "views/charts/flame_graph.h"

#include "model/base/ellipsis.h"
#include "model/base/text.h"
#include "views/widgets/save_dialog.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QScrollBar>
#include <QToolTip>

namespace rankline {
namespace {

constexpr std::array flameKeys{Qt::Key_Up,    Qt::Key_Down,   Qt::Key_Left,   Qt::Key_Right,
                               Qt::Key_Space, Qt::Key_Plus,   Qt::Key_Minus,  Qt::Key_Backspace,
                               Qt::Key_Home,  Qt::Key_Escape, Qt::Key_Return, Qt::Key_Enter};

bool isFlameKey(const QKeyEvent& event)
{
    return !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) &&
           std::ranges::count(flameKeys, Qt::Key(event.key())) > 0;
}

} // namespace

FlameGraph::FlameGraph(const OpenProfile& profile, QWidget* parent)
    : QAbstractScrollArea(parent), m_profile(profile), m_message(new QLabel)
{
    setAccessibleName(tr("Flame graph"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // The width decides how many rows are drawn, so a bar that came and went could do so for ever.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(FlameLayout::rowHeight);
    viewport()->setMouseTracking(true);
    m_message->setTextFormat(Qt::PlainText);
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setWordWrap(true);
    m_message->setForegroundRole(QPalette::PlaceholderText);
    (new QHBoxLayout(viewport()))->addWidget(m_message);
}

void FlameGraph::setContents(Contents contents)
{
    if (m_contents.tree) {
        m_zoomed = contents.tree->nearest(*m_contents.tree, m_zoomed);
        m_current = contents.tree->nearest(*m_contents.tree, m_current);
    }
    m_contents = std::move(contents);
    m_isHighlighted.clear();
    showMessage({});
    setCurrent(m_current);
}

void FlameGraph::showMessage(const QString& message)
{
    m_message->setText(message);
    m_message->setVisible(!message.isEmpty());
    layOut();
}

bool FlameGraph::isShowingTree() const
{
    return m_contents.tree && m_message->text().isEmpty();
}

void FlameGraph::highlight(std::vector<bool> isHighlighted)
{
    m_isHighlighted = std::move(isHighlighted);
    viewport()->update();
}

void FlameGraph::layOut()
{
    m_layout = isShowingTree() ? layOutFlames(*m_contents.tree, viewport()->width(), m_zoomed) : FlameLayout();
    m_hovered = {};
    verticalScrollBar()->setRange(0, m_layout.size.height() - viewport()->height());
    verticalScrollBar()->setPageStep(viewport()->height());
    viewport()->update();
}

void FlameGraph::zoomTo(CallId id)
{
    m_zoomed = id;
    layOut();
}

void FlameGraph::setCurrent(CallId id)
{
    if (!isShowingTree())
        return;
    m_current = id;
    // The least zoom that shows it.
    std::vector<CallId> zooms = m_contents.tree->pathTo(id);
    zooms.insert(zooms.begin(), CallTree::root);
    for (auto zoom = zooms.begin(); zoom != zooms.end() && !m_layout.boxOf(id); ++zoom)
        zoomTo(*zoom);
    if (const FlameBox* box = m_layout.boxOf(id)) {
        const int top = int(box->rect.top());
        const int withChildren = top + 2 * FlameLayout::rowHeight - viewport()->height();
        verticalScrollBar()->setValue(std::min(std::max(verticalScrollBar()->value(), withChildren), top));
        setAccessibleDescription((*m_contents.tree)[id].name.text + u' ' + m_contents.describe(id).join(u", "));
    }
    viewport()->update();
}

void FlameGraph::choose(CallId id)
{
    setCurrent(id);
    emit currentChanged(id);
}

QRect FlameGraph::rectOf(CallId id) const
{
    const FlameBox* box = m_layout.boxOf(id);
    return box ? box->rect.translated(0, -verticalScrollBar()->value()).toRect() : QRect();
}

const FlameBox* FlameGraph::boxAt(QPointF point) const
{
    return m_layout.boxAt(point + QPointF(0, verticalScrollBar()->value()));
}

FlameColors FlameGraph::shownColors() const
{
    return [this](CallId id, const Theme& theme) {
        if (m_isHighlighted.empty())
            return m_contents.colors(id, theme);
        return m_isHighlighted[id] ? theme.accent
                                   : QColor(blend(m_contents.colors(id, theme).rgb(), theme.background.rgb(), 0.8));
    };
}

FlamePicture FlameGraph::picture() const
{
    return {*m_contents.tree, m_layout, m_contents.title, shownColors(), Theme::of(palette()), m_contents.values};
}

QByteArray FlameGraph::contentFor(const QString& path) const
{
    if (!isShowingTree())
        throw Error(tr("There is no flame graph to save."));
    return picture().contentFor(path);
}

void FlameGraph::saveAs()
{
    askAndSave(this, m_profile, {tr("Save Flame Graph"), accessibleName() + u".png"_s, pictureFilters()},
               [this](const QString& path) { return contentFor(path); });
}

QString FlameGraph::toolTipOf(const FlameBox& box) const
{
    constexpr qsizetype longestName = 600;
    if (box.kind == FlameBox::Kind::Rest)
        return m_contents.values ? tr("Calls too narrow to draw. Click to zoom in.")
                                 : tr("Calls too narrow to draw. The tree lists them.");
    const QString name = box.node == CallTree::root ? m_contents.title : (*m_contents.tree)[box.node].name.text;
    QStringList lines = m_contents.describe(box.node);
    std::transform(lines.begin(), lines.end(), lines.begin(), htmlText);
    return fill(u"<b>%1</b><p style='white-space:pre; margin:0'>%2</p>"_s, htmlText(ellipsized(name, longestName)),
                lines.join(u"<br>"));
}

bool FlameGraph::event(QEvent* event)
{
    // The window has some of these keys for the timeline.
    if (event->type() == QEvent::ShortcutOverride && isFlameKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QAbstractScrollArea::event(event);
}

bool FlameGraph::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave) {
        m_hovered = {};
        viewport()->update();
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void FlameGraph::paintEvent(QPaintEvent* event)
{
    const Theme theme = Theme::of(palette());
    QPainter painter(viewport());
    painter.fillRect(event->rect(), theme.background);
    if (!isShowingTree())
        return;
    const int top = verticalScrollBar()->value();
    painter.translate(0, -top);
    paintFlames(painter, m_text, *m_contents.tree, m_layout, m_contents.title, shownColors(), theme,
                event->rect().translated(0, top), m_contents.values);
    if (!m_hovered.isEmpty())
        painter.fillRect(m_hovered.adjusted(0, 0, -1, -1), QColor(255, 255, 255, 60));
    if (const FlameBox* box = m_layout.boxOf(m_current); box && (m_current != CallTree::root || hasFocus())) {
        painter.setPen(QPen(theme.text, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(box->rect.toRect().adjusted(1, 1, -2, -2));
    }
}

void FlameGraph::resizeEvent(QResizeEvent* /*event*/)
{
    layOut();
}

void FlameGraph::mouseMoveEvent(QMouseEvent* event)
{
    const FlameBox* box = boxAt(event->position());
    m_hovered = box ? box->rect : QRectF();
    viewport()->setCursor(box ? Qt::PointingHandCursor : Qt::ArrowCursor);
    viewport()->update();
    QToolTip::showText(event->globalPosition().toPoint(), box ? toolTipOf(*box) : QString(), viewport());
}

void FlameGraph::mousePressEvent(QMouseEvent* event)
{
    if (const FlameBox* box = boxAt(event->position()); box && event->button() == Qt::LeftButton) {
        const CallId id = box->node;
        zoomTo(id);
        choose(id);
    }
}

void FlameGraph::mouseDoubleClickEvent(QMouseEvent* event)
{
    // The first click may have scrolled another box under the pointer.
    if (boxAt(event->position()) && event->button() == Qt::LeftButton)
        emit activated(m_current);
}

void FlameGraph::keyPressEvent(QKeyEvent* event)
{
    if (isShowingTree() && isFlameKey(*event))
        pressKey(event->key());
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void FlameGraph::pressKey(int key)
{
    const CallTree& tree = *m_contents.tree;
    const CallNode& node = tree[m_current];
    const std::vector<CallId>& siblings = tree[node.parent].children;
    const auto place = std::ranges::find(siblings, m_current);
    switch (key) {
    case Qt::Key_Up:
        choose(node.parent);
        break;
    case Qt::Key_Down:
        if (!node.children.empty())
            choose(node.children.front());
        break;
    case Qt::Key_Left:
        if (place != siblings.end() && place != siblings.begin())
            choose(*std::prev(place));
        break;
    case Qt::Key_Right:
        if (siblings.end() - place > 1)
            choose(*std::next(place));
        break;
    case Qt::Key_Space:
    case Qt::Key_Plus:
        zoomTo(m_current);
        break;
    case Qt::Key_Minus:
    case Qt::Key_Backspace:
        zoomTo(tree[m_zoomed].parent);
        break;
    case Qt::Key_Home:
    case Qt::Key_Escape:
        zoomTo(CallTree::root);
        choose(CallTree::root);
        break;
    default:
        emit activated(m_current);
    }
}

void FlameGraph::contextMenuEvent(QContextMenuEvent* event)
{
    if (!isShowingTree())
        return;
    if (const FlameBox* box = boxAt(event->pos()); box && event->reason() == QContextMenuEvent::Mouse)
        choose(box->node);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (m_current != CallTree::root) {
        menu->addAction(tr("Show in &Timeline"), this, [this] { emit activated(m_current); });
        menu->addAction(tr("Copy &Name"), this, [name = (*m_contents.tree)[m_current].name.text] {
            QGuiApplication::clipboard()->setText(name);
        });
        menu->addSeparator();
    }
    menu->addAction(tr("&Copy Chart"), this, [this] { QGuiApplication::clipboard()->setImage(picture().toImage()); });
    menu->addAction(tr("&Save Chart…"), this, &FlameGraph::saveAs);
    menu->addAction(tr("&Reset Zoom"), this, [this] { zoomTo(CallTree::root); });
    menu->popup(event->globalPos());
}

} // namespace rankline
