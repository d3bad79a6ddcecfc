#include "model/base/process_end.h"
#include "tests/support/registry.h"

#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using TestApplication = QApplication;
#else
using TestApplication = QCoreApplication;
#endif

namespace {

int runTest(int argc, char** argv)
{
    // Workspaces and settings of a test must not reach the user's own.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toLocal8Bit());
#ifdef Q_OS_WIN
    QStandardPaths::setTestModeEnabled(true);
#endif
    qputenv("LC_ALL", "C.UTF-8");
    // Nor may the machine's fonts and desktop change the size of text.
    qputenv("FONTCONFIG_FILE", RANKLINE_SOURCE_DIR "/tests/fonts.conf");
    for (const char* variable : {"QT_FONT_DPI", "QT_QPA_PLATFORMTHEME", "XDG_CURRENT_DESKTOP"})
        qunsetenv(variable);
    qputenv("QT_QPA_PLATFORM",
            qgetenv("RANKLINE_TEST_PLATFORM").isEmpty() ? "offscreen" : qgetenv("RANKLINE_TEST_PLATFORM"));
    const TestApplication application(argc, argv);
    QCoreApplication::setApplicationName(QStringLiteral("rankline"));

    QStringList arguments = QCoreApplication::arguments();
    const QString file =
        QStringLiteral("tests/%1_test.cpp").arg(arguments.size() > 1 ? arguments.takeAt(1) : QString());
    for (const auto& [path, create] : rankline::test::registry()) {
        if (path.endsWith(file))
            return QTest::qExec(create().get(), arguments);
    }
    qCritical("There is no %s in this program", qPrintable(file));
    return 2;
}

} // namespace

/// Usage: test_model model/import/formats/repair [Qt Test's options and function names]
int main(int argc, char** argv)
{
    return rankline::endProcess(runTest(argc, argv));
}
