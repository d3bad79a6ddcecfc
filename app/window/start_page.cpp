#include "app/window/start_page.h"

#include "app/window/import_progress_bar.h"
#include "app/window/preferences.h"
#include "app/window/profile_prompts.h"
#include "app/window/sample_card.h"
#include "model/base/text.h"
#include "model/workspace/workspace.h"
#include "views/widgets/icons.h"
#include "views/widgets/theme.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>

namespace rankline {
namespace {

QLabel* newStartLabel(const QString& text, double fontScale = 1, bool isMuted = false)
{
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * fontScale);
    font.setBold(fontScale > 1.5);
    label->setFont(font);
    if (isMuted)
        label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* newStartHeading(const QString& text)
{
    auto* label = new QLabel(text);
    QFont font = label->font();
    font.setBold(true);
    label->setFont(font);
    label->setContentsMargins(2, 14, 0, 2);
    return label;
}

} // namespace

StartPage::StartPage(QWidget* parent)
    : QScrollArea(parent), m_title(newStartLabel({}, 2)), m_subtitle(newStartLabel({}, 1.1, true)),
      m_failure(new QPlainTextEdit), m_offerQuestion(newStartLabel({})), m_offerButton(new QPushButton),
      m_progress(new ImportProgressBar), m_dropTarget(buildDropTarget()), m_samples(buildSamples()),
      m_recentTitle(newStartHeading(tr("Recent profiles"))), m_recent(new QListWidget)
{
    auto* logo = new QLabel;
    logo->setPixmap(themedIcon(u"rankline"_s).pixmap(QSize(48, 48), devicePixelRatio()));
    logo->setAlignment(Qt::AlignCenter);
    m_failure->setAccessibleName(tr("Why there is no timeline"));
    m_failure->setReadOnly(true);
    m_failure->document()->setDocumentMargin(10);
    m_failure->setMaximumHeight(170);
    m_recent->setAccessibleName(tr("Recent profiles"));
    m_recent->setIconSize({16, 16});
    m_recent->setFrameShape(QFrame::NoFrame);
    m_recent->viewport()->setAutoFillBackground(false);
    m_recent->viewport()->setCursor(Qt::PointingHandCursor);
    m_recent->setTextElideMode(Qt::ElideMiddle);
    m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* column = new QWidget;
    column->setMaximumWidth(std::max(760, fontMetrics().averageCharWidth() * 108));
    auto* layout = new QVBoxLayout(column);
    layout->addStretch(2);
    layout->addWidget(logo);
    layout->addWidget(m_title);
    layout->addWidget(m_subtitle);
    layout->addSpacing(14);
    layout->addWidget(m_offerQuestion);
    layout->addWidget(m_offerButton, 0, Qt::AlignHCenter);
    layout->addWidget(m_failure);
    layout->addWidget(m_progress);
    layout->addWidget(m_dropTarget);
    layout->addWidget(m_samples);
    layout->addWidget(m_recentTitle);
    layout->addWidget(m_recent);
    layout->addStretch(3);
    auto* sheet = new QWidget;
    auto* centred = new QHBoxLayout(sheet);
    centred->addStretch();
    centred->addWidget(column, 1);
    centred->addStretch();
    setWidget(sheet);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    m_dropTarget->installEventFilter(this);
    setFocusProxy(m_dropTarget->findChild<QPushButton*>());

    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(m_recent, signal, this, [this](const QListWidgetItem* item) {
            if (m_recent->isVisible())
                emit recentChosen(item->data(Qt::UserRole).toStringList());
        });
    }
    connect(m_offerButton, &QPushButton::clicked, this, &StartPage::offerAccepted);
    showWelcome();
}

