#include "model/workspace/ssh_session.h"

#include "model/workspace/remote_protocol.h"

#include <QCoreApplication>
#include <QDir>
#include <QScopeGuard>

namespace rankline {
namespace {

constexpr int pollMilliseconds = 50;
constexpr qsizetype mostChatter = 1 << 20;

QString programFolder()
{
    return u"$HOME/.local/share/rankline/programs/"_s + QCoreApplication::applicationVersion();
}

/// `script` holds no text of the user's, and no single quote. Login shells differ, so it is handed to sh.
void startSsh(QProcess& ssh, const QString& host, const QString& script)
{
    // Forwardings of the user's configuration would listen on ports, and a terminal would change the bytes.
    ssh.start(u"ssh"_s, {u"-T"_s, u"-oClearAllForwardings=yes"_s, u"-oRemoteCommand=none"_s,
                         u"-oServerAliveInterval=30"_s, u"--"_s, host, u"sh -c '"_s + script + u'\''});
    if (!ssh.waitForStarted())
        throw Error(fill(Text::tr("%1 is reached through ssh, which cannot be started: %2"), host, ssh.errorString()));
}

/// The folder that this program runs from if it is the relocatable one, or else an archive of that beside it.
QFileInfo relocatableProgram()
{
    const QDir folder(QCoreApplication::applicationDirPath());
    if (folder.exists(u"ld.so"_s) && folder.exists(u"../bin/rankline"_s))
        return QFileInfo(folder.filePath(u".."_s));
    const QString pattern = fill(u"rankline-%1-*.tar.gz"_s, QCoreApplication::applicationVersion());
    return qEnvironmentVariableIsSet("RANKLINE_ARCHIVE") ? QFileInfo(qEnvironmentVariable("RANKLINE_ARCHIVE"))
                                                         : folder.entryInfoList({pattern}, QDir::Files).value(0);
}

/// `machine` is what uname -sm says.
bool fitsMachine(const QFileInfo& program, const QString& machine)
{
    const QString architecture = machine.section(u' ', 1);
    if (!program.exists() || !machine.startsWith(u"Linux "))
        return false;
    return program.isDir() ? architecture == QSysInfo::buildCpuArchitecture().replace(u"arm64"_s, u"aarch64"_s)
                           : program.fileName().endsWith(u'-' + architecture + u".tar.gz"_s);
}

} // namespace

SshSession::SshSession(QString host, CancelToken cancel) : m_host(std::move(host)), m_cancel(std::move(cancel))
{
    startSsh(
        m_ssh, m_host,
        fill(
            uR"sh(echo; echo "%1machine $(uname -sm)"; )sh"
            uR"sh(for p in "%2/bin/rankline" rankline "$HOME/.local/bin/rankline"; do )sh"
            uR"sh(if command -v "$p" >/dev/null; then echo "%1version $("$p" --version)"; exec "$p" send; fi; done)sh"_s,
            toText(greetingMark), programFolder()));
    auto stop = qScopeGuard([this] {
        m_ssh.kill();
        m_ssh.waitForFinished();
    });
    awaitGreeting();
    stop.dismiss();
}

SshSession::~SshSession()
{
    m_ssh.closeWriteChannel();
    if (!m_ssh.waitForFinished(m_cancel.isCancelled() ? 0 : 1000)) {
        m_ssh.kill();
        m_ssh.waitForFinished();
    }
}

bool SshSession::awaitMore()
{
    m_cancel.check();
    return m_ssh.waitForReadyRead(pollMilliseconds) || m_ssh.state() != QProcess::NotRunning;
}

void SshSession::awaitGreeting()
{
    QMap<QString, QString> facts;
    for (qsizetype chatter = 0; chatter + m_ssh.bytesAvailable() < mostChatter && !facts.contains(u"protocol"_s);) {
        if (!m_ssh.canReadLine()) {
            if (!awaitMore() && !m_ssh.canReadLine())
                break;
            continue;
        }
        const QByteArray line = m_ssh.readLine();
        chatter += line.size();
        if (line.trimmed() == protocolGreeting())
            return;
        if (const QString text = QString::fromUtf8(line).trimmed(); line.startsWith(greetingMark))
            facts[text.section(u' ', 1, 1)] = text.section(u' ', 2).left(100);
    }
    m_cancel.check();
    const QString machine = facts.value(u"machine"_s);
    if (machine.isEmpty())
        failWithSshsWords(fill(Text::tr("%1 cannot be reached."), m_host));
    const QString version = QCoreApplication::applicationVersion();
    QString message =
        !facts.contains(u"version"_s) ? fill(Text::tr("Rankline is not installed on %1, or not on its PATH."), m_host)
        : facts[u"version"_s].isEmpty()
            ? fill(Text::tr("The Rankline on %1 does not start."), m_host)
            : fill(Text::tr("%1 has Rankline %2, whose workspaces are not compatible with this version, %3."), m_host,
                   facts[u"version"_s].section(u' ', 1, 1), version);
    const bool canInstall = fitsMachine(relocatableProgram(), machine);
    if (!canInstall)
        message +=
            u' ' +
            fill(Text::tr("Install version %1 there, or set RANKLINE_ARCHIVE to its relocatable archive for %2."),
                 version, machine);
    throw RemoteProgramMissing(message, canInstall);
}

void SshSession::failWithSshsWords(const QString& sentence)
{
    constexpr qsizetype mostBytes = 2000;
    m_cancel.check();
    throw Error((sentence + u'\n' + QString::fromLocal8Bit(m_ssh.readAllStandardError().right(mostBytes))).trimmed());
}

QByteArray SshSession::read(qsizetype size)
{
    while (m_ssh.bytesAvailable() < size) {
        if (!awaitMore() && m_ssh.bytesAvailable() < size)
            failWithSshsWords(
                fill(Text::tr("The connection to %1 broke. Open the profile again, and it goes on where it stopped."),
                     m_host));
    }
    return m_ssh.read(size);
}

void SshSession::send(const QCborMap& message)
{
    m_ssh.write(framedMessage(message));
}

QCborMap SshSession::receive()
{
    m_cancel.check();
    QCborMap message = QCborValue::fromCbor(read(messageLength(read(messageHeaderBytes)))).toMap();
    if (message.contains(u"error"_s))
        throw Error(m_host + u": "_s + message.value(u"error"_s).toString());
    return message;
}

void installOnHost(const QString& host, const CancelToken& cancel)
{
    const QFileInfo program = relocatableProgram();
    QProcess tar;
    QProcess ssh;
    if (program.isDir()) {
        tar.setStandardOutputProcess(&ssh);
        tar.start(u"tar"_s, {u"-C"_s, program.filePath(), u"-czf"_s, u"-"_s, u"."_s});
    } else {
        ssh.setStandardInputFile(program.filePath());
    }
    // It gets its name only once it is whole and runs.
    startSsh(
        ssh, host,
        fill(uR"(set -e; d="%1"; mkdir -p "${d%/*}"; t=$(mktemp -d "$d.XXXXXX"); trap "rm -rf \"\$t\"" EXIT; )"
             uR"(tar -xzf - -C "$t" --strip-components=1; "$t/bin/rankline" --version; rm -rf "$d"; mv "$t" "$d")"_s,
             programFolder()));
    while (!ssh.waitForFinished(pollMilliseconds) && ssh.state() != QProcess::NotRunning) {
        if (cancel.isCancelled())
            ssh.kill();
    }
    tar.kill();
    tar.waitForFinished();
    cancel.check();
    if (ssh.exitStatus() != QProcess::NormalExit || ssh.exitCode() != 0)
        throw Error(fill(Text::tr("Rankline could not be installed on %1: %2"), host,
                         QString::fromLocal8Bit(ssh.readAllStandardError().right(2000)).trimmed()));
}

} // namespace rankline
