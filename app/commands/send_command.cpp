#include "app/commands/command.h"
#include "app/window/run_window.h"
#include "model/workspace/remote_sender.h"

#include <QFile>

namespace rankline {
namespace {

void runSend(Invocation& /*invocation*/)
{
    QFile in;
    QFile out;
    if (!in.open(0, QIODevice::ReadOnly | QIODevice::Unbuffered) || !out.open(stdout, QIODevice::WriteOnly))
        throw Error(Text::tr("The connection was closed."));
    sendWorkspace(in, out, installTranslation);
}

} // namespace

Command sendCommand()
{
    return {u"send"_s,
            Text::tr("Serve a profile to a Rankline on another machine. It is started for you through ssh when you "
                     "open HOST:PATH."),
            {},
            runSend,
            false};
}

} // namespace rankline
