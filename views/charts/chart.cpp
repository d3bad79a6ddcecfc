#include "views/charts/chart.h"

#include "model/base/text.h"
#include "views/charts/chart_cursor.h"
#include "views/charts/chart_header.h"
#include "views/figure/picture.h"
#include "views/widgets/save_dialog.h"

#include <qcustomplot.h>

namespace rankline {
namespace {

class DurationTicker : public QCPAxisTicker {
protected:
    QString getTickLabel(double tick, const QLocale&, QChar, int) override
    {
        return tick == 0 ? u"0"_s : formatDuration(std::llround(tick));
    }
    double getTickStep(const QCPRange& range) override { return std::max(1.0, QCPAxisTicker::getTickStep(range)); }
};

class ItemTicker : public QCPAxisTicker {
public:
    ItemTicker(const QCPAxis* axis, std::function<QString(int)> labelOf, QList<int> marked)
        : m_axis(axis), m_labelOf(std::move(labelOf)), m_marked(std::move(marked))
    {
    }

protected:
    QString getTickLabel(double tick, const QLocale&, QChar, int) override { return m_labelOf(int(tick)); }
    int getSubTickCount(double) override { return 0; }

    QVector<double> createTickVector(double, const QCPRange& range) override
    {
        const QFontMetrics metrics(m_axis->tickLabelFont());
        const bool isAcross = m_axis->orientation() == Qt::Horizontal;
        const double pixels = std::max(isAcross ? m_axis->axisRect()->width() : m_axis->axisRect()->height(), 40);
        const int labelPixels =
            isAcross ? metrics.horizontalAdvance(m_labelOf(int(range.upper - 0.5))) + 12 : metrics.height();
        const double room = labelPixels * range.size() / pixels;
        int step = 1;
        while (step < room)
            step *= 2;

        QVector<double> ticks;
        const auto addIfFree = [&](int item) {
            const auto isClose = [&](double tick) { return std::abs(tick - item) < std::max(room, 0.5); };
            if (range.contains(item) && std::none_of(ticks.cbegin(), ticks.cend(), isClose))
                ticks << item;
        };
        std::for_each(m_marked.cbegin(), m_marked.cend(), addIfFree);
        for (int item = std::max(0, int(range.lower)) / step * step; item <= range.upper; item += step)
            addIfFree(item);
        std::sort(ticks.begin(), ticks.end());
        return ticks;
    }

private:
    const QCPAxis* m_axis;
    std::function<QString(int)> m_labelOf;
    QList<int> m_marked;
};

QCPRange rangeOfItems(int count)
{
    return {-0.5, std::max(count, 1) - 0.5};
}

class ChartPicture : public Picture {
public:
    explicit ChartPicture(const Chart& chart) : m_chart(chart), m_size(chart.plot().size().expandedTo({480, 260})) {}

    QImage toImage() const override
    {
        return m_chart.plot().toPixmap(m_size.width(), m_size.height(), sharpScale).toImage();
    }

protected:
    QString kind() const override { return m_chart.accessibleName(); }
    int unitsPerInch() const override { return m_chart.logicalDpiX(); }
    std::shared_ptr<QPainter> newPainter() const override { return std::make_shared<QCPPainter>(); }

    Page wholePage() const override
    {
        return {m_size, [this](QPainter& plain) {
                    auto& painter = static_cast<QCPPainter&>(plain);
                    painter.setMode(QCPPainter::pmVectorized);
                    m_chart.plot().toPainter(&painter, m_size.width(), m_size.height());
                }};
    }

private:
    const Chart& m_chart;
    QSize m_size;
};

} // namespace

QColor quantityColor(const Theme& theme)
{
    return theme.isDark ? 0x9aa8c4 : 0x5a6680;
}

Chart::Chart(const OpenProfile& profile, const QString& name, QWidget* parent)
    : QWidget(parent), m_profile(profile), m_plot(new QCustomPlot(this)), m_message(new QLabel(this))
{
    setAccessibleName(name);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_message->setTextFormat(Qt::PlainText);
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setWordWrap(true);
    m_message->setMargin(12);
    m_message->setForegroundRole(QPalette::PlaceholderText);
    m_message->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_plot);
    layout->addWidget(m_message);

