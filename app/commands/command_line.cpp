#include "app/commands/command_line.h"

#include "app/commands/command.h"
#include "app/commands/terminal.h"
#include "app/window/profile_loader.h"
#include "app/window/run_window.h"
#include "model/import/formats/formats.h"
#include "model/workspace/remote_path.h"

#include <QApplication>
#include <QFile>

#include <clocale>

namespace rankline {
namespace {

enum ExitStatus { Done = 0, Failed = 1, WrongUsage = 2 };

std::vector<Command> allCommands()
{
    return {importCommand(),  infoCommand(),    alignCommand(), reportCommand(), pathCommand(),       whatIfCommand(),
            summaryCommand(), compareCommand(), queryCommand(), exportCommand(), workspacesCommand(), sendCommand()};
}

QList<QCommandLineOption> profileOptions()
{
    return {{{u"w"_s, u"workspace"_s}, Text::tr("Keep the workspace in this folder."), u"DIR"_s},
            {u"capture"_s, Text::tr("Which recording to use, counting from 0. The default is the newest."), u"N"_s},
            Invocation::exportOption(),
            Invocation::installOption()};
}

/// Returns false if the arguments only asked for help, which has been printed.
bool parseArguments(QCommandLineParser& parser, const QStringList& arguments, const QString& usage)
{
    parser.addOption({{u"h"_s, u"help"_s}, Text::tr("Show this help.")});
    if (!parser.parse(arguments))
        throw UsageError(parser.errorText());
    if (!parser.isSet(u"help"_s))
        return true;
    printLine(fill(Text::tr("Usage: %1"), usage));
    for (const QString& line : parser.helpText().trimmed().split(u'\n').mid(1))
        printLine(line);
    return false;
}

void runCommand(const Command& command, const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(command.summary);
    parser.addOptions(command.options);
    if (command.opensProfile) {
        parser.addOptions(profileOptions());
        parser.addOptions(Invocation::ruleOptions());
        parser.addOption(
            {u"jobs"_s, Text::tr("Import on this many threads. The default is one for each core."), u"N"_s});
    }
    parser.addOption({u"json"_s, Text::tr("Print the result as JSON.")});
    if (!parseArguments(parser, arguments,
                        fill(u"rankline %1 %2[options]"_s, command.name,
                             command.opensProfile ? command.operands + u' ' : QString())))
        return;
    if (command.opensProfile && parser.positionalArguments().isEmpty())
        throw UsageError(Text::tr("Name a profile folder, trace files or a workspace."));
    Invocation invocation(parser);
    command.run(invocation);
}

bool hasDisplay()
{
#ifdef Q_OS_LINUX
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

/// libarchive drops a member's name that the locale cannot spell, and Qt takes all names for UTF-8 anyway. An
/// application sets the locale when it starts, so this comes after.
void useUtf8Names()
{
    for (const char* locale : {"C.UTF-8", "en_US.UTF-8"}) {
        if (std::setlocale(LC_CTYPE, locale))
            return;
    }
}

/// The application can be replaced, so that a command loads the GUI platform only if it paints.
template <class Application>
void startApplication()
{
    static QByteArray program = "rankline";
    static std::array<char*, 2> argv{program.data(), nullptr};
    static int argc = 1;
    delete QCoreApplication::instance();
    QCoreApplication::setApplicationName(u"rankline"_s);
    QCoreApplication::setApplicationVersion(QStringLiteral(RANKLINE_VERSION));
    new Application(argc, argv.data());
    useUtf8Names();
    installTranslation();
}

int runWithoutCommand(const QStringList& arguments)
{
    QString description =
        Text::tr("Opens the window. A PATH is a profile folder, a trace file, a workspace or HOST:PATH.") + u"\n\n"_s +
        Text::tr("Commands, which need no display and have a --help of their own:");
    for (const Command& command : allCommands())
        description += u"\n  "_s + command.name.leftJustified(12) + command.summary.section(u'\n', 0, 0);
    QCommandLineParser parser;
    parser.setApplicationDescription(description);
    parser.addOptions(profileOptions());
    parser.addOptions(Invocation::ruleOptions());
    parser.addOption({u"version"_s, Text::tr("Show the version.")});
    if (!parseArguments(parser, arguments, u"rankline [COMMAND] [PATH...] [options]"_s))
        return Done;
    if (parser.isSet(u"version"_s)) {
        printLine(fill(u"rankline %1 (Qt %2, simdjson kernel %3)"_s, RANKLINE_VERSION, qVersion(), jsonKernelName()));
        return Done;
    }
    const Invocation invocation(parser);
    const auto capture =
        invocation.has(u"capture"_s) ? std::optional(invocation.number(u"capture"_s, 0, 0)) : std::nullopt;
    if (!invocation.rules().isEmpty() && invocation.paths().isEmpty() && !invocation.has(u"workspace"_s))
        throw UsageError(Text::tr("Name a profile folder, trace files or a workspace."));
    if (!hasDisplay()) {
        if (const QString first = invocation.paths().value(0);
            !first.isEmpty() && !QFile::exists(first) && !RemotePath::parse(first))
            throw UsageError(fill(Text::tr("%1 is neither a command nor a path that exists."), first));
        throw Error(Text::tr("There is no display for the window. The commands work without one: try \"rankline export "
                             "PATH -o figure.png\"."));
    }
    startApplication<QApplication>();
    return runWindow({invocation.paths(), invocation.value(u"workspace"_s), capture, invocation.rules(),
                      invocation.exportsReports(), invocation.installsRemotely()});
}

int dispatch(QStringList arguments)
{
    QString help = u"rankline --help"_s;
    try {
        for (const Command& command : allCommands()) {
            if (arguments.value(1) != command.name)
                continue;
            help = fill(u"rankline %1 --help"_s, arguments.takeAt(1));
            runCommand(command, arguments);
            flushOutput();
            return Done;
        }
        const int status = runWithoutCommand(arguments);
        flushOutput();
        return status;
    } catch (const UsageError& error) {
        printMessage(u"rankline: "_s + error.message() + u'\n' + fill(Text::tr("See \"%1\"."), help));
        return WrongUsage;
    } catch (const GateFailure& failure) {
        printMessage(u"rankline: "_s + failure.message());
        return failure.status;
    } catch (const std::exception& error) {
        printMessage(u"rankline: "_s + toText(error.what()));
        return Failed;
    }
}

} // namespace

void startPainting()
{
#ifdef Q_OS_WIN
    qputenv("QT_ENABLE_HIGHDPI_SCALING", "0"); // it always has a desktop, and only that knows its fonts
#else
    qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
    qputenv("QT_SCALE_FACTOR", "1");
    startApplication<QApplication>();
}

int runCommandLine(int& argc, char** argv)
{
    QCoreApplication::setApplicationName(u"rankline"_s);
    QCoreApplication::setApplicationVersion(QStringLiteral(RANKLINE_VERSION));
    // Qt complains of a missing desktop session, a file system without locks and an older way to scale windows, none of
    // which harms Rankline.
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& message) {
        if (!message.startsWith(u"QStandardPaths:") && !message.startsWith(u"setNativeLocks") &&
            !message.startsWith(u"SetProcessDpi") && !message.startsWith(u"EnableNonClientDpi"))
            printMessage(message);
    });
    new QCoreApplication(argc, argv);
    useUtf8Names();
    installTranslation();
    const int status = dispatch(QCoreApplication::arguments());
    delete QCoreApplication::instance();
    return status;
}

} // namespace rankline
