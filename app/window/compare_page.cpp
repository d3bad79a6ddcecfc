#include "app/window/compare_page.h"

#include "app/window/banner.h"
#include "app/window/compare_chooser.h"
#include "app/window/import_progress_bar.h"
#include "app/window/profile_prompts.h"
#include "app/window/sides_dialog.h"
#include "views/compare/comparison_view.h"
#include "views/compare/paired_timeline.h"
#include "views/report/comparison_report.h"
#include "views/session/save_file.h"
#include "views/widgets/save_dialog.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QProgressDialog>
#include <QPushButton>
#include <QStackedWidget>

namespace rankline {
namespace {

/// With the capture, where the title leaves it open and the profile has several.
QString headLineTitle(const ComparedPair& result, Which which)
{
    const OpenedSide& side = result.sides[which];
    const QString& title = result.comparison->titles[which];
    const QStringList captures = side.workspace->captureNames();
    return captures.size() > 1 ? fill(u"%1 (%2)"_s, title, captures.value(side.capture)) : title;
}

QString comparisonFileName(const Comparison& comparison, const QString& suffix)
{
    return fill(u"%1-vs-%2.%3"_s, comparison.titles.base, comparison.titles.next, suffix).replace(u' ', u'-');
}

} // namespace

ComparePage::ComparePage(Document& document, Comparer& comparer, QWidget* parent)
    : QWidget(parent), m_comparer(comparer), m_messages(document.messages()),
      m_banner(new Banner(tr("Why there is no comparison"), Banner::Tone::Warning)),
      m_chooser(new CompareChooser(document)), m_status(new QLabel), m_progress(new ImportProgressBar),
      m_headLine(new QLabel), m_view(new ComparisonView(document.profile())), m_busyPart(newBusyPart()),
      m_resultPart(newResultPart()), m_parts(new QStackedWidget)
{
    for (QWidget* part : std::initializer_list<QWidget*>{m_chooser, m_busyPart, m_resultPart})
        m_parts->addWidget(part);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_banner);
    layout->addWidget(m_parts, 1);

    connect(m_chooser, &CompareChooser::profileChosen, this, &ComparePage::compareWith);
    connect(m_chooser, &CompareChooser::partsChosen, this, [this](const CompareChoice& pairing) {
        m_isChoosing = false;
        m_comparer.choose(pairing);
    });
    connect(&document.profile(), &OpenProfile::opened, this, [this] { m_isChoosing = false; });
    connect(m_chooser, &CompareChooser::backRequested, this, [this] {
        m_isChoosing = false;
        showPart();
    });
    connect(m_view, &ComparisonView::choicesChanged, &comparer, &Comparer::setTimelineChoices);
    connect(m_progress, &ImportProgressBar::cancelRequested, &comparer, &Comparer::cancel);
    connect(&comparer, &Comparer::progressed, m_progress, &ImportProgressBar::setProgress);
    connect(&comparer, &Comparer::changed, this, &ComparePage::followComparer);
    connect(&comparer, &Comparer::failed, this, [this](const QString& message, bool wasSaved) {
        if (wasSaved)
            m_banner->announce(message, tr("Forget It"), [this] { m_comparer.close(); });
        else
            m_banner->announce(message);
    });
    connect(&comparer, &Comparer::cancelled, this, [this](const CompareChoice& pairing) {
        m_banner->announce(tr("The comparison was cancelled."), tr("Resume"),
                           [this, pairing] { m_comparer.choose(pairing); });
    });
    connect(&m_saving, &Job::failed, &m_messages, &Messages::warn);
    followComparer();
}

QWidget* ComparePage::newBusyPart()
{
    constexpr int barWidth = 560;
    m_status->setAccessibleName(tr("Status of the comparison"));
    m_status->setAlignment(Qt::AlignCenter);
    m_progress->setFixedWidth(barWidth);
    auto* part = new QWidget;
    auto* layout = new QVBoxLayout(part);
    layout->addStretch(2);
    layout->addWidget(m_status);
    layout->addWidget(m_progress, 0, Qt::AlignHCenter);
    layout->addStretch(3);
    return part;
}

QWidget* ComparePage::newResultPart()
{
    m_headLine->setAccessibleName(tr("What is compared"));
    m_headLine->setTextFormat(Qt::RichText);
    m_headLine->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* head = new QHBoxLayout;
    head->setContentsMargins(14, 4, 6, 4);
    head->setSpacing(6);
    head->addWidget(m_headLine, 1);
    const auto addButton = [&](const QString& text) {
        auto* button = new QPushButton(text);
        head->addWidget(button);
        return button;
    };
    const auto addMenu = [&](const QString& text) {
        QPushButton* button = addButton(text);
        button->setMenu(new QMenu(button));
        return button->menu();
    };
    connect(addButton(tr("Swap")), &QPushButton::clicked, &m_comparer, &Comparer::swap);
    QMenu* change = addMenu(tr("Change"));
    change->addAction(tr("Compare with Something Else…"), this, &ComparePage::offerChoice);
    change->addAction(tr("Captures, Ranks and Steps…"), this, &ComparePage::chooseSides);
    QMenu* saving = addMenu(tr("Save"));
    saving->addAction(tr("Comparison as HTML Page…"), this, &ComparePage::savePage);
    saving->addAction(tr("Timeline as Figure…"), this, &ComparePage::saveFigure);
    connect(addButton(tr("Close")), &QPushButton::clicked, &m_comparer, &Comparer::close);

    auto* part = new QWidget;
    auto* layout = new QVBoxLayout(part);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(head);
    layout->addWidget(m_view, 1);
    part->setFocusProxy(m_view);
    return part;
}