    m_plot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_plot->setMinimumSize(100, 60); // it cannot draw into an empty buffer
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->setPlottingHint(QCP::phCacheLabels, false);
    m_plot->axisRect()->setMinimumMargins({8, 8, 12, 4});
    m_plot->installEventFilter(this);
    setFocusPolicy(Qt::TabFocus); // a click leaves the keys with the timeline
    new ChartCursor(*this);
}

void Chart::showMessage(const QString& message)
{
    m_message->setText(message);
    m_message->setVisible(!message.isEmpty());
    m_plot->setVisible(message.isEmpty());
}

QString Chart::message() const
{
    return m_message->text();
}

void Chart::addHeader(const QString& title)
{
    m_header = new ChartHeader(*m_plot);
    setTitle(title);
}

void Chart::setTitle(const QString& title)
{
    m_header->setTitle(title);
}

void Chart::useDurations(QCPAxis* axis)
{
    const auto ticker = QSharedPointer<DurationTicker>::create();
    ticker->setTickCount(4);
    axis->setTicker(ticker);
}

void Chart::useLabels(QCPAxis* axis, std::function<QString(int)> labelOf, const QList<int>& marked)
{
    axis->setTicker(QSharedPointer<ItemTicker>::create(axis, std::move(labelOf), marked));
    axis->grid()->setVisible(false);
}

void Chart::showItems(QCPAxis* axis, int count)
{
    if (!m_itemCounts.contains(axis)) {
        connect(axis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, [this, axis](const QCPRange& range) {
            const QCPRange all = rangeOfItems(m_itemCounts[axis]);
            const double least = std::min(all.size(), 4.0);
            const QCPRange wanted =
                range.size() < least - 1e-6 ? QCPRange(range.center() - least / 2, range.center() + least / 2) : range;
            axis->setRange(wanted.bounded(all.lower, all.upper));
        });
    }
    m_itemCounts[axis] = count;
    m_plot->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    m_plot->axisRect()->setRangeDragAxes(m_itemCounts.keys());
    m_plot->axisRect()->setRangeZoomAxes(m_itemCounts.keys());
    axis->setRange(rangeOfItems(count));
}

void Chart::resetZoom()
{
    for (auto entry = m_itemCounts.cbegin(); entry != m_itemCounts.cend(); ++entry)
        entry.key()->setRange(rangeOfItems(entry.value()));
    m_plot->replot();
}

void Chart::styleAxis(QCPAxis* axis) const
{
    const Theme colors = theme();
    QFont small = font();
    small.setPointSizeF(QFontInfo(small).pointSizeF() * 0.9);
    axis->setBasePen(QPen(colors.border));
    axis->setTickPen(Qt::NoPen);
    axis->setSubTicks(false);
    axis->setTickLabelFont(small);
    axis->setTickLabelColor(colors.mutedText);
    axis->setTickLabelPadding(4);
    axis->setLabelFont(small);
    axis->setLabelColor(colors.mutedText);
    axis->setLabelPadding(2);
    axis->grid()->setPen(QPen(colors.grid));
    axis->grid()->setZeroLinePen(Qt::NoPen);
}

QCPColorScale* Chart::addColorScale(const QString& label)
{
    auto* scale = new QCPColorScale(m_plot);
    m_plot->plotLayout()->addElement(0, 1, scale);
    m_plot->plotLayout()->setColumnSpacing(0);
    auto* margins = new QCPMarginGroup(m_plot);
    m_plot->axisRect()->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
    scale->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
    scale->setBarWidth(10);
    scale->setRangeDrag(false);
    scale->setRangeZoom(false);
    scale->setLabel(label);
    return scale;
}