QWidget* StartPage::buildDropTarget()
{
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (const auto& [text, signal] : {std::pair(tr("Open Folder…"), &StartPage::folderRequested),
                                       std::pair(tr("Open Files…"), &StartPage::filesRequested),
                                       std::pair(tr("Open Remote…"), &StartPage::remoteRequested)}) {
        auto* button = new QPushButton(text);
        button->setMinimumSize(button->sizeHint() + QSize(20, 8));
        button->setAutoDefault(true); // so that Enter presses it
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, signal);
    }
    buttons->addStretch();

    auto* target = new QWidget;
    auto* layout = new QVBoxLayout(target);
    layout->setContentsMargins(24, 22, 24, 22);
    layout->addWidget(newStartLabel(tr("Drop a profile folder, an archive or trace files here"), 1.25));
    layout->addWidget(newStartLabel(
        tr("Ascend folders, PyTorch traces and flight-recorder dumps, Nsight Systems, XPlane, or any Chrome trace; "
           "plain, compressed, or in a zip or tar"),
        1, true));
    layout->addSpacing(8);
    layout->addLayout(buttons);
    return target;
}

QWidget* StartPage::buildSamples()
{
    auto* cards = new QHBoxLayout;
    cards->setSpacing(12);
    for (const SampleProfile sample : allSamples) {
        auto* card = new SampleCard(sample);
        cards->addWidget(card, 1);
        connect(card, &SampleCard::clicked, this, [this, sample] { emit sampleRequested(sample); });
    }
    auto* samples = new QWidget;
    auto* layout = new QVBoxLayout(samples);
    layout->setContentsMargins({});
    layout->addWidget(newStartHeading(tr("Try a sample")));
    layout->addLayout(cards);
    return samples;
}

void StartPage::showWelcome()
{
    showParts(u"Rankline"_s, tr("Put all ranks on one clock, and see who kept the others waiting."), nullptr);
    m_recent->clear();
    const int rowHeight = fontMetrics().height() + 10;
    for (const QStringList& paths : Preferences().recentProfiles()) {
        auto* item = new QListWidgetItem(themedIcon(u"open"_s), describePaths(paths), m_recent);
        item->setData(Qt::UserRole, paths);
        item->setSizeHint({0, rowHeight});
    }
    constexpr int mostRecentInSight = 5;
    m_recent->setFixedHeight(std::min(m_recent->count(), mostRecentInSight) * rowHeight + 2);
    m_recent->setVisible(m_recent->count() > 0);
    m_recentTitle->setVisible(m_recent->count() > 0);
}

void StartPage::showLoading(const QStringList& paths)
{
    m_progress->setProgress({});
    showParts(tr("Opening the profile"), describePaths(paths), m_progress);
}

void StartPage::showFailure(const QStringList& paths, const QString& message)
{
    m_failure->setPlainText(message);
    showParts(tr("There is no timeline to show"), describePaths(paths), m_failure);
}

void StartPage::offer(const QString& title, const QString& question, const QString& buttonText)
{
    m_title->setText(title);
    m_offerQuestion->setText(question);
    m_offerButton->setText(buttonText);
    m_offerButton->setMinimumSize(m_offerButton->sizeHint() + QSize(20, 8));
    m_offerQuestion->show();
    m_offerButton->show();
}

void StartPage::showParts(const QString& title, const QString& subtitle, const QWidget* main)
{
    m_title->setText(title);
    m_subtitle->setText(subtitle);
    m_failure->setVisible(main == m_failure);
    m_progress->setVisible(main == m_progress);
    m_dropTarget->setVisible(main != m_progress);
    m_samples->setVisible(main != m_progress);
    m_offerQuestion->hide();
    m_offerButton->hide();
    m_recent->hide();
    m_recentTitle->hide();
}

void StartPage::setDropHighlighted(bool isHighlighted)
{
    m_isDropHighlighted = isHighlighted;
    m_dropTarget->update();
}

bool StartPage::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::Paint || watched != m_dropTarget)
        return QScrollArea::eventFilter(watched, event);
    const Theme theme = Theme::of(palette());
    QPainter painter(m_dropTarget);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(m_isDropHighlighted ? theme.accent : theme.border, 1.5, Qt::DashLine));
    painter.setBrush(QColor(blend(theme.background.rgb(), theme.accent.rgb(), m_isDropHighlighted ? 0.1 : 0)));
    painter.drawRoundedRect(m_dropTarget->rect().adjusted(1, 1, -1, -1), 8, 8);
    return true;
}

} // namespace rankline
