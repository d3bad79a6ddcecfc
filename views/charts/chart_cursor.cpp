#include "views/charts/chart_cursor.h"

#include "views/charts/chart.h"

#include <qcustomplot.h>

namespace rankline {
namespace {

constexpr std::array chartKeys{Qt::Key_Left, Qt::Key_Right,  Qt::Key_Up,    Qt::Key_Down, Qt::Key_Home,
                               Qt::Key_End,  Qt::Key_Return, Qt::Key_Enter, Qt::Key_Plus, Qt::Key_Minus};

bool isChartKey(const QKeyEvent& event)
{
    return !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) &&
           std::ranges::count(chartKeys, Qt::Key(event.key())) > 0;
}

} // namespace

ChartCursor::ChartCursor(Chart& chart) : QWidget(&chart.plot()), m_chart(chart)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    resize(20, 20);
    hide();
    chart.installEventFilter(this);
    connect(&chart.plot(), &QCustomPlot::afterReplot, this, &ChartCursor::follow);
}

bool ChartCursor::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::FocusIn) {
        m_isInUse = window()->testAttribute(Qt::WA_KeyboardFocusChange);
        follow();
        describe();
    } else if (type == QEvent::FocusOut) {
        hide();
    } else if ((type == QEvent::ShortcutOverride || type == QEvent::KeyPress) &&
               isChartKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        if (type == QEvent::KeyPress)
            pressKey(static_cast<QKeyEvent*>(event)->key());
        return true;
    }
    return false;
}

std::optional<QPointF> ChartCursor::point()
{
    const QSize items = m_chart.itemGrid();
    if (items.isEmpty() || !m_chart.message().isEmpty())
        return std::nullopt;
    m_item = {std::clamp(m_item.x(), 0, items.width() - 1), std::clamp(m_item.y(), 0, items.height() - 1)};
    return m_chart.pointOfItem(m_item);
}

void ChartCursor::pressKey(int key)
{
    m_isInUse = true;
    m_item +=
        QPoint(int(key == Qt::Key_Right) - int(key == Qt::Key_Left), int(key == Qt::Key_Down) - int(key == Qt::Key_Up));
    if (key == Qt::Key_Home || key == Qt::Key_End)
        m_item.setX(key == Qt::Key_Home ? 0 : m_chart.itemGrid().width());
    const std::optional<QPointF> at = point();
    if (!at)
        return;
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        return m_chart.activateAt(*at);

    QCustomPlot& plot = m_chart.plot();
    for (const auto& [axis, value] : {std::pair(plot.xAxis, at->x()), std::pair(plot.yAxis, at->y())}) {
        if (!plot.interactions().testFlag(QCP::iRangeZoom) ||
            !plot.axisRect()->rangeZoom().testFlag(axis->orientation()) ||
            !plot.axisRect()->rangeZoomAxes(axis->orientation()).contains(axis))
            continue;
        if (key == Qt::Key_Plus || key == Qt::Key_Minus)
            axis->scaleRange(key == Qt::Key_Plus ? 0.5 : 2, value);
        if (!axis->range().contains(value))
            axis->setRange(value, axis->range().size(), Qt::AlignCenter);
    }
    plot.replot();
    follow();
    describe();
}

void ChartCursor::describe()
{
    const std::optional<QPointF> at = point();
    const QString text = at ? m_chart.describeAt(*at) : QString();
    m_chart.setAccessibleDescription(at ? text : m_chart.message());
    if (m_isInUse)
        m_chart.showTip(mapToGlobal(rect().center()), text);
}

void ChartCursor::follow()
{
    const std::optional<QPointF> at = m_isInUse && m_chart.hasFocus() ? point() : std::nullopt;
    setVisible(at.has_value());
    if (at) {
        const QCustomPlot& plot = m_chart.plot();
        move(QPointF(plot.xAxis->coordToPixel(at->x()) - width() / 2.0,
                     plot.yAxis->coordToPixel(at->y()) - height() / 2.0)
                 .toPoint());
    }
}

void ChartCursor::paintEvent(QPaintEvent* /*event*/)
{
    const Theme colors = Theme::of(palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    // The halo shows it on any fill.
    for (const QPen& pen : {QPen(colors.background, 5), QPen(colors.accent, 2)}) {
        painter.setPen(pen);
        painter.drawEllipse(QRectF(rect()).adjusted(3, 3, -3, -3));
    }
}

} // namespace rankline
