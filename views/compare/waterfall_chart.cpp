#include "views/compare/waterfall_chart.h"

#include "model/base/ellipsis.h"
#include "model/base/text.h"
#include "views/widgets/save_dialog.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QToolTip>

namespace rankline {
namespace {

QString waterfallToolTip(const WaterfallBar& bar)
{
    constexpr qsizetype longestLine = 160;
    QString lines;
    for (const QString& line : bar.details)
        lines += u"<br>"_s + htmlText(ellipsized(line, longestLine));
    return fill(u"<p style='white-space:pre; margin:0'><b>%1</b> %2%3</p>"_s, htmlText(bar.label.left(longestLine)),
                htmlText(waterfallValue(bar)), lines);
}

} // namespace

WaterfallChart::WaterfallChart(const OpenProfile& profile, QWidget* parent) : QWidget(parent), m_profile(profile)
{
    setAccessibleName(tr("Waterfall"));
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

void WaterfallChart::setComparison(std::shared_ptr<const Comparison> comparison)
{
    m_source = nullptr;
    if (comparison)
        m_source = [comparison = std::move(comparison)](int mostBars) { return waterfallOf(*comparison, mostBars); };
    m_current = -1;
    layOut();
}

void WaterfallChart::setFindings(const Explanation& explanation)
{
    m_source = [explanation](int mostBars) { return waterfallOf(explanation, mostBars); };
    m_current = -1;
    layOut();
}

QSize WaterfallChart::sizeHint() const
{
    // More would leave a laptop's screen too little of the timeline.
    constexpr int usualBars = 8;
    return {600, WaterfallPicture::heightFor(usualBars)};
}

QSize WaterfallChart::minimumSizeHint() const
{
    return {300, WaterfallPicture::heightFor(4)};
}

void WaterfallChart::layOut()
{
    m_picture = m_source ? std::make_shared<const WaterfallPicture>(m_source(WaterfallPicture::barsFitting(height())),
                                                                    width(), Theme::of(palette()))
                         : nullptr;
    m_hovered = -1;
    if (m_current >= barCount())
        m_current = -1;
    update();
}

int WaterfallChart::barCount() const
{
    return m_picture ? int(m_picture->bars().size()) : 0;
}

int WaterfallChart::barAt(QPoint point) const
{
    for (int bar = 0; bar < barCount(); ++bar) {
        if (m_picture->rowRect(bar).contains(point))
            return bar;
    }
    return -1;
}

void WaterfallChart::setCurrent(int bar)
{
    m_current = bar;
    const WaterfallBar& chosen = m_picture->bars()[std::size_t(bar)];
    setAccessibleDescription(chosen.label + u' ' + waterfallValue(chosen));
    update();
}

void WaterfallChart::activateCurrent()
{
    // A receiver may lay the chart out again.
    const auto picture = m_picture;
    emit activated(picture->bars()[std::size_t(m_current)]);
}

bool WaterfallChart::event(QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::PaletteChange)
        layOut();
    if (event->type() == QEvent::Leave) {
        m_hovered = -1;
        update();
    }
    return QWidget::event(event);
}

void WaterfallChart::paintEvent(QPaintEvent* /*event*/)
{
    const Theme theme = Theme::of(palette());
    QPainter painter(this);
    painter.fillRect(rect(), theme.background);
    if (!m_picture)
        return;
    for (const int bar : {m_hovered, m_current}) {
        if (bar >= 0) {
            painter.fillRect(m_picture->rowRect(bar),
                             QColor(blend(theme.background.rgb(), theme.accent.rgb(), bar == m_current ? 0.1 : 0.05)));
        }
    }
    m_picture->paint(painter);
}

void WaterfallChart::mouseMoveEvent(QMouseEvent* event)
{
    m_hovered = barAt(event->position().toPoint());
    setCursor(m_hovered >= 0 ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
    QToolTip::showText(event->globalPosition().toPoint(),
                       m_hovered >= 0 ? waterfallToolTip(m_picture->bars()[std::size_t(m_hovered)]) : QString(), this);
}

void WaterfallChart::mousePressEvent(QMouseEvent* event)
{
    if (const int bar = barAt(event->position().toPoint()); bar >= 0 && event->button() == Qt::LeftButton) {
        setCurrent(bar);
        activateCurrent();
    }
}

void WaterfallChart::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (m_picture && (key == Qt::Key_Up || key == Qt::Key_Down))
        setCurrent(std::clamp(m_current + (key == Qt::Key_Up ? -1 : 1), 0, barCount() - 1));
    else if (m_current >= 0 && (key == Qt::Key_Return || key == Qt::Key_Enter))
        activateCurrent();
    else
        QWidget::keyPressEvent(event);
}

void WaterfallChart::contextMenuEvent(QContextMenuEvent* event)
{
    if (!m_picture)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("&Copy Chart"), this,
                    [picture = m_picture] { QGuiApplication::clipboard()->setImage(picture->toImage()); });
    menu->addAction(tr("&Save Chart…"), this, [this, picture = m_picture] {
        askAndSave(this, m_profile, {tr("Save Waterfall"), accessibleName() + u".png"_s, pictureFilters()},
                   [picture](const QString& path) { return picture->contentFor(path); });
    });
    menu->popup(event->globalPos());
}

} // namespace rankline
