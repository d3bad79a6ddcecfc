#include "app/window/file_exports.h"

#include "model/export/merged_trace.h"
#include "views/report/html_report.h"

#include <QFileDialog>
#include <QProgressDialog>

namespace rankline {

FileExports::FileExports(Document& document, QWidget* window) : m_document(document), m_window(window)
{
    connect(&m_job, &Job::failed, &document, &Document::errorOccurred);
}

void FileExports::exportReport()
{
    const QString path = askPath(tr("Export HTML Report"), u"html"_s, tr("Web pages (*.html)"));
    if (path.isEmpty())
        return;
    write(path, [matching = m_document.matching(), report = m_document.report(), state = m_document.state(),
                 title = m_document.workspace()->name(), path](const CancelToken& cancel) {
        if (!matching || !report)
            throw Error(tr("The ranks are still being imported or analysed. Try again when that is done."));
        writeHtmlReport(path, title, *matching, *report, state, cancel);
    });
}

void FileExports::exportMergedTrace()
{
    QString path = askPath(tr("Export Merged Trace"), u"json.gz"_s, tr("Chrome traces (*.json *.json.gz *.json.zst)"));
    if (path.isEmpty())
        return;
    write(path, [capture = m_document.capture(), alignment = m_document.alignment(), ranks = m_document.shownRanks(),
                 path](const CancelToken& cancel) {
        if (!isMergedTracePath(path))
            throw Error(tr("The name of a merged trace must end in .json, .json.gz or .json.zst."));
        writeMergedTrace(*capture, alignment, path, {.ranks = ranks, .cancel = cancel});
    });
}

QString FileExports::askPath(const QString& title, const QString& suffix, const QString& filter) const
{
    QFileDialog dialog(m_window, title, {}, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(fill(u"%1-rankline.%2"_s, m_document.workspace()->name(), suffix));
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

void FileExports::write(const QString& path, const std::function<void(const CancelToken&)>& writer)
{
    m_job.start(
        [workspace = m_document.workspace(), path, writer](const CancelToken& cancel) {
            workspace->checkExportTarget(path);
            writer(cancel);
            return path;
        },
        [this](const QString& written) { emit m_document.notice(fill(tr("Saved %1"), written)); });
    auto* progress = new QProgressDialog(tr("Writing the file…"), tr("Cancel"), 0, 0, m_window);
    connect(progress, &QProgressDialog::canceled, &m_job, &Job::cancel);
    connect(&m_job, &Job::runningChanged, progress, &QObject::deleteLater);
    progress->open();
}

} // namespace rankline