void ComparePage::offerChoice()
{
    m_isChoosing = true;
    showPart();
}

void ComparePage::compareWith(const QStringList& paths)
{
    m_isChoosing = false;
    m_comparer.compareWith(paths);
}

void ComparePage::followComparer()
{
    m_banner->hide();
    if (m_comparer.stage() == Comparer::Stage::Waiting)
        m_status->setText(tr("Waiting for all ranks of the open profile…"));
    else if (m_comparer.stage() == Comparer::Stage::Importing)
        m_status->setText(tr("Opening the other profile…"));
    else
        m_status->setText(tr("Following the critical paths of both sides…"));
    if (m_comparer.stage() != Comparer::Stage::Importing)
        m_progress->showActivity();
    showResult();
    showPart();
}

void ComparePage::showResult()
{
    const ComparedPair* result = m_comparer.result();
    if (!result)
        return m_view->setComparison(nullptr, {});
    m_headLine->setText(fill(tr("Base: <b>%1</b> &nbsp;→&nbsp; New: <b>%2</b>"),
                             htmlText(headLineTitle(*result, Which::Base)),
                             htmlText(headLineTitle(*result, Which::New))));
    m_headLine->setToolTip(fill(tr("<p style='white-space:pre'>Base: %1<br>New: %2</p>"),
                                htmlText(describePaths(result->sides.base.workspace->inputs())),
                                htmlText(describePaths(result->sides.next.workspace->inputs()))));
    m_view->setComparison(result->comparison, result->pairing.timelineChoices);
}

void ComparePage::showPart()
{
    const bool hasResult = m_comparer.result() != nullptr;
    const bool isBusy = m_comparer.stage() != Comparer::Stage::Idle;
    QWidget* part = m_isChoosing || (!isBusy && !hasResult) ? m_chooser : isBusy ? m_busyPart : m_resultPart;
    m_chooser->setCanGoBack(hasResult || isBusy);
    m_parts->setCurrentWidget(part);
    setFocusProxy(part);
}

void ComparePage::chooseSides()
{
    if (const ComparedPair* result = m_comparer.result()) {
        auto* dialog = new SidesDialog(*result, this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &SidesDialog::chosen, &m_comparer, &Comparer::choose);
        dialog->open();
    }
}

void ComparePage::checkExportTarget(const QString& path) const
{
    if (const ComparedPair* result = m_comparer.result()) {
        for (const Which which : bothSides)
            result->sides[which].workspace->checkExportTarget(path);
    }
}

void ComparePage::savePage()
{
    const std::shared_ptr<const Comparison> comparison = m_view->comparison();
    const QString path = askSavePath(
        this, {tr("Save Comparison"), comparisonFileName(*comparison, u"html"_s), tr("Web pages (*.html)")});
    save(path, [comparison](const CancelToken& cancel) { return htmlComparison(*comparison, cancel).toUtf8(); });
}

void ComparePage::saveFigure()
{
    const std::shared_ptr<const Comparison> comparison = m_view->comparison();
    if (!comparison)
        return m_messages.inform(tr("There is no comparison to save yet. The Timeline page exports the open run."));
    const QString path =
        askSavePath(this, {tr("Save Figure"), comparisonFileName(*comparison, u"png"_s), pictureFilters()});
    if (const PairedTimeline::FigureMaker make = m_view->timeline().figureMaker())
        save(path, [make, path](const CancelToken& cancel) { return make(cancel)->contentFor(path); });
    else if (!path.isEmpty())
        m_messages.warn(tr("The timeline is still being lined up. Try again when it is shown."));
}

void ComparePage::save(const QString& path, const std::function<QByteArray(const CancelToken&)>& content)
{
    const ComparedPair* result = m_comparer.result();
    if (path.isEmpty() || !result)
        return;
    m_saving.start(
        [sides = result->sides, path, content](const CancelToken& cancel) {
            sides.base.workspace->checkExportTarget(path);
            saveFile(
                sides.next.workspace.get(), path, [&] { return content(cancel); }, cancel);
            return path;
        },
        [this](const QString& saved) { m_messages.inform(fill(tr("Saved %1"), saved)); });
    auto* progress = new QProgressDialog(tr("Writing the file…"), tr("Cancel"), 0, 0, this);
    connect(progress, &QProgressDialog::canceled, &m_saving, &Job::cancel);
    connect(&m_saving, &Job::runningChanged, progress, &QObject::deleteLater);
    progress->open();
}

void ComparePage::showEvent(QShowEvent* /*event*/)
{
    m_comparer.setSeen(true);
}

void ComparePage::hideEvent(QHideEvent* /*event*/)
{
    m_comparer.setSeen(false);
}

} // namespace rankline
