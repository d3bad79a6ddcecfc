#include "app/window/main_window.h"

#include "app/dialogs/keyboard_focus.h"
#include "app/window/appearance.h"
#include "app/window/banner.h"
#include "app/window/compare_page.h"
#include "app/window/import_progress_bar.h"
#include "app/window/page_tabs.h"
#include "app/window/panel_tabs.h"
#include "app/window/preferences.h"
#include "app/window/profile_page.h"
#include "app/window/profile_prompts.h"
#include "app/window/start_page.h"
#include "app/window/window_menus.h"
#include "model/import/formats/report_export.h"
#include "model/workspace/remote_path.h"
#include "views/panels/rank_list.h"

#include <QDir>
#include <QDropEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QStackedWidget>

namespace rankline {
namespace {

QStringList droppedPaths(const QDropEvent& event)
{
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

QString exportQuestion(const QStringList& reports)
{
    return fill(MainWindow::tr("Reports that only %1 can read: %2. Run it to export them into the workspace? The "
                               "profile's folder stays as it is."),
                reportExporterName(), reports.size());
}

QString exportButtonText()
{
    return fill(MainWindow::tr("Export with %1"), reportExporterName());
}

} // namespace

MainWindow::MainWindow(QWidget* parent)
    : QMainWindow(parent), m_pages(new QStackedWidget), m_startPage(new StartPage),
      m_profilePage(new ProfilePage(m_document, m_comparer))
{
    m_pages->addWidget(m_startPage);
    m_pages->addWidget(m_profilePage);
    setCentralWidget(m_pages);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    new WindowMenus(*this);
    if (!restoreGeometry(Preferences().layout(u"window"_s))) {
        constexpr QSize roomy(1600, 1000);
        resize(roomy.boundedTo(screen()->availableSize() * 0.92));
        if (size() != roomy)
            setWindowState(Qt::WindowMaximized);
    }

    connect(m_startPage, &StartPage::folderRequested, this, &MainWindow::openFolder);
    connect(m_startPage, &StartPage::filesRequested, this, &MainWindow::openFiles);
    connect(m_startPage, &StartPage::remoteRequested, this, &MainWindow::openRemote);
    connect(m_startPage, &StartPage::sampleRequested, this, &MainWindow::openSample);
    connect(m_startPage, &StartPage::offerAccepted, this, &MainWindow::acceptOffer);
    connect(m_startPage, &StartPage::recentChosen, this, [this](const QStringList& paths) { open({paths}); });
    for (ImportProgressBar* bar : {m_startPage->progressBar(), &m_profilePage->progressBar()}) {
        connect(&m_loader, &ProfileLoader::progressed, bar, &ImportProgressBar::setProgress);
        connect(bar, &ImportProgressBar::cancelRequested, &m_loader, &ProfileLoader::cancel);
    }
    connect(&m_loader, &ProfileLoader::loadingChanged, &m_profilePage->progressBar(), &QWidget::setVisible);
    connect(&m_loader, &ProfileLoader::finished, this, &MainWindow::finishLoading);
    connect(&m_loader, &ProfileLoader::failed, this, &MainWindow::showFailure);
    connect(&m_loader, &ProfileLoader::cancelled, this, &MainWindow::showCancelled);
    connect(&m_document.profile(), &OpenProfile::captureChanged, this, [this] {
        const auto& workspace = m_document.profile().workspace();
        setWindowTitle(workspace ? printable(workspace->name()) + u" – Rankline"_s : u"Rankline"_s);
        if (!m_document.profile().capture()->ranks.empty())
            showPage(m_profilePage);
    });
    closeProfile();
    emit profileShownChanged(false);
}

MainWindow::~MainWindow()
{
    // The children refer to the document, which as a member would go first.
    for (QObject* child : findChildren<WindowMenus*>())
        delete child;
    delete m_pages;
}

void MainWindow::open(const OpenRequest& request)
{
    m_profilePage->warningBanner().hide();
    m_startPage->showLoading(request.paths);
    showPage(m_startPage);
    m_hasTriedExport = request.exportsReports;
    m_afterLoading = {};
    m_loader.open(request);
}

/// None after an export that failed, whose cause matters more than another offer.
QStringList MainWindow::exportableReports() const
{
    const auto& workspace = m_document.profile().workspace();
    return workspace && !m_hasTriedExport ? workspace->exportableReports() : QStringList();
}

void MainWindow::acceptOffer()
{
    OpenRequest request = m_loader.request();
    (m_loader.canInstallRemotely() ? request.installsRemotely : request.exportsReports) = true;
    open(request);
}

void MainWindow::openFolder()
{
    if (const QStringList paths = askForProfileFolder(this, tr("Open a Profile Folder")); !paths.isEmpty())
        open({paths});
}

void MainWindow::openFiles()
{
    if (const QStringList paths = askForTraceFiles(this, tr("Open Trace Files")); !paths.isEmpty())
        open({paths});
}

void MainWindow::openRemote()
{
    askForRemotePath(this, [this](const QString& path) { open({{path}}); });
}

void MainWindow::openSample(SampleProfile sample)
{
    try {
        const InstalledSample installed = installSample(sample);
        open({{installed.folder}});
        m_afterLoading = [this, sample, other = installed.comparedFolder] {
            PageTabs& pages = m_profilePage->pages();
            if (sample == SampleProfile::Comparison)
                pages.showComparePage().compareWith({other});
            else if (sample == SampleProfile::Advice)
                pages.showPage(PageId::Overview);
            else if (sample == SampleProfile::Hang)
                pages.showPage(PageId::Hang);
        };
    } catch (const Error& error) {
        showFailure(error.message());
    }
}

void MainWindow::closeProfile()
{
    m_loader.close();
    m_startPage->showWelcome();
    showPage(m_startPage);
}

void MainWindow::offerComparison()
{
    ComparePage& page = m_profilePage->pages().showComparePage();
    page.offerChoice();
    page.setFocus();
}

void MainWindow::cycleFocus(bool isForward)
{
    QList<QWidget*> parts{&m_profilePage->rankList(), &m_profilePage->pages(), &m_profilePage->panels()};
    if (!isForward)
        std::reverse(parts.begin(), parts.end());
    const auto current =
        std::ranges::find_if(parts, [this](QWidget* part) { return part->isAncestorOf(focusWidget()); });
    if (current != parts.end())
        std::rotate(parts.begin(), current + 1, parts.end());
    for (QWidget* part : parts) {
        if (focusByKeyboard(*part))
            return;
    }
}

/// Without an event loop of its own, which would keep the program that the drop came from waiting.
void MainWindow::askWhatToDoWith(const QStringList& dropped)
{
    auto* box = new QMessageBox(QMessageBox::Question, tr("Compare or Open"),
                                fill(tr("Compare %1 with %2, or open that in its place?"),
                                     printable(m_document.profile().workspace()->name()), describePaths(dropped)),
                                QMessageBox::Cancel, this);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* compareButton = box->addButton(tr("Compare"), QMessageBox::AcceptRole);
    box->setDefaultButton(compareButton);
    connect(compareButton, &QPushButton::clicked, this,
            [this, dropped] { m_profilePage->pages().showComparePage().compareWith(dropped); });
    connect(box->addButton(tr("Open Instead"), QMessageBox::AcceptRole), &QPushButton::clicked, this,
            [this, dropped] { open({dropped}); });
    box->open();
}

void MainWindow::showPage(QWidget* page)
{
    if (m_pages->currentWidget() == page)
        return;
    m_profilePage->saveLayout();
    m_pages->setCurrentWidget(page);
    emit profileShownChanged(page == m_profilePage);
    page->setFocus();
}

void MainWindow::finishLoading()
{
    const Capture& capture = *m_document.profile().capture();
    const bool hasEvents =
        std::ranges::any_of(capture.ranks, [](const Rank& rank) { return rank.file->laneCount() > 0; });
    // With several captures the chooser must stay within reach.
    if (!hasEvents && m_document.profile().workspace()->captureNames().size() < 2) {
        QStringList reasons{tr("The profile holds no events.")};
        for (const Diagnostic& diagnostic : capture.diagnostics)
            reasons << diagnostic.source + u'\n' + diagnostic.message();
        m_document.open(nullptr);
        showFailure(reasons.join(u"\n\n"));
        return;
    }
    // A workspace that was opened by its folder, or lies where the user chose, is found again by that folder.
    const OpenRequest& request = m_loader.request();
    QStringList paths = request.workspaceFolder.isEmpty() ? request.paths : QStringList{request.workspaceFolder};
    for (QString& path : paths)
        path = absoluteProfilePath(path);
    Preferences().addRecentProfile(paths);
    m_profilePage->introduceCapture();
    if (const std::function<void()> next = std::exchange(m_afterLoading, {}))
        next();
    if (const QStringList reports = exportableReports(); !reports.isEmpty())
        m_profilePage->warningBanner().announce(exportQuestion(reports), exportButtonText(), [this] { acceptOffer(); });
}

void MainWindow::showFailure(const QString& message)
{
    if (!m_document.profile().capture()->ranks.empty()) {
        m_document.setCapture(m_document.profile().capture());
        m_profilePage->warningBanner().announce(message, tr("Try Again"), [this] { open(m_loader.request()); });
        return;
    }
    m_startPage->showFailure(m_loader.request().paths, message);
    if (const QStringList reports = exportableReports(); !reports.isEmpty())
        m_startPage->offer(tr("This profile needs an export"), exportQuestion(reports), exportButtonText());
    if (m_loader.canInstallRemotely())
        m_startPage->offer(tr("That machine needs Rankline"),
                           tr("Install this version of Rankline on that machine, in ~/.local/share/rankline/programs?"),
                           tr("Install"));
    showPage(m_startPage);
}

void MainWindow::showCancelled()
{
    if (m_document.profile().capture()->ranks.empty()) {
        closeProfile();
        return;
    }
    m_profilePage->warningBanner().announce(tr("The import was cancelled, so ranks may be missing."), tr("Resume"),
                                            [this] { open(m_loader.request()); });
}

bool MainWindow::event(QEvent* event)
{
    if (event->type() == QEvent::ThemeChange)
        QMetaObject::invokeMethod(this, applyAppearance, Qt::QueuedConnection);
    return QMainWindow::event(event);
}

bool MainWindow::focusNextPrevChild(bool next)
{
    return focusNextInLayout(*this, next);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    Preferences().setLayout(u"window"_s, saveGeometry());
    m_profilePage->saveLayout();
    m_document.saver().save();
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (droppedPaths(*event).isEmpty())
        return;
    // Never a move, which would let a file manager delete the profile.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_startPage->setDropHighlighted(true);
}

void MainWindow::dragLeaveEvent(QDragLeaveEvent*)
{
    m_startPage->setDropHighlighted(false);
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_startPage->setDropHighlighted(false);
    if (m_pages->currentWidget() == m_profilePage)
        askWhatToDoWith(droppedPaths(*event));
    else
        open({droppedPaths(*event)});
}

} // namespace rankline