void Chart::styleColorScale(QCPColorScale* scale) const
{
    styleAxis(scale->axis());
    const auto frame = scale->axis()->axisRect()->axes();
    for (QCPAxis* side : frame) {
        side->setBasePen(Qt::NoPen);
        side->setTickPen(Qt::NoPen);
        side->setSubTicks(false);
    }
}

void Chart::refresh()
{
    const Theme colors = theme();
    m_plot->setBackground(colors.background);
    styleAxis(m_plot->xAxis);
    styleAxis(m_plot->yAxis);
    if (m_header)
        m_header->applyTheme(colors);
    applyTheme(colors);
    // The labels that fit depend on the size of the plot, which the first pass settles.
    m_plot->replot();
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void Chart::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        QTimer::singleShot(0, this, &Chart::refresh);
    QWidget::changeEvent(event);
}

std::optional<QPointF> Chart::coordinatesAt(QPointF pixel) const
{
    if (!m_plot->axisRect()->rect().contains(pixel.toPoint()))
        return std::nullopt;
    return QPointF(m_plot->xAxis->pixelToCoord(pixel.x()), m_plot->yAxis->pixelToCoord(pixel.y()));
}

bool Chart::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        m_plot->replot(QCustomPlot::rpQueuedReplot);
    if (event->type() == QEvent::ContextMenu) { // QCustomPlot would keep it from its parent
        showMenu(static_cast<QContextMenuEvent*>(event)->globalPos());
        return true;
    }
    if (const auto* mouse = dynamic_cast<QMouseEvent*>(event)) {
        const auto point = coordinatesAt(mouse->position());
        const bool isLeft = mouse->button() == Qt::LeftButton;
        if (event->type() == QEvent::MouseMove) {
            const QString text = point && mouse->buttons() == Qt::NoButton ? describeAt(*point) : QString();
            m_plot->setCursor(text.isEmpty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
            showTip(mouse->globalPosition().toPoint(), text);
        } else if (event->type() == QEvent::MouseButtonPress && isLeft) {
            m_pressedAt = mouse->position();
        } else if (event->type() == QEvent::MouseButtonRelease && isLeft && point &&
                   (mouse->position() - m_pressedAt).manhattanLength() < QApplication::startDragDistance()) {
            activateAt(*point);
        }
    }
    return QWidget::eventFilter(watched, event);
}

void Chart::showTip(QPoint globalPosition, const QString& text)
{
    QStringList lines = text.split(u'\n');
    std::transform(lines.begin(), lines.end(), lines.begin(), htmlText);
    QToolTip::showText(globalPosition, text.isEmpty() ? text : u"<p style='white-space:pre'>"_s + lines.join(u"<br>"),
                       m_plot);
}

void Chart::contextMenuEvent(QContextMenuEvent* event)
{
    if (message().isEmpty())
        showMenu(event->globalPos());
}

void Chart::showMenu(QPoint globalPosition)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("&Copy Chart"), this,
                    [this] { QGuiApplication::clipboard()->setPixmap(m_plot->toPixmap(0, 0, Picture::sharpScale)); });
    menu->addAction(tr("&Save Chart…"), this, &Chart::saveAs);
    if (!m_itemCounts.isEmpty())
        menu->addAction(tr("&Reset Zoom"), this, &Chart::resetZoom);
    menu->popup(globalPosition);
}

void Chart::saveAs()
{
    askAndSave(this, m_profile, {tr("Save Chart"), accessibleName() + u".png"_s, pictureFilters()},
               [this](const QString& path) { return contentFor(path); });
}

QByteArray Chart::contentFor(const QString& path)
{
    // Painting at the file's size lays the plot out for that size.
    const auto restore = qScopeGuard([this] { m_plot->replot(); });
    return ChartPicture(*this).contentFor(path);
}

} // namespace rankline
