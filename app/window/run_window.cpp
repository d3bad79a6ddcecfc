#include "app/window/run_window.h"

#include "app/window/appearance.h"
#include "app/window/main_window.h"
#include "app/window/preferences.h"
#include "views/widgets/icons.h"

#include <QApplication>
#include <QLibraryInfo>
#include <QTranslator>

namespace rankline {

int runWindow(OpenRequest request)
{
    QGuiApplication::setWindowIcon(themedIcon(u"rankline"_s));
    applyAppearance();
    auto* window = new MainWindow;
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->show();
    if (request.paths.isEmpty() && !request.workspaceFolder.isEmpty())
        request.paths << request.workspaceFolder;
    if (!request.paths.isEmpty())
        window->open(request);
    return QApplication::exec();
}

void installTranslation(const QString& language)
{
    QCoreApplication* application = QCoreApplication::instance();
    const QString name = u"rankline translation"_s;
    qDeleteAll(application->findChildren<QTranslator*>(name));

    const QString choice = language.isEmpty() ? Preferences().language() : language;
    // Only the first language counts: Qt would skip an English one, which has no file, for the next.
    const QLocale locale(choice.isEmpty() ? QLocale::system().uiLanguages().value(0) : choice);
    if (locale.language() != QLocale::Chinese)
        return;
    for (const QString& file :
         {u":/i18n/rankline_zh_CN.qm"_s, QLibraryInfo::path(QLibraryInfo::TranslationsPath) + u"/qtbase_zh_CN.qm"_s}) {
        auto* translator = new QTranslator(application);
        translator->setObjectName(name);
        if (translator->load(file))
            QCoreApplication::installTranslator(translator);
    }
}

} // namespace rankline
