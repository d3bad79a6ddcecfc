#include "views/widgets/save_dialog.h"

#include "model/base/text.h"
#include "views/session/save_file.h"
#include "views/widgets/export_guard.h"

#include <QFileDialog>
#include <QMessageBox>

namespace rankline {

QString pictureFilters()
{
    return Text::tr("PNG image (*.png);;SVG image (*.svg);;PDF document (*.pdf)");
}

QString askSavePath(QWidget* parent, const SavePrompt& prompt)
{
    QFileDialog dialog(parent, prompt.title, {}, prompt.filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.selectFile(prompt.suggestedName);
    // The dialog adds the suffix, so that its question about overwriting is about the right file.
    const auto useSuffixOf = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section(u"*."_s, -1).chopped(1));
    };
    useSuffixOf(dialog.selectedNameFilter());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, useSuffixOf);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

void askAndSave(QWidget* parent, const OpenProfile& profile, const SavePrompt& prompt,
                const std::function<QByteArray(const QString& path)>& contentFor)
{
    const QString path = askSavePath(parent, prompt);
    if (path.isEmpty())
        return;
    try {
        for (const QWidget* widget = parent; widget; widget = widget->parentWidget()) {
            if (const auto* guard = dynamic_cast<const ExportGuard*>(widget))
                guard->checkExportTarget(path);
        }
        saveFile(profile.workspace().get(), path, [&] { return contentFor(path); });
    } catch (const Error& error) {
        auto* box = new QMessageBox(QMessageBox::Warning, prompt.title, error.message(), QMessageBox::Ok, parent);
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    }
}

} // namespace rankline
